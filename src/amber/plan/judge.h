// The verdict on an EXPECT.
#pragma once

#include "amber/read/script.h"
#include "runner/steps.h"

// Makes the check, but for its resources; or fails if the buffers cannot be asked this.
bool amber_make_check(const amber_expectation *expectation, ls_place place, runner_check *check,
                      ls_error *error);
