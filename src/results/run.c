#include "results/run.h"

const char *const results_counter_names[RESULTS_COUNTERS] = {
    "input_vertices",
    "input_primitives",
    "vertex_invocations",
    "geometry_invocations",
    "geometry_primitives",
    "fragment_invocations",
    "samples_passed",
    "compute_invocations",
    "warp_instructions",
    "lane_efficiency",
    "divergent_branches",
    "barriers",
    "atomics",
    "global_load_requests",
    "global_load_sectors",
    "global_load_sectors_ideal",
    "global_store_requests",
    "global_store_sectors",
    "global_store_sectors_ideal",
    "shared_load_requests",
    "shared_load_wavefronts",
    "shared_load_wavefronts_ideal",
    "shared_store_requests",
    "shared_store_wavefronts",
    "shared_store_wavefronts_ideal",
    "cycles",
    "stall_cycles",
};

bool results_counter_applies(size_t counter, bool is_draw) {
    return counter >= RESULTS_DEVICE_COUNTERS ||
           (counter == LS_COUNTER_COMPUTE_INVOCATIONS) != is_draw;
}

size_t results_count_verdicts(const results_run *run, results_verdict verdict) {
    size_t count = 0;
    for (size_t i = 0; i < run->expectations.count; i++)
        count += run->expectations.items[i].verdict == verdict;
    return count;
}

results_outcome results_outcome_of(const results_run *run) {
    ls_status status = run->error.status;
    if (status == LS_ERROR_INPUT || status == LS_ERROR_DEVICE_LOST || run->was_cut_short)
        return RESULTS_OUTCOME_BROKEN;
    if (run->validation_messages || results_count_verdicts(run, RESULTS_FAILED))
        return RESULTS_OUTCOME_FAILED;
    return status == LS_OK ? RESULTS_OUTCOME_PASSED : RESULTS_OUTCOME_SKIPPED;
}
