// A submit returns at once. The host then learns of the end by sleeping until it comes, by asking
// again and again, or by being called back, as a device driver does with polling and interrupts.
#include "base/system.h"
#include "bench/host_kit.h"

#include <pthread.h>

typedef struct job {
    bench_kit *kit;
    bench_scramble work;
    double chore_seconds; // of work that the host has to do as well
    bool (*await)(const struct job *job, ls_ticket ticket);
} job;

enum { CHORES = 20 };

static void do_chore(const job *j) {
    for (double end = ls_seconds_now() + j->chore_seconds / CHORES; ls_seconds_now() < end;)
        continue;
}

static bool block(const job *j, ls_ticket ticket) {
    bool ok = ls_wait(j->kit->device, ticket, j->kit->error);
    for (int chore = 0; chore < CHORES; chore++)
        do_chore(j);
    return ok;
}

static bool poll_between_chores(const job *j, ls_ticket ticket) {
    for (int chore = 0; !ls_poll(j->kit->device, ticket) || chore < CHORES;)
        if (chore < CHORES) {
            do_chore(j);
            chore++;
        }
    return ls_wait(j->kit->device, ticket, j->kit->error); // at once, and says how it went
}

typedef struct bell {
    pthread_mutex_t lock;
    pthread_cond_t rang;
    bool has_rung;
} bell;

// This runs on the library's thread.
static void ring_bell(void *user) {
    bell *done = user;
    pthread_mutex_lock(&done->lock);
    done->has_rung = true;
    pthread_cond_signal(&done->rang);
    pthread_mutex_unlock(&done->lock);
}

static bool be_called_back(const job *j, ls_ticket ticket) {
    bell done = {PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER};
    if (!ls_notify(j->kit->device, ticket, ring_bell, &done, j->kit->error))
        return false;
    for (int chore = 0; chore < CHORES; chore++)
        do_chore(j);
    pthread_mutex_lock(&done.lock);
    while (!done.has_rung)
        pthread_cond_wait(&done.rang, &done.lock);
    pthread_mutex_unlock(&done.lock);
    pthread_cond_destroy(&done.rang);
    pthread_mutex_destroy(&done.lock);
    return ls_wait(j->kit->device, ticket, j->kit->error);
}

static bool submit_and_await(void *user) {
    const job *j = user;
    bench_scramble_record(j->kit, j->kit->stream, j->work);
    ls_ticket ticket = ls_submit(j->kit->stream, j->kit->error);
    return ticket && j->await(j, ticket);
}

static bool compare(job j, const char *title, const char *about, bool by_processor_time) {
    static const struct {
        const char *name;
        bool (*await)(const job *job, ls_ticket ticket);
    } ways[] = {
        {"blocking", block}, {"polling", poll_between_chores}, {"callback", be_called_back}};
    bench_kit_figure(j.kit, (results_figure){title, about, RESULTS_BARS, RESULTS_TIME});
    for (size_t i = 0; i < LS_COUNT(ways); i++) {
        // Both buffers are mapped, so nothing but the way under test waits for the answer.
        uint32_t seed = (uint32_t)j.kit->results->rows.count;
        bench_scramble_fill(ls_buffer_mapping(j.work.from), j.work.n, seed);
        j.await = ways[i].await;
        if (!submit_and_await(&j))
            return false;
        bool right =
            bench_scramble_check(ls_buffer_mapping(j.work.to), j.work.n, seed, j.work.rounds);
        results_row *row = bench_kit_row(j.kit, ways[i].name, right);
        bench_kit_param(j.kit, row, "n", j.work.n);
        double busy = 0;
        if (right &&
            !bench_kit_time(submit_and_await, &j, &row->timing, by_processor_time ? &busy : NULL))
            return false;
        if (by_processor_time)
            row->timing = (results_timing){busy};
    }
    return true;
}

static bool experiment(bench_kit *kit) {
    size_t n = bench_kit_size(kit, 1 << 22, 1 << 16, 1 << 12);
    bench_scramble work = {bench_kit_buffer(kit, "from", n, true),
                           bench_kit_buffer(kit, "to", n, true), n};
    const double seconds = 0.02;
    if (kit->failed || !bench_scramble_fit(kit, &work, seconds))
        return false;
    if (!kit->is_gpu)
        bench_kit_note(kit, "This device is the host's own processor, so its work counts as "
                            "processor time and competes with the host's.");
    return compare((job){kit, {work.from, work.to, 1, 1}}, "There and back",
                   "From the submit of a kernel of one invocation until the host knows that it has "
                   "ended.",
                   false) &&
           compare((job){kit, work}, "Processor time spent waiting",
                   "What a kernel of about 20 ms costs a host that has nothing else to do.",
                   true) &&
           compare((job){kit, work, seconds}, "With work for the host too",
                   "The same kernel and 20 ms of the host's own: a host that blocks does one after "
                   "the other.",
                   false);
}

const bench_host_experiment bench_submit = {
    "submit", "Blocking, polling and callback",
    "A submit returns before the work has begun. The host can sleep until it ends, keep asking, or "
    "be called back; these differ in how soon it knows, and in what it can do meanwhile.",
    experiment};
