// What `explain` shows of a draw: its first vertices, and the history of some pixels.
#include "base/number.h"
#include "base/text.h"
#include "sim/draw.h"

#include <string.h>

#define APPEND(words, ...) ls_text_append(words, sizeof(words), __VA_ARGS__)

// From a lane's registers, or else from a vertex. Built-ins that nothing uses are left out.
static results_values describe(sim_machine *m, const sim_ports *ports, uint64_t lane,
                               sim_vertex vertex) {
    results_value *values = ls_sim_lasting(m, ports->count, sizeof *values);
    size_t count = 0;
    for (const sim_port *port = ports->items; values && port < ports->items + ports->count;
         port++) {
        char text[256] = "";
        bool is_unset =
            vertex ? port->key > SIM_BUILT_IN(SpvBuiltInPosition) && !vertex[port->places[0]]
                   : m->warps->states[port->reg].unset >> lane & 1;
        for (uint32_t row = 0; row < port->rows; row++) {
            uint32_t word = row << port->is_wide;
            uint64_t bits =
                vertex ? 0 : ls_sim_get(m->warps, port->reg + word, port->is_wide, lane);
            if (vertex)
                memcpy(&bits, vertex + port->places[0] + word, sizeof *vertex << port->is_wide);
            APPEND(text, "%s%s",
                   row              ? ", "
                   : port->rows > 1 ? "("
                                    : "",
                   ls_sim_name_scalar(port->scalar, bits).text);
        }
        APPEND(text, "%s", port->rows > 1 ? ")" : "");
        sim_text name = ls_sim_name_element(m, port->variable, NULL, port->offset, port->depth);
        if (!is_unset || port->key < SIM_BUILT_IN(0))
            values[count++] = (results_value){ls_sim_lasting_text(m, name.text),
                                              ls_sim_lasting_text(m, is_unset ? "unset" : text)};
    }
    return (results_values){values, count};
}

static results_vertex *add_vertex(sim_machine *m, const char *name) {
    results_recording *recording = &m->probe->findings->recording;
    results_vertex made = {m->probe->pass, m->program->stage, ls_sim_lasting_text(m, name)};
    m->draw->vertices_recorded[made.stage]++;
    return SIM_APPEND(m, &recording->vertices, made)
               ? &recording->vertices.items[recording->vertices.count - 1]
               : NULL;
}

static bool wants_vertex(const sim_machine *m) {
    return m->draw->vertices_recorded[m->program->stage] < RESULTS_VERTICES_KEPT;
}

void ls_sim_record_vertex(sim_machine *m, uint64_t lane) {
    results_vertex *vertex =
        wants_vertex(m)
            ? add_vertex(m, ls_sim_name_invocation(m, ls_sim_who(m, m->warps, lane)).text)
            : NULL;
    if (vertex) {
        vertex->inputs = describe(m, &m->program->inputs, lane, NULL);
        vertex->outputs = describe(m, &m->program->outputs, lane, NULL);
    }
}

void ls_sim_record_emitted(sim_machine *m, uint64_t lane) {
    const struct sim_emitter *emitter = &m->draw->emitters[lane];
    for (size_t i = 0; i < emitter->vertices && wants_vertex(m); i++) {
        sim_text name = ls_sim_name_invocation(m, ls_sim_who(m, m->warps, lane));
        APPEND(name.text, ", vertex %zu", i);
        results_vertex *vertex = add_vertex(m, name.text);
        if (vertex)
            vertex->outputs = describe(m, &m->program->outputs, lane,
                                       emitter->words.items + i * m->program->vertex_words);
    }
}

static bool is_within(ls_rect region, uint32_t x, uint32_t y) {
    return x - (uint32_t)region.x < region.width && y - (uint32_t)region.y < region.height;
}

bool ls_sim_keeps_history(const sim_draw *draw, uint32_t x, uint32_t y) {
    const ls_pixels *pixels = &draw->probe->pixels;
    uint32_t spacing = pixels->spacing;
    return is_within(pixels->chosen, x, y) || is_within(pixels->region, x, y) ||
           (spacing && x % spacing == spacing / 2 && y % spacing == spacing / 2);
}

static void read_color(const sim_draw *draw, const results_fragment *history, uint32_t coverage,
                       double color[4]) {
    if (draw->command->desc.colors[0])
        ls_sim_load_texel(
            draw->command->desc.colors[0],
            (sim_texel_at){history->x, history->y, .sample = ls_sim_first_lane(coverage)}, color);
}

static void tell_shading(sim_machine *m, uint64_t lane, results_fragment *history,
                         results_quota *quota, uint32_t most_visits) {
    const sim_trace *trace = &m->traces[lane];
    size_t count =
        LS_MIN(LS_MIN(trace->visits.count, most_visits), RESULTS_VISITS_KEPT - quota->visits);
    results_visit *visits = ls_sim_lasting(m, count, sizeof *visits);
    for (size_t i = 0; visits && i < count; i++)
        visits[i] = (results_visit){ls_sim_lasting_place(m, trace->visits.items[i].line),
                                    ls_sim_lasting_text(m, trace->visits.items[i].text)};
    history->visits = visits;
    quota->visits += history->visit_count = visits ? count : 0;
    history->visits_omitted = trace->made - history->visit_count;
    history->inputs = describe(m, &m->program->inputs, lane, NULL);
    if (m->warps->helpers >> lane & 1)
        return;
    const sim_ports *outputs = &m->program->outputs;
    history->outputs = describe(m, outputs, lane, NULL);
    for (const sim_port *port = outputs->items; port < outputs->items + outputs->count; port++)
        for (uint32_t row = 0; port->scalar == LS_SCALAR_F32 && row < port->rows; row++)
            if (!history->nan.what)
                history->nan = ls_sim_nan_origin(m, ls_sim_values(m->warps, port->reg + row)[lane]);
}

static const char *name_primitive(sim_draw *draw, const sim_primitive *primitive) {
    static const char *const kinds[] = {"point", "line", "triangle"};
    bool was_emitted = draw->machines[LS_STAGE_GEOMETRY].program;
    char name[128] = "";
    APPEND(name, was_emitted ? "a %s emitted for primitive %u" : "%s %u",
           kinds[primitive->corners - 1], primitive->number);
    if (draw->instances > 1)
        APPEND(name, " of instance %u", primitive->instance);
    if (draw->command->series > 1)
        APPEND(name, " of object %u", draw->object);
    return ls_sim_lasting_text(&draw->machines[LS_STAGE_VERTEX], name);
}

static void note_gap(sim_draw *draw, uint32_t x, uint32_t y) {
    results_recording *recording = &draw->probe->findings->recording;
    size_t at = 0;
    while (at < recording->gaps.count &&
           (recording->gaps.items[at].x != x || recording->gaps.items[at].y != y))
        at++;
    if (at < recording->gaps.count)
        recording->gaps.items[at].omitted++;
    else if (SIM_DRAW_RESERVE(draw, &recording->gaps, at + 1))
        recording->gaps.items[recording->gaps.count++] = (results_gap){x, y, 1};
}

results_fragment *ls_sim_begin_history(sim_draw *draw, const sim_fragment *fragment, uint32_t lane,
                                       bool was_shaded) {
    if (!ls_sim_keeps_history(draw, fragment->x, fragment->y))
        return NULL;
    results_recording *recording = &draw->probe->findings->recording;
    sim_machine *m = &draw->machines[LS_STAGE_FRAGMENT];
    bool is_chosen = is_within(draw->probe->pixels.chosen, fragment->x, fragment->y);
    results_quota *quota = is_chosen ? &recording->chosen : &recording->others;
    bool has_room = quota->fragments++ < RESULTS_FRAGMENTS_KEPT &&
                    SIM_DRAW_RESERVE(draw, &recording->fragments, recording->fragments.count + 1);
    results_fragment *history =
        has_room ? &recording->fragments.items[recording->fragments.count++] : NULL;
    if (!history) {
        note_gap(draw, fragment->x, fragment->y);
    } else {
        double weights[3];
        ls_sim_barycentrics(fragment->shape, fragment->x + 0.5, fragment->y + 0.5, weights);
        *history = (results_fragment){draw->probe->pass,
                                      fragment->x,
                                      fragment->y,
                                      name_primitive(draw, &fragment->shape->primitive),
                                      fragment->shape->is_front,
                                      {(float)weights[0], (float)weights[1], (float)weights[2]}};
        history->depth = (float)ls_sim_plane_at(fragment->shape, &fragment->shape->depth,
                                                fragment->x + 0.5, fragment->y + 0.5);
        read_color(draw, history, fragment->coverage, history->before);
        if (was_shaded)
            tell_shading(m, lane, history, quota,
                         is_chosen ? UINT32_MAX : draw->probe->pixels.most_visits);
    }
    ls_sim_restart_trace(m, lane);
    return history;
}

static void tell_tests(const sim_draw *draw, bool is_front, const sim_verdict *verdict, char *words,
                       size_t size) {
    static const char *const relations[] = {
        [LS_COMPARE_NEVER] = "never",
        [LS_COMPARE_LESS] = "less",
        [LS_COMPARE_EQUAL] = "equal",
        [LS_COMPARE_LESS_EQUAL] = "less_equal",
        [LS_COMPARE_GREATER] = "greater",
        [LS_COMPARE_NOT_EQUAL] = "not_equal",
        [LS_COMPARE_GREATER_EQUAL] = "greater_equal",
        [LS_COMPARE_ALWAYS] = "always",
        [LS_COMPARE_NONE] = "always",
    };
    const ls_graphics_desc *state = draw->state;
    const ls_stencil_state *stencil = is_front ? &state->front_stencil : &state->back_stencil;
    if (ls_formats[state->depth_format].stencil)
        ls_text_append(words, size, "the stencil test `%s` of %u against %u %s, and leaves %u; ",
                       relations[stencil->test], stencil->reference, verdict->stencil[0],
                       verdict->fate == RESULTS_FAILED_STENCIL ? "fails" : "passes",
                       verdict->stencil[1]);
    if (verdict->fate == RESULTS_FAILED_STENCIL)
        return;
    if (!state->depth_format)
        ls_text_append(words, size, "there is no depth test; ");
    else
        ls_text_append(words, size, "the depth test `%s` of %s against %s %s; ",
                       relations[state->depth.test],
                       ls_number_format(LS_F32, ls_real((double)verdict->depth)).text,
                       ls_number_format(LS_F32, ls_real((double)verdict->stored_depth)).text,
                       verdict->fate == RESULTS_FAILED_DEPTH ? "fails"
                       : state->depth.write                  ? "passes, and the depth is stored"
                                            : "passes, and the depth is not stored");
}

void ls_sim_end_history(sim_draw *draw, results_fragment *history, uint32_t coverage,
                        const sim_verdict *verdict) {
    const ls_color_state *color = &draw->state->colors[0];
    char words[512] = "";
    if (verdict->fate == RESULTS_DISCARDED)
        APPEND(words, "the shader discarded it; ");
    else
        tell_tests(draw, history->is_front, verdict, words, sizeof words);
    if (draw->state->samples > 1)
        APPEND(words, "it covers %u of %u samples, and %u pass; ", ls_sim_lane_count(coverage),
               draw->state->samples, ls_sim_lane_count(verdict->passed));
    history->was_written = verdict->has_written;
    APPEND(words, "%s",
           !history->was_written ? "no colour is written"
           : color->blend        ? "its colour is blended with what was there"
                                 : "its colour replaces what was there");
    history->merge = ls_sim_lasting_text(&draw->machines[LS_STAGE_VERTEX], words);
    read_color(draw, history, verdict->passed ? verdict->passed : coverage, history->after);
}
