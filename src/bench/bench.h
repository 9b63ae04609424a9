// The benchmarks: each makes its data, checks its answer, and only then is timed.
#pragma once

#include "base/error.h"
#include "base/notebook.h"
#include "results/timing.h"

typedef struct bench_info {
    const char *name, *summary;
} bench_info;

// NULL past the end.
const bench_info *bench_at(size_t index);

// What to run. Zeros are every benchmark that the device can run, at sizes that suit it.
typedef struct bench_request {
    uint32_t named; // a bit for each index of bench_at
    size_t n, rows, columns;
    bool has_type;
    ls_type type;
} bench_request;

bool bench_request_name(bench_request *request, const char *name, ls_error *error);

// Comes after the names, since a parameter must belong to one of the benchmarks that will run.
bool bench_request_set(bench_request *request, const char *name, const char *value,
                       ls_error *error);

// The ls_feature bits without which the request is refused.
uint32_t bench_needs(const bench_request *request);

bool bench_run(ls_device *device, const bench_request *request, ls_arena *arena,
               results_bench *results, ls_error *error);
