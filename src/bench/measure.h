// Timing by the device's own clock.
#pragma once

#include "bench/work.h"

// Warms up, and gives the time of one call among many made back to back.
bool bench_measure(const bench_work *work, results_timing *timing, ls_error *error);
