#include "sim/observe/hazards/race_message.h"

#include "sim/observe/hazards/log.h"

static void advise_on_race(sim_hazard *hazard, const sim_race *race) {
    const sim_side *sides = race->sides;
    sim_space space = race->request->pointer->variable->space;
    bool is_one_line = sides[0].line == sides[1].line,
         both_write = sides[0].writes && sides[1].writes;
    hazard->why =
        race->is_same_value ? "they write the same value, which is harmless on today's GPUs, but "
                              "Vulkan promises nothing"
        : !race->is_within_group
            ? "workgroups run in any order, and barrier() waits only within one"
        : race->has_barrier_between ? "by itself, barrier() orders shared memory and nothing else"
        : race->is_within_warp      ? "either may go first: being in one warp orders nothing"
                               : "either may go first, so the result can change from run to run";
    if (sides[0].is_atomic && sides[1].is_atomic) {
        hazard->why = "an atomic of workgroup scope is not atomic to other workgroups";
        hazard->cure = "give it gl_ScopeDevice";
    } else if (race->lacks_only_coherent) {
        hazard->why = "fences and atomics order only coherent memory across workgroups";
        hazard->cure = "declare it `coherent`";
    } else if (race->has_barrier_between) {
        hazard->cure = space == SIM_IMAGE ? "call memoryBarrierImage() just before the barrier()"
                                          : "call memoryBarrierBuffer() just before the barrier()";
    } else if (is_one_line && both_write) {
        hazard->cure = "give each invocation its own element, let just one write it, or use an "
                       "atomic such as atomicAdd()";
    } else if (!race->is_within_group) {
        hazard->cure = "write to a separate buffer, or do the second access in a later pass; an "
                       "atomic orders them only with a fence on each side of it";
    } else if (space != SIM_SHARED) {
        hazard->cure = space == SIM_IMAGE
                           ? "put memoryBarrierImage() and barrier() between the two"
                           : "put memoryBarrierBuffer() and barrier() between the two";
    } else {
        hazard->cure = is_one_line
                           ? "put barrier() between one turn and the next; if they meet within "
                             "one turn, read into a variable, call barrier(), and then write"
                           : "put barrier() between the two, where every invocation reaches it";
    }
}

void ls_sim_report_race(sim_machine *m, const sim_race *race) {
    const sim_side *sides = race->sides;
    const ls_place *lines = m->program->lines.items;
    int lead = lines[sides[1].line].line - lines[sides[0].line].line;
    bool is_later = lead ? lead > 0 : sides[1].line > sides[0].line;
    uint32_t line = sides[is_later].line;
    sim_hazard *hazard = ls_sim_note_hazard(m, RESULTS_RACE, line, sides[!is_later].line,
                                            race->is_same_value     ? SIM_WARNING
                                            : race->is_within_group ? SIM_ERROR
                                                                    : SIM_ERROR_ACROSS_WORKGROUPS,
                                            1);
    if (!hazard)
        return;
    hazard->element = ls_sim_name_element(m, race->request->pointer->variable,
                                          race->request->region, race->offset, SIM_ALL_THE_WAY);
    hazard->variable = race->request->pointer->variable;
    SIM_SAY(hazard, "race on %s:", hazard->element.text);
    for (size_t i = 0; i < 2; i++)
        SIM_SAY(hazard, " %s %s%s it on %s%s", ls_sim_name_invocation(m, sides[i].who).text,
                sides[i].is_atomic ? "atomically " : "", sides[i].writes ? "writes" : "reads",
                ls_sim_name_line(m, sides[i].line, line).text,
                i ? ", with nothing to order them" : ", and");
    advise_on_race(hazard, race);
    if (m->draw && !race->is_same_value)
        hazard->why = "a draw's vertices, primitives and fragments are shaded in any order";
    if (m->draw)
        hazard->cure = "give each its own element, use an atomic, or read it in a later pass";
    for (size_t i = 0; i < 2; i++) {
        const sim_side *side = &sides[i == is_later];
        hazard->sides[i].who = ls_sim_name_invocation(m, side->who);
        hazard->sides[i].writes = side->writes;
    }
}
