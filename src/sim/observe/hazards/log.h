// The hazards of one machine. Each is counted, and put into words once, however many invocations
// run into it: what happened, with an example; why that is wrong; and the likely cure.
#pragma once

#include "sim/observe/names.h"

// A graver occurrence replaces the example, since its cure may differ.
typedef enum sim_gravity { SIM_WARNING, SIM_ERROR, SIM_ERROR_ACROSS_WORKGROUPS } sim_gravity;

typedef struct sim_hazard {
    results_hazard_kind kind;
    uint32_t line, other_line;
    sim_gravity gravity;
    bool is_unset_shared, can_stop_a_driver;
    const sim_variable *variable; // of a race or an unset read
    uint64_t count;
    char what[1024];
    const char *why, *cure;
    struct {
        sim_text who;
        bool writes;
    } sides[2]; // of a race: on `other_line`, and on `line`
    sim_text element;
} sim_hazard;

#define SIM_SAY(hazard, ...) SIM_WRITE_ON((hazard)->what, __VA_ARGS__)

extern const sim_observer ls_sim_hazard_log;

// Counts an occurrence, and returns the hazard if it has still to be put into words.
sim_hazard *ls_sim_note_hazard(sim_machine *m, results_hazard_kind kind, uint32_t line,
                               uint32_t other_line, sim_gravity gravity, uint64_t count);
