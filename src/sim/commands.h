// Runs a command list's commands. A draw has a room of its own.
#pragma once

#include "sim/draw/draw.h"

// observers.c. All that there are, and then NULL.
extern const sim_observer *const ls_sim_observers[];

// dispatch.c
bool ls_sim_dispatch(const ls_dispatch_command *command, const sim_run *run);

// copies.c. Any command that runs no shader.
void ls_sim_run_copy(const ls_command *command);
