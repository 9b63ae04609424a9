// Why two accesses race, and the cure that fits that cause.
#include "sim/observe/races/race.h"

// The same words for shared memory, buffers and images, with each one's fence.
#define BY_SPACE(space, before, after)                                                             \
    ((space) == SIM_SHARED   ? before "memoryBarrierShared()" after                                \
     : (space) == SIM_BUFFER ? before "memoryBarrierBuffer()" after                                \
                             : before "memoryBarrierImage()" after)

#define WITH_COHERENT(site, before, after)                                                         \
    ((site)->coherence.is_non_private                                                              \
         ? BY_SPACE((site)->space, before, after)                                                  \
         : BY_SPACE((site)->space, "declare it `coherent`, and " before, after))

// Whether the earlier was released to the later invocation, which has only not acquired it.
static bool was_seen(sim_order *order, const sim_race *race, sim_moment moment) {
    size_t storage = race->later->site->space;
    if (!(order->resident->seen_classes >> storage & 1))
        return false;
    const sim_knowledge *own =
        &ls_sim_knowledge(order, storage, race->later->warp)[race->later->lane];
    for (size_t scope = 0; scope < SIM_SCOPES; scope++)
        for (size_t carrier = 0; carrier < SIM_CLASSES; carrier++)
            if (!ls_sim_set_lacks(&order->histories[storage], own->seen[scope][carrier], moment,
                                  SIM_BY_CUSTOM))
                return true;
    return false;
}

static sim_advice advise_on_barrier(const sim_order *order, const sim_race *race,
                                    bool was_released) {
    const sim_site *y = race->later->site;
    if (y->space == SIM_SHARED)
        return (sim_advice){
            "the barrier between them makes them wait, but its memory semantics do not "
            "order shared memory for both",
            "use barrier(), or give it gl_ScopeWorkgroup, gl_StorageSemanticsShared and "
            "gl_SemanticsAcquireRelease"};
    if (order->resident->barrier_classes >> y->space & 1)
        return (sim_advice){
            "the barrier between them names this storage, but does not both release and "
            "acquire it for the workgroup",
            "give it gl_ScopeWorkgroup and gl_SemanticsAcquireRelease"};
    if (y->is_plain_glsl)
        return (sim_advice){"by itself, barrier() orders shared memory and nothing else",
                            WITH_COHERENT(y, "call ", " just before the barrier()")};
    return (sim_advice){
        was_released ? "under the Vulkan memory model barrier() acquires only shared memory"
                     : "by itself, barrier() orders shared memory and nothing else",
        WITH_COHERENT(
            y, "call ",
            " both before and after the barrier(), or name this storage in a controlBarrier()")};
}

// They are in different workgroups, and the shader has atomics that might have joined them.
static sim_advice advise_on_handover(sim_order *order, const sim_race *race, sim_moment moment) {
    sim_space space = race->later->site->space;
    uint32_t scopes = order->sharing.scopes[space];
    if (scopes && !(scopes >> SIM_DEVICE & 1))
        return (sim_advice){"the fences reach no further than their own workgroup",
                            BY_SPACE(space, "use ", ", or gl_ScopeDevice")};
    bool ran_ahead = !race->site->writes && race->site->line > race->later->site->line;
    if (ran_ahead || ls_sim_was_offered(order, space, moment))
        return (sim_advice){
            "workgroups run in any order, and nothing makes the one wait until the other "
            "has been there",
            "go on only when an atomic's result shows that it has, with a fence on each "
            "side of the atomic; a workgroup's number shows nothing"};
    return (sim_advice){
        "an atomic hands over only what a fence has released before it; that fence must "
        "reach other workgroups, and cover the atomic's storage too",
        BY_SPACE(space, "call ",
                 " between the first access and its atomic, and again between the other "
                 "atomic and the second; memoryBarrier() covers all storage")};
}

// As in `count[k]++`: their line reaches the variable by one pointer alone, both ways.
static bool is_update(const sim_program *program, const sim_race *race) {
    const sim_pointer *own = race->request->pointer;
    uint32_t line = race->site->line;
    bool reads = false, writes = false;
    for (size_t i = 0; line == race->later->site->line && i < program->ops.count; i++) {
        const sim_op *op = &program->ops.items[i];
        if (op->kind != SIM_OP_MEMORY || op->line != line ||
            op->access->pointer.variable != own->variable)
            continue;
        const sim_pointer *other = &op->access->pointer;
        if (op->access->atomic || other->offset != own->offset || other->moved != own->moved)
            return false;
        *(op->access->writes ? &writes : &reads) = true;
    }
    return reads && writes;
}

static sim_advice advise_on_mixture(const sim_site *plain) {
    return (sim_advice){
        "an atomic is safe only from other atomics, and workgroups run in any order",
        plain->writes
            ? "write it with atomicExchange(); but to start a total, set it in an earlier pass"
            : "read it with atomicOr(..., 0); but for a final total, read it in a later pass"};
}

// Nothing was meant to order them.
static const char *first_cure(const sim_order *order, const sim_race *race) {
    const sim_site *x = race->site, *y = race->later->site;
    if (x->line == y->line && x->writes && y->writes)
        return "give each invocation its own element, let just one write it, or use an atomic such "
               "as atomicAdd()";
    if (race->distance == SIM_DEVICE)
        return "write to a separate buffer, or do the second access in a later pass; an atomic "
               "orders them only with a fence on each side of it";
    if (y->space != SIM_SHARED)
        return y->is_plain_glsl ? WITH_COHERENT(y, "put ", " and barrier() between the two")
                                : WITH_COHERENT(y, "put barrier() between the two, with ",
                                                " before and after it");
    if (x->line != y->line)
        return "put barrier() between the two, where every invocation reaches it";
    return order->m->program->loops.count
               ? "put barrier() between one turn and the next; if they meet within one turn, read "
                 "into a variable, call barrier(), and then write"
               : "split the line, and put barrier() between its read and its write; if both update "
                 "one element, use an atomic such as atomicAdd()";
}

static sim_advice advise_on_unordered(sim_order *order, const sim_race *race) {
    const sim_site *x = race->site, *y = race->later->site;
    sim_moment moment = {race->moment.warp, race->moment.time, ls_sim_bit(race->ruling.lane)};
    sim_scope distance = race->distance;
    bool was_released = was_seen(order, race, moment);
    if (x->size && y->size)
        return x->size != y->size
                   ? (sim_advice){"atomics of different sizes are not atomic to each other",
                                  "use one size at that place"}
                   : (sim_advice){"an atomic is atomic only to those within its scope",
                                  "give both a scope that includes the other, such as "
                                  "gl_ScopeDevice"};
    if (distance <= SIM_WORKGROUP && moment.time < order->resident->last_barrier)
        return advise_on_barrier(order, race, was_released);
    if (was_released)
        return (sim_advice){
            "the first was released to the second, which has not acquired it",
            BY_SPACE(y->space, "call ",
                     " after the atomic; a fence must acquire, reach both, and cover "
                     "the atomic's storage too")};
    if (order->m->draw)
        return (sim_advice){
            x->stage == y->stage
                ? "a draw's vertices, primitives and fragments are shaded in any order"
                : "the stages of a draw overlap, and only their inputs and outputs are "
                  "ordered",
            x->stage == y->stage
                ? "give each its own element, use an atomic, or read it in a later pass"
                : "pass the value on as an output, or use it in a later pass"};
    bool has_far_atomics =
        order->sharing.atomic_scopes[SIM_BUFFER] | order->sharing.atomic_scopes[SIM_IMAGE];
    if (distance == SIM_DEVICE && has_far_atomics && !x->size && !y->size &&
        (x->coherence.is_non_private || order->sharing.scopes[y->space]))
        return advise_on_handover(order, race, moment);
    if (distance == SIM_DEVICE && (x->size || y->size))
        return advise_on_mixture(x->size ? y : x);
    if (is_update(order->m->program, race))
        return (sim_advice){
            "each reads it and writes it back, so one update can undo the other",
            "use an atomic such as atomicAdd(), or give each invocation its own element"};
    return (sim_advice){distance == SIM_DEVICE
                            ? "workgroups run in any order, and barrier() waits only within one"
                        : distance == SIM_SUBGROUP
                            ? "either may go first: being in one warp orders nothing"
                            : "either may go first, so the result can change from run to run",
                        first_cure(order, race)};
}

#define TOLERATED(race, why)                                                                       \
    ((race)->ruling.works_anyway && (race)->later->site->is_plain_glsl                             \
         ? "this works on today's GPUs, but " why                                                  \
         : why)

static sim_advice advise_on_cause(sim_order *order, const sim_race *race) {
    const sim_site *y = race->later->site;
    switch (race->ruling.cause) {
    case SIM_PRIVATE:
        return (sim_advice){
            TOLERATED(race, "Vulkan lets fences and barriers order only coherent memory"),
            y->space == SIM_SHARED ? "make both accesses non-private" : "declare it `coherent`"};
    case SIM_NARROWLY_COHERENT:
        if (race->site->coherence.scope < race->distance ? race->site->size : y->size)
            return (sim_advice){"an atomic is made available and visible only within its own scope",
                                "give it a scope that includes the other, such as gl_ScopeDevice"};
        return (sim_advice){
            "the write must be made available, and then visible, in a scope that "
            "includes both; a qualifier such as `workgroupcoherent` reaches only as far as it says",
            "declare it `coherent`, or add gl_SemanticsMakeAvailable to the release and "
            "gl_SemanticsMakeVisible to the acquire"};
    case SIM_TWO_REFERENCES:
        return (sim_advice){
            TOLERATED(race,
                      "Vulkan orders two bindings of one memory only from one pass to the next"),
            "use one binding, or one kind of reference, for both"};
    case SIM_FENCE_IS_ANOTHERS:
        return (sim_advice){
            TOLERATED(race, "Vulkan lets a fence serve only the atomics of its own invocation"),
            BY_SPACE(y->space, "call ",
                     " in the invocation that does the atomic, between that and the "
                     "barrier()")};
    case SIM_AFTER_LAST_ATOMIC:
        return (sim_advice){
            TOLERATED(race,
                      "a fence releases only what is before it, which the atomic itself is not"),
            "use an atomic here too, such as atomicExchange() or atomicOr(..., 0)"};
    default: return advise_on_unordered(order, race);
    }
}

sim_advice ls_sim_advise_on_race(sim_order *order, const sim_race *race) {
    sim_advice found = advise_on_cause(order, race);
    if (race->site->is_unused || race->later->site->is_unused)
        return (sim_advice){
            "the whole vector is loaded, even where a swizzle or a member picks part of "
            "it; this part is not used, so no result depends on the race",
            "load just the components that you need, one by one, or write to a "
            "separate buffer"};
    if (race->is_same_value && !race->ruling.works_anyway)
        found.why = "they write the same value, which is harmless on today's GPUs, but Vulkan "
                    "promises nothing";
    return found;
}
