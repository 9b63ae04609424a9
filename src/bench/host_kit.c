#include "bench/host_kit.h"

#include "base/system.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

// One of these is set.
typedef struct bench_kit_item {
    ls_buffer *buffer;
    ls_stream *stream;
    ls_pipeline *pipeline;
    uint32_t *array;
} bench_kit_item;

static bench_kit_item keep(bench_kit *kit, bench_kit_item item) {
    kit->failed = !item.buffer && !item.stream && !item.pipeline && !item.array;
    *LS_XAPPEND(kit->arena, &kit->items) = item;
    return item;
}

ls_buffer *bench_kit_buffer(bench_kit *kit, const char *label, size_t words, bool mapped) {
    ls_buffer_desc desc = {.label = label, .size = words * sizeof(uint32_t), .mapped = mapped};
    if (kit->failed)
        return NULL;
    return keep(kit, (bench_kit_item){.buffer = ls_buffer_create(kit->device, &desc, kit->error)})
        .buffer;
}

uint32_t *bench_kit_array(bench_kit *kit, size_t words) {
    if (kit->failed)
        return NULL;
    uint32_t *array = calloc(words, sizeof *array);
    if (!array)
        (void)LS_FAIL_MEMORY(kit->error);
    return keep(kit, (bench_kit_item){.array = array}).array;
}

ls_stream *bench_kit_stream(bench_kit *kit, ls_queue queue) {
    if (kit->failed)
        return NULL;
    ls_stream *stream = ls_stream_create_on(kit->device, queue, kit->error);
    return keep(kit, (bench_kit_item){.stream = stream}).stream;
}

ls_pipeline *bench_kit_kernel(bench_kit *kit, const char *file) {
    char folder[LS_PATH_MAX];
    kit->failed = kit->failed || !ls_find_data_folder(folder, kit->error);
    if (kit->failed)
        return NULL;
    const char *path = ls_xasprintf(kit->arena, "%s/shaders/host/%s", folder, file);
    ls_shader *shader = ls_shader_create(&(ls_shader_desc){.path = path}, kit->error);
    ls_compute_desc desc = {.label = file, .shader = shader};
    ls_pipeline *pipeline =
        shader ? ls_compute_pipeline_create(kit->device, &desc, kit->error) : NULL;
    ls_shader_destroy(shader);
    return keep(kit, (bench_kit_item){.pipeline = pipeline}).pipeline;
}

// An idle GPU runs at a fraction of its speed until it has been busy for a while.
static bool warm_up(bench_kit *kit) {
    enum { WORDS = 1 << 20 };
    bench_scramble work = {bench_kit_buffer(kit, "warm-up", WORDS, false), NULL, WORDS, 10000};
    work.to = work.from;
    bool ok = !kit->failed;
    for (double end = ls_seconds_now() + 0.3; ok && ls_seconds_now() < end;) {
        bench_scramble_record(kit, kit->stream, work);
        ok = bench_kit_finish(kit, kit->stream);
    }
    return ok;
}

bool bench_kit_run(bench_kit kit, const bench_host_experiment *experiment) {
    kit.is_gpu = ls_device_get_info(kit.device)->kind == LS_DEVICE_GPU;
    kit.stream = bench_kit_stream(&kit, LS_QUEUE_MAIN);
    kit.scramble = bench_kit_kernel(&kit, "scramble.comp");
    bool ok = !kit.failed && (!kit.is_gpu || warm_up(&kit)) && experiment->run(&kit);
    for (size_t i = 0; i < kit.items.count; i++) {
        ls_buffer_destroy(kit.items.items[i].buffer);
        ls_stream_destroy(kit.items.items[i].stream);
        ls_pipeline_destroy(kit.items.items[i].pipeline);
        free(kit.items.items[i].array);
    }
    return ok;
}

size_t bench_kit_size(bench_kit *kit, size_t on_gpu, size_t on_cpu, size_t on_sim) {
    const ls_device_info *info = ls_device_get_info(kit->device);
    size_t most = LS_MIN(info->limits.storage_range_bytes / sizeof(uint32_t),
                         (size_t)info->limits.workgroup_count[0] * BENCH_SCRAMBLE_THREADS);
    size_t usual = kit->is_gpu ? on_gpu : info->kind == LS_DEVICE_CPU ? on_cpu : on_sim;
    size_t n = 0;
    for (size_t i = 0; i < kit->request->settings.count; i++)
        if (strcmp(kit->request->settings.items[i].name, "n") == 0)
            n = (size_t)kit->request->settings.items[i].number.integer;
    if (n > most) {
        (void)LS_FAIL(kit->error, LS_ERROR_UNSUPPORTED,
                      "n is %zu, and this device takes %zu at most in one dispatch", n, most);
        kit->failed = true;
    }
    return n ? n : LS_MIN(usual, most);
}

bool bench_kit_finish(const bench_kit *kit, ls_stream *stream) {
    ls_ticket ticket = ls_submit(stream, kit->error);
    return ticket && ls_wait(kit->device, ticket, kit->error);
}

bool bench_kit_time(bool (*call)(void *user), void *user, results_timing *timing, double *busy) {
    double samples[21], began = ls_seconds_now(), busy_before = (double)clock();
    double budget = busy ? 0.4 : 0.05; // the processor's clock may tick only every 10 ms
    size_t count = 0;
    while (count < 3 || (count < LS_COUNT(samples) && ls_seconds_now() - began < budget)) {
        double start = ls_seconds_now();
        if (!call(user))
            return false;
        samples[count++] = ls_seconds_now() - start;
    }
    if (busy)
        *busy = ((double)clock() - busy_before) / CLOCKS_PER_SEC / (double)count;
    *timing = results_timing_of(samples, count);
    return true;
}

void bench_kit_progress(const bench_kit *kit, const char *label, double done) {
    if (kit->request->progress)
        kit->request->progress(ls_xasprintf(kit->arena, "%s/%s", kit->results->name, label), done,
                               kit->request->user);
}

void bench_kit_figure(const bench_kit *kit, results_figure figure) {
    *LS_XAPPEND(kit->arena, &kit->results->figures) = figure;
}

void bench_kit_note(const bench_kit *kit, const char *text) {
    *LS_XAPPEND(kit->arena, &kit->results->notes) = text;
}

results_row *bench_kit_row(const bench_kit *kit, const char *name, bool verified) {
    results_row *row = LS_XAPPEND(kit->arena, &kit->results->rows);
    *row = (results_row){kit->results->figures.count - 1, name, .verified = verified};
    return row;
}

void bench_kit_param(const bench_kit *kit, results_row *row, const char *name, size_t value) {
    *LS_XAPPEND(kit->arena, &row->params) =
        (results_param){.name = name, .number = ls_integer((int64_t)value)};
}

size_t bench_sweep_count(size_t largest) {
    size_t count = 1;
    while (largest >> 2 * count >= 1024)
        count++;
    return count;
}

size_t bench_sweep_size(size_t largest, size_t index) {
    return largest >> 2 * (bench_sweep_count(largest) - 1 - index);
}
