// A fragment's inputs are a blend of its primitive's vertices, by weights called barycentrics.
//
// Perspective squeezes what is far, so the weights do not change evenly across the screen. Each
// weight over w does, and so does 1 / w: their quotient is the true weight. `noperspective` leaves
// that correction out, and `flat` takes one vertex alone.
#include "sim/draw/draw.h"
#include "sim/machine/operations.h"

#include <spirv/unified1/GLSL.std.450.h>

double ls_sim_find_weights(const sim_shape *shape, bool is_linear, double x, double y,
                           double weights[3]) {
    double sum = 0;
    for (size_t k = 0; k < 3; k++) {
        weights[k] = ls_sim_plane_at(shape, &shape->shares[k], x, y);
        weights[k] *= is_linear ? (double)ls_sim_real_of(shape->primitive.vertices[k][3]) : 1;
        sum += weights[k];
    }
    for (size_t k = 0; k < 3; k++)
        weights[k] *= 1 / sum;
    return sum;
}

// By differences, so that three equal values give that very value.
static uint32_t blend(const sim_shape *shape, uint32_t place, const double weights[3]) {
    const sim_vertex *vertices = shape->primitive.vertices;
    double first = (double)ls_sim_real_of(vertices[0][place]);
    return ls_sim_word_of(first +
                          weights[1] * ((double)ls_sim_real_of(vertices[1][place]) - first) +
                          weights[2] * ((double)ls_sim_real_of(vertices[2][place]) - first));
}

typedef struct site {
    const sim_quad *quad;
    uint32_t samples, coverage;
    double x, y; // of the pixel's corner
} site;

static site site_of(const sim_draw *draw, uint64_t lane) {
    const sim_quad *quad = &draw->quads[lane / SIM_QUAD];
    uint32_t x = quad->x + lane % 2, y = quad->y + lane / 2 % 2;
    return (site){quad, draw->state->samples, quad->coverage[lane % SIM_QUAD], x, y};
}

// The centre of a pixel that is partly covered may be outside the primitive; a sample is not.
static const double *centroid(const site *at) {
    bool is_partly = at->coverage && at->coverage != (1U << at->samples) - 1;
    return is_partly ? ls_sim_sample_place(at->samples, ls_sim_first_lane(at->coverage))
                     : ls_sim_sample_place(1, 0);
}

static void find_built_in(const sim_draw *draw, const site *at, uint32_t key, uint32_t words[4]) {
    const sim_shape *shape = &at->quad->shape;
    const double *place =
        ls_sim_sample_place(draw->pipeline->shades_samples ? at->samples : 1, at->quad->sample);
    double x = at->x + place[0], y = at->y + place[1];
    switch (key) {
    case SIM_BUILT_IN(SpvBuiltInFragCoord):
        words[0] = ls_sim_word_of(x);
        words[1] = ls_sim_word_of(y);
        words[2] = ls_sim_word_of(ls_sim_plane_at(shape, &shape->depth, x, y));
        words[3] = ls_sim_word_of(ls_sim_find_weights(shape, false, x, y, (double[3]){0}));
        break;
    case SIM_BUILT_IN(SpvBuiltInPointCoord):
        words[0] = ls_sim_word_of(0.5 + (x - shape->origin[0]) / LS_MAX(shape->point_size, 1));
        words[1] = ls_sim_word_of(0.5 + (y - shape->origin[1]) / LS_MAX(shape->point_size, 1));
        break;
    case SIM_BUILT_IN(SpvBuiltInSamplePosition):
        words[0] = ls_sim_word_of(place[0]);
        words[1] = ls_sim_word_of(place[1]);
        break;
    case SIM_BUILT_IN(SpvBuiltInFrontFacing): words[0] = shape->is_front; break;
    case SIM_BUILT_IN(SpvBuiltInPrimitiveId): words[0] = shape->primitive.number; break;
    case SIM_BUILT_IN(SpvBuiltInSampleId): words[0] = at->quad->sample; break;
    case SIM_BUILT_IN(SpvBuiltInSampleMask): words[0] = at->coverage; break;
    case SIM_BUILT_IN(SpvBuiltInHelperInvocation): words[0] = !at->coverage; break;
    default: break;
    }
}

static void fill_lane(const sim_draw *draw, sim_warp *warp, uint64_t lane) {
    const sim_ports *inputs = &draw->pipeline->programs[LS_STAGE_FRAGMENT].inputs;
    site at = site_of(draw, lane);
    const sim_shape *shape = &at.quad->shape;
    sim_vertex provoking =
        shape->primitive
            .vertices[draw->command->desc.pipeline->provokes_last ? shape->primitive.corners - 1
                                                                  : 0];
    double usual[3], special[3];
    ls_sim_find_weights(shape, false, at.x + 0.5, at.y + 0.5, usual);
    for (const sim_port *port = inputs->items; port < inputs->items + inputs->count; port++) {
        const double *weights = usual;
        if (port->is_linear || port->is_centroid || port->is_per_sample) {
            const double *place = port->is_per_sample
                                      ? ls_sim_sample_place(at.samples, at.quad->sample)
                                  : port->is_centroid ? centroid(&at)
                                                      : ls_sim_sample_place(1, 0);
            ls_sim_find_weights(shape, port->is_linear, at.x + place[0], at.y + place[1], special);
            weights = special;
        }
        uint32_t words[4] = {0};
        if (port->places[0] == SIM_NOWHERE)
            find_built_in(draw, &at, port->key, words);
        for (uint32_t row = 0; row < port->rows; row++)
            ls_sim_give_input(
                warp, port, row, lane,
                port->places[row] == SIM_NOWHERE ? words[row]
                : port->is_flat || (port->scalar != LS_SCALAR_F32 && port->scalar != LS_SCALAR_F16)
                    ? ls_sim_read_word(provoking, port, row)
                    : blend(shape, port->places[row], weights));
    }
}

void ls_sim_fill_fragments(const sim_draw *draw, sim_warp *warp) {
    for (uint32_t lane = 0; lane < draw->quad_count * SIM_QUAD; lane++)
        fill_lane(draw, warp, lane);
}

// interpolateAtCentroid, interpolateAtSample and interpolateAtOffset
void ls_sim_interpolate_elsewhere(sim_machine *m, sim_warp *warp, const sim_op *op) {
    const sim_port *port = m->program->inputs.items, *end = port + m->program->inputs.count;
    while (port < end && op->in[0] - port->reg >= port->rows)
        port++;
    ls_sim_copy(m, warp, op->out, op->in[0], op->width);
    if (port == end || port->is_flat || port->places[op->in[0] - port->reg] == SIM_NOWHERE)
        return;
    SIM_FOR_EACH_LANE (lane, warp->active) {
        site at = site_of(m->draw, lane);
        uint32_t first = ls_sim_values(warp, op->in[1])[lane];
        double offset[2] = {0.5 + (double)ls_sim_real_of(first),
                            0.5 + (double)ls_sim_real_of(ls_sim_values(warp, op->in[2])[lane])};
        const double *place = op->number == GLSLstd450InterpolateAtOffset ? offset
                              : op->number == GLSLstd450InterpolateAtSample
                                  ? ls_sim_sample_place(at.samples, first)
                                  : centroid(&at);
        double weights[3];
        ls_sim_find_weights(&at.quad->shape, port->is_linear, at.x + place[0], at.y + place[1],
                            weights);
        ls_sim_values(warp, op->out)[lane] =
            blend(&at.quad->shape, port->places[op->in[0] - port->reg], weights);
    }
}
