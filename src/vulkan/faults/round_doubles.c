// On an x86 without AVX-512, lavapipe rounds doubles as if they were floats: trunc, round and
// roundEven return anything above 2^24 as it is, and err near a half. Its floor is right, so these
// are rewritten in terms of that, and so is OpFRem, which the driver makes of trunc.
#include "vulkan/faults/faults.h"

#include <spirv/unified1/GLSL.std.450.h>

// Follows the type of a double, or of a vector of them, with its constant 0.5.
static bool declare_half(ls_vk_mender *state, const uint32_t *word) {
    enum { HIGH_WORD_OF_HALF = 0x3FE00000 };
    uint32_t part = ls_spirv_opcode(word) == SpvOpTypeVector ? state->half_of[word[2]] : 0;
    if (!part && (ls_spirv_opcode(word) != SpvOpTypeFloat || word[2] != 64))
        return false;
    ls_spirv_put(state->writer, word, ls_spirv_length(word));
    uint32_t half = state->half_of[word[1]] = state->writer->next_id++;
    if (part)
        ls_spirv_emit(state->writer, SpvOpConstantComposite,
                      (uint32_t[]){word[1], half, part, part, part, part}, 2 + LS_MIN(word[3], 4));
    else
        LS_SPIRV_EMIT(state->writer, SpvOpConstant, word[1], half, 0, HIGH_WORD_OF_HALF);
    return true;
}

static uint32_t combine(const ls_vk_mender *state, SpvOp op, uint32_t a, uint32_t b) {
    uint32_t result = state->writer->next_id++;
    LS_SPIRV_EMIT(state->writer, op, state->type, result, a, b);
    return result;
}

static uint32_t call(const ls_vk_mender *state, enum GLSLstd450 function, uint32_t x) {
    uint32_t result = state->writer->next_id++;
    LS_SPIRV_EMIT(state->writer, SpvOpExtInst, state->type, result, state->glsl, function, x);
    return result;
}

// 1 if a fraction is above a half, or is a half and `whole` is odd; else 0, as for infinity's NaN.
static uint32_t carry_of(const ls_vk_mender *state, uint32_t size, uint32_t whole) {
    uint32_t half = state->half_of[state->type], zero = combine(state, SpvOpFSub, half, half);
    uint32_t fraction = combine(state, SpvOpFSub, size, whole);
    uint32_t side = call(state, GLSLstd450FSign, combine(state, SpvOpFSub, fraction, half));
    uint32_t half_if_odd = call(state, GLSLstd450Fract, combine(state, SpvOpFMul, whole, half));
    uint32_t vote = combine(state, SpvOpFAdd, side, half_if_odd), within = state->writer->next_id++;
    LS_SPIRV_EMIT(state->writer, SpvOpExtInst, state->type, within, state->glsl, GLSLstd450NClamp,
                  vote, zero, half);
    return call(state, GLSLstd450Ceil, within);
}

static uint32_t round_to_whole(const ls_vk_mender *state, uint32_t x, bool to_nearest) {
    uint32_t size = call(state, GLSLstd450FAbs, x), whole = call(state, GLSLstd450Floor, size);
    if (to_nearest)
        whole = combine(state, SpvOpFAdd, whole, carry_of(state, size, whole));
    return combine(state, SpvOpFMul, call(state, GLSLstd450FSign, x), whole);
}

// Returns the id of the right value, or 0 if the instruction needs no mending.
static uint32_t rewrite(ls_vk_mender *state, const uint32_t *word) {
    SpvOp op = ls_spirv_opcode(word);
    if ((op != SpvOpFRem && op != SpvOpExtInst) || !state->half_of[word[1]])
        return 0;
    state->type = word[1];
    if (op == SpvOpFRem) {
        uint32_t times = round_to_whole(state, combine(state, SpvOpFDiv, word[3], word[4]), false);
        return combine(state, SpvOpFSub, word[3], combine(state, SpvOpFMul, times, word[4]));
    }
    bool to_nearest = word[4] == GLSLstd450Round || word[4] == GLSLstd450RoundEven;
    return word[3] == state->glsl && (to_nearest || word[4] == GLSLstd450Trunc)
               ? round_to_whole(state, word[5], to_nearest)
               : 0;
}

bool ls_vk_round_doubles(ls_vk_mender *state, const uint32_t *word) {
    static const char glsl[] = "GLSL.std.450";
    if (ls_spirv_opcode(word) == SpvOpExtInstImport && !strcmp((const char *)&word[2], glsl))
        state->glsl = word[1];
    if (ls_spirv_opcode(word) == SpvOpMemoryModel && !state->glsl) {
        state->glsl = state->writer->next_id++;
        ls_spirv_emit_named(state->writer, SpvOpExtInstImport, state->glsl, glsl);
    }
    uint32_t right = rewrite(state, word);
    if (right)
        LS_SPIRV_EMIT(state->writer, SpvOpCopyObject, word[1], word[2], right);
    return right || declare_half(state, word);
}
