// The texture unit: from coordinates to a filtered colour, as Vulkan's "Image Operations" lays
// down.
#pragma once

#include "sim/machine/resources.h"

typedef struct sim_texture {
    const ls_image *image;
    const ls_sampler_state *sampler;
    bool is_flat; // treats a face of a cube as a plain image

    // Each texel that is read is listed here, if there is a list: at most 16 for one lookup.
    sim_texel_at *touched;
    size_t touched_count;
} sim_texture;

typedef struct sim_lookup {
    double at[3]; // (s, t, r), or for a cube a direction
    uint32_t face;
    double level;
    bool has_gradients;
    double gradients[2][3]; // of `at`, along x and y; they choose the level
    int32_t offset[3];      // in texels
    double reference;       // for a sampler that compares
} sim_lookup;

// NaN becomes the least.
static inline double ls_sim_clamp(double value, double least, double greatest) {
    return value > least ? LS_MIN(value, greatest) : least;
}

// Whether the level of detail changes anything: it chooses among levels, and between two filters.
static inline bool ls_sim_level_matters(const sim_texture *texture) {
    return texture->image->extras.levels > 1 ||
           texture->sampler->magnify != texture->sampler->minify;
}

void ls_sim_sample(sim_texture *texture, const sim_lookup *lookup, double result[4]);

// What textureQueryLod gives: the level that would be read, and the one that the gradients ask for.
void ls_sim_find_level(const sim_texture *texture, const sim_lookup *lookup, double levels[2]);

// One channel of each of the four texels that a linear filter would blend.
void ls_sim_gather(sim_texture *texture, const sim_lookup *lookup, uint32_t channel,
                   double result[4]);

bool ls_sim_compare(ls_compare test, double value, double stored);
