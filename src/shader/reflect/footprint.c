// SPIR-V declares every type before it is used, so one pass can work out the size of each.
#include "shader/reflect/footprint.h"

#include "shader/reflect/constants.h"
#include "shader/spirv.h"

static void measure(const uint32_t *word, const ls_folded *values, uint64_t *sizes,
                    ls_footprint *footprint) {
    switch (ls_spirv_opcode(word)) {
    case SpvOpTypeBool: sizes[word[1]] = 4; break;
    case SpvOpTypeInt:
    case SpvOpTypeFloat: sizes[word[1]] = word[2] / 8; break;
    case SpvOpTypeVector:
    case SpvOpTypeMatrix: sizes[word[1]] = sizes[word[2]] * word[3]; break;
    case SpvOpTypeArray:
        sizes[word[1]] = sizes[word[2]] * values[word[3]].bits;
        footprint->has_empty_array |= !values[word[3]].bits || values[word[3]].bits > INT32_MAX;
        break;
    case SpvOpTypePointer: sizes[word[1]] = sizes[word[3]]; break;
    case SpvOpTypeStruct:
        for (uint32_t i = 2; i < ls_spirv_length(word); i++)
            sizes[word[1]] += sizes[word[i]];
        break;
    case SpvOpVariable:
        if (word[3] == SpvStorageClassWorkgroup)
            footprint->shared_bytes += sizes[word[1]];
        break;
    default: break;
    }
}

// The constant that is the built-in WorkgroupSize outranks the execution mode.
static void find_workgroup_size(const ls_shader *shader, const ls_folded *values,
                                uint32_t size[3]) {
    uint32_t built_in = 0;
    LS_FOR_EACH_INSTRUCTION (word, shader) {
        SpvOp op = ls_spirv_opcode(word);
        bool by_id = op == SpvOpExecutionModeId && word[2] == SpvExecutionModeLocalSizeId;
        if (by_id || (op == SpvOpExecutionMode && word[2] == SpvExecutionModeLocalSize))
            for (size_t axis = 0; axis < 3; axis++)
                size[axis] = by_id ? (uint32_t)values[word[3 + axis]].bits : word[3 + axis];
        if (op == SpvOpDecorate && word[2] == SpvDecorationBuiltIn &&
            word[3] == SpvBuiltInWorkgroupSize)
            built_in = word[1];
        if (op == SpvOpGroupDecorate && word[1] == built_in && ls_spirv_length(word) > 2)
            built_in = word[2];
    }
    for (uint32_t axis = 0; values[built_in].count && axis < 3; axis++)
        size[axis] = (uint32_t)ls_folded_part(values[built_in], axis).bits;
}

bool ls_shader_footprint(const ls_shader *shader, const ls_constant *constants,
                         size_t constant_count, ls_footprint *footprint, ls_error *error) {
    ls_arena arena = {0};
    const ls_folded *values = ls_fold_constants(shader, constants, constant_count, &arena);
    uint64_t *sizes = ls_arena_try_alloc(&arena, shader->words[LS_SPIRV_BOUND_WORD], sizeof *sizes);
    bool ok = values && sizes;
    *footprint = (ls_footprint){.workgroup_size = {1, 1, 1}};
    if (ok) {
        find_workgroup_size(shader, values, footprint->workgroup_size);
        LS_FOR_EACH_INSTRUCTION (word, shader)
            measure(word, values, sizes, footprint);
    }
    ls_arena_finish(&arena);
    return ok || LS_FAIL_MEMORY(error);
}
