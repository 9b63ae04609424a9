// The same loop on one core of the CPU and on the device. The device starts late, by the cost of a
// submit, and later still if the data must cross the bus; it wins where there is enough work for
// each word to pay for both.
#include "bench/host_kit.h"

#include <string.h>

typedef struct problem {
    bench_kit *kit;
    uint32_t *input, *output; // the host's arrays, with room for a last whole block
    bench_scramble work;
} problem;

enum { BLOCK = 64 };

// A block at a time, so that the compiler can use SIMD and the CPU gets a fair chance.
static bool on_cpu(void *user) {
    const problem *p = user;
    for (size_t first = 0; first < p->work.n; first += BLOCK) {
        uint32_t block[BLOCK];
        memcpy(block, &p->input[first], sizeof block);
        for (uint32_t round = 0; round < p->work.rounds; round++)
            for (size_t i = 0; i < BLOCK; i++)
                block[i] = bench_scramble_round(block[i]);
        memcpy(&p->output[first], block, sizeof block);
    }
    return true;
}

static bool on_device(void *user) {
    const problem *p = user;
    bench_scramble_record(p->kit, p->kit->stream, p->work);
    return bench_kit_finish(p->kit, p->kit->stream);
}

static bool there_and_back(void *user) {
    const problem *p = user;
    size_t bytes = p->work.n * sizeof(uint32_t);
    ls_error *error = p->kit->error;
    bench_scramble_record(p->kit, p->kit->stream, p->work);
    return ls_buffer_write(p->work.from, 0, bytes, p->input, error) &&
           ls_submit(p->kit->stream, error) &&
           ls_buffer_read(p->work.to, 0, bytes, p->output, error);
}

static const struct way {
    const char *name;
    bool (*solve)(void *user);
    bool (*solve_for_host)(void *user); // the same kernel, but leaving the answer in `output`
} ways[] = {
    {"one CPU core", on_cpu, on_cpu},
    {"device", on_device, there_and_back},
    {"device, with transfers", there_and_back, there_and_back},
};

static bool add_point(problem *p, const struct way *way) {
    uint32_t seed = (uint32_t)p->kit->results->rows.count;
    bench_scramble_fill(p->input, p->work.n, seed);
    if (!way->solve_for_host(p))
        return false;
    bool right = bench_scramble_check(p->output, p->work.n, seed, p->work.rounds);
    results_row *row = bench_kit_row(p->kit, way->name, right);
    row->x = (double)p->work.n;
    row->bytes = 2.0 * sizeof(uint32_t) * row->x;
    bench_kit_param(p->kit, row, "n", p->work.n);
    bench_kit_param(p->kit, row, "rounds", p->work.rounds);
    return !right || bench_kit_time(way->solve, p, &row->timing, NULL);
}

static bool compare(problem p, uint32_t rounds, const char *title, const char *about) {
    size_t largest = p.work.n, count = LS_COUNT(ways);
    p.work.rounds = rounds;
    bench_kit_figure(
        p.kit, (results_figure){title, about, RESULTS_LINES, RESULTS_TIME, "size", "words", true});
    for (size_t w = 0; w < count; w++) {
        size_t done = (p.kit->results->figures.count - 1) * count + w;
        bench_kit_progress(p.kit, ways[w].name, (double)done / (double)(2 * count));
        for (size_t i = 0; i < bench_sweep_count(largest); i++) {
            p.work.n = bench_sweep_size(largest, i);
            if (!add_point(&p, &ways[w]))
                return false;
        }
    }
    return true;
}

static bool experiment(bench_kit *kit) {
    size_t n = bench_kit_size(kit, 1 << 24, 1 << 20, 1 << 14);
    problem p = {
        kit,
        bench_kit_array(kit, n + BLOCK),
        bench_kit_array(kit, n + BLOCK),
        {bench_kit_buffer(kit, "from", n, false), bench_kit_buffer(kit, "to", n, false), n}};
    if (!kit->is_gpu)
        bench_kit_note(kit,
                       "This device is the CPU too, so the lines show only what its driver costs.");
    return !kit->failed &&
           compare(p, 1, "Little work for each word",
                   "Four operations: moving a word costs more than working on it.") &&
           compare(p, 64, "Much work for each word",
                   "256 operations: now there is enough to pay for the transfers.");
}

const bench_host_experiment bench_cpu_vs_gpu = {
    "cpu-vs-gpu", "CPU against GPU by problem size",
    "One loop on one core of the CPU and on the device, with the data already there and with the "
    "transfers both ways. A small problem never pays for the submit.",
    experiment};
