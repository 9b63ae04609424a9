// Subgroup operations: lanes read each other's registers, with no memory between them.
#include "sim/machine/operations.h"

static void combine_lanes(sim_machine *m, sim_warp *warp, const sim_op *op) {
    const sim_subgroup *how = op->subgroup;
    uint32_t cluster = how->cluster ? LS_MIN(how->cluster, m->warp_size) : m->warp_size;
    bool scans =
        how->scan == SpvGroupOperationInclusiveScan || how->scan == SpvGroupOperationExclusiveScan;
    sim_state given = warp->states[op->in[0]], result = {.origin = given.origin};
    for (uint32_t first = 0; first < m->warp_size; first += cluster) {
        sim_mask members = ls_sim_first_lanes(cluster) << first & warp->active, taken = 0;
        uint64_t total = ls_sim_get(warp, op->in[1], op->width, 0);
        SIM_FOR_EACH_LANE (lane, members) {
            uint64_t before = total, value = ls_sim_get(warp, op->in[0], op->width, lane);
            bool excludes = how->scan == SpvGroupOperationExclusiveScan;
            if (taken)
                how->combine(1, &total, &before, &value, &value);
            else
                total = value;
            ls_sim_set(warp, op->out, op->width, lane, excludes ? before : total);
            if (given.unset & (!scans ? members : taken | (excludes ? 0 : ls_sim_bit(lane))))
                result.unset |= ls_sim_bit(lane);
            taken |= ls_sim_bit(lane);
        }
        SIM_FOR_EACH_LANE (lane, scans ? 0 : members)
            ls_sim_set(warp, op->out, op->width, lane, total);
    }
    ls_sim_define(warp, op->out, result);
    if (how->cluster > m->warp_size || how->cluster & (how->cluster - 1))
        ls_sim_read_unset(m, warp, op, op->out, warp->active, NULL, how->cluster);
}

uint32_t ls_sim_source_lane(const sim_warp *warp, const sim_op *op, uint32_t lane) {
    uint32_t operand = ls_sim_values(warp, op->in[1])[lane];
    switch (op->subgroup->opcode) {
    case SpvOpGroupNonUniformBroadcastFirst: return ls_sim_first_lane(warp->active);
    case SpvOpGroupNonUniformShuffleXor: return lane ^ operand;
    case SpvOpGroupNonUniformShuffleUp: return lane - operand;
    case SpvOpGroupNonUniformShuffleDown: return lane + operand;
    case SpvOpGroupNonUniformQuadBroadcast:
        return operand < 4 ? lane / 4 * 4 + operand : UINT32_MAX;
    case SpvOpGroupNonUniformQuadSwap: return lane ^ (operand + 1);
    default: return operand;
    }
}

// A lane whose source is not there keeps its own value, as on NVIDIA's GPUs, and must not use it.
static void exchange(sim_machine *m, sim_warp *warp, const sim_op *op) {
    uint32_t sources[LS_MAX_WARP_SIZE];
    sim_state given = warp->states[op->in[0]], result = {.origin = given.origin};
    sim_mask orphans = 0;
    SIM_FOR_EACH_LANE (lane, warp->active) {
        uint32_t source = sources[lane] = ls_sim_source_lane(warp, op, (uint32_t)lane);
        bool is_there = source < m->warp_size && warp->active >> source & 1;
        orphans |= (sim_mask)!is_there << lane;
        result.unset |= is_there ? (given.unset >> source & 1) << lane : 0;
        ls_sim_set(warp, op->out, op->width, lane,
                   ls_sim_get(warp, op->in[0], op->width, is_there ? source : lane));
    }
    ls_sim_define(warp, op->out, result);
    if (orphans)
        ls_sim_read_unset(m, warp, op, op->out, orphans, sources, 0);
}

static uint32_t vote(const sim_machine *m, const sim_warp *warp, const sim_op *op, uint64_t lane) {
    const sim_subgroup *how = op->subgroup;
    uint32_t operand = ls_sim_values(warp, op->in[1])[lane];
    sim_mask bits = (ls_sim_get(warp, op->in[0], SIM_32, lane) |
                     ls_sim_get(warp, how->high_word, SIM_32, lane) << 32) &
                    ls_sim_first_lanes(m->warp_size);
    switch (how->opcode) {
    case SpvOpGroupNonUniformElect: return lane == ls_sim_first_lane(warp->active);
    case SpvOpGroupNonUniformBallot:
        bits = ls_sim_true_lanes(m, ls_sim_values(warp, op->in[0])) & warp->active;
        return (uint32_t)(bits >> 32 * operand);
    case SpvOpGroupNonUniformInverseBallot: return bits >> lane & 1;
    case SpvOpGroupNonUniformBallotBitExtract: return operand < 64 && bits >> operand & 1;
    case SpvOpGroupNonUniformBallotFindLSB: return bits ? ls_sim_first_lane(bits) : UINT32_MAX;
    case SpvOpGroupNonUniformBallotFindMSB:
        return bits ? 63 - (uint32_t)__builtin_clzll(bits) : UINT32_MAX;
    default:
        if (how->scan != SpvGroupOperationReduce)
            bits &= ls_sim_first_lanes(lane + (how->scan == SpvGroupOperationInclusiveScan));
        return ls_sim_lane_count(bits);
    }
}

// An empty ballot has no first or last lane, and no ballot has a bit past the subgroup.
static void read_ballot(sim_machine *m, sim_warp *warp, const sim_op *op) {
    SpvOp opcode = op->subgroup->opcode;
    const uint32_t *indices = ls_sim_values(warp, op->in[1]);
    sim_mask unanswered = 0;
    ls_sim_rely_on(m, warp, op, op->in[0]);
    SIM_FOR_EACH_LANE (lane, warp->active) {
        uint32_t answer = vote(m, warp, op, lane);
        ls_sim_set(warp, op->out, SIM_32, lane, answer);
        if (opcode == SpvOpGroupNonUniformBallotBitExtract
                ? indices[lane] >= m->warp_size
                : opcode >= SpvOpGroupNonUniformBallotFindLSB && answer == UINT32_MAX)
            unanswered |= ls_sim_bit(lane);
    }
    ls_sim_define(warp, op->out, (sim_state){0});
    if (unanswered)
        ls_sim_read_unset(m, warp, op, op->out, unanswered, indices, 0);
}

void ls_sim_run_subgroup(sim_machine *m, sim_warp *warp, const sim_op *op) {
    SpvOp opcode = op->subgroup->opcode;
    ls_sim_await(m, warp, op, op->in[0]);
    ls_sim_rely_on(m, warp, op, op->in[1]);
    if (!opcode) {
        combine_lanes(m, warp, op);
    } else if (opcode == SpvOpGroupNonUniformElect ||
               (opcode >= SpvOpGroupNonUniformBallot &&
                opcode <= SpvOpGroupNonUniformBallotFindMSB)) {
        read_ballot(m, warp, op);
    } else {
        exchange(m, warp, op);
    }
}
