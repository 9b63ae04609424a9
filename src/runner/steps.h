// The plain steps of a frame, and the resources that they act on. This is all that the runner
// knows: names, expressions and cameras have been worked out by now.
#pragma once

#include "backend/extras.h"
#include "results/run.h"
#include "runner/accessor.h"

// A position in one of the lists of runner_resources, from 1. 0 is none.
typedef uint32_t runner_id;

// The buffer that holds the frame's uniform blocks.
#define RUNNER_UNIFORMS ((runner_id)-1)

// A device picks its buffers' addresses only as it makes them. So bytes that hold some come with a
// list of these, and the runner writes each address into its place.
typedef struct runner_address {
    size_t place;
    runner_id buffer;
    int64_t offset;
} runner_address;

typedef LS_VECTOR(runner_address) runner_addresses;

typedef struct runner_buffer_resource {
    ls_buffer_desc desc;
    ls_place place;
    ls_buffer_extras extras;
    runner_addresses addresses; // in its data
} runner_buffer_resource;

typedef struct runner_image_resource {
    ls_image_desc desc;
    ls_place place;
    ls_image_extras extras;
} runner_image_resource;

typedef struct runner_sampler_resource {
    ls_sampler_desc desc;
    const ls_sampler_state *state; // if given, it stands for all but the label
    ls_place place;
} runner_sampler_resource;

typedef struct runner_pipeline_resource {
    ls_compute_desc compute; // used if it has a shader
    ls_graphics_desc graphics;
    uint32_t workgroup_size[3];
    ls_place place;
    const ls_pipeline_extras *extras; // optional
} runner_pipeline_resource;

// Planning may add pipelines; nothing is ever taken away.
typedef struct runner_resources {
    LS_VECTOR(runner_buffer_resource) buffers;
    LS_VECTOR(runner_image_resource) images;
    LS_VECTOR(runner_sampler_resource) samplers;
    LS_VECTOR(runner_pipeline_resource) pipelines;
    // OpenGL's screen and its fragment stage's picture. Shaders and blending have their alpha, and
    // the host reads 1.
    runner_id opaque_screen, opaque_stage;
} runner_resources;

typedef struct runner_at {
    runner_id buffer;
    size_t offset;
} runner_at;

typedef struct runner_binding {
    uint32_t set, binding, element;
    runner_at at;
    size_t size;
    runner_id image, sampler;
} runner_binding;

typedef struct runner_geometry {
    runner_at attributes[LS_MAX_ATTRIBUTES], indices;
    uint32_t first, count;
} runner_geometry;

// A dispatch, or a series of draws as in ls_series.
typedef struct runner_work {
    runner_id pipeline;
    runner_binding *bindings;
    size_t binding_count;
    char *push;
    size_t push_size;
    runner_addresses pushed_addresses;
    runner_at indirect;

    uint32_t groups[3];

    runner_geometry *meshes;
    uint32_t mesh_count, instances;
    const uint8_t *mesh_of;
    runner_id colors[LS_MAX_COLOR_TARGETS], depth;
    ls_rect viewport, scissor;
    uint32_t series, uniform_stride;
} runner_work;

typedef enum runner_data_kind {
    RUNNER_DATA_NUMBERS,
    RUNNER_DATA_BYTES,
    RUNNER_DATA_BUFFER,
    RUNNER_DATA_RANGE, // of a buffer: `first` and `count` are bytes
    RUNNER_DATA_IMAGE,
    RUNNER_DATA_COUNTER,
} runner_data_kind;

// Where one side of a check gets its numbers.
typedef struct runner_data {
    runner_data_kind kind;
    const ls_number *numbers;
    const void *bytes;
    runner_id resource;
    runner_accessor accessor; // for an image, of media_image_to_array's result
    size_t first, count;      // the scalars that take part
    size_t pass, counter;
    double times;
} runner_data;

typedef enum runner_relation {
    RUNNER_EQUALS,
    RUNNER_AT_LEAST,
    RUNNER_AT_MOST,
    RUNNER_RELATION_COUNT
} runner_relation;

typedef struct runner_check {
    const char *subject;
    bool seeks_hazard; // then the next three are all that matters
    results_hazard_kind hazard;
    int line;          // 0 is any
    bool only_excuses; // the hazard, and gives no verdict

    runner_data got, want;
    size_t period; // `want` may also be this many numbers, repeated: one pixel or element
    runner_relation relation;
    double absolute, relative;

    // Optional: judges in the place of the four above, once `got` and `want` have their bytes.
    results_expectation (*judge)(const struct runner_check *check, ls_arena *arena);
    const void *rule;

    const char *why_skipped; // if given, only `subject` matters besides
} runner_check;

typedef enum runner_step_kind {
    RUNNER_STEP_DISPATCH,
    RUNNER_STEP_DRAW,
    RUNNER_STEP_CLEAR,
    RUNNER_STEP_COPY,
    RUNNER_STEP_TO_IMAGE,
    RUNNER_STEP_FROM_IMAGE,
    RUNNER_STEP_RESOLVE,
    RUNNER_STEP_MIPMAPS,
    RUNNER_STEP_BEGIN_PASS, // what follows is measured for `pass`
    RUNNER_STEP_END_PASS,
    RUNNER_STEP_EXPECT,
} runner_step_kind;

typedef struct runner_step {
    runner_step_kind kind;
    ls_place place;
    union {
        const runner_work *work;
        const runner_check *check;
        size_t pass;
        struct {
            runner_id from,
                to; // buffers for a copy, else images; a clear and mipmaps have only `to`
            double value[4];
        };
        struct {
            runner_at at;
            runner_id image;
            ls_image_plane plane;
        } transfer;
    };
} runner_step;

typedef struct runner_frame {
    LS_VECTOR(runner_step) steps;
    LS_VECTOR(char) uniforms;
    runner_addresses uniform_addresses;
} runner_frame;
