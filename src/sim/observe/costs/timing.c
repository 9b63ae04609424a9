// A multiprocessor issues one instruction a cycle. It stays with one warp until that has to wait,
// and then takes whichever has been ready longest. A cycle in which none is ready is a stall.
#include "sim/observe/costs/timing.h"

#include "sim/observe/keep.h"

#include <stdlib.h>
#include <string.h>

// More delays than this in waiting would take too much memory, and the dispatch is left untimed.
enum { DELAY_LIMIT = 1 << 23 };

typedef struct timed_warp {
    LS_VECTOR(sim_delay) delays;
    size_t replayed;
    uint64_t recorded;      // instructions, up to the last delay
    uint64_t ready, loaded; // cycles: when it can issue again, and when its loads will have arrived
    uint32_t number;
    bool is_at_barrier;
    struct timed_group *group;
    struct timed_warp *next_in_line;
} timed_warp;

typedef struct timed_group {
    struct timed_group *next_free, *next_of_all;
    uint32_t running, at_barrier;
    timed_warp warps[];
} timed_group;

typedef struct multiprocessor {
    uint64_t now, issued;
    uint64_t path_free, memory_free; // cycles from which each can take more
    uint32_t groups;                 // that are resident
    timed_warp **heap;               // the resident warps that are not at a barrier, by `ready`
    size_t heap_count;
    timed_warp *first_in_line, *last_in_line; // those that wait to become resident
    results_shift shift; // the stage that it is on; `issued` counts from the start
} multiprocessor;

struct sim_timing {
    uint64_t model[LS_MODEL_KEYS];
    sim_machine *machine; // whose stage is running
    uint32_t warps_a_group, most_groups, most_warps;
    results_limit limited_by;
    multiprocessor *multiprocessors;
    timed_group *recording[SIM_MOST_RESIDENTS]; // by seat
    timed_group *free_groups, *all_groups;
    uint64_t groups_dealt;
    size_t waiting_delays;
    bool has_given_up;
    uint64_t counts[RESULTS_TALLIES];

    bool is_recorded, keeps_turns;
    results_schedule schedule;
    struct sim_timing *narrower; // replays the same work with fewer resident warps, to compare
};

// A multiprocessor always has room for one workgroup.
static void work_out_occupancy(const sim_machine *m, sim_timing *timing) {
    const uint64_t *model = timing->model,
                   threads = LS_MAX((uint64_t)m->warp_count * m->warp_size, 1);
    const uint64_t fits[] = {
        [RESULTS_BY_THREADS] = model[LS_MODEL_THREADS] / threads,
        [RESULTS_BY_WORKGROUPS] = m->draw ? UINT64_MAX : model[LS_MODEL_WORKGROUPS],
        [RESULTS_BY_SHARED_MEMORY] =
            model[LS_MODEL_SHARED_BYTES] / LS_MAX(m->program->shared_bytes, 1),
        [RESULTS_BY_REGISTERS] =
            model[LS_MODEL_REGISTERS] / (threads * m->program->hardware_registers),
    };
    timing->limited_by = RESULTS_BY_THREADS;
    for (results_limit limit = 0; limit < LS_COUNT(fits); limit++)
        timing->limited_by = fits[limit] < fits[timing->limited_by] ? limit : timing->limited_by;
    timing->warps_a_group = m->warp_count;
    timing->most_groups = (uint32_t)LS_MAX(fits[timing->limited_by], 1);
    timing->most_warps = timing->most_groups * m->warp_count;
    if (model[LS_MODEL_WARPS] < timing->most_warps) {
        timing->most_warps = (uint32_t)model[LS_MODEL_WARPS];
        timing->limited_by = RESULTS_BY_WARPS;
    }
    uint64_t resident = (uint64_t)timing->most_warps * m->warp_size;
    results_add_counts(timing->counts,
                       (uint64_t[RESULTS_TALLIES]){
                           [RESULTS_OCCUPANCY] = resident,
                           [RESULTS_THREAD_SLOTS] = LS_MAX(model[LS_MODEL_THREADS], resident),
                           [RESULTS_RESIDENT_WARPS] = timing->most_warps,
                           [RESULTS_REGISTERS] = m->program->hardware_registers,
                           [RESULTS_LIMITED_BY] = timing->limited_by});
}

// A `limit` of 0 leaves the resident warps to the model.
static sim_timing *make_timing(sim_machine *m, uint32_t limit) {
    sim_timing *timing = ls_sim_allocate(m, 1, sizeof *timing);
    if (!timing)
        return NULL;
    uint64_t *model = memcpy(timing->model, m->probe->model, sizeof timing->model);
    model[LS_MODEL_WARPS] = limit ? limit : model[LS_MODEL_WARPS];
    timing->is_recorded = timing->keeps_turns = ls_sim_is_recorded(m);
    timing->schedule = (results_schedule){m->probe->pass, limit};
    work_out_occupancy(m, timing);
    timing->machine = m;
    uint64_t count = model[LS_MODEL_MULTIPROCESSORS];
    uint64_t places = LS_MAX(model[LS_MODEL_THREADS] / m->warp_size, m->warp_count);
    timing->multiprocessors = ls_sim_allocate(m, count, sizeof *timing->multiprocessors);
    for (size_t i = 0; timing->multiprocessors && i < count; i++)
        timing->multiprocessors[i].heap = ls_sim_allocate(m, places, sizeof(timed_warp *));
    return timing;
}

sim_timing *ls_sim_timing_create(sim_machine *m) {
    static const uint32_t compared[] = {8, 1};
    sim_timing *first = make_timing(m, 0), *last = first;
    for (size_t i = 0; last && last->is_recorded && i < LS_COUNT(compared); i++)
        if (compared[i] < last->most_warps)
            last = last->narrower = make_timing(m, compared[i]);
    return first;
}

void ls_sim_timing_finish(sim_timing *first) {
    for (sim_timing *timing = first; timing; timing = timing->narrower) {
        for (timed_group *group = timing->all_groups; group; group = group->next_of_all)
            for (uint32_t i = 0; i < timing->warps_a_group; i++)
                free(group->warps[i].delays.items);
        free(timing->schedule.turns.items);
    }
}

void ls_sim_timing_add(sim_timing *first, uint32_t warp, uint64_t issued, sim_delay delay) {
    for (sim_timing *timing = first; timing; timing = timing->narrower) {
        if (timing->has_given_up)
            continue;
        timed_warp *timed = &timing->recording[timing->machine->seat]->warps[warp];
        delay.instructions = issued > timed->recorded ? (uint32_t)(issued - timed->recorded) : 0;
        timed->recorded += delay.instructions;
        timing->has_given_up =
            ++timing->waiting_delays > DELAY_LIMIT || !LS_PUSH(&timed->delays, delay);
    }
}

static bool goes_before(const timed_warp *a, const timed_warp *b) {
    return a->ready != b->ready ? a->ready < b->ready : a->number < b->number;
}

static void push_ready(multiprocessor *core, timed_warp *warp) {
    size_t at = core->heap_count++;
    for (; at && goes_before(warp, core->heap[(at - 1) / 2]); at = (at - 1) / 2)
        core->heap[at] = core->heap[(at - 1) / 2];
    core->heap[at] = warp;
}

static timed_warp *pop_ready(multiprocessor *core) {
    timed_warp **heap = core->heap, *first = heap[0], *last = heap[--core->heap_count];
    size_t at = 0;
    for (size_t child = 1; child < core->heap_count; at = child, child = 2 * child + 1) {
        child += child + 1 < core->heap_count && goes_before(heap[child + 1], heap[child]);
        if (goes_before(last, heap[child]))
            break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return first;
}

static void join_line(multiprocessor *core, timed_warp *warp) {
    warp->next_in_line = NULL;
    *(core->first_in_line ? &core->last_in_line->next_in_line : &core->first_in_line) = warp;
    core->last_in_line = warp;
}

// A warp at a barrier gives up its place, or a model with few warps could never get past one.
static void leave(sim_timing *timing, multiprocessor *core, timed_warp *warp, bool has_ended) {
    timed_group *group = warp->group;
    warp->is_at_barrier = !has_ended;
    group->at_barrier += !has_ended;
    group->running -= has_ended;
    if (group->at_barrier < group->running)
        return;
    for (uint32_t i = 0; i < timing->warps_a_group; i++) {
        if (group->warps[i].is_at_barrier)
            join_line(core, &group->warps[i]);
        group->warps[i].is_at_barrier = false;
    }
    group->at_barrier = 0;
    if (!group->running) {
        core->groups--;
        group->next_free = timing->free_groups;
        timing->free_groups = group;
    }
}

// The cycle at which the warp can go on after the delay.
static uint64_t replay(const uint64_t *model, multiprocessor *core, timed_warp *warp,
                       const sim_delay *delay) {
    core->issued += delay->instructions;
    core->now += delay->instructions;
    if (delay->kind == SIM_DELAY_WAIT)
        return warp->loaded;
    if (delay->busy)
        core->path_free = LS_MAX(core->path_free, core->now) + delay->busy;
    if (delay->misses)
        core->memory_free = LS_MAX(core->memory_free, core->path_free) +
                            delay->misses * model[LS_MODEL_SECTOR_CYCLES];
    if (delay->kind == SIM_DELAY_LOAD)
        warp->loaded =
            LS_MAX(warp->loaded, delay->misses ? core->memory_free + model[LS_MODEL_MEMORY_LATENCY]
                                               : core->path_free + model[LS_MODEL_CACHE_LATENCY]);
    return delay->kind == SIM_DELAY_NEAR_LOAD ? core->path_free + model[LS_MODEL_SHARED_LATENCY]
           : delay->kind == SIM_DELAY_SPILL   ? core->path_free + model[LS_MODEL_CACHE_LATENCY]
                                              : core->now;
}

static void keep_turn(sim_timing *timing, const timed_warp *warp, uint64_t start, uint64_t end,
                      sim_delay_kind last) {
    results_wait wait = last == SIM_DELAY_END       ? RESULTS_ENDED
                        : last == SIM_DELAY_BARRIER ? RESULTS_AT_BARRIER
                                                    : RESULTS_FOR_MEMORY;
    timing->keeps_turns = SIM_APPEND(timing->machine, &timing->schedule.turns,
                                     (results_turn){warp->number, timing->machine->program->stage,
                                                    wait, start, end, warp->ready}) &&
                          timing->schedule.turns.count < RESULTS_TURNS_KEPT;
}

static void run_until_room(sim_timing *timing, multiprocessor *core, uint32_t most_groups) {
    while (core->groups > most_groups) {
        for (; core->first_in_line && core->heap_count < timing->most_warps;
             core->first_in_line = core->first_in_line->next_in_line) {
            core->first_in_line->ready = core->now;
            push_ready(core, core->first_in_line);
        }
        timed_warp *warp = pop_ready(core);
        const sim_delay *delay = NULL;
        uint64_t start = core->now = LS_MAX(core->now, warp->ready);
        do {
            delay = &warp->delays.items[warp->replayed++];
            timing->waiting_delays--;
            warp->ready = replay(timing->model, core, warp, delay);
        } while (warp->ready <= core->now && delay->kind < SIM_DELAY_BARRIER);
        if (timing->keeps_turns && core == timing->multiprocessors)
            keep_turn(timing, warp, start, core->now, delay->kind);
        if (delay->kind < SIM_DELAY_BARRIER)
            push_ready(core, warp);
        else
            leave(timing, core, warp, delay->kind == SIM_DELAY_END);
    }
}

// Workgroups go to the multiprocessors in turn.
static void deal(sim_timing *timing, uint32_t seat) {
    timed_group *group = timing->recording[seat];
    timing->recording[seat] = NULL;
    if (!group || timing->has_given_up)
        return;
    multiprocessor *core =
        &timing->multiprocessors[timing->groups_dealt++ % timing->model[LS_MODEL_MULTIPROCESSORS]];
    core->groups++;
    core->shift.warps += timing->warps_a_group;
    group->running = timing->warps_a_group;
    for (uint32_t i = 0; i < timing->warps_a_group; i++)
        join_line(core, &group->warps[i]);
    run_until_room(timing, core, timing->most_groups - 1);
}

static void keep_shift(sim_timing *timing, const multiprocessor *core, uint64_t end) {
    sim_machine *m = timing->machine;
    uint64_t before = m->probe->counts[RESULTS_CYCLES];
    results_shift shift = {m->probe->pass,
                           m->program->stage,
                           (uint32_t)(core - timing->multiprocessors),
                           core->shift.warps,
                           before + core->shift.start,
                           before + end,
                           core->issued - core->shift.issued};
    results_recording *recording = &m->probe->findings->recording;
    const results_shift *shifts = recording->shifts.items;
    size_t count = recording->shifts.count;
    if (count < RESULTS_SHIFTS_KEPT || shifts[count - RESULTS_SHIFTS_KEPT].pass != shift.pass)
        (void)SIM_APPEND(m, &recording->shifts, shift);
}

// Lets every multiprocessor finish. A stage takes as long as its slowest one.
static void end_stage(sim_timing *timing) {
    multiprocessor *cores = timing->multiprocessors;
    size_t count = timing->model[LS_MODEL_MULTIPROCESSORS];
    uint64_t *counts = timing->counts, began = counts[RESULTS_CYCLES], stalls = 0;
    for (uint32_t seat = 0; seat < timing->machine->seat_count; seat++)
        deal(timing, seat);
    for (multiprocessor *core = cores; !timing->has_given_up && core < cores + count; core++) {
        run_until_room(timing, core, 0);
        uint64_t end = LS_MAX(core->now, LS_MAX(core->path_free, core->memory_free));
        if (end > counts[RESULTS_CYCLES]) {
            counts[RESULTS_CYCLES] = end;
            stalls = end - began - (core->issued - core->shift.issued);
        }
        if (timing->machine->probe->records && !timing->schedule.limit && core->shift.warps)
            keep_shift(timing, core, end);
    }
    counts[RESULTS_STALL_CYCLES] += stalls;
    for (multiprocessor *core = cores; core < cores + count; core++) {
        core->now = counts[RESULTS_CYCLES];
        core->shift = (results_shift){.start = core->now, .issued = core->issued};
    }
}

static void begin_workgroup(sim_machine *m, sim_timing *timing) {
    if (timing->machine != m) {
        end_stage(timing);
        work_out_occupancy(timing->machine = m, timing);
    }
    deal(timing, m->seat);
    timed_group *group = timing->free_groups;
    if (group) {
        timing->free_groups = group->next_free;
    } else if (!timing->has_given_up &&
               (group =
                    ls_sim_allocate(m, 1, sizeof *group + m->warp_count * sizeof(timed_warp)))) {
        group->next_of_all = timing->all_groups;
        timing->all_groups = group;
    }
    timing->recording[m->seat] = group;
    timing->has_given_up |= !group;
    for (uint32_t i = 0; group && i < m->warp_count; i++) {
        timed_warp *warp = &group->warps[i];
        *warp = (timed_warp){{warp->delays.items, 0, warp->delays.capacity},
                             .number = m->turn * m->warp_count + i,
                             .group = group};
    }
}

void ls_sim_timing_begin_workgroup(sim_timing *first, sim_machine *m) {
    for (sim_timing *timing = first; timing; timing = timing->narrower)
        begin_workgroup(m, timing);
}

void ls_sim_timing_report(sim_timing *first, sim_machine *m, bool was_stopped) {
    for (sim_timing *timing = first; timing; timing = timing->narrower) {
        timing->has_given_up |= was_stopped;
        end_stage(timing);
        timing->counts[RESULTS_UNTIMED] = timing->has_given_up;
        results_schedule *schedule = &timing->schedule;
        schedule->resident = (uint32_t)timing->counts[RESULTS_RESIDENT_WARPS];
        schedule->cycles = timing->counts[RESULTS_CYCLES];
        schedule->stall_cycles = timing->counts[RESULTS_STALL_CYCLES];
        if (timing->is_recorded && !timing->has_given_up &&
            SIM_APPEND(m, &m->probe->findings->recording.schedules, *schedule))
            schedule->turns.items = NULL;
        if (timing == first) // the others are only for comparison
            results_add_counts(m->probe->counts, timing->counts);
    }
}
