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

// The first frame foretells nothing, since it alone has the passes that run once.
static bool check_frames_fit(const wired_lab *wired, int64_t frame, uint64_t spent, uint64_t left) {
    int64_t to_come = wired->frames - frame - 1;
    return frame == 0 || (double)spent * (double)to_come <= (double)left ||
           LS_FAIL(
               wired->error, LS_ERROR_UNSUPPORTED,
               "its %lld frames would take about %.2g warp instructions, past the limit of %.2g",
               (long long)wired->frames, (double)spent * (double)wired->frames, (double)BUDGET);
}

static bool run_within_budget(ls_device *simulator, const wired_lab *wired, results_run *results) {
    uint64_t left = BUDGET;
    ls_device_probe(simulator)->work_left = &left;
    lab_run run;
    bool ok = lab_run_init(&run, wired, simulator, results);
    for (int64_t frame = 0; ok && frame < wired->frames; frame++) {
        bool last = frame + 1 == wired->frames;
        uint64_t before = left;
        ok = lab_run_frame(&run, frame, last, last && expects_counters(wired->lab)) &&
             (results_ran_away(results) || check_frames_fit(wired, frame, before - left, left));
    }
    lab_run_finish(&run);
    ls_device_probe(simulator)->work_left = NULL;
    return ok;
}

bool cli_examine(cli_lab_job *job, const wired_lab *wired, results_run *examined) {
    if (!job->test_simulator)
        job->test_simulator =
            cli_open_described(job->call, &(ls_device_desc){LS_SIM_NAME}, false, wired->error);
    if (!job->test_simulator)
        return false;
    lab_request for_the_driver = job->request;
    job->request.device = ls_device_get_info(job->test_simulator);
    job->request.warnings = (ls_warnings){0};
    examined->device = *job->request.device;
    bool is_whole = run_within_budget(job->test_simulator, wired, examined);
    job->request = for_the_driver;
    cli_clear_progress(job->call);
    if (!is_whole)
        examined->error = *wired->error;
    return is_whole || wired->error->status != LS_ERROR_INPUT;
}

// Work that stopped early did not reach the expectations that excuse its hazards.
static void excuse_by_kind(const lab_description *lab, results_findings *findings) {
    for (size_t i = 0; i < lab->expectations.count; i++)
        for (size_t k = 0; lab->expectations.items[i].is_hazard && k < findings->hazards.count; k++)
            findings->hazards.items[k].is_expected |=
                findings->hazards.items[k].kind == lab->expectations.items[i].hazard;
}

void cli_take_examination(const lab_description *lab, results_run *examined, results_run *results) {
    results_findings_finish(&results->findings);
    results->findings = examined->findings;
    examined->findings = (results_findings){0};
    results->findings.lines.count = results->findings.remarks[RESULTS_PRINTS].count = 0;
    results->findings.omitted[RESULTS_PRINTS] = 0;
    if (examined->error.status != LS_OK) {
        excuse_by_kind(lab, &results->findings);
        results->why_not_examined = ls_xstrdup(&results->arena, examined->error.message);
        return;
    }
    for (size_t i = 0; i < LS_MIN(results->expectations.count, examined->expectations.count); i++) {
        results_expectation *own = &results->expectations.items[i];
        if (own->verdict != RESULTS_SKIPPED)
            continue;
        own->verdict = examined->expectations.items[i].verdict;
        own->message = ls_xasprintf(&results->arena, "%s, on the simulator",
                                    examined->expectations.items[i].message);
    }
}
