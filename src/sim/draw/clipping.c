// Clipping, and what follows it: the division by w, the viewport, facing and culling.
//
// The view is where -w <= x <= w, -w <= y <= w and 0 <= z <= w. Each of those six is a plane that
// cuts off part of a primitive. A triangle need not be cut at the four sides, since the rasterizer
// never leaves the viewport; only one so large as to overflow it is, at a *guard band* far outside.
#include "sim/draw/draw.h"

#include <math.h>

enum { NEAR, FAR, SIDES, OWN = SIDES + 4, PLANES = OWN + SIM_MOST_DISTANCES };
enum { GUARD_BAND = 32, MOST_CORNERS = 3 + PLANES };

typedef struct clip_vertex {
    double position[4], weights[3];
} clip_vertex;

typedef struct polygon {
    clip_vertex vertices[MOST_CORNERS];
    uint32_t count, last_plane; // that cut it
} polygon;

static double word_at(sim_vertex vertex, uint32_t place) {
    return place == SIM_NOWHERE ? 0 : (double)ls_sim_real_of(vertex[place]);
}

static clip_vertex own_vertex(const sim_primitive *primitive, uint32_t k) {
    clip_vertex vertex = {0};
    for (uint32_t i = 0; i < 4; i++)
        vertex.position[i] = word_at(primitive->vertices[k], i);
    vertex.weights[k] = 1;
    return vertex;
}

// Negative outside. `reach` is how many times the view's width the sides are from its centre.
static double distance(const sim_draw *draw, const sim_primitive *primitive,
                       const clip_vertex *vertex, uint32_t plane, double reach) {
    const double *p = vertex->position;
    if (plane < SIDES)
        return draw->extras->clamps_depth ? 0 : plane == NEAR ? p[2] : p[3] - p[2];
    if (plane < OWN)
        return reach * p[3] + (plane % 2 ? p[(plane - SIDES) / 2] : -p[(plane - SIDES) / 2]);
    double sum = 0;
    for (uint32_t k = 0; k < primitive->corners; k++)
        sum += vertex->weights[k] *
               word_at(primitive->vertices[k], draw->pipeline->clip_distances[plane - OWN]);
    return sum;
}

static uint32_t planes_in_use(const sim_draw *draw) {
    uint32_t planes = OWN;
    while (planes < PLANES && draw->pipeline->clip_distances[planes - OWN] != SIM_NOWHERE)
        planes++;
    return planes;
}

// Always from the inside, so that two triangles cut their shared edge at the very same point.
static clip_vertex cross(const clip_vertex *inside, const clip_vertex *outside, double in,
                         double out) {
    double t = in / (in - out);
    clip_vertex made;
    for (size_t i = 0; i < 4; i++)
        made.position[i] = inside->position[i] + t * (outside->position[i] - inside->position[i]);
    for (size_t k = 0; k < 3; k++)
        made.weights[k] = inside->weights[k] + t * (outside->weights[k] - inside->weights[k]);
    return made;
}

// Sutherland and Hodgman's method: walk round, keep what is inside, and add each crossing. A line
// is not closed, so it has one edge and not two.
static void cut(const sim_draw *draw, const sim_primitive *primitive, polygon *shape,
                double reach) {
    bool is_closed = shape->count > 2;
    for (uint32_t plane = 0, planes = planes_in_use(draw); plane < planes; plane++) {
        double distances[MOST_CORNERS];
        bool is_whole = true;
        for (uint32_t i = 0; i < shape->count; i++)
            is_whole &=
                (distances[i] = distance(draw, primitive, &shape->vertices[i], plane, reach)) >= 0;
        if (is_whole)
            continue;
        polygon whole = *shape;
        shape->count = 0;
        shape->last_plane = plane;
        for (uint32_t i = 0; i < whole.count && shape->count + 2 <= MOST_CORNERS; i++) {
            uint32_t next = (i + 1) % whole.count;
            uint32_t in = distances[i] >= 0 ? i : next, out = i + next - in;
            if (distances[i] >= 0)
                shape->vertices[shape->count++] = whole.vertices[i];
            if (distances[in] >= 0 && distances[out] < 0 && (is_closed || next))
                shape->vertices[shape->count++] =
                    cross(&whole.vertices[in], &whole.vertices[out], distances[in], distances[out]);
        }
    }
}

// False if nothing is left of it.
static bool clip(const sim_draw *draw, const sim_primitive *primitive, polygon *shape, double reach,
                 sim_corner *corners) {
    uint32_t least = shape->count;
    const float *viewport = draw->command->viewport, *depths = draw->command->depth_range;
    cut(draw, primitive, shape, reach);
    for (uint32_t i = 0; i < shape->count; i++) {
        const double *p = shape->vertices[i].position, *weights = shape->vertices[i].weights;
        if (!(fabs(p[0]) + fabs(p[1]) < 4 * GUARD_BAND * p[3])) // it passes through the eye
            return false;
        corners[i] = (sim_corner){(double)viewport[0] + (p[0] / p[3] + 1) * (double)viewport[2] / 2,
                                  (double)viewport[1] + (p[1] / p[3] + 1) * (double)viewport[3] / 2,
                                  (double)depths[0] + p[2] / p[3] * (double)(depths[1] - depths[0]),
                                  1 / p[3],
                                  {weights[0], weights[1], weights[2]}};
    }
    return shape->count >= least;
}

// Why none of it can be seen, if that is plain from its vertices alone.
static results_fate reject(const sim_draw *draw, const sim_primitive *primitive,
                           const polygon *shape) {
    uint32_t outside = UINT32_MAX, culled = UINT32_MAX, planes = planes_in_use(draw);
    bool is_finite = true, has_zero_w = true, is_behind = true;
    for (uint32_t k = 0; k < shape->count; k++) {
        const double *p = shape->vertices[k].position;
        is_finite &= isfinite(p[0] + p[1] + p[2] + p[3]) != 0;
        has_zero_w &= p[3] == 0;
        is_behind &= p[3] <= 0;
        for (uint32_t plane = 0; plane < planes; plane++)
            if (distance(draw, primitive, &shape->vertices[k], plane, 1) >= 0)
                outside &= ~(1U << plane);
        for (uint32_t i = 0; i < SIM_MOST_DISTANCES; i++)
            if (word_at(primitive->vertices[k], draw->pipeline->cull_distances[i]) >= 0)
                culled &= ~(1U << i);
    }
    outside &= (1U << planes) - 1;
    return !draw->pipeline->has_position                    ? RESULTS_NO_POSITION
           : !is_finite                                     ? RESULTS_NOT_FINITE
           : has_zero_w                                     ? RESULTS_ZERO_W
           : is_behind                                      ? RESULTS_BEHIND
           : outside & 1 << NEAR                            ? RESULTS_TOO_NEAR
           : outside & 1 << FAR                             ? RESULTS_TOO_FAR
           : outside & ((1 << OWN) - 1)                     ? RESULTS_OUTSIDE
           : outside || culled << (32 - SIM_MOST_DISTANCES) ? RESULTS_CLIPPED_BY_SHADER
                                                            : RESULTS_SHOWN;
}

static results_fate fate_of_clipped(const polygon *shape) {
    return shape->last_plane >= OWN ? RESULTS_CLIPPED_BY_SHADER : RESULTS_OUTSIDE;
}

// Why a shape that reached the rasterizer covered no sample.
static results_fate fate_of_unseen(const sim_draw *draw, const sim_primitive *primitive,
                                   polygon *shape) {
    sim_corner corners[MOST_CORNERS];
    ls_rect bounds = draw->bounds, viewport = draw->command->desc.viewport;
    if (!draw->probe->counts) // nobody asks
        return RESULTS_BETWEEN_PIXELS;
    cut(draw, primitive, shape, 1);
    if (shape->count < primitive->corners || !clip(draw, primitive, shape, 1, corners))
        return RESULTS_OUTSIDE;
    double extent = 0;
    for (uint32_t i = 1; i < shape->count; i++)
        extent = fmax(extent,
                      fmax(fabs(corners[i].x - corners[0].x), fabs(corners[i].y - corners[0].y)));
    bool is_narrowed = bounds.width < viewport.width || bounds.height < viewport.height;
    return is_narrowed && (extent > 2 || shape->count == 1) ? RESULTS_SCISSORED
                                                            : RESULTS_BETWEEN_PIXELS;
}

// A line from vertex `from` to `to`, or a point if they are the same.
static results_fate draw_stroke(sim_draw *draw, sim_shape *shape, uint32_t from, uint32_t to,
                                double bias) {
    const sim_primitive *primitive = &shape->primitive;
    polygon stroke;
    sim_corner ends[MOST_CORNERS];
    stroke.last_plane = NEAR;
    stroke.count = 1 + (from != to);
    stroke.vertices[0] = own_vertex(primitive, from);
    stroke.vertices[1] = own_vertex(primitive, to);
    if (!clip(draw, primitive, &stroke, 1, ends))
        return fate_of_clipped(&stroke);
    for (uint32_t i = 0; i < stroke.count; i++)
        ends[i].depth += bias;
    bool covers =
        from != to
            ? ls_sim_raster_line(draw, shape, ends)
            : ls_sim_raster_point(draw, shape, ends,
                                  word_at(primitive->vertices[from], draw->pipeline->point_size));
    return covers ? RESULTS_SHOWN : fate_of_unseen(draw, primitive, &stroke);
}

// What clipping leaves is convex, so a fan of triangles covers it.
static results_fate draw_triangle(sim_draw *draw, sim_shape *shape, polygon *clipped) {
    const ls_graphics_desc *state = draw->state;
    sim_corner corners[MOST_CORNERS];
    if (!clip(draw, &shape->primitive, clipped, GUARD_BAND, corners))
        return fate_of_clipped(clipped);
    int64_t area = 0;
    for (uint32_t i = 2; i < clipped->count; i++)
        area += ls_sim_snapped_area((sim_corner[]){corners[0], corners[i - 1], corners[i]});
    shape->is_front = state->front == LS_WINDING_CW ? area > 0 : area < 0;
    if (!area && state->polygon == LS_POLYGON_FILL)
        return RESULTS_ZERO_AREA;
    if (state->cull == (shape->is_front ? LS_CULL_FRONT : LS_CULL_BACK))
        return RESULTS_CULLED;

    double bias = ls_sim_depth_bias(draw, corners);
    bool covers = false;
    for (uint32_t k = 0; state->polygon != LS_POLYGON_FILL && k < 3; k++)
        covers |= draw_stroke(draw, shape, k, state->polygon == LS_POLYGON_LINE ? (k + 1) % 3 : k,
                              bias) == RESULTS_SHOWN;
    for (uint32_t i = 0; i < clipped->count; i++)
        corners[i].depth += bias;
    for (uint32_t i = 2; state->polygon == LS_POLYGON_FILL && i < clipped->count; i++)
        covers |= ls_sim_raster_triangle(draw, shape,
                                         (sim_corner[]){corners[0], corners[i - 1], corners[i]});
    return covers ? RESULTS_SHOWN : fate_of_unseen(draw, &shape->primitive, clipped);
}

void ls_sim_clip(sim_draw *draw, const sim_primitive *primitive) {
    sim_shape shape = {*primitive, .is_front = true};
    polygon whole;
    whole.last_plane = NEAR;
    whole.count = primitive->corners;
    for (uint32_t k = 0; k < 3; k++) {
        shape.primitive.vertices[k] = primitive->vertices[k < whole.count ? k : 0];
        whole.vertices[k] = own_vertex(&shape.primitive, k);
    }
    results_fate fate = reject(draw, primitive, &whole);
    if (fate == RESULTS_SHOWN)
        fate = whole.count == 3 ? draw_triangle(draw, &shape, &whole)
                                : draw_stroke(draw, &shape, 0, whole.count - 1, 0);
    draw->fates[fate] += fate != RESULTS_SHOWN; // what goes on is counted as fragments
}
