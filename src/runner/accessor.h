// A typed look at raw bytes: a whole buffer of scalars, or one field of an array of structs.
#pragma once

#include "media/array/array.h"

typedef struct runner_accessor {
    ls_type type;
    size_t rank, shape[MEDIA_MAX_RANK];
    size_t count;            // of scalars
    size_t stride;           // bytes from one element to the next
    size_t components;       // scalars in each element
    const uint32_t *offsets; // of each component within its element
} runner_accessor;

static inline size_t runner_offset_of(const runner_accessor *accessor, size_t scalar) {
    if (accessor->components <= 1)
        return scalar * accessor->stride + accessor->offsets[0];
    return scalar / accessor->components * accessor->stride +
           accessor->offsets[scalar % accessor->components];
}

// NULL bytes are all zeros.
static inline ls_number runner_load(const runner_accessor *accessor, const void *bytes,
                                    size_t scalar) {
    static const int64_t zero;
    return ls_number_load(accessor->type,
                          bytes ? (const char *)bytes + runner_offset_of(accessor, scalar)
                                : (const char *)&zero);
}

// For an array's own packed data.
static inline runner_accessor runner_array_accessor(const media_array *array) {
    static const uint32_t at_start;
    runner_accessor accessor = {
        array->type, array->rank, {0}, array->count, ls_types[array->type].size, 1, &at_start};
    for (size_t axis = 0; axis < array->rank; axis++)
        accessor.shape[axis] = array->shape[axis];
    return accessor;
}
