// Listing, choosing, opening and closing devices. This is the one file that names a backend.
#include "gpu/device.h"

#include "base/text.h"
#include "gpu/stream.h"
#include "shader/features.h"
#include "sim/backend.h"
#include "vulkan/backend.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const ls_backend *const backends[] = {&ls_vulkan_backend, &ls_sim_backend};

enum { VULKAN, SIMULATOR, BACKENDS, MOST_DEVICES = 64 };

// The devices of every backend, the fastest first.
typedef struct survey {
    ls_driver *drivers[BACKENDS];
    ls_error failures[BACKENDS];
    struct candidate {
        size_t backend, index;
        const ls_device_info *info;
    } candidates[MOST_DEVICES];
    size_t count;
} survey;

static bool add_backend(survey *found, size_t backend, const ls_device_desc *desc,
                        const ls_device_extras *extras) {
    const ls_device_info *infos = NULL;
    size_t count = 0;
    found->drivers[backend] =
        backends[backend]->connect(desc, extras, &infos, &count, &found->failures[backend]);
    for (size_t i = 0; found->drivers[backend] && i < count && found->count < MOST_DEVICES; i++)
        found->candidates[found->count++] = (struct candidate){backend, i, &infos[i]};
    return found->drivers[backend];
}

static void finish_survey(survey *found) {
    for (size_t backend = 0; backend < BACKENDS; backend++)
        if (found->drivers[backend])
            backends[backend]->disconnect(found->drivers[backend]);
}

bool ls_pass_on(const ls_error *failure, ls_error *error) {
    if (error)
        *error = *failure;
    return false;
}

size_t ls_device_list(ls_device_info *infos, size_t capacity, ls_error *error) {
    survey found = {0};
    for (size_t backend = 0; backend < BACKENDS; backend++)
        if (!add_backend(&found, backend, &(ls_device_desc){0}, &(ls_device_extras){0}))
            ls_pass_on(&found.failures[backend], error);
    for (size_t i = 0; i < LS_MIN(found.count, capacity); i++)
        infos[i] = *found.candidates[i].info;
    finish_survey(&found);
    return found.count;
}

const char *ls_device_selection(const ls_device_desc *desc) {
    const char *select = desc->select ? desc->select : getenv("LOCKSTEP_DEVICE");
    return select ? select : "";
}

static bool is_selected(const char *select, const ls_device_info *info, size_t index) {
    if (!select[0])
        return true;
    // A number of one or two digits is an index; a longer one, such as 4090, is part of a name.
    if (strlen(select) <= 2 && strspn(select, "0123456789") == strlen(select))
        return strtoul(select, NULL, 10) == index;
    return ls_text_contains_ignoring_case(info->name, select) ||
           ls_text_contains_ignoring_case(info->driver, select);
}

static bool wants_simulator(const ls_device_desc *desc) {
    return strcasecmp(ls_device_selection(desc), LS_SIM_NAME) == 0;
}

// Without a driver the simulator stands in. It must not when only the validation layer is missing,
// or the user would believe that the layer had been silent; nor for a passing want of memory.
static bool look_around(survey *found, const ls_device_desc *desc, const ls_device_extras *extras,
                        ls_error *error) {
    if (wants_simulator(desc) && extras->window)
        return LS_FAIL(error, LS_ERROR_UNSUPPORTED, "the simulator cannot show a window");
    if (!wants_simulator(desc) && !add_backend(found, VULKAN, desc, extras) &&
        (extras->window || found->failures[VULKAN].status == LS_ERROR_OUT_OF_MEMORY ||
         (desc->on_validation && ls_device_list(NULL, 0, NULL) > 1)))
        return ls_pass_on(&found->failures[VULKAN], error);
    return extras->window || add_backend(found, SIMULATOR, desc, extras) ||
           ls_pass_on(&found->failures[SIMULATOR], error);
}

// The first that will do is the best.
static const struct candidate *choose(const survey *found, const ls_device_desc *desc,
                                      ls_error *error) {
    const char *select = ls_device_selection(desc);
    const ls_device_info *nearest = NULL;
    char names[sizeof error->hint] = "";
    for (size_t i = 0; i < found->count; i++) {
        const ls_device_info *info = found->candidates[i].info;
        ls_text_append(names, sizeof names, "%s%zu is %s", i ? "; " : "", i, info->name);
        if (!is_selected(select, info, i))
            continue;
        if (!(desc->needs & ~info->features))
            return &found->candidates[i];
        nearest = nearest ? nearest : info;
    }
    if (nearest) {
        ls_require_features(nearest, desc->needs, error);
    } else if (!found->drivers[VULKAN]) {
        ls_pass_on(&found->failures[VULKAN], error);
    } else {
        (void)LS_FAIL(error, LS_ERROR_INPUT, "there is no device '%s'%s", select,
                      desc->select ? "" : ", which LOCKSTEP_DEVICE asks for");
        ls_error_hint(error, "%s", names);
    }
    return NULL;
}

static void tell_nobody(bool is_busy) {
    (void)is_busy;
}

static bool start(ls_device *device, const ls_device_desc *desc, const ls_device_extras *extras,
                  ls_error *error) {
    survey found = {0};
    const struct candidate *chosen =
        look_around(&found, desc, extras, error) ? choose(&found, desc, error) : NULL;
    if (chosen) {
        device->backend = backends[chosen->backend];
        device->driver = found.drivers[chosen->backend];
        found.drivers[chosen->backend] = NULL;
    }
    finish_survey(&found);
    if (!chosen || !device->backend->open(device->driver, chosen->index, error))
        return false;
    device->info = *chosen->info;
    if (device->backend->probe) // the simulator has limits of its own
        device->on_busy = tell_nobody;
    device->ring.capacity = LS_RING_BYTES;
    device->ring_buffer = ls_buffer_allocate(
        device, &(ls_buffer_desc){.label = "ring", .size = LS_RING_BYTES, .mapped = true}, error);
    device->transfers = device->ring_buffer ? ls_stream_create(device, error) : NULL;
    return device->transfers;
}

ls_device *ls_device_open_with(const ls_device_desc *desc, const ls_device_extras *extras,
                               ls_error *error) {
    ls_device *device = calloc(1, sizeof *device);
    if (!device) {
        (void)LS_FAIL_MEMORY(error);
        return NULL;
    }
    void (*on_busy)(bool) =
        extras->on_busy && !wants_simulator(desc) ? extras->on_busy : tell_nobody;
    device->on_busy = on_busy;
    on_busy(true);
    bool is_started = start(device, desc, extras, error);
    on_busy(false);
    if (is_started)
        return device;
    ls_device_close(device);
    return NULL;
}

ls_device *ls_device_open(const ls_device_desc *desc, ls_error *error) {
    return ls_device_open_with(desc ? desc : &(ls_device_desc){0}, &(ls_device_extras){0}, error);
}

void ls_device_close(ls_device *device) {
    if (!device)
        return;
    ls_collect(device, device->submitted, true);
    ls_notifier_finish(&device->notifier);
    while (device->newest_object)
        ls_object_free(device->newest_object);
    device->on_busy(true);
    if (device->driver)
        device->backend->disconnect(device->driver);
    device->on_busy(false);
    free(device->cache.items);
    free(device);
}

const ls_device_info *ls_device_get_info(const ls_device *device) {
    return &device->info;
}

ls_probe *ls_device_probe(ls_device *device) {
    return device->backend->probe ? device->backend->probe(device->driver) : NULL;
}
