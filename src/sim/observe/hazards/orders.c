// Tells the search of orders whether it has anything to look for.
//
// Without a race, invocations learn of their order only through atomics. Even those tell nothing if
// they commute and nobody looks at what they return, as in a histogram: every order then leaves the
// same memory, and has the same accesses ordered in the same way.
#include "sim/observe/hazards/orders.h"

#include "sim/draw/draw.h"
#include "sim/observe/hazards/log.h"

#include <stdlib.h>

// From the least likely to be at fault to the most.
typedef enum cause {
    NONE,
    SYNCHRONIZES,
    LAST_WINS,
    MIXED,
    ROUNDS,
    TICKET,
    FIRST_WINS,
    READS
} cause;

static const sim_advice words[] = {
    [SYNCHRONIZES] = {"what this atomic orders depends on which invocation reaches it first",
                      "use what it returns to tell whether the others have been there"},
    [LAST_WINS] = {"the invocation that comes last decides what stays, and any may come last",
                   "pick the winner by its value, with atomicMin or atomicMax"},
    [MIXED] = {"atomics of different kinds meet in one place, and these do not commute",
               "keep to one kind there, or finish one kind before the next: with a barrier, or in "
               "an earlier pass"},
    [ROUNDS] = {"each addition of floats rounds, so the sum depends on their order, and atomics "
                "promise none",
                "allow for that with a tolerance; for the same bits every time, add in a fixed "
                "tree, or add integers"},
    [TICKET] =
        {"the numbers that an atomic hands out go to whoever comes first",
         "that is fine for a list whose order does not matter; otherwise sort it afterwards, "
         "or get each slot from a prefix sum"},
    [FIRST_WINS] = {"invocations get past this atomic in any order: a lock or a loop of "
                    "atomicCompSwap keeps them apart, but does not line them up",
                    "make their updates commute (additions of floats do not, since each rounds), "
                    "or combine them in a fixed order"},
    [READS] = {"this may run before or after another invocation's write, and sees either value",
               "wait in a loop until the value says that it is ready, or read it in a later pass"},
};

// An atomic operation that has run, on one resource.
typedef struct site {
    const sim_op *op;
    const void *resource; // NULL for shared memory
    size_t first, end;    // the bytes that it has reached lie between these
    bool has_changed;
} site;

typedef struct order_watcher {
    sim_machine *m;
    LS_VECTOR(site) sites;
} order_watcher;

static bool is_atomic(const sim_op *op) {
    return op->kind == SIM_OP_MEMORY && op->access->atomic;
}

static bool is_subgroup_built_in(const sim_program *program, const sim_variable *variable) {
    for (size_t i = 0; i < program->built_ins.count; i++) {
        SpvBuiltIn kind = program->built_ins.items[i].kind;
        if (program->built_ins.items[i].variable == variable)
            return (kind >= SpvBuiltInSubgroupSize &&
                    kind <= SpvBuiltInSubgroupLocalInvocationId) ||
                   (kind >= SpvBuiltInSubgroupEqMask && kind <= SpvBuiltInSubgroupLtMask);
    }
    return false;
}

static bool uses_subgroups(const sim_program *program, const sim_op *op) {
    return op->kind == SIM_OP_SUBGROUP || op->kind == SIM_OP_WARP_BARRIER ||
           (op->kind == SIM_OP_FENCE && op->semantics.scope == SIM_SUBGROUP) ||
           (op->kind == SIM_OP_MEMORY && op->access->pointer.coherence.scope == SIM_SUBGROUP) ||
           (op->kind == SIM_OP_LOCAL &&
            is_subgroup_built_in(program, op->access->pointer.variable));
}

// The last operation on subgroups before the write, or else the first use of them.
ls_blame ls_sim_blame_subgroups(const sim_machine *m, const sim_op *writer) {
    const sim_program *program = m->program;
    const sim_op *found = NULL;
    for (const sim_op *op = program->ops.items; op < program->ops.items + program->ops.count; op++)
        if (found ? op->kind == SIM_OP_SUBGROUP && (!writer || op < writer)
                  : uses_subgroups(program, op))
            found = op;
    if (!found)
        return (ls_blame){0};
    return (ls_blame){program->lines.items[found->line],
                      "a subgroup has 32 lanes on some devices, and 4, 8, 16 or 64 on others",
                      "work from gl_SubgroupSize and gl_NumSubgroups, and allow for more subgroups "
                      "than one has lanes"};
}

// The operations that may run after this one begin here: with its outermost loop, if it has one.
static const sim_op *earliest_after(const sim_program *program, const sim_op *op) {
    const sim_op *earliest = op;
    for (size_t i = 0; i < program->loops.count; i++) {
        const sim_loop *loop = &program->loops.items[i];
        const sim_op *top = program->ops.items + program->blocks.items[loop->first_block].first_op;
        if (top < earliest &&
            op < program->ops.items + program->blocks.items[loop->merge_block].first_op)
            earliest = top;
    }
    return earliest;
}

// The classes of storage, as in sim_semantics.
static uint32_t acquired_by(const sim_op *op) {
    if (op->kind != SIM_OP_FENCE && op->kind != SIM_OP_WARP_BARRIER && op->kind != SIM_OP_BARRIER)
        return 0;
    return op->semantics.acquires ? op->semantics.classes : 0;
}

// With a later fence, an atomic acquires whatever was released to it by then, though its value is
// ignored. In shared memory that adds nothing to a barrier that comes with the fence.
static bool may_acquire(const sim_program *program, const sim_op *atomic) {
    const sim_op *end = program->ops.items + program->ops.count;
    bool is_shared = atomic->access->pointer.variable->space == SIM_SHARED;
    for (const sim_op *op = earliest_after(program, atomic); op < end; op++) {
        const sim_op *next = op;
        while (next->kind == SIM_OP_FENCE)
            next++;
        if (is_shared ? acquired_by(op) && next->kind != SIM_OP_BARRIER
                      : acquired_by(op) & ~(1U << SIM_SHARED))
            return true;
    }
    return atomic->access->semantics.acquires;
}

static bool adds(const sim_op *op) {
    return op->number == SpvOpIAdd || op->number == SpvOpISub;
}

static bool commute(const site *a, const site *b) {
    return a->resource != b->resource || a->end <= b->first || b->end <= a->first ||
           (a->op->access->bytes == b->op->access->bytes &&
            (a->op->number == b->op->number || (adds(a->op) && adds(b->op))));
}

static bool meets_another_kind(const sim_machine *m, const site *own) {
    for (size_t stage = 0; stage < (m->draw ? LS_COUNT(m->draw->machines) : 1); stage++) {
        const sim_machine *peer = m->draw ? &m->draw->machines[stage] : m;
        const order_watcher *other =
            peer->audience.observers ? ls_sim_observer_state(peer, &ls_sim_order_watcher) : NULL;
        for (size_t i = 0; other && i < other->sites.count; i++)
            if (!commute(own, &other->sites.items[i]))
                return true;
    }
    return false;
}

static cause cause_of(const sim_machine *m, const site *at) {
    const sim_access *access = at->op->access;
    bool is_used = !access->parts[0].is_unused;
    if (access->atomic == SIM_ATOMIC_LOAD || (is_used && !at->has_changed))
        return READS;
    if (access->atomic != SIM_ATOMIC_COMBINE)
        return is_used || access->atomic == SIM_ATOMIC_COMPARE ? FIRST_WINS : LAST_WINS;
    if (ls_scalar_is_real(access->parts[0].scalar))
        return at->op->number == SpvOpFAdd ? ROUNDS : LAST_WINS; // of 0 and -0, or of NaNs
    if (is_used)
        return adds(at->op) ? TICKET : READS;
    return meets_another_kind(m, at)         ? MIXED
           : may_acquire(m->program, at->op) ? SYNCHRONIZES
                                             : NONE;
}

// The writer itself, if its order decides what it leaves; else the likeliest of those before it.
ls_blame ls_sim_blame_order(const sim_machine *m, const sim_op *writer) {
    enum { BEFORE = READS + 1, ITSELF = 2 * BEFORE };
    const order_watcher *watcher = ls_sim_observer_state(m, &ls_sim_order_watcher);
    ls_blame blame = {0};
    for (size_t i = 0, best = 0; watcher && i < watcher->sites.count; i++) {
        const sim_op *op = watcher->sites.items[i].op;
        cause found = cause_of(m, &watcher->sites.items[i]);
        size_t rank = found + (writer && op == writer && found > LAST_WINS ? ITSELF
                               : !writer || op <= writer                   ? BEFORE
                                                                           : 0);
        if (found == NONE || rank < best)
            continue;
        best = rank;
        blame = (ls_blame){m->program->lines.items[op->line], words[found].why, words[found].cure};
    }
    return blame;
}

static bool start(void *self, sim_machine *m) {
    (void)self;
    const sim_program *program = m->program;
    bool has_atomics = false;
    for (size_t i = 0; i < program->ops.count; i++) {
        has_atomics |= is_atomic(&program->ops.items[i]);
        m->probe->findings->uses_subgroups |= uses_subgroups(program, &program->ops.items[i]);
    }
    return has_atomics;
}

static void memory_request(void *self, const sim_request *request) {
    order_watcher *watcher = self;
    if (!request->is_atomic || !request->lanes)
        return;
    site *at = watcher->sites.items, *end = at + watcher->sites.count;
    while (at < end && (at->op != request->op || at->resource != request->region->resource))
        at++;
    if (at == end) {
        site first = {request->op, request->region->resource, SIZE_MAX};
        if (!SIM_APPEND(watcher->m, &watcher->sites, first))
            return;
        at = &watcher->sites.items[watcher->sites.count - 1];
    }
    at->has_changed |= request->changes != 0;
    SIM_FOR_EACH_LANE (lane, request->lanes) {
        size_t offset = request->region->start + request->offsets[lane];
        at->first = LS_MIN(at->first, offset);
        at->end = LS_MAX(at->end, offset + request->op->access->bytes);
    }
}

static void report(void *self) {
    const sim_machine *m = ((order_watcher *)self)->m;
    bool *matters = &m->probe->findings->has_ordered_atomics;
    *matters = *matters || ls_sim_blame_order(m, NULL).why;
}

static void finish(void *self) {
    free(((order_watcher *)self)->sites.items);
}

const sim_observer ls_sim_order_watcher = {
    .size = sizeof(order_watcher),
    .start = start,
    .report = report,
    .finish = finish,
    .on.memory_request = memory_request,
};
