// The machine that runs one shader: its warps and their memory. A dispatch has one; a draw has one
// for each stage, whose workgroups are single warps. It tells what happens through events.h.
//
// One warp runs at a time, in an order that schedule.c picks. That is only one of the orders that a
// GPU may choose, so no observer judges by it: races/order.h works out what is ordered on every
// GPU, and timing.c replays the work as a GPU would overlap it.
#pragma once

#include "base/random.h"
#include "sim/machine/events.h"

enum { SIM_MOST_INVOCATIONS = 1024 }; // in a workgroup
enum { SIM_MOST_RESIDENTS = 33 };     // workgroups
enum { SIM_WORK_BETWEEN_REPORTS = 1 << 20 };

// What a schedule does. A burst is how many atomics and fences a warp runs before others do.
typedef struct sim_policy {
    uint32_t seats; // for resident workgroups
    bool is_reversed, is_shuffled, overtakes, is_random;
    uint32_t first_burst, burst;
} sim_policy;

// An invocation of a draw: a vertex or a primitive and its instance, or a fragment's x and y.
typedef struct sim_identity {
    uint32_t id[3]; // the last is the object
} sim_identity;

typedef struct sim_machine {
    const sim_program *program;
    const ls_probe *probe;
    ls_error *error;
    sim_audience audience;
    struct sim_draw *draw; // NULL in a dispatch, as is what runs the operations that only it knows
    void (*run_draw_operation)(struct sim_machine *m, sim_warp *warp, const sim_op *op);
    const char *label;
    bool has_stopped, has_failed, has_run_away, is_out_of_memory;
    double done; // the part of the dispatch or the draw
    ls_arena arena;

    uint32_t warp_size, warp_count;
    uint32_t group_size[3], invocations; // of a workgroup
    uint32_t group_counts[3];
    uint32_t groups_to_run;
    sim_policy policy;
    uint64_t dice;
    uint32_t lane_flip;    // the lanes of an atomic go in the order of `lane ^ lane_flip`
    uint32_t *group_order; // by turn; NULL when they run in order
    uint32_t seat, seat_count;
    uint32_t turn; // how many workgroups began before the one that is running, which is in `seat`
    uint32_t group[3];
    LS_VECTOR(sim_identity) identities; // of the running warp, and of all before if it stores
    uint32_t first_identity;

    uint32_t *local_ids[3]; // of each invocation of a workgroup
    sim_warp *warps;
    sim_register_file *free_files;
    sim_region slots[LS_MAX_BINDINGS], shared, pushed;
    sim_region *addressed; // the buffers that references may lead to, each whole
    size_t addressed_count;
    sim_reg *shared_origins; // by `shared_shift`: as a register's `origin`, or SIM_IS_SET

    uint64_t work, work_before_group, next_report; // instructions, and more for those that are slow
} sim_machine;

// What a dispatch or a draw is run with.
typedef struct sim_run {
    const ls_probe *probe;
    const sim_observer *const *observers; // ends in NULL
    uint32_t warp_size;
    uint64_t *counts; // by ls_counter, to add to
    ls_error *error;
} sim_run;

// Whether there was memory for it; if not, the machine stops.
#define SIM_HAD_MEMORY(m, outcome) ((outcome) || (ls_sim_fail_memory(m), false))
#define SIM_APPEND(m, vector, ...) SIM_HAD_MEMORY(m, LS_PUSH(vector, __VA_ARGS__))

// Each invocation of a dispatch has a number: workgroup after workgroup, in the order they run.
static inline uint32_t ls_sim_who(const sim_machine *m, const sim_warp *warp, uint64_t lane) {
    return m->turn * m->invocations + warp->first_invocation + (uint32_t)lane;
}

#define SIM_FOR_EACH_LANE_IN_TURN(lane, m, mask)                                                   \
    for (uint64_t lane##_turn = 0, lane;                                                           \
         (lane = lane##_turn ^ (m)->lane_flip), lane##_turn < (m)->warp_size; lane##_turn++)       \
        if ((mask) >> lane & 1)

static inline uint32_t ls_sim_roll(sim_machine *m) {
    return (uint32_t)(m->dice = ls_random_bits(m->dice, 0));
}

// A number for each warp of each seat.
static inline size_t ls_sim_resident_warp(const sim_machine *m, const sim_warp *warp) {
    return (size_t)m->seat * m->warp_count + warp->index;
}

// Narrow warps need more instructions for the same work.
static inline uint64_t ls_sim_work_limit(const sim_machine *m, ls_model_key key) {
    return m->probe->model[key] * ls_ceil_div(LS_USUAL_WARP_SIZE, m->warp_size);
}

// setup.c. Set the first three members, the audience's `observers`, `warp_size`, `group_size` and
// `invocations`, and zero the rest. Finish the machine even if this fails.
bool ls_sim_machine_init(sim_machine *m, const ls_pipeline *pipeline,
                         const ls_bound_arguments *arguments);
bool ls_sim_machine_report(sim_machine *m); // has its observers report; false if it failed
void ls_sim_machine_finish(sim_machine *m);

// Lets an observer whose `start` declined hear the events from now on, with another's state.
void ls_sim_join(sim_machine *m, const sim_observer *observer, void *state);

// For an observer that builds on another. NULL if that one does not watch this machine.
void *ls_sim_observer_state(const sim_machine *m, const sim_observer *observer);

// machine.c. Each of these stops the machine: the last when memory is out.
void ls_sim_fail(sim_machine *m);
void ls_sim_fail_memory(sim_machine *m);
void *ls_sim_allocate(sim_machine *m, size_t count, size_t size);

// Shows how far the work has come, and stops it if it will be too much.
void ls_sim_report_progress(sim_machine *m);

// invocations.c
void ls_sim_group_of(const sim_machine *m, uint32_t turn, uint32_t group[3]);
void ls_sim_local_id(const sim_machine *m, uint32_t invocation, uint32_t id[3]);
void ls_sim_global_id(const sim_machine *m, uint32_t who, uint32_t id[3]);

// built_ins.c
bool ls_sim_check_built_ins(const sim_program *program, const ls_shader *shader, ls_error *error);

// schedule.c. The second runs a dispatch, and returns how many of its workgroups began.
void ls_sim_choose_policy(sim_machine *m);
uint32_t ls_sim_run_workgroups(sim_machine *m);

// workgroup.c. Before it is announced, a draw starts its warp and fills in the inputs. The last
// runs it until it is time for another, and returns whether there is more to do.
void ls_sim_begin_workgroup(sim_machine *m);
bool ls_sim_start_warp(sim_machine *m, sim_warp *warp);
void ls_sim_announce_workgroup(sim_machine *m);
bool ls_sim_continue_workgroup(sim_machine *m);

// memory.c. Takes from `*left` the lanes that have the same binding, and returns it; NULL if it is
// none.
const sim_region *ls_sim_next_region(const sim_machine *m, const sim_warp *warp,
                                     const sim_pointer *pointer, sim_mask *left, sim_mask *lanes);
