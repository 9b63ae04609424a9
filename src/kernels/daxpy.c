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
    ls_tuning tuning = ls_tuning_for(ls_stream_info(stream));
    uint32_t constants[] = {tuning.daxpy_threads, tuning.daxpy_in_step};
    parameters push = {a};
    ls_elementwise work = {
        .pipeline = ls_cached_pipeline(stream, &ls_daxpy_shader, constants, LS_COUNT(constants)),
        .threads = tuning.daxpy_threads,
        .arrays = {x, y, z},
        .array_count = 3,
        .n = n,
        .element_size = sizeof a,
        .push = &push,
        .push_size = sizeof push,
        .push_n = &push.n};
    ls_record_elementwise(stream, &work);
}
