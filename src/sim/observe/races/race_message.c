#include "sim/observe/races/race_message.h"

#include "sim/draw/draw.h"
#include "sim/observe/hazards/log.h"

typedef struct advice {
    const char *why, *cure;
} advice;

// The same words for shared memory, buffers and images, with each one's fence.
#define BY_SPACE(space, before, after)                                                             \
    ((space) == SIM_SHARED   ? before "memoryBarrierShared()" after                                \
     : (space) == SIM_BUFFER ? before "memoryBarrierBuffer()" after                                \
                             : before "memoryBarrierImage()" after)

static sim_scope distance_of(const sim_order *order, const sim_race *race) {
    return ls_sim_distance(order, race->moment.warp, ls_sim_now(order, race->later->warp, 0).warp);
}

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

static advice advise_on_barrier(const sim_race *race, bool was_released) {
    const sim_site *y = race->later->site;
    if (y->space == SIM_SHARED)
        return (advice){
            "the barrier between them makes them wait, but its memory semantics do not "
            "order shared memory for both",
            "use barrier(), or give it gl_ScopeWorkgroup, gl_StorageSemanticsShared and "
            "gl_SemanticsAcquireRelease"};
    if (y->is_plain_glsl)
        return (advice){"by itself, barrier() orders shared memory and nothing else",
                        BY_SPACE(y->space, "call ", " just before the barrier()")};
    return (advice){was_released
                        ? "under the Vulkan memory model barrier() acquires only shared memory"
                        : "by itself, barrier() orders shared memory and nothing else",
                    BY_SPACE(y->space, "call ",
                             " both before and after the barrier(), or name this storage in a "
                             "controlBarrier()")};
}

// They are in different workgroups, and the shader has atomics that might have joined them.
static advice advise_on_handover(const sim_order *order, const sim_race *race, sim_moment moment) {
    sim_space space = race->later->site->space;
    uint32_t scopes = order->sharing.scopes[space];
    if (scopes && !(scopes >> SIM_DEVICE & 1))
        return (advice){"the fences reach no further than their own workgroup",
                        BY_SPACE(space, "use ", ", or gl_ScopeDevice")};
    if (!race->site->writes || ls_sim_history_holds(&order->histories[space], moment))
        return (advice){
            "workgroups run in any order, and nothing makes the one wait until the other "
            "has been there",
            "go on only when an atomic's result shows that it has, with a fence on each "
            "side of the atomic; a workgroup's number shows nothing"};
    return (advice){
        "an atomic hands over only what a fence has released before it, and that fence "
        "must cover the storage of both",
        BY_SPACE(space, "call ",
                 " between the first access and its atomic, and again between the other "
                 "atomic and the second; memoryBarrier() covers all storage")};
}

static advice advise_on_unordered(sim_order *order, const sim_race *race) {
    const sim_site *x = race->site, *y = race->later->site;
    sim_moment moment = {race->moment.warp, race->moment.time, ls_sim_bit(race->ruling.lane)};
    sim_scope distance = distance_of(order, race);
    bool is_one_line = x->line == y->line, was_released = was_seen(order, race, moment);
    if (x->size && y->size)
        return x->size != y->size
                   ? (advice){"atomics of different sizes are not atomic to each other",
                              "use one size at that place"}
                   : (advice){"an atomic is atomic only to those within its scope",
                              "give both a scope that includes the other, such as "
                              "gl_ScopeDevice"};
    if (distance <= SIM_WORKGROUP && moment.time < order->resident->last_barrier)
        return advise_on_barrier(race, was_released);
    if (was_released)
        return (advice){"the first was released to the second, which has not acquired it",
                        BY_SPACE(y->space, "call ",
                                 " after the atomic; a fence must acquire, reach both, and cover "
                                 "the atomic's storage too")};
    if (order->m->draw)
        return (advice){x->stage == y->stage
                            ? "a draw's vertices, primitives and fragments are shaded in any order"
                            : "the stages of a draw overlap, and only their inputs and outputs are "
                              "ordered",
                        x->stage == y->stage
                            ? "give each its own element, use an atomic, or read it in a later pass"
                            : "pass the value on as an output, or use it in a later pass"};
    advice general = {distance == SIM_DEVICE
                          ? "workgroups run in any order, and barrier() waits only within one"
                      : distance == SIM_SUBGROUP
                          ? "either may go first: being in one warp orders nothing"
                          : "either may go first, so the result can change from run to run"};
    bool has_far_atomics =
        order->sharing.atomic_scopes[SIM_BUFFER] | order->sharing.atomic_scopes[SIM_IMAGE];
    if (distance == SIM_DEVICE && has_far_atomics && !x->size && !y->size &&
        (x->coherence.is_non_private || order->sharing.scopes[y->space]))
        return advise_on_handover(order, race, moment);
    if (is_one_line && x->writes && y->writes)
        general.cure = "give each invocation its own element, let just one write it, or use an "
                       "atomic such as atomicAdd()";
    else if (distance == SIM_DEVICE)
        general.cure = "write to a separate buffer, or do the second access in a later pass; an "
                       "atomic orders them only with a fence on each side of it";
    else if (y->space != SIM_SHARED)
        general.cure = BY_SPACE(y->space, "put ", " and barrier() between the two");
    else
        general.cure = is_one_line
                           ? "put barrier() between one turn and the next; if they meet within "
                             "one turn, read into a variable, call barrier(), and then write"
                           : "put barrier() between the two, where every invocation reaches it";
    return general;
}

static advice advise_on_cause(sim_order *order, const sim_race *race) {
    const sim_site *y = race->later->site;
    switch (race->ruling.cause) {
    case SIM_PRIVATE:
        return (advice){race->ruling.works_anyway && y->is_plain_glsl
                            ? "this works on today's GPUs, but Vulkan lets fences and barriers "
                              "order only coherent memory"
                            : "fences, barriers and atomics order only coherent memory",
                        y->space == SIM_SHARED ? "make both accesses non-private"
                                               : "declare it `coherent`"};
    case SIM_NARROWLY_COHERENT:
        return (advice){
            distance_of(order, race) == SIM_DEVICE
                ? "it is not made available and visible as far as another workgroup: "
                  "`workgroupcoherent` reaches only its own"
                : "it is not made available and visible in a scope that includes both",
            "declare it `coherent`, or add gl_SemanticsMakeAvailable to the release and "
            "gl_SemanticsMakeVisible to the acquire"};
    case SIM_TWO_REFERENCES:
        return (advice){"they reach it through different bindings, which Vulkan orders only from "
                        "one pass to the next",
                        "use one binding for both"};
    case SIM_FENCE_IS_ANOTHERS:
        return (advice){"this works on today's GPUs, but Vulkan lets a fence serve only the "
                        "atomics of its own invocation",
                        BY_SPACE(y->space, "call ",
                                 " in the invocation that does the atomic, between that and the "
                                 "barrier()")};
    case SIM_AFTER_LAST_ATOMIC:
        return (advice){"this works on today's GPUs, but a fence releases only what is before it, "
                        "which the atomic itself is not",
                        "use an atomic here too, such as atomicExchange() or atomicOr(..., 0)"};
    default: return advise_on_unordered(order, race);
    }
}

static advice advise(sim_order *order, const sim_race *race) {
    advice found = advise_on_cause(order, race);
    if (race->site->is_unused || race->later->site->is_unused)
        return (advice){
            "the whole vector is loaded, even where a swizzle or a member picks part of "
            "it; this part is not used, so no result depends on the race",
            "load just the components that you need, one by one, or write to a "
            "separate buffer"};
    if (race->is_same_value && !race->ruling.works_anyway)
        found.why = "they write the same value, which is harmless on today's GPUs, but Vulkan "
                    "promises nothing";
    return found;
}

typedef struct side {
    const sim_site *site;
    sim_machine *m;
    uint32_t who;
} side;

static const ls_place *place_of(side of) {
    return &of.m->program->lines.items[of.site->line];
}

static void say_side(sim_hazard *hazard, side of, side told_at) {
    const sim_site *site = of.site;
    SIM_SAY(hazard, " %s %s%s on ", ls_sim_name_invocation(of.m, of.who).text,
            site->size ? "atomically " : "",
            site->writes      ? "writes it"
            : site->is_unused ? "loads the whole vector that holds it"
                              : "reads it");
    if (of.m == told_at.m)
        SIM_SAY(hazard, "%s", ls_sim_name_line(of.m, site->line, told_at.site->line).text);
    else
        SIM_SAY(hazard, "line %d of %s", place_of(of)->line, ls_path_name(place_of(of)->file));
}

// It is told at the later of its two lines. In plain GLSL, what no GPU minds is only a warning.
void ls_sim_report_race(sim_order *order, const sim_race *race) {
    sim_machine *m = order->m;
    const sim_site *x = race->site, *y = race->later->site;
    const side sides[2] = {{x, m->draw ? &m->draw->machines[x->stage] : m,
                            ls_sim_who_was(order, race->moment.warp, race->ruling.lane)},
                           {y, m, ls_sim_who(m, race->later->warp, race->later->lane)}};
    int lead = x->stage != y->stage ? y->stage - x->stage
                                    : place_of(sides[1])->line - place_of(sides[0])->line;
    bool is_later = lead ? lead > 0 : y->line > x->line;
    bool is_harmless =
        race->ruling.works_anyway || race->is_same_value || x->is_unused || y->is_unused;
    sim_hazard *hazard = ls_sim_note_hazard(
        sides[is_later].m, RESULTS_RACE, sides[is_later].site->line, place_of(sides[!is_later]),
        is_harmless && x->is_plain_glsl && y->is_plain_glsl ? SIM_WARNING
        : distance_of(order, race) == SIM_DEVICE            ? SIM_GRAVE_ERROR
                                                            : SIM_ERROR,
        1);
    if (!hazard)
        return;
    hazard->variable = race->request->pointer->variable;
    hazard->element = ls_sim_name_element(m, hazard->variable, race->request->region, race->offset,
                                          SIM_ALL_THE_WAY);
    SIM_SAY(hazard, "race on %s:", hazard->element.text);
    for (size_t i = 0; i < 2; i++) {
        say_side(hazard, sides[i], sides[is_later]);
        SIM_SAY(hazard, "%s",
                !i ? ", and"
                : race->ruling.cause == SIM_UNORDERED
                    ? ", with nothing to order them"
                    : ", and what lies between them does not order them");
        side told = sides[i == is_later];
        hazard->sides[i].who = ls_sim_name_invocation(told.m, told.who);
        hazard->sides[i].writes = told.site->writes;
    }
    advice words = advise(order, race);
    hazard->why = words.why;
    hazard->cure = words.cure;
}
