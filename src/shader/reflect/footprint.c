// SPIR-V declares every type before it is used, so one pass can work out the size of each.
#include "shader/reflect/footprint.h"

#include "shader/reflect/constants.h"
#include "shader/spirv.h"

typedef struct measured_type {
    const uint32_t *words;
    uint64_t size;
    bool is_block;
    bool is_laid_out;     // by decorations, which give the rest
    uint32_t spacing;     // an array's stride, or the offset of a struct's furthest member...
    uint32_t last_member; // ...which is this one
    uint32_t matrix_stride;
    bool is_row_major;
} measured_type;

static void note_layouts(const ls_shader *shader, measured_type *types) {
    LS_FOR_EACH_INSTRUCTION (word, shader) {
        SpvOp op = ls_spirv_opcode(word);
        bool is_stride = op == SpvOpDecorate && word[2] == SpvDecorationArrayStride;
        if (op == SpvOpDecorate && word[2] == SpvDecorationBlock)
            types[word[1]].is_block = true;
        if (is_stride || (op == SpvOpMemberDecorate && word[3] == SpvDecorationOffset &&
                          word[4] >= types[word[1]].spacing)) {
            types[word[1]].is_laid_out = true;
            types[word[1]].spacing = word[is_stride ? 3 : 4];
            types[word[1]].last_member = is_stride ? 0 : word[2];
        }
    }
    LS_FOR_EACH_INSTRUCTION (word, shader) {
        if (ls_spirv_opcode(word) != SpvOpMemberDecorate || word[2] != types[word[1]].last_member)
            continue;
        types[word[1]].is_row_major |= word[3] == SpvDecorationRowMajor;
        if (word[3] == SpvDecorationMatrixStride)
            types[word[1]].matrix_stride = word[4];
    }
}

static uint64_t size_of_struct(const uint32_t *word, const measured_type *types) {
    const measured_type *type = &types[word[1]];
    uint64_t sum = 0;
    for (uint32_t i = 2; i < ls_spirv_length(word); i++)
        sum += types[word[i]].size;
    if (!type->is_laid_out || 2 + type->last_member >= ls_spirv_length(word))
        return sum;
    const measured_type *last = &types[word[2 + type->last_member]];
    if (!last->words || ls_spirv_opcode(last->words) != SpvOpTypeMatrix)
        return type->spacing + last->size;
    const uint32_t *across = type->is_row_major ? types[last->words[2]].words : last->words;
    return type->spacing + (uint64_t)type->matrix_stride * across[3];
}

static void measure(const uint32_t *word, const ls_folded *values, measured_type *types,
                    ls_footprint *footprint) {
    SpvOp op = ls_spirv_opcode(word);
    if (op == SpvOpVariable && word[3] == SpvStorageClassWorkgroup) {
        const measured_type *type = &types[types[word[1]].words[3]];
        footprint->shared_bytes = type->is_block // blocks lie over each other
                                      ? LS_MAX(footprint->shared_bytes, type->size)
                                      : footprint->shared_bytes + type->size;
    }
    if (op < SpvOpTypeBool || op > SpvOpTypeForwardPointer)
        return;
    measured_type *type = &types[word[1]];
    type->words = word;
    switch (op) {
    case SpvOpTypeBool: type->size = 4; break;
    case SpvOpTypeInt:
    case SpvOpTypeFloat: type->size = word[2] / 8; break;
    case SpvOpTypeVector:
    case SpvOpTypeMatrix: type->size = types[word[2]].size * word[3]; break;
    case SpvOpTypeArray:
        type->size =
            (type->is_laid_out ? type->spacing : types[word[2]].size) * values[word[3]].bits;
        break;
    case SpvOpTypeForwardPointer:
    case SpvOpTypePointer: type->size = sizeof(uint64_t); break;
    case SpvOpTypeStruct: type->size = size_of_struct(word, types); break;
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
    measured_type *types =
        ls_arena_try_alloc(&arena, shader->words[LS_SPIRV_BOUND_WORD], sizeof *types);
    bool ok = values && types;
    *footprint = (ls_footprint){.workgroup_size = {1, 1, 1}};
    if (ok) {
        find_workgroup_size(shader, values, footprint->workgroup_size);
        note_layouts(shader, types);
        LS_FOR_EACH_INSTRUCTION (word, shader)
            measure(word, values, types, footprint);
    }
    ls_arena_finish(&arena);
    return ok || LS_FAIL_MEMORY(error);
}
