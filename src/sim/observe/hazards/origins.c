#include "sim/observe/hazards/origins.h"

enum { MOST_ORIGINS = 1 << 16 };

uint32_t ls_sim_add_origin(sim_origins *origins, sim_origin origin) {
    sim_machine *m = origins->m;
    if (!origins->latest)
        origins->latest = ls_sim_allocate(m, m->program->ops.count, sizeof *origins->latest);
    if (!origins->latest)
        return 0;
    uint32_t *latest = &origins->latest[origin.op - m->program->ops.items];
    if (origins->made.count >= MOST_ORIGINS && origin.earlier)
        return origin.earlier;
    if (origins->made.count >= MOST_ORIGINS && *latest) {
        origins->made.items[*latest - 1] = origin; // a draw can name only the warp that is running
        return *latest;
    }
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

static sim_blame_row **table_of(const sim_origins *origins, uint32_t index) {
    return &origins->tables[origins->m->seat * (origins->m->warp_count + 1) + index];
}

static size_t rows_in(const sim_machine *m, uint32_t index) {
    return index < m->warp_count ? m->program->register_count : m->shared.size / 128 + 1;
}

sim_blame_row *ls_sim_blame_rows(sim_origins *origins, const sim_warp *warp) {
    sim_machine *m = origins->m;
    uint32_t index = warp ? warp->index : m->warp_count;
    sim_blame_row **table = table_of(origins, index);
    if (!*table)
        *table = ls_sim_allocate(m, rows_in(m, index), sizeof **table);
    return *table;
}

void ls_sim_clear_blame(sim_origins *origins) {
    for (uint32_t index = 0; index <= origins->m->warp_count; index++) {
        sim_blame_row *table = *table_of(origins, index);
        for (size_t i = 0; table && i < rows_in(origins->m, index); i++)
            table[i].blamed = 0;
    }
}

void ls_sim_set_blame(sim_origins *origins, sim_blame_row *row, uint64_t lane, sim_blame blame) {
    row->blamed &= ~ls_sim_bit(lane);
    if (blame.origins[0] && !row->lanes)
        row->lanes = ls_sim_allocate(origins->m, LS_MAX_WARP_SIZE, sizeof *row->lanes);
    if (!blame.origins[0] || !row->lanes)
        return;
    row->blamed |= ls_sim_bit(lane);
    row->lanes[lane] = blame;
}
