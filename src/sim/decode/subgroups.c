// Subgroup operations. A subgroup is a warp.
#include "sim/decode/decoder.h"

#include "backend/probe.h"

#include <math.h>

typedef enum identity {
    ZERO,
    ONE,
    ALL_BITS,
    REAL_ONE,
    HIGHEST,
    LOWEST,
    INFINITE,
    MINUS_INFINITE
} identity;

static const struct reduction {
    SpvOp opcode;
    uint32_t combine;
    identity identity; // what changes nothing
} reductions[] = {
    {SpvOpGroupNonUniformIAdd, SpvOpIAdd, ZERO},
    {SpvOpGroupNonUniformFAdd, SpvOpFAdd, ZERO},
    {SpvOpGroupNonUniformIMul, SpvOpIMul, ONE},
    {SpvOpGroupNonUniformFMul, SpvOpFMul, REAL_ONE},
    {SpvOpGroupNonUniformSMin, SIM_GLSL(SMin), HIGHEST},
    {SpvOpGroupNonUniformUMin, SIM_GLSL(UMin), ALL_BITS},
    {SpvOpGroupNonUniformFMin, SIM_GLSL(FMin), INFINITE},
    {SpvOpGroupNonUniformSMax, SIM_GLSL(SMax), LOWEST},
    {SpvOpGroupNonUniformUMax, SIM_GLSL(UMax), ZERO},
    {SpvOpGroupNonUniformFMax, SIM_GLSL(FMax), MINUS_INFINITE},
    {SpvOpGroupNonUniformBitwiseAnd, SpvOpBitwiseAnd, ALL_BITS},
    {SpvOpGroupNonUniformBitwiseOr, SpvOpBitwiseOr, ZERO},
    {SpvOpGroupNonUniformBitwiseXor, SpvOpBitwiseXor, ZERO},
    {SpvOpGroupNonUniformLogicalAnd, SpvOpBitwiseAnd, ONE},
    {SpvOpGroupNonUniformLogicalOr, SpvOpBitwiseOr, ZERO},
    {SpvOpGroupNonUniformLogicalXor, SpvOpBitwiseXor, ZERO},
};

static sim_reg identity_of(sim_decoder *d, identity which, sim_width width) {
    uint64_t all = ls_sim_all_bits(width);
    switch (which) {
    case ALL_BITS: return ls_sim_constant(d, width, all);
    case HIGHEST: return ls_sim_constant(d, width, all / 2);
    case LOWEST: return ls_sim_constant(d, width, all / 2 + 1);
    case REAL_ONE: return ls_sim_real(d, width, 1);
    case INFINITE: return ls_sim_real(d, width, HUGE_VAL);
    case MINUS_INFINITE: return ls_sim_real(d, width, -HUGE_VAL);
    default: return ls_sim_constant(d, width, which == ONE);
    }
}

static sim_reg emit(sim_decoder *d, sim_subgroup how, sim_width width, sim_reg a, sim_reg b) {
    sim_subgroup *kept = ls_sim_keep(d, 1, sizeof *kept);
    *kept = how;
    return ls_sim_emit_value(d, (sim_op){SIM_OP_SUBGROUP, width, .in = {a, b}, .subgroup = kept});
}

static sim_reg reduce(sim_decoder *d, sim_subgroup how, uint32_t combine, identity which,
                      sim_reg value) {
    sim_width width = ls_sim_width(d, value);
    how.combine = ls_sim_kernel(combine, width, width);
    sim_reg result = emit(d, how, width, value, identity_of(d, which, width));
    d->program->ops.items[d->program->ops.count - 1].may_overflow =
        combine == SpvOpFAdd || combine == SpvOpFMul;
    return ls_sim_operation(combine)->gives_real ? ls_sim_flush(d, result) : result;
}

static sim_reg all_lanes(sim_decoder *d, sim_reg condition) {
    return reduce(d, (sim_subgroup){0}, SpvOpBitwiseAnd, ONE, condition);
}

static sim_reg all_equal(sim_decoder *d, uint32_t value) {
    bool is_real = ls_scalar_is_real(ls_sim_type_of(d, value)->layout.scalar);
    sim_reg so_far = ls_sim_constant(d, SIM_32, 1);
    for (uint32_t i = 0; i < ls_sim_count(d, value); i++) {
        sim_reg own = d->ids[value].regs[i];
        sim_reg first = emit(d, (sim_subgroup){SpvOpGroupNonUniformBroadcastFirst},
                             ls_sim_width(d, own), own, 0);
        sim_reg same = ls_sim_compute(d, is_real ? SpvOpFOrdEqual : SpvOpIEqual, own, first, 0);
        so_far = ls_sim_compute(d, SpvOpBitwiseAnd, so_far, same, 0);
    }
    return all_lanes(d, so_far);
}

// The number of a lane may be an integer of any width.
static sim_reg lane_number(sim_decoder *d, uint32_t value) {
    return ls_sim_resize_count(d, SIM_32, d->ids[value].regs[0]);
}

// A warp has at most 64 lanes, so only the first two words of a ballot matter.
static void ballot(sim_decoder *d, const uint32_t *words) {
    sim_reg *out = ls_sim_result(d, words);
    for (uint32_t word = 0; word < 2; word++)
        out[word] = emit(d, (sim_subgroup){SpvOpGroupNonUniformBallot}, SIM_32,
                         d->ids[words[4]].regs[0], ls_sim_constant(d, SIM_32, word));
}

static void read_ballot(sim_decoder *d, const uint32_t *words) {
    SpvOp opcode = ls_spirv_opcode(words);
    bool counts = opcode == SpvOpGroupNonUniformBallotBitCount;
    const sim_reg *bits = d->ids[words[4 + counts]].regs;
    sim_subgroup how = {opcode, counts ? words[4] : SpvGroupOperationReduce, .high_word = bits[1]};
    for (size_t word = 0; opcode == SpvOpGroupNonUniformInverseBallot && word < 2; word++)
        ls_sim_check_uniform(d, opcode, bits[word], LS_MAX_WARP_SIZE);
    ls_sim_result(d, words)[0] =
        emit(d, how, SIM_32, bits[0],
             opcode == SpvOpGroupNonUniformBallotBitExtract ? lane_number(d, words[5]) : 0);
}

static void exchange(sim_decoder *d, const uint32_t *words) {
    SpvOp opcode = ls_spirv_opcode(words);
    if (opcode == SpvOpGroupNonUniformBroadcast || opcode == SpvOpGroupNonUniformQuadBroadcast)
        ls_sim_check_uniform(d, opcode, lane_number(d, words[5]),
                             opcode == SpvOpGroupNonUniformBroadcast ? LS_MAX_WARP_SIZE : 4);
    sim_reg *out = ls_sim_result(d, words);
    for (uint32_t i = 0; i < ls_sim_count(d, words[4]); i++) {
        sim_reg value = d->ids[words[4]].regs[i];
        out[i] = emit(d, (sim_subgroup){opcode}, ls_sim_width(d, value), value,
                      ls_spirv_length(words) > 5 ? lane_number(d, words[5]) : 0);
    }
}

static bool arithmetic(sim_decoder *d, const uint32_t *words) {
    for (const struct reduction *row = reductions; row < reductions + LS_COUNT(reductions); row++) {
        if (row->opcode != ls_spirv_opcode(words))
            continue;
        if (words[4] > SpvGroupOperationClusteredReduce)
            ls_sim_refuse(d, "partitioned subgroup operations");
        sim_subgroup how = {.scan = words[4],
                            .cluster =
                                ls_spirv_length(words) > 6 ? ls_sim_literal(d, words[6]) : 0};
        sim_reg *out = ls_sim_result(d, words);
        for (uint32_t i = 0; i < ls_sim_count(d, words[5]); i++)
            out[i] = reduce(d, how, row->combine, row->identity, d->ids[words[5]].regs[i]);
        return true;
    }
    return false;
}

bool ls_sim_decode_subgroup(sim_decoder *d, const uint32_t *words) {
    SpvOp opcode = ls_spirv_opcode(words);
    sim_reg answer = 0;
    switch (opcode) {
    case SpvOpGroupNonUniformElect: answer = emit(d, (sim_subgroup){opcode}, SIM_32, 0, 0); break;
    case SpvOpGroupNonUniformAll: answer = all_lanes(d, d->ids[words[4]].regs[0]); break;
    case SpvOpGroupNonUniformAny:
        answer = reduce(d, (sim_subgroup){0}, SpvOpBitwiseOr, ZERO, d->ids[words[4]].regs[0]);
        break;
    case SpvOpGroupNonUniformAllEqual: answer = all_equal(d, words[4]); break;
    case SpvOpGroupNonUniformBallot: ballot(d, words); return true;
    case SpvOpGroupNonUniformInverseBallot:
    case SpvOpGroupNonUniformBallotBitExtract:
    case SpvOpGroupNonUniformBallotBitCount:
    case SpvOpGroupNonUniformBallotFindLSB:
    case SpvOpGroupNonUniformBallotFindMSB: read_ballot(d, words); return true;
    case SpvOpGroupNonUniformBroadcast:
    case SpvOpGroupNonUniformBroadcastFirst:
    case SpvOpGroupNonUniformShuffle:
    case SpvOpGroupNonUniformShuffleXor:
    case SpvOpGroupNonUniformShuffleUp:
    case SpvOpGroupNonUniformShuffleDown:
    case SpvOpGroupNonUniformQuadBroadcast:
    case SpvOpGroupNonUniformQuadSwap: exchange(d, words); return true;
    default: return arithmetic(d, words);
    }
    ls_sim_result(d, words)[0] = answer;
    return true;
}
