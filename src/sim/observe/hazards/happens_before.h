// What is ordered on every GPU: the happens-before of Vulkan's memory model.
//
// A clock ticks at each fence and barrier, and every access is stamped with it. An invocation's
// fence *covers* its earlier accesses. A barrier *publishes* what is covered to the workgroup, and
// an atomic *releases* it to whoever sees that atomic and then fences. Shared memory needs no fence
// before a barrier.
//
// A worked example. A is in workgroup 0 and B in workgroup 1, and `data` and `flag` are coherent.
//
//   clock  who  does                       and so
//     1    A    data = 42                  the shadow of `data` notes (A, time 1)
//     2    A    memoryBarrierBuffer()      A.covered = 2: its accesses before time 2
//     2    A    atomicExchange(flag, 1)    node 1 = {who A, covered 2} now hangs on `flag`
//     3         (workgroup 1 begins)
//     3    B    atomicAdd(flag, 0)         B.seen = node 1
//     4    B    memoryBarrierBuffer()      B.acquired = node 1
//     4    B    reads data                 is (A, time 1) before this?
//
// No barrier lies between them, so ls_sim_is_behind says no. ls_sim_was_acquired then searches from
// B.acquired, and finds node 1, which is A's and covers time 1, since 1 < 2. So there is no race.
// Without A's fence the atomic releases nothing, and without B's, B.acquired stays empty. Either
// way it is a race, although the write did run first.
#pragma once

#include "sim/machine/machine.h"

// A kind of memory, as seen from within the workgroup or from the others.
enum { SIM_FROM_AFAR = 2, SIM_CHANNELS = SIM_IMAGE + SIM_FROM_AFAR + 1 };

// Each time means "its accesses before then".
typedef struct sim_clocks {
    uint32_t covered[SIM_CHANNELS], published[SIM_IMAGE + 1];
    uint32_t seen;                   // the releases that its atomics have come upon: a node
    uint32_t acquired[SIM_CHANNELS]; // those of them that a fence has followed
} sim_clocks;

// Releases form a graph. A node stands for its own release, if it has one, and for all that its
// parents stand for. Parents are older, and node 0 is nothing.
typedef struct sim_node {
    uint32_t time, parents[2];
    uint32_t search; // the last one that reached it

    uint32_t who, covered[SIM_CHANNELS];
    uint32_t earlier_of_group;
    // It also carries what barriers had put behind its invocation, in the channels of these bits.
    uint32_t channels, last_warp_barrier;
    const uint32_t (*published)[2]; // by each of its workgroup, for buffers and images
} sim_node;

typedef struct sim_order {
    sim_machine *m;
    uint32_t clock, workgroup_began, last_barrier;
    sim_clocks *clocks; // of the running workgroup's invocations
    uint32_t *met; // for each of them and each lane of its warp: until when that lane is behind it
    uint32_t fenced_channels, published_channels; // bits: by any of the workgroup; before a barrier
    bool has_new_fences;
    const uint32_t (*snapshot)[2]; // of `published`, once a release has needed it

    LS_VECTOR(sim_node) nodes;
    LS_VECTOR(uint32_t) last_release; // of each workgroup, up to the last that has made one
    struct sim_chain {
        uint64_t address; // plus 1
        uint32_t node;
    } * chains; // a hash table: what an atomic at each address would see
    size_t chain_count, chain_capacity;
    uint32_t search, first_valid_search, search_root, search_reached;
    uint64_t steps; // of all searches
} sim_order;

// An earlier access.
typedef struct sim_past {
    uint32_t who, time;
    bool is_atomic;
} sim_past;

void ls_sim_order_init(sim_order *order, sim_machine *m);
void ls_sim_order_finish(sim_order *order);

// The first four are handlers of events, whose `self` is the order.
void ls_sim_order_begin_workgroup(void *self, uint32_t turn);
void ls_sim_order_fence(void *self, const sim_warp *warp, uint32_t bits);
void ls_sim_order_barrier(void *self, uint32_t line, sim_arrivals arrivals);
void ls_sim_order_warp_barrier(void *self, const sim_warp *warp);
void ls_sim_order_atomic(sim_order *order, const sim_request *request);

// Whether fences and atomics order it before what `invocation` of this workgroup does now.
bool ls_sim_was_acquired(sim_order *order, sim_past past, sim_space space, uint32_t invocation);

// Whether program order or a barrier does.
static inline bool ls_sim_is_behind(const sim_order *order, sim_past past, sim_space space,
                                    uint32_t invocation) {
    uint32_t other = past.who - order->m->turn * order->m->invocations;
    if (other == invocation || other >= order->m->invocations)
        return other == invocation;
    return past.time < order->clocks[other].published[space] ||
           (order->met && (other ^ invocation) < order->m->warp_size &&
            past.time < order->met[invocation * order->m->warp_size + other % order->m->warp_size]);
}
