#include "base/vector.h"

#include <stdlib.h>

void *ls_vector_grow(void *items, size_t *capacity, size_t wanted, size_t item_size) {
    if (items && wanted <= *capacity)
        return items;
    size_t grown = LS_MAX(wanted, *capacity * 2 + 8);
    void *moved = grown <= SIZE_MAX / item_size ? realloc(items, grown * item_size) : NULL;
    if (!moved)
        return items;
    *capacity = grown;
    return moved;
}
