// Records warps step by step. Most warps take the same path as some other, so each is recorded as
// plain bits, and only one that turns out to be new is put into words and kept.
#include "sim/recorder.h"

#include "base/random.h"
#include "base/text.h"
#include "sim/observers.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_PARTS = 4 }; // of a value that is shown for every lane

typedef struct step {
    uint32_t line, instructions, depth, first_parted;
    sim_mask active;
} step;

// An assignment, or a request to memory.
typedef struct event {
    const sim_op *op;
    const sim_region *region; // of a request
    uint32_t step;
    sim_mask lanes;
    uint64_t cost, ideal;
    size_t first_value; // each lane's offset, or its parts
} event;

typedef struct sim_record {
    LS_VECTOR(step) steps;
    LS_VECTOR(sim_waiting) parted;
    LS_VECTOR(event) events;
    LS_VECTOR(uint64_t) values;
    uint32_t block, first_step; // of the block that is running
    uint64_t path, instructions, lane_instructions, requests;
    sim_mask helpers;
    uint32_t steps_with_values; // before the first event that had no room
} sim_record;

bool ls_sim_recorder_init(sim_machine *m) {
    m->recorder = ls_sim_allocate(m, 1, sizeof *m->recorder);
    return m->recorder &&
           (m->recorder->records = ls_sim_allocate(m, m->warp_count, sizeof(sim_record))) &&
           (m->draw || ls_sim_grid_init(m, &m->recorder->grid));
}

void ls_sim_recorder_finish(sim_machine *m) {
    for (size_t i = 0; m->recorder && m->recorder->records && i < m->warp_count; i++) {
        sim_record *record = &m->recorder->records[i];
        free(record->steps.items);
        free(record->parted.items);
        free(record->events.items);
        free(record->values.items);
    }
}

void ls_sim_record_begin(sim_machine *m) {
    bool is_examined =
        m->recorder->examined < RESULTS_WARPS_EXAMINED || m->turn + 1 == m->groups_to_run;
    for (size_t i = 0; i < m->warp_count; i++) {
        sim_record *record = &m->recorder->records[i];
        record->steps.count = record->parted.count = record->events.count = record->values.count =
            0;
        record->path = record->instructions = record->lane_instructions = record->requests = 0;
        record->steps_with_values = RESULTS_STEPS_KEPT;
        record->helpers = m->warps[i].helpers;
        m->warps[i].record = is_examined ? record : NULL;
    }
}

static const sim_stretch *stretch_of(const sim_program *program, uint32_t block, uint32_t nth) {
    size_t at = (size_t)program->blocks.items[block].first_stretch + nth;
    return at < program->stretches.count && program->stretches.items[at].block == block
               ? &program->stretches.items[at]
               : NULL;
}

void ls_sim_record_block(sim_machine *m, const sim_warp *warp, uint32_t block) {
    sim_record *record = warp->record;
    const sim_stretch *stretch = NULL;
    record->block = block;
    record->first_step = (uint32_t)record->steps.count;
    for (uint32_t i = 0; (stretch = stretch_of(m->program, block, i)); i++) {
        record->path = ls_random_bits(ls_random_bits(record->path, stretch->line), warp->active);
        record->instructions += stretch->instructions;
        record->lane_instructions +=
            (uint64_t)stretch->instructions * ls_sim_lane_count(warp->active);
        if (record->steps.count == RESULTS_STEPS_KEPT)
            continue;
        step next = {stretch->line, stretch->instructions, warp->depth,
                     (uint32_t)record->parted.count, warp->active};
        for (uint32_t k = 0; k < warp->depth; k++)
            (void)SIM_APPEND(m, &record->parted, warp->stack[k]);
        (void)SIM_APPEND(m, &record->steps, next);
    }
}

// NULL if its step was not kept. It has room for `values` for each lane.
static uint64_t *add_event(sim_machine *m, const sim_warp *warp, event made, size_t values) {
    sim_record *record = warp->record;
    const sim_stretch *stretch = NULL;
    made.step = record->first_step;
    for (uint32_t i = 0, before = 0; (stretch = stretch_of(m->program, record->block, i)) &&
                                     (before += stretch->instructions) < made.op->ordinal;
         i++)
        made.step++;
    bool is_full = record->values.count > RESULTS_VALUES_KEPT;
    if (is_full)
        record->steps_with_values = LS_MIN(record->steps_with_values, made.step);
    if (!stretch || made.step >= record->steps.count || is_full)
        return NULL;
    made.first_value = record->values.count;
    if (!LS_RESERVE(&record->values, made.first_value + values * ls_sim_lane_count(made.lanes)) ||
        !LS_PUSH(&record->events, made)) {
        ls_sim_fail_memory(m);
        return NULL;
    }
    record->values.count += values * ls_sim_lane_count(made.lanes);
    return record->values.items + made.first_value;
}

void ls_sim_record_assignment(sim_machine *m, const sim_warp *warp, const sim_op *op) {
    const sim_access *access = op->access;
    if (!ls_sim_is_named(access->pointer.variable) || access->part_count > MOST_PARTS)
        return;
    uint64_t *value = add_event(m, warp, (event){op, .lanes = warp->active}, access->part_count);
    SIM_FOR_EACH_LANE (lane, value ? warp->active : 0)
        for (const sim_part *part = access->parts; part < access->parts + access->part_count;
             part++)
            *value++ = ls_sim_get(warp, part->reg, part->size == 8, lane);
}

void ls_sim_record_access(sim_machine *m, const sim_request *request, uint64_t cost,
                          uint64_t ideal) {
    request->warp->record->requests++;
    uint64_t *offset = add_event(m, request->warp,
                                 (event){request->op, request->region, .lanes = request->lanes,
                                         .cost = cost, .ideal = ideal},
                                 1);
    SIM_FOR_EACH_LANE (lane, offset ? request->lanes : 0)
        *offset++ = request->offsets[lane];
}

static results_assignment tell_assignment(sim_machine *m, const event *stored,
                                          const uint64_t *value) {
    const sim_access *access = stored->op->access;
    const sim_pointer *pointer = &access->pointer;
    uint32_t count = ls_sim_lane_count(stored->lanes), parts = access->part_count;
    const char **texts = ls_sim_lasting(m, count, sizeof *texts);
    sim_text name = ls_sim_name_element(m, pointer->variable, NULL, pointer->offset,
                                        pointer->moved ? 0 : pointer->depth);
    ls_text_append(name.text, sizeof name.text, "%s", pointer->moved ? "[...]" : "");
    for (uint32_t i = 0; texts && i < count; i++, value += parts) {
        char text[160] = "";
        for (uint32_t k = 0; k < parts; k++)
            ls_text_append(text, sizeof text, "%s%s", k ? ", " : "",
                           ls_sim_name_scalar(access->parts[k].scalar, value[k]).text);
        texts[i] = ls_sim_lasting_text(m, text);
    }
    return (results_assignment){stored->step, stored->lanes, ls_sim_lasting_text(m, name.text),
                                texts};
}

static results_access tell_access(sim_machine *m, const event *request, const uint64_t *offsets) {
    const sim_access *access = request->op->access;
    const sim_variable *variable = access->pointer.variable;
    uint32_t count = ls_sim_lane_count(request->lanes);
    uint32_t *addresses = ls_sim_lasting(m, count, sizeof *addresses);
    for (uint32_t i = 0; addresses && i < count; i++)
        addresses[i] = (uint32_t)(request->region->start + offsets[i]);
    sim_text first = ls_sim_name_element(m, variable, request->region, (uint32_t)offsets[0],
                                         access->pointer.depth);
    return (results_access){request->step,
                            access->extent,
                            variable->space == SIM_SHARED,
                            access->writes,
                            access->atomic,
                            request->lanes,
                            request->cost,
                            request->ideal,
                            addresses,
                            ls_sim_lasting_text(m, first.text)};
}

// A block of plain jumps has no line of its own, so lanes are said to go on where it leads.
static uint32_t line_ahead(const sim_program *program, uint32_t op) {
    for (size_t hops = 0; hops < program->blocks.count; hops++) {
        const sim_stretch *stretch = stretch_of(program, program->ops.items[op].number, 0);
        if (stretch)
            return stretch->line;
        do
            op++;
        while (program->ops.items[op].kind > SIM_OP_END);
        if (program->ops.items[op].kind == SIM_OP_JUMP)
            op = program->blocks.items[program->ops.items[op].number].first_op;
        if (program->ops.items[op].kind != SIM_OP_BLOCK)
            break;
    }
    return 0;
}

static void tell_steps(sim_machine *m, const sim_record *record, results_warp *kept) {
    for (size_t i = 0; i < record->steps.count; i++) {
        const step *taken = &record->steps.items[i];
        results_parted *stack = ls_sim_lasting(m, taken->depth, sizeof *stack);
        for (uint32_t k = 0; stack && k < taken->depth; k++) {
            const sim_waiting *parted = &record->parted.items[taken->first_parted + k];
            stack[k] = (results_parted){
                parted->lanes, ls_sim_lasting_place(m, line_ahead(m->program, parted->op))};
        }
        (void)SIM_APPEND(m, &kept->steps,
                         (results_step){ls_sim_lasting_place(m, taken->line), taken->active,
                                        taken->instructions, taken->depth, stack});
    }
    for (size_t i = 0; i < record->events.count; i++) {
        const event *made = &record->events.items[i];
        const uint64_t *values = record->values.items + made->first_value;
        (void)(made->region ? SIM_APPEND(m, &kept->accesses, tell_access(m, made, values))
                            : SIM_APPEND(m, &kept->assignments, tell_assignment(m, made, values)));
    }
}

static void keep(sim_machine *m, const sim_warp *warp) {
    results_recording *recording = &m->probe->findings->recording;
    const sim_record *record = warp->record;
    const char **lane_names = ls_sim_lasting(m, m->warp_size, sizeof *lane_names);
    SIM_FOR_EACH_LANE (lane, lane_names ? warp->all : 0)
        lane_names[lane] =
            ls_sim_lasting_text(m, ls_sim_name_invocation(m, ls_sim_who(m, warp, lane)).text);
    results_warp kept = {m->probe->pass,
                         m->program->stage,
                         m->turn * m->warp_count + warp->index,
                         m->warp_size,
                         lane_names,
                         warp->all,
                         record->helpers,
                         .instructions = record->instructions,
                         .lane_instructions = record->lane_instructions,
                         .requests = record->requests,
                         .steps_with_values = record->steps_with_values};
    tell_steps(m, record, &kept);
    if (!SIM_APPEND(m, &recording->warps, kept))
        results_warp_finish(&kept);
}

// The last place is saved for the last warps, where the ragged edge of the data is.
void ls_sim_record_end(sim_machine *m) {
    sim_recorder *recorder = m->recorder;
    results_recording *recording = &m->probe->findings->recording;
    size_t room = RESULTS_PATHS_KEPT - (m->turn + 1 < m->groups_to_run);
    for (sim_warp *warp = m->warps; warp < m->warps + m->warp_count && warp->record; warp++) {
        size_t path = 0;
        while (path < recorder->kept_count && recorder->paths[path] != warp->record->path)
            path++;
        recorder->examined++;
        if (path == recorder->kept_count && path < room) {
            recorder->paths[path] = warp->record->path;
            recorder->kept[path] = recording->warps.count;
            keep(m, warp);
            recorder->kept_count += recorder->kept[path] < recording->warps.count;
        }
        if (path < recorder->kept_count)
            recording->warps.items[recorder->kept[path]].alike++;
    }
}

void ls_sim_hand_over_recording(sim_machine *m) {
    results_recording *recording = &m->probe->findings->recording;
    for (size_t i = 0; i < m->recorder->kept_count; i++)
        recording->warps.items[m->recorder->kept[i]].examined = m->recorder->examined;
    for (size_t i = 0; i < recording->snapshots.count; i++)
        if (recording->snapshots.items[i].pass == m->probe->pass)
            recording->snapshots.items[i].barriers = m->recorder->barriers;
    if (!m->draw)
        (void)SIM_APPEND(m, &recording->grids, m->recorder->grid);
}
