// The ladders and experiments: each makes its data, checks its answer, and only then is timed.
#pragma once

#include "bench/description.h"
#include "results/timing.h"

// NAME, or NAME/ROW for the rows of one name.
typedef struct bench_choice {
    const bench_description *benchmark;
    const char *row;
} bench_choice;

// Zeros are an empty one.
typedef struct bench_request {
    LS_VECTOR(bench_choice) choices;
    bool is_everything; // then what the device cannot run is only skipped
    results_params settings;

    void (*progress)(const char *label, double done, void *user); // optional
    // The Vulkan device at that place in the list, or NULL. It is given unless a device was named.
    ls_device *(*open_other)(size_t index, void *user);
    void *user;
} bench_request;

// No names means every benchmark.
bool bench_request_names(ls_arena *arena, bench_request *request, char *const *names, size_t count,
                         ls_error *error);

// Comes after the names, since a parameter must belong to a row that will run.
bool bench_request_set(ls_arena *arena, bench_request *request, const char *name, const char *value,
                       ls_error *error);

bool bench_is_chosen(bench_choice choice, const bench_row *row);

bool bench_run(ls_device *device, const bench_request *request, ls_arena *arena,
               results_bench *results, ls_error *error);
