// What runner.c, objects.c and record.c share.
#pragma once

#include "runner/runner.h"

// Gives an error from the device the place in the user's file that led to it. Returns `ok`.
bool runner_locate(runner_state *runner, bool ok, ls_place place);

// Writes the addresses that the device has picked where the plan left room for them.
void runner_fill_in_addresses(const runner_state *runner, char *bytes,
                              const runner_addresses *addresses);

void runner_destroy_objects(runner_state *runner);
void runner_record_step(runner_state *runner, const runner_step *step, bool measured);
