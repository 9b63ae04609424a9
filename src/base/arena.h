// An arena hands out zeroed memory and frees all of it at once, which suits data that lives and
// dies together, such as a parsed lab. Zeros are an empty arena.
#pragma once

#include "base/common.h"

typedef struct ls_arena {
    struct ls_arena_block *newest;
} ls_arena;

// Both return NULL when memory is out.
void *ls_arena_try_alloc(ls_arena *arena, size_t count, size_t size);
void *ls_arena_try_copy(ls_arena *arena, const void *data, size_t size);

// Empties the arena but keeps its memory, for one that is filled again each frame.
void ls_arena_reset(ls_arena *arena);

// Frees everything; the arena can be used again.
void ls_arena_finish(ls_arena *arena);
