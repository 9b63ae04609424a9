// A row that calls one of the library's tuned kernels.
#include "bench/measure.h"
#include "bench/point.h"
#include "gpu/unstable.h"
#include "shader/features.h"

#include <math.h>
#include <string.h>

// Far past any cache on a GPU. Other devices get less, so that they are done in seconds.
static size_t default_bytes(const ls_device_info *info) {
    size_t bytes = info->kind == LS_DEVICE_GPU   ? 1024 * LS_MIB
                   : info->kind == LS_DEVICE_CPU ? 16 * LS_MIB
                                                 : LS_MIB / 4;
    while (bytes > LS_MIN(info->limits.memory_bytes / 8, info->limits.buffer_bytes))
        bytes /= 2;
    return bytes;
}

static void record_call(const void *user) {
    const bench_work *work = user;
    work->kernel->record(work);
}

static bool verify_and_time(const bench_work *work, bool is_timed, results_row *result,
                            ls_error *error) {
    ls_probe *probe = ls_device_probe(work->device);
    results_findings findings = {0};
    if (probe) {
        probe->findings = &findings;
        probe->counts = result->counts;
    }
    bool ok = bench_work_verify(work, &result->verified, error);
    result->verified &= !findings.hazards.count;
    if (probe)
        probe->findings = NULL, probe->counts = NULL;
    results_findings_finish(&findings);
    result->bytes = (double)work->count * (double)ls_types[work->problem.type].size *
                    work->kernel->arrays_moved;
    return ok && (!result->verified || !is_timed ||
                  bench_measure(&(bench_call){work->device, work->stream, record_call, work},
                                &result->timing, error));
}

static bool run_problem(ls_device *device, const bench_kernel *kernel, bench_problem problem,
                        bool is_timed, results_row *result, ls_error *error) {
    bench_work work = {0};
    uint32_t needs = kernel->needs |
                     (problem.type == LS_F64 && kernel->does_arithmetic ? LS_FEATURE_FLOAT64 : 0);
    bool ok = ls_require_features(ls_device_get_info(device), needs, error) &&
              bench_work_init(&work, device, kernel, problem, error) &&
              verify_and_time(&work, is_timed, result, error);
    bench_work_finish(&work);
    return ok;
}

static bool find_size(const bench_point *point, const char *name, ls_number *size) {
    bool ok = true;
    for (size_t i = 0; ok && i < point->settings.count; i++)
        if (strcmp(point->settings.items[i].name.text, name) == 0)
            ok = lab_evaluate_integers(&point->settings.items[i].value,
                                       &(lab_scope){.error = point->error},
                                       (lab_expected){name, 1, 1, 1, INT64_MAX}, &size->integer);
    return ok;
}

bool bench_run_library(const bench_point *point, results_row *result) {
    const bench_kernel *kernel = point->row->library;
    bench_problem problem = {kernel->needs & LS_FEATURE_FLOAT64 ? LS_F64 : point->type};
    bool is_matrix = strcmp(kernel->parameters[0], "rows") == 0;
    size_t count = default_bytes(ls_device_get_info(point->device)) / ls_types[problem.type].size;
    ls_number sizes[2];
    lab_variable variables[2];
    lab_scope scope = {.error = point->error};
    *LS_XAPPEND(point->arena, &result->params) =
        (results_param){"type", ls_types[problem.type].name};
    for (size_t i = 0; i < 1U + is_matrix; i++) {
        sizes[i] = ls_integer(is_matrix ? (int64_t)sqrt((double)count) : (int64_t)count);
        if (!find_size(point, kernel->parameters[i], &sizes[i]))
            return false;
        variables[i] = (lab_variable){kernel->parameters[i], &sizes[i], 1, scope.innermost};
        scope.innermost = &variables[i];
        *LS_XAPPEND(point->arena, &result->params) =
            (results_param){kernel->parameters[i], NULL, sizes[i]};
    }
    problem.rows = (size_t)sizes[0].integer;
    problem.columns = is_matrix ? (size_t)sizes[1].integer : 0;
    return bench_apply_row(point, &scope, result) &&
           run_problem(point->device, kernel, problem, point->is_timed, result, point->error);
}

// Transposing a single row is a copy.
bool bench_run_copy(ls_device *device, results_row *result, ls_error *error) {
    *result = (results_row){.name = "copy"};
    bench_problem row = {LS_F64, 1, default_bytes(ls_device_get_info(device)) / 8};
    return run_problem(device, &bench_transpose, row, true, result, error);
}
