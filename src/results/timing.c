#include "results/timing.h"

#include <stdlib.h>

static int compare(const void *a, const void *b) {
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

results_timing results_timing_of(double *seconds, size_t count) {
    qsort(seconds, count, sizeof *seconds, compare);
    double median = (seconds[(count - 1) / 2] + seconds[count / 2]) / 2;
    double between_quartiles = seconds[count - 1 - count / 4] - seconds[count / 4];
    return (results_timing){median, median > 0 ? between_quartiles / median : 0};
}

bool results_bench_verified(const results_bench *bench) {
    bool verified = bench->copy.verified;
    for (size_t b = 0; b < bench->benchmarks.count; b++) {
        const results_benchmark *benchmark = &bench->benchmarks.items[b];
        verified &= results_timed_on(bench, benchmark)->copy.verified;
        for (size_t r = 0; r < benchmark->rows.count; r++)
            verified &= benchmark->rows.items[r].verified || benchmark->rows.items[r].skipped;
    }
    return verified;
}

double results_measure_of(const results_row *row, results_measure measure) {
    double seconds = row->timing.seconds;
    if (!row->verified || seconds <= 0)
        return 0;
    switch (measure) {
    case RESULTS_BANDWIDTH: return row->bytes / seconds;
    case RESULTS_FLOPS: return row->flops / seconds;
    case RESULTS_LATENCY: return row->steps > 0 ? seconds / row->steps : 0;
    case RESULTS_OUTCOMES: return row->outcomes;
    default: return seconds;
    }
}
