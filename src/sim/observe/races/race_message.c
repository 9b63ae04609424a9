// Tells of a race: between whom, where, and how grave it is.
#include "sim/draw/draw.h"
#include "sim/observe/races/race.h"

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
        : race->distance == SIM_DEVICE                      ? SIM_GRAVE_ERROR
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
    sim_advice words = ls_sim_advise_on_race(order, race);
    hazard->why = words.why;
    hazard->cure = words.cure;
}
