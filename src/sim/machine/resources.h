// The simulator's buffers and images are plain memory. A buffer's `native` is its bytes.
#pragma once

#include "backend/backend.h"
#include "backend/texels.h"

enum { SIM_MOST_LEVELS = 15 };

typedef struct sim_level {
    uint32_t width, height, layers;
    size_t offset; // of its rows, layer after layer; a texel's samples are side by side
} sim_level;

typedef struct sim_image {
    uint32_t level_count;
    sim_level levels[SIM_MOST_LEVELS];
    size_t size;
    char *bytes;
    uint8_t *stencil;                // a byte for each sample, if the format has one
    double colors[256], alphas[256]; // what each byte of an RGBA8 texel stands for
} sim_image;

typedef struct sim_texel_at {
    uint32_t x, y, layer, level, sample;
} sim_texel_at;

static inline char *ls_sim_bytes(ls_buffer_at at) {
    return (char *)at.buffer->object.native + at.offset;
}

static inline char *ls_sim_texel(const ls_image *image, sim_texel_at at) {
    sim_image *native = image->object.native;
    const sim_level *level = &native->levels[at.level];
    size_t texel = ((size_t)at.layer * level->height + at.y) * level->width + at.x;
    return native->bytes + level->offset +
           (texel * image->desc.samples + at.sample) * ls_formats[image->desc.format].size;
}

bool ls_sim_create_buffer(ls_driver *driver, ls_buffer *buffer, ls_error *error);
bool ls_sim_create_image(ls_driver *driver, ls_image *image, ls_error *error);

// A texel buffer is an image of one row, whose texels lie in the buffer.
typedef struct sim_texel_view {
    ls_image image;
    sim_image native;
} sim_texel_view;

void ls_sim_view_texels(sim_texel_view *view, ls_buffer *buffer);

// A texel as a shader sees it, which for sRGB is linear. The second is quick for the usual formats.
void ls_sim_decode_texel(ls_format format, const void *bytes, double texel[4]);

static inline void ls_sim_load_texel(const ls_image *image, sim_texel_at at, double texel[4]) {
    const sim_image *native = image->object.native;
    const uint8_t *bytes = (const uint8_t *)ls_sim_texel(image, at);
    if (image->desc.format != LS_FORMAT_RGBA8 && image->desc.format != LS_FORMAT_RGBA8_SRGB) {
        ls_sim_decode_texel(image->desc.format, bytes, texel);
        return;
    }
    for (size_t c = 0; c < 4; c++)
        texel[c] = (c < 3 ? native->colors : native->alphas)[bytes[c]];
}

void ls_sim_store_texel(const ls_image *image, sim_texel_at at, const double texel[4]);
