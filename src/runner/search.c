// Schedules are tried from 1 upward, since the low numbers are made to break things. A run that
// ends with other results is repeated once more, to ask the simulator who wrote them.
#include "runner/search.h"

#include "gpu/unstable.h"
#include "runner/differences.h"
#include "runner/merge.h"

#include <stdlib.h>

// Of real devices. One narrow size and the wide one come first, in case the budget ends there.
static const uint32_t other_warp_sizes[] = {8, 64, 4, 16};

enum {
    ALWAYS_TRIED = 2,    // other schedules, and other sizes, however large the work is
    BYTES_FOR_WORK = 64, // that take as long to make and compare as an instruction to run
    RUNAWAY_FACTOR = 16, // at another size: of all the first run's work, in one workgroup...
    LEAST_RUNAWAY = 1 << 20,
};

typedef struct runner_search {
    const runner_subject *subject;
    runner_state *first;
    results_run *results; // the first run's
    runner_budget budget;
    runner_order own, order; // of the first run, and of the one in hand
    bool is_of_warp_sizes;   // else of schedules
    bool only_asks;          // about differences that are known
    uint64_t spent;
    uint64_t work_of_bytes; // what each run is charged for making and comparing its resources
    runner_difference *differences;
    size_t count; // of those: one for each buffer and image
} runner_search;

static bool has_hazard(const results_run *run, results_hazard_kind kind, bool must_be_error) {
    for (size_t i = 0; i < run->findings.hazards.count; i++)
        if (run->findings.hazards.items[i].kind == kind &&
            (run->findings.hazards.items[i].is_error || !must_be_error))
            return true;
    return false;
}

// Results that a race or a stopped shader has left are worth no remark of their own.
static bool is_spoilt(const results_run *run) {
    return has_hazard(run, RESULTS_RACE, true) || has_hazard(run, RESULTS_RUNAWAY, true);
}

void runner_replay_begins(runner_replay *replay, runner_state *runner) {
    runner->ledger = &replay->ledger;
    runner->original = replay->search->first;
}

bool runner_replay_ended(runner_replay *replay, runner_state *runner) {
    runner_search *search = replay->search;
    const results_run *later = &replay->results;
    if (search->only_asks)
        return runner_tell_differences(search->first, runner, search->order, search->differences);
    if (!search->is_of_warp_sizes)
        runner_merge_verdicts(search->results, later, search->order.schedule);
    bool has_a_cause = search->is_of_warp_sizes && results_count_hazards(later, true);
    if (is_spoilt(search->results) || is_spoilt(later) || has_a_cause)
        return true;
    const results_expectation *failed = runner_find_new_failure(search->results, later);
    return failed
               ? runner_warn_of_failure(search->first, failed, search->order, replay->ledger.latest)
               : runner_compare(search->first, runner, search->order, search->differences);
}

static ls_device *open_simulator(const runner_search *search) {
    const ls_probe *like = ls_device_probe(search->first->device);
    ls_device *device = ls_device_open_with(
        &(ls_device_desc){LS_SIM_NAME},
        &(ls_device_extras){.simulation = {search->order.warp_size}}, search->first->error);
    ls_probe *probe = device ? ls_device_probe(device) : NULL;
    if (!probe)
        return device;
    *probe = *like;
    probe->schedule = search->order.schedule;
    uint64_t enough = LS_MAX(RUNAWAY_FACTOR * search->results->findings.work, LEAST_RUNAWAY);
    if (search->is_of_warp_sizes)
        probe->model[LS_MODEL_RUNAWAY] = LS_MIN(probe->model[LS_MODEL_RUNAWAY], enough);
    return device;
}

// Hazards count even if the run stops before its end.
static bool run_under(runner_search *search, runner_order order) {
    search->order = order;
    runner_replay replay = {open_simulator(search), .search = search,
                            .ledger.compares_warp_sizes = search->is_of_warp_sizes};
    bool ok = replay.device &&
              runner_open_ledger(search->first, search->differences, &replay.ledger) &&
              search->subject->run_again(&replay, search->subject->user);
    ok &=
        search->only_asks || runner_merge_findings(search->first, &replay.results.findings,
                                                   search->is_of_warp_sizes ? order.warp_size : 0);
    search->spent += replay.results.findings.work + search->work_of_bytes;
    runner_close_ledger(&replay.ledger);
    results_run_finish(&replay.results);
    ls_device_close(replay.device);
    return ok;
}

static bool is_untold(const runner_difference *difference) {
    return difference->sides[0] && !difference->is_told;
}

// What only the first order wrote is asked of that one. Whatever has differed is then left alone.
static void tell_differences(runner_search *search) {
    runner_difference *first = search->differences, *end = first + search->count;
    bool ok = !is_spoilt(search->results), is_any_left = false;
    search->only_asks = true;
    for (runner_difference *difference = first; ok && difference < end; difference++)
        if (is_untold(difference)) {
            ok = run_under(search, difference->order);
            is_any_left |= is_untold(difference);
        }
    if (ok && is_any_left)
        run_under(search, search->own);
    search->only_asks = false;
    for (runner_difference *difference = first; difference < end; difference++)
        if (difference->sides[0]) {
            free(difference->sides[0]);
            free(difference->sides[1]);
            *difference = (runner_difference){RUNNER_IGNORES};
        }
}

static bool can_afford(const runner_search *search, size_t tried, uint32_t warp_size) {
    uint64_t forecast = search->results->findings.work * search->own.warp_size / warp_size;
    if (tried < ALWAYS_TRIED ||
        search->spent + forecast + search->work_of_bytes <= search->budget.work)
        return true;
    search->results->search.is_over_budget = true;
    return false;
}

static bool is_decided(const runner_search *search) {
    return has_hazard(search->results, RESULTS_RUNAWAY, true) ||
           (search->budget.stops_at_failure &&
            results_count_verdicts(search->results, RESULTS_FAILED));
}

// A mistake that only some order brings out, such as a wild indirect dispatch, is still a mistake.
static bool try_schedules(runner_search *search) {
    results_search *tried = &search->results->search;
    ls_error *error = search->first->error;
    while (tried->schedules < search->budget.schedules && !is_decided(search) &&
           can_afford(search, tried->schedules - 1, search->own.warp_size)) {
        if (run_under(search, (runner_order){tried->schedules, search->own.warp_size})) {
            tried->schedules++;
        } else if (error->status == LS_ERROR_INPUT) {
            return LS_HINT(error, "this happens with --schedule %zu", tried->schedules);
        } else {
            tried->why_stopped = ls_xasprintf(&search->results->arena, "under schedule %zu, %s",
                                              tried->schedules, error->message);
            break;
        }
    }
    return true;
}

// A size that the work refuses, as a script that requires another does, is not counted as tried.
static void try_warp_sizes(runner_search *search) {
    search->is_of_warp_sizes = true;
    search->spent = 0;
    for (size_t i = 0; i < LS_COUNT(other_warp_sizes) && !is_decided(search); i++)
        if (can_afford(search, i, other_warp_sizes[i]) &&
            run_under(search, (runner_order){search->own.schedule, other_warp_sizes[i]}))
            search->results->search.warp_sizes |= other_warp_sizes[i];
}

static void choose_resources(runner_search *search) {
    const runner_subject *subject = search->subject;
    const runner_resources *resources = search->first->resources;
    size_t buffers = resources->buffers.count;
    search->count = runner_count_accounts(resources);
    search->differences =
        ls_xalloc(&search->first->arena, search->count + 1, sizeof *search->differences);
    for (size_t i = 0; i < search->count; i++) {
        bool is_image = i >= buffers;
        runner_id id = (runner_id)(is_image ? i - buffers : i) + 1;
        search->differences[i].interest = subject->interest_in
                                              ? subject->interest_in(is_image, id, subject->user)
                                              : RUNNER_COMPARES_RESULTS;
        search->work_of_bytes += (is_image ? ls_image_bytes(&resources->images.items[id - 1].desc)
                                           : resources->buffers.items[i].desc.size) /
                                 BYTES_FOR_WORK;
    }
}

bool runner_search_orders(const runner_subject *subject, runner_budget budget) {
    runner_state *first = subject->first;
    results_run *results = first->results;
    const ls_probe *probe = ls_device_probe(first->device);
    if (!probe || !budget.schedules)
        return true;
    runner_search search = {subject,
                            first,
                            results,
                            budget,
                            {probe->schedule, ls_device_get_info(first->device)->subgroup_size}};
    results->search = (results_search){1, search.own.warp_size,
                                       results->findings.has_ordered_atomics ||
                                           has_hazard(results, RESULTS_RACE, false)};
    choose_resources(&search);
    bool ok = !results->search.order_matters || try_schedules(&search);
    ls_error error = *first->error;
    tell_differences(&search);
    if (ok && budget.tries_warp_sizes && results->findings.uses_subgroups) {
        try_warp_sizes(&search);
        tell_differences(&search);
        runner_name_warp_sizes(&results->findings, search.own.warp_size);
    }
    *first->error = ok ? (ls_error){0} : error;
    runner_judge_sought_hazards(first);
    return ok;
}

typedef struct one_frame {
    const runner_state *first;
    const runner_frame *frame;
} one_frame;

static bool run_frame_again(runner_replay *replay, const void *user) {
    const one_frame *work = user;
    const results_run *first = work->first->results;
    for (size_t i = 0; i < first->passes.count; i++)
        *LS_XAPPEND(&replay->results.arena, &replay->results.passes) =
            (results_pass){first->passes.items[i].name, first->passes.items[i].is_draw};
    runner_state runner = {replay->device, work->first->resources, &replay->results,
                           work->first->error};
    runner_replay_begins(replay, &runner);
    bool ok = runner_run_frame(&runner, work->frame, false) && runner_replay_ended(replay, &runner);
    runner_finish(&runner);
    return ok;
}

bool runner_search_frame(runner_state *first, const runner_frame *frame, runner_budget budget) {
    return runner_search_orders(
        &(runner_subject){first, run_frame_again, .user = &(one_frame){first, frame}}, budget);
}
