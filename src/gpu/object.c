// Objects are counted, so that one which the user destroys lives on until its last ticket ends.
#include "base/text.h"
#include "gpu/stream.h"

#include <stdlib.h>

// Each buffer and image has an allocation to itself.
static bool check_room(const ls_device *device, ls_object_kind kind, const char *label,
                       ls_error *error) {
    const size_t *counts = device->object_counts;
    bool is_sampler = kind == LS_OBJECT_SAMPLER;
    ls_limit limit = is_sampler ? LS_LIMIT_SAMPLER_OBJECTS : LS_LIMIT_ALLOCATIONS;
    size_t count =
        1 + (is_sampler ? counts[kind] : counts[LS_OBJECT_BUFFER] + counts[LS_OBJECT_IMAGE]);
    return kind > LS_OBJECT_SAMPLER || ls_is_within(ls_limits_of(device), limit, (double)count) ||
           ls_fail_limit(ls_limits_of(device), limit, (ls_place){0}, error,
                         "'%s' would make %zu %s at once", label, count,
                         is_sampler ? "samplers" : "buffers and images");
}

void *ls_object_create(ls_device *device, ls_object_kind kind, size_t size, const char *label,
                       ls_error *error) {
    label = label ? label : "unnamed";
    if (!check_room(device, kind, label, error))
        return NULL;
    ls_object *object = calloc(1, size);
    if (!object) {
        (void)LS_FAIL_MEMORY(error);
        return NULL;
    }
    *object = (ls_object){
        .kind = kind, .device = device, .older = device->newest_object, .references = 1};
    ls_text_copy(object->label, sizeof object->label, label);
    device->object_counts[kind]++;
    if (object->older)
        object->older->newer = object;
    device->newest_object = object;
    return object;
}

void ls_object_free(ls_object *object) {
    ls_device *device = object->device;
    device->object_counts[object->kind]--;
    if (object->older)
        object->older->newer = object->newer;
    if (object->newer)
        object->newer->older = object->older;
    if (device->newest_object == object)
        device->newest_object = object->older;

    if (object->native)
        device->backend->destroy(device->driver, object);
    if (object->kind == LS_OBJECT_PIPELINE)
        ls_arena_finish(&((ls_pipeline *)object)->arena);
    if (object->kind == LS_OBJECT_STREAM)
        ls_stream_free_memory((ls_stream *)object);
    free(object);
}

void ls_object_release(ls_object *object) {
    if (object && --object->references == 0)
        ls_object_free(object);
}
