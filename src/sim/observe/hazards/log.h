// The hazards of one machine. Each is counted, and put into words once, however many invocations
// run into it: what happened, with an example; why that is wrong; and the likely cure.
#pragma once

#include "sim/observe/names.h"

// A graver occurrence replaces the example, since its cure may differ. Grave are a race across
// workgroups, and an overrun that no driver guards.
typedef enum sim_gravity { SIM_WARNING, SIM_ERROR, SIM_GRAVE_ERROR } sim_gravity;

typedef struct sim_advice {
    const char *why, *cure;
} sim_advice;

typedef struct sim_hazard {
    results_hazard_kind kind;
    uint32_t line;
    const ls_place *other; // of a race; it may be in another stage
    sim_gravity gravity;
    bool is_unset_shared, can_stop_a_driver;
    const sim_variable *variable; // of a race or an unset read
    uint64_t count;
    char what[1024];
    const char *why, *cure;
    struct {
        sim_text who;
        bool writes;
    } sides[2]; // of a race: on `other`, and on `line`
    sim_text element;
} sim_hazard;

#define SIM_SAY(hazard, ...) SIM_WRITE_ON((hazard)->what, __VA_ARGS__)

extern const sim_observer ls_sim_hazard_log;

// Counts an occurrence, and returns the hazard if it has still to be put into words.
sim_hazard *ls_sim_note_hazard(sim_machine *m, results_hazard_kind kind, uint32_t line,
                               const ls_place *other, sim_gravity gravity, uint64_t count);
