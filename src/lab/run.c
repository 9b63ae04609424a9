#include "lab/run.h"

#include "gpu/unstable.h"

bool lab_run_init(lab_run *run, const wired_lab *wired, ls_device *device, results_run *results) {
    *run = (lab_run){.runner = {device, &run->planner.resources, results, wired->error}};
    lab_list_passes(wired, results);
    return lab_planner_init(&run->planner, wired);
}

void lab_run_finish(lab_run *run) {
    runner_finish(&run->runner);
    lab_planner_finish(&run->planner);
}

bool lab_run_frame(lab_run *run, int64_t frame, bool is_last, bool measured) {
    lab_planner *planner = &run->planner;
    if (!lab_plan_frame(planner, frame) || (is_last && !lab_plan_expectations(planner)))
        return false;
    runner_questions *asked = &run->runner.questions;
    *asked = run->questions;
    asked->of_pass = is_last ? asked->of_pass : NULL;
    // After swaps, the name stands for whichever has it when the frame ends.
    asked->watched =
        (asked->watches_image ? planner->image_now : planner->buffer_now)[asked->watched];
    return runner_run_frame(&run->runner, &planner->frame, measured);
}

// The first frame foretells nothing, since it alone has the passes that run once.
static bool check_frames_fit(const wired_lab *wired, int64_t frame, uint64_t spent, uint64_t left,
                             uint64_t budget) {
    int64_t to_come = wired->frames - frame - 1;
    return frame == 0 || (double)spent * (double)to_come <= (double)left ||
           LS_FAIL(
               wired->error, LS_ERROR_UNSUPPORTED,
               "its %lld frames would take about %.2g warp instructions, past the limit of %.2g",
               (long long)wired->frames, (double)spent * (double)wired->frames, (double)budget);
}

bool lab_run_frames(lab_run *run, lab_onlooker onlooker) {
    const wired_lab *wired = run->planner.wired;
    results_run *results = run->runner.results;
    const ls_probe *probe = ls_device_probe(run->runner.device);
    const uint64_t *left = probe ? probe->work_left : NULL, budget = left ? *left : 0;
    for (int64_t frame = 0; frame < wired->frames; frame++) {
        bool is_last = frame + 1 == wired->frames, is_seen = is_last || onlooker.sees_every_frame;
        uint64_t before = left ? *left : 0;
        run->planner.skips_stages = run->runner.ledger || (!is_seen && frame > 0);
        results->findings.lines.count = 0;
        if (!lab_run_frame(run, frame, is_last, is_seen && !onlooker.needs_no_counters) ||
            (left && !results_ran_away(results) &&
             !check_frames_fit(wired, frame, before - *left, *left, budget)) ||
            (is_seen && onlooker.look && !onlooker.look(run, is_last, onlooker.user)))
            return false;
    }
    return true;
}

bool lab_rerun_init(lab_rerun *rerun, const wired_lab *wired, ls_device *device,
                    results_run *results) {
    rerun->request = *wired->request;
    rerun->request.device = ls_device_get_info(device);
    rerun->request.warnings = (ls_warnings){0};
    rerun->wired = *wired;
    rerun->wired.request = &rerun->request;
    results->device = *rerun->request.device;
    return lab_run_init(&rerun->run, &rerun->wired, device, results);
}

bool lab_run_read_image(lab_run *run, runner_id id, media_image *image) {
    return runner_read_image(&run->runner, run->planner.image_now[id], image);
}

bool lab_run_save(lab_run *run, wired_resource resource, const char *path) {
    runner_state *runner = &run->runner;
    media_image image = {0};
    media_array array = {0};
    bool ok = resource.accessor ? runner_read_buffer(runner, run->planner.buffer_now[resource.id],
                                                     resource.accessor, &array) &&
                                      media_array_save(path, &array, runner->error)
                                : lab_run_read_image(run, resource.id, &image) &&
                                      media_image_save(path, &image, runner->error);
    media_image_finish(&image);
    media_array_finish(&array);
    return ok;
}

void lab_ask_for_pixels(const wired_lab *wired, const wired_pass *draw,
                        runner_questions *questions) {
    for (size_t i = 0; i < wired->passes.count; i++) {
        const wired_pass *pass = wired->passes.items[i];
        if (pass->declared->kind == LAB_DRAW && wired_target_of(pass) == wired_target_of(draw))
            questions->of_pass[pass->result].tells_pixels = true;
    }
}
