// What each benchmark is made of.
#pragma once

#include "bench/bench.h"
#include "bench/work.h"

enum { BENCH_MOST_PROBLEMS = 2 };

typedef struct bench_entry {
    bench_info info;
    const char *parameters[4]; // ends with NULL
    const bench_kernel *kernel;
    // Fills in what the request leaves open, with arrays of `bytes`, and returns how many.
    size_t (*problems)(const bench_request *request, size_t bytes, uint32_t features,
                       results_problem problems[BENCH_MOST_PROBLEMS]);
} bench_entry;

// NULL past the end.
const bench_entry *bench_entry_at(size_t index);

static inline bool bench_is_wanted(const bench_request *request, size_t index) {
    return !request->named || request->named >> index & 1;
}
