// Derivatives. Four lanes in a row shade a 2x2 quad of pixels, so a value's change across the
// screen is simply a neighbouring lane's register less one's own.
//
//     0 1
//     2 3
#include "sim/machine/operations.h"

bool ls_sim_difference(const sim_warp *warp, sim_reg reg, uint64_t lane, uint32_t how,
                       float *result) {
    const sim_float *values = (const sim_float *)ls_sim_values(warp, reg);
    uint64_t step = how % 2 ? 2 : 1, first = lane & ~(how & SIM_COARSE ? 3 : step);
    for (int tries = 0; tries < 2; tries++, first ^= 3 - step) // the other row or column will do
        if (warp->active >> first & warp->active >> (first + step) & 1) {
            *result = values[first + step] - values[first];
            return !tries;
        }
    *result = 0;
    return false;
}

void ls_sim_differentiate(sim_machine *m, sim_warp *warp, const sim_op *op) {
    sim_float *results = (sim_float *)ls_sim_values(warp, op->out);
    sim_mask incomplete = 0;
    ls_sim_await(m, warp, op, op->in[0]);
    SIM_FOR_EACH_LANE (lane, warp->active) {
        float change = 0;
        incomplete |= (sim_mask)!ls_sim_difference(warp, op->in[0], lane, op->number, &change)
                      << lane;
        results[lane] = change;
    }
    ls_sim_define(warp, op->out, warp->states[op->in[0]]);
    if (incomplete)
        SIM_NOTIFY(m, incomplete_quad, warp, op, incomplete);
}
