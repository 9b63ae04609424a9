#include "runner/merge.h"

#include "base/text.h"

// At another size an error is only a warning: the kernel may be meant for one kind of device.
bool runner_merge_findings(runner_state *first, const results_findings *later,
                           uint32_t other_warp_size) {
    results_findings *findings = &first->results->findings;
    bool ok = results_merge_statements(findings, later);
    for (size_t i = 0; ok && i < later->hazards.count; i++) {
        results_hazard hazard = later->hazards.items[i];
        if (other_warp_size) {
            hazard.is_error = false;
            hazard.warp_size = hazard.warp_sizes = other_warp_size;
        }
        ok = results_merge_hazard(findings, hazard);
    }
    return ok || LS_FAIL_MEMORY(first->error);
}

void runner_merge_verdicts(results_run *first, const results_run *later, uint64_t schedule) {
    for (size_t i = 0; i < LS_MIN(first->expectations.count, later->expectations.count); i++) {
        results_expectation *own = &first->expectations.items[i];
        const results_expectation *other = &later->expectations.items[i];
        if (own->verdict == other->verdict || other->verdict == RESULTS_SKIPPED)
            continue;
        own->depends_on_order = true;
        if (other->verdict == RESULTS_PASSED)
            continue;
        own->verdict = RESULTS_FAILED;
        own->message = ls_xstrdup(&first->arena, other->message);
        own->met_nan = other->met_nan;
        own->schedule = schedule;
    }
}

const results_expectation *runner_find_new_failure(const results_run *first,
                                                   const results_run *later) {
    for (size_t i = 0; i < LS_MIN(first->expectations.count, later->expectations.count); i++)
        if (first->expectations.items[i].verdict == RESULTS_PASSED &&
            later->expectations.items[i].verdict == RESULTS_FAILED)
            return &later->expectations.items[i];
    return NULL;
}

results_hazard runner_dependence(const char *what, runner_order order, uint32_t warp_sizes,
                                 ls_blame blame) {
    return (results_hazard){warp_sizes ? RESULTS_WARP_DEPENDENT : RESULTS_ORDER_DEPENDENT,
                            .place = blame.place,
                            .count = 1,
                            .what = what,
                            .why = blame.why,
                            .cure = blame.cure,
                            .schedule = order.schedule,
                            .warp_size = warp_sizes ? order.warp_size : 0,
                            .warp_sizes = warp_sizes};
}

bool runner_warn_of_failure(runner_state *first, const results_expectation *failed,
                            runner_order order, ls_blame blame) {
    char what[1200] = "";
    ls_text_append(what, sizeof what, "an expectation fails; with warps of %u, %s", order.warp_size,
                   failed->message);
    return !blame.why ||
           results_merge_hazard(&first->results->findings,
                                runner_dependence(what, order, order.warp_size, blame)) ||
           LS_FAIL_MEMORY(first->error);
}

void runner_name_warp_sizes(results_findings *findings, uint32_t own) {
    for (size_t i = 0; i < findings->hazards.count; i++) {
        results_hazard *hazard = &findings->hazards.items[i];
        const char *relation = hazard->warp_sizes < own   ? "narrower than"
                               : hazard->warp_sizes % own ? "instead of"
                                                          : "wider than";
        if (hazard->warp_sizes)
            hazard->what = ls_xasprintf(&findings->arena, "on warps of %s, %s %u: %s",
                                        results_name_sizes(hazard->warp_sizes, "or").text, relation,
                                        own, hazard->what);
    }
}
