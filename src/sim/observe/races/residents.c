// What the order keeps of each workgroup while it is resident.
#include "sim/draw/draw.h"
#include "sim/observe/races/order.h"

#include <stdlib.h>
#include <string.h>

enum { STAGES = LS_STAGE_FRAGMENT + 1 };

static void add_sharing(sim_sharing *all, const sim_sharing *more) {
    all->written |= more->written;
    all->needs_history |= more->needs_history;
    all->barrier_scopes |= more->barrier_scopes;
    all->mixes_classes |= more->mixes_classes;
    for (size_t i = 0; i < SIM_CLASSES; i++) {
        all->scopes[i] |= more->scopes[i];
        all->atomic_scopes[i] |= more->atomic_scopes[i];
    }
}

void ls_sim_order_init(sim_order *order, sim_machine *m) {
    order->sharing = m->program->sharing;
    for (size_t stage = 0; m->draw && stage < STAGES; stage++)
        add_sharing(&order->sharing, &m->draw->pipeline->programs[stage].sharing);
    // A chain may pass through a class that nobody writes.
    order->classes = order->sharing.needs_history &
                     (order->sharing.mixes_classes ? ~0U : order->sharing.written);
    for (size_t i = 0; i < SIM_CLASSES; i++)
        order->histories[i] = (sim_history){m, &order->clock};
    order->sequences.value_size = sizeof(sim_sequence);
    order->newest_links.value_size = sizeof(uint32_t);
    ls_sim_order_follow(order, m);
}

void ls_sim_order_finish(sim_order *order) {
    for (size_t i = 0; i < SIM_CLASSES; i++)
        ls_sim_history_finish(&order->histories[i]);
    for (sim_resident *each = order->residents; each < order->residents + SIM_MOST_RESIDENTS;
         each++) {
        free(each->times);
        for (size_t i = 0; i < SIM_CLASSES; i++)
            free(each->knowledge[i]);
    }
    free(order->sequences.entries);
    free(order->links.items);
    free(order->newest_links.entries);
}

// The warps of a draw's stages are numbered by turns.
static uint32_t first_warp_of(const sim_machine *m) {
    return m->draw ? m->turn * STAGES + m->program->stage : m->turn * m->warp_count;
}

uint32_t ls_sim_who_was(const sim_order *order, uint32_t warp, uint32_t lane) {
    const sim_machine *m = order->m;
    if (m->draw)
        return warp / STAGES * m->draw->machines[warp % STAGES].invocations + lane;
    return warp / m->warp_count * m->invocations + warp % m->warp_count * m->warp_size + lane;
}

// A draw's stages differ in their lanes.
static size_t lanes_of(const sim_machine *m) {
    return m->draw ? LS_MAX_WARP_SIZE : (size_t)m->warp_count * m->warp_size;
}

sim_knowledge *ls_sim_knowledge(sim_order *order, size_t storage, const sim_warp *warp) {
    order->resident->dirty_classes |= 1U << storage;
    return order->resident->knowledge[storage] + warp->first_invocation;
}

void ls_sim_order_forget_class(sim_order *order, sim_space space) {
    sim_resident *resident = order->resident;
    if (resident->dirty_classes >> space & 1)
        memset(resident->knowledge[space], 0, lanes_of(order->m) * sizeof(sim_knowledge));
    resident->dirty_classes &= ~(1U << space);
    resident->seen_classes &= ~(1U << space);
}

static bool furnish(const sim_order *order, sim_resident *resident) {
    bool has_all = (resident->times = calloc(order->m->warp_count, sizeof *resident->times));
    SIM_FOR_EACH_BIT (i, order->classes)
        has_all &= !!(resident->knowledge[i] = calloc(lanes_of(order->m), sizeof(sim_knowledge)));
    return has_all;
}

void ls_sim_order_begin_workgroup(sim_order *order) {
    sim_machine *m = order->m;
    sim_resident *resident = order->resident;
    if (!resident->times && !SIM_HAD_MEMORY(m, furnish(order, resident)))
        return;
    resident->was_alone = true;
    for (uint32_t seat = 0; seat < m->seat_count; seat++)
        if (order->residents[seat].warp_count)
            resident->was_alone = order->residents[seat].was_alone = false;
    resident->first_warp = first_warp_of(m);
    resident->warp_count = m->warp_count;
    resident->settled = resident->last_barrier = ls_sim_tick(order);
    resident->has_met_others = false;
    resident->links_before = order->links.count;
    for (uint32_t i = 0; i < m->warp_count; i++)
        resident->times[i] = order->clock;
    SIM_FOR_EACH_BIT (i, order->classes) {
        resident->nodes_before[i] = order->histories[i].nodes.count;
        ls_sim_order_forget_class(order, (sim_space)i);
    }
}

// One that kept to itself leaves nothing that another could come to know.
void ls_sim_order_end_workgroup(sim_order *order) {
    sim_resident *resident = order->resident;
    SIM_FOR_EACH_BIT (i, resident->has_met_others ? 0 : order->classes) {
        ls_sim_history_forget(&order->histories[i], resident->first_warp, resident->warp_count);
        if (resident->was_alone)
            ls_sim_history_truncate(&order->histories[i], resident->nodes_before[i]);
    }
    if (resident->was_alone && !resident->has_met_others)
        order->links.count = resident->links_before;
    resident->warp_count = 0;
}

bool ls_sim_is_orphan(const sim_order *order, sim_moment moment) {
    if (moment.warp - order->resident->first_warp < order->resident->warp_count)
        return false;
    for (uint32_t seat = 0; seat < order->m->seat_count; seat++)
        if (moment.warp - order->residents[seat].first_warp < order->residents[seat].warp_count)
            return false;
    // A chain's later links may be in any warp of its workgroup, but its first is in this one.
    SIM_FOR_EACH_BIT (i, order->classes)
        if (ls_sim_history_holds(&order->histories[i], moment))
            return false;
    return true;
}
