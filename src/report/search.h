// The search of orders, as text and JSON.
#pragma once

#include "report/json.h"
#include "results/run.h"

// The options that repeat a finding. There are none for schedule 0 at the chosen size, given as 0.
typedef struct report_options {
    char text[64];
} report_options;

report_options report_repeat(uint64_t schedule, uint32_t warp_size);

// How many orders were tried. Nothing, if there was no search.
void report_search(const results_run *run, const char *margin, FILE *to);
void report_add_search(json_t *object, const results_search *search);

json_t *report_warp_sizes_json(uint32_t warp_sizes);
