// Decodes the shaders of a pipeline, and joins the outputs of each to the inputs of the next.
#pragma once

#include "backend/backend.h"
#include "sim/program/stages.h"

// Finish it even if this fails.
bool ls_sim_pipeline_init(sim_pipeline *made, const ls_pipeline *pipeline, const ls_program *given,
                          uint32_t warp_size, ls_error *error);
void ls_sim_pipeline_finish(sim_pipeline *pipeline);
