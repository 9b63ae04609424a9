// A row that is a lab. Its first frame is judged; its second, which lacks the passes marked `once`,
// is the call that is timed.
#include "bench/measure.h"
#include "bench/point.h"
#include "gpu/unstable.h"
#include "lab/catalog.h"
#include "lab/run.h"
#include "shader/features.h"

#include <stdlib.h>
#include <string.h>

enum { RUNS_FOR_OUTCOMES = 8 };

static void record_call(const void *user) {
    lab_run *call = (lab_run *)user;
    runner_record(&call->runner, &call->planner.frame);
}

static bool has_param(const lab_description *lab, const char *name) {
    for (size_t i = 0; i < lab->params.count; i++)
        if (strcmp(lab->params.items[i].name.text, name) == 0)
            return true;
    return false;
}

static void list_params(const bench_point *point, const lab_scope *scope, results_row *result) {
    for (size_t i = 0; i < point->settings.count; i++) {
        const char *name = point->settings.items[i].name.text;
        const lab_variable *variable = lab_find_variable(scope, name);
        bool is_new = variable && variable->count == 1;
        for (size_t k = 0; k < result->params.count; k++)
            is_new &= strcmp(result->params.items[k].name, name) != 0;
        if (is_new)
            *LS_XAPPEND(point->arena, &result->params) =
                (results_param){name, NULL, variable->numbers[0], i >= point->size_count};
    }
}

static void gather_counts(lab_run *call, results_row *result) {
    const runner_frame *frame = &call->planner.frame;
    for (size_t pass = 0; pass < call->runner.results->passes.count; pass++) {
        bool is_timed = false;
        for (size_t i = 0; i < frame->steps.count; i++)
            is_timed |= frame->steps.items[i].kind == RUNNER_STEP_BEGIN_PASS &&
                        frame->steps.items[i].pass == pass;
        if (!is_timed)
            continue;
        results_add_counts(result->counts, call->runner.results->passes.items[pass].counts);
        result->counts[LS_COUNTER_COMPUTE_INVOCATIONS] +=
            call->runner.results->passes.items[pass].counts[LS_COUNTER_COMPUTE_INVOCATIONS];
    }
}

// Of the timed kernel that takes the most.
static uint32_t count_registers(const lab_run *call) {
    const runner_frame *frame = &call->planner.frame;
    uint32_t most = 0;
    for (size_t i = 0; i < frame->steps.count; i++) {
        const runner_step *step = &frame->steps.items[i];
        if (step->kind != RUNNER_STEP_DISPATCH)
            continue;
        const ls_pipeline *kernel = call->runner.pipelines.items[step->work->pipeline];
        most = LS_MAX(most, ls_pipeline_registers(kernel));
    }
    return most;
}

// A GPU varies its order by itself; the simulator is given another schedule for each run.
static bool count_outcomes(const bench_point *point, lab_run *call, results_row *result) {
    wired_resource buffer =
        wired_find_buffer(call->planner.wired, point->row->outcomes, (lab_name){0});
    ls_probe *probe = ls_device_probe(point->device);
    char *seen[RUNS_FOR_OUTCOMES] = {0};
    bool ok = buffer.id;
    size_t size = ok ? wired_buffer_desc(call->planner.wired, buffer.id)->size : 0;
    for (size_t run = 0; ok && run < RUNS_FOR_OUTCOMES; run++) {
        if (probe)
            probe->schedule = run;
        ok = runner_run_frame(&call->runner, &call->planner.frame, false) &&
             (seen[run] = runner_read_bytes(&call->runner, buffer.id));
        size_t earlier = 0;
        while (ok && memcmp(seen[earlier], seen[run], size) != 0)
            earlier++;
        result->outcomes += earlier == run;
    }
    for (size_t run = 0; run < RUNS_FOR_OUTCOMES; run++)
        free(seen[run]);
    return ok;
}

static bool run_wired(const bench_point *point, const wired_lab *wired, lab_run *call,
                      results_run *results, results_row *result) {
    list_params(point, &wired->params, result);
    if (!ls_require_features(&results->device, wired->needs, point->error) ||
        !bench_apply_row(point, &wired->params, result) ||
        !lab_run_init(call, wired, point->device, results))
        return false;
    // Expectations of counters describe the lab's own sizes and model, and are left to `test`.
    call->planner.skips_counter_checks = true;
    if (!lab_run_frame(call, 0, true, true))
        return false;
    result->verified = results_outcome_of(results) == RESULTS_OUTCOME_PASSED;
    if (!result->verified)
        return true;
    if (!lab_plan_frame(&call->planner, 1) || !runner_prepare(&call->runner, &call->planner.frame))
        return false;
    gather_counts(call, result);
    result->registers = count_registers(call);
    return (!point->row->outcomes.text || count_outcomes(point, call, result)) &&
           (!point->is_timed ||
            (runner_prepare(&call->runner, &call->planner.frame) &&
             bench_measure(&(bench_call){point->device, call->runner.stream, record_call, call},
                           &result->timing, point->error)));
}

bool bench_run_lab(const bench_point *point, results_row *result) {
    lab_description lab = {0};
    lab_settings own = {0};
    wired_lab wired = {0};
    lab_run call = {0};
    results_run results = {.device = *ls_device_get_info(point->device)};
    lab_request request = {.chosen_case = &own, .device = ls_device_get_info(point->device)};
    const char *path = lab_find_built_in(point->arena, point->row->lab.text, point->error);
    bool ok = path && lab_read(NULL, path, &lab, point->error);
    for (size_t i = 0; ok && i < point->settings.count; i++)
        if (has_param(&lab, point->settings.items[i].name.text))
            *LS_XAPPEND(point->arena, &own) = point->settings.items[i];
    for (size_t i = 0; ok && i < point->row->settings.count;
         i++) // so that a slip in these is an error
        if (!has_param(&lab, point->row->settings.items[i].name.text))
            *LS_XAPPEND(point->arena, &own) = point->row->settings.items[i];
    ok = ok && lab_wire(&lab, &request, &wired, point->error) &&
         run_wired(point, &wired, &call, &results, result);
    lab_run_finish(&call);
    results_run_finish(&results);
    wired_finish(&wired);
    lab_finish(&lab);
    return ok;
}
