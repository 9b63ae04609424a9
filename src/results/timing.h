// What benchmarks measure. The strings live in the arena of whoever ran them.
#pragma once

#include "base/vector.h"

#include <lockstep/kernels.h>

typedef struct results_timing {
    double seconds; // the median
    double spread;  // between the quartiles, as a share of the median
} results_timing;

// Sorts the samples, of which there is at least one.
results_timing results_timing_of(double *seconds, size_t count);

// An array of `rows` elements has no columns.
typedef struct results_problem {
    ls_type type;
    size_t rows, columns;
} results_problem;

// One way of doing the work, on one problem.
typedef struct results_row {
    const char *name;
    results_problem problem;
    bool verified; // a wrong answer is not timed
    results_timing timing;
    double bytes_per_second; // counting each input read once and each output written once
} results_row;

typedef struct results_benchmark {
    const char *name;
    const char *skipped; // why the device cannot run it, or NULL
    LS_VECTOR(results_row) rows;
} results_benchmark;

typedef struct results_bench {
    ls_device_info device;
    results_row copy; // the yardstick
    LS_VECTOR(results_benchmark) benchmarks;
} results_bench;

bool results_bench_verified(const results_bench *bench);
