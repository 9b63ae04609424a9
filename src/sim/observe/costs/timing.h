// The timing model. As a warp runs, it leaves a list of the delays that make it wait or keep the
// memory busy. Whole workgroups of these are then dealt to multiprocessors, which replay them with
// their warps overlapping.
#pragma once

#include "sim/machine/machine.h"

typedef enum sim_delay_kind {
    SIM_DELAY_LOAD,      // of a buffer or an image: the warp carries on...
    SIM_DELAY_WAIT,      // ...until it needs one of the values, and then waits for them all
    SIM_DELAY_NEAR_LOAD, // of shared memory or uniforms; the warp waits at once
    SIM_DELAY_SPILL,     // likewise, of a local array that lives in the cache
    SIM_DELAY_STORE,
    SIM_DELAY_BARRIER,
    SIM_DELAY_END,
} sim_delay_kind;

typedef struct sim_delay {
    sim_delay_kind kind;
    uint32_t busy;         // cycles for which it holds the multiprocessor's path to memory
    uint32_t misses;       // sectors that the cache did not have
    uint32_t instructions; // issued since the delay before
} sim_delay;

typedef struct sim_timing sim_timing;

// The machines of a draw share the first one's, and each stage waits for the one before to end.
sim_timing *ls_sim_timing_create(sim_machine *m);
void ls_sim_timing_finish(sim_timing *first);
void ls_sim_timing_begin_workgroup(sim_timing *first, sim_machine *m);

// `issued` counts the warp's instructions so far.
void ls_sim_timing_add(sim_timing *first, uint32_t warp, uint64_t issued, sim_delay delay);
void ls_sim_timing_report(sim_timing *first, sim_machine *m, bool was_stopped);
