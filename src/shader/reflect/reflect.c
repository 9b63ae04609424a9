#include "shader/reflect/reflect.h"

#include "shader/capabilities.h"
#include "shader/features.h"
#include "shader/limits/calls.h"
#include "shader/spirv_names.h"

#include <stdlib.h>
#include <string.h>

ls_resource_list ls_reflect_list(spvc_resources resources, spvc_resource_type type) {
    ls_resource_list list = {0};
    spvc_resources_get_resource_list_for_type(resources, type, &list.items, &list.count);
    return list;
}

bool ls_reflect_is_used(const ls_reflector *reflector, spvc_resource_type type, SpvId variable) {
    ls_resource_list used = ls_reflect_list(reflector->used, type);
    for (size_t i = 0; i < used.count; i++)
        if (used.items[i].id == variable)
            return true;
    return false;
}

ls_scalar ls_reflect_scalar(spvc_type type) {
    switch (spvc_type_get_basetype(type)) {
    case SPVC_BASETYPE_BOOLEAN: return LS_SCALAR_BOOL;
    case SPVC_BASETYPE_FP32: return LS_SCALAR_F32;
    case SPVC_BASETYPE_FP64: return LS_SCALAR_F64;
    case SPVC_BASETYPE_INT32: return LS_SCALAR_I32;
    case SPVC_BASETYPE_UINT32: return LS_SCALAR_U32;
    case SPVC_BASETYPE_INT64: return LS_SCALAR_I64;
    case SPVC_BASETYPE_UINT64: return LS_SCALAR_U64;
    case SPVC_BASETYPE_FP16: return LS_SCALAR_F16;
    case SPVC_BASETYPE_INT8: return LS_SCALAR_I8;
    case SPVC_BASETYPE_UINT8: return LS_SCALAR_U8;
    case SPVC_BASETYPE_INT16: return LS_SCALAR_I16;
    case SPVC_BASETYPE_UINT16: return LS_SCALAR_U16;
    default: return LS_SCALAR_OTHER;
    }
}

uint32_t ls_reflect_array_length(const ls_reflector *reflector, spvc_type type,
                                 unsigned dimension) {
    SpvId length = spvc_type_get_array_dimension(type, dimension);
    if (spvc_type_array_dimension_is_literal(type, dimension))
        return length;
    uint64_t folded = reflector->defaults[length].bits;
    return folded && folded <= INT32_MAX ? (uint32_t)folded : 1;
}

void *ls_reflect_alloc(ls_reflector *reflector, size_t count, size_t size) {
    void *memory = ls_arena_try_alloc(&reflector->shader->arena, count, size);
    if (!memory)
        (void)LS_FAIL_MEMORY(reflector->error);
    return memory;
}

const char *ls_reflect_name(ls_reflector *reflector, const char *name) {
    size_t size = strlen(name) + 1;
    char *copy = ls_reflect_alloc(reflector, size, 1);
    return copy ? memcpy(copy, name, size) : NULL;
}

// `layout(local_size_x_id = 3)` makes a constant with no name. Labs call it local_size_x.
static const char *workgroup_constant_name(const ls_reflector *reflector, uint32_t id) {
    static const char *const names[] = {"local_size_x", "local_size_y", "local_size_z"};
    spvc_specialization_constant axes[3];
    spvc_compiler_get_work_group_size_specialization_constants(reflector->compiler, &axes[0],
                                                               &axes[1], &axes[2]);
    for (size_t axis = 0; axis < 3; axis++)
        if (axes[axis].id && axes[axis].constant_id == id)
            return names[axis];
    return "";
}

static bool reflect_constants(ls_reflector *reflector) {
    ls_shader *shader = reflector->shader;
    spvc_compiler compiler = reflector->compiler;
    const spvc_specialization_constant *constants = NULL;
    size_t count = 0;
    if (spvc_compiler_get_specialization_constants(compiler, &constants, &count) != SPVC_SUCCESS)
        return LS_FAIL_MEMORY(reflector->error);
    shader->constants = ls_reflect_alloc(reflector, count, sizeof *shader->constants);
    for (size_t i = 0; shader->constants && i < count; i++) {
        const char *name = spvc_compiler_get_name(compiler, constants[i].id);
        spvc_constant constant = spvc_compiler_get_constant_handle(compiler, constants[i].id);
        ls_specialization *found = &shader->constants[shader->constant_count++];
        found->id = constants[i].constant_id;
        found->name = name[0] ? ls_reflect_name(reflector, name)
                              : workgroup_constant_name(reflector, found->id);
        found->scalar = ls_reflect_scalar(
            spvc_compiler_get_type_handle(compiler, spvc_constant_get_type(constant)));
        if (!found->name)
            return false;
    }
    return shader->constants;
}

static uint32_t vertices_of_input_mode(uint32_t mode) {
    switch (mode) {
    case SpvExecutionModeInputPoints: return 1;
    case SpvExecutionModeInputLines: return 2;
    case SpvExecutionModeTriangles: return 3;
    case SpvExecutionModeInputLinesAdjacency: return 4;
    case SpvExecutionModeInputTrianglesAdjacency: return 6;
    default: return 0;
    }
}

static bool refuse_stage(const ls_reflector *reflector) {
    SpvExecutionModel model = spvc_compiler_get_execution_model(reflector->compiler);
    ls_error_set(reflector->error, LS_ERROR_UNSUPPORTED,
                 (ls_place){.file = reflector->shader->path}, "the stage %s is not supported",
                 ls_name_in_spirv(LS_SPIRV_EXECUTION_MODEL, model).text);
    return false;
}

static bool reflect_stage(ls_reflector *reflector) {
    ls_shader *shader = reflector->shader;
    spvc_compiler compiler = reflector->compiler;
    switch (spvc_compiler_get_execution_model(compiler)) {
    case SpvExecutionModelVertex: shader->stage = LS_STAGE_VERTEX; break;
    case SpvExecutionModelGeometry: shader->stage = LS_STAGE_GEOMETRY; break;
    case SpvExecutionModelFragment: shader->stage = LS_STAGE_FRAGMENT; break;
    case SpvExecutionModelGLCompute: shader->stage = LS_STAGE_COMPUTE; break;
    default: return refuse_stage(reflector);
    }
    LS_FOR_EACH_INSTRUCTION (instruction, shader) {
        if (ls_spirv_opcode(instruction) == SpvOpCapability)
            shader->needs |= ls_feature_of_capability((SpvCapability)instruction[1]);
        if (ls_spirv_opcode(instruction) != SpvOpExecutionMode)
            continue;
        shader->primitive_vertices += vertices_of_input_mode(instruction[2]);
        shader->emits_points |= instruction[2] == SpvExecutionModeOutputPoints;
    }
    spvc_compiler_update_active_builtins(compiler);
    shader->writes_position =
        spvc_compiler_has_active_builtin(compiler, SpvBuiltInPosition, SpvStorageClassOutput);
    shader->writes_point_size =
        spvc_compiler_has_active_builtin(compiler, SpvBuiltInPointSize, SpvStorageClassOutput);
    return true;
}

// SPIRV-Cross writes out every element of a null array, however many, and gives up if a
// specialization constant says how many. It needs no such value, so its copy has OpUndef instead.
static const uint32_t *hide_null_aggregates(const ls_shader *shader, ls_arena *arena) {
    uint32_t *copy = ls_arena_try_copy(arena, shader->words, shader->word_count * sizeof *copy);
    bool *is_aggregate =
        ls_arena_try_alloc(arena, shader->words[LS_SPIRV_BOUND_WORD], sizeof(bool));
    if (!copy || !is_aggregate)
        return NULL;
    LS_FOR_EACH_INSTRUCTION (word, shader) {
        SpvOp op = ls_spirv_opcode(word);
        if (op == SpvOpTypeArray || op == SpvOpTypeStruct)
            is_aggregate[word[1]] = true;
        if (op == SpvOpConstantNull && is_aggregate[word[1]])
            copy[word - shader->words] = ls_spirv_length(word) << SpvWordCountShift | SpvOpUndef;
    }
    return copy;
}

static bool parse(spvc_context context, ls_arena *scratch, ls_reflector *reflector) {
    const ls_shader *shader = reflector->shader;
    const uint32_t *words = hide_null_aggregates(shader, scratch);
    reflector->defaults = ls_fold_constants(shader, NULL, 0, scratch);
    if (!words || !reflector->defaults)
        return LS_FAIL_MEMORY(reflector->error);
    spvc_parsed_ir ir = NULL;
    spvc_set used = NULL;
    if (spvc_context_parse_spirv(context, words, shader->word_count, &ir) ||
        spvc_context_create_compiler(context, SPVC_BACKEND_NONE, ir,
                                     SPVC_CAPTURE_MODE_TAKE_OWNERSHIP, &reflector->compiler) ||
        spvc_compiler_create_shader_resources(reflector->compiler, &reflector->declared) ||
        spvc_compiler_get_active_interface_variables(reflector->compiler, &used) ||
        spvc_compiler_create_shader_resources_for_active_variables(reflector->compiler,
                                                                   &reflector->used, used))
        return ls_check_declarations(shader, reflector->error) && // the likeliest cause
               LS_FAIL_IN(reflector->error, shader->path, "cannot read this shader's SPIR-V: %s",
                          spvc_context_get_last_error_string(context));
    return true;
}

// Fills everything in `shader` that follows its words.
static bool reflect(ls_shader *shader, ls_error *error) {
    spvc_context context = NULL;
    if (spvc_context_create(&context) != SPVC_SUCCESS)
        return LS_FAIL_MEMORY(error);
    ls_reflector reflector = {.shader = shader, .error = error};
    ls_arena scratch = {0};
    bool ok = parse(context, &scratch, &reflector) && reflect_stage(&reflector) &&
              reflect_constants(&reflector) && ls_reflect_addresses(&reflector, &scratch) &&
              ls_reflect_stores(&reflector, &scratch) && ls_reflect_slots(&reflector) &&
              ls_reflect_referents(&reflector) && ls_reflect_varyings(&reflector);
    spvc_context_destroy(context);
    ls_arena_finish(&scratch);
    return ok;
}

// glslang declares this for an unsized array of buffer references, and many a device lacks it. What
// really needs it, an unsized array of bindings, is refused.
static void drop_runtime_descriptors(ls_shader *shader) {
    uint32_t *end = (uint32_t *)shader->words + shader->word_count;
    for (uint32_t *word = (uint32_t *)shader->words + LS_SPIRV_HEADER_WORDS;
         word < end && ls_spirv_opcode(word) == SpvOpCapability; word += 2)
        if (word[1] == SpvCapabilityRuntimeDescriptorArray) {
            memmove(word, word + 2, (size_t)(end - word - 2) * sizeof *word);
            shader->word_count -= 2;
            return;
        }
}

ls_shader *ls_shader_from_spirv(const char *path, const char *source, const uint32_t *words,
                                size_t word_count, ls_error *error) {
    ls_shader *shader = calloc(1, sizeof *shader);
    if (shader) {
        shader->path = ls_arena_try_copy(&shader->arena, path, strlen(path) + 1);
        shader->words = ls_arena_try_copy(&shader->arena, words, word_count * sizeof *words);
        shader->word_count = word_count;
        if (source)
            shader->source = ls_arena_try_copy(&shader->arena, source, strlen(source) + 1);
    }
    bool copied = shader && shader->path && shader->words && (shader->source || !source);
    if (copied)
        drop_runtime_descriptors(shader);
    if (copied ? ls_check_calls(shader, error) && reflect(shader, error) : LS_FAIL_MEMORY(error))
        return shader;
    ls_shader_destroy(shader);
    return NULL;
}
