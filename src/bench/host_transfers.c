// A GPU can reach only host memory that is pinned and mapped for it. So an ordinary array is
// staged: the CPU copies it to such memory, and the device copies it on. An array that lives in a
// mapped buffer needs only the second copy, or none, if a kernel reads it where it is.
#include "bench/host_kit.h"

typedef struct transfer {
    bench_kit *kit;
    ls_stream *upload, *download;
    uint32_t *array;
    ls_buffer *mapped, *on_device, *result;
    size_t n, bytes;
    int passes; // of the kernel
} transfer;

static bool upload_staged(void *user) {
    transfer *t = user;
    // The write returns once the array is staged. A submit ends only after the rest of it.
    return ls_buffer_write(t->result, 0, t->bytes, t->array, t->kit->error) &&
           bench_kit_finish(t->kit, t->kit->stream);
}

static bool upload_mapped(void *user) {
    transfer *t = user;
    ls_copy(t->upload, (ls_buffer_at){t->mapped}, (ls_buffer_at){t->result}, t->bytes);
    return bench_kit_finish(t->kit, t->upload);
}

static bool download_staged(void *user) {
    transfer *t = user;
    return ls_buffer_read(t->on_device, 0, t->bytes, t->array, t->kit->error);
}

static bool download_mapped(void *user) {
    transfer *t = user;
    ls_copy(t->download, (ls_buffer_at){t->on_device}, (ls_buffer_at){t->mapped}, t->bytes);
    return bench_kit_finish(t->kit, t->download);
}

static bool run_kernels(const transfer *t, ls_buffer *from) {
    for (int pass = 0; pass < t->passes; pass++)
        bench_scramble_record(t->kit, t->kit->stream, (bench_scramble){from, t->result, t->n});
    return bench_kit_finish(t->kit, t->kit->stream);
}

static bool read_in_place(void *user) {
    transfer *t = user;
    return run_kernels(t, t->mapped);
}

static bool copy_then_read(void *user) {
    transfer *t = user;
    ls_copy(t->upload, (ls_buffer_at){t->mapped}, (ls_buffer_at){t->on_device}, t->bytes);
    return ls_submit(t->upload, t->kit->error) && run_kernels(t, t->on_device);
}

typedef enum place { ARRAY, MAPPED, DEVICE } place;

static const struct way {
    size_t figure;
    const char *name;
    bool (*move)(void *user);
    place from, to;
    int passes;
} ways[] = {
    {0, "staged", upload_staged, ARRAY, DEVICE},
    {0, "mapped", upload_mapped, MAPPED, DEVICE},
    {1, "staged", download_staged, DEVICE, ARRAY},
    {1, "mapped", download_mapped, DEVICE, MAPPED},
    {2, "in place, read once", read_in_place, MAPPED, DEVICE, 1},
    {2, "copied, read once", copy_then_read, MAPPED, DEVICE, 1},
    {2, "in place, read 8 times", read_in_place, MAPPED, DEVICE, 8},
    {2, "copied, read 8 times", copy_then_read, MAPPED, DEVICE, 8},
};

static const char *const figures[][2] = {
    {"To the device", "A small transfer pays for the submit, and a staged one for a second copy."},
    {"To the host", "The same two costs, the other way."},
    {"A kernel reads host memory",
     "Reading in place saves the copy, but what no cache holds crosses the bus every time."},
};

// Only the source gets this seed's words, so they are at the destination only if they were moved.
static bool verify(transfer *t, const struct way *way, uint32_t seed, bool *right) {
    uint32_t *mapping = ls_buffer_mapping(t->mapped);
    ls_error *error = t->kit->error;
    bench_scramble_fill(way->from == MAPPED ? mapping : t->array, t->n, seed);
    if (way->from == DEVICE) {
        if (!ls_buffer_write(t->on_device, 0, t->bytes, t->array, error))
            return false;
        bench_scramble_fill(t->array, t->n, 0);
    }
    if (!way->move(t) ||
        (way->to == DEVICE && !ls_buffer_read(t->result, 0, t->bytes, t->array, error)))
        return false;
    *right = bench_scramble_check(way->to == MAPPED ? mapping : t->array, t->n, seed, 0);
    return true;
}

static bool sweep(transfer *t, const struct way *way, size_t largest, uint32_t *seed) {
    t->passes = way->passes;
    for (size_t i = 0; i < bench_sweep_count(largest); i++) {
        t->n = bench_sweep_size(largest, i);
        t->bytes = t->n * sizeof(uint32_t);
        results_row *row = bench_kit_row(t->kit, way->name, false);
        row->x = row->bytes = (double)t->bytes;
        bench_kit_param(t->kit, row, "n", t->n);
        if (!verify(t, way, ++*seed, &row->verified) ||
            (row->verified && !bench_kit_time(way->move, t, &row->timing, NULL)))
            return false;
    }
    return true;
}

static bool experiment(bench_kit *kit) {
    size_t largest = bench_kit_size(kit, 1 << 26, 1 << 20, 1 << 16);
    transfer t = {.kit = kit,
                  .upload = bench_kit_stream(kit, LS_QUEUE_UPLOAD),
                  .download = bench_kit_stream(kit, LS_QUEUE_DOWNLOAD),
                  .array = bench_kit_array(kit, largest),
                  .mapped = bench_kit_buffer(kit, "mapped", largest, true),
                  .on_device = bench_kit_buffer(kit, "on the device", largest, false),
                  .result = bench_kit_buffer(kit, "result", largest, false)};
    if (kit->failed)
        return false;
    if (!kit->is_gpu)
        bench_kit_note(kit, "This device has no bus: all its memory is the host's, so only the "
                            "cost of staging shows.");
    uint32_t seed = 0;
    for (size_t i = 0, count = LS_COUNT(ways); i < count; i++) {
        const char *const *text = figures[ways[i].figure];
        if (i == 0 || ways[i].figure != ways[i - 1].figure)
            bench_kit_figure(kit, (results_figure){text[0], text[1], RESULTS_LINES,
                                                   RESULTS_BANDWIDTH, "size", "bytes", true});
        bench_kit_progress(kit, ways[i].name, (double)i / (double)count);
        if (!sweep(&t, &ways[i], largest, &seed))
            return false;
    }
    return true;
}

const bench_host_experiment bench_transfers = {
    "transfers", "Mapped memory against staged copies",
    "A GPU reaches only the host memory that is mapped for it. An ordinary array is first copied "
    "there, which is staging; a mapped buffer can be copied at once, or read in place over the "
    "bus.",
    experiment};
