#include "report/run.h"

#include "report/findings.h"
#include "report/search.h"

#include <string.h>

void report_run_passes(const results_run *run, FILE *to) {
    fprintf(to, "%s\non %s\n", run->title[0] ? run->title : run->name, run->device.name);
    for (const results_pass *pass = run->passes.items; pass < run->passes.items + run->passes.count;
         pass++) {
        fprintf(to, "\n%s (%s)", pass->name, pass->is_draw ? "draw" : "compute");
        if (pass->timed)
            fprintf(to, ": %.3f ms", pass->milliseconds);
        fputc('\n', to);
        for (size_t i = 0; i < RESULTS_COUNTERS; i++) {
            ls_number value = results_counter_value(pass->counts, i);
            if (!pass->counted[i] || (i >= RESULTS_DEVICE_COUNTERS && !pass->counts[i]) ||
                (!pass->has_geometry_shader && strstr(results_counter_names[i], "geometry")))
                continue;
            fprintf(to, "  %-*s %10.*f\n", run->device.kind == LS_DEVICE_SIM ? 29 : 22,
                    results_counter_names[i], value.is_integer ? 0 : 3, ls_number_real(value));
        }
    }
}

void report_expectations(const results_run *run, bool all, FILE *to) {
    static const char *const verdicts[] = {"ok", "FAILED", "skipped"};
    for (size_t i = 0; i < run->expectations.count; i++) {
        const results_expectation *expectation = &run->expectations.items[i];
        if (all || expectation->verdict != RESULTS_PASSED)
            fprintf(to, "  %-8s%s\n", verdicts[expectation->verdict], expectation->message);
        if (expectation->verdict == RESULTS_FAILED)
            fprintf(to, "          at %s:%d%s%s\n", expectation->file, expectation->line,
                    expectation->schedule ? "; repeat it with " : "",
                    report_repeat(expectation->schedule, 0).text);
    }
}

void report_run_verdict(const results_run *run, bool all, FILE *to) {
    static const char *const outcomes[] = {"passed", "FAILED", "ERROR", "skipped"};
    fprintf(to, "%-8s%s", outcomes[results_outcome_of(run)], run->name);
    if (run->error.status != LS_OK)
        fprintf(to, ": %s", run->error.message);
    else if (run->validation_messages)
        fprintf(to, ": %zu message(s) from validation", run->validation_messages);
    else if (results_outcome_of(run) == RESULTS_OUTCOME_SKIPPED)
        fputs(": " REPORT_NOTHING_JUDGED, to);
    else if (results_count_hazards(run, true) || results_count_hazards(run, false))
        fputs(": ", to), report_hazard_count(run, to);
    else if (!run->expectations.count)
        fputs(": it ran, and expects nothing", to);
    fputc('\n', to);
    if (run->why_not_examined)
        fprintf(to, "  " REPORT_NOT_EXAMINED "%s\n", run->why_not_examined);
    if (all ? run->search.schedules > 1 : run->search.is_over_budget || run->search.why_stopped)
        report_search(run, "  ", to);
    report_expectations(run, all, to);
}

void report_run_totals(const report_runs *runs, FILE *to) {
    size_t counts[RESULTS_OUTCOME_COUNT] = {0}, unexamined = 0;
    for (size_t i = 0; i < runs->count; i++) {
        counts[results_outcome_of(runs->items[i])]++;
        unexamined += runs->items[i]->why_not_examined != NULL;
    }
    fprintf(to, "labs: %zu passed, %zu failed, %zu skipped", counts[RESULTS_OUTCOME_PASSED],
            counts[RESULTS_OUTCOME_FAILED] + counts[RESULTS_OUTCOME_BROKEN],
            counts[RESULTS_OUTCOME_SKIPPED]);
    if (unexamined)
        fprintf(to, "; %zu not examined on the simulator", unexamined);
    fputc('\n', to);
}
