#include "sim/observe/keep.h"

#include <string.h>

void *ls_sim_keep_array(sim_machine *m, size_t count, size_t size) {
    void *memory = ls_arena_try_alloc(&m->probe->findings->arena, count, size);
    return SIM_HAD_MEMORY(m, memory) ? memory : NULL;
}

const char *ls_sim_keep_text(sim_machine *m, const char *text) {
    const char *copy = ls_arena_try_copy(&m->probe->findings->arena, text, strlen(text) + 1);
    return SIM_HAD_MEMORY(m, copy) ? copy : "";
}

ls_place ls_sim_keep_place(sim_machine *m, uint32_t line) {
    ls_place place = m->program->lines.items[line];
    if (!results_keep_place(m->probe->findings, &place))
        ls_sim_fail_memory(m);
    return place;
}
