// A growable array on the heap. Zeros are an empty one; `free(vector.items)` ends it.
#pragma once

#include "base/common.h"

#define LS_VECTOR(type)                                                                            \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

// Returns the items, moved if they had to grow. On failure `capacity` stays below `wanted`.
void *ls_vector_grow(void *items, size_t *capacity, size_t wanted, size_t item_size);

// Makes room for `wanted` items in all. False when memory is out.
#define LS_RESERVE(vector, wanted)                                                                 \
    ((vector)->items =                                                                             \
         ls_vector_grow((vector)->items, &(vector)->capacity, wanted, sizeof *(vector)->items),    \
     (vector)->items && (vector)->capacity >= (wanted))

// Appends one item. False when memory is out.
#define LS_PUSH(vector, ...)                                                                       \
    (LS_RESERVE(vector, (vector)->count + 1) &&                                                    \
     ((vector)->items[(vector)->count] = (__VA_ARGS__), ++(vector)->count))
