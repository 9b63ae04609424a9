#include "sim/observe/races/history.h"

#include <stdlib.h>
#include <string.h>

enum { NODE_LIMIT = 1 << 25 };

typedef struct sim_node {
    sim_set parents[2];
    sim_mask lanes; // of its own warp; none in a plain union
    uint32_t before, made;
    sim_set earlier : 31; // of the same warp
    uint32_t is_by_custom : 1;
    sim_set holder;    // the last set that was found to include it, as a short cut
    uint32_t marks[2]; // by standard: the last search that reached it
} sim_node;

static sim_set add_node(sim_history *history, sim_node node) {
    bool fits = history->nodes.count < NODE_LIMIT &&
                (history->nodes.count || LS_PUSH(&history->nodes, (sim_node){0})) &&
                LS_PUSH(&history->nodes, node);
    return SIM_HAD_MEMORY(history->m, fits) ? (sim_set)history->nodes.count - 1 : 0;
}

// The short cuts keep a spinning loop from making nodes, and give like lanes the very same set.
sim_set ls_sim_set_union(sim_history *history, sim_set a, sim_set b) {
    sim_set older = LS_MIN(a, b), newer = LS_MAX(a, b);
    if (!older || older == newer)
        return newer;
    const sim_node *nodes = history->nodes.items;
    if (!nodes[newer].is_by_custom &&
        (nodes[newer].parents[0] == older || nodes[newer].parents[1] == older))
        return newer;
    sim_set *recent =
        &history->recent_unions[(31 * older + newer) % LS_COUNT(history->recent_unions)];
    if (*recent >= history->nodes.count || nodes[*recent].lanes ||
        nodes[*recent].parents[0] != older || nodes[*recent].parents[1] != newer)
        *recent = add_node(history, (sim_node){{older, newer}});
    return *recent;
}

sim_set ls_sim_set_add(sim_history *history, sim_set a, sim_set b, sim_moment before) {
    while (history->newest.count <= before.warp)
        if (!SIM_APPEND(history->m, &history->newest, 0))
            return 0;
    sim_set *newest = &history->newest.items[before.warp];
    return *newest = add_node(
               history,
               (sim_node){{a, b}, before.lanes, before.time, *history->clock, *newest & INT32_MAX});
}

sim_set ls_sim_set_by_custom(sim_history *history, sim_set set) {
    return set && !history->nodes.items[set].is_by_custom
               ? add_node(history, (sim_node){{set}, .is_by_custom = true})
               : set;
}

static void reach(sim_history *history, sim_standard standard, sim_set set) {
    struct sim_search *search = &history->searches[standard];
    sim_node *node = &history->nodes.items[set];
    if (!set || node->marks[standard] == search->number ||
        (node->is_by_custom && standard == SIM_BY_VULKAN) ||
        !SIM_APPEND(history->m, &search->frontier, set))
        return;
    node->marks[standard] = search->number;
    sim_set *heap = search->frontier.items;
    size_t at = search->frontier.count - 1;
    for (; at && heap[(at - 1) / 2] < set; at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = set;
}

static sim_set take_newest(struct sim_search *search) {
    sim_set *heap = search->frontier.items, newest = heap[0], last = heap[--search->frontier.count];
    size_t at = 0;
    for (size_t child = 1; child < search->frontier.count; at = child, child = 2 * at + 1) {
        child += child + 1 < search->frontier.count && heap[child + 1] > heap[child];
        if (heap[child] <= last)
            break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return newest;
}

// A set that is known to include `wanted`, and is not newer than `root`. Sets are not asked about
// quite in the order that they were made, and without this each older one would walk all the way.
static sim_set nearest_holder(const sim_history *history, sim_set root, sim_set wanted) {
    const struct sim_ladder *ladder = &history->ladders[wanted % LS_COUNT(history->ladders)];
    sim_set holder = history->nodes.items[wanted].holder;
    for (size_t i = 0; holder > root && ladder->wanted == wanted && i < LS_COUNT(ladder->holders);
         i++)
        holder = ladder->holders[i];
    return holder;
}

static void note_holder(sim_history *history, sim_set root, sim_set wanted) {
    struct sim_ladder *ladder = &history->ladders[wanted % LS_COUNT(history->ladders)];
    sim_set *last = &history->nodes.items[wanted].holder;
    if (*last && ladder->wanted != wanted)
        *ladder = (struct sim_ladder){wanted};
    for (size_t i = 0; *last && i < LS_COUNT(ladder->holders) && root >> 3 * i > *last >> 3 * i;
         i++)
        ladder->holders[i] = *last;
    *last = root;
}

// Searches from `root`, newest first and no further back than `wanted`. The next search from the
// same root carries on from there, so reading n partial results costs one walk, not n.
static bool includes(sim_history *history, sim_set root, sim_set wanted, sim_standard standard) {
    struct sim_search *search = &history->searches[standard];
    sim_node *nodes = history->nodes.items;
    if (search->root != root) {
        search->root = root;
        search->number++;
        search->frontier.count = 0;
        reach(history, standard, root);
    }
    sim_set holder = nearest_holder(history, root, wanted);
    while (nodes[wanted].marks[standard] != search->number &&
           nodes[holder].marks[standard] != search->number) {
        if (!search->frontier.count || search->frontier.items[0] < wanted)
            return false;
        const sim_node *node = &nodes[take_newest(search)];
        reach(history, standard, node->parents[0]);
        reach(history, standard, node->parents[1]);
        history->steps++;
    }
    if (standard == SIM_BY_VULKAN)
        note_holder(history, root, wanted);
    return true;
}

static sim_set newest_of(const sim_history *history, uint32_t warp) {
    return warp < history->newest.count ? history->newest.items[warp] : 0;
}

sim_mask ls_sim_set_lacks(sim_history *history, sim_set set, sim_moment moment,
                          sim_standard standard) {
    const sim_node *nodes = history->nodes.items;
    for (sim_set at = set ? newest_of(history, moment.warp) : 0;
         at && moment.lanes && nodes[at].made > moment.time;
         at = nodes[at].earlier, history->steps++)
        if (at <= set && nodes[at].lanes & moment.lanes && nodes[at].before > moment.time &&
            includes(history, set, at, standard))
            moment.lanes &= ~nodes[at].lanes;
    return moment.lanes;
}

bool ls_sim_history_holds(const sim_history *history, sim_moment moment) {
    sim_set newest = newest_of(history, moment.warp);
    return newest && history->nodes.items[newest].made > moment.time;
}

void ls_sim_history_forget(sim_history *history, uint32_t first_warp, uint32_t warps) {
    for (size_t i = first_warp; i < LS_MIN((size_t)first_warp + warps, history->newest.count); i++)
        history->newest.items[i] = 0;
}

void ls_sim_history_truncate(sim_history *history, size_t count) {
    history->nodes.count = count;
    memset(history->ladders, 0, sizeof history->ladders);
    for (size_t i = 0; i < LS_COUNT(history->searches); i++)
        history->searches[i].root = 0;
}

void ls_sim_history_finish(sim_history *history) {
    free(history->nodes.items);
    free(history->newest.items);
    for (size_t i = 0; i < LS_COUNT(history->searches); i++)
        free(history->searches[i].frontier.items);
}
