// Records a dispatch's data: the element that each invocation reaches first, and what shared memory
// holds at each barrier.
#include "sim/observers.h"
#include "sim/recorder.h"

#include <string.h>

bool ls_sim_grid_init(sim_machine *m, results_grid *grid) {
    *grid = (results_grid){
        m->probe->pass,
        .groups = LS_MIN(m->groups_to_run, RESULTS_INVOCATIONS_KEPT / m->invocations + 1)};
    memcpy(grid->group_size, m->group_size, sizeof grid->group_size);
    memcpy(grid->group_counts, m->group_counts, sizeof grid->group_counts);
    grid->elements =
        ls_sim_lasting(m, (size_t)grid->groups * m->invocations, sizeof *grid->elements);
    return grid->elements;
}

void ls_sim_record_elements(sim_machine *m, const sim_request *request) {
    const results_grid *grid = &m->recorder->grid;
    const sim_pointer *pointer = request->pointer;
    uint32_t group = m->group_order ? m->group_order[m->turn] : m->turn;
    bool is_last = group + 1 == m->groups_to_run;
    sim_space space = pointer->variable->space;
    if (m->draw || (space != SIM_BUFFER && space != SIM_IMAGE) ||
        (!is_last && group + 1 >= grid->groups))
        return;
    const char **elements = grid->elements + request->warp->first_invocation +
                            (size_t)(is_last ? grid->groups - 1 : group) * m->invocations;
    SIM_FOR_EACH_LANE (lane, request->lanes)
        if (!elements[lane])
            elements[lane] =
                ls_sim_lasting_text(m, ls_sim_name_element(m, pointer->variable, request->region,
                                                           request->offsets[lane], pointer->depth)
                                           .text);
}

static void list_scalars(sim_machine *m, const ls_layout *layout, uint32_t offset,
                         results_snapshot *snapshot, const char **values) {
    bool is_array = layout->kind == LS_LAYOUT_ARRAY;
    for (uint32_t i = 0; i < (is_array ? layout->length : layout->child_count); i++)
        list_scalars(m, &layout->children[is_array ? 0 : i],
                     offset + (is_array ? i * layout->stride : layout->children[i].offset),
                     snapshot, values);
    for (uint32_t i = 0; layout->kind == LS_LAYOUT_VALUE && i < layout->rows * layout->columns;
         i++) {
        uint32_t at = offset + i / layout->rows * layout->column_stride +
                      i % layout->rows * layout->row_stride;
        uint64_t bits = 0;
        memcpy(&bits, m->shared.bytes + at, ls_scalar_size(layout->scalar));
        if (snapshot->total++ >= RESULTS_SCALARS_KEPT)
            continue;
        values[snapshot->count++] =
            m->shared_origins[at / 4] == SIM_IS_SET
                ? ls_sim_lasting_text(m, ls_sim_name_scalar(layout->scalar, bits).text)
                : NULL;
    }
}

static bool is_shown(const sim_variable *variable) {
    return variable->space == SIM_SHARED && variable->is_written;
}

void ls_sim_record_barrier(sim_machine *m, uint32_t line) {
    enum { MOST_VARIABLES = 3 };
    if (m->turn || ++m->recorder->barriers > RESULTS_BARRIERS_KEPT)
        return;
    uint32_t variables = 0;
    for (size_t i = 0; i < m->program->variables.count; i++)
        variables += is_shown(m->program->variables.items[i]);
    for (size_t i = 0, kept = 0; i < m->program->variables.count && kept < MOST_VARIABLES; i++) {
        const sim_variable *variable = m->program->variables.items[i];
        const ls_layout *layout = &variable->layout;
        if (!is_shown(variable))
            continue;
        const char **values =
            ls_sim_lasting(m, LS_MIN(layout->size / 4, RESULTS_SCALARS_KEPT), sizeof *values);
        results_snapshot snapshot = {m->probe->pass,
                                     m->recorder->barriers,
                                     ls_sim_lasting_place(m, line),
                                     ls_sim_lasting_text(m, variable->name),
                                     .values = values,
                                     .variables = variables};
        if (values)
            list_scalars(m, layout, variable->first, &snapshot, values);
        bool has_rows =
            layout->kind == LS_LAYOUT_ARRAY && layout->children->kind == LS_LAYOUT_ARRAY;
        snapshot.columns = has_rows ? snapshot.total / layout->length : 0;
        kept += SIM_APPEND(m, &m->probe->findings->recording.snapshots, snapshot);
    }
}
