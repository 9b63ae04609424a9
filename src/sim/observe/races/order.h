// What is ordered on every GPU, by the appendix "Memory Model" of Vulkan's specification.
//
//   happens_before.c   fences and barriers
//   atomics.c          release sequences, by which an atomic passes a release on
//   availability.c     chains of operations that make a write available, and then visible
//   location_order.c   from all these, whether two accesses race
//
// For each class of storage, every invocation knows a set: the accesses that happen before its next
// step. A *release* offers that set, and its own accesses so far. An atomic or a barrier carries
// the offer to another invocation, which has then *seen* it. An *acquire* adds it to what that one
// knows. All three must be of the right class, and have a scope that includes both invocations.
//
// A worked example. A is in workgroup 0 and B in workgroup 1, and `data` and `flag` are coherent.
//
//   clock  who  does                       and so
//     1    A    data = 42                  the shadow of `data` notes (A, time 1)
//     2    A    memoryBarrierBuffer()      A.released = its accesses before time 2
//     2    A    atomicExchange(flag, 1)    set 1 = {A before 2} now hangs on `flag`
//     3    B    atomicAdd(flag, 0)         B.seen = set 1
//     4    B    memoryBarrierBuffer()      B.known = set 1
//     4    B    reads data                 is (A, time 1) in B.known?
//
// It is, since 1 < 2, so there is no race. Without A's fence the atomic carries nothing, and
// without B's, B.known stays empty. Either way it is a race, although the write did run first.
#pragma once

#include "sim/observe/races/history.h"
#include "sim/observe/table.h"

#define SIM_FOR_EACH_BIT SIM_FOR_EACH_LANE

// What one invocation has of one class. The tables go by scope, and then by the class of the
// atomic that carries the offer, which both fences must also name.
typedef struct sim_knowledge {
    sim_set known;
    sim_set seen[SIM_SCOPES][SIM_CLASSES];
    struct sim_release {
        uint32_t time; // 0 if there is none
        sim_set known;
    } released[SIM_SCOPES][SIM_CLASSES];
    sim_set lent; // others' releases from before a barrier, which by custom its atomics carry too
} sim_knowledge;

// A workgroup that is resident.
typedef struct sim_resident {
    uint32_t first_warp, warp_count;        // none while the seat is empty
    uint32_t *times;                        // by warp: what its accesses are stamped with
    sim_knowledge *knowledge[SIM_CLASSES];  // by invocation
    uint32_t dirty_classes, seen_classes;   // bits: where that is not all zeros; has any `seen`
    uint32_t last_barrier, barrier_classes; // when it opened, and what its semantics named
    uint32_t settled;    // all its accesses to shared memory before this are behind everyone
    bool has_met_others; // through an atomic

    bool was_alone; // and then, how much there was before it, since what it adds may be thrown away
    size_t nodes_before[SIM_CLASSES], links_before;
} sim_resident;

// What an instruction does to one place. No padding, so that two can be compared as bytes.
typedef struct sim_site {
    uint32_t line;
    uint8_t stage, space;
    uint8_t reference; // the binding that it goes through
    uint8_t size;      // of an atomic, in bytes; else 0
    sim_coherence coherence;
    bool reads, writes, is_unused, is_plain_glsl, spare[2];
} sim_site;

// One lane's access, now.
typedef struct sim_visitor {
    const sim_site *site;
    const sim_warp *warp;
    uint32_t lane;
    uint64_t address;
} sim_visitor;

typedef struct sim_order {
    sim_machine *m;         // that is running: a draw's stages share one order
    sim_resident *resident; // likewise
    sim_sharing sharing;    // of all the stages
    uint32_t classes;       // bits: those that need a history
    uint32_t clock;
    sim_resident residents[SIM_MOST_RESIDENTS];
    sim_history histories[SIM_CLASSES];
    sim_table sequences;
    LS_VECTOR(struct sim_link) links; // the operations of availability and visibility
    sim_table newest_links;
} sim_order;

static inline uint32_t ls_sim_tick(sim_order *order) {
    if (order->clock == UINT32_MAX - 1)
        ls_sim_fail_memory(order->m);
    return order->clock += order->clock < UINT32_MAX;
}

// A bit for each scope up to this one.
static inline uint32_t ls_sim_scopes_within(uint32_t scope) {
    return (2U << scope) - 2;
}

// Across the dispatch or the draw.
static inline uint32_t ls_sim_warp_number(const sim_order *order, const sim_warp *warp) {
    return order->resident->first_warp + warp->index;
}

static inline sim_moment ls_sim_now(const sim_order *order, const sim_warp *warp, sim_mask lanes) {
    return (sim_moment){ls_sim_warp_number(order, warp), order->resident->times[warp->index],
                        lanes};
}

// The least scope that includes two invocations, given their warps.
static inline sim_scope ls_sim_distance(const sim_order *order, uint32_t warp, uint32_t own_warp) {
    const sim_resident *resident = order->resident;
    return warp == own_warp                                     ? SIM_SUBGROUP
           : warp - resident->first_warp < resident->warp_count ? SIM_WORKGROUP
                                                                : SIM_DEVICE;
}

static inline sim_set ls_sim_known(const sim_order *order, size_t storage, const sim_warp *warp,
                                   uint64_t lane) {
    return order->resident->dirty_classes >> storage & 1
               ? order->resident->knowledge[storage][warp->first_invocation + lane].known
               : 0;
}

// residents.c. Before each event, follow the machine that tells of it.
void ls_sim_order_init(sim_order *order, sim_machine *m);
void ls_sim_order_finish(sim_order *order);
void ls_sim_order_begin_workgroup(sim_order *order);
void ls_sim_order_end_workgroup(sim_order *order);
void ls_sim_order_forget_class(sim_order *order, sim_space space);
sim_knowledge *ls_sim_knowledge(sim_order *order, size_t storage,
                                const sim_warp *warp);            // to change
bool ls_sim_is_orphan(const sim_order *order, sim_moment moment); // nothing to come is after it
uint32_t ls_sim_who_was(const sim_order *order, uint32_t warp, uint32_t lane); // as ls_sim_who

static inline void ls_sim_order_follow(sim_order *order, sim_machine *m) {
    order->m = m;
    order->resident = &order->residents[m->seat];
}

// happens_before.c
void ls_sim_order_fence(sim_order *order, const sim_warp *warp, sim_semantics semantics);
void ls_sim_order_warp_barrier(sim_order *order, const sim_warp *warp, sim_semantics semantics);
void ls_sim_order_barrier(sim_order *order, sim_semantics semantics);

// atomics.c. An atomic reads, is judged like any access, and then writes. A plain write cuts the
// sequence short.
typedef struct sim_sequence {
    sim_set sets[SIM_CLASSES];
    uint32_t began;
    uint32_t warp, time; // this and the rest are of the last atomic to write there
    uint8_t lane, scope, reference;
} sim_sequence;

void ls_sim_atomic_reads(sim_order *order, const sim_visitor *v, sim_semantics semantics);
void ls_sim_atomic_writes(sim_order *order, const sim_visitor *v, sim_semantics semantics,
                          bool has_changed, bool must_remember);
void ls_sim_cut_sequence(sim_order *order, const sim_visitor *v);
const sim_sequence *ls_sim_find_sequence(const sim_order *order, const sim_visitor *v);
bool ls_sim_was_offered(sim_order *order, sim_space space, sim_moment moment); // to all; is slow

// availability.c. The first notes the operation that semantics ask for, if any, and the second
// that of a coherent access. The last gives those of a write's lanes that no chain brings to `v`.
void ls_sim_note_semantics(sim_order *order, const sim_warp *warp, sim_mask lanes,
                           sim_semantics semantics, bool is_visibility);
void ls_sim_note_coherent(sim_order *order, const sim_visitor *v, bool is_visibility);
sim_mask ls_sim_lacks_chain(sim_order *order, const sim_site *site, sim_moment write,
                            const sim_visitor *v);

// location_order.c
typedef enum sim_cause {
    SIM_NO_RACE,
    SIM_UNORDERED,
    SIM_PRIVATE,           // it happens before, but one of them is not coherent at all...
    SIM_NARROWLY_COHERENT, // ...or not far enough
    SIM_TWO_REFERENCES,
    SIM_FENCE_IS_ANOTHERS, // a barrier lies between a fence and its atomic
    SIM_AFTER_LAST_ATOMIC, // which is relaxed, so it orders not even itself
} sim_cause;

typedef struct sim_ruling {
    sim_cause cause;
    bool works_anyway; // on every GPU
    uint32_t lane;     // of the earlier ones, that races
} sim_ruling;

sim_ruling ls_sim_rule_on(sim_order *order, const sim_site *site, sim_moment earlier,
                          const sim_visitor *v);
