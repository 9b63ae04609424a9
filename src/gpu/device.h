// What the files of `gpu/` share: the device, and the life of its objects.
#pragma once

#include "backend/backend.h"
#include "gpu/notifier.h"
#include "gpu/ring.h"
#include "gpu/unstable.h"

enum { LS_RING_BYTES = 16 << 20 };

// An object that a recording uses, and keeps alive until the recording has run.
typedef struct ls_hold {
    ls_object *object;
    ls_history history; // these two to go back to, should the submit fail
    ls_visits visits;
} ls_hold;

typedef LS_VECTOR(ls_hold) ls_holds;

typedef struct ls_submission {
    struct ls_submission *next;
    ls_ticket ticket;
    ls_queue queue;
    ls_batch *batch;
    ls_stream *stream;
    ls_holds holds;
    uint64_t ring_head; // the ring is free up to here once this has run
    ls_measurement *spans;
    uint32_t span_count;
} ls_submission;

typedef struct ls_cached {
    const ls_embedded_shader *shader;
    uint32_t constants[LS_MAX_CACHED_CONSTANTS];
    ls_pipeline *pipeline;
} ls_cached;

struct ls_device {
    const ls_backend *backend;
    ls_driver *driver;
    ls_device_info info;
    void (*on_busy)(bool is_busy); // never NULL
    ls_object *newest_object;
    size_t object_counts[LS_OBJECT_STREAM + 1]; // by kind
    LS_VECTOR(ls_cached) cache;

    uint64_t recordings; // numbers each one
    ls_ticket submitted, collected;
    ls_submission *oldest, *newest;
    ls_error failure; // of work on the device, until someone is told
    ls_ticket failed_ticket;
    ls_notifier notifier;

    ls_stream *transfers; // uploads gather here until other work needs them
    ls_buffer *ring_buffer;
    ls_ring ring;
};

static inline const ls_limits *ls_limits_of(const ls_device *device) {
    return device->backend->limits(device->driver);
}

// Zeroed, `size` bytes long, and with the caller's reference.
void *ls_object_create(ls_device *device, ls_object_kind kind, size_t size, const char *label,
                       ls_error *error);

// Drops one reference; the last one frees the object. Accepts NULL.
void ls_object_release(ls_object *object);
void ls_object_free(ls_object *object);

// Frees what the ended submissions held. With `wait`, first waits for `ticket`.
void ls_collect(ls_device *device, ls_ticket ticket, bool wait);

bool ls_check_samples(const ls_device *device, uint32_t samples, ls_error *error);

// ls_device_offers, failing with LS_ERROR_UNSUPPORTED.
bool ls_require_offer(const ls_device *device, const char *name, ls_error *error);

// enumerators.c: each fails unless every enumerator in the descriptor is one of its type.
bool ls_check_graphics_enumerators(const ls_graphics_desc *desc, ls_error *error);
bool ls_check_sampler_enumerators(const ls_sampler_desc *desc, ls_error *error);

// pipeline_limits.c. The pipeline must have its slots, in order.
bool ls_check_pipeline_limits(const ls_pipeline *pipeline, const ls_program *program,
                              ls_error *error);
bool ls_check_footprint(const ls_footprint *footprint, const ls_shader *shader,
                        const ls_device_limits *limits, ls_error *error);

// pipeline_extras.c: checks them against the device, and gives them to the pipeline with their
// defaults. A compute pipeline must have its footprint.
bool ls_take_pipeline_extras(ls_pipeline *pipeline, const ls_pipeline_extras *extras,
                             ls_error *error);

// Gives the caller a failure that was kept. Returns false.
bool ls_pass_on(const ls_error *failure, ls_error *error);
