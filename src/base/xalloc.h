// Arena allocation that cannot fail: like xmalloc, it ends the program if memory is refused, which
// spares every caller a check. It is for the program's names, lists and parsed text, all bounded by
// the limits on its input. The library never uses it, nor does anything as large as a user's data.
#pragma once

#include "base/arena.h"
#include "base/vector.h"

_Noreturn void ls_xalloc_die(void);

__attribute__((returns_nonnull)) void *ls_xalloc(ls_arena *arena, size_t count, size_t size);
__attribute__((returns_nonnull)) char *ls_xstrdup(ls_arena *arena, const char *text);
LS_PRINTF(2)
__attribute__((returns_nonnull)) char *ls_xasprintf(ls_arena *arena, const char *format, ...);
__attribute__((returns_nonnull)) void *ls_xgrow(ls_arena *arena, void *items, size_t count,
                                                size_t *capacity, size_t item_size);

#define LS_XNEW(arena, type) ((type *)ls_xalloc(arena, 1, sizeof(type)))

// Appends a zeroed item to an LS_VECTOR that lives in the arena, and gives its address. Earlier
// addresses into the vector go stale.
#define LS_XAPPEND(arena, vector)                                                                  \
    ((vector)->items = ls_xgrow(arena, (vector)->items, (vector)->count, &(vector)->capacity,      \
                                sizeof *(vector)->items),                                          \
     &(vector)->items[(vector)->count++])
