// What the simulator saw, told by source line: plain data that owns its strings.
#pragma once

#include "base/arena.h"
#include "base/error.h"
#include "base/vector.h"
#include "results/counters.h"
#include "results/recording.h"

typedef enum results_hazard_kind {
    RESULTS_RACE,
    RESULTS_OUT_OF_BOUNDS,
    RESULTS_UNINITIALIZED,
    RESULTS_DIVERGENT_BARRIER,
    RESULTS_RUNAWAY,
    RESULTS_UNDEFINED,
    RESULTS_ORDER_DEPENDENT,
    RESULTS_WARP_DEPENDENT,
    RESULTS_NAN_OR_INFINITY,
    RESULTS_HAZARD_KINDS,
} results_hazard_kind;

extern const char *const results_hazard_names[RESULTS_HAZARD_KINDS];

// One for each kind and pair of lines, at its worst severity.
typedef struct results_hazard {
    results_hazard_kind kind;
    bool is_error;          // else a warning
    bool is_expected;       // by the lab, so it fails nothing
    bool can_stop_a_driver; // by hanging it, or by reaching outside memory that it does not guard
    bool rests_on_made_up_data; // since it went away on other data
    ls_place place;
    ls_place other; // of a race; the earlier of its two lines
    uint64_t count;
    const char *what, *why, *cure;
    const char *element; // this and the next are a race's example, on `other` and on `place`
    struct {
        const char *who;
        bool writes;
    } sides[2];
    uint64_t schedule; // of the run that the example is from
    // If it shows only at other sizes than the chosen one: that run's, and all of them as bits.
    uint32_t warp_size, warp_sizes;
} results_hazard;

typedef struct results_line {
    size_t pass;
    ls_place place;
    uint64_t counts[RESULTS_TALLIES];
} results_line;

// A source line with code on it. One that is only partly run counts as run.
typedef struct results_statement {
    ls_place place;
    bool is_users; // and not a brace, or of a shader that Lockstep supplies
    bool has_run;
} results_statement;

// A line that was printed, a step of a trace, or a write to a watched element.
typedef struct results_remark {
    size_t pass;
    ls_place place;
    uint32_t invocation[3]; // gl_GlobalInvocationID; in a draw, as in ls_probe, or a pixel
    const char *text;
} results_remark;

typedef enum results_topic {
    RESULTS_PRINTS,
    RESULTS_TRACE,
    RESULTS_WRITES,
    RESULTS_TOPICS
} results_topic;

enum { RESULTS_REMARK_LIMIT = 10000 }; // of each topic

// Zeros are an empty one. Each place's `file` and `text` are those of one of `sources`, so places
// in one file have the same pointers.
typedef struct results_findings {
    ls_arena arena;
    LS_VECTOR(ls_place) sources;
    LS_VECTOR(results_hazard) hazards;
    LS_VECTOR(results_line) lines;           // in order of pass, file and line
    LS_VECTOR(results_statement) statements; // of all passes and frames, in order of file and line
    LS_VECTOR(results_remark) remarks[RESULTS_TOPICS];
    uint64_t omitted[RESULTS_TOPICS];
    results_recording recording;
    uint64_t work;            // as a budget counts it
    bool has_ordered_atomics; // whose order can change what the shaders do
    bool uses_subgroups;
} results_findings;

// Each copies the strings that it keeps, and is false when memory is out.
bool results_keep_place(results_findings *findings, ls_place *place);
bool results_add_hazard(results_findings *findings, results_hazard hazard);
// The same for one of another run of the same work, which is not counted twice.
bool results_merge_hazard(results_findings *findings, results_hazard hazard);
bool results_add_line(results_findings *findings, results_line line);
bool results_add_statement(results_findings *findings, results_statement statement);
bool results_merge_statements(results_findings *findings, const results_findings *other_run);
bool results_add_remark(results_findings *findings, results_topic topic, results_remark remark);

// Where the statement on this line is, or would be; `place` must have been kept.
size_t results_find_statement(const results_findings *findings, ls_place place);

static inline bool results_is_unreached(const results_statement *statement) {
    return statement->is_users && !statement->has_run;
}

void results_findings_finish(results_findings *findings);
