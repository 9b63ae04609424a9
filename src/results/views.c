#include "results/views.h"

const char *const results_view_names[RESULTS_VIEW_COUNT] = {
    "input", "vertex", "geometry", "raster", "fragment", "merge", "depth"};
