// What the three kernels share on the host: checking arguments, and binding part of a buffer.
#pragma once

#include "base/error.h"
#include "gpu/unstable.h"

enum { LS_PACK_BYTES = 16 }; // the widest load

static inline const ls_device_info *ls_stream_info(const ls_stream *stream) {
    return ls_device_get_info(ls_stream_device(stream));
}

// Each of these fails the stream when it returns false.
LS_PRINTF(2) bool ls_kernel_refuse(ls_stream *stream, const char *format, ...);
bool ls_kernel_require(ls_stream *stream, uint32_t features);
bool ls_kernel_check_array(ls_stream *stream, const char *what, ls_buffer *buffer, size_t count,
                           size_t element_size);

// How many bytes a window can be sure to hold, wherever it starts.
size_t ls_window_capacity(const ls_device_limits *limits);

// A binding must start on an aligned offset, so it may begin `lead` bytes before those wanted.
typedef struct ls_window {
    ls_binding binding;
    uint32_t lead;
} ls_window;

ls_window ls_window_on(const ls_device_limits *limits, uint32_t binding, ls_buffer_at at,
                       size_t size);

// How many tiles of a long array one dispatch can take, at one workgroup each.
size_t ls_tiles_per_dispatch(const ls_device_limits *limits, size_t tile_bytes);

// Work in which each thread takes the same pack of every array.
typedef struct ls_elementwise {
    ls_pipeline *pipeline; // NULL records nothing
    uint32_t threads;
    ls_buffer *arrays[3]; // bound in order; the shader sees each as packs and as elements
    uint32_t array_count;
    size_t n, element_size;
    const void *push;
    size_t push_size;
    uint32_t *push_n; // the field of `push` that tells each dispatch how many elements it has
} ls_elementwise;

void ls_record_elementwise(ls_stream *stream, const ls_elementwise *work);
