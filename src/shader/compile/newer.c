#include "shader/compile/newer.h"

#include "base/text.h"
#include "shader/spirv.h"

#include <string.h>

// Those that came after the oldest compiler that Lockstep is built with, and SPIR-V's for each.
static const struct {
    const char *glsl, *spirv;
} extensions[] = {
    {"GL_EXT_abort", "SPV_KHR_abort"},
    {"GL_EXT_bfloat16", "SPV_KHR_bfloat16"},
    {"GL_EXT_control_flow_attributes2"},
    {"GL_EXT_cooperative_matrix_maintenance1", "SPV_EXT_cooperative_matrix_maintenance1"},
    {"GL_EXT_descriptor_heap", "SPV_EXT_descriptor_heap"},
    {"GL_EXT_expect_assume"},
    {"GL_EXT_float_e2m1", "SPV_EXT_ocp_microscaling_types"},
    {"GL_EXT_float_e2m3"},
    {"GL_EXT_float_e3m2"},
    {"GL_EXT_float_e4m3", "SPV_EXT_float8"},
    {"GL_EXT_float_e5m2"},
    {"GL_EXT_float_mxint8"},
    {"GL_EXT_float_ue8m0"},
    {"GL_EXT_function_control_attributes"},
    {"GL_EXT_integer_dot_product"},
    {"GL_EXT_long_vector", "SPV_EXT_long_vector"},
    {"GL_EXT_maximal_reconvergence", "SPV_KHR_maximal_reconvergence"},
    {"GL_EXT_nontemporal_keyword"},
    {"GL_EXT_shader_64bit_indexing", "SPV_EXT_shader_64bit_indexing"},
    {"GL_EXT_shader_quad_control", "SPV_KHR_quad_control"},
    {"GL_EXT_shader_tile_image", "SPV_EXT_shader_tile_image"},
    {"GL_EXT_spec_constant_composites"},
    {"GL_EXT_split_barrier", "SPV_EXT_split_barrier"},
    {"GL_EXT_texture_offset_non_const"},
    {"GL_EXT_texture_shadow_lod"},
    {"GL_EXT_uniform_buffer_unsized_array"},
    {"GL_KHR_compute_shader_derivatives", "SPV_KHR_compute_shader_derivatives"},
    {"GL_KHR_cooperative_matrix", "SPV_KHR_cooperative_matrix"},
    {"GL_KHR_shader_subgroup_rotate"},
    {"GL_NV_cooperative_matrix2", "SPV_NV_cooperative_matrix2"},
    {"GL_NV_cooperative_matrix_decode_vector", "SPV_NV_cooperative_matrix_decode_vector"},
    {"GL_NV_cooperative_vector", "SPV_NV_cooperative_vector"},
    {"GL_NV_gpu_shader5"},
    {"GL_NV_shader_atomic_fp16_vector", "SPV_NV_shader_atomic_fp16_vector"},
    {NULL, "SPV_EXT_replicated_composites"},
    {NULL, "SPV_KHR_float_controls2"},
    {NULL, "SPV_KHR_fma"},
    {NULL, "SPV_KHR_untyped_pointers"},
    {NULL, "SPV_NV_raw_access_chains"},
    {NULL, "SPV_NV_tensor_addressing"},
    {NULL, "SPV_VALVE_mixed_float_dot_product"},
};

bool ls_explain_newer_extension(const char *name, ls_place place, ls_error *error) {
    for (size_t i = 0; i < LS_COUNT(extensions); i++)
        if (extensions[i].glsl && strcmp(extensions[i].glsl, name) == 0) {
            ls_error_set(error, LS_ERROR_UNSUPPORTED, place,
                         "%s needs a newer shaderc than this Lockstep was built with", name);
            ls_error_hint(error, "%s",
                          extensions[i].spirv
                              ? "use a variant of the shader that does without it"
                              : "compile the shader with a newer glslc, and give the .spv file");
            return true;
        }
    return false;
}

void ls_hint_at_extension(const char *name, ls_error *error) {
    ls_suggestion suggestion = {.wanted = name};
    for (size_t i = 0; i < LS_COUNT(extensions); i++)
        if (extensions[i].glsl)
            ls_suggestion_offer(&suggestion, extensions[i].glsl);
    if (suggestion.nearest[0] && suggestion.distance <= 2)
        ls_error_hint(error, "did you mean %s?", suggestion.nearest);
    else
        ls_error_hint(error, "Lockstep knows of no extension by this name; check its spelling");
}

static bool is_newer(const char *name) {
    for (size_t i = 0; i < LS_COUNT(extensions); i++)
        if (extensions[i].spirv && strcmp(extensions[i].spirv, name) == 0)
            return true;
    return false;
}

// The validator passes over an extension that it does not know, and stops at the first number that
// comes with it. An unknown capability can hardly be anything else, so then any may be to blame.
void ls_explain_newer_module(const ls_shader *module, ls_error *error) {
    if (!error || !strstr(error->message, ": Invalid ") ||
        !(strstr(error->message, " operand") || strstr(error->message, " opcode")))
        return;
    char newer[256] = "", all[256] = "";
    LS_FOR_EACH_INSTRUCTION (words, module) {
        if (ls_spirv_opcode(words) != SpvOpExtension)
            continue;
        char name[80];
        snprintf(name, sizeof name, "%.*s", 4 * ((int)ls_spirv_length(words) - 1),
                 (const char *)&words[1]);
        ls_text_append(all, sizeof all, "%s%s", all[0] ? ", " : "", name);
        if (is_newer(name))
            ls_text_append(newer, sizeof newer, "%s%s", newer[0] ? ", " : "", name);
    }
    if (!newer[0] && !(all[0] && strstr(error->message, "Invalid capability")))
        return;
    ls_error_set(error, LS_ERROR_UNSUPPORTED, (ls_place){.file = module->path},
                 "%s%s needs a newer shaderc and SPIRV-Tools than this Lockstep was built with",
                 !newer[0] && strchr(all, ',') ? "one of " : "", newer[0] ? newer : all);
    ls_error_hint(error, "use a variant of the shader that does without it");
}
