// Turns SPIR-V into a program for the machine.
#pragma once

#include "sim/program/program.h"

// Finish the program even if this fails.
bool ls_sim_decode(sim_program *program, const ls_pipeline *pipeline, const ls_shader *shader,
                   const ls_constant *constants, size_t constant_count, ls_error *error);
void ls_sim_program_finish(sim_program *program);
