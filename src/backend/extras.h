// What a device and its objects can take beyond their public descriptors. Zeros ask for nothing.
#pragma once

#include "backend/probe.h"

// How a backend reaches a window, whose toolkit it does not know.
typedef struct ls_window_system {
    const char *const *extensions; // of the Vulkan instance
    uint32_t extension_count;
    bool (*create_surface)(void *user, void *instance, void *surface);
    void *user;
} ls_window_system;

typedef struct ls_device_extras {
    const ls_window_system *window; // then only devices that can present to it are found
    ls_simulation simulation;
    // Called on both sides of what a Vulkan driver may never finish: starting, compiling, each
    // wait, and closing. No driver is loaded before the first call.
    void (*on_busy)(bool is_busy);
} ls_device_extras;

typedef struct ls_buffer_extras {
    ls_format texel_format; // lets a shader take it as a samplerBuffer or an imageBuffer
    bool is_addressable;    // lets a shader reach it through a buffer reference
    uint64_t address;       // for the simulator to take, when it replays another device's work
} ls_buffer_extras;

typedef struct ls_image_extras {
    uint32_t dimensions; // 1, 2 or 3; default 2
    uint32_t depth;      // default 1
    uint32_t levels;     // in the place of `mipmaps`: this many, which only copies fill
} ls_image_extras;

// After ls_wrap's own: mirrored once about 0, then clamped.
#define LS_WRAP_MIRROR_ONCE ((ls_wrap)(LS_WRAP_BORDER + 1))

// In Vulkan's order.
typedef enum ls_border {
    LS_BORDER_TRANSPARENT,
    LS_BORDER_TRANSPARENT_INTEGER,
    LS_BORDER_BLACK,
    LS_BORDER_BLACK_INTEGER,
    LS_BORDER_WHITE,
    LS_BORDER_WHITE_INTEGER,
} ls_border;

// The whole of a sampler's state, of which the public descriptor is a summary.
typedef struct ls_sampler_state {
    ls_filter magnify, minify, between_levels;
    ls_wrap wraps[3];
    ls_border border;
    float least_level, greatest_level; // of detail
    bool is_unnormalized;              // coordinates count texels
    ls_compare compare;
} ls_sampler_state;

typedef struct ls_subgroup_control {
    uint32_t size; // that is required, or 0
    bool may_vary, are_full;
} ls_subgroup_control;

typedef struct ls_pipeline_extras {
    ls_subgroup_control subgroups[LS_STAGE_COMPUTE + 1]; // by stage

    uint32_t index_bytes; // 1, 2 or 4; default 4
    bool never_restarts;  // no index ends a strip
    bool has_viewport;    // which then stands in for each draw's
    float viewport[4];    // x, y, width, height; the height may be negative
    float depth_range[2]; // of that viewport
    bool clamps_depth;    // to the range, and clips nothing by it
    float bias_limit;     // Vulkan's depthBiasClamp
    bool has_depth_bounds;
    float depth_bounds[2]; // a fragment is dropped where the stored depth is outside them
} ls_pipeline_extras;

// The part of an image that one copy moves, packed as Vulkan packs it: a 24-bit depth takes the low
// bits of a 32-bit word, and the stencil is a plane of its own, a byte a texel.
typedef struct ls_image_plane {
    uint32_t level;
    bool is_stencil;
} ls_image_plane;
