// What the peers' programs share: the work named on the command line, its data, the checks of its
// results, and the way it is sampled, which is that of src/bench/measure.c.
//
//   PROGRAM daxpy f64 N | reduce f32|f64 N | transpose f32|f64 ROWS COLUMNS
//
// A program prints its peer's name and the median seconds of one call, or fails with a message.
#pragma once

#include "base/random.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SAMPLES = 21 };
static const double daxpy_factor = 1.0 / 3;

typedef enum kernel { DAXPY, REDUCE, TRANSPOSE } kernel;

typedef struct work {
    kernel kind;
    bool doubles;
    size_t rows, columns, count, bytes; // an array is one column
} work;

static inline void require(bool condition, const char *otherwise) {
    if (condition)
        return;
    fprintf(stderr, "%s\n", otherwise);
    exit(1);
}

static inline work read_work(int argc, char **argv) {
    const char *usage = "usage: daxpy f64 N | reduce f32|f64 N | transpose f32|f64 ROWS COLUMNS";
    require(argc >= 4, usage);
    work job;
    job.kind = !strcmp(argv[1], "daxpy") ? DAXPY : !strcmp(argv[1], "reduce") ? REDUCE : TRANSPOSE;
    job.doubles = !strcmp(argv[2], "f64");
    require(argc == (job.kind == TRANSPOSE ? 5 : 4), usage);
    require(job.doubles || (job.kind != DAXPY && !strcmp(argv[2], "f32")), usage);
    job.rows = strtoull(argv[3], NULL, 10);
    job.columns = job.kind == TRANSPOSE ? strtoull(argv[4], NULL, 10) : 1;
    require(job.rows && job.columns && job.rows <= INT32_MAX / job.columns,
            "BLAS takes 1 to 2^31 - 1 elements");
    job.count = job.rows * job.columns;
    job.bytes = job.count * (job.doubles ? sizeof(double) : sizeof(float));
    return job;
}

enum { X_STREAM = 1, Y_STREAM = 2 };

static inline double input(const work *job, uint64_t stream, size_t i) {
    double value = ls_random_unit(stream, i);
    return job->doubles ? value : (double)(float)value;
}

static inline double element(const work *job, const void *array, size_t i) {
    return job->doubles ? ((const double *)array)[i] : (double)((const float *)array)[i];
}

static inline void *make_input(const work *job, uint64_t stream) {
    void *array = aligned_alloc(64, ls_round_up(job->bytes, 64));
    require(array != NULL, "out of memory");
    for (size_t i = 0; i < job->count; i++)
        if (job->doubles)
            ((double *)array)[i] = input(job, stream, i);
        else
            ((float *)array)[i] = (float)input(job, stream, i);
    return array;
}

// A peer may fuse its multiply and add, and may sum in any order.
static inline bool is_right(const work *job, const void *output) {
    bool right = true;
    if (job->kind == DAXPY)
        for (size_t i = 0; i < job->count; i++)
            right &= fabs(daxpy_factor * input(job, X_STREAM, i) + input(job, Y_STREAM, i) -
                          element(job, output, i)) < 1e-15;
    if (job->kind == TRANSPOSE)
        for (size_t column = 0; column < job->columns; column++)
            for (size_t row = 0; row < job->rows; row++)
                right &= element(job, output, column * job->rows + row) ==
                         input(job, X_STREAM, row * job->columns + column);
    if (job->kind == REDUCE) {
        double sum = 0;
        for (size_t i = 0; i < job->count; i++)
            sum += input(job, X_STREAM, i);
        right = fabs(element(job, output, 0) - sum) <= sum * (job->doubles ? 1e-10 : 1e-3);
    }
    return right;
}

static inline int compare_doubles(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static inline void print_median(const char *peer, double seconds[SAMPLES]) {
    qsort(seconds, SAMPLES, sizeof *seconds, compare_doubles);
    printf("%s %.9g\n", peer, seconds[SAMPLES / 2]);
}
