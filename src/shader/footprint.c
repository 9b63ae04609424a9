// SPIR-V declares every constant and type before it is used, so one pass can work out the value
// of each integer constant and the size of each type.
#include "shader/footprint.h"

#include "shader/spirv.h"

#include <stdlib.h>

typedef struct known {
    uint64_t value;             // of a constant; of a type, its size in bytes
    const ls_constant *given;   // what the caller specialized it to
    const uint32_t *components; // of a composite constant
} known;

// Covers the arithmetic that sizes arrays. Anything else gives 1, which never refuses a shader.
static uint32_t fold(const uint32_t *instruction, const known *ids) {
    SpvOp op = (SpvOp)instruction[3];
    const known *first = &ids[instruction[4]];
    if (op == SpvOpCompositeExtract)
        return first->components ? (uint32_t)ids[first->components[instruction[5]]].value : 1;
    if (op == SpvOpSelect)
        return (uint32_t)ids[instruction[first->value ? 5 : 6]].value;
    if (ls_spirv_length(instruction) != 6)
        return 1;
    uint32_t a = (uint32_t)first->value, b = (uint32_t)ids[instruction[5]].value;
    switch (op) {
    case SpvOpIAdd: return a + b;
    case SpvOpISub: return a - b;
    case SpvOpIMul: return a * b;
    case SpvOpUDiv:
    case SpvOpSDiv: return b ? a / b : 0;
    case SpvOpShiftLeftLogical: return a << (b % 32);
    case SpvOpShiftRightLogical: return a >> (b % 32);
    default: return 1;
    }
}

static void learn(const uint32_t *word, known *ids, ls_footprint *footprint) {
    switch (ls_spirv_opcode(word)) {
    case SpvOpTypeBool: ids[word[1]].value = 4; break;
    case SpvOpTypeInt:
    case SpvOpTypeFloat: ids[word[1]].value = word[2] / 8; break;
    case SpvOpTypeVector:
    case SpvOpTypeMatrix: ids[word[1]].value = ids[word[2]].value * word[3]; break;
    case SpvOpTypeArray:
        ids[word[1]].value = ids[word[2]].value * ids[word[3]].value;
        footprint->has_empty_array |= ids[word[3]].value == 0 || ids[word[3]].value > INT32_MAX;
        break;
    case SpvOpTypePointer: ids[word[1]].value = ids[word[3]].value; break;
    case SpvOpTypeStruct:
        for (uint32_t i = 2; i < ls_spirv_length(word); i++)
            ids[word[1]].value += ids[word[i]].value;
        break;
    case SpvOpConstant:
    case SpvOpSpecConstant: {
        const ls_constant *given = ids[word[2]].given;
        bool fits = given && given->value >= INT32_MIN && given->value <= UINT32_MAX;
        ids[word[2]].value = fits ? (uint32_t)(int64_t)given->value : given ? 0 : word[3];
        break;
    }
    case SpvOpConstantComposite:
    case SpvOpSpecConstantComposite: ids[word[2]].components = word + 3; break;
    case SpvOpSpecConstantOp: ids[word[2]].value = fold(word, ids); break;
    case SpvOpVariable:
        if (word[3] == SpvStorageClassWorkgroup)
            footprint->shared_bytes += ids[word[1]].value;
        break;
    default: break;
    }
}

bool ls_shader_footprint(const ls_shader *shader, const ls_constant *constants,
                         size_t constant_count, ls_footprint *footprint, ls_error *error) {
    known *ids = calloc(shader->words[LS_SPIRV_BOUND_WORD], sizeof *ids);
    if (!ids)
        return LS_FAIL_MEMORY(error);
    *footprint = (ls_footprint){.workgroup_size = {1, 1, 1}};
    const uint32_t *size_ids = NULL;
    uint32_t size_builtin = 0; // outranks the execution mode
    LS_FOR_EACH_INSTRUCTION (word, shader) {
        SpvOp op = ls_spirv_opcode(word);
        if (op == SpvOpExecutionModeId && word[2] == SpvExecutionModeLocalSizeId)
            size_ids = word + 3;
        if (op == SpvOpExecutionMode && word[2] == SpvExecutionModeLocalSize)
            *footprint = (ls_footprint){.workgroup_size = {word[3], word[4], word[5]}};
        if (op == SpvOpDecorate && word[2] == SpvDecorationBuiltIn &&
            word[3] == SpvBuiltInWorkgroupSize)
            size_builtin = word[1];
        if (op == SpvOpDecorate && word[2] == SpvDecorationSpecId)
            for (size_t i = 0; i < constant_count; i++)
                if (constants[i].id == word[3])
                    ids[word[1]].given = &constants[i];
        learn(word, ids, footprint);
    }
    if (size_builtin)
        size_ids = ids[size_builtin].components;
    for (size_t axis = 0; size_ids && axis < 3; axis++)
        footprint->workgroup_size[axis] = (uint32_t)ids[size_ids[axis]].value;
    free(ids);
    return true;
}
