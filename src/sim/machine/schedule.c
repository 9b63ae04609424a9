// The order in which a dispatch's workgroups run. A GPU holds many at once, and may switch between
// them at any time. But unless they race, only an atomic or a fence can tell, so a schedule
// switches only there, and in long loops.
//
// Workgroups come in waves, one to a seat, and the schedule's number picks a policy. The first few
// are those most likely to break a kernel, so that a short search is a good one.
#include "base/random.h"
#include "sim/machine/machine.h"

#include <string.h>

static const sim_policy policies[] = {
    {.seats = 1},
    {.seats = 1, .is_reversed = true, .first_burst = 64, .burst = 64},
    // In lock-step: all try the lock, or all read the flag, before any goes on.
    {.seats = 32, .first_burst = 1, .burst = 1},
    // Each stalls after its first atomic or fence, and then the last to start overtakes the rest.
    {.seats = 32, .is_shuffled = true, .overtakes = true, .first_burst = 1, .burst = 64},
    {.seats = 32, .is_shuffled = true, .overtakes = true, .first_burst = 2, .burst = 64},
    {.seats = 32, .is_shuffled = true, .overtakes = true, .first_burst = 3, .burst = 64},
    {.seats = 32, .is_shuffled = true, .is_random = true}, // and all later numbers
};

enum {
    REGISTER_BYTES = 1 << 26, // of all seats
    PATIENCE = 64,            // sweeps in which no workgroup ends
    LONG_PATIENCE = 1 << 10,
};

typedef struct seat {
    bool is_taken;
    uint32_t turn, group[3];
    sim_warp *warps;
    char *shared;
    sim_reg *shared_origins;
    uint64_t work; // since any workgroup last ended
} seat;

typedef struct scheduler {
    sim_machine *m;
    seat seats[SIM_MOST_RESIDENTS];
    uint32_t wave_size; // one more seat is a spare
    uint32_t started;
    uint32_t *plan, next_planned, lowest; // NULL when they start in order
    bool *has_started;
} scheduler;

void ls_sim_choose_policy(sim_machine *m) {
    uint64_t schedule = m->probe->schedule;
    m->policy = policies[LS_MIN(schedule, LS_COUNT(policies) - 1)];
    m->dice = ls_random_stream(schedule, "turns");
    m->lane_flip = (m->policy.is_reversed   ? ~0U
                    : m->policy.is_shuffled ? ls_sim_roll(m)
                                            : 0) &
                   (m->warp_size - 1);
    m->seat_count = m->draw || !schedule ? 1 : SIM_MOST_RESIDENTS;
}

static bool make_plan(scheduler *s) {
    sim_machine *m = s->m;
    uint32_t count = m->groups_to_run;
    size_t bytes = (size_t)m->warp_count * m->program->register_count * m->warp_size * 4;
    s->wave_size = (uint32_t)LS_MIN(m->policy.seats, LS_MAX(REGISTER_BYTES / LS_MAX(bytes, 1), 2));
    m->seat_count = LS_MIN(m->seat_count, s->wave_size + 1);
    s->seats[0] = (seat){.warps = m->warps, m->shared.bytes, m->shared_origins};
    if (!m->probe->schedule)
        return true;
    s->plan = ls_sim_allocate(m, count, sizeof *s->plan);
    s->has_started = ls_sim_allocate(m, count, sizeof *s->has_started);
    m->group_order = ls_sim_allocate(m, count, sizeof *m->group_order);
    for (uint32_t i = 0; !m->has_stopped && i < count; i++)
        s->plan[i] = m->policy.is_reversed ? count - 1 - i : i;
    if (m->policy.is_shuffled && !m->has_stopped)
        ls_shuffle(s->plan, count, ls_random_stream(m->probe->schedule, "workgroups"));
    return !m->has_stopped;
}

static void switch_to(const scheduler *s, uint32_t number) {
    sim_machine *m = s->m;
    const seat *to = &s->seats[number];
    m->seat = number;
    m->turn = to->turn;
    memcpy(m->group, to->group, sizeof m->group);
    m->warps = to->warps;
    m->shared.bytes = to->shared;
    m->shared_origins = to->shared_origins;
    m->work_before_group = m->work - to->work;
}

// The spare seat takes the lowest number that is left, and the others follow the plan.
static void admit(scheduler *s, uint32_t number) {
    sim_machine *m = s->m;
    seat *to = &s->seats[number];
    if (!to->warps) {
        to->warps = ls_sim_allocate(m, m->warp_count, sizeof *to->warps);
        to->shared = ls_sim_allocate(m, m->shared.size, 1);
        to->shared_origins = ls_sim_allocate(m, m->shared.size >> m->program->shared_shift,
                                             sizeof *to->shared_origins);
    }
    if (m->has_stopped)
        return;
    if (s->plan) {
        while (s->has_started[s->lowest])
            s->lowest++;
        while (s->has_started[s->plan[s->next_planned]])
            s->next_planned++;
        m->group_order[s->started] = number == s->wave_size ? s->lowest : s->plan[s->next_planned];
        s->has_started[m->group_order[s->started]] = true;
    }
    m->done = (double)s->started / m->groups_to_run;
    to->is_taken = true;
    to->turn = s->started++;
    ls_sim_group_of(m, to->turn, to->group);
    switch_to(s, number);
    ls_sim_begin_workgroup(m);
    ls_sim_announce_workgroup(m);
}

// Returns whether its workgroup has ended.
static bool run_seat(scheduler *s, uint32_t number) {
    sim_machine *m = s->m;
    seat *running = &s->seats[number];
    if (!running->is_taken || m->has_stopped)
        return false;
    switch_to(s, number);
    running->is_taken = ls_sim_continue_workgroup(m);
    running->work = m->work - m->work_before_group;
    for (uint32_t i = 0; !running->is_taken && i < m->seat_count; i++)
        s->seats[i].work = 0;
    return !running->is_taken;
}

// Of all that the running workgroup could go on from, but for memory.
static uint64_t digest_warps(const sim_machine *m) {
    uint64_t digest = 0;
    for (const sim_warp *warp = m->warps; warp < m->warps + m->warp_count; warp++) {
        digest = ls_random_bits(digest + warp->next_op, warp->active);
        size_t words = warp->status == SIM_ENDED ? 0 : m->program->register_count * warp->pitch;
        for (size_t i = 0; i < words; i++)
            digest = ls_random_bits(digest, warp->values[i]);
    }
    return digest;
}

// A workgroup that is alone, and comes back to the very same state, waits for one that has not
// started. That matters once there are too many for all to be resident.
static bool is_starving(const scheduler *s, uint64_t idle, uint64_t *digest) {
    const sim_machine *m = s->m;
    if (!m->policy.is_reversed || m->groups_to_run < SIM_MOST_RESIDENTS ||
        s->started == m->groups_to_run || idle < PATIENCE || idle >= (uint64_t)2 * PATIENCE)
        return false;
    if (idle > PATIENCE)
        return digest_warps(m) == *digest;
    *digest = digest_warps(m);
    return false;
}

// A wave that takes long may be waiting for a workgroup that the plan has put later. So the spare
// seat then runs the others in their own order, and whatever ends under schedule 0 ends here too.
static void run_wave(scheduler *s) {
    sim_machine *m = s->m;
    uint32_t size = LS_MIN(s->wave_size, m->groups_to_run - s->started), left = size;
    for (uint32_t number = 0; number < size; number++)
        admit(s, number);
    seat *spare = &s->seats[s->wave_size];
    bool is_overdue = false;
    for (uint64_t sweep = 0, idle = 0, digest = 0; (left || spare->is_taken) && !m->has_stopped;
         sweep++, idle++) {
        uint32_t before = left;
        for (uint32_t i = 0; i < size; i++)
            left -= run_seat(s, m->policy.is_random            ? ls_sim_roll(m) % size
                                : m->policy.overtakes && sweep ? size - 1 - i
                                                               : i);
        // If they all loop for ever, one must get far enough ahead to show it soon.
        for (uint32_t i = 0, first = 0; idle > LONG_PATIENCE && i < size; i++) {
            while (first + 1 < size && !s->seats[first].is_taken)
                first++;
            left -= run_seat(s, first);
        }
        if (left && !is_overdue && is_starving(s, idle, &digest)) {
            SIM_NOTIFY(m, starves, m->warps);
            is_overdue = true;
        }
        is_overdue |= s->plan && idle >= (uint64_t)2 * PATIENCE;
        if (is_overdue && left && !spare->is_taken && s->started < m->groups_to_run)
            admit(s, s->wave_size);
        if ((s->plan && run_seat(s, s->wave_size)) || left != before)
            idle = 0;
    }
}

uint32_t ls_sim_run_workgroups(sim_machine *m) {
    scheduler s = {m};
    if (make_plan(&s))
        while (s.started < m->groups_to_run && !m->has_stopped)
            run_wave(&s);
    return s.started;
}
