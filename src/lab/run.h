// A wired lab on a device: its planner and its runner, taken frame by frame.
#pragma once

#include "lab/plan/planner.h"
#include "runner/search.h"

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

// Who looks at the frames as they end. Zeros are nobody, who measures the last.
typedef struct lab_onlooker {
    bool (*look)(lab_run *run, bool is_last, void *user);
    void *user;
    bool sees_every_frame; // else only the last
    bool needs_no_counters;
} lab_onlooker;

// Runs them all. If the device has a budget of work, this fails as soon as that will not do.
bool lab_run_frames(lab_run *run, lab_onlooker onlooker);

// Another run of a lab that was wired for some other device. It repeats no warnings.
typedef struct lab_rerun {
    lab_request request;
    wired_lab wired; // borrows all that it points to
    lab_run run;
} lab_rerun;

// Finish its run even if this fails.
bool lab_rerun_init(lab_rerun *rerun, const wired_lab *wired, ls_device *device,
                    results_run *results);

// orders.c: the search of orders, once the run's last frame has ended.
typedef struct lab_order_search {
    runner_budget budget;
    lab_onlooker judge;      // optional: adds verdicts of its own to each later run
    const char *const *kept; // names of buffers and images that are saved or compared: no scratch
    size_t kept_count;
} lab_order_search;

bool lab_search_orders(lab_run *run, const lab_order_search *search);

// These follow any swaps. The caller finishes the result.
bool lab_run_read_image(lab_run *run, runner_id id, media_image *image);
bool lab_run_save(lab_run *run, wired_resource resource, const char *path);

// Asks for the history of the questions' pixels in each draw that has the same target as `draw`.
void lab_ask_for_pixels(const wired_lab *wired, const wired_pass *draw,
                        runner_questions *questions);
