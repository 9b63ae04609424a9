// Objects are counted, so that one which the user destroys lives on until its last ticket ends.
#include "base/text.h"
#include "gpu/stream.h"

#include <stdlib.h>

void *ls_object_create(ls_device *device, ls_object_kind kind, size_t size, const char *label,
                       ls_error *error) {
    ls_object *object = calloc(1, size);
    if (!object) {
        (void)LS_FAIL_MEMORY(error);
        return NULL;
    }
    *object = (ls_object){
        .kind = kind, .device = device, .older = device->newest_object, .references = 1};
    ls_text_copy(object->label, sizeof object->label, label ? label : "unnamed");
    if (object->older)
        object->older->newer = object;
    device->newest_object = object;
    return object;
}

void ls_object_free(ls_object *object) {
    ls_device *device = object->device;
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
