// What an observer keeps in the findings, which outlive the machine.
#pragma once

#include "sim/machine/machine.h"

// `explain` draws a sample of each pass's first dispatch or draw. Ask as the observer starts.
static inline bool ls_sim_is_recorded(const sim_machine *m) {
    return m->probe->records && m->probe->counts && !m->probe->counts[RESULTS_WARP_INSTRUCTIONS];
}

// These stop the machine when memory is out.
void *ls_sim_keep_array(sim_machine *m, size_t count, size_t size);
const char *ls_sim_keep_text(sim_machine *m, const char *text);
ls_place ls_sim_keep_place(sim_machine *m, uint32_t line);
