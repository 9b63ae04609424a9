// The options that set the simulator up and ask it questions.
#pragma once

#include "cli/cli.h"
#include "lab/run.h"

// Reads --warp-size, --schedule and --model into the call.
bool cli_read_simulation(cli_call *call, ls_error *error);

// How far to search: --schedules, and whether --schedule and --warp-size leave any choice.
bool cli_read_budget(cli_call *call, runner_budget *budget, ls_error *error);

// Reads --trace and --who, which name parts of the lab.
bool cli_read_questions(cli_call *call, const wired_lab *wired, runner_questions *questions);
bool cli_read_trace(cli_call *call, runner_questions *questions, ls_error *error); // not its pass
