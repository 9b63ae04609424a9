// Fences and barriers: what they release, what they acquire, and how a barrier carries the one to
// the other. order.h has the idea.
#include "sim/observe/races/order.h"

#include <string.h>

static uint32_t atomic_scopes(const sim_sharing *sharing) {
    return sharing->atomic_scopes[SIM_SHARED] | sharing->atomic_scopes[SIM_BUFFER] |
           sharing->atomic_scopes[SIM_IMAGE];
}

// Only the scopes and the atomics that the shader has are kept track of.
static uint32_t scopes_of(const sim_order *order, size_t storage, uint32_t widest) {
    const sim_sharing *sharing = &order->sharing;
    return (sharing->scopes[storage] | sharing->barrier_scopes | atomic_scopes(sharing)) &
           ls_sim_scopes_within(widest);
}

// What a barrier carries counts as carried by an atomic of the same class.
static uint32_t carriers_of(const sim_order *order, size_t storage) {
    uint32_t carriers = 1U << storage;
    for (size_t i = 0; i < SIM_CLASSES; i++)
        carriers |= (uint32_t)(order->sharing.atomic_scopes[i] != 0) << i;
    return carriers;
}

static void acquire(sim_order *order, const sim_warp *warp, sim_mask lanes, sim_semantics fence) {
    SIM_FOR_EACH_BIT (storage, fence.acquires ? fence.classes & order->resident->seen_classes : 0) {
        sim_knowledge *own = ls_sim_knowledge(order, storage, warp);
        SIM_FOR_EACH_BIT (scope, scopes_of(order, storage, fence.scope))
            SIM_FOR_EACH_BIT (carrier, fence.classes & carriers_of(order, storage))
                SIM_FOR_EACH_LANE (lane, lanes) {
                    sim_set *seen = &own[lane].seen[scope][carrier];
                    if (*seen)
                        own[lane].known =
                            ls_sim_set_union(&order->histories[storage], own[lane].known, *seen);
                    *seen = 0;
                }
    }
}

static void release(sim_order *order, const sim_warp *warp, sim_mask lanes, sim_semantics fence,
                    uint32_t scopes) {
    uint32_t now = order->resident->times[warp->index] = ls_sim_tick(order);
    SIM_FOR_EACH_BIT (storage, fence.releases ? fence.classes & order->classes : 0) {
        sim_knowledge *own = ls_sim_knowledge(order, storage, warp);
        SIM_FOR_EACH_BIT (scope, scopes & scopes_of(order, storage, fence.scope))
            SIM_FOR_EACH_BIT (carrier, fence.classes & carriers_of(order, storage))
                SIM_FOR_EACH_LANE (lane, lanes)
                    own[lane].released[scope][carrier] = (struct sim_release){now, own[lane].known};
    }
}

// The first half of a fence. A barrier's lanes meet between this and the visibility operation.
static void arrive(sim_order *order, const sim_warp *warp, sim_mask lanes, sim_semantics fence) {
    ls_sim_note_semantics(order, warp, lanes, fence, false);
    acquire(order, warp, lanes, fence);
    release(order, warp, lanes, fence, ~0U);
}

void ls_sim_order_fence(sim_order *order, const sim_warp *warp, sim_semantics semantics) {
    sim_mask lanes = warp->active & ~warp->helpers;
    if (!(semantics.classes & order->classes))
        return;
    arrive(order, warp, lanes, semantics);
    ls_sim_note_semantics(order, warp, lanes, semantics, true);
}

// Those who meet at a barrier: these lanes of each of these warps.
typedef struct meeting {
    const sim_warp *first, *end;
    sim_mask lanes;
    size_t storage;
} meeting;

#define FOR_EACH_WARP(warp, met)                                                                   \
    for (const sim_warp *(warp) = (met).first; (warp) < (met).end; (warp)++)

// All that they have released within a scope since a time. Like lanes share a node.
static sim_set gather(sim_order *order, meeting met, size_t scope, uint32_t since) {
    sim_set all = 0;
    FOR_EACH_WARP (warp, met) {
        const sim_knowledge *own = ls_sim_knowledge(order, met.storage, warp);
        for (sim_mask left = met.lanes & warp->all; left;) {
            struct sim_release first = own[ls_sim_first_lane(left)].released[scope][met.storage];
            sim_moment before = {ls_sim_warp_number(order, warp), first.time};
            SIM_FOR_EACH_LANE (lane, left)
                if (!memcmp(&own[lane].released[scope][met.storage], &first, sizeof first))
                    before.lanes |= ls_sim_bit(lane);
            left &= ~before.lanes;
            if (first.time > since)
                all = ls_sim_set_add(&order->histories[met.storage], first.known, all, before);
        }
    }
    return all;
}

// A release that everyone in its scope has acquired need not be offered again.
static void withdraw(sim_knowledge *own, size_t widest, uint32_t time) {
    for (size_t scope = SIM_SUBGROUP; scope <= widest; scope++)
        for (size_t carrier = 0; carrier < SIM_CLASSES; carrier++)
            if (own->released[scope][carrier].time <= time)
                own->released[scope][carrier] = (struct sim_release){0};
}

static void exchange(sim_order *order, meeting met, size_t scope, bool acquires) {
    sim_history *history = &order->histories[met.storage];
    sim_set all = gather(order, met, scope, 0);
    order->resident->seen_classes |= (uint32_t)(all && !acquires) << met.storage;
    FOR_EACH_WARP (warp, met) {
        sim_knowledge *own = ls_sim_knowledge(order, met.storage, warp);
        SIM_FOR_EACH_LANE (lane, all ? met.lanes & warp->all : 0) {
            struct sim_release offered = own[lane].released[scope][met.storage];
            sim_set *to = acquires ? &own[lane].known : &own[lane].seen[scope][met.storage];
            *to = offered.time && offered.known == *to ? all : ls_sim_set_union(history, *to, all);
            if (acquires && !(warp->all & ~met.lanes))
                withdraw(&own[lane], scope, offered.time);
        }
    }
}

// On every GPU, one invocation's fence does for another's atomic if a barrier lies between them.
static void lend(sim_order *order, meeting met, sim_scope execution) {
    sim_history *history = &order->histories[met.storage];
    sim_set lent = ls_sim_set_by_custom(
        history, gather(order, met, SIM_DEVICE, order->resident->last_barrier));
    sim_set seen[SIM_SCOPES] = {0};
    uint32_t carriers = carriers_of(order, met.storage);
    uint32_t wider = order->resident->seen_classes >> met.storage & 1
                         ? ls_sim_scopes_within(SIM_DEVICE) & ~ls_sim_scopes_within(execution)
                         : 0;
    SIM_FOR_EACH_BIT (scope, wider) {
        FOR_EACH_WARP (warp, met)
            SIM_FOR_EACH_LANE (lane, met.lanes & warp->all)
                SIM_FOR_EACH_BIT (carrier, carriers)
                    seen[scope] = ls_sim_set_union(
                        history, seen[scope],
                        ls_sim_knowledge(order, met.storage, warp)[lane].seen[scope][carrier]);
        seen[scope] = ls_sim_set_by_custom(history, seen[scope]);
    }
    FOR_EACH_WARP (warp, met)
        SIM_FOR_EACH_LANE (lane, lent || wider ? met.lanes & warp->all : 0) {
            sim_knowledge *own = &ls_sim_knowledge(order, met.storage, warp)[lane];
            own->lent = ls_sim_set_union(history, own->lent, lent);
            SIM_FOR_EACH_BIT (scope, wider)
                own->seen[scope][met.storage] =
                    ls_sim_set_union(history, own->seen[scope][met.storage], seen[scope]);
        }
}

// GLSL promises that memoryBarrierBuffer() and then barrier() orders buffers. So there, a barrier
// acquires every class. Under the Vulkan memory model it acquires only what it names.
static void meet(sim_order *order, meeting met, sim_scope execution, sim_semantics fence) {
    bool is_plain_glsl = !order->m->program->has_vulkan_memory_model;
    FOR_EACH_WARP (warp, met)
        arrive(order, warp, met.lanes & warp->all, fence);
    SIM_FOR_EACH_BIT (storage, order->resident->dirty_classes) {
        met.storage = storage;
        if (atomic_scopes(&order->sharing))
            lend(order, met, execution);
        uint32_t scopes = scopes_of(order, storage, execution);
        uint32_t reach = is_plain_glsl                                    ? SIM_DEVICE
                         : fence.acquires && fence.classes >> storage & 1 ? fence.scope
                                                                          : SIM_INVOCATION;
        if (scopes >> SIM_WORKGROUP & 1)
            exchange(order, met, SIM_WORKGROUP, reach >= SIM_WORKGROUP);
        FOR_EACH_WARP (warp, met)
            if (scopes >> SIM_SUBGROUP & 1)
                exchange(order, (meeting){warp, warp + 1, met.lanes, storage}, SIM_SUBGROUP,
                         reach >= SIM_SUBGROUP);
    }
    FOR_EACH_WARP (warp, met) { // it also releases what it has just acquired, to those not here
        bool are_all_here = fence.acquires && !(warp->all & ~met.lanes);
        release(order, warp, met.lanes & warp->all, fence,
                are_all_here ? ~ls_sim_scopes_within(execution) : ~0U);
        ls_sim_note_semantics(order, warp, met.lanes & warp->all, fence, true);
    }
}

void ls_sim_order_warp_barrier(sim_order *order, const sim_warp *warp, sim_semantics semantics) {
    if (order->classes)
        meet(order, (meeting){warp, warp + 1, warp->active & ~warp->helpers}, SIM_SUBGROUP,
             semantics);
}

// The usual barrier() puts all of shared memory behind everyone, and needs no sets for that. One
// that only some reach is an error already, and counts as if all had.
void ls_sim_order_barrier(sim_order *order, sim_semantics semantics) {
    const sim_machine *m = order->m;
    sim_resident *resident = order->resident;
    bool settles = ls_sim_settles_shared_memory(&order->sharing, semantics);
    uint32_t simple = (uint32_t)(settles && !order->sharing.mixes_classes) << SIM_SHARED;
    if ((resident->dirty_classes | (semantics.classes & order->classes)) & ~simple)
        meet(order, (meeting){m->warps, m->warps + m->warp_count, UINT64_MAX}, SIM_WORKGROUP,
             semantics);
    if (simple)
        ls_sim_order_forget_class(order, SIM_SHARED);
    resident->last_barrier = ls_sim_tick(order);
    resident->barrier_classes = semantics.classes;
    resident->settled = settles ? order->clock : resident->settled;
    for (uint32_t i = 0; i < m->warp_count; i++)
        resident->times[i] = order->clock;
}
