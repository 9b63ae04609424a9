#include "sim/machine/texture.h"

#include <math.h>

// For each face of a cube, which axis of a direction gives s, t and the distance, and its sign.
static const struct {
    int axis, sign;
} faces[6][3] = {
    {{2, -1}, {1, -1}, {0, 1}}, {{2, 1}, {1, -1}, {0, -1}}, {{0, 1}, {2, 1}, {1, 1}},
    {{0, 1}, {2, -1}, {1, -1}}, {{0, 1}, {1, -1}, {2, 1}},  {{0, -1}, {1, -1}, {2, -1}},
};

static double seen_from(uint32_t face, size_t part, const double direction[3]) {
    return faces[face][part].sign * direction[faces[face][part].axis];
}

// Turns a direction, and its gradients, into a place on a face.
static sim_lookup project_on_cube(sim_lookup lookup) {
    const double *r = lookup.at;
    uint32_t major = fabs(r[2]) >= fmax(fabs(r[0]), fabs(r[1])) ? 2 : fabs(r[1]) >= fabs(r[0]);
    sim_lookup flat = lookup;
    flat.face = 2 * major + (r[major] < 0);
    double distance = seen_from(flat.face, 2, r);
    for (size_t part = 0; part < 2; part++) {
        double across = seen_from(flat.face, part, r) / distance;
        flat.at[part] = (across + 1) / 2;
        for (size_t axis = 0; axis < 2; axis++)
            flat.gradients[axis][part] =
                (seen_from(flat.face, part, lookup.gradients[axis]) -
                 across * seen_from(flat.face, 2, lookup.gradients[axis])) /
                (2 * distance);
    }
    return flat;
}

// NaN and huge coordinates land somewhere, as they do on a GPU.
static int64_t whole(double value) {
    int64_t truncated = fabs(value) < 0x1p60 ? (int64_t)value : 0;
    return truncated - (value < (double)truncated);
}

static double fraction(double value, int64_t floored) {
    return fabs(value) < 0x1p60 ? value - (double)floored : 0;
}

// The result is outside only for a border.
static int64_t wrap(ls_wrap mode, int64_t i, int64_t size) {
    if (mode == LS_WRAP_BORDER || (i >= 0 && i < size))
        return i;
    if (mode == LS_WRAP_MIRROR_ONCE)
        return LS_MIN(i < 0 ? -1 - i : i, size - 1);
    if (mode == LS_WRAP_CLAMP)
        return i < 0 ? 0 : size - 1;
    int64_t period = LS_MAX(mode == LS_WRAP_MIRROR ? 2 * size : size, 1);
    i = (i % period + period) % period;
    return i < size ? i : period - 1 - i;
}

// A texel past the edge of a face is on the next one.
static sim_texel_at cross_edge(sim_texel_at at, int64_t x, int64_t y, int64_t size) {
    double place[3] = {(double)(2 * x + 1 - size), (double)(2 * y + 1 - size), (double)size};
    sim_lookup toward = {0};
    for (size_t part = 0; part < 3; part++)
        toward.at[faces[at.layer][part].axis] = faces[at.layer][part].sign * place[part];
    toward = project_on_cube(toward);
    return (sim_texel_at){(uint32_t)wrap(LS_WRAP_CLAMP, whole(toward.at[0] * (double)size), size),
                          (uint32_t)wrap(LS_WRAP_CLAMP, whole(toward.at[1] * (double)size), size),
                          toward.face, at.level};
}

bool ls_sim_compare(ls_compare test, double value, double stored) {
    switch (test) {
    case LS_COMPARE_NEVER: return false;
    case LS_COMPARE_LESS: return value < stored;
    case LS_COMPARE_EQUAL: return value == stored;
    case LS_COMPARE_LESS_EQUAL: return value <= stored;
    case LS_COMPARE_GREATER: return value > stored;
    case LS_COMPARE_NOT_EQUAL: return value != stored;
    case LS_COMPARE_GREATER_EQUAL: return value >= stored;
    default: return true;
    }
}

static bool is_cube(const sim_texture *texture) {
    return texture->image->desc.cube && !texture->is_flat;
}

static const sim_level *level_of(const sim_texture *texture, uint32_t level) {
    return &((const sim_image *)texture->image->object.native)->levels[level];
}

static inline void touch(sim_texture *texture, sim_texel_at at, double texel[4]) {
    ls_sim_load_texel(texture->image, at, texel);
    if (texture->touched)
        texture->touched[texture->touched_count++] = at;
}

static inline void compare_depth(const sim_texture *texture, const sim_lookup *lookup,
                                 double texel[4]) {
    if (!texture->sampler->compare)
        return;
    double reference = lookup->reference;
    if (ls_formats[texture->image->desc.format].encoding == LS_ENCODING_UNORM)
        reference = LS_MAX(LS_MIN(reference, 1), 0);
    texel[0] = ls_sim_compare(texture->sampler->compare, reference, (double)(float)texel[0]);
}

static void take_border(const sim_texture *texture, double texel[4]) {
    uint32_t channels = ls_formats[texture->image->desc.format].channels;
    ls_border border = texture->sampler->border;
    for (uint32_t c = 0; c < 3; c++)
        texel[c] = c < channels && border >= LS_BORDER_WHITE;
    texel[3] = channels < 4 || border >= LS_BORDER_BLACK;
}

// Of a 3D image, the lookup's `face` is a slice, or NO_SLICE in the border.
#define NO_SLICE UINT32_MAX

static void fetch(sim_texture *texture, const sim_lookup *lookup, uint32_t level, int64_t x,
                  int64_t y, bool crosses_edges, double texel[4]) {
    const ls_sampler_state *sampler = texture->sampler;
    int64_t width = level_of(texture, level)->width, height = level_of(texture, level)->height;
    ls_wrap on_cube = crosses_edges ? LS_WRAP_BORDER : LS_WRAP_CLAMP;
    x = wrap(is_cube(texture) ? on_cube : sampler->wraps[0], x + lookup->offset[0], width);
    y = wrap(is_cube(texture) ? on_cube : sampler->wraps[1], y + lookup->offset[1], height);
    sim_texel_at at = {(uint32_t)x, (uint32_t)y, lookup->face, level};
    bool is_inside = x >= 0 && x < width && y >= 0 && y < height && lookup->face != NO_SLICE;
    if (is_inside || is_cube(texture))
        touch(texture, is_inside ? at : cross_edge(at, x, y, width), texel);
    else
        take_border(texture, texel);
    compare_depth(texture, lookup, texel);
}

// Only three faces meet at a corner of a cube, so the fourth texel there is the mean of theirs.
static void fetch_for_filter(sim_texture *texture, const sim_lookup *lookup, uint32_t level,
                             int64_t x, int64_t y, double texel[4]) {
    int64_t size = level_of(texture, level)->width;
    int64_t near_x = wrap(LS_WRAP_CLAMP, x, size), near_y = wrap(LS_WRAP_CLAMP, y, size);
    if (!is_cube(texture) || x == near_x || y == near_y) {
        fetch(texture, lookup, level, x, y, true, texel);
        return;
    }
    double three[3][4];
    for (size_t i = 0; i < 3; i++)
        fetch(texture, lookup, level, i == 0 ? x : near_x, i == 1 ? y : near_y, true, three[i]);
    for (size_t c = 0; c < 4; c++)
        texel[c] = (three[0][c] + three[1][c] + three[2][c]) / 3;
}

// Where a coordinate lies among the texels. A linear filter measures from their centres.
static double in_texels(const sim_texture *texture, double at, uint32_t size, bool is_linear) {
    return (texture->sampler->is_unnormalized ? at : at * size) - (is_linear ? 0.5 : 0);
}

static void add_layer(sim_texture *texture, const sim_lookup *lookup, uint32_t level,
                      bool is_linear, double weight, double sum[4]) {
    const sim_level *size = level_of(texture, level);
    bool has_rows = texture->image->extras.dimensions > 1;
    double u = in_texels(texture, lookup->at[0], size->width, is_linear);
    double v = has_rows ? in_texels(texture, lookup->at[1], size->height, is_linear) : 0;
    int64_t x = whole(u), y = whole(v);
    double right = is_linear ? fraction(u, x) : 0, down = is_linear ? fraction(v, y) : 0;
    const double shares[4] = {(1 - right) * (1 - down), right * (1 - down), (1 - right) * down,
                              right * down};
    // Most lookups are far from any edge, and need none of its rules.
    int64_t left = x + lookup->offset[0], top = y + lookup->offset[1];
    bool is_plain = left >= 0 && top >= 0 && left + 1 < size->width && top + 1 < size->height &&
                    lookup->face != NO_SLICE;
    for (uint32_t corner = 0; corner < 4; corner++) {
        double texel[4];
        if (shares[corner] == 0)
            continue;
        if (is_plain) {
            touch(texture,
                  (sim_texel_at){(uint32_t)left + corner % 2, (uint32_t)top + corner / 2,
                                 lookup->face, level},
                  texel);
            compare_depth(texture, lookup, texel);
        } else if (is_linear) {
            fetch_for_filter(texture, lookup, level, x + corner % 2, y + corner / 2, texel);
        } else {
            fetch(texture, lookup, level, x, y, false, texel);
        }
        for (size_t c = 0; c < 4; c++)
            sum[c] += weight * shares[corner] * texel[c];
    }
}

// A 3D image blends the two nearest slices as well.
static void add_slices(sim_texture *texture, sim_lookup *lookup, uint32_t level, bool is_linear,
                       double weight, double sum[4]) {
    uint32_t slices = level_of(texture, level)->layers;
    double w = in_texels(texture, lookup->at[2], slices, is_linear);
    double behind = is_linear ? fraction(w, whole(w)) : 0;
    for (int64_t i = 0; i < (behind > 0 ? 2 : 1); i++) {
        int64_t z = wrap(texture->sampler->wraps[2], whole(w) + i + lookup->offset[2], slices);
        lookup->face = z >= 0 && z < slices ? (uint32_t)z : NO_SLICE;
        add_layer(texture, lookup, level, is_linear, weight * (i ? behind : 1 - behind), sum);
    }
}

static inline void add_level(sim_texture *texture, sim_lookup *lookup, uint32_t level,
                             bool is_linear, double weight, double sum[4]) {
    if (texture->image->extras.dimensions == 3)
        add_slices(texture, lookup, level, is_linear, weight, sum);
    else
        add_layer(texture, lookup, level, is_linear, weight, sum);
}

// The level at which one step across the screen is one texel.
static double level_for(const sim_texture *texture, const sim_lookup *lookup) {
    double longest = 0;
    for (size_t axis = 0; axis < 2; axis++) {
        double u = lookup->gradients[axis][0] * texture->image->desc.width;
        double v = lookup->gradients[axis][1] * texture->image->desc.height;
        double w = is_cube(texture) ? 0 : lookup->gradients[axis][2] * texture->image->extras.depth;
        longest = fmax(longest, u * u + v * v + w * w);
    }
    int exponent = 0; // hardware takes the logarithm as a straight line between powers of two
    double fraction = frexp(longest, &exponent);
    return longest > 0 ? (exponent + 2 * fraction - 2) / 2 : -HUGE_VAL;
}

static double allowed_level(const ls_sampler_state *sampler, double wanted) {
    return ls_sim_clamp(wanted, (double)sampler->least_level, (double)sampler->greatest_level);
}

static double nearest_level(const sim_texture *texture, double wanted) {
    double last = ((const sim_image *)texture->image->object.native)->level_count - 1;
    double level = ls_sim_clamp(wanted, 0, last);
    return texture->sampler->between_levels == LS_FILTER_NEAREST ? ceil(level + 0.5) - 1 : level;
}

void ls_sim_find_level(const sim_texture *texture, const sim_lookup *lookup, double levels[2]) {
    sim_lookup flat = is_cube(texture) ? project_on_cube(*lookup) : *lookup;
    levels[1] = level_for(texture, &flat);
    levels[0] = nearest_level(texture, allowed_level(texture->sampler, levels[1]));
}

void ls_sim_sample(sim_texture *texture, const sim_lookup *lookup, double result[4]) {
    sim_lookup flat = is_cube(texture) ? project_on_cube(*lookup) : *lookup;
    const ls_sampler_state *sampler = texture->sampler;
    bool chooses = flat.has_gradients && ls_sim_level_matters(texture);
    double wanted = allowed_level(sampler, flat.level + (chooses ? level_for(texture, &flat) : 0));
    bool is_linear = (wanted > 0 ? sampler->minify : sampler->magnify) == LS_FILTER_LINEAR;
    double level = nearest_level(texture, wanted);
    uint32_t finer = (uint32_t)level;
    result[0] = result[1] = result[2] = result[3] = 0;
    add_level(texture, &flat, finer, is_linear, 1 - (level - finer), result);
    if (level > finer)
        add_level(texture, &flat, finer + 1, is_linear, level - finer, result);
}

void ls_sim_gather(sim_texture *texture, const sim_lookup *lookup, uint32_t channel,
                   double result[4]) {
    static const int corners[4][2] = {{0, 1}, {1, 1}, {1, 0}, {0, 0}};
    sim_lookup flat = is_cube(texture) ? project_on_cube(*lookup) : *lookup;
    int64_t x = whole(in_texels(texture, flat.at[0], texture->image->desc.width, true));
    int64_t y = whole(in_texels(texture, flat.at[1], texture->image->desc.height, true));
    for (size_t i = 0; i < 4; i++) {
        double texel[4];
        fetch_for_filter(texture, &flat, 0, x + corners[i][0], y + corners[i][1], texel);
        result[i] = texel[channel % 4];
    }
}
