#include "vulkan/round_doubles.h"

#include <spirv/unified1/GLSL.std.450.h>
#include <stdlib.h>

typedef struct rounder {
    ls_spirv_writer *writer;
    uint32_t *half_of; // by a type's id: its constant 0.5, if it is a double or a vector of them
    uint32_t glsl;     // the id of the set of instructions
    uint32_t type;     // of the instruction that is being rewritten
} rounder;

static bool is_double(const uint32_t *word) {
    return ls_spirv_opcode(word) == SpvOpTypeFloat && word[2] == 64;
}

static void declare_half(rounder *state, const uint32_t *word) {
    enum { HIGH_WORD_OF_HALF = 0x3FE00000 };
    uint32_t part = ls_spirv_opcode(word) == SpvOpTypeVector ? state->half_of[word[2]] : 0;
    if (!part && !is_double(word))
        return;
    uint32_t half = state->half_of[word[1]] = state->writer->next_id++;
    if (part)
        ls_spirv_emit(state->writer, SpvOpConstantComposite,
                      (uint32_t[]){word[1], half, part, part, part, part}, 2 + LS_MIN(word[3], 4));
    else
        LS_SPIRV_EMIT(state->writer, SpvOpConstant, word[1], half, 0, HIGH_WORD_OF_HALF);
}

static uint32_t combine(const rounder *state, SpvOp op, uint32_t a, uint32_t b) {
    uint32_t result = state->writer->next_id++;
    LS_SPIRV_EMIT(state->writer, op, state->type, result, a, b);
    return result;
}

static uint32_t call(const rounder *state, enum GLSLstd450 function, uint32_t x) {
    uint32_t result = state->writer->next_id++;
    LS_SPIRV_EMIT(state->writer, SpvOpExtInst, state->type, result, state->glsl, function, x);
    return result;
}

// 1 if a fraction is above a half, or is a half and `whole` is odd; else 0, as for infinity's NaN.
static uint32_t carry_of(const rounder *state, uint32_t size, uint32_t whole) {
    uint32_t half = state->half_of[state->type], zero = combine(state, SpvOpFSub, half, half);
    uint32_t fraction = combine(state, SpvOpFSub, size, whole);
    uint32_t side = call(state, GLSLstd450FSign, combine(state, SpvOpFSub, fraction, half));
    uint32_t half_if_odd = call(state, GLSLstd450Fract, combine(state, SpvOpFMul, whole, half));
    uint32_t vote = combine(state, SpvOpFAdd, side, half_if_odd), within = state->writer->next_id++;
    LS_SPIRV_EMIT(state->writer, SpvOpExtInst, state->type, within, state->glsl, GLSLstd450NClamp,
                  vote, zero, half);
    return call(state, GLSLstd450Ceil, within);
}

static uint32_t round_to_whole(const rounder *state, uint32_t x, bool to_nearest) {
    uint32_t size = call(state, GLSLstd450FAbs, x), whole = call(state, GLSLstd450Floor, size);
    if (to_nearest)
        whole = combine(state, SpvOpFAdd, whole, carry_of(state, size, whole));
    return combine(state, SpvOpFMul, call(state, GLSLstd450FSign, x), whole);
}

// Returns the id of the right value, or 0 if the instruction needs no mending.
static uint32_t rewrite(rounder *state, const uint32_t *word) {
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

bool ls_vk_round_doubles(const ls_shader *shader, ls_spirv_writer *writer) {
    static const char glsl[] = "GLSL.std.450";
    bool has_doubles = false;
    LS_FOR_EACH_INSTRUCTION (word, shader)
        has_doubles |= is_double(word);
    if (!has_doubles)
        return true;
    ls_spirv_begin(writer, shader);
    rounder state = {writer, calloc(writer->next_id, sizeof(uint32_t))};
    if (!state.half_of)
        return false;
    LS_FOR_EACH_INSTRUCTION (word, shader) {
        if (ls_spirv_opcode(word) == SpvOpExtInstImport && !strcmp((const char *)&word[2], glsl))
            state.glsl = word[1];
        if (ls_spirv_opcode(word) == SpvOpMemoryModel && !state.glsl) {
            state.glsl = writer->next_id++;
            ls_spirv_emit_named(writer, SpvOpExtInstImport, state.glsl, glsl);
        }
        uint32_t right = rewrite(&state, word);
        if (right)
            LS_SPIRV_EMIT(writer, SpvOpCopyObject, word[1], word[2], right);
        else
            ls_spirv_put(writer, word, ls_spirv_length(word));
        declare_half(&state, word);
    }
    free(state.half_of);
    return ls_spirv_end(writer);
}
