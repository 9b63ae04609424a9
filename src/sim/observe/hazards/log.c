#include "sim/observe/hazards/log.h"

#include "base/files.h"
#include "sim/observe/hazards/hlsl_terms.h"
#include "sim/observe/table.h"

#include <stdlib.h>

typedef struct hazard_log {
    sim_machine *m;
    LS_VECTOR(sim_hazard) hazards;
    sim_table numbers; // in that list, from 1: there may be a race for each pair of lines
} hazard_log;

sim_hazard *ls_sim_note_hazard(sim_machine *m, results_hazard_kind kind, uint32_t line,
                               const ls_place *other, sim_gravity gravity, uint64_t count) {
    hazard_log *log = ls_sim_observer_state(m, &ls_sim_hazard_log);
    sim_key key = {(uintptr_t)other, (uint64_t)line * RESULTS_HAZARD_KINDS + kind};
    size_t *number = ls_sim_table_insert(&log->numbers, key, m);
    if (!number)
        return NULL;
    bool is_new = !*number;
    if (is_new && !SIM_APPEND(m, &log->hazards, (sim_hazard){kind, line, other}))
        return NULL;
    *number = is_new ? log->hazards.count : *number;
    sim_hazard *hazard = &log->hazards.items[*number - 1];
    hazard->count += count;
    if (!is_new && hazard->gravity >= gravity)
        return NULL;
    hazard->gravity = gravity;
    hazard->what[0] = '\0';
    return hazard;
}

// Shared memory that is read before a racing write may or may not be set. The race is the fault.
static bool follows_from_race(const hazard_log *log, const sim_hazard *hazard) {
    for (size_t i = 0; hazard->is_unset_shared && i < log->hazards.count; i++) {
        const sim_hazard *race = &log->hazards.items[i];
        if (race->kind == RESULTS_RACE && race->variable == hazard->variable &&
            (race->line == hazard->line ||
             race->other == &log->m->program->lines.items[hazard->line]))
            return true;
    }
    return false;
}

// An operation outside its domain gives a NaN, and has been told of already.
static bool follows_from_rule(const hazard_log *log, const sim_hazard *hazard) {
    for (size_t i = 0; hazard->kind == RESULTS_NAN_OR_INFINITY && i < log->hazards.count; i++)
        if (log->hazards.items[i].kind == RESULTS_UNDEFINED &&
            log->hazards.items[i].line == hazard->line)
            return true;
    return false;
}

static void report(void *self) {
    const hazard_log *log = self;
    sim_machine *m = log->m;
    const ls_place *lines = m->program->lines.items;
    for (size_t i = 0; i < log->hazards.count; i++) {
        const sim_hazard *found = &log->hazards.items[i];
        results_hazard hazard = {found->kind,
                                 found->gravity > SIM_WARNING,
                                 .can_stop_a_driver = found->can_stop_a_driver,
                                 .place = lines[found->line],
                                 .other = found->other ? *found->other : (ls_place){0},
                                 found->count,
                                 found->what,
                                 found->why,
                                 found->cure,
                                 found->element.text,
                                 {{found->sides[0].who.text, found->sides[0].writes},
                                  {found->sides[1].who.text, found->sides[1].writes}},
                                 m->probe->schedule};
        char words[3][sizeof found->what];
        if (ls_path_has_extension(hazard.place.file, ".hlsl") ||
            ls_path_has_extension(hazard.place.file, ".hlsli")) {
            hazard.what = ls_sim_in_hlsl_terms(hazard.what, words[0], sizeof *words);
            hazard.why = ls_sim_in_hlsl_terms(hazard.why, words[1], sizeof *words);
            hazard.cure = ls_sim_in_hlsl_terms(hazard.cure, words[2], sizeof *words);
        }
        if (!follows_from_race(log, found) && !follows_from_rule(log, found) &&
            !results_add_hazard(m->probe->findings, hazard))
            ls_sim_fail_memory(m);
    }
}

static bool start(void *self, sim_machine *m) {
    (void)m;
    ((hazard_log *)self)->numbers.value_size = sizeof(size_t);
    return true;
}

static void finish(void *self) {
    free(((hazard_log *)self)->numbers.entries);
    free(((hazard_log *)self)->hazards.items);
}

const sim_observer ls_sim_hazard_log = {
    .size = sizeof(hazard_log),
    .start = start,
    .report = report,
    .finish = finish,
};
