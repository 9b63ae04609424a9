// A lab as a subject for the search of orders.
#include "lab/run.h"

typedef struct lab_subject {
    const lab_run *first;
    const lab_order_search *search;
} lab_subject;

static bool run_again(runner_replay *replay, const void *user) {
    const lab_subject *subject = user;
    lab_onlooker judge = subject->search->judge;
    judge.needs_no_counters = true;
    lab_rerun again;
    bool ok =
        lab_rerun_init(&again, subject->first->planner.wired, replay->device, &replay->results);
    again.run.planner.skips_checks = subject->first->planner.skips_checks;
    runner_replay_begins(replay, &again.run.runner);
    ok = ok && lab_run_frames(&again.run, judge) && runner_replay_ended(replay, &again.run.runner);
    lab_run_finish(&again.run);
    return ok;
}

// The lab's own, and not the meshes, or what the pictures of stages use.
static bool is_named(const wired_lab *wired, bool is_image, runner_id id) {
    for (size_t i = 0; i < (is_image ? wired->images.count : wired->buffers.count); i++)
        if (id == (is_image ? wired->images.items[i].id : wired->buffers.items[i].id))
            return !is_image || !wired->images.items[i].shows_stage;
    return false;
}

static runner_interest interest_in(bool is_image, runner_id id, const void *user) {
    const lab_subject *subject = user;
    const lab_planner *planner = &subject->first->planner;
    for (size_t i = 0; i < subject->search->kept_count; i++) {
        wired_resource kept = wired_find_resource(planner->wired, subject->search->kept[i]);
        if (is_image == !kept.accessor &&
            id == (is_image ? planner->image_now : planner->buffer_now)[kept.id])
            return RUNNER_COMPARES_ALL;
    }
    return is_named(planner->wired, is_image, id) ? RUNNER_COMPARES_RESULTS : RUNNER_IGNORES;
}

bool lab_search_orders(lab_run *run, const lab_order_search *search) {
    return runner_search_orders(
        &(runner_subject){&run->runner, run_again, interest_in, &(lab_subject){run, search}},
        search->budget);
}
