// Compares the two sides of a check, and puts the verdict into words.
#pragma once

#include "lab/steps.h"
#include "results/run.h"

// Both sides must be on the host by now: LAB_DATA_NUMBERS, or `bytes` with a view. `format` is the
// subject's if that is an image. The message lives in `arena`.
results_expectation lab_judge(const lab_check *check, ls_format format, ls_arena *arena);
