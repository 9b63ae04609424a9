// The results of `lockstep bench`.
#pragma once

#include "results/timing.h"

#include <stdio.h>

void report_bench_text(const results_bench *bench, FILE *to);
void report_bench_json(const results_bench *bench, FILE *to);
