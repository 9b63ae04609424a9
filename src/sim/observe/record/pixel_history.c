// Records the history of some pixels: each fragment that reached one, and what became of it.
#include "base/number.h"
#include "sim/draw/draw.h"
#include "sim/observe/record/record.h"

#include <stdlib.h>

// Early tests reject a quad at once, while some that came before it still wait to be merged.
typedef struct rejection {
    sim_quad quad;
    uint32_t quads_before;
} rejection;

typedef struct pixel_recorder {
    sim_machine *m;
    results_fragment *history; // of the fragment that is being merged, if it is kept...
    uint32_t coverage;         // ...and its samples
    LS_VECTOR(rejection) rejections;
    size_t rejections_told;
} pixel_recorder;

static void read_color(const sim_draw *draw, const results_fragment *history, uint32_t coverage,
                       double color[4]) {
    if (draw->command->desc.colors[0])
        ls_sim_load_texel(
            draw->command->desc.colors[0],
            (sim_texel_at){history->x, history->y, .sample = ls_sim_first_lane(coverage)}, color);
}

static void tell_shading(sim_machine *m, uint64_t lane, results_fragment *history,
                         results_quota *quota, uint32_t most_visits) {
    const sim_trace *trace = ls_sim_trace_of(m, lane);
    size_t count =
        LS_MIN(LS_MIN(trace->visits.count, most_visits), RESULTS_VISITS_KEPT - quota->visits);
    results_visit *visits = ls_sim_keep_array(m, count, sizeof *visits);
    for (size_t i = 0; visits && i < count; i++)
        visits[i] = (results_visit){ls_sim_keep_place(m, trace->visits.items[i].line),
                                    ls_sim_keep_text(m, trace->visits.items[i].text)};
    history->visits = visits;
    quota->visits += history->visit_count = visits ? count : 0;
    history->visits_omitted = trace->made - history->visit_count;
    history->inputs = ls_sim_describe_ports(m, &m->program->inputs, lane, NULL);
    if (m->warps->helpers >> lane & 1)
        return;
    const sim_ports *outputs = &m->program->outputs;
    history->outputs = ls_sim_describe_ports(m, outputs, lane, NULL);
    for (const sim_port *port = outputs->items; port < outputs->items + outputs->count; port++)
        for (uint32_t row = 0;
             ls_format_scalar_for(port->scalar) == LS_SCALAR_F32 && row < port->rows; row++)
            if (!history->nan.what)
                history->nan =
                    ls_sim_nan_origin(m, (uint32_t)ls_sim_take_output(m->warps, port, row, lane));
}

static const char *name_primitive(sim_draw *draw, const sim_primitive *primitive) {
    static const char *const kinds[] = {"point", "line", "triangle"};
    bool was_emitted = draw->machines[LS_STAGE_GEOMETRY].program;
    char name[128] = "";
    SIM_WRITE_ON(name, was_emitted ? "a %s emitted for primitive %u" : "%s %u",
                 kinds[primitive->corners - 1], primitive->number);
    if (draw->instances > 1)
        SIM_WRITE_ON(name, " of instance %u", primitive->instance);
    if (draw->command->series > 1)
        SIM_WRITE_ON(name, " of object %u", draw->object);
    return ls_sim_keep_text(&draw->machines[LS_STAGE_VERTEX], name);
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

// NULL if its history is not kept.
static results_fragment *begin_history(sim_draw *draw, const sim_fragment *fragment, uint32_t lane,
                                       bool was_shaded) {
    if (!ls_sim_keeps_history(&draw->probe->pixels, fragment->x, fragment->y))
        return NULL;
    results_recording *recording = &draw->probe->findings->recording;
    sim_machine *m = &draw->machines[LS_STAGE_FRAGMENT];
    bool is_chosen = ls_sim_is_within(draw->probe->pixels.chosen, fragment->x, fragment->y);
    results_quota *quota = is_chosen ? &recording->chosen : &recording->others;
    results_fragment *history = NULL;
    if (quota->fragments++ >= RESULTS_FRAGMENTS_KEPT) {
        note_gap(draw, fragment->x, fragment->y);
    } else if (SIM_DRAW_RESERVE(draw, &recording->fragments, recording->fragments.count + 1)) {
        history = &recording->fragments.items[recording->fragments.count++];
        double weights[3];
        ls_sim_find_weights(fragment->shape, false, fragment->x + 0.5, fragment->y + 0.5, weights);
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
    if (was_shaded)
        ls_sim_restart_trace(ls_sim_trace_of(m, lane));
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

static void end_history(sim_draw *draw, results_fragment *history, uint32_t coverage,
                        const sim_verdict *verdict) {
    const ls_color_state *color = &draw->state->colors[0];
    char words[512] = "";
    if (verdict->fate == RESULTS_DISCARDED)
        SIM_WRITE_ON(words, "the shader discarded it; ");
    else
        tell_tests(draw, history->is_front, verdict, words, sizeof words);
    if (draw->state->samples > 1)
        SIM_WRITE_ON(words, "it covers %u of %u samples, and %u pass; ",
                     ls_sim_lane_count(coverage), draw->state->samples,
                     ls_sim_lane_count(verdict->passed));
    history->was_written = verdict->has_written;
    SIM_WRITE_ON(words, "%s",
                 !history->was_written ? "no colour is written"
                 : color->blend        ? "its colour is blended with what was there"
                                       : "its colour replaces what was there");
    history->merge = ls_sim_keep_text(&draw->machines[LS_STAGE_VERTEX], words);
    read_color(draw, history, verdict->passed ? verdict->passed : coverage, history->after);
}

// Those that came when no more than `quads` were waiting.
static void tell_rejections(pixel_recorder *self, uint32_t quads) {
    for (; self->rejections_told < self->rejections.count &&
           self->rejections.items[self->rejections_told].quads_before <= quads;
         self->rejections_told++) {
        const sim_quad *quad = &self->rejections.items[self->rejections_told].quad;
        for (uint32_t corner = 0; corner < SIM_QUAD; corner++) {
            sim_fragment fragment = {&quad->shape, quad->x + corner % 2, quad->y + corner / 2,
                                     quad->coverage[corner]};
            results_fragment *history =
                fragment.coverage ? begin_history(self->m->draw, &fragment, 0, false) : NULL;
            if (history)
                end_history(self->m->draw, history, fragment.coverage, &quad->verdicts[corner]);
        }
    }
}

static void quads_merged(void *state, uint32_t count) {
    pixel_recorder *self = state;
    tell_rejections(self, count);
    self->rejections.count = self->rejections_told = 0;
}

static void quad_rejected(void *state, const sim_quad *quad) {
    pixel_recorder *self = state;
    uint32_t waiting = self->m->draw->quad_count;
    bool is_kept = false;
    for (uint32_t corner = 0; corner < SIM_QUAD; corner++)
        is_kept |= ls_sim_keeps_history(&self->m->probe->pixels, quad->x + corner % 2,
                                        quad->y + corner / 2);
    if (is_kept && SIM_APPEND(self->m, &self->rejections, (rejection){*quad, waiting}) && !waiting)
        quads_merged(self, 0);
}

static void fragment_arrives(void *state, const sim_fragment *fragment, uint32_t lane,
                             bool was_shaded) {
    pixel_recorder *self = state;
    tell_rejections(self, lane / SIM_QUAD);
    self->history = begin_history(self->m->draw, fragment, lane, was_shaded);
    self->coverage = fragment->coverage;
}

static void fragment_merged(void *state, const sim_verdict *verdict) {
    const pixel_recorder *self = state;
    if (self->history)
        end_history(self->m->draw, self->history, self->coverage, verdict);
}

static bool start(void *state, sim_machine *m) {
    (void)state;
    return m->draw && ls_sim_keeps_any_history(&m->probe->pixels);
}

static void finish(void *self) {
    free(((pixel_recorder *)self)->rejections.items);
}

const sim_observer ls_sim_pixel_recorder = {
    .size = sizeof(pixel_recorder),
    .start = start,
    .finish = finish,
    .on.quad_rejected = quad_rejected,
    .on.fragment_arrives = fragment_arrives,
    .on.fragment_merged = fragment_merged,
    .on.quads_merged = quads_merged,
};
