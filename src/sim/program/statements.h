// Which source lines have code in which blocks.
#pragma once

#include "sim/program/program.h"

// Sets the flag of each of the program's `lines` that has code in a chosen block. NULL chooses all.
void ls_sim_flag_lines(const sim_program *program, const bool *blocks, bool *lines);
