#include "kernels/launch.h"

#include "shader/features.h"

#include <stdarg.h>

bool ls_kernel_refuse(ls_stream *stream, const char *format, ...) {
    ls_error error = {.status = LS_ERROR_INPUT};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error.message, sizeof error.message, format, arguments);
    va_end(arguments);
    ls_stream_fail(stream, &error);
    return false;
}

bool ls_kernel_require(ls_stream *stream, uint32_t features) {
    ls_error error;
    if (ls_require_features(ls_stream_info(stream), features, &error))
        return true;
    ls_stream_fail(stream, &error);
    return false;
}

bool ls_kernel_check_array(ls_stream *stream, const char *what, ls_buffer *buffer, size_t count,
                           size_t element_size) {
    if (count > SIZE_MAX / element_size)
        return ls_kernel_refuse(stream, "%s: %zu elements of %zu bytes do not fit any buffer", what,
                                count, element_size);
    return ls_stream_check_range(stream, what, (ls_buffer_at){buffer}, count * element_size);
}

size_t ls_window_capacity(const ls_device_limits *limits) {
    return limits->storage_range_bytes - limits->binding_alignment;
}

ls_window ls_window_on(const ls_device_limits *limits, uint32_t binding, ls_buffer_at at,
                       size_t size) {
    uint32_t lead = (uint32_t)(at.offset % limits->binding_alignment);
    return (ls_window){
        {.binding = binding, .buffer = at.buffer, .offset = at.offset - lead, .size = lead + size},
        lead};
}

size_t ls_tiles_per_dispatch(const ls_device_limits *limits, size_t tile_bytes) {
    return LS_MIN(limits->storage_range_bytes / tile_bytes, limits->workgroup_count[0]);
}

void ls_record_elementwise(ls_stream *stream, const ls_elementwise *work) {
    ls_pipeline *pipeline = work->pipeline;
    // A tile is a multiple of any alignment, so each piece can be bound where it starts.
    size_t tile = (size_t)work->threads * LS_PACK_BYTES, bytes = work->n * work->element_size;
    size_t piece = tile * ls_tiles_per_dispatch(&ls_stream_info(stream)->limits, tile);
    for (size_t offset = 0; pipeline && offset < bytes; offset += piece) {
        size_t size = LS_MIN(piece, bytes - offset);
        ls_binding bindings[LS_COUNT(work->arrays)];
        uint32_t count = work->array_count;
        for (uint32_t i = 0; i < count; i++)
            bindings[i] = (ls_binding){
                .binding = i, .buffer = work->arrays[i], .offset = offset, .size = size};
        *work->push_n = (uint32_t)(size / work->element_size);
        ls_dispatch(stream, &(ls_dispatch_desc){pipeline,
                                                {bindings, count, work->push, work->push_size},
                                                .groups = {(uint32_t)ls_ceil_div(size, tile)}});
    }
}
