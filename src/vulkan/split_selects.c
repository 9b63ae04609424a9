#include "vulkan/split_selects.h"

static const uint32_t *find_vector_type(const ls_shader *shader, uint32_t id) {
    LS_FOR_EACH_INSTRUCTION (word, shader)
        if (ls_spirv_opcode(word) == SpvOpTypeVector && word[1] == id)
            return word;
    return NULL;
}

static bool is_scalar_constant(const ls_shader *shader, uint32_t id) {
    LS_FOR_EACH_INSTRUCTION (word, shader) {
        SpvOp op = ls_spirv_opcode(word);
        if (op >= SpvOpConstantTrue && op <= SpvOpSpecConstantOp && word[2] == id)
            return !find_vector_type(shader, word[1]);
    }
    return false;
}

// `select` is: type, result, OpSelect, condition, if true, if false.
static void split(ls_spirv_writer *writer, const uint32_t *select, const uint32_t *vector_type) {
    uint32_t scalar_type = vector_type[2], count = LS_MIN(vector_type[3], 4),
             composite[2 + 4] = {select[1], select[2]};
    for (uint32_t i = 0; i < count; i++) {
        uint32_t if_true = writer->next_id++, if_false = writer->next_id++;
        composite[2 + i] = writer->next_id++;
        LS_SPIRV_EMIT(writer, SpvOpSpecConstantOp, scalar_type, if_true, SpvOpCompositeExtract,
                      select[5], i);
        LS_SPIRV_EMIT(writer, SpvOpSpecConstantOp, scalar_type, if_false, SpvOpCompositeExtract,
                      select[6], i);
        LS_SPIRV_EMIT(writer, SpvOpSpecConstantOp, scalar_type, composite[2 + i], SpvOpSelect,
                      select[4], if_true, if_false);
    }
    ls_spirv_emit(writer, SpvOpSpecConstantComposite, composite, 2 + count);
}

bool ls_vk_split_selects(const ls_shader *shader, ls_spirv_writer *writer) {
    writer->next_id = shader->words[LS_SPIRV_BOUND_WORD];
    ls_spirv_put(writer, shader->words, LS_SPIRV_HEADER_WORDS);
    LS_FOR_EACH_INSTRUCTION (word, shader) {
        bool selects = ls_spirv_opcode(word) == SpvOpSpecConstantOp && word[3] == SpvOpSelect;
        const uint32_t *vector_type = selects ? find_vector_type(shader, word[1]) : NULL;
        if (vector_type && is_scalar_constant(shader, word[4]))
            split(writer, word, vector_type);
        else
            ls_spirv_put(writer, word, ls_spirv_length(word));
    }
    return ls_spirv_end(writer);
}
