// How to set the simulator up, and how to ask it what it sees.
#pragma once

#include "results/findings.h"

#define LS_SIM_NAME "sim"
#define LS_SIM_TOO_LARGE                                                                           \
    "use a smaller size, or `check --quick`, which examines only the first and last workgroups"

// The machine that the timing model imagines, and how much work is too much.
typedef enum ls_model_key {
    LS_MODEL_MULTIPROCESSORS,
    LS_MODEL_THREADS, // this and the next four are what one multiprocessor holds
    LS_MODEL_WORKGROUPS,
    LS_MODEL_WARPS,
    LS_MODEL_SHARED_BYTES,
    LS_MODEL_REGISTERS,
    LS_MODEL_MEMORY_LATENCY,
    LS_MODEL_CACHE_LATENCY,
    LS_MODEL_SHARED_LATENCY,
    LS_MODEL_SECTOR_CYCLES,
    LS_MODEL_CACHE_BYTES,
    LS_MODEL_TEXTURE_TILE,
    LS_MODEL_RUNAWAY, // warp instructions in one workgroup
    LS_MODEL_WORK,    // in one dispatch, or one stage of a draw
    LS_MODEL_KEYS,
} ls_model_key;

typedef struct ls_model_row {
    const char *name;
    uint64_t usual, least, greatest;
} ls_model_row;

extern const ls_model_row ls_model_rows[LS_MODEL_KEYS];

// NULL, with an error that suggests the nearest, if there is none of this name.
const ls_model_row *ls_find_model_row(const char *name, ls_error *error);

enum { LS_MAX_WARP_SIZE = 64, LS_USUAL_WARP_SIZE = 32 };

// What must be known when the simulator opens. Zeros are the usual.
typedef struct ls_simulation {
    uint32_t warp_size;
    bool ends_only;
} ls_simulation;

// Part of a buffer, or the texels of an image, counted in bytes along its rows.
typedef struct ls_watch {
    const void *resource; // an ls_buffer or an ls_image
    size_t offset, size;
} ls_watch;

// The pixels whose history is kept: those of a region, and every `spacing`th across and down.
typedef struct ls_pixels {
    ls_rect region;
    uint32_t spacing;     // 0 is none
    uint32_t most_visits; // to lines, kept of each fragment's shader
    ls_rect chosen;       // one pixel or none, whose history is kept whole
} ls_pixels;

// The simulator reads this at each submit, and has done the work when the submit returns.
typedef struct ls_probe {
    uint64_t schedule;
    uint64_t model[LS_MODEL_KEYS];
    bool ends_only;      // runs just the first and the last workgroup of each dispatch
    uint64_t *work_left; // optional: a budget for many commands, from which each takes its work

    results_findings *findings; // without it, errors go to the device's on_validation
    size_t pass;                // to which the findings are put down
    uint64_t *counts;           // the pass's RESULTS_TALLIES; without them no costs are kept

    bool traces;
    uint32_t traced[3]; // gl_GlobalInvocationID; in a draw, a vertex, its instance and its object
    ls_watch watch;

    bool records;      // warps, vertices and the scheduler; needs `counts`
    bool follows_nans; // so that a pixel's history can say where one came from
    ls_pixels pixels;
    struct ls_ledger *ledger; // optional: see ledger.h

    // Called now and then during long work, with the part that is done. False cancels it.
    bool (*progress)(const char *label, double done, void *user);
    void *user;
} ls_probe;

// The usual model, and no questions.
ls_probe ls_plain_probe(void);

// A lab that is wired for any device keeps to this too, so that the simulator can replay it.
enum { LS_SIM_BINDING_ALIGNMENT = 16 };
