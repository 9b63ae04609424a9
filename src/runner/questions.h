// What to ask the simulator of a frame, besides hazards and costs.
#pragma once

#include "backend/probe.h"
#include "runner/steps.h"

typedef struct runner_pass_questions {
    bool records, tells_pixels;
} runner_pass_questions;

typedef struct runner_questions {
    bool traces, watches_image;
    size_t traced_pass;
    uint32_t traced[3];
    runner_id watched;
    size_t watched_offset, watched_size; // in bytes; nothing is watched if the size is 0

    runner_pass_questions *of_pass; // optional: one for each measured pass
    ls_pixels pixels;
} runner_questions;
