#include "sim/observe/keep.h"

#include <string.h>

void *ls_sim_keep_array(sim_machine *m, size_t count, size_t size) {
    void *memory = ls_arena_try_alloc(&m->probe->findings->arena, count, size);
    if (!memory)
        ls_sim_fail_memory(m);
    return memory;
}

const char *ls_sim_keep_text(sim_machine *m, const char *text) {
    size_t size = strlen(text) + 1;
    char *copy = ls_sim_keep_array(m, size, 1);
    return copy ? memcpy(copy, text, size) : "";
}

ls_place ls_sim_keep_place(sim_machine *m, uint32_t line) {
    ls_place place = m->program->lines.items[line];
    if (!results_keep_place(m->probe->findings, &place))
        ls_sim_fail_memory(m);
    return place;
}
