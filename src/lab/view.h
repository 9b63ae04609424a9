// A typed look at raw bytes: a whole buffer of scalars, or one field of an array of structs.
#pragma once

#include "media/array/array.h"

typedef struct lab_view {
    ls_type type;
    size_t rank, shape[MEDIA_MAX_RANK];
    size_t count;            // of scalars
    size_t stride;           // bytes from one element to the next
    size_t components;       // scalars in each element
    const uint32_t *offsets; // of each component within its element
} lab_view;

static inline size_t lab_view_offset(const lab_view *view, size_t scalar) {
    if (view->components <= 1)
        return scalar * view->stride + view->offsets[0];
    return scalar / view->components * view->stride + view->offsets[scalar % view->components];
}

// NULL bytes are all zeros.
static inline ls_number lab_view_get(const lab_view *view, const void *bytes, size_t scalar) {
    static const int64_t zero;
    return ls_number_load(view->type, bytes ? (const char *)bytes + lab_view_offset(view, scalar)
                                            : (const char *)&zero);
}

// The view of an array's own packed data.
static inline lab_view lab_view_of_array(const media_array *array) {
    static const uint32_t at_start;
    lab_view view = {array->type, array->rank, {0}, array->count, ls_types[array->type].size,
                     1,           &at_start};
    for (size_t axis = 0; axis < array->rank; axis++)
        view.shape[axis] = array->shape[axis];
    return view;
}
