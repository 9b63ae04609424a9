#include "results/run.h"

#include "base/text.h"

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
    if (run->validation_messages ||
        (results_count_hazards(run, true) && !run->hazards_fail_nothing) ||
        results_count_verdicts(run, RESULTS_FAILED))
        return RESULTS_OUTCOME_FAILED;
    bool is_unjudged =
        run->is_a_test && run->expectations.count && !results_count_verdicts(run, RESULTS_PASSED);
    return status != LS_OK || is_unjudged ? RESULTS_OUTCOME_SKIPPED : RESULTS_OUTCOME_PASSED;
}

size_t results_count_hazards(const results_run *run, bool errors) {
    size_t count = 0;
    for (size_t i = 0; i < run->findings.hazards.count; i++) {
        const results_hazard *hazard = &run->findings.hazards.items[i];
        count += !hazard->is_expected && hazard->is_error == errors;
    }
    return count;
}

bool results_excuse(results_findings *findings, const results_sought *sought) {
    bool is_found = false;
    for (size_t i = 0; i < findings->hazards.count; i++) {
        results_hazard *hazard = &findings->hazards.items[i];
        bool is_meant =
            hazard->kind == sought->kind && (!sought->line || hazard->place.line == sought->line ||
                                             hazard->other.line == sought->line);
        hazard->is_expected |= is_meant;
        is_found |= is_meant;
    }
    return is_found;
}

results_sizes results_name_sizes(uint32_t warp_sizes, const char *word) {
    results_sizes sizes = {""};
    for (uint32_t left = warp_sizes; left; left &= left - 1) {
        bool is_last = !(left & (left - 1));
        if (left != warp_sizes)
            ls_text_append(sizes.text, sizeof sizes.text, is_last ? " %s " : ",%.0s ", word);
        ls_text_append(sizes.text, sizeof sizes.text, "%u", left & -left);
    }
    return sizes;
}

bool results_ran_away(const results_run *run) {
    for (size_t i = 0; i < run->findings.hazards.count; i++)
        if (run->findings.hazards.items[i].kind == RESULTS_RUNAWAY)
            return true;
    return false;
}

bool results_could_stop_a_driver(const results_run *run) {
    for (size_t i = 0; i < run->findings.hazards.count; i++)
        if (run->findings.hazards.items[i].can_stop_a_driver)
            return true;
    return false;
}

void results_run_finish(results_run *run) {
    results_findings_finish(&run->findings);
    ls_arena_finish(&run->arena);
}
