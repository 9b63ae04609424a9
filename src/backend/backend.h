// The seam between the device API and whatever does the work. A backend fills this table, and
// needs to check only what is particular to it: `gpu/` has checked the rest against the limits
// and features that the backend declared.
#pragma once

#include "backend/commands.h"
#include "backend/extras.h"
#include "backend/limits.h"

// A backend's state: first its list of devices, then also the one that was opened.
typedef struct ls_driver ls_driver;

// Work that was submitted and has not been collected.
typedef struct ls_batch ls_batch;

typedef struct ls_backend {
    // Finds the backend's devices; having none is an error. `infos` lasts as long as the driver.
    // With a window, it finds only those that can present to it.
    ls_driver *(*connect)(const ls_device_desc *desc, const ls_device_extras *extras,
                          const ls_device_info **infos, size_t *count, ls_error *error);
    bool (*open)(ls_driver *driver, size_t index, ls_error *error);
    void (*disconnect)(ls_driver *driver);

    // As ls_device_offers, but it need not know the extensions that Vulkan 1.3 has taken in.
    bool (*offers)(const ls_driver *driver, const char *name);
    void (*subgroup_sizes)(const ls_driver *driver, uint32_t sizes[2]);
    const ls_limits *(*limits)(const ls_driver *driver);

    // Each sets `native`, even when it then fails; `destroy` is called either way.
    bool (*create_buffer)(ls_driver *driver, ls_buffer *buffer, ls_error *error);
    bool (*create_image)(ls_driver *driver, ls_image *image, ls_error *error);
    bool (*create_sampler)(ls_driver *driver, ls_sampler *sampler, ls_error *error);
    bool (*create_pipeline)(ls_driver *driver, ls_pipeline *pipeline, const ls_program *program,
                            ls_error *error);
    void (*destroy)(ls_driver *driver, ls_object *object);

    // Tickets rise by one with each submit that succeeds, and end in order on each queue. The
    // list lasts only for the call; the objects that it names last until the batch is collected.
    ls_batch *(*submit)(ls_driver *driver, const ls_command_list *list, ls_ticket ticket,
                        ls_error *error);

    // Whether this ticket of the queue has ended, which on a lost device they all have. This alone
    // may be called from another thread.
    bool (*has_ended)(ls_driver *driver, ls_queue queue, ls_ticket ticket, bool wait);

    // Ends a batch that has run, and fills one measurement for each span. False if the work failed.
    bool (*collect)(ls_driver *driver, ls_batch *batch, ls_measurement *spans, ls_error *error);

    ls_probe *(*probe)(ls_driver *driver); // optional
} ls_backend;
