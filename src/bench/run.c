// Runs a request: the yardstick first, then each problem of each benchmark.
#include "base/number.h"
#include "bench/catalogue.h"
#include "bench/measure.h"
#include "shader/features.h"

// Far past any cache on a GPU. A software driver gets less, so that it is done in seconds.
static size_t default_bytes(const ls_device_info *info) {
    size_t bytes = info->kind == LS_DEVICE_GPU ? 1024 * LS_MIB : 16 * LS_MIB;
    while (bytes > LS_MIN(info->limits.memory_bytes / 8, info->limits.buffer_bytes))
        bytes /= 2;
    return bytes;
}

static uint32_t needs_of(const bench_entry *entry, const bench_request *request) {
    uint32_t needs = entry->kernel->needs;
    if (request->has_type && request->type == LS_F64 && entry->kernel->does_arithmetic)
        needs |= LS_FEATURE_FLOAT64;
    return needs;
}

uint32_t bench_needs(const bench_request *request) {
    uint32_t needs = LS_FEATURE_TIMESTAMPS;
    for (size_t i = 0; bench_entry_at(i); i++)
        if (request->named >> i & 1)
            needs |= needs_of(bench_entry_at(i), request);
    return needs;
}

static bool verify_and_time(const bench_work *work, results_row *row, ls_error *error) {
    if (!bench_work_verify(work, &row->verified, error))
        return false;
    if (!row->verified)
        return true;
    if (!bench_measure(work, &row->timing, error))
        return false;
    size_t bytes = work->count * ls_types[work->problem.type].size * work->kernel->arrays_moved;
    row->bytes_per_second = (double)bytes / row->timing.seconds;
    return true;
}

static bool run_row(ls_device *device, const bench_kernel *kernel, results_row *row,
                    ls_error *error) {
    bench_work work = {0};
    bool ok = bench_work_init(&work, device, kernel, row->problem, error) &&
              verify_and_time(&work, row, error);
    bench_work_finish(&work);
    return ok;
}

static bool run_entry(ls_device *device, const bench_entry *entry, const bench_request *request,
                      ls_arena *arena, results_benchmark *benchmark, ls_error *error) {
    const ls_device_info *info = ls_device_get_info(device);
    benchmark->name = entry->info.name;
    ls_error lack;
    if (!ls_require_features(info, needs_of(entry, request), &lack)) {
        benchmark->skipped = ls_note_text(arena, lack.message);
        return true;
    }
    results_problem problems[BENCH_MOST_PROBLEMS];
    size_t count = entry->problems(request, default_bytes(info), info->features, problems);
    for (size_t i = 0; i < count; i++) {
        results_row *row = LS_NOTE_APPEND(arena, &benchmark->rows);
        *row = (results_row){"tuned", problems[i]};
        if (!run_row(device, entry->kernel, row, error))
            return false;
    }
    return true;
}

bool bench_run(ls_device *device, const bench_request *request, ls_arena *arena,
               results_bench *results, ls_error *error) {
    *results = (results_bench){.device = *ls_device_get_info(device)};
    // Transposing a single row is the library's fastest copy.
    results->copy = (results_row){"copy", {LS_F64, 1, default_bytes(&results->device) / 8}};
    if (!ls_require_features(&results->device, bench_needs(request), error) ||
        !run_row(device, &bench_transpose, &results->copy, error))
        return false;
    for (size_t i = 0; bench_entry_at(i); i++)
        if (bench_is_wanted(request, i) &&
            !run_entry(device, bench_entry_at(i), request, arena,
                       LS_NOTE_APPEND(arena, &results->benchmarks), error))
            return false;
    return true;
}
