// A lab as a subject for the search of orders.
#include "lab/run.h"

#include <string.h>

typedef struct lab_subject {
    const lab_run *first;
    const lab_order_search *search;
    wired_lab wired; // for later runs; it borrows from the first's
} lab_subject;

static bool run_again(runner_replay *replay, const void *user) {
    const lab_subject *subject = user;
    lab_onlooker judge = subject->search->judge;
    judge.needs_no_counters = true;
    lab_rerun again;
    bool ok = lab_rerun_init(&again, &subject->wired, replay->device, &replay->results);
    again.run.planner.skips_checks = subject->first->planner.skips_checks;
    runner_replay_begins(replay, &again.run.runner);
    ok = ok && lab_run_frames(&again.run, judge) && runner_replay_ended(replay, &again.run.runner);
    lab_run_finish(&again.run);
    return ok;
}

static bool pass_uses_image(const wired_pass *pass, runner_id id, bool must_write) {
    bool uses =
        pass->depth == id || (pass->swaps_images && (pass->swap[0] == id || pass->swap[1] == id));
    for (size_t i = 0; i < LS_MAX_COLOR_TARGETS; i++)
        uses |= pass->colors[i] == id;
    for (size_t i = 0; i < pass->bindings.count; i++)
        uses |= pass->bindings.items[i].binding.image == id &&
                (pass->bindings.items[i].writes || !must_write);
    return uses;
}

static bool uses_image(const wired_lab *wired, runner_id id, bool must_write) {
    for (size_t i = 0; i < wired->passes.count; i++)
        if (pass_uses_image(wired->passes.items[i], id, must_write))
            return true;
    return false;
}

// The lab's own, and not the meshes, or what the pictures of stages use.
static bool may_hold_results(const wired_lab *wired, bool is_image, runner_id id) {
    for (size_t i = 0; i < (is_image ? wired->images.count : wired->buffers.count); i++)
        if (id == (is_image ? wired->images.items[i].id : wired->buffers.items[i].id))
            return !is_image ||
                   (!wired->images.items[i].shows_stage && uses_image(wired, id, true));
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
    return may_hold_results(planner->wired, is_image, id) ? RUNNER_COMPARES_RESULTS
                                                          : RUNNER_IGNORES;
}

static bool expects_of_images(const lab_description *lab) {
    bool expects = false;
    for (size_t i = 0; i < lab->expectations.count; i++) {
        expects |= lab->expectations.items[i].subject.kind == LAB_IN_IMAGE;
        for (runner_relation relation = 0; relation < RUNNER_RELATION_COUNT; relation++)
            expects |= lab->expectations.items[i].bounds[relation].kind == LAB_IN_IMAGE;
    }
    return expects;
}

// Every lab has a screen, and to make and clear it takes longer than a small kernel does.
static void shrink_unused_screen(lab_subject *subject, ls_arena *arena) {
    wired_lab *wired = &subject->wired;
    runner_id screen = wired->images.items[0].id;
    if (uses_image(wired, screen, false) || expects_of_images(wired->lab) ||
        interest_in(true, screen, subject) != RUNNER_IGNORES)
        return;
    size_t size = wired->resources.images.count * sizeof *wired->resources.images.items;
    wired->resources.images.items =
        memcpy(ls_xalloc(arena, 1, size), wired->resources.images.items, size);
    wired_image_desc(wired, screen)->width = wired_image_desc(wired, screen)->height = 1;
}

bool lab_search_orders(lab_run *run, const lab_order_search *search) {
    lab_subject subject = {run, search, *run->planner.wired};
    shrink_unused_screen(&subject, &run->runner.arena);
    return runner_search_orders(&(runner_subject){&run->runner, run_again, interest_in, &subject},
                                search->budget);
}
