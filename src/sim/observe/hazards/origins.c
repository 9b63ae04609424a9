#include "sim/observe/hazards/origins.h"

#include <stdlib.h>

enum { MOST_ORIGINS = 1 << 16 };

uint32_t ls_sim_add_origin(sim_origins *origins, sim_origin origin) {
    sim_machine *m = origins->m;
    if (!origins->latest)
        origins->latest = ls_sim_allocate(m, m->program->ops.count, sizeof *origins->latest);
    if (!origins->latest)
        return 0;
    uint32_t *latest = &origins->latest[origin.op - m->program->ops.items];
    if (origins->made.count >= MOST_ORIGINS && (origin.earlier || *latest))
        return origin.earlier ? origin.earlier : *latest;
    if (!SIM_APPEND(m, &origins->made, origin))
        return 0;
    *latest = origin.earlier ? *latest : (uint32_t)origins->made.count;
    return (uint32_t)origins->made.count;
}

const sim_origin *ls_sim_first_origin(const sim_origins *origins, uint32_t origin) {
    const sim_origin *made = &origins->made.items[origin - 1];
    return made->earlier ? ls_sim_first_origin(origins, made->earlier) : made;
}

sim_blame ls_sim_join_blame(const sim_origins *origins, sim_blame a, sim_blame b) {
    if (!a.origins[0])
        return b;
    uint32_t line = ls_sim_first_origin(origins, a.origins[0])->op->line;
    for (size_t i = 0; i < LS_COUNT(b.origins) && b.origins[i] && !a.origins[1]; i++)
        if (ls_sim_first_origin(origins, b.origins[i])->op->line != line)
            a.origins[1] = b.origins[i];
    return a;
}

struct sim_blame_row *ls_sim_blame_rows(sim_origins *origins, const void *of, size_t count) {
    for (size_t i = 0, known = origins->tables.count; i < known; i++) {
        size_t at = (origins->last_table + i) % known;
        if (origins->tables.items[at].of == of)
            return origins->tables.items[origins->last_table = at].rows;
    }
    sim_blame_table table = {of, ls_sim_allocate(origins->m, count, sizeof *table.rows)};
    return table.rows && SIM_APPEND(origins->m, &origins->tables, table) ? table.rows : NULL;
}

void ls_sim_set_blame(sim_origins *origins, struct sim_blame_row *row, uint64_t lane,
                      sim_blame blame) {
    row->blamed &= ~ls_sim_bit(lane);
    if (blame.origins[0] && !row->lanes)
        row->lanes = ls_sim_allocate(origins->m, LS_MAX_WARP_SIZE, sizeof *row->lanes);
    if (!blame.origins[0] || !row->lanes)
        return;
    row->blamed |= ls_sim_bit(lane);
    row->lanes[lane] = blame;
}

void ls_sim_origins_finish(sim_origins *origins) {
    free(origins->made.items);
    free(origins->tables.items);
}
