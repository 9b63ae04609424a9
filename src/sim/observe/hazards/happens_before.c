#include "sim/observe/hazards/happens_before.h"

#include "base/random.h"

#include <stdlib.h>
#include <string.h>

enum { NODE_LIMIT = 1 << 25, NOBODY = -1 };

void ls_sim_order_init(sim_order *order, sim_machine *m) {
    *order = (sim_order){m, .clocks = ls_sim_allocate(m, m->invocations, sizeof *order->clocks)};
}

void ls_sim_order_finish(sim_order *order) {
    free(order->nodes.items);
    free(order->last_release.items);
    free(order->chains);
}

static uint32_t tick(sim_order *order) {
    if (order->clock == UINT32_MAX - 1)
        ls_sim_fail_memory(order->m);
    return order->clock += order->clock < UINT32_MAX;
}

void ls_sim_order_begin_workgroup(void *self, uint32_t turn) {
    sim_order *order = self;
    (void)turn;
    order->workgroup_began = order->last_barrier = tick(order);
    order->fenced_channels = order->published_channels = 0;
    order->snapshot = NULL;
    if (order->nodes.count) // old times are harmless, but not old nodes
        memset(order->clocks, 0, order->m->invocations * sizeof *order->clocks);
}

static uint32_t add_node(sim_order *order, sim_node node) {
    node.time = order->clock;
    if (order->nodes.count < NODE_LIMIT &&
        (order->nodes.count || LS_PUSH(&order->nodes, (sim_node){0})) &&
        LS_PUSH(&order->nodes, node))
        return (uint32_t)order->nodes.count - 1;
    ls_sim_fail_memory(order->m);
    return 0;
}

// A node for all that two stand for. The short cuts keep a spinning loop from making any.
static uint32_t join(sim_order *order, uint32_t a, uint32_t b) {
    uint32_t older = LS_MIN(a, b), newer = LS_MAX(a, b);
    if (!older || older == newer)
        return newer;
    const sim_node *nodes = order->nodes.items, *last = &nodes[order->nodes.count - 1];
    if (nodes[newer].parents[0] == older || nodes[newer].parents[1] == older)
        return newer;
    if (last->who == (uint32_t)NOBODY && last->parents[0] == older && last->parents[1] == newer)
        return (uint32_t)(last - nodes);
    return add_node(order, (sim_node){.parents = {older, newer}, .who = (uint32_t)NOBODY});
}

static bool covers_channel(uint32_t bits, uint32_t channel) {
    return channel <= SIM_IMAGE ? bits >> channel & 1
                                : bits >> (channel - SIM_FROM_AFAR) & 1 && bits & SIM_FENCE_DEVICE;
}

void ls_sim_order_fence(void *self, const sim_warp *warp, uint32_t bits) {
    sim_order *order = self;
    uint32_t now = tick(order);
    order->has_new_fences = true;
    for (uint32_t channel = 0; channel < SIM_CHANNELS; channel++)
        SIM_FOR_EACH_LANE (lane, covers_channel(bits, channel) ? warp->active : 0) {
            sim_clocks *own = &order->clocks[warp->first_invocation + lane];
            own->covered[channel] = now;
            order->fenced_channels |= 1U << channel;
            own->acquired[channel] = join(order, own->acquired[channel], own->seen);
        }
}

// What any who meet at a barrier have seen or acquired, they all have after it.
static void pool(sim_order *order, sim_clocks *all, const sim_warp *warp, bool hands_out) {
    SIM_FOR_EACH_LANE (lane, warp->active) {
        sim_clocks *own = &order->clocks[warp->first_invocation + lane];
        own->seen = all->seen = hands_out ? all->seen : join(order, all->seen, own->seen);
        for (size_t i = 0; i < SIM_CHANNELS; i++)
            own->acquired[i] = all->acquired[i] =
                hands_out ? all->acquired[i] : join(order, all->acquired[i], own->acquired[i]);
    }
}

void ls_sim_order_barrier(void *self, uint32_t line, sim_arrivals arrivals) {
    sim_order *order = self;
    (void)line, (void)arrivals;
    order->last_barrier = tick(order);
    for (uint32_t i = 0; order->has_new_fences && i < order->m->invocations; i++)
        for (sim_space space = SIM_BUFFER; space <= SIM_IMAGE; space++)
            order->clocks[i].published[space] = order->clocks[i].covered[space];
    order->snapshot = order->has_new_fences ? NULL : order->snapshot;
    order->published_channels = order->fenced_channels;
    order->has_new_fences = false;
    sim_clocks all = {0};
    for (int hands_out = 0; order->nodes.count && hands_out < 2; hands_out++)
        for (uint32_t i = 0; i < order->m->warp_count; i++)
            pool(order, &all, &order->m->warps[i], hands_out);
}

void ls_sim_order_warp_barrier(void *self, const sim_warp *warp) {
    sim_order *order = self;
    size_t size = order->m->warp_size;
    if (!order->met &&
        !(order->met = ls_sim_allocate(order->m, order->m->invocations * size, sizeof *order->met)))
        return;
    uint32_t now = tick(order), together[LS_MAX_WARP_SIZE] = {0},
             *rows = order->met + warp->first_invocation * size;
    SIM_FOR_EACH_LANE (lane, warp->active) {
        rows[lane * size + lane] = now;
        for (size_t other = 0; other < size; other++)
            together[other] = LS_MAX(together[other], rows[lane * size + other]);
    }
    SIM_FOR_EACH_LANE (lane, warp->active)
        memcpy(rows + lane * size, together, size * sizeof *together);
    order->published_channels = order->fenced_channels;
    sim_clocks all = {0};
    for (int hands_out = 0; order->nodes.count && hands_out < 2; hands_out++)
        pool(order, &all, warp, hands_out);
}

static struct sim_chain *find_chain(const sim_order *order, uint64_t address) {
    size_t at = ls_random_bits(address, 0) & (order->chain_capacity - 1);
    while (order->chains[at].address && order->chains[at].address != address)
        at = (at + 1) & (order->chain_capacity - 1);
    return &order->chains[at];
}

static bool make_room_for_release(sim_order *order) {
    while (order->last_release.count <= order->m->turn)
        if (!SIM_APPEND(order->m, &order->last_release, 0))
            return false;
    if (order->published_channels && !order->snapshot) {
        uint32_t(*snapshot)[2] = ls_sim_allocate(order->m, order->m->invocations, sizeof *snapshot);
        for (size_t i = 0; snapshot && i < order->m->invocations; i++)
            memcpy(snapshot[i], &order->clocks[i].published[SIM_BUFFER], sizeof *snapshot);
        order->snapshot = (const uint32_t(*)[2])snapshot;
    }
    if (2 * order->chain_count < order->chain_capacity)
        return !order->m->has_stopped;
    sim_order grown = {.chain_capacity = LS_MAX(2 * order->chain_capacity, 64)};
    grown.chains = calloc(grown.chain_capacity, sizeof *grown.chains);
    if (!SIM_HAD_MEMORY(order->m, grown.chains))
        return false;
    for (size_t i = 0; i < order->chain_capacity; i++)
        if (order->chains[i].address)
            *find_chain(&grown, order->chains[i].address) = order->chains[i];
    free(order->chains);
    order->chains = grown.chains;
    order->chain_capacity = grown.chain_capacity;
    return !order->m->has_stopped;
}

static void release(sim_order *order, uint32_t invocation, uint64_t address, uint32_t earlier) {
    const sim_clocks *own = &order->clocks[invocation];
    uint32_t channels = order->published_channels;
    for (size_t i = 0; i < SIM_CHANNELS; i++)
        channels |= (uint32_t)(own->covered[i] > order->workgroup_began) << i;
    if (!channels || !make_room_for_release(order))
        return;
    sim_node node = {
        .parents = {earlier},
        .who = order->m->turn * order->m->invocations + invocation,
        .earlier_of_group = order->last_release.items[order->m->turn],
        .channels = channels,
        .last_warp_barrier =
            order->met
                ? order->met[invocation * order->m->warp_size + invocation % order->m->warp_size]
                : 0,
        .published = order->snapshot};
    for (size_t i = 0; i < SIM_CHANNELS; i++) {
        node.covered[i] = own->covered[i];
        node.parents[1] = join(order, node.parents[1], own->acquired[i]);
    }
    struct sim_chain *chain = find_chain(order, address);
    order->chain_count += !chain->address;
    *chain = (struct sim_chain){address, add_node(order, node)};
    order->last_release.items[order->m->turn] = chain->node;
}

// An atomic that changes nothing cannot be seen, so it releases nothing.
void ls_sim_order_atomic(sim_order *order, const sim_request *request) {
    SIM_FOR_EACH_LANE (lane, order->fenced_channels || order->chain_count ? request->lanes : 0) {
        uint32_t invocation = request->warp->first_invocation + (uint32_t)lane;
        uint64_t address = request->region->address + request->offsets[lane] + 1;
        uint32_t seen = order->chain_count ? find_chain(order, address)->node : 0;
        if (seen && request->region == &order->m->shared &&
            order->nodes.items[seen].time < order->workgroup_began)
            seen = 0;
        order->clocks[invocation].seen = join(order, order->clocks[invocation].seen, seen);
        if (request->changes >> lane & 1)
            release(order, invocation, address, seen);
    }
}

static bool is_marked(const sim_order *order, uint32_t node) {
    return order->nodes.items[node].search >= order->first_valid_search;
}

// A new root mostly stands for the last one too, as when a lock changes hands. Then all the marks
// still hold, and only the nodes between the two need a look.
static void move_root(sim_order *order, uint32_t root) {
    sim_node *nodes = order->nodes.items;
    uint32_t last = order->search_root, search = ++order->search,
             unfollowed = order->search_reached;
    nodes[root].search = search;
    for (uint32_t at = root; last && at > last; at--, order->steps++)
        for (size_t i = 0; nodes[at].search == search && i < 2; i++) {
            uint32_t parent = nodes[at].parents[i];
            unfollowed = parent <= last && !is_marked(order, parent) ? LS_MAX(unfollowed, parent)
                                                                     : unfollowed;
            nodes[parent].search = search;
        }
    bool includes_last = last && nodes[last].search == search;
    order->first_valid_search = includes_last ? order->first_valid_search : search;
    order->search_reached = includes_last ? unfollowed : root;
    order->search_root = root;
}

// Marks the nodes that `root` stands for, back to `time`. The next search carries on from there, so
// reading n partial results costs one walk, not n.
static void search(sim_order *order, uint32_t root, uint32_t time) {
    sim_node *nodes = order->nodes.items;
    if (root != order->search_root)
        move_root(order, root);
    for (; order->search_reached && nodes[order->search_reached].time >= time;
         order->search_reached--, order->steps++) {
        const sim_node *node = &nodes[order->search_reached];
        if (is_marked(order, order->search_reached))
            nodes[node->parents[0]].search = nodes[node->parents[1]].search = order->search;
    }
    sim_machine *m = order->m;
    if (order->steps > ls_sim_work_limit(m, LS_MODEL_WORK) && !m->has_failed) {
        (void)LS_FAIL(m->error, LS_ERROR_UNSUPPORTED,
                      "%s: following its fences and atomics would take more than the simulator's "
                      "limit of work",
                      m->label);
        ls_error_hint(m->error, "%s", LS_SIM_TOO_LARGE);
        ls_sim_fail(m);
    }
}

static bool carries(const sim_order *order, const sim_node *node, sim_past past, sim_space space,
                    uint32_t channel) {
    uint32_t theirs = past.who % order->m->invocations;
    // The atomic that released is itself behind whoever saw it.
    if (node->who == past.who && (past.time < node->covered[channel] || past.is_atomic))
        return true;
    bool is_warp_mate = (theirs ^ node->who % order->m->invocations) < order->m->warp_size;
    return node->channels >> channel & 1 &&
           ((is_warp_mate && node->who != past.who && past.time < node->last_warp_barrier) ||
            (space != SIM_SHARED && node->published &&
             past.time < node->published[theirs][space - SIM_BUFFER]));
}

bool ls_sim_was_acquired(sim_order *order, sim_past past, sim_space space, uint32_t invocation) {
    if (!order->nodes.count)
        return false;
    uint32_t turn = past.who / order->m->invocations,
             channel = space + (turn == order->m->turn ? 0 : SIM_FROM_AFAR);
    uint32_t root = order->clocks[invocation].acquired[channel];
    if (!root || turn >= order->last_release.count)
        return false;
    search(order, root, past.time);
    for (uint32_t at = order->last_release.items[turn];
         at && order->nodes.items[at].time >= past.time;
         at = order->nodes.items[at].earlier_of_group)
        if (is_marked(order, at) && carries(order, &order->nodes.items[at], past, space, channel))
            return true;
    return false;
}
