// A wired lab on a device: its planner and its runner, taken frame by frame.
#pragma once

#include "lab/plan/planner.h"
#include "runner/runner.h"

// Its parts point to each other, so it stays where it was begun.
typedef struct lab_run {
    lab_planner planner;
    runner_state runner;
    runner_questions questions; // optional; `watched` is the id that its name began with
} lab_run;

// Lists the passes in `results`. Finish the run even if this fails.
bool lab_run_init(lab_run *run, const wired_lab *wired, ls_device *device, results_run *results);
void lab_run_finish(lab_run *run);

// Plans the next frame and runs it. Only the last is judged, and asked about pass by pass.
bool lab_run_frame(lab_run *run, int64_t frame, bool is_last, bool measured);

// These follow any swaps. The caller finishes the result.
bool lab_run_read_image(lab_run *run, runner_id id, media_image *image);
bool lab_run_save(lab_run *run, wired_resource resource, const char *path);

// Asks for the history of the questions' pixels in each draw that has the same target as `draw`.
void lab_ask_for_pixels(const wired_lab *wired, const wired_pass *draw,
                        runner_questions *questions);
