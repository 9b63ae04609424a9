// Output merge. Each sample of a fragment meets the depth bounds, the stencil test and then the
// depth test; what passes them all is blended into the colour targets.
#include "sim/draw/draw.h"
#include "sim/machine/texture.h"

#include <math.h>
#include <string.h>

static uint8_t updated(const ls_stencil_state *state, ls_stencil_op op, uint8_t stored) {
    const int results[] = {
        [LS_STENCIL_KEEP] = stored,
        [LS_STENCIL_ZERO] = 0,
        [LS_STENCIL_REPLACE] = state->reference,
        [LS_STENCIL_INCREMENT] = LS_MIN(stored + 1, UINT8_MAX),
        [LS_STENCIL_DECREMENT] = LS_MAX(stored - 1, 0),
        [LS_STENCIL_INVERT] = ~stored,
        [LS_STENCIL_INCREMENT_WRAP] = stored + 1,
        [LS_STENCIL_DECREMENT_WRAP] = stored - 1,
    };
    return (uint8_t)((results[op] & ~state->protected_bits) | (stored & state->protected_bits));
}

static float clamp_depth(const sim_draw *draw, double depth) {
    if (!draw->extras->clamps_depth)
        return (float)ls_sim_clamp(depth, 0, 1);
    const float *range = draw->command->depth_range;
    return (float)ls_sim_clamp(depth, (double)fminf(range[0], range[1]),
                               (double)fmaxf(range[0], range[1]));
}

// These two take the short way for a depth that is stored as a float.
static float load_depth(ls_format format, const char *bytes) {
    if (ls_formats[format].encoding == LS_ENCODING_SFLOAT)
        return *(const sim_float *)bytes;
    double texel[4];
    ls_texel_load(format, bytes, texel);
    return (float)texel[0];
}

static void store_depth(ls_format format, char *bytes, float depth) {
    if (ls_formats[format].encoding == LS_ENCODING_SFLOAT)
        *(sim_float *)bytes = depth;
    else
        ls_texel_store(format, bytes, (double[4]){(double)depth});
}

static void test_sample(const sim_draw *draw, const sim_fragment *fragment, sim_verdict *verdict,
                        uint32_t sample) {
    const ls_graphics_desc *state = draw->state;
    const sim_shape *shape = fragment->shape;
    const double *place = ls_sim_sample_place(state->samples, sample);
    verdict->fate = RESULTS_SHOWN;
    verdict->depth =
        clamp_depth(draw, fragment->replaces_depth
                              ? (double)fragment->depth
                              : ls_sim_plane_at(shape, &shape->depth, fragment->x + place[0],
                                                fragment->y + place[1]));
    if (!draw->command->desc.depth)
        return;

    sim_image *target = draw->command->desc.depth->object.native;
    ls_format format = state->depth_format;
    size_t at =
        ((size_t)fragment->y * draw->command->width + fragment->x) * state->samples + sample;
    char *depth = target->bytes + at * ls_formats[format].size;
    if (ls_formats[format].encoding == LS_ENCODING_UNORM) { // it is rounded before the test
        _Alignas(float) char rounded[sizeof(float)];
        store_depth(format, rounded, verdict->depth);
        verdict->depth = load_depth(format, rounded);
    }
    const ls_stencil_state *stencil =
        shape->is_front ? &state->front_stencil : &state->back_stencil;
    const float *bounds = draw->extras->depth_bounds;
    float stored = verdict->stored_depth = load_depth(format, depth);
    verdict->stencil[0] = verdict->stencil[1] = target->stencil ? target->stencil[at] : 0;
    if (draw->extras->has_depth_bounds && !(stored >= bounds[0] && stored <= bounds[1])) {
        verdict->fate = RESULTS_FAILED_DEPTH;
        return;
    }
    if (target->stencil &&
        !ls_sim_compare(stencil->test, stencil->reference & ~stencil->ignored_bits,
                        verdict->stencil[0] & ~stencil->ignored_bits))
        verdict->fate = RESULTS_FAILED_STENCIL;
    else if (!ls_sim_compare(state->depth.test, (double)verdict->depth, (double)stored))
        verdict->fate = RESULTS_FAILED_DEPTH;
    else if (state->depth.write)
        store_depth(format, depth, verdict->depth);
    if (target->stencil)
        target->stencil[at] = verdict->stencil[1] =
            updated(stencil,
                    verdict->fate == RESULTS_FAILED_STENCIL ? stencil->fail
                    : verdict->fate == RESULTS_FAILED_DEPTH ? stencil->depth_fail
                                                            : stencil->pass,
                    verdict->stencil[0]);
}

// The verdict is that of the first sample to get furthest.
void ls_sim_test(sim_draw *draw, const sim_fragment *fragment, sim_verdict *verdict) {
    *verdict = (sim_verdict){RESULTS_DISCARDED};
    SIM_FOR_EACH_LANE (sample, fragment->coverage) {
        sim_verdict later = {0}, *own = verdict->fate == RESULTS_DISCARDED ? verdict : &later;
        test_sample(draw, fragment, own, (uint32_t)sample);
        verdict->passed |= (uint32_t)(own->fate == RESULTS_SHOWN) << sample;
        if (own->fate > verdict->fate) {
            later.passed = verdict->passed;
            *verdict = later;
        }
    }
}

typedef struct blend_inputs {
    double source[4], second[4], stored[4], constant[4];
} blend_inputs;

// The factors come in pairs: a value, and one minus it.
static double factor(ls_blend_factor which, const blend_inputs *in, size_t c) {
    if (which == LS_FACTOR_SRC_ALPHA_SATURATE)
        return c == 3 ? 1 : fmin(in->source[3], 1 - in->stored[3]);
    const double values[] = {0,
                             in->source[c],
                             in->stored[c],
                             in->source[3],
                             in->stored[3],
                             in->constant[c],
                             in->constant[3],
                             in->second[c],
                             in->second[3]};
    size_t index = which - (which > LS_FACTOR_SRC_ALPHA_SATURATE);
    return index % 2 ? 1 - values[index / 2] : values[index / 2];
}

static double blended(const ls_blend_equation *equation, const blend_inputs *in, size_t c) {
    double source = in->source[c] * factor(equation->src, in, c);
    double stored = in->stored[c] * factor(equation->dst, in, c);
    switch (equation->op) {
    case LS_BLEND_ADD: return source + stored;
    case LS_BLEND_SUBTRACT: return source - stored;
    case LS_BLEND_REVERSE_SUBTRACT: return stored - source;
    case LS_BLEND_MIN: return fmin(in->source[c], in->stored[c]);
    default: return fmax(in->source[c], in->stored[c]);
    }
}

// Returns whether the texel changed.
static bool write_sample(const sim_draw *draw, const sim_fragment *fragment, size_t target,
                         uint32_t sample) {
    const ls_color_state *state = &draw->state->colors[target];
    const ls_image *image = draw->command->desc.colors[target];
    const ls_format_info *format = &ls_formats[state->format];
    uint32_t written = fragment->channels[target] & ~state->protected_channels;
    sim_texel_at at = {fragment->x, fragment->y, .sample = sample};
    double mixed[4];
    const double *color = fragment->colors[target];
    if (state->blend || written != 0xF) {
        blend_inputs in;
        ls_sim_load_texel(image, at, in.stored);
        for (size_t c = 0; c < 4; c++) {
            double values[] = {color[c], fragment->colors[LS_MAX_COLOR_TARGETS][c],
                               (double)draw->state->blend_constant[c]};
            for (size_t i = 0; format->encoding <= LS_ENCODING_SNORM && i < LS_COUNT(values); i++)
                values[i] =
                    ls_sim_clamp(values[i], format->encoding == LS_ENCODING_SNORM ? -1 : 0, 1);
            in.source[c] = values[0], in.second[c] = values[1], in.constant[c] = values[2];
        }
        for (size_t c = 0; c < 4; c++)
            mixed[c] = !(written >> c & 1) ? in.stored[c]
                       : !state->blend     ? color[c]
                                           : blended(c < 3 ? &state->color : &state->alpha, &in, c);
        color = mixed;
    }
    char before[4 * sizeof(float)], *texel = ls_sim_texel(image, at);
    bool is_asked = draw->probe->counts;
    if (is_asked)
        memcpy(before, texel, format->size);
    ls_sim_store_texel(image, at, color);
    return !is_asked || memcmp(before, texel, format->size) != 0;
}

// A pass that masks its colours is there for its depth or its stencil.
static results_fate fate_without_color(const sim_draw *draw) {
    const ls_graphics_desc *state = draw->state;
    bool has_use = !state->colors[0].format || (state->depth_format && state->depth.write) ||
                   ls_formats[state->depth_format].stencil;
    return has_use ? RESULTS_SHOWN : RESULTS_MASKED;
}

void ls_sim_blend(const sim_draw *draw, const sim_fragment *fragment, sim_verdict *verdict) {
    const ls_color_state *states = draw->state->colors;
    bool has_changed = false;
    for (size_t i = 0; i < draw->pipeline->color_count; i++)
        SIM_FOR_EACH_LANE (
            sample, fragment->channels[i] & ~states[i].protected_channels ? verdict->passed : 0) {
            has_changed |= write_sample(draw, fragment, i, (uint32_t)sample);
            verdict->has_written = true;
        }
    // Without blending, an alpha of 0 is stored, and shows as a hole in a saved picture. OpenGL's
    // screen ignores it.
    const double *color = fragment->colors[0];
    bool is_hole = states[0].format == LS_FORMAT_RGBA8 && !states[0].blend &&
                   !draw->command->desc.pipeline->has_opengl_fragment;
    bool has_alpha = (fragment->channels[0] & ~states[0].protected_channels) >> 3;
    int nans = (isnan(color[0]) != 0) + (isnan(color[1]) != 0) + (isnan(color[2]) != 0);
    if (!verdict->has_written)
        verdict->fate = fate_without_color(draw);
    else if (nans == 3 || (nans && !has_changed))
        verdict->fate = RESULTS_NAN_COLOR;
    else if (has_alpha && color[3] <= 0 && (is_hole || (states[0].blend && !has_changed)))
        verdict->fate = RESULTS_TRANSPARENT;
    else if (!has_changed)
        verdict->fate = RESULTS_UNCHANGED;
}
