// A pipeline as the simulator keeps it: the program of each stage, joined to the one before.
#pragma once

#include "sim/program/program.h"

enum { SIM_MOST_DISTANCES = 8 };

typedef struct sim_pipeline {
    sim_program programs[LS_STAGE_COMPUTE + 1]; // by stage; one that is absent has no operations

    // Where the fixed-function stages find things in a vertex. The position is always first.
    uint32_t point_size, clip_distances[SIM_MOST_DISTANCES], cull_distances[SIM_MOST_DISTANCES];
    uint32_t color_count; // up to the last target that the fragment shader writes
    bool has_position;
    bool shades_samples; // the fragment shader runs once a sample, not once a pixel
    bool has_run_away;   // then it is not run again
} sim_pipeline;
