// The results of running labs, as text, JSON and JUnit XML.
#pragma once

#include "results/run.h"

#include <jansson.h>

typedef LS_VECTOR(results_run *) report_runs;

#define REPORT_NOT_EXAMINED "not examined on the simulator: "
#define REPORT_NOTHING_JUDGED "none of its expectations could be judged"

// The device, and each pass with its time and counters.
void report_run_passes(const results_run *run, FILE *to);

// The failed and skipped ones; with `all`, the passed ones too.
void report_expectations(const results_run *run, bool all, FILE *to);

// One line for the lab, then those.
void report_run_verdict(const results_run *run, bool all, FILE *to);
void report_run_totals(const report_runs *runs, FILE *to);

// One lab's object, or with `several` an object that lists them.
json_t *report_run_json(const results_run *run);
void report_runs_json(const report_runs *runs, bool several, FILE *to);

void report_runs_junit(const report_runs *runs, FILE *to);
