// Triangle set-up and rasterization: which samples does a shape cover?
//
// Corners are snapped to 1/256 of a pixel, and from then on all is exact, in integers. Each edge
// has a function that is positive on its inner side. A sample on the very edge belongs to the shape
// only if that is a top or a left edge, so two triangles that share one never both draw a pixel.
// A line is a rectangle one pixel wide, and a point a square.
#include "sim/draw/draw.h"

#include <math.h>

enum { LARGEST_POINT = 1024 };

typedef struct point {
    int64_t x, y;
} point;

// A place is inside where across * x + down * y + constant >= 0.
typedef struct edge {
    int64_t across, down, constant;
} edge;

static point snap(double x, double y) {
    return (point){llrint(x * SIM_SUBPIXELS), llrint(y * SIM_SUBPIXELS)};
}

static int64_t doubled_area(point a, point b, point c) {
    return (b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y);
}

int64_t ls_sim_snapped_area(const sim_corner corners[3]) {
    return doubled_area(snap(corners[0].x, corners[0].y), snap(corners[1].x, corners[1].y),
                        snap(corners[2].x, corners[2].y));
}

// Of a shape that runs clockwise on the screen.
static edge edge_between(point from, point to) {
    edge made = {from.y - to.y, to.x - from.x};
    bool is_top_or_left = made.across > 0 || (made.across == 0 && made.down >= 0);
    made.constant = -made.across * from.x - made.down * from.y - !is_top_or_left;
    return made;
}

static int64_t pixel_of(int64_t subpixels) {
    return (subpixels - (subpixels < 0 ? SIM_SUBPIXELS - 1 : 0)) / SIM_SUBPIXELS;
}

// Narrows the pixels from `*left` to `*right` to those that the edge may let into two rows.
static void narrow(const edge *side, int64_t y, int64_t *left, int64_t *right) {
    int64_t best = side->constant + side->down * (y + (side->down > 0 ? 2 : 0)) * SIM_SUBPIXELS;
    if (side->across > 0)
        *left = LS_MAX(*left, pixel_of(-best / side->across));
    if (side->across < 0)
        *right = LS_MIN(*right, pixel_of(-best / side->across + 1));
}

static bool cover_quad(const sim_draw *draw, const edge *edges, size_t count, sim_quad *quad) {
    uint32_t samples = draw->state->samples, any = 0;
    for (uint32_t i = 0; i < SIM_QUAD; i++) {
        uint32_t x = quad->x + i % 2, y = quad->y + i / 2, coverage = 0;
        bool is_within = x - (uint32_t)draw->bounds.x < draw->bounds.width &&
                         y - (uint32_t)draw->bounds.y < draw->bounds.height;
        for (uint32_t sample = 0; is_within && sample < samples; sample++) {
            const double *place = ls_sim_sample_place(samples, sample);
            point at = {(int64_t)((x + place[0]) * SIM_SUBPIXELS),
                        (int64_t)((y + place[1]) * SIM_SUBPIXELS)};
            bool is_inside = true;
            for (const edge *side = edges; side < edges + count; side++)
                is_inside &= side->across * at.x + side->down * at.y + side->constant >= 0;
            coverage |= (uint32_t)is_inside << sample;
        }
        any |= quad->coverage[i] = (uint8_t)coverage;
    }
    return any;
}

// Walks a convex shape, which runs clockwise, two rows at a time.
static bool fill(sim_draw *draw, const sim_shape *shape, const point *corners, size_t count) {
    edge edges[4];
    point low = corners[0], high = corners[0];
    for (size_t i = 0; i < count; i++) {
        edges[i] = edge_between(corners[i], corners[(i + 1) % count]);
        low = (point){LS_MIN(low.x, corners[i].x), LS_MIN(low.y, corners[i].y)};
        high = (point){LS_MAX(high.x, corners[i].x), LS_MAX(high.y, corners[i].y)};
    }
    ls_rect bounds = draw->bounds;
    low = (point){LS_MAX(pixel_of(low.x), bounds.x), LS_MAX(pixel_of(low.y), bounds.y)};
    high = (point){LS_MIN(pixel_of(high.x), (int64_t)bounds.x + bounds.width - 1),
                   LS_MIN(pixel_of(high.y), (int64_t)bounds.y + bounds.height - 1)};
    sim_quad quad = {*shape};
    bool covers = false;
    for (int64_t y = low.y - low.y % 2; y <= high.y && !draw->has_stopped; y += 2) {
        int64_t left = low.x, right = high.x;
        for (size_t i = 0; right - left > 4 && i < count; i++)
            narrow(&edges[i], y, &left, &right);
        for (int64_t x = left - left % 2; x <= right; x += 2) {
            quad.x = (uint32_t)x;
            quad.y = (uint32_t)y;
            if (!cover_quad(draw, edges, count, &quad))
                continue;
            covers = true;
            ls_sim_add_quad(draw, &quad);
        }
    }
    return covers;
}

// `slopes` says how the second and third corners' parts change across and down the screen.
static sim_plane plane_through(double a, double b, double c, double slopes[2][2]) {
    return (sim_plane){a, (b - a) * slopes[0][0] + (c - a) * slopes[1][0],
                       (b - a) * slopes[0][1] + (c - a) * slopes[1][1]};
}

static void set_up(sim_shape *shape, const sim_corner *a, const sim_corner *b, const sim_corner *c,
                   double slopes[2][2]) {
    point origin = snap(a->x, a->y);
    shape->origin[0] = (double)origin.x / SIM_SUBPIXELS;
    shape->origin[1] = (double)origin.y / SIM_SUBPIXELS;
    shape->depth = plane_through(a->depth, b->depth, c->depth, slopes);
    for (size_t k = 0; k < 3; k++)
        shape->shares[k] = plane_through(a->weights[k] * a->inverse_w, b->weights[k] * b->inverse_w,
                                         c->weights[k] * c->inverse_w, slopes);
}

// Gives the snapped corners, clockwise; false if they enclose nothing.
static bool set_up_triangle(sim_shape *shape, const sim_corner corners[3], point snapped[3]) {
    point a = snap(corners[0].x, corners[0].y), b = snap(corners[1].x, corners[1].y),
          c = snap(corners[2].x, corners[2].y);
    int64_t area = doubled_area(a, b, c);
    if (!area)
        return false;
    double scale = SIM_SUBPIXELS / (double)area;
    double slopes[2][2] = {{(double)(c.y - a.y) * scale, (double)(a.x - c.x) * scale},
                           {(double)(a.y - b.y) * scale, (double)(b.x - a.x) * scale}};
    set_up(shape, &corners[0], &corners[1], &corners[2], slopes);
    snapped[0] = a;
    snapped[1] = area > 0 ? b : c;
    snapped[2] = area > 0 ? c : b;
    return true;
}

bool ls_sim_raster_triangle(sim_draw *draw, sim_shape *shape, const sim_corner corners[3]) {
    point snapped[3];
    return set_up_triangle(shape, corners, snapped) && fill(draw, shape, snapped, 3);
}

// The constant part is in units of the last bit of the triangle's greatest depth, as the target
// stores it.
double ls_sim_depth_bias(const sim_draw *draw, const sim_corner corners[3]) {
    const ls_depth_state *state = &draw->state->depth;
    sim_shape shape;
    if ((state->bias == 0 && state->bias_slope == 0) ||
        !set_up_triangle(&shape, corners, (point[3]){0}))
        return 0;
    int exponent = 0;
    (void)frexp(fmax(corners[0].depth, fmax(corners[1].depth, corners[2].depth)), &exponent);
    const ls_format_info *format = &ls_formats[draw->state->depth_format];
    bool is_fixed = format->depth && format->encoding == LS_ENCODING_UNORM;
    double bias =
        ldexp((double)state->bias, is_fixed ? -format->fields[0].bits : exponent - 24) +
        (double)state->bias_slope * fmax(fabs(shape.depth.across), fabs(shape.depth.down));
    double limit = (double)draw->extras->bias_limit;
    return limit > 0 ? fmin(bias, limit) : limit < 0 ? fmax(bias, limit) : bias;
}

bool ls_sim_raster_line(sim_draw *draw, sim_shape *shape, const sim_corner ends[2]) {
    point a = snap(ends[0].x, ends[0].y), b = snap(ends[1].x, ends[1].y);
    double across = (double)(b.x - a.x) / SIM_SUBPIXELS, down = (double)(b.y - a.y) / SIM_SUBPIXELS;
    double length = hypot(across, down);
    if (length == 0)
        return false;
    set_up(shape, &ends[0], &ends[1], &ends[0],
           (double[2][2]){{across / length / length, down / length / length}});
    point half = snap(down / length / 2, -across / length / 2);
    return fill(draw, shape,
                (point[]){{a.x + half.x, a.y + half.y},
                          {b.x + half.x, b.y + half.y},
                          {b.x - half.x, b.y - half.y},
                          {a.x - half.x, a.y - half.y}},
                4);
}

bool ls_sim_raster_point(sim_draw *draw, sim_shape *shape, const sim_corner *centre, double size) {
    shape->point_size = fmin(fmax(size, 1), LARGEST_POINT);
    set_up(shape, centre, centre, centre, (double[2][2]){{0}});
    double half = shape->point_size / 2;
    point low = snap(centre->x - half, centre->y - half);
    point high = snap(centre->x + half, centre->y + half);
    return fill(draw, shape, (point[]){low, {high.x, low.y}, high, {low.x, high.y}}, 4);
}
