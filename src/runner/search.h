// The search of orders: runs work again on the simulator, from the same data, under other schedules
// and at other warp sizes, and adds what those runs find to the results of the first.
#pragma once

#include "runner/runner.h"

// The usual budget. Work is counted in warp instructions and never timed, so that every machine
// gives the same verdict.
enum { RUNNER_USUAL_SCHEDULES = 16, RUNNER_MOST_SCHEDULES = 1 << 20 };
#define RUNNER_USUAL_WORK ((uint64_t)1 << 23)

typedef struct runner_budget {
    size_t schedules; // with the first run's; 0 searches nothing
    uint64_t work;    // for the other schedules, and as much again for the other warp sizes
    bool tries_warp_sizes;
    bool stops_at_failure;
} runner_budget;

typedef struct runner_order {
    uint64_t schedule;
    uint32_t warp_size;
} runner_order;

typedef enum runner_interest {
    RUNNER_IGNORES,
    RUNNER_COMPARES_RESULTS, // but not what the shaders read back: that is their scratch
    RUNNER_COMPARES_ALL,
} runner_interest;

typedef struct runner_replay runner_replay;

typedef struct runner_subject {
    runner_state *first; // has run all the work
    // Runs it all again, unmeasured, on a new runner, and makes the two calls below.
    bool (*run_again)(runner_replay *replay, const void *user);
    runner_interest (*interest_in)(bool is_image, runner_id id, const void *user); // optional
    const void *user;
} runner_subject;

struct runner_replay {
    ls_device *device;
    results_run results;
    ls_ledger ledger;
    struct runner_search *search;
};

// Before the runner's first frame; and after its last, unless it failed.
void runner_replay_begins(runner_replay *replay, runner_state *runner);
bool runner_replay_ended(runner_replay *replay, runner_state *runner);

// Both do nothing if the first run was not on the simulator. The second is for work of one frame.
bool runner_search_orders(const runner_subject *subject, runner_budget budget);
bool runner_search_frame(runner_state *first, const runner_frame *frame, runner_budget budget);
