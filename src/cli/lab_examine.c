// A driver may give a racy kernel the right answer, and can count little. So where no device is
// named, `test` first gives the very lab that the driver will get to the simulator, and takes from
// it the hazards and the verdicts that only it can give.
#include "cli/lab_job.h"
#include "gpu/unstable.h"

// Warp instructions over all of a lab's frames: some twenty seconds. It is counted and not timed,
// so that a slow machine gives the same verdict. It leaves room to find a loop that never ends.
#define BUDGET ((uint64_t)1 << 28)

static bool expects_counters(const lab_description *lab) {
    for (size_t i = 0; i < lab->expectations.count; i++) {
        const lab_expectation *expectation = &lab->expectations.items[i];
        bool counts = expectation->subject.kind == LAB_COUNTER;
        for (runner_relation relation = 0; relation < RUNNER_RELATION_COUNT; relation++)
            counts |= expectation->bounds[relation].kind == LAB_COUNTER;
        if (counts)
            return true;
    }
    return false;
}

// A hazard at a warp size that the driver does not have cannot stop it.
static void weigh_for_driver(const ls_device_info *driver, results_findings *findings) {
    for (size_t i = 0; i < findings->hazards.count; i++) {
        results_hazard *hazard = &findings->hazards.items[i];
        hazard->can_stop_a_driver &=
            !hazard->warp_sizes || hazard->warp_sizes & driver->subgroup_size;
    }
}

bool cli_must_spare_driver(const results_run *examined) {
    return examined->error.status == LS_OK && results_could_stop_a_driver(examined);
}

bool cli_examine(cli_lab_job *job, const wired_lab *wired, results_run *examined) {
    if (!job->test_simulator)
        job->test_simulator =
            cli_open_described(job->call, &(ls_device_desc){LS_SIM_NAME}, false, wired->error);
    if (!job->test_simulator)
        return false;
    uint64_t left = BUDGET;
    ls_device_probe(job->test_simulator)->work_left = &left;
    lab_rerun own;
    lab_onlooker onlooker = {.needs_no_counters = !expects_counters(wired->lab)};
    bool is_whole = lab_rerun_init(&own, wired, job->test_simulator, examined) &&
                    lab_run_frames(&own.run, onlooker) && cli_search_orders(job, &own.run);
    if (!is_whole)
        examined->error = *wired->error;
    weigh_for_driver(job->request.device, &examined->findings);
    bool ok = is_whole ? !cli_must_spare_driver(examined) || cli_saves_every_frame(job) ||
                             cli_write_saves(&own.run, true, job)
                       : wired->error->status != LS_ERROR_INPUT;
    lab_run_finish(&own.run);
    ls_device_probe(job->test_simulator)->work_left = NULL;
    cli_clear_progress(job->call);
    return ok;
}

// A driver that passes what some order fails was only lucky.
static void take_verdicts(const results_run *examined, results_run *results) {
    for (size_t i = 0; i < LS_MIN(results->expectations.count, examined->expectations.count); i++) {
        results_expectation *own = &results->expectations.items[i];
        const results_expectation *simulated = &examined->expectations.items[i];
        if (own->verdict != RESULTS_SKIPPED && !simulated->depends_on_order)
            continue;
        own->verdict = simulated->verdict;
        own->was_simulated = true;
        own->schedule = simulated->schedule;
        own->message = ls_xasprintf(&results->arena, "%s, on the simulator", simulated->message);
    }
}

void cli_take_examination(results_run *examined, results_run *results) {
    results_findings_finish(&results->findings);
    results->findings = examined->findings;
    examined->findings = (results_findings){0};
    results->findings.lines.count = results->findings.remarks[RESULTS_PRINTS].count = 0;
    results->findings.omitted[RESULTS_PRINTS] = 0;
    results->search = examined->search;
    if (examined->search.why_stopped)
        results->search.why_stopped = ls_xstrdup(&results->arena, examined->search.why_stopped);
    if (examined->error.status == LS_OK) {
        take_verdicts(examined, results);
        return;
    }
    // It did not reach the expectations that excuse its hazards, but the driver did.
    for (size_t i = 0; i < results->sought.count; i++)
        results_excuse(&results->findings, &results->sought.items[i]);
    results->why_not_examined = ls_xstrdup(&results->arena, examined->error.message);
}
