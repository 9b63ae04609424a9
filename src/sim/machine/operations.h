// What runs each kind of operation, and how operations treat the state of their registers.
#pragma once

#include "sim/machine/machine.h"

// built_ins.c
void ls_sim_fill_built_ins(const sim_machine *m, sim_warp *warp);

// warp.c
void ls_sim_run_warp(sim_machine *m, sim_warp *warp);

// registers.c
sim_mask ls_sim_true_lanes(const sim_machine *m, const uint32_t *bools);
sim_mask ls_sim_lanes_not_finite(const sim_machine *m, const sim_warp *warp, const sim_op *op);
void ls_sim_copy(const sim_machine *m, sim_warp *warp, sim_reg to, sim_reg from, sim_width width);
void ls_sim_choose(sim_machine *m, sim_warp *warp, const sim_op *op);
void ls_sim_access_local(sim_machine *m, sim_warp *warp, const sim_op *op);
void ls_sim_wait_for_loads(sim_machine *m, sim_warp *warp, const sim_op *op);

// The lanes have read something that was never set; the arguments are those of `unset_read`.
void ls_sim_read_unset(sim_machine *m, sim_warp *warp, const sim_op *op, sim_reg into,
                       sim_mask lanes, const uint32_t *places, uint32_t further);

// memory.c, images.c and subgroups.c
void ls_sim_index(sim_machine *m, sim_warp *warp, const sim_op *op);
void ls_sim_length(sim_machine *m, sim_warp *warp, const sim_op *op);
void ls_sim_access_memory(sim_machine *m, sim_warp *warp, const sim_op *op);
void ls_sim_use_image(sim_machine *m, sim_warp *warp, const sim_op *op);
void ls_sim_run_subgroup(sim_machine *m, sim_warp *warp, const sim_op *op);
uint32_t ls_sim_source_lane(const sim_warp *warp, const sim_op *op, uint32_t lane); // of a shuffle

// quads.c. False if the lane has no active neighbours to compare with; the result is then 0.
bool ls_sim_difference(const sim_warp *warp, sim_reg reg, uint64_t lane, uint32_t how,
                       float *result);
void ls_sim_differentiate(sim_machine *m, sim_warp *warp, const sim_op *op);

// The operation cannot begin before the register's value is there.
static inline void ls_sim_await(sim_machine *m, sim_warp *warp, const sim_op *op, sim_reg reg) {
    if (warp->states[reg].load > warp->loads_arrived)
        ls_sim_wait_for_loads(m, warp, op);
}

// The register's value now steers the shader or leaves it, so it must have been set.
static inline void ls_sim_rely_on(sim_machine *m, sim_warp *warp, const sim_op *op, sim_reg reg) {
    const sim_state *state = &warp->states[reg];
    ls_sim_await(m, warp, op, reg);
    if (state->unset & warp->active)
        SIM_NOTIFY(m, unset_use, warp, state->origin, state->unset & warp->active);
}
