// Listing, choosing, opening and closing devices. This is the one file that names a backend.
#include "gpu/device.h"

#include "base/text.h"
#include "gpu/stream.h"
#include "shader/features.h"
#include "vulkan/backend.h"

#include <stdlib.h>
#include <string.h>

size_t ls_device_list(ls_device_info *infos, size_t capacity, ls_error *error) {
    const ls_device_info *found = NULL;
    size_t count = 0;
    ls_driver *driver =
        ls_vulkan_backend.connect(&(ls_device_desc){0}, NULL, &found, &count, error);
    if (!driver)
        return 0;
    for (size_t i = 0; i < LS_MIN(count, capacity); i++)
        infos[i] = found[i];
    ls_vulkan_backend.disconnect(driver);
    return count;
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

// The backend lists the fastest device first, so the first that will do is the best.
static bool choose(const ls_device_desc *desc, const ls_device_info *infos, size_t count,
                   size_t *chosen, ls_error *error) {
    const char *select = desc->select ? desc->select : getenv("LOCKSTEP_DEVICE");
    const ls_device_info *nearest = NULL;
    char names[sizeof error->hint] = "";
    for (*chosen = 0; *chosen < count; ++*chosen) {
        const ls_device_info *info = &infos[*chosen];
        ls_text_append(names, sizeof names, "%s%zu is %s", *chosen ? "; " : "", *chosen,
                       info->name);
        if (!is_selected(select ? select : "", info, *chosen))
            continue;
        if (!(desc->needs & ~info->features))
            return true;
        nearest = nearest ? nearest : info;
    }
    if (nearest)
        return ls_require_features(nearest, desc->needs, error);
    (void)LS_FAIL(error, LS_ERROR_INPUT, "there is no device '%s'%s", select,
                  desc->select ? "" : ", which LOCKSTEP_DEVICE asks for");
    return LS_HINT(error, "%s", names);
}

static bool start(ls_device *device, const ls_device_desc *desc, const ls_window_system *window,
                  ls_error *error) {
    const ls_device_info *infos = NULL;
    size_t count = 0, chosen = 0;
    device->driver = device->backend->connect(desc, window, &infos, &count, error);
    if (!device->driver || !choose(desc, infos, count, &chosen, error) ||
        !device->backend->open(device->driver, chosen, error))
        return false;
    device->info = infos[chosen];
    device->ring.capacity = LS_RING_BYTES;
    device->ring_buffer = ls_buffer_allocate(
        device, &(ls_buffer_desc){.label = "ring", .size = LS_RING_BYTES, .mapped = true}, error);
    device->transfers = device->ring_buffer ? ls_stream_create(device, error) : NULL;
    return device->transfers;
}

ls_device *ls_device_open_for_window(const ls_device_desc *desc, const ls_window_system *window,
                                     ls_error *error) {
    ls_device *device = calloc(1, sizeof *device);
    if (!device) {
        (void)LS_FAIL_MEMORY(error);
        return NULL;
    }
    device->backend = &ls_vulkan_backend;
    if (start(device, desc, window, error))
        return device;
    ls_device_close(device);
    return NULL;
}

ls_device *ls_device_open(const ls_device_desc *desc, ls_error *error) {
    return ls_device_open_for_window(desc ? desc : &(ls_device_desc){0}, NULL, error);
}

void ls_device_close(ls_device *device) {
    if (!device)
        return;
    ls_collect(device, device->submitted, true);
    ls_notifier_finish(&device->notifier);
    while (device->newest_object)
        ls_object_free(device->newest_object);
    if (device->driver)
        device->backend->disconnect(device->driver);
    free(device->cache.items);
    free(device);
}

const ls_device_info *ls_device_get_info(const ls_device *device) {
    return &device->info;
}
