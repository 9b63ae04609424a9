// Arithmetic, comparisons, logic and bits, one component at a time.
#include "sim/decode/decoder.h"

// The count of a shift, or the place of a bit field, need not be as wide as the number.
static sim_reg as_wide_as(sim_decoder *d, sim_reg model, sim_reg reg) {
    return ls_sim_resize_count(d, ls_sim_width(d, model), reg);
}

bool ls_sim_decode_componentwise(sim_decoder *d, const uint32_t *words, uint32_t opcode,
                                 uint32_t first_operand) {
    if (!ls_sim_operation(opcode))
        return false;
    sim_reg *out = ls_sim_result(d, words);
    for (uint32_t i = 0; i < ls_sim_count(d, words[2]); i++) {
        sim_reg in[3] = {ls_sim_component(d, words[first_operand], i)};
        for (uint32_t k = 1; k < LS_MIN(ls_spirv_length(words) - first_operand, 3); k++)
            in[k] = as_wide_as(d, in[0], ls_sim_component(d, words[first_operand + k], i));
        out[i] = ls_sim_checked(d, opcode, ls_sim_value_width(d, words[2]), in);
    }
    return true;
}

// && and || are choices, so that an unset value on the right matters only where it is looked at.
static void choose(sim_decoder *d, const uint32_t *words) {
    SpvOp opcode = ls_spirv_opcode(words);
    sim_reg *out = ls_sim_result(d, words);
    for (uint32_t i = 0; i < ls_sim_count(d, words[2]); i++) {
        sim_reg a = ls_sim_component(d, words[3], i), b = d->ids[words[4]].regs[i];
        out[i] = opcode == SpvOpLogicalAnd  ? ls_sim_select(d, a, b, a)
                 : opcode == SpvOpLogicalOr ? ls_sim_select(d, a, a, b)
                                            : ls_sim_select(d, a, b, d->ids[words[5]].regs[i]);
    }
}

static void any_or_all(sim_decoder *d, const uint32_t *words) {
    uint32_t opcode = ls_spirv_opcode(words) == SpvOpAny ? SpvOpBitwiseOr : SpvOpBitwiseAnd;
    sim_reg so_far = d->ids[words[3]].regs[0];
    for (uint32_t i = 1; i < ls_sim_count(d, words[3]); i++)
        so_far = ls_sim_compute(d, opcode, so_far, d->ids[words[3]].regs[i], 0);
    ls_sim_result(d, words)[0] = so_far;
}

// The result is a struct of the low halves and then the high.
static void extended(sim_decoder *d, const uint32_t *words) {
    SpvOp opcode = ls_spirv_opcode(words);
    sim_reg *low = ls_sim_result(d, words), *high = low + ls_sim_count(d, words[3]);
    for (uint32_t i = 0; i < ls_sim_count(d, words[3]); i++) {
        sim_reg a = d->ids[words[3]].regs[i], b = d->ids[words[4]].regs[i];
        if (opcode == SpvOpIAddCarry) {
            low[i] = ls_sim_compute(d, SpvOpIAdd, a, b, 0);
            high[i] = as_wide_as(d, a, ls_sim_compute(d, SpvOpULessThan, low[i], a, 0));
        } else if (opcode == SpvOpISubBorrow) {
            low[i] = ls_sim_compute(d, SpvOpISub, a, b, 0);
            high[i] = as_wide_as(d, a, ls_sim_compute(d, SpvOpULessThan, a, b, 0));
        } else {
            low[i] = ls_sim_compute(d, SpvOpIMul, a, b, 0);
            high[i] = ls_sim_compute(
                d, opcode == SpvOpUMulExtended ? SIM_HIGH_PRODUCT_U : SIM_HIGH_PRODUCT_S, a, b, 0);
        }
    }
}

static void insert_bits(sim_decoder *d, const uint32_t *words) {
    sim_reg *out = ls_sim_result(d, words);
    const sim_reg *base = d->ids[words[3]].regs;
    sim_reg offset = as_wide_as(d, base[0], d->ids[words[5]].regs[0]);
    sim_reg count = as_wide_as(d, base[0], d->ids[words[6]].regs[0]);
    sim_reg mask = ls_sim_checked(d, SIM_FIELD_MASK, ls_sim_value_width(d, words[2]),
                                  (sim_reg[3]){offset, count});
    for (uint32_t i = 0; i < ls_sim_count(d, words[3]); i++) {
        sim_reg field =
            ls_sim_compute(d, SpvOpShiftLeftLogical, d->ids[words[4]].regs[i], offset, 0);
        sim_reg changes = ls_sim_compute(d, SpvOpBitwiseXor, base[i], field, 0);
        out[i] = ls_sim_compute(d, SpvOpBitwiseXor, base[i],
                                ls_sim_compute(d, SpvOpBitwiseAnd, changes, mask, 0), 0);
    }
}

// The first components are the lowest bits.
void ls_sim_reinterpret(sim_decoder *d, const uint32_t *words, uint32_t value) {
    sim_reg *out = ls_sim_result(d, words);
    const sim_reg *in = d->ids[value].regs;
    sim_width to = ls_sim_value_width(d, words[2]), from = ls_sim_value_width(d, value);
    uint64_t count = ls_sim_count(d, words[2]), given = ls_sim_count(d, value);
    for (uint64_t i = 0; count >= given && i < count; i++) {
        sim_reg whole = in[i / (count / given)];
        uint64_t shift = i % (count / given) * ls_sim_bits(to);
        if (shift)
            whole = ls_sim_compute(d, SpvOpShiftRightLogical, whole,
                                   ls_sim_constant(d, from, shift), 0);
        out[i] = ls_sim_resize(d, SpvOpUConvert, to, whole);
    }
    for (uint64_t i = 0; count < given && i < given; i++) {
        sim_reg piece = ls_sim_convert(d, SpvOpUConvert, to, in[i]),
                *whole = &out[i / (given / count)];
        uint64_t shift = i % (given / count) * ls_sim_bits(from);
        if (shift)
            piece =
                ls_sim_compute(d, SpvOpShiftLeftLogical, piece, ls_sim_constant(d, to, shift), 0);
        *whole = shift ? ls_sim_compute(d, SpvOpBitwiseOr, *whole, piece, 0) : piece;
    }
}

// The instruction may have a rounding mode of its own.
static void convert_real(sim_decoder *d, const uint32_t *words) {
    const uint32_t *mode =
        ls_sim_decoration(d, words[2], SIM_NO_MEMBER, SpvDecorationFPRoundingMode);
    bool *truncates = &d->truncates[ls_sim_value_width(d, words[2])], usually = *truncates;
    if (mode && *mode > SpvFPRoundingModeRTZ)
        ls_sim_refuse(d, "the rounding modes RTP and RTN");
    *truncates = mode ? *mode == SpvFPRoundingModeRTZ : usually;
    ls_sim_decode_componentwise(d, words, SpvOpFConvert, 3);
    *truncates = usually;
}

bool ls_sim_decode_arithmetic(sim_decoder *d, const uint32_t *words) {
    SpvOp opcode = ls_spirv_opcode(words);
    switch (opcode) {
    case SpvOpSelect:
    case SpvOpLogicalAnd:
    case SpvOpLogicalOr: choose(d, words); return true;
    case SpvOpAny:
    case SpvOpAll: any_or_all(d, words); return true;
    case SpvOpIAddCarry:
    case SpvOpISubBorrow:
    case SpvOpUMulExtended:
    case SpvOpSMulExtended: extended(d, words); return true;
    case SpvOpBitFieldInsert: insert_bits(d, words); return true;
    case SpvOpFConvert: convert_real(d, words); return true;
    case SpvOpBitcast: ls_sim_reinterpret(d, words, words[3]); return true;
    case SpvOpLogicalEqual: return ls_sim_decode_componentwise(d, words, SpvOpIEqual, 3);
    case SpvOpLogicalNotEqual: return ls_sim_decode_componentwise(d, words, SpvOpINotEqual, 3);
    case SpvOpVectorTimesScalar:
    case SpvOpMatrixTimesScalar: return ls_sim_decode_componentwise(d, words, SpvOpFMul, 3);
    default: return ls_sim_decode_componentwise(d, words, opcode, 3);
    }
}
