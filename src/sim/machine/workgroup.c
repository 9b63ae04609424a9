// Runs one workgroup: gives each warp its turn, and lets them through a barrier together.
#include "base/random.h"
#include "sim/machine/operations.h"

#include <string.h>

static sim_register_file *make_file(sim_machine *m, sim_warp *warp) {
    const sim_program *program = m->program;
    sim_register_file *file = ls_sim_allocate(m, 1, sizeof *file);
    warp->values = ls_sim_allocate(m, program->register_count * warp->pitch, sizeof *warp->values);
    warp->states = ls_sim_allocate(m, program->register_count, sizeof *warp->states);
    uint32_t *turns = ls_sim_allocate(m, program->loops.count, sizeof *turns);
    if (m->has_stopped)
        return NULL;
    *file = (sim_register_file){warp->values, warp->states, turns};
    for (size_t i = 0; i < program->constants.count; i++) {
        const sim_constant *constant = &program->constants.items[i];
        for (uint32_t lane = 0; lane < m->warp_size; lane++)
            ls_sim_set(warp, constant->reg, constant->width, lane, constant->bits);
    }
    return file;
}

// Warps that never wait for each other take turns with one file, which then stays in the cache.
bool ls_sim_start_warp(sim_machine *m, sim_warp *warp) {
    warp->file = m->free_files ? m->free_files : make_file(m, warp);
    if (!warp->file)
        return false;
    m->free_files = warp->file->next_free;
    warp->values = warp->file->values;
    warp->states = warp->file->states;
    memset(warp->states, 0, m->program->register_count * sizeof *warp->states);
    memset(warp->file->turns, 0, m->program->loops.count * sizeof *warp->file->turns);
    ls_sim_fill_built_ins(m, warp);
    return true;
}

static void reset_warp(const sim_machine *m, sim_warp *warp, uint32_t index) {
    warp->index = index;
    warp->first_invocation = index * m->warp_size;
    warp->status = SIM_READY;
    warp->all = warp->active =
        ls_sim_first_lanes(LS_MIN(m->warp_size, m->invocations - warp->first_invocation));
    warp->pitch = LS_MAX(m->warp_size, 2); // which keeps 64-bit values aligned
    warp->file = NULL;
    warp->next_op = warp->depth = warp->loads_begun = warp->loads_arrived = 0;
    warp->helpers = 0;
    warp->burst = m->policy.first_burst;
}

static void reset_shared_memory(sim_machine *m) {
    memset(m->shared.bytes, 0, m->shared.size);
    uint32_t shift = m->program->shared_shift;
    memset(m->shared_origins, 0, (m->shared.size >> shift) * sizeof *m->shared_origins);
    for (size_t i = 0; i < m->program->variables.count; i++) {
        const sim_variable *variable = m->program->variables.items[i];
        if (variable->starts_as_zeros)
            memset(m->shared_origins + (variable->first >> shift), 0xFF,
                   (variable->layout.size >> shift) * sizeof *m->shared_origins);
    }
}

// Whether the warp could do more without waiting.
static bool give_turn(sim_machine *m, sim_warp *warp) {
    if (warp->status != SIM_READY || m->has_stopped || (!warp->file && !ls_sim_start_warp(m, warp)))
        return false;
    if (!warp->burst)
        warp->burst = m->policy.is_random ? 1U << (ls_sim_roll(m) % 7 / 2) : m->policy.burst;
    ls_sim_run_warp(m, warp);
    if (warp->status == SIM_READY)
        return true;
    SIM_NOTIFY(m, warp_stops, warp, &m->program->ops.items[warp->next_op - 1]);
    if (warp->status == SIM_ENDED) {
        warp->file->next_free = m->free_files;
        m->free_files = warp->file;
    }
    return false;
}

static bool is_within(const sim_program *program, const sim_loop *loop, const sim_warp *warp) {
    return warp->next_op > program->blocks.items[loop->first_block].first_op &&
           warp->next_op <= program->blocks.items[loop->merge_block].first_op;
}

// Which of two waiting warps is further on. The same barrier in another turn of a loop is another.
static int compare_progress(const sim_program *program, const sim_warp *a, const sim_warp *b) {
    for (size_t i = 0; i < program->loops.count; i++)
        if (a->file->turns[i] != b->file->turns[i] &&
            is_within(program, &program->loops.items[i], a) &&
            is_within(program, &program->loops.items[i], b))
            return a->file->turns[i] < b->file->turns[i] ? -1 : 1;
    return (a->next_op > b->next_op) - (a->next_op < b->next_op);
}

// Lets the warps at the earliest barrier go on, even if some never came: those at a later one may
// still meet them there. False when every warp has ended.
static bool open_barrier(sim_machine *m) {
    sim_warp *end = m->warps + m->warp_count, *earliest = NULL;
    for (sim_warp *warp = m->warps; warp < end; warp++)
        if (warp->status == SIM_AT_BARRIER &&
            (!earliest || compare_progress(m->program, warp, earliest) < 0))
            earliest = warp;
    if (!earliest)
        return false;
    const sim_op *barrier = &m->program->ops.items[earliest->next_op - 1];
    sim_arrivals arrivals = {.present =
                                 ls_sim_who(m, earliest, ls_sim_first_lane(earliest->active)),
                             .semantics = barrier->semantics};
    for (sim_warp *warp = end; warp-- > m->warps;) {
        bool is_here =
            warp->status == SIM_AT_BARRIER && !compare_progress(m->program, warp, earliest);
        sim_mask present = is_here ? warp->active : 0;
        arrivals.count += ls_sim_lane_count(present);
        if (present != warp->all)
            arrivals.absent = ls_sim_who(m, warp, ls_sim_first_lane(warp->all & ~present));
        warp->status = is_here ? SIM_READY : warp->status;
    }
    SIM_NOTIFY(m, barrier_opens, barrier->line, arrivals);
    return true;
}

void ls_sim_begin_workgroup(sim_machine *m) {
    for (uint32_t i = 0; i < m->warp_count; i++)
        reset_warp(m, &m->warps[i], i);
    reset_shared_memory(m);
}

void ls_sim_announce_workgroup(sim_machine *m) {
    if (m->work >= m->next_report)
        ls_sim_report_progress(m);
    m->work_before_group = m->work;
    SIM_NOTIFY(m, workgroup_begins, m->turn);
}

// Gives each warp a turn, and returns whether any could do more without waiting.
static bool run_round(sim_machine *m) {
    uint32_t order[SIM_MOST_INVOCATIONS], count = m->warp_count;
    for (uint32_t i = 0; i < count; i++)
        order[i] = m->policy.is_reversed ? count - 1 - i : i;
    if (m->policy.is_shuffled)
        ls_shuffle(order, count, ls_sim_roll(m));
    bool can_go_on = false;
    for (uint32_t i = 0; i < count; i++)
        can_go_on |= give_turn(m, &m->warps[order[i]]);
    return can_go_on;
}

bool ls_sim_continue_workgroup(sim_machine *m) {
    bool can_go_on = false;
    do
        can_go_on = run_round(m);
    while (!can_go_on && !m->has_stopped && open_barrier(m));
    if (!can_go_on || m->has_stopped)
        SIM_NOTIFY(m, workgroup_ends, m->turn);
    return can_go_on && !m->has_stopped;
}
