#include "base/xalloc.h"

#include "base/supervisor.h"
#include "base/temporaries.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void ls_xalloc_die(void) {
    fputs("lockstep: error: out of memory\n", stderr);
    ls_announce_exit();
    ls_give_up(3); // as for any other want of memory
}

void *ls_xalloc(ls_arena *arena, size_t count, size_t size) {
    void *memory = ls_arena_try_alloc(arena, count, size);
    if (!memory)
        ls_xalloc_die();
    return memory;
}

char *ls_xstrdup(ls_arena *arena, const char *text) {
    size_t size = strlen(text) + 1;
    return memcpy(ls_xalloc(arena, size, 1), text, size);
}

char *ls_xasprintf(ls_arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = ls_xalloc(arena, size, 1);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

void *ls_xgrow(ls_arena *arena, void *items, size_t count, size_t *capacity, size_t item_size) {
    if (items && count < *capacity) {
        memset((char *)items + count * item_size, 0, item_size);
        return items;
    }
    *capacity = count * 2 + 1;
    void *moved = ls_xalloc(arena, *capacity, item_size);
    return items ? memcpy(moved, items, count * item_size) : moved;
}
