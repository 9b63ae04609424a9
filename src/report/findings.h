// What the simulator found, as text.
#pragma once

#include "results/run.h"

#define REPORT_RESTS_ON_MADE_UP_DATA                                                               \
    "this rests on made-up data, and may not happen with yours: give that with --load NAME=FILE"

// Each as a diagnostic, with its lines, why it is wrong and the likely cure.
void report_hazard(const results_hazard *hazard, FILE *to);
void report_hazards(const results_run *run, FILE *to);

// "2 errors and 1 warning", counting what the lab does not expect; or that there are none.
void report_hazard_count(const results_run *run, FILE *to);

void report_prints(const results_run *run, FILE *to);

// The trace and the watched element's writers, where they were asked for.
void report_answers(const results_run *run, FILE *to);

// One line of a trace: the source, and what happened there.
void report_visit(ls_place place, const char *text, FILE *to);

// unchecked.c. Nothing, if there is nothing to say.
void report_unchecked(const results_run *run, FILE *to);

// blank.c
typedef struct report_blank {
    const char *stage; // NULL unless the pass is a draw that left nothing to see
    const char *reason, *cure;
    char what[160];
} report_blank;

report_blank report_why_blank(const results_pass *pass);
void report_blanks(const results_run *run, FILE *to);

// costs.c: each pass's source with its costs in the margin, its totals and its worst line.
void report_costs(const results_run *run, FILE *to);

// advice.c
typedef struct report_advice {
    const results_line *line; // NULL if none wastes enough to speak of
    char text[256];
} report_advice;

report_advice report_worst_line(const results_run *run, size_t pass);
