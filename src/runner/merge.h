// Adds what a later run of a search found to the results of the first.
#pragma once

#include "runner/search.h"

// `other_warp_size` is 0 if the later run had the first's.
bool runner_merge_findings(runner_state *first, const results_findings *later,
                           uint32_t other_warp_size);

// An expectation that fails under any schedule has failed.
void runner_merge_verdicts(results_run *first, const results_run *later, uint64_t schedule);

// At another warp size, it is only warned of. The first gives NULL if there is none.
const results_expectation *runner_find_new_failure(const results_run *first,
                                                   const results_run *later);
bool runner_warn_of_failure(runner_state *first, const results_expectation *failed,
                            runner_order order, ls_blame blame);

// The warning that `what` happens under that order: at its warp size, if `warp_sizes` has any bits.
results_hazard runner_dependence(const char *what, runner_order order, uint32_t warp_sizes,
                                 ls_blame blame);

// Begins each hazard's message with the sizes that it shows at, once they are all known.
void runner_name_warp_sizes(results_findings *findings, uint32_t own);
