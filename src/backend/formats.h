// What each format holds: one table row a format.
#pragma once

#include "shader/shader.h"

// What a channel's bits stand for, by Vulkan's names. U is unsigned and S is signed.
typedef enum ls_encoding {
    LS_ENCODING_UNORM,   // 0 to 1
    LS_ENCODING_SNORM,   // -1 to 1
    LS_ENCODING_USCALED, // an integer that shaders see as a float
    LS_ENCODING_SSCALED,
    LS_ENCODING_UINT,
    LS_ENCODING_SINT,
    LS_ENCODING_UFLOAT,
    LS_ENCODING_SFLOAT,
} ls_encoding;

typedef struct ls_field {
    uint8_t first_bit, bits;
} ls_field;

// Of a depth and a stencil, the host sees the depth alone, and so does this.
typedef struct ls_format_info {
    const char *name; // as labs spell it, if they have it
    const char *vulkan_name;
    uint32_t channels;
    uint32_t size;      // of a texel
    ls_field fields[4]; // where red, green, blue and alpha lie in it
    ls_encoding encoding;
    ls_scalar scalar; // as a shader sees it
    bool is_srgb, depth, stencil;
} ls_format_info;

enum { LS_FORMAT_COUNT = LS_FORMAT_D32_S8 + 1 }; // of those that the public header names

extern const ls_format_info ls_formats[];
extern const size_t ls_format_rows;

static inline bool ls_format_is_color(ls_format format) {
    return !ls_formats[format].depth && !ls_formats[format].stencil;
}

// Any uncompressed format by Vulkan's name for it, such as "B8G8R8A8_UNORM", or LS_FORMAT_NONE.
// Those that the public header does not name come after the ones that it does.
ls_format ls_format_named(const char *name);

// The 32-bit format for a shader's vector, or LS_FORMAT_NONE.
ls_format ls_format_of_vector(ls_scalar scalar, uint32_t channels);

// The scalar of the formats that feed an input or take an output: Vulkan converts 16 bits to 32.
ls_scalar ls_format_scalar_for(ls_scalar in_shader);

// What an attribute's offset and stride must be multiples of. Vulkan reads one a channel at a time,
// or whole if its format is a packed one.
uint32_t ls_attribute_alignment(ls_format format);

// Of the first level, all faces. The descriptor's defaults must be filled in.
size_t ls_image_bytes(const ls_image_desc *desc);
uint32_t ls_image_levels(const ls_image_desc *desc);

static inline uint32_t ls_image_layers(const ls_image_desc *desc) {
    return desc->cube ? 6 : 1;
}

// fit.c. Whether a shader's declaration can take the image, and if not, why. The last asks both
// questions of a 2D image.
bool ls_check_image_shape(const ls_image_desc *image, uint32_t dimensions, const ls_slot *slot,
                          ls_error *error);
bool ls_check_image_format(const ls_image_desc *image, const ls_slot *slot, ls_error *error);
bool ls_check_image_fits_slot(const ls_image_desc *image, const ls_slot *slot, ls_error *error);

// Whether the attributes suit the vertex shader's inputs, and the targets the fragment shader's
// outputs and the output merge's state.
bool ls_check_formats_fit_shaders(const ls_graphics_desc *desc, ls_error *error);

// The part of that without which no device could draw.
bool ls_check_formats_can_run(const ls_graphics_desc *desc, ls_error *error);

// Up to the last colour target; those before it may be absent.
static inline uint32_t ls_color_target_count(const ls_graphics_desc *state) {
    uint32_t count = LS_MAX_COLOR_TARGETS;
    while (count && !state->colors[count - 1].format)
        count--;
    return count;
}

bool ls_blend_reads_second_color(const ls_color_state *color);
