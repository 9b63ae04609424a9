// The objects behind the public handles. `gpu/` makes and frees them; a backend reads their
// descriptions and keeps its own half in `native`.
#pragma once

#include "backend/extras.h"
#include "shader/reflect/footprint.h"

#include <lockstep/stream.h>

// The ways in which a command can touch a buffer or an image.
typedef enum ls_access {
    LS_ACCESS_COPY_READ = 1 << 0,
    LS_ACCESS_COMPUTE_READ = 1 << 1,
    LS_ACCESS_DRAW_READ = 1 << 2, // by a vertex, geometry or fragment shader
    LS_ACCESS_VERTEX_READ = 1 << 3,
    LS_ACCESS_INDIRECT_READ = 1 << 4,
    LS_ACCESS_HOST_READ = 1 << 5,
    LS_ACCESS_COPY_WRITE = 1 << 6,
    LS_ACCESS_COMPUTE_WRITE = 1 << 7,
    LS_ACCESS_DRAW_WRITE = 1 << 8,
    LS_ACCESS_COLOR_TARGET = 1 << 9,
    LS_ACCESS_DEPTH_TARGET = 1 << 10,

    LS_ACCESS_TARGETS = LS_ACCESS_COLOR_TARGET | LS_ACCESS_DEPTH_TARGET,
    LS_ACCESS_WRITES =
        LS_ACCESS_COPY_WRITE | LS_ACCESS_COMPUTE_WRITE | LS_ACCESS_DRAW_WRITE | LS_ACCESS_TARGETS,
} ls_access;

// A GPU arranges an image's texels to suit what it does with them. Buffers stay at NONE.
typedef enum ls_image_layout {
    LS_IMAGE_LAYOUT_NONE,
    LS_IMAGE_LAYOUT_GENERAL,
    LS_IMAGE_LAYOUT_COPY_SOURCE,
    LS_IMAGE_LAYOUT_COPY_DESTINATION,
    LS_IMAGE_LAYOUT_SAMPLED,
    LS_IMAGE_LAYOUT_COLOR_TARGET,
    LS_IMAGE_LAYOUT_DEPTH_TARGET,
} ls_image_layout;

enum { LS_QUEUE_COUNT = LS_QUEUE_DOWNLOAD + 1 };

// All that deriving barriers has to remember of a resource's past.
typedef struct ls_history {
    uint32_t written_by; // ls_access bits of the last write
    uint32_t read_by;    // the reads since, each of which has been ordered after that write
    ls_image_layout layout;
} ls_history;

// And all that deriving the waits between queues has to. A ticket of 0 is never.
typedef struct ls_visits {
    ls_ticket used[LS_QUEUE_COUNT]; // the last on each queue, since the last write and with it
    ls_ticket written;
    ls_queue written_on, used_on; // last
} ls_visits;

typedef enum ls_object_kind {
    LS_OBJECT_BUFFER,
    LS_OBJECT_IMAGE,
    LS_OBJECT_SAMPLER,
    LS_OBJECT_PIPELINE,
    LS_OBJECT_STREAM,
} ls_object_kind;

// The first member of every object.
typedef struct ls_object {
    ls_object_kind kind;
    char label[64];
    void *native;

    ls_device *device;
    struct ls_object *older, *newer; // the device's list of all of them
    size_t references;               // the user's, and one for each recording that has not ended
    uint64_t last_recording;         // spares a recording from holding it twice
    ls_history history;
    ls_visits visits;
} ls_object;

struct ls_buffer {
    ls_object object;
    size_t size;
    bool mapped;
    ls_format texel_format;
    bool is_addressable;
    uint64_t address;      // that was asked for, if any; the backend sets it if it is addressable
    void *mapping;         // this and the rest are set by the backend
    uint32_t texel_kinds;  // bits, 1 << ls_slot_kind: the texel buffers that it can be
    uint32_t needs_format; // ls_unformatted bits that the device does not offer
};

struct ls_image {
    ls_object object;
    ls_image_desc desc; // both with their defaults filled in
    ls_image_extras extras;
    uint32_t allowed;   // ls_access bits that the device offers for its format; set by the backend
    ls_format stand_in; // likewise: what it really has, if the device lacks its format
    bool can_be_filtered;  // likewise
    uint32_t needs_format; // likewise; as a buffer's
};

// The size of one level. Its layers are a cube's faces, or the slices of a 3D image.
typedef struct ls_extent {
    uint32_t width, height, layers;
} ls_extent;

static inline ls_extent ls_level_extent(const ls_image *image, uint32_t level) {
    return (ls_extent){LS_MAX(image->desc.width >> level, 1),
                       LS_MAX(image->desc.height >> level, 1),
                       image->desc.cube ? 6 : LS_MAX(image->extras.depth >> level, 1)};
}

struct ls_sampler {
    ls_object object;
    ls_sampler_state state;
};

enum { LS_MAX_SETS = 7, LS_MAX_BINDINGS = 64, LS_MAX_ADDRESSED = 256 };

// One descriptor that a pipeline's shaders use.
typedef struct ls_pipeline_slot {
    ls_slot slot;     // merged over the stages, and without its block's members
    uint32_t element; // of slot.count
    uint32_t stages;  // bits, 1 << ls_stage
} ls_pipeline_slot;

struct ls_pipeline {
    ls_object object;
    ls_arena arena;
    bool is_compute;
    bool is_lenient; // takes what Vulkan allows, even where that is usually a mistake
    bool has_opengl_fragment;
    bool provokes_last;        // what ls_provokes_last said of its shaders
    ls_pipeline_extras extras; // with defaults
    ls_graphics_desc graphics; // with defaults; its shaders and constants last only for creation
    ls_footprint footprint;
    ls_pipeline_slot *slots; // in order of set, binding and element
    size_t slot_count;
    uint32_t push_size;
    bool writes_by_address;
    uint32_t registers; // of one invocation; set by a backend that knows
};
