// Debian 12's validation layer takes an array's length from its constant's default, and misreads an
// expression. So it would find fault with a layout that fits the lengths as they are specialized.
#include "vulkan/faults/lengths.h"

#include "shader/reflect/constants.h"
#include "shader/spirv.h"

bool ls_vk_settle_lengths(const ls_program *program, ls_shader *shader, ls_spirv_writer *settled) {
    if (!shader->is_resizable)
        return true;
    ls_arena arena = {0};
    const ls_folded *values =
        ls_fold_constants(shader, program->constants, program->constant_count, &arena);
    bool *is_length = ls_arena_try_alloc(&arena, shader->words[LS_SPIRV_BOUND_WORD], sizeof(bool));
    bool ok = values && is_length;
    LS_FOR_EACH_INSTRUCTION (word, shader)
        if (ok && ls_spirv_opcode(word) == SpvOpTypeArray)
            is_length[word[3]] = values[word[3]].width == 32;
    ls_spirv_begin(settled, shader);
    LS_FOR_EACH_INSTRUCTION (word, shader) {
        SpvOp op = ls_spirv_opcode(word);
        if (!ok || (op == SpvOpDecorate && word[2] == SpvDecorationSpecId && is_length[word[1]]))
            continue;
        if ((op == SpvOpSpecConstant || op == SpvOpSpecConstantOp) && is_length[word[2]])
            LS_SPIRV_EMIT(settled, SpvOpConstant, word[1], word[2], (uint32_t)values[word[2]].bits);
        else
            ls_spirv_put(settled, word, ls_spirv_length(word));
    }
    ls_arena_finish(&arena);
    ok = ok && ls_spirv_end(settled);
    ls_spirv_adopt(shader, settled);
    return ok;
}
