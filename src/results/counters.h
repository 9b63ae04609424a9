// Every counter that a lab may name. The first ones are ls_counter's, in its order; the rest
// describe warps and memory transactions, which only the simulator can count.
#pragma once

#include "base/number.h"

#include <lockstep/stream.h>

// What can become of a draw's primitives and then of its fragments, in the order of the pipeline.
typedef enum results_fate {
    RESULTS_NOT_EMITTED, // counts invocations of the geometry shader
    RESULTS_NO_POSITION,
    RESULTS_NOT_FINITE,
    RESULTS_ZERO_W,
    RESULTS_BEHIND,
    RESULTS_TOO_NEAR,
    RESULTS_TOO_FAR,
    RESULTS_OUTSIDE,
    RESULTS_CLIPPED_BY_SHADER,
    RESULTS_ZERO_AREA,
    RESULTS_CULLED,
    RESULTS_BETWEEN_PIXELS,
    RESULTS_SCISSORED,
    RESULTS_DISCARDED,
    RESULTS_FAILED_STENCIL,
    RESULTS_FAILED_DEPTH,
    RESULTS_MASKED,
    RESULTS_TRANSPARENT,
    RESULTS_NAN_COLOR,
    RESULTS_UNCHANGED,
    RESULTS_SHOWN,
    RESULTS_FATES,
} results_fate;

// Why a request costs more sectors or wavefronts than its bytes need.
typedef enum results_cause {
    RESULTS_SCATTERED,    // its lanes are far apart
    RESULTS_MISALIGNED,   // they are side by side, but start within a sector
    RESULTS_SHORT_RUNS,   // side by side, but in several runs that are shorter than a sector
    RESULTS_BY_COMPONENT, // they reach neighbouring vectors or matrices, a part at a time
    RESULTS_BY_MEMBER,    // likewise, of structs
    RESULTS_ONE_PART,     // of either, and the shader has no other access to the rest
    RESULTS_PADDED,       // they take all of each, and the gaps are the layout's
    RESULTS_CAUSES,
} results_cause;

typedef enum results_counter {
    RESULTS_DEVICE_COUNTERS = LS_COUNTER_COMPUTE_INVOCATIONS + 1,

    // For each source line, and summed for the pass.
    RESULTS_WARP_INSTRUCTIONS = RESULTS_DEVICE_COUNTERS,
    RESULTS_LANE_EFFICIENCY, // holds the active lanes, to be divided by RESULTS_LANES
    RESULTS_DIVERGENT_BRANCHES,
    RESULTS_BARRIERS,
    RESULTS_ATOMICS,
    RESULTS_ATOMIC_COLLISIONS,
    RESULTS_GLOBAL_LOADS, // each of these four has the three parts of results_traffic
    RESULTS_GLOBAL_STORES = RESULTS_GLOBAL_LOADS + 3,
    RESULTS_SHARED_LOADS = RESULTS_GLOBAL_STORES + 3,
    RESULTS_SHARED_STORES = RESULTS_SHARED_LOADS + 3,
    RESULTS_UNIFORM_REQUESTS = RESULTS_SHARED_STORES + 3,
    RESULTS_UNIFORM_ADDRESSES,
    RESULTS_TEXTURE_REQUESTS,
    RESULTS_TEXTURE_SECTORS,
    RESULTS_SPILL_REQUESTS,
    RESULTS_CACHE_HITS,
    RESULTS_CACHE_MISSES,
    RESULTS_LINE_COUNTERS,

    // For the pass alone.
    RESULTS_CYCLES = RESULTS_LINE_COUNTERS,
    RESULTS_STALL_CYCLES,
    RESULTS_OCCUPANCY, // holds the resident threads, to be divided by RESULTS_THREAD_SLOTS
    RESULTS_RESIDENT_WARPS,
    RESULTS_REGISTERS,
    RESULTS_COUNTERS,

    // No lab can name these.
    RESULTS_LANES = RESULTS_COUNTERS,
    RESULTS_THREAD_SLOTS,
    RESULTS_BANK_WAYS,    // the most different words that one request wanted of one bank
    RESULTS_LIMITED_BY,   // a results_limit
    RESULTS_UNTIMED,      // some dispatch was too long for the timing model
    RESULTS_WAS_DRAWN,    // some draw ran to its end
    RESULTS_PARTED_TYPE,  // of RESULTS_BY_COMPONENT: a byte each for its scalar, rows and columns
    RESULTS_ABSENT_LANES, // among RESULTS_LANES: those that no invocation was there to fill
    RESULTS_SHARED_COLLISIONS,
    RESULTS_LARGE_SPILLS,  // of arrays that would not fit the registers, however they were indexed
    RESULTS_SECTOR_CAUSES, // this and the next: the waste, by cause
    RESULTS_BANK_CAUSES = RESULTS_SECTOR_CAUSES + RESULTS_CAUSES,
    RESULTS_FIRST_FATE = RESULTS_BANK_CAUSES + RESULTS_CAUSES,
    RESULTS_TALLIES = RESULTS_FIRST_FATE + RESULTS_FATES,
} results_counter;

typedef enum results_traffic { RESULTS_REQUESTS, RESULTS_COST, RESULTS_IDEAL } results_traffic;

// What keeps more warps off a multiprocessor.
typedef enum results_limit {
    RESULTS_BY_THREADS,
    RESULTS_BY_WORKGROUPS,
    RESULTS_BY_SHARED_MEMORY,
    RESULTS_BY_REGISTERS,
    RESULTS_BY_WARPS,
} results_limit;

extern const char *const results_counter_names[RESULTS_COUNTERS];
extern const char *const results_limit_names[RESULTS_BY_WARPS + 1];

// Events add up; what describes a kernel, such as its registers, keeps the greater.
static inline void results_add_counts(uint64_t to[RESULTS_TALLIES],
                                      const uint64_t from[RESULTS_TALLIES]) {
    for (size_t i = RESULTS_DEVICE_COUNTERS; i < RESULTS_TALLIES; i++)
        to[i] = i < RESULTS_OCCUPANCY || i == RESULTS_LANES ||
                        (i >= RESULTS_ABSENT_LANES && i < RESULTS_FIRST_FATE)
                    ? to[i] + from[i]
                    : LS_MAX(to[i], from[i]);
}

// An integer, or for lane efficiency and occupancy a real from 0 to 1.
ls_number results_counter_value(const uint64_t counts[RESULTS_TALLIES], size_t counter);

// Whether a pass of this kind has the counter at all.
bool results_counter_applies(size_t counter, bool is_draw);

// Whether the simulator's counts give this one: a ratio needs some work, and cycles the model.
bool results_was_simulated(const uint64_t counts[RESULTS_TALLIES], size_t counter);
