#include "lab/run.h"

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
