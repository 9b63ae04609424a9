// The experiments about the host are C programs on the public API rather than labs. This is what
// they share, so that each can be read for its own idea: objects that are freed together, one
// kernel with a known answer, the host's clock, and the results.
#pragma once

#include "bench/bench.h"

typedef struct bench_kit {
    const bench_request *request;
    ls_device *device;
    ls_arena *arena;
    results_benchmark *results; // gets the figures, rows and notes, in `arena`
    ls_error *error;
    bool is_gpu;
    ls_stream *stream; // on the main queue
    ls_pipeline *scramble;

    bool failed; // to make something; from then on nothing is made
    LS_VECTOR(struct bench_kit_item) items;
} bench_kit;

typedef struct bench_host_experiment {
    const char *name, *title, *about;
    bool (*run)(bench_kit *kit); // a wrong answer is a row that is not verified
} bench_host_experiment;

extern const bench_host_experiment bench_transfers, bench_submit, bench_streams, bench_ring,
    bench_cpu_vs_gpu;

// Fills in the kit from `is_gpu` on, runs the experiment, then frees all that it made with the kit.
bool bench_kit_run(bench_kit kit, const bench_host_experiment *experiment);

// The count of words that was asked for, else the one for this kind of device.
size_t bench_kit_size(bench_kit *kit, size_t on_gpu, size_t on_cpu, size_t on_sim);

// Each is NULL once the kit has failed, so one check can follow many calls.
ls_buffer *bench_kit_buffer(bench_kit *kit, const char *label, size_t words, bool mapped);
uint32_t *bench_kit_array(bench_kit *kit, size_t words);
ls_stream *bench_kit_stream(bench_kit *kit, ls_queue queue);
ls_pipeline *bench_kit_kernel(bench_kit *kit, const char *file); // in shaders/host

// Submits and waits.
bool bench_kit_finish(const bench_kit *kit, ls_stream *stream);

// One round of shaders/host/scramble.glsl.
static inline uint32_t bench_scramble_round(uint32_t word) {
    return (word ^ word >> 15) * 0x2C1B3C6DU + 1;
}

enum { BENCH_SCRAMBLE_THREADS = 256 };

typedef struct bench_scramble {
    ls_buffer *from, *to;
    size_t n;
    uint32_t rounds;
} bench_scramble;

void bench_scramble_record(const bench_kit *kit, ls_stream *stream, bench_scramble work);

// Sets the rounds so that the kernel takes about this long, as far as a driver's loop limit allows.
bool bench_scramble_fit(const bench_kit *kit, bench_scramble *work, double seconds);

// Input that differs with the seed, and whether `words` is that input after so many rounds.
void bench_scramble_fill(uint32_t *words, size_t n, uint32_t seed);
bool bench_scramble_check(const uint32_t *words, size_t n, uint32_t seed, uint32_t rounds);

// Times `call` by the host's clock, since what the host waits for is the subject here. It also
// gives the mean processor time of a call, over all threads, unless that is NULL.
bool bench_kit_time(bool (*call)(void *user), void *user, results_timing *timing, double *busy);

void bench_kit_progress(const bench_kit *kit, const char *label, double done);
void bench_kit_figure(const bench_kit *kit, results_figure figure);
void bench_kit_note(const bench_kit *kit, const char *text);

// Adds to the latest figure. The address lasts until the next row is added.
results_row *bench_kit_row(const bench_kit *kit, const char *name, bool verified);
void bench_kit_param(const bench_kit *kit, results_row *row, const char *name, size_t value);

// The sizes of a sweep: `largest`, a quarter of it, and so on down to about 1,024 words.
size_t bench_sweep_count(size_t largest);
size_t bench_sweep_size(size_t largest, size_t index); // the smallest first
