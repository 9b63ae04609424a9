// A circular buffer between a producer on the CPU and a consumer on the GPU. The producer owns the
// head and the consumer the tail. Both only count up, and a count modulo SLOTS is a place; so
// empty (head == tail) is never confused with full (head == tail + SLOTS), and no slot is wasted.
//
// Vulkan does not promise that a running kernel and the host see each other's writes, so neither
// side spins on memory. A submit tells the consumer that the head has moved, and its ticket tells
// the producer that the tail has. That takes microseconds, so a slot holds a batch of items.
#include "base/system.h"
#include "bench/host_kit.h"

enum { SLOTS = 8, SLOT_ITEMS = 256 }; // as in shaders/host/consume.comp

typedef struct slot {
    uint32_t count, items[SLOT_ITEMS];
} slot;

typedef struct consumer {
    uint32_t tail, taken, digest;
} consumer;

typedef struct ring {
    bench_kit *kit;
    ls_pipeline *consume;
    ls_buffer *slots, *consumer, *log;
    double producer_delay;    // in seconds a slot
    uint32_t consumer_rounds; // of idle work a slot

    size_t head, tail;        // the tail as the producer last saw it
    ls_ticket tickets[SLOTS]; // each ends when its slot has been consumed
    size_t found_full, found_empty;
} ring;

static void look_at_tail(ring *r) {
    while (r->tail < r->head && ls_poll(r->kit->device, r->tickets[r->tail % SLOTS]))
        r->tail++;
}

// Back-pressure: a producer that is a whole ring ahead sleeps until the oldest slot is free.
static slot *take_free_slot(ring *r) {
    look_at_tail(r);
    if (r->head == r->tail + SLOTS) {
        r->found_full++;
        if (!ls_wait(r->kit->device, r->tickets[r->tail % SLOTS], r->kit->error))
            return NULL;
        r->tail++;
    }
    return (slot *)ls_buffer_mapping(r->slots) + r->head % SLOTS;
}

static bool publish(ring *r) {
    look_at_tail(r);
    r->found_empty += r->head == r->tail; // so the consumer has been waiting
    ls_binding bindings[] = {{.binding = 0, .buffer = r->slots},
                             {.binding = 1, .buffer = r->consumer},
                             {.binding = 2, .buffer = r->log}};
    ls_arguments arguments = {bindings, LS_COUNT(bindings), &r->consumer_rounds,
                              sizeof r->consumer_rounds};
    ls_dispatch(r->kit->stream, &(ls_dispatch_desc){r->consume, arguments, .groups = {1}});
    ls_ticket ticket = ls_submit(r->kit->stream, r->kit->error);
    r->tickets[r->head++ % SLOTS] = ticket;
    return ticket;
}

// The items are the numbers from 1 to n.
static bool produce(ring *r, size_t n) {
    for (uint32_t made = 0; made < n;) {
        slot *next = take_free_slot(r);
        if (!next)
            return false;
        for (double end = ls_seconds_now() + r->producer_delay; ls_seconds_now() < end;)
            continue;
        next->count = (uint32_t)LS_MIN(SLOT_ITEMS, n - made);
        for (uint32_t i = 0; i < next->count; i++)
            next->items[i] = ++made;
        if (!publish(r))
            return false;
    }
    return bench_kit_finish(r->kit, r->kit->stream);
}

// None was lost, repeated or reordered if the consumer took n, and its log counts from 1 to n.
static bool verify(const ring *r, size_t n, bool *right) {
    consumer end;
    uint32_t *arrived = bench_kit_array(r->kit, n);
    if (!arrived || !ls_buffer_read(r->consumer, 0, sizeof end, &end, r->kit->error) ||
        !ls_buffer_read(r->log, 0, n * sizeof *arrived, arrived, r->kit->error))
        return false;
    *right = end.taken == n && end.tail == r->head;
    for (size_t i = 0; i < n; i++)
        *right &= arrived[i] == i + 1;
    return true;
}

static bool pass_items(ring r, const char *name, size_t n) {
    bench_kit *kit = r.kit;
    r.slots = bench_kit_buffer(kit, "slots", SLOTS * sizeof(slot) / sizeof(uint32_t), true);
    r.consumer = bench_kit_buffer(kit, "consumer", sizeof(consumer) / sizeof(uint32_t), false);
    r.log = bench_kit_buffer(kit, "log", n, false);
    double start = ls_seconds_now();
    if (kit->failed || !produce(&r, n))
        return false;
    double seconds = ls_seconds_now() - start;
    results_row *row = bench_kit_row(kit, name, false);
    if (!verify(&r, n, &row->verified))
        return false;
    row->timing.seconds = row->verified ? seconds : 0;
    bench_kit_param(kit, row, "n", n);
    bench_kit_param(kit, row, "batches", r.head);
    bench_kit_param(kit, row, "producer_waits", r.found_full);
    bench_kit_param(kit, row, "consumer_waits", r.found_empty);
    bench_kit_note(kit, ls_xasprintf(kit->arena,
                                     "With a %s, of %zu batches, %zu waited for a free slot and "
                                     "%zu found the consumer waiting.",
                                     name, r.head, r.found_full, r.found_empty));
    return true;
}

static bool experiment(bench_kit *kit) {
    size_t n = bench_kit_size(kit, 1000000, 1000000, 100000);
    ls_pipeline *consume = bench_kit_kernel(kit, "consume.comp");
    bool is_simulated = ls_device_get_info(kit->device)->kind == LS_DEVICE_SIM;
    ring slow_producer = {kit, consume, .producer_delay = 200e-6};
    ring slow_consumer = {kit, consume, .consumer_rounds = is_simulated ? 100 : 20000};
    if (is_simulated)
        bench_kit_note(kit,
                       "The simulator does the work within the submit, so the ring never fills.");
    bench_kit_figure(kit,
                     (results_figure){"Every item through 8 slots",
                                      "The slower side sets the pace, and the other one waits.",
                                      RESULTS_BARS, RESULTS_TIME});
    bench_kit_progress(kit, "slow producer", 0);
    if (!pass_items(slow_producer, "slow producer", n))
        return false;
    bench_kit_progress(kit, "slow consumer", 0.5);
    return pass_items(slow_consumer, "slow consumer", n);
}

const bench_host_experiment bench_ring = {
    "ring", "A producer and a consumer on a circular buffer",
    "The CPU puts numbered items into 8 slots, 256 to a slot, and the GPU takes them out. None may "
    "be lost, repeated or reordered, whichever side is the slower.",
    experiment};
