// A warp: lanes that run in lock-step, their registers, and the masks that say which take part.
#pragma once

#include "backend/probe.h"
#include "sim/program/program.h"

// A register is read as whichever type an operation wants.
typedef uint64_t __attribute__((may_alias)) sim_wide;
typedef float __attribute__((may_alias)) sim_float;

// What is known of a register besides its values: whether they mean anything, and, as in a GPU's
// scoreboard, whether they have arrived.
typedef struct sim_state {
    sim_mask unset; // lanes whose value comes of something that was never set
    sim_reg origin; // the register into which that was read; 0 in the unset variable itself
    uint32_t load;  // which of the warp's loads from memory brings the value
} sim_state;

#define SIM_IS_SET UINT32_MAX

typedef struct sim_register_file {
    uint32_t *values;
    sim_state *states;
    uint32_t *turns; // of each loop, since the warp entered it
    struct sim_register_file *next_free;
} sim_register_file;

// Lanes that have parted from the active ones, and where they will go on.
typedef struct sim_waiting {
    uint32_t op;
    sim_mask lanes;
} sim_waiting;

typedef enum sim_status { SIM_READY, SIM_AT_BARRIER, SIM_ENDED } sim_status;

typedef struct sim_warp {
    uint32_t index, first_invocation; // within the workgroup
    sim_status status;
    sim_mask all, active;
    sim_mask helpers; // run only to give their quad derivatives, and leave no mark
    uint32_t next_op;
    uint32_t depth;
    sim_waiting stack[LS_MAX_WARP_SIZE]; // the top is the earliest in the program

    sim_register_file *file;
    uint32_t *values;
    sim_state *states;
    size_t pitch; // words from one register to the next

    uint32_t loads_begun, loads_arrived;
    uint32_t burst; // how many more atomics and fences it may run before others do; 0 is any
} sim_warp;

#define SIM_FOR_EACH_LANE(lane, mask)                                                              \
    for (sim_mask lane##s_left = (mask), lane;                                                     \
         lane##s_left && (lane = (sim_mask)__builtin_ctzll(lane##s_left), true);                   \
         lane##s_left &= lane##s_left - 1)

static inline sim_mask ls_sim_bit(uint64_t lane) {
    return (sim_mask)1 << lane;
}

static inline sim_mask ls_sim_first_lanes(uint64_t count) {
    return count >= 64 ? UINT64_MAX : ls_sim_bit(count) - 1;
}

static inline uint32_t ls_sim_first_lane(sim_mask mask) {
    return (uint32_t)__builtin_ctzll(mask);
}

static inline uint32_t ls_sim_lane_count(sim_mask mask) {
    return (uint32_t)__builtin_popcountll(mask);
}

static inline uint32_t *ls_sim_values(const sim_warp *warp, sim_reg reg) {
    return warp->values + reg * warp->pitch;
}

static inline uint64_t ls_sim_get(const sim_warp *warp, sim_reg reg, sim_width width,
                                  uint64_t lane) {
    const uint32_t *values = ls_sim_values(warp, reg);
    return width == SIM_64 ? ((const sim_wide *)values)[lane] : values[lane];
}

static inline void ls_sim_set(sim_warp *warp, sim_reg reg, sim_width width, uint64_t lane,
                              uint64_t bits) {
    uint32_t *values = ls_sim_values(warp, reg);
    if (width == SIM_64)
        ((sim_wide *)values)[lane] = bits;
    else
        values[lane] = (uint32_t)bits;
}

// The active lanes have been given new values, of which those in `from.unset` are unset.
static inline void ls_sim_define(sim_warp *warp, sim_reg reg, sim_state from) {
    sim_state *state = &warp->states[reg];
    state->unset = (state->unset & ~warp->active) | (from.unset & warp->active);
    state->origin = from.unset & warp->active ? from.origin : state->origin;
    state->load = LS_MAX(state->load, from.load);
}
