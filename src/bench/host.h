// The experiments about the host, which are C programs on the public API rather than labs.
#pragma once

#include "base/error.h"
#include "base/xalloc.h"
#include "results/timing.h"

#include <lockstep/lockstep.h>

// What one of them is given. It adds its figures, rows and notes to `results`, in `arena`.
typedef struct bench_host_run {
    ls_device *device;
    ls_arena *arena;
    results_benchmark *results;
    size_t n; // from --set n; 0 leaves the size to the experiment
    ls_error *error;

    // To be called before each row that may take long.
    void (*progress)(const char *label, double done, void *user);
    void *user;
} bench_host_run;

typedef struct bench_host_experiment {
    const char *name, *title, *about;
    bool (*run)(const bench_host_run *run); // a wrong answer is a row that is not verified
} bench_host_experiment;

// Ends with NULL.
extern const bench_host_experiment *const bench_host_experiments[];
