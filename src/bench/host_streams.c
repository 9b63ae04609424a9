// A GPU has engines that copy while its multiprocessors compute, but each is fed by its own queue.
// The same steps are submitted here in the same order, once all on the main queue and once spread
// over several. The library makes a step wait only for the one that writes its input. The device
// must have been opened with `all_queues`.
#include "bench/host_kit.h"

enum { PIECES = 8, MOST_STEPS = 3 * PIECES };

typedef struct step {
    const char *lane;
    ls_queue queue; // when they are spread
    ls_buffer_at from, to;
    bool is_kernel; // else a copy
} step;

typedef struct plan {
    bench_kit *kit;
    step steps[MOST_STEPS];
    size_t count;
    size_t n;                  // the words of one step
    uint32_t rounds;           // of one kernel
    ls_buffer *input, *output; // mapped
    size_t words;
    uint32_t rounds_in_all;         // between those two
    ls_stream *streams[MOST_STEPS]; // one a step, since a stream keeps only its last submit's times
    bool is_traced;
} plan;

static bool run_steps(void *user) {
    const plan *p = user;
    ls_ticket last = 0;
    for (size_t i = 0; i < p->count; i++) {
        const step *s = &p->steps[i];
        ls_stream *stream = p->streams[i];
        if (p->is_traced)
            ls_measure_begin(stream, LS_MEASURE_TIME);
        if (s->is_kernel)
            bench_scramble_record(p->kit, stream,
                                  (bench_scramble){s->from.buffer, s->to.buffer, p->n, p->rounds});
        else
            ls_copy(stream, s->from, s->to, p->n * sizeof(uint32_t));
        if (p->is_traced)
            ls_measure_end(stream);
        last = ls_submit(stream, p->kit->error);
        if (!last)
            return false;
    }
    return ls_wait(p->kit->device, last, p->kit->error); // tickets end in order
}

static bool add_bar(plan *p, const char *name, bool is_spread, bool *right) {
    for (size_t i = 0; i < p->count; i++)
        p->streams[i] = bench_kit_stream(p->kit, is_spread ? p->steps[i].queue : LS_QUEUE_MAIN);
    uint32_t seed = (uint32_t)p->kit->results->rows.count;
    bench_scramble_fill(ls_buffer_mapping(p->input), p->words, seed);
    if (p->kit->failed || !run_steps(p))
        return false;
    *right = bench_scramble_check(ls_buffer_mapping(p->output), p->words, seed, p->rounds_in_all);
    results_row *row = bench_kit_row(p->kit, name, *right);
    bench_kit_param(p->kit, row, "n", p->n);
    return !*right || bench_kit_time(run_steps, p, &row->timing, NULL);
}

static bool add_timeline(plan *p, const char *title, const char *about) {
    double starts[MOST_STEPS] = {0}, lengths[MOST_STEPS] = {0}, first = 0;
    p->is_traced = true;
    for (int pass = 0; pass < 3; pass++) // the first ones also make the driver's queries
        if (!run_steps(p))
            return false;
    for (size_t i = 0; i < p->count; i++) {
        if (!ls_measured_start(p->streams[i], 0, &starts[i], p->kit->error) ||
            !ls_measured_time(p->streams[i], 0, &lengths[i], p->kit->error))
            return false;
        first = i ? LS_MIN(first, starts[i]) : starts[i];
    }
    bench_kit_figure(p->kit,
                     (results_figure){title, about, RESULTS_TIMELINE, RESULTS_TIME, "time", "s"});
    for (size_t i = 0; i < p->count; i++) {
        results_row *row = bench_kit_row(p->kit, p->steps[i].lane, true);
        row->x = starts[i] - first;
        row->timing.seconds = lengths[i];
    }
    return true;
}

// A figure of the two times, then a timeline of each.
static bool compare(const plan *given, const char *title, const char *about, const char *spread) {
    bench_kit *kit = given->kit;
    plan plans[] = {*given, *given};
    const char *names[] = {"one queue", spread};
    bool right[LS_COUNT(plans)] = {0};
    bench_kit_figure(kit, (results_figure){title, about, RESULTS_BARS, RESULTS_TIME});
    for (size_t i = 0; i < LS_COUNT(plans); i++)
        if (!add_bar(&plans[i], names[i], i > 0, &right[i]))
            return false;
    bool has_clock = ls_device_get_info(kit->device)->features & LS_FEATURE_TIMESTAMPS;
    for (size_t i = 0; has_clock && i < LS_COUNT(plans); i++)
        if (right[i] &&
            !add_timeline(&plans[i], ls_xasprintf(kit->arena, "%s, on %s", title, names[i]),
                          "When each step ran, by the device's clock."))
            return false;
    return true;
}

// Each piece has buffers of its own on the device, since waits are derived buffer by buffer.
static bool overlap_copies(bench_kit *kit, size_t n) {
    plan p = {.kit = kit, .n = n, .words = PIECES * n};
    p.input = bench_kit_buffer(kit, "input", p.words, true);
    p.output = bench_kit_buffer(kit, "output", p.words, true);
    for (size_t piece = 0; piece < PIECES; piece++) {
        size_t offset = piece * n * sizeof(uint32_t);
        ls_buffer_at from = {bench_kit_buffer(kit, "from", n, false)};
        ls_buffer_at to = {bench_kit_buffer(kit, "to", n, false)};
        p.steps[p.count++] = (step){"upload", LS_QUEUE_UPLOAD, {p.input, offset}, from};
        p.steps[p.count++] = (step){"kernel", LS_QUEUE_MAIN, from, to, true};
        p.steps[p.count++] = (step){"download", LS_QUEUE_DOWNLOAD, to, {p.output, offset}};
    }
    // Overlap gains most when a kernel takes as long as a copy.
    plan one_upload = {
        kit, {p.steps[0]}, 1, n, .streams = {bench_kit_stream(kit, LS_QUEUE_UPLOAD)}};
    bench_scramble kernel = {p.steps[1].from.buffer, p.steps[1].to.buffer, n};
    results_timing upload;
    if (kit->failed || !bench_kit_time(run_steps, &one_upload, &upload, NULL) ||
        !bench_scramble_fit(kit, &kernel, upload.seconds))
        return false;
    p.rounds = p.rounds_in_all = kernel.rounds;
    return compare(&p, "Copies and kernels",
                   "Eight pieces, each uploaded, worked on and downloaded.", "three queues");
}

// Two chains of kernels, each of one workgroup, so that either leaves most of a GPU idle.
static bool overlap_kernels(bench_kit *kit) {
    enum { LINKS = 4, WORDS = BENCH_SCRAMBLE_THREADS, BYTES = WORDS * sizeof(uint32_t) };
    static const struct {
        const char *lane;
        ls_queue queue;
    } chains[] = {{"first chain", LS_QUEUE_MAIN}, {"second chain", LS_QUEUE_COMPUTE}};
    plan p = {.kit = kit, .n = WORDS, .words = LS_COUNT(chains) * WORDS};
    p.input = bench_kit_buffer(kit, "input", p.words, true);
    p.output = bench_kit_buffer(kit, "output", p.words, true);
    ls_buffer_at ends[LS_COUNT(chains)];
    for (size_t c = 0; c < LS_COUNT(chains); c++) {
        ends[c] = (ls_buffer_at){bench_kit_buffer(kit, "start", WORDS, false)};
        p.steps[p.count++] = (step){"upload", chains[c].queue, {p.input, c * BYTES}, ends[c]};
        for (size_t link = 0; link < LINKS; link++) {
            ls_buffer_at next = {bench_kit_buffer(kit, "link", WORDS, false)};
            p.steps[p.count++] = (step){chains[c].lane, chains[c].queue, ends[c], next, true};
            ends[c] = next;
        }
    }
    for (size_t c = 0; c < LS_COUNT(chains); c++)
        p.steps[p.count++] = (step){"download", LS_QUEUE_MAIN, ends[c], {p.output, c * BYTES}};
    bench_scramble kernel = {p.steps[1].from.buffer, p.steps[1].to.buffer, WORDS};
    if (kit->failed || !bench_scramble_fit(kit, &kernel, 0.001))
        return false;
    p.rounds = kernel.rounds;
    p.rounds_in_all = LINKS * kernel.rounds;
    return compare(&p, "Small kernels",
                   "Two independent chains of four kernels, each of one workgroup.", "two queues");
}

static bool experiment(bench_kit *kit) {
    if (!kit->is_gpu)
        bench_kit_note(kit, "This device has one queue and no copy engine, so nothing overlaps.");
    return overlap_copies(kit, bench_kit_size(kit, 1 << 23, 1 << 18, 1 << 12)) &&
           overlap_kernels(kit);
}

const bench_host_experiment bench_streams = {
    "streams", "Copies and kernels at the same time",
    "Work on different queues can overlap: one piece is uploaded while a second is worked on and a "
    "third is downloaded, and two small kernels share the multiprocessors.",
    experiment};
