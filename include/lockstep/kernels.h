// The tuned kernels. Each call records commands, and handles any size that fits in its buffers,
// whatever the device's limits on bindings and workgroups. Arrays start at their buffer's start.
#ifndef LOCKSTEP_KERNELS_H
#define LOCKSTEP_KERNELS_H

#include <lockstep/stream.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum ls_type {
    LS_F32,
    LS_F64,
    LS_I32,
    LS_U32,
    LS_I64,
    LS_U64, // ls_reduce takes none from here on
    LS_F16,
    LS_I8,
    LS_U8,
    LS_I16,
    LS_U16,
} ls_type;

// z = a * x + y over n doubles, rounding the product and then the sum. z may be x or y.
// Needs LS_FEATURE_FLOAT64.
void ls_daxpy(ls_stream *stream, size_t n, double a, ls_buffer *x, ls_buffer *y, ls_buffer *z);

typedef enum ls_reduce_op { LS_REDUCE_SUM, LS_REDUCE_MIN, LS_REDUCE_MAX } ls_reduce_op;

// Combines n elements into one value at the start of `result`: a float for LS_F32, a double for
// LS_F64, and an int64_t for every integer type. Integer sums wrap at 64 bits. A float sum has the
// same bits on every run on one device, and its error grows as log n. NaN propagates. The sum of
// nothing is 0, and its minimum and maximum are errors. `result` is another buffer than `x`.
// Needs LS_FEATURE_SUBGROUP_OPERATIONS, and for LS_F64 also LS_FEATURE_FLOAT64.
void ls_reduce(ls_stream *stream, ls_reduce_op op, ls_type type, size_t n, ls_buffer *x,
               ls_buffer *result);

// Writes the transpose of a row-major matrix to another buffer. Elements are 4 or 8 bytes, moved
// bit for bit.
void ls_transpose(ls_stream *stream, size_t rows, size_t columns, size_t element_size,
                  ls_buffer *from, ls_buffer *to);

#ifdef __cplusplus
}
#endif

#endif
