// The pictures that can be taken of a draw: one after each of its six stages, and its depth.
#pragma once

typedef enum results_stage {
    RESULTS_STAGE_INPUT,
    RESULTS_STAGE_VERTEX,
    RESULTS_STAGE_GEOMETRY,
    RESULTS_STAGE_RASTER,
    RESULTS_STAGE_FRAGMENT,
    RESULTS_STAGE_MERGE,
    RESULTS_STAGE_DEPTH,
    RESULTS_STAGE_COUNT,
} results_stage;

extern const char *const results_stage_names[RESULTS_STAGE_COUNT];
