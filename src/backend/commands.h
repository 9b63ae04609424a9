// The command list: what `gpu/` hands to a backend at submit. It has been checked, its defaults
// are filled in, and each command carries the barrier that must come before it.
#pragma once

#include "backend/formats.h"
#include "backend/objects.h"

typedef struct ls_use {
    ls_object *resource;
    uint32_t access; // ls_access bits
    ls_image_layout layout;
    ls_image_layout old_layout; // derived; the barrier changes the layout if the two differ
} ls_use;

// Accesses of the kinds in `after` must end before those in `before` begin.
typedef struct ls_barrier {
    uint32_t after, before; // ls_access bits; `before` is 0 where no barrier is needed
} ls_barrier;

typedef struct ls_bound_arguments {
    const ls_binding *bindings; // one for each of the pipeline's slots, in their order
    const void *push;           // pipeline->push_size bytes, for each draw of a series
    ls_buffer **addressed;      // what the shaders may reach through buffer references
    size_t addressed_count;
} ls_bound_arguments;

typedef struct ls_dispatch_command {
    ls_pipeline *pipeline;
    ls_bound_arguments arguments;
    uint32_t groups[3];
    ls_buffer_at indirect;
} ls_dispatch_command;

// `series` draws that differ only in their meshes, push constants and uniform offsets.
typedef struct ls_draw_command {
    ls_draw_desc desc; // its own `arguments` are unused
    ls_bound_arguments arguments;
    uint32_t series;
    const ls_draw_desc *meshes; // of these, only the attributes, indices, first and count matter
    const uint8_t *mesh_of;     // for each draw
    uint32_t uniform_stride;    // added to each uniform buffer's offset, draw by draw...
    const ls_buffer *strided;   // ...where it is bound to this buffer
    uint32_t width, height;     // of the targets
    float viewport[4], depth_range[2]; // exactly; `desc.viewport` is the pixels within it
    bool continues; // derived: same targets as the command before, and no barrier
} ls_draw_command;

// Whole rows of one layer of an image, or whole layers, packed in a buffer.
typedef struct ls_rows_command {
    ls_image *image;
    uint32_t layer, first_row, row_count;
    ls_buffer_at at;
    uint32_t layer_count;
    ls_image_plane plane;
} ls_rows_command;

static inline size_t ls_rows_texel_size(const ls_rows_command *rows) {
    return rows->plane.is_stencil ? 1 : ls_formats[rows->image->desc.format].size;
}

static inline size_t ls_rows_bytes(const ls_rows_command *rows) {
    return ls_rows_texel_size(rows) * ls_level_extent(rows->image, rows->plane.level).width *
           rows->row_count * rows->layer_count;
}

typedef enum ls_command_kind {
    LS_COMMAND_FILL,
    LS_COMMAND_COPY,
    LS_COMMAND_WRITE_ROWS,
    LS_COMMAND_READ_ROWS,
    LS_COMMAND_CLEAR,
    LS_COMMAND_HALVE, // makes a mipmap level from the one before
    LS_COMMAND_RESOLVE,
    LS_COMMAND_PRESENT, // at most once in a list
    LS_COMMAND_DISPATCH,
    LS_COMMAND_DRAW,
    LS_COMMAND_BEGIN_SPAN,
    LS_COMMAND_END_SPAN,
} ls_command_kind;

typedef struct ls_command {
    ls_command_kind kind;
    ls_use *uses; // each resource once
    size_t use_count;
    ls_barrier barrier;
    union {
        struct {
            ls_buffer_at to;
            size_t size;
            uint32_t word;
        } fill;
        struct {
            ls_buffer_at from, to;
            size_t size;
        } copy;
        ls_rows_command rows;
        struct {
            ls_image *image;
            double value[4];
        } clear;
        struct {
            ls_image *image;
            uint32_t level;
        } halve;
        struct {
            ls_image *from, *to;
        } resolve;
        struct {
            ls_image *image;
            bool vsync;
        } present;
        ls_dispatch_command dispatch;
        ls_draw_command *draw;
        struct {
            uint32_t index;
            bool counts;
        } span;
    };
} ls_command;

typedef struct ls_command_list {
    ls_command *commands;
    size_t count;
    uint32_t span_count;
    ls_barrier closing; // lets the host read what was written to mapped buffers
    ls_queue queue;
    ls_ticket waits[LS_QUEUE_COUNT]; // what must end first on each other queue, or 0
} ls_command_list;

enum { LS_COUNTER_COUNT = LS_COUNTER_COMPUTE_INVOCATIONS + 1 };

// What a backend found out about one span.
typedef struct ls_measurement {
    bool timed;
    double start, seconds;
    uint32_t counted; // bits, 1 << ls_counter
    uint64_t counts[LS_COUNTER_COUNT];
} ls_measurement;

// Zeros if they do not meet.
static inline ls_rect ls_overlap(ls_rect a, ls_rect b) {
    int64_t left = LS_MAX(a.x, b.x), right = LS_MIN((int64_t)a.x + a.width, (int64_t)b.x + b.width);
    int64_t top = LS_MAX(a.y, b.y),
            bottom = LS_MIN((int64_t)a.y + a.height, (int64_t)b.y + b.height);
    if (left >= right || top >= bottom)
        return (ls_rect){0};
    return (ls_rect){(int32_t)left, (int32_t)top, (uint32_t)(right - left),
                     (uint32_t)(bottom - top)};
}
