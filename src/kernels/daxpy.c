// The host side of shaders/kernels/daxpy.comp.
#include "kernels/launch.h"
#include "kernels/shaders.h"
#include "kernels/tuning.h"

typedef struct parameters {
    double a;
    uint32_t n;
} parameters;

void ls_daxpy(ls_stream *stream, size_t n, double a, ls_buffer *x, ls_buffer *y, ls_buffer *z) {
    if (!ls_kernel_require(stream, LS_FEATURE_FLOAT64) ||
        !ls_kernel_check_array(stream, "ls_daxpy: x", x, n, sizeof a) ||
        !ls_kernel_check_array(stream, "ls_daxpy: y", y, n, sizeof a) ||
        !ls_kernel_check_array(stream, "ls_daxpy: z", z, n, sizeof a) || !n)
        return;
    const ls_device_info *info = ls_stream_info(stream);
    uint32_t threads = ls_tuning_for(info).daxpy_threads;
    ls_pipeline *pipeline = ls_cached_pipeline(stream, &ls_daxpy_shader, &threads, 1);
    if (!pipeline)
        return;

    // A tile is larger than any alignment, so each piece can be bound where it starts.
    size_t tile = (size_t)threads * LS_PACK_BYTES / sizeof a;
    size_t piece = tile * ls_tiles_per_dispatch(&info->limits, tile * sizeof a);
    ls_buffer *arrays[] = {x, y, z};
    for (size_t first = 0; first < n; first += piece) {
        size_t count = LS_MIN(piece, n - first);
        ls_binding bindings[2 * LS_COUNT(arrays)];
        for (uint32_t i = 0; i < LS_COUNT(bindings); i++)
            bindings[i] = (ls_binding){.binding = i,
                                       .buffer = arrays[i % LS_COUNT(arrays)],
                                       .offset = first * sizeof a,
                                       .size = count * sizeof a};
        parameters push = {a, (uint32_t)count};
        ls_dispatch(stream, &(ls_dispatch_desc){pipeline,
                                                {bindings, LS_COUNT(bindings), &push, sizeof push},
                                                .groups = {(uint32_t)ls_ceil_div(count, tile)}});
    }
}
