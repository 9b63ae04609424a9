// Puts a race into words, with the cure that fits it.
#pragma once

#include "sim/machine/machine.h"

typedef struct sim_side {
    uint32_t who, line;
    bool writes, is_atomic;
} sim_side;

typedef struct sim_race {
    sim_side sides[2]; // in the order that they ran
    const sim_request *request;
    uint32_t offset;
    bool is_within_group, is_within_warp, has_barrier_between, lacks_only_coherent, is_same_value;
} sim_race;

void ls_sim_report_race(sim_machine *m, const sim_race *race);
