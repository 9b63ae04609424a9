// What one run of one lab found: plain data that owns its strings.
#pragma once

#include "base/xalloc.h"
#include "results/findings.h"

typedef struct results_pass {
    const char *name;
    bool is_draw, has_geometry_shader;
    bool timed;
    double milliseconds;
    bool counted[RESULTS_COUNTERS];
    uint64_t counts[RESULTS_TALLIES];
} results_pass;

typedef enum results_verdict { RESULTS_PASSED, RESULTS_FAILED, RESULTS_SKIPPED } results_verdict;

typedef struct results_expectation {
    results_verdict verdict;
    const char *message;
    const char *file;
    int line;
    bool met_nan;          // where a number was expected
    bool depends_on_order; // it holds under one schedule, and fails under another
    bool was_simulated;    // the verdict is the simulator's...
    uint64_t schedule;     // ...under this one
} results_expectation;

// A hazard that the lab expects.
typedef struct results_sought {
    results_hazard_kind kind;
    int line; // 0 is any
    const char *subject;
    size_t expectation; // that has the verdict, from 1; 0 if the hazard is only excused
} results_sought;

// How far the search of orders went. Zeros if there was none.
typedef struct results_search {
    size_t schedules;
    uint32_t warp_sizes; // as bits
    bool order_matters, is_over_budget;
    const char *why_stopped; // if a later run could not be finished
} results_search;

// Zeros are an empty one; results_run_finish ends it.
typedef LS_VECTOR(const char *) results_names;

typedef struct results_run {
    ls_arena arena;
    const char *name; // of the lab, with its case
    const char *title;
    ls_device_info device;
    LS_VECTOR(results_pass) passes;
    LS_VECTOR(results_expectation) expectations;
    LS_VECTOR(results_sought) sought;
    results_findings findings;
    results_search search;
    const char *traced, *watched; // as the user named them, if they asked
    struct {
        bool was_asked, is_opengls; // whose screen ignores alpha
        uint32_t x, y;
        double color[4]; // at the end
    } pixel;
    const char *data_device; // that ran the work, if the simulator examined only its ends
    results_names made_up;   // the buffers whose data is
    results_names zeros;     // those that are read and written, and so were given none
    size_t validation_messages;
    double seconds;
    ls_error error; // why the lab did not run to its end, if it did not
    bool hazards_fail_nothing;
    bool tells_unreached; // the findings have the statements that never ran, too
    bool is_a_test;       // so it is skipped if all its expectations are
    bool wants_examining; // on the simulator, wherever else it runs
    const char *why_not_examined;
    bool was_cut_short; // the device took the work, and then failed it
} results_run;

typedef enum results_outcome {
    RESULTS_OUTCOME_PASSED,
    RESULTS_OUTCOME_FAILED,  // an expectation failed, a hazard is an error, or validation spoke
    RESULTS_OUTCOME_BROKEN,  // bad input, or work that was cut short
    RESULTS_OUTCOME_SKIPPED, // the device cannot do it, or can judge none of its expectations
    RESULTS_OUTCOME_COUNT,
} results_outcome;

results_outcome results_outcome_of(const results_run *run);
size_t results_count_verdicts(const results_run *run, results_verdict verdict);

// The errors, or the warnings, that the lab does not expect.
size_t results_count_hazards(const results_run *run, bool errors);

// Marks the hazards that are meant as expected, and returns whether there are any.
bool results_excuse(results_findings *findings, const results_sought *sought);

// "4, 8 or 16", for those bits and that last word.
typedef struct results_sizes {
    char text[48];
} results_sizes;

results_sizes results_name_sizes(uint32_t warp_sizes, const char *word);

// Whether a shader was stopped in a loop.
bool results_ran_away(const results_run *run);

// A driver must not be given a shader that would hang it or, on a CPU, overwrite this program.
bool results_could_stop_a_driver(const results_run *run);

void results_run_finish(results_run *run);
