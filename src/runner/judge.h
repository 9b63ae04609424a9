// Compares the two sides of a check, and puts the verdict into words.
#pragma once

#include "results/run.h"
#include "runner/steps.h"

// Both sides must be on the host by now: RUNNER_DATA_NUMBERS, or `bytes` with an accessor.
// `format` is the subject's if that is an image. The message lives in `arena`.
results_expectation runner_judge(const runner_check *check, ls_format format, ls_arena *arena);

// What a subject of the type would hold of an expected value. One that it cannot hold stays as it
// is.
ls_number runner_round_to_type(ls_type type, ls_number number);
