#include "base/arena.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_BLOCK_BYTES = 2048, LARGEST_BLOCK_BYTES = 1 << 20 };

typedef struct ls_arena_block {
    struct ls_arena_block *older;
    size_t used, capacity;
    max_align_t bytes[];
} ls_arena_block;

void *ls_arena_try_alloc(ls_arena *arena, size_t count, size_t size) {
    if (size && count > SIZE_MAX / 2 / size)
        return NULL;
    size_t bytes = ls_round_up(count * size, _Alignof(max_align_t));
    ls_arena_block *block = arena->newest;
    if (!block || block->capacity - block->used < bytes) {
        size_t usual = block ? LS_MIN(block->capacity * 2, LARGEST_BLOCK_BYTES) : FIRST_BLOCK_BYTES;
        size_t capacity = LS_MAX(bytes, usual);
        block = calloc(1, sizeof *block + capacity);
        if (!block)
            return NULL;
        block->older = arena->newest;
        block->capacity = capacity;
        arena->newest = block;
    }
    block->used += bytes;
    return (char *)block->bytes + block->used - bytes;
}

void *ls_arena_try_copy(ls_arena *arena, const void *data, size_t size) {
    void *copy = ls_arena_try_alloc(arena, 1, size);
    return copy && size ? memcpy(copy, data, size) : copy;
}

void ls_arena_reset(ls_arena *arena) {
    ls_arena_block *block = arena->newest;
    if (block && block->older) { // one block of their total size will do next time
        size_t total = 0;
        for (; block; block = block->older)
            total += block->used;
        ls_arena_finish(arena);
        if (ls_arena_try_alloc(arena, 1, total))
            arena->newest->used = 0;
    } else if (block) {
        memset(block->bytes, 0, block->used);
        block->used = 0;
    }
}

void ls_arena_finish(ls_arena *arena) {
    while (arena->newest) {
        ls_arena_block *block = arena->newest;
        arena->newest = block->older;
        free(block);
    }
}
