// Where the results of two runs of the same work differ.
#pragma once

#include "runner/search.h"

// For one buffer or image. Accounts and differences are numbered alike: buffers, then images.
typedef struct runner_difference {
    runner_interest interest;
    char *sides[2];      // its bytes after the first run and after `order`; NULL if none differ
    size_t offset;       // of the example
    runner_order order;  // the first to differ
    uint32_t warp_sizes; // all that do, as bits
    bool is_vouched_for; // by an expectation, under every order that differs
    bool is_told;
} runner_difference;

size_t runner_count_accounts(const runner_resources *resources);

// Gives the ledger an account for each, which asks about any difference that is still to be told.
bool runner_open_ledger(const runner_state *first, const runner_difference *differences,
                        ls_ledger *ledger);
void runner_close_ledger(ls_ledger *ledger);

// Notes where the runs differ. Between warp sizes, floats that only round differently do not.
bool runner_compare(runner_state *first, runner_state *later, runner_order order,
                    runner_difference *differences);

// Makes a hazard of each difference that the ledger of `later`, run under `order`, has explained.
bool runner_tell_differences(runner_state *first, const runner_state *later, runner_order order,
                             runner_difference *differences);
