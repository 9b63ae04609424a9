// The pictures that can be taken of a draw: one after each of its six stages, and its depth.
#pragma once

typedef enum results_view {
    RESULTS_VIEW_INPUT,
    RESULTS_VIEW_VERTEX,
    RESULTS_VIEW_GEOMETRY,
    RESULTS_VIEW_RASTER,
    RESULTS_VIEW_FRAGMENT,
    RESULTS_VIEW_MERGE,
    RESULTS_VIEW_DEPTH,
    RESULTS_VIEW_COUNT,
} results_view;

extern const char *const results_view_names[RESULTS_VIEW_COUNT];
