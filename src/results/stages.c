#include "results/stages.h"

const char *const results_stage_names[RESULTS_STAGE_COUNT] = {
    "input", "vertex", "geometry", "raster", "fragment", "merge", "depth"};
