// What the simulator keeps of a run for `explain`, besides hazards and costs. Every list is a
// sample, whose limit is stated here.
#pragma once

#include "base/error.h"
#include "base/vector.h"

#include <lockstep/shader.h>

typedef struct results_value {
    const char *name, *text;
} results_value;

typedef struct results_values {
    const results_value *items;
    size_t count;
} results_values;

// A vertex as the vertex shader placed it, or as the geometry shader emitted it.
typedef struct results_vertex {
    size_t pass;
    ls_stage stage;
    const char *name;
    results_values inputs, outputs; // an emitted one has no inputs
} results_vertex;

enum { RESULTS_VERTICES_KEPT = 24 }; // of each stage of each pass

// One visit of one invocation to one line, with what it read and wrote there.
typedef struct results_visit {
    ls_place place;
    const char *text;
} results_visit;

// An operation that made a NaN out of numbers.
typedef struct results_nan {
    ls_place place;
    const char *what;
} results_nan;

// One primitive's part in the history of one pixel.
typedef struct results_fragment {
    size_t pass;
    uint32_t x, y;
    const char *primitive; // by name
    bool is_front;
    float barycentrics[3], depth;
    results_values inputs, outputs;
    const results_visit *visits;
    size_t visit_count, visits_omitted;
    results_nan nan;   // of an output, if one is; a NaN that was loaded has no place
    const char *merge; // what the tests and the blending did, in words
    bool was_written;
    double before[4], after[4]; // the first colour target, at the first sample that it covers
} results_fragment;

typedef struct results_quota {
    uint64_t fragments, visits; // that were met, and that were kept
} results_quota;

// A pixel whose history lacks its last fragments.
typedef struct results_gap {
    uint32_t x, y;
    uint64_t omitted;
} results_gap;

enum { RESULTS_FRAGMENTS_KEPT = 2000, RESULTS_VISITS_KEPT = 16000 };

static inline uint64_t results_fragments_omitted(results_quota quota) {
    return quota.fragments - LS_MIN(quota.fragments, RESULTS_FRAGMENTS_KEPT);
}

// A multiprocessor's share of one stage, in cycles from the start of the pass.
typedef struct results_shift {
    size_t pass;
    ls_stage stage;
    uint32_t multiprocessor, warps;
    uint64_t start, end, issued;
} results_shift;

enum { RESULTS_SHIFTS_KEPT = 2048 }; // of each pass

typedef enum results_wait { RESULTS_FOR_MEMORY, RESULTS_AT_BARRIER, RESULTS_ENDED } results_wait;

// A warp issues from `start` to `end`, and is then held until `ready`.
typedef struct results_turn {
    uint32_t warp; // counted through its stage
    ls_stage stage;
    results_wait wait;
    uint64_t start, end, ready;
} results_turn;

// A pass's first dispatch or draw: its cycles, and the first turns of one multiprocessor.
typedef struct results_schedule {
    size_t pass;
    uint32_t limit; // on resident warps; 0 is the run's own model
    uint32_t resident;
    uint64_t cycles, stall_cycles;
    LS_VECTOR(results_turn) turns;
} results_schedule;

enum { RESULTS_TURNS_KEPT = 600 };

// Lanes that have parted from the active ones, and the line where they will go on.
typedef struct results_parted {
    uint64_t lanes;
    ls_place place;
} results_parted;

// A warp runs some instructions of one line with one mask.
typedef struct results_step {
    ls_place place;
    uint64_t active;
    uint32_t instructions, depth;
    const results_parted *stack; // from the bottom
} results_step;

// What a step stored in a named variable: a text for each of `lanes`.
typedef struct results_assignment {
    uint32_t step;
    uint64_t lanes;
    const char *name;
    const char *const *values;
} results_assignment;

// A step's request to a buffer or to shared memory.
typedef struct results_access {
    uint32_t step, bytes; // that each lane moves
    bool is_shared, writes, is_atomic;
    uint64_t lanes, cost, ideal; // in sectors or wavefronts
    const uint32_t *addresses;   // of each of `lanes`
    const char *first_element;
} results_access;

typedef struct results_warp {
    size_t pass;
    ls_stage stage;
    uint32_t number, size; // it is counted through its stage
    const char *const *lane_names;
    uint64_t all, helpers;
    uint64_t alike, examined;                 // how many warps took this path, of how many
    uint64_t instructions, lane_instructions; // of all its steps, kept or not
    uint64_t requests;                        // likewise
    uint32_t steps_with_values;               // the later ones may lack assignments and accesses
    LS_VECTOR(results_step) steps;
    LS_VECTOR(results_assignment) assignments;
    LS_VECTOR(results_access) accesses;
} results_warp;

enum {
    RESULTS_STEPS_KEPT = 160,      // of a warp
    RESULTS_VALUES_KEPT = 12000,   // scalars and addresses, of all its lanes together
    RESULTS_PATHS_KEPT = 4,        // of a stage: the first warps that take different paths...
    RESULTS_WARPS_EXAMINED = 4096, // ...among this many, and those of the last workgroup
};

// A pass's first dispatch, laid over its data.
typedef struct results_grid {
    size_t pass;
    uint32_t group_size[3], group_counts[3];
    uint32_t groups; // the first ones, of which the final one is the grid's last
    // For each of their invocations, the first element of a buffer or an image that it reached by
    // an index; NULL if there was none.
    const char **elements;
} results_grid;

enum { RESULTS_INVOCATIONS_KEPT = 2048 }; // and the last workgroup

// A shared variable of the first workgroup, as a barrier opens.
typedef struct results_snapshot {
    size_t pass;
    uint32_t barrier; // from 1
    ls_place place;
    const char *variable;
    uint32_t count, total, columns; // scalars: kept, in all, and in a row if it has rows
    const char *const *values;      // NULL where nothing has been stored
    uint32_t barriers, variables;   // that the workgroup has, kept or not
} results_snapshot;

enum { RESULTS_BARRIERS_KEPT = 12, RESULTS_SCALARS_KEPT = 1100 };

typedef struct results_recording {
    LS_VECTOR(results_nan) nans;
    LS_VECTOR(results_vertex) vertices;
    LS_VECTOR(results_fragment) fragments;
    results_quota chosen, others; // of the pixel that was asked for, and of the rest together
    LS_VECTOR(results_gap) gaps;
    LS_VECTOR(results_shift) shifts;
    LS_VECTOR(results_schedule) schedules;
    LS_VECTOR(results_warp) warps;
    LS_VECTOR(results_grid) grids;
    LS_VECTOR(results_snapshot) snapshots;
} results_recording;

void results_warp_finish(results_warp *warp);
void results_recording_finish(results_recording *recording);
