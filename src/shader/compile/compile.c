// Chooses the language by the file's name, and takes GLSL of each dialect through the compiler.
#include "shader/compile/compile.h"

#include "shader/compile/binary.h"
#include "shader/compile/compiler.h"
#include "shader/compile/hlsl.h"
#include "shader/opengl/dialect.h"
#include "shader/opengl/translate.h"

#include <stdlib.h>

ls_define *ls_find_define(const ls_defines *defines, const char *name) {
    for (size_t i = 0; i < defines->count; i++)
        if (ls_tokens_equal(ls_first_token(defines->items[i].name), ls_first_token(name)))
            return &defines->items[i];
    return NULL;
}

static bool fail_stage(const char *path, ls_error *error) {
    (void)LS_FAIL_IN(error, path, "cannot tell this shader's stage");
    return LS_HINT(error, "end its name in .vert or .vs, .geom or .gs, .frag or .fs, or .comp; "
                          "a .glsl file must have Shadertoy's mainImage");
}

static bool translate_with(ls_compilation *state, const ls_language *language,
                           ls_translation *translation, ls_error *error) {
    state->language = language;
    char *text = ls_preprocess(state, error);
    state->language = NULL;
    bool ok = text && ls_translate_opengl(text, &state->sources, state->stage, state->in_doubt,
                                          translation, error);
    free(text);
    return ok;
}

// The macros depend on the dialect, and the dialect on what they leave of the text. So a shader
// whose version Vulkan has too is first read with Vulkan's.
static bool translate(ls_compilation *state, ls_translation *translation, ls_error *error) {
    const ls_source own = state->sources.items[0];
    ls_language language = ls_language_of(own.text);
    if (!state->desc->stage && ls_path_has_extension(own.path, ".glsl") && !language.is_shadertoy)
        return fail_stage(own.path, error);
    if (state->in_doubt == LS_DIALECT_VULKAN || ls_is_plainly_vulkan(own.text))
        return true;
    if (!language.is_shadertoy && !ls_lacks_vulkan_version(own.text)) {
        if (!translate_with(state, NULL, translation, error))
            return false;
        if (!translation->text)
            return true;
        free(translation->text);
        translation->text = NULL;
        state->in_doubt = LS_DIALECT_OPENGL;
    }
    return translate_with(state, &language, translation, error);
}

// The compiler lets this through, though Vulkan forbids it and drivers ignore it.
static bool check_pixel_centres(const ls_shader *shader, ls_error *error) {
    LS_FOR_EACH_INSTRUCTION (words, shader)
        if (ls_spirv_opcode(words) == SpvOpExecutionMode &&
            words[2] == SpvExecutionModePixelCenterInteger) {
            (void)LS_FAIL_AT(error, ls_shader_place(shader, "pixel_center_integer"),
                             "Vulkan has no pixel_center_integer");
            return LS_HINT(error, "subtract 0.5 from gl_FragCoord.xy instead");
        }
    return true;
}

static ls_shader *compile_glsl(ls_compilation *state, ls_error *error) {
    ls_translation translation = {LS_DIALECT_VULKAN};
    ls_shader module = {0}, *shader = NULL;
    if (translate(state, &translation, error) &&
        ls_make_module(state, translation.text ? translation.text : state->sources.items->text,
                       &module, error))
        shader = translation.dialect == LS_DIALECT_OPENGL
                     ? ls_shader_from_translation(&module, translation.starts_at_zero, error)
                     : ls_shader_from_spirv(module.path, module.source, module.words,
                                            module.word_count, error);
    free(translation.text);
    free((void *)module.words);
    if (!shader || !check_pixel_centres(shader, error)) {
        ls_shader_destroy(shader);
        return NULL;
    }
    shader->dialect = translation.dialect;
    return shader;
}

// Many projects name HLSL files after their stages alone.
static void hint_at_hlsl(const ls_compilation *state, ls_error *error) {
    const char *text = state->sources.count ? state->sources.items->text : "";
    if (error && error->status == LS_ERROR_INPUT && !strstr(text, "#version") &&
        (strstr(text, "[numthreads") || strstr(text, ": SV_")))
        ls_error_hint(error, "this looks like HLSL, but was read as GLSL: end its name in .hlsl");
}

static ls_shader *compile(const ls_shader_desc *desc, const ls_shader_extras *extras,
                          ls_files *files, uint32_t minor_version, ls_dialect in_doubt,
                          ls_error *error) {
    const char *path = desc->path ? desc->path : "shader";
    ls_stage stage = desc->stage ? desc->stage : ls_stage_of_path(path);
    if (stage < LS_STAGE_VERTEX || stage > LS_STAGE_COMPUTE) {
        fail_stage(path, error);
        return NULL;
    }
    ls_compilation state = {desc, extras, files, minor_version, in_doubt, stage, .entry = "main"};
    ls_shader *shader = ls_read_sources(&state, path, error) ? compile_glsl(&state, error) : NULL;
    if (!shader)
        hint_at_hlsl(&state, error);
    ls_sources_finish(&state.sources);
    return shader;
}

ls_shader *ls_shader_compile_to(const ls_shader_desc *desc, const ls_shader_extras *extras,
                                uint32_t minor_version, ls_files *files, ls_error *error) {
    return compile(desc, extras, files, minor_version, LS_DIALECT_VULKAN, error);
}

ls_shader *ls_shader_compile(const ls_shader_desc *desc, const ls_shader_extras *extras,
                             ls_files *files, ls_error *error) {
    const char *path = desc->path && desc->stage <= LS_STAGE_COMPUTE ? desc->path : "";
    if (!desc->source && ls_path_has_extension(path, ".spv"))
        return ls_shader_from_binary(desc, extras, files, error);
    if (ls_path_has_extension(path, ".hlsl"))
        return ls_shader_from_hlsl(desc, extras, files, error);
    return compile(desc, extras, files, LS_SPIRV_MINOR_VERSION,
                   extras->is_beside_opengl ? LS_DIALECT_OPENGL : LS_DIALECT_EITHER, error);
}

ls_shader *ls_shader_create(const ls_shader_desc *desc, ls_error *error) {
    ls_shader *shader = ls_shader_compile(desc, &(ls_shader_extras){0}, NULL, error);
    if (!shader || ls_check_bindings_are_written(shader, error))
        return shader;
    ls_shader_destroy(shader);
    return NULL;
}
