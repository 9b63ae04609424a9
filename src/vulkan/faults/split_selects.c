// lavapipe gets `B ? vec2(1, 2) : vec2(3, 4)` wrong when B is a specialization constant: it
// applies B to the first component only. Choosing each component by itself means the same, and
// works. Matrices, arrays and structs are taken apart likewise.
#include "vulkan/faults/faults.h"

// 0 for a scalar, and for an array whose length is not yet known or too great for an instruction.
static uint32_t part_count(const ls_vk_mender *state, const uint32_t *type) {
    enum { MOST = 0xFFFF - 3 };
    switch (ls_spirv_opcode(type)) {
    case SpvOpTypeVector:
    case SpvOpTypeMatrix: return type[3];
    case SpvOpTypeStruct: return ls_spirv_length(type) - 2;
    case SpvOpTypeArray: {
        const uint32_t *length = state->declared[type[3]];
        return ls_spirv_opcode(length) == SpvOpConstant && length[3] <= MOST ? length[3] : 0;
    }
    default: return 0;
    }
}

static void split(const ls_vk_mender *state, uint32_t condition, uint32_t type_id, uint32_t result,
                  uint32_t if_true, uint32_t if_false) {
    ls_spirv_writer *writer = state->writer;
    const uint32_t *type = state->declared[type_id];
    uint32_t count = part_count(state, type), first = writer->next_id;
    if (!count) {
        LS_SPIRV_EMIT(writer, SpvOpSpecConstantOp, type_id, result, SpvOpSelect, condition, if_true,
                      if_false);
        return;
    }
    writer->next_id += count;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t part_type = type[2 + (ls_spirv_opcode(type) == SpvOpTypeStruct ? i : 0)];
        uint32_t a = writer->next_id++, b = writer->next_id++;
        LS_SPIRV_EMIT(writer, SpvOpSpecConstantOp, part_type, a, SpvOpCompositeExtract, if_true, i);
        LS_SPIRV_EMIT(writer, SpvOpSpecConstantOp, part_type, b, SpvOpCompositeExtract, if_false,
                      i);
        split(state, condition, part_type, first + i, a, b);
    }
    uint32_t head[] = {(3 + count) << SpvWordCountShift | SpvOpSpecConstantComposite, type_id,
                       result};
    ls_spirv_put(writer, head, LS_COUNT(head));
    for (uint32_t part = first; part < first + count; part++)
        ls_spirv_put(writer, &part, 1);
}

bool ls_vk_split_selects(ls_vk_mender *state, const uint32_t *word) {
    if (ls_spirv_opcode(word) != SpvOpSpecConstantOp || word[3] != SpvOpSelect)
        return false;
    const uint32_t *condition = state->declared[word[4]];
    if (!condition || ls_spirv_opcode(state->declared[condition[1]]) != SpvOpTypeBool)
        return false;
    split(state, word[4], word[1], word[2], word[5], word[6]);
    return true;
}
