// A benchmark as its file has it: figures, each made of rows, each of which is a lab with settings.
#pragma once

#include "bench/work.h"
#include "lab/read/description.h"
#include "results/timing.h"

enum { BENCH_DEVICE_KINDS = LS_DEVICE_SIM + 1 };

typedef struct bench_row {
    lab_name name, lab;
    const bench_kernel *library; // in place of the lab
    ls_type type;                // of that
    lab_settings sizes[BENCH_DEVICE_KINDS], settings, model;
    lab_setting sweep;
    lab_value most[BENCH_DEVICE_KINDS]; // of the swept values
    lab_value bytes, flops, steps;
    lab_name outcomes;
    unsigned improves; // a counter, or 0
} bench_row;

typedef struct bench_figure {
    results_figure shown;
    LS_VECTOR(bench_row) rows;
} bench_figure;

typedef enum bench_group {
    BENCH_LADDER,
    BENCH_MEMORY,
    BENCH_EXECUTION,
    BENCH_SYNCHRONISATION,
    BENCH_HOST,
} bench_group;

typedef struct bench_description {
    const char *name, *title, *about;
    const char *on_cpu; // why a software driver cannot show it, or NULL
    unsigned group;     // a bench_group
    lab_settings sizes[BENCH_DEVICE_KINDS];
    LS_VECTOR(bench_figure) figures;
    const struct bench_host_experiment *host; // in place of the sizes and figures
} bench_description;

typedef LS_VECTOR(bench_description) bench_catalogue;

bool bench_read(ls_arena *arena, const char *path, bench_description *benchmark, ls_error *error);

// Every built-in benchmark, group by group.
bool bench_list(ls_arena *arena, bench_catalogue *catalogue, ls_error *error);
