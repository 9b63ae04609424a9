// The plain steps of a frame, and the resources that they act on. This is all that the runner
// knows: names, expressions and cameras have been worked out by now.
#pragma once

#include "backend/extras.h"
#include "lab/lab.h"
#include "lab/view.h"
#include "results/run.h"

// A position in one of the lists of lab_resources, from 1. 0 is none.
typedef uint32_t lab_id;

// The buffer that holds the frame's uniform blocks.
#define LAB_UNIFORMS ((lab_id)-1)

typedef struct lab_buffer_resource {
    ls_buffer_desc desc;
    ls_place place;
    ls_buffer_extras extras;
} lab_buffer_resource;

typedef struct lab_image_resource {
    ls_image_desc desc;
    ls_place place;
    ls_image_extras extras;
} lab_image_resource;

typedef struct lab_sampler_resource {
    ls_sampler_desc desc;
    const ls_sampler_state *state; // if given, it stands for all but the label
    ls_place place;
} lab_sampler_resource;

typedef struct lab_pipeline_resource {
    ls_compute_desc compute; // used if it has a shader
    ls_graphics_desc graphics;
    uint32_t workgroup_size[3];
    ls_place place;
    const ls_pipeline_extras *extras; // a lab has none
} lab_pipeline_resource;

// Planning may add pipelines; nothing is ever taken away.
typedef struct lab_resources {
    LS_VECTOR(lab_buffer_resource) buffers;
    LS_VECTOR(lab_image_resource) images;
    LS_VECTOR(lab_sampler_resource) samplers;
    LS_VECTOR(lab_pipeline_resource) pipelines;
    // OpenGL's screen and its stage view. Shaders and blending have their alpha; the host reads 1.
    lab_id opaque_screen, opaque_view;
} lab_resources;

typedef struct lab_at {
    lab_id buffer;
    size_t offset;
} lab_at;

typedef struct lab_binding {
    uint32_t set, binding, element;
    lab_at at;
    size_t size;
    lab_id image, sampler;
} lab_binding;

typedef struct lab_geometry {
    lab_at attributes[LS_MAX_ATTRIBUTES], indices;
    uint32_t first, count;
} lab_geometry;

// A dispatch, or a series of draws as in ls_series.
typedef struct lab_work {
    lab_id pipeline;
    lab_binding *bindings;
    size_t binding_count;
    char *push;
    size_t push_size;
    lab_at indirect;

    uint32_t groups[3];

    lab_geometry *meshes;
    uint32_t mesh_count, instances;
    const uint8_t *mesh_of;
    lab_id colors[LS_MAX_COLOR_TARGETS], depth;
    ls_rect viewport, scissor;
    uint32_t series, uniform_stride;
} lab_work;

typedef enum lab_data_kind {
    LAB_DATA_NUMBERS,
    LAB_DATA_BYTES,
    LAB_DATA_BUFFER,
    LAB_DATA_RANGE, // of a buffer: `first` and `count` are bytes
    LAB_DATA_IMAGE,
    LAB_DATA_COUNTER,
} lab_data_kind;

// Where one side of a check gets its numbers.
typedef struct lab_data {
    lab_data_kind kind;
    const ls_number *numbers;
    const void *bytes;
    lab_id resource;
    lab_view view;       // for an image, of media_image_to_array's result
    size_t first, count; // the scalars that take part
    size_t pass, counter;
    double times;
} lab_data;

typedef struct lab_check {
    const char *subject;
    bool seeks_hazard; // then the next three are all that matters
    results_hazard_kind hazard;
    int line;          // 0 is any
    bool only_excuses; // the hazard, and gives no verdict

    lab_data got, want;
    size_t period; // `want` may also be this many numbers, repeated: one pixel or element
    lab_relation relation;
    double absolute, relative;

    // Optional: judges in the place of the four above, once `got` and `want` have their bytes.
    results_expectation (*judge)(const struct lab_check *check, ls_arena *arena);
    const void *rule;

    const char *why_skipped; // if given, only `subject` matters besides
} lab_check;

typedef enum lab_step_kind {
    LAB_STEP_DISPATCH,
    LAB_STEP_DRAW,
    LAB_STEP_CLEAR,
    LAB_STEP_COPY,
    LAB_STEP_TO_IMAGE,
    LAB_STEP_FROM_IMAGE,
    LAB_STEP_RESOLVE,
    LAB_STEP_MIPMAPS,
    LAB_STEP_BEGIN_PASS, // what follows is measured for `pass`
    LAB_STEP_END_PASS,
    LAB_STEP_EXPECT,
} lab_step_kind;

typedef struct lab_step {
    lab_step_kind kind;
    ls_place place;
    union {
        const lab_work *work;
        const lab_check *check;
        size_t pass;
        struct {
            lab_id from, to; // buffers for a copy, else images; a clear and mipmaps have only `to`
            double value[4];
        };
        struct {
            lab_at at;
            lab_id image;
            ls_image_plane plane;
        } transfer;
    };
} lab_step;

typedef struct lab_frame {
    LS_VECTOR(lab_step) steps;
    LS_VECTOR(char) uniforms;
} lab_frame;
