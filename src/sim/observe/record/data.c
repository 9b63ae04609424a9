// Records a dispatch's data: the element that each invocation reaches first, and what shared memory
// holds at each barrier.
#include "sim/observe/record/record.h"

#include <string.h>

typedef struct data_recorder {
    sim_machine *m;
    results_grid grid;
    uint32_t barriers;
} data_recorder;

static bool start(void *state, sim_machine *m) {
    if (m->draw || !ls_sim_is_recorded(m))
        return false;
    results_grid *grid = &((data_recorder *)state)->grid;
    *grid = (results_grid){
        m->probe->pass,
        .groups = LS_MIN(m->groups_to_run, RESULTS_INVOCATIONS_KEPT / m->invocations + 1)};
    memcpy(grid->group_size, m->group_size, sizeof grid->group_size);
    memcpy(grid->group_counts, m->group_counts, sizeof grid->group_counts);
    grid->elements =
        ls_sim_keep_array(m, (size_t)grid->groups * m->invocations, sizeof *grid->elements);
    return true;
}

static void note_elements(const data_recorder *self, const sim_request *request) {
    sim_machine *m = self->m;
    const results_grid *grid = &self->grid;
    const sim_pointer *pointer = request->pointer;
    uint32_t group = m->group_order ? m->group_order[m->turn] : m->turn;
    bool is_last = group + 1 == m->groups_to_run;
    sim_space space = pointer->variable->space;
    if ((space != SIM_BUFFER && space != SIM_IMAGE) || (!is_last && group + 1 >= grid->groups))
        return;
    const char **elements = grid->elements + request->warp->first_invocation +
                            (size_t)(is_last ? grid->groups - 1 : group) * m->invocations;
    SIM_FOR_EACH_LANE (lane, request->lanes)
        if (!elements[lane])
            elements[lane] =
                ls_sim_keep_text(m, ls_sim_name_element(m, pointer->variable, request->region,
                                                        request->offsets[lane], pointer->depth)
                                        .text);
}

static void memory_request(void *self, const sim_request *request) {
    if (request->pointer->moved || request->pointer->variable->is_by_address)
        note_elements(self, request);
}

static void image_request(void *self, const sim_request *request) {
    if (request->op->image->verb >= SIM_FETCH)
        note_elements(self, request);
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
            m->shared_origins[at >> m->program->shared_shift] == SIM_IS_SET
                ? ls_sim_keep_text(m, ls_sim_name_scalar(layout->scalar, bits).text)
                : NULL;
    }
}

static bool is_shown(const sim_variable *variable) {
    return variable->space == SIM_SHARED && variable->is_written;
}

static void barrier_opens(void *state, uint32_t line, sim_arrivals arrivals) {
    enum { MOST_VARIABLES = 3 };
    data_recorder *self = state;
    sim_machine *m = self->m;
    (void)arrivals;
    if (m->turn || ++self->barriers > RESULTS_BARRIERS_KEPT)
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
            ls_sim_keep_array(m, LS_MIN(layout->size, RESULTS_SCALARS_KEPT), sizeof *values);
        results_snapshot snapshot = {m->probe->pass,
                                     self->barriers,
                                     ls_sim_keep_place(m, line),
                                     ls_sim_keep_text(m, variable->name),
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

static void report(void *state) {
    const data_recorder *self = state;
    results_recording *recording = &self->m->probe->findings->recording;
    for (size_t i = 0; i < recording->snapshots.count; i++)
        if (recording->snapshots.items[i].pass == self->grid.pass)
            recording->snapshots.items[i].barriers = self->barriers;
    (void)SIM_APPEND(self->m, &recording->grids, self->grid);
}

const sim_observer ls_sim_data_recorder = {
    .size = sizeof(data_recorder),
    .start = start,
    .report = report,
    .on.memory_request = memory_request,
    .on.image_request = image_request,
    .on.barrier_opens = barrier_opens,
};
