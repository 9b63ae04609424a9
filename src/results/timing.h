// What benchmarks measure. The strings live in the arena of whoever ran them.
#pragma once

#include "base/vector.h"
#include "results/counters.h"

typedef struct results_timing {
    double seconds; // the median
    double spread;  // between the quartiles, as a share of the median
} results_timing;

// Sorts the samples, of which there is at least one.
results_timing results_timing_of(double *seconds, size_t count);

typedef struct results_param {
    const char *name;
    const char *word; // if it is not a number
    ls_number number;
    bool is_detail; // not a size, so tables leave it to the row's name
} results_param;

typedef LS_VECTOR(results_param) results_params;

// One way of doing the work, on one problem: a bar, a point on a line, or a span of a timeline.
// Whatever was not measured is 0.
typedef struct results_row {
    size_t figure;
    const char *name; // rows of one figure and one name make a line, or a lane of a timeline
    const char *lab;
    const char *skipped; // why the device cannot run it, or NULL
    results_params params;
    double x; // in a timeline, when it began, in seconds

    bool verified; // a wrong answer is not timed
    results_timing timing;
    double bytes, flops, steps; // of one call
    uint32_t registers;
    uint32_t outcomes, simulated_outcomes;

    bool is_simulated;
    results_params simulated_params;
    uint64_t counts[RESULTS_TALLIES];
    size_t improves; // a counter; 0 for none
} results_row;

typedef enum results_plot {
    RESULTS_BARS,
    RESULTS_LINES,
    RESULTS_ROOFLINE,
    RESULTS_TIMELINE,
} results_plot;

typedef enum results_measure {
    RESULTS_TIME,
    RESULTS_BANDWIDTH,
    RESULTS_FLOPS,
    RESULTS_LATENCY,
    RESULTS_OUTCOMES,
    RESULTS_MEASURES,
} results_measure;

enum { RESULTS_MOST_SHOWN_COUNTERS = 4 };

typedef struct results_figure {
    const char *title, *about;
    results_plot plot;
    results_measure measure;
    const char *x_label, *x_unit;
    bool x_is_log;
    size_t counters[RESULTS_MOST_SHOWN_COUNTERS], counter_count;
} results_figure;

typedef struct results_benchmark {
    const char *name, *title, *about;
    const char *skipped;                   // why the device cannot run it, or NULL
    const struct results_bench *elsewhere; // the device and its yardstick, if not the run's own
    bool is_ladder;
    bool is_shown_by_simulator; // since this device cannot show the effect; a note says why
    LS_VECTOR(const char *) notes;
    LS_VECTOR(results_figure) figures;
    LS_VECTOR(results_row) rows; // figure by figure
} results_benchmark;

typedef struct results_bench {
    ls_device_info device;
    results_row copy; // the yardstick
    LS_VECTOR(results_benchmark) benchmarks;
} results_bench;

// Whichever has the device that the benchmark was timed on, and its yardstick.
static inline const results_bench *results_timed_on(const results_bench *bench,
                                                    const results_benchmark *benchmark) {
    return benchmark->elsewhere ? benchmark->elsewhere : bench;
}

// False if any row gave a wrong answer.
bool results_bench_verified(const results_bench *bench);

// In bytes or operations a second, or in seconds; 0 if the row does not have it.
double results_measure_of(const results_row *row, results_measure measure);
