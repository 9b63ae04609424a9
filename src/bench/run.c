// Runs a request: the yardstick first, then each point of each figure, on the device for its time
// and on the simulator for its counts.
#include "base/text.h"
#include "bench/host_kit.h"
#include "bench/point.h"
#include "gpu/unstable.h"
#include "shader/features.h"

#include <string.h>

typedef struct bench_job {
    const bench_request *request;
    bench_choice choice;
    ls_device *device, *simulator; // they may be one
    ls_arena *arena;
    results_benchmark *results;
    ls_error *error;
} bench_job;

bool bench_apply_row(const bench_point *point, const lab_scope *scope, results_row *result) {
    const bench_row *row = point->row;
    ls_probe *probe = ls_device_probe(point->device), plain = ls_plain_probe();
    if (probe) {
        memcpy(probe->model, plain.model, sizeof plain.model);
        probe->schedule = 0;
    }
    for (size_t i = 0; probe && i < row->model.count; i++) {
        const lab_setting *setting = &row->model.items[i];
        const ls_model_row *known = ls_find_model_row(setting->name.text, point->error);
        if (!known ||
            !lab_evaluate_integers(
                &setting->value, scope,
                (lab_expected){known->name, 1, 1, (int64_t)known->least, (int64_t)known->greatest},
                (int64_t *)&probe->model[known - ls_model_rows]))
            return false;
    }
    return lab_evaluate_reals(&row->bytes, scope, (lab_expected){"bytes", 1, 1}, &result->bytes) &&
           lab_evaluate_reals(&row->flops, scope, (lab_expected){"flops", 1, 1}, &result->flops) &&
           lab_evaluate_reals(&row->steps, scope, (lab_expected){"steps", 1, 1}, &result->steps);
}

static void add_settings(bench_point *point, const lab_settings *more) {
    for (size_t i = 0; i < more->count; i++)
        *LS_XAPPEND(point->arena, &point->settings) = more->items[i];
}

static void add_number(bench_point *point, const char *name, ls_number number) {
    *LS_XAPPEND(point->arena, &point->settings) =
        (lab_setting){{name}, lab_value_of(point->arena, number)};
}

static const lab_value *find_setting(const lab_settings *settings, size_t count, const char *name) {
    while (count-- > 0)
        if (strcmp(settings->items[count].name.text, name) == 0)
            return &settings->items[count].value;
    return NULL;
}

static bool is_above(ls_number number, const lab_value *bound) {
    double most = 0;
    return bound && bound->given &&
           lab_evaluate_reals(bound, &(lab_scope){0}, (lab_expected){"", 1, 1}, &most) &&
           ls_number_real(number) > most;
}

// The simulator keeps its own sizes when it only counts. A row that has its own is too slow for
// larger ones, and gets them only if it was asked for by name.
static bench_point make_point(const bench_job *job, const bench_row *row, bool is_timed,
                              ls_number swept) {
    bench_point point = {row,        is_timed ? job->device : job->simulator,
                         is_timed,   .type = row->type,
                         job->arena, job->error};
    ls_device_kind kind = ls_device_get_info(point.device)->kind;
    add_settings(&point, &job->choice.benchmark->sizes[kind]);
    add_settings(&point, &row->sizes[kind]);
    point.size_count = point.settings.count;
    add_settings(&point, &row->settings);
    for (size_t i = 0; i < job->request->settings.count; i++) {
        results_param given = job->request->settings.items[i];
        bool is_size = find_setting(&point.settings, point.size_count, given.name) ||
                       (row->library && !given.word);
        bool is_too_large =
            !job->choice.row &&
            is_above(given.number,
                     find_setting(&row->sizes[kind], row->sizes[kind].count, given.name));
        if (given.word)
            point.type = (ls_type)given.number.integer;
        else if (is_timed ? !is_too_large : !is_size)
            add_number(&point, given.name, given.number);
    }
    if (row->sweep.name.text)
        add_number(&point, row->sweep.name.text, swept);
    return point;
}

// What the device cannot do is no error, unless it then cannot do anything.
static bool run_point(const bench_point *point, results_row *result) {
    if ((point->row->library ? bench_run_library : bench_run_lab)(point, result))
        return true;
    ls_status status = point->error->status;
    result->skipped = ls_xstrdup(point->arena, point->error->message);
    result->verified = false;
    return status == LS_ERROR_UNSUPPORTED || status == LS_ERROR_OUT_OF_MEMORY;
}

static bool measure_point(const bench_job *job, size_t figure, const bench_row *row,
                          ls_number swept) {
    results_row *result = LS_XAPPEND(job->arena, &job->results->rows);
    *result = (results_row){figure, row->name.text, row->lab.text, .x = ls_number_real(swept),
                            .improves = (size_t)row->improves};
    bench_point timed = make_point(job, row, true, swept),
                counted = make_point(job, row, false, swept);
    if (!run_point(&timed, result))
        return false;
    if (job->results->figures.items[figure].plot == RESULTS_ROOFLINE)
        result->x = result->bytes > 0 ? result->flops / result->bytes : 0;
    results_row simulated = job->device == job->simulator ? *result : (results_row){0};
    if (job->device != job->simulator && !is_above(swept, &row->most[LS_DEVICE_SIM])) {
        if (!run_point(&counted, &simulated))
            return false;
        result->verified &= simulated.verified || simulated.skipped;
    }
    result->is_simulated = simulated.verified;
    result->simulated_params = simulated.params;
    result->simulated_outcomes = simulated.outcomes;
    memcpy(result->counts, simulated.counts, sizeof result->counts);
    return true;
}

// --set gives a swept parameter just the one value.
static bool measure_row(const bench_job *job, size_t figure, const bench_row *row, double done) {
    const bench_request *request = job->request;
    size_t count = row->sweep.name.text ? row->sweep.value.items.count : 1;
    ls_number *values = ls_xalloc(job->arena, count, sizeof *values);
    const lab_value *most = &row->most[ls_device_get_info(job->device)->kind];
    if (row->sweep.name.text &&
        !lab_evaluate(&row->sweep.value, &(lab_scope){.error = job->error}, values))
        return false;
    for (size_t i = 0; row->sweep.name.text && i < request->settings.count; i++)
        if (strcmp(request->settings.items[i].name, row->sweep.name.text) == 0)
            values[0] = request->settings.items[i].number, count = 1, most = NULL;
    for (size_t i = 0; i < count; i++) {
        if (request->progress)
            request->progress(ls_xasprintf(job->arena, "%s/%s", job->results->name, row->name.text),
                              done, request->user);
        if (!is_above(values[i], most) && !measure_point(job, figure, row, values[i]))
            return false;
    }
    return true;
}

static bool run_figures(const bench_job *job) {
    const bench_description *benchmark = job->choice.benchmark;
    for (size_t f = 0; f < benchmark->figures.count; f++) {
        const bench_figure *figure = &benchmark->figures.items[f];
        *LS_XAPPEND(job->arena, &job->results->figures) = figure->shown;
        for (size_t r = 0; r < figure->rows.count; r++) {
            double done = ((double)f + (double)r / (double)figure->rows.count) /
                          (double)benchmark->figures.count;
            if (bench_is_chosen(job->choice, &figure->rows.items[r]) &&
                !measure_row(job, f, &figure->rows.items[r], done))
                return false;
        }
    }
    ls_device_kind kind = ls_device_get_info(job->device)->kind;
    job->results->is_shown_by_simulator =
        kind == LS_DEVICE_SIM || (kind == LS_DEVICE_CPU && benchmark->on_cpu);
    if (job->results->is_shown_by_simulator)
        *LS_XAPPEND(job->arena, &job->results->notes) =
            kind == LS_DEVICE_SIM
                ? "The times are only how long the simulation took: go by its counts."
                : ls_xasprintf(
                      job->arena,
                      "A software driver cannot show this effect as a GPU does, so go by the "
                      "simulator's counts. %s",
                      benchmark->on_cpu);
    return true;
}

static bool run_host(const bench_job *job) {
    bench_kit kit = {job->request, job->device, job->arena, job->results, job->error};
    if (bench_kit_run(kit, job->choice.benchmark->host))
        return true;
    job->results->skipped = ls_xstrdup(job->arena, job->error->message);
    return job->error->status == LS_ERROR_UNSUPPORTED;
}

static bool run_benchmark(const bench_job *job) {
    const bench_description *benchmark = job->choice.benchmark;
    results_benchmark *results = job->results;
    *results = (results_benchmark){benchmark->name, benchmark->title, benchmark->about,
                                   .is_ladder = benchmark->group == BENCH_LADDER};
    if (!(benchmark->host ? run_host : run_figures)(job))
        return false;
    size_t skipped = 0;
    for (size_t i = 0; i < results->rows.count; i++)
        skipped += results->rows.items[i].skipped != NULL;
    if (skipped && skipped == results->rows.count)
        results->skipped = results->rows.items[0].skipped;
    return true;
}

static bool try_on(bench_job job, ls_device *other) {
    results_benchmark *first = job.results, moved = {0};
    results_bench *there = LS_XNEW(job.arena, results_bench);
    there->device = *ls_device_get_info(other);
    job.device = other;
    job.results = &moved;
    if (!run_benchmark(&job) || (!moved.skipped && !bench_run_copy(other, &there->copy, job.error)))
        return false;
    if (moved.skipped)
        return true;
    moved.elsewhere = there;
    *LS_XAPPEND(job.arena, &moved.notes) = ls_xasprintf(
        job.arena, "This was timed on %s, which copies at %.1f GB/s, since %s.", there->device.name,
        results_measure_of(&there->copy, RESULTS_BANDWIDTH) / 1e9, first->skipped);
    *first = moved;
    return true;
}

// What was asked for by name goes to the next Vulkan device that can run it. The simulator is never
// that device, since its times say nothing.
static bool run_somewhere(const bench_job *job) {
    const bench_request *request = job->request;
    bool ok = run_benchmark(job), may_move = request->open_other && !request->is_everything;
    for (size_t index = 1; ok && may_move && job->results->skipped; index++) {
        ls_device *other = request->open_other(index, request->user);
        if (!other)
            break;
        ok = try_on(*job, other);
        ls_device_close(other);
    }
    return ok;
}

// A device that was named must run all that was named. Otherwise it is enough that something ran.
static bool check_enough_ran(const bench_request *request, const results_bench *results,
                             ls_error *error) {
    const results_benchmark *skipped = NULL;
    bool has_run = false;
    for (size_t i = results->benchmarks.count; i-- > 0;) {
        const results_benchmark *benchmark = &results->benchmarks.items[i];
        skipped = benchmark->skipped ? benchmark : skipped;
        has_run |= !benchmark->skipped;
    }
    return !skipped || (has_run && (request->is_everything || request->open_other)) ||
           LS_FAIL(error, LS_ERROR_UNSUPPORTED, "%s: %s", skipped->name, skipped->skipped);
}

bool bench_run(ls_device *device, const bench_request *request, ls_arena *arena,
               results_bench *results, ls_error *error) {
    *results = (results_bench){.device = *ls_device_get_info(device)};
    bench_job job = {request, .device = device, .arena = arena, .error = error,
                     .simulator = ls_device_probe(device)
                                      ? device
                                      : ls_device_open(&(ls_device_desc){LS_SIM_NAME}, error)};
    bool ok = job.simulator && bench_run_copy(device, &results->copy, error);
    for (size_t i = 0; ok && i < request->choices.count; i++) {
        job.choice = request->choices.items[i];
        job.results = LS_XAPPEND(arena, &results->benchmarks);
        ok = run_somewhere(&job) && (request->open_other || request->is_everything ||
                                     check_enough_ran(request, results, error));
    }
    ok = ok && check_enough_ran(request, results, error);
    if (job.simulator != device)
        ls_device_close(job.simulator);
    return ok;
}
