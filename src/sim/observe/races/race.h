// A race that has been found, on its way into words.
#pragma once

#include "sim/observe/hazards/log.h"
#include "sim/observe/races/order.h"

typedef struct sim_race {
    const sim_request *request; // the later of the two, and where in its region they meet
    uint32_t offset;
    const sim_site *site; // of the earlier
    sim_moment moment;
    const sim_visitor *later;
    sim_ruling ruling;
    sim_scope distance;
    bool is_same_value;
} sim_race;

sim_advice ls_sim_advise_on_race(sim_order *order, const sim_race *race);
void ls_sim_report_race(sim_order *order, const sim_race *race);
