// Records warps step by step. Most warps take the same path as some other, so each is recorded as
// plain bits, and only one that turns out to be new is put into words and kept.
#include "base/random.h"
#include "sim/observe/costs/traffic.h"
#include "sim/observe/record/record.h"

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

typedef struct warp_recorder {
    sim_machine *m;
    sim_record *records; // for each warp of a workgroup
    bool is_examining;   // the workgroup in the first seat
    uint64_t paths[RESULTS_PATHS_KEPT];
    size_t kept[RESULTS_PATHS_KEPT], kept_count; // their places in the recording
    uint64_t examined;
} warp_recorder;

static bool start(void *state, sim_machine *m) {
    warp_recorder *self = state;
    if (ls_sim_is_recorded(m))
        self->records = ls_sim_allocate(m, m->warp_count, sizeof *self->records);
    return self->records;
}

static void finish(void *self) {
    const warp_recorder *recorder = self;
    for (size_t i = 0; i < recorder->m->warp_count; i++) {
        sim_record *record = &recorder->records[i];
        free(record->steps.items);
        free(record->parted.items);
        free(record->events.items);
        free(record->values.items);
    }
}

static bool is_examining(const warp_recorder *recorder) {
    return recorder->is_examining && !recorder->m->seat;
}

static void workgroup_begins(void *self, uint32_t turn) {
    warp_recorder *recorder = self;
    const sim_machine *m = recorder->m;
    if (m->seat)
        return;
    recorder->is_examining =
        recorder->examined < RESULTS_WARPS_EXAMINED || turn + 1 == m->groups_to_run;
    for (size_t i = 0; i < m->warp_count; i++) {
        sim_record *record = &recorder->records[i];
        record->steps.count = record->parted.count = record->events.count = record->values.count =
            0;
        record->path = record->instructions = record->lane_instructions = record->requests = 0;
        record->steps_with_values = RESULTS_STEPS_KEPT;
        record->helpers = m->warps[i].helpers;
    }
}

static const sim_stretch *stretch_of(const sim_program *program, uint32_t block, uint32_t nth) {
    size_t at = (size_t)program->blocks.items[block].first_stretch + nth;
    return at < program->stretches.count && program->stretches.items[at].block == block
               ? &program->stretches.items[at]
               : NULL;
}

static void block_begins(void *self, const sim_warp *warp, uint32_t block) {
    const warp_recorder *recorder = self;
    if (!is_examining(recorder))
        return;
    sim_machine *m = recorder->m;
    sim_record *record = &recorder->records[warp->index];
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
static uint64_t *add_event(const warp_recorder *recorder, const sim_warp *warp, event made,
                           size_t values) {
    sim_machine *m = recorder->m;
    sim_record *record = &recorder->records[warp->index];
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
    size_t end = made.first_value + values * ls_sim_lane_count(made.lanes);
    if (!SIM_HAD_MEMORY(m, LS_RESERVE(&record->values, end) && LS_PUSH(&record->events, made)))
        return NULL;
    record->values.count = end;
    return record->values.items + made.first_value;
}

static void operation_ran(void *self, const sim_warp *warp, const sim_op *op) {
    const warp_recorder *recorder = self;
    if (!is_examining(recorder) || op->kind != SIM_OP_LOCAL || !op->access->writes)
        return;
    const sim_access *access = op->access;
    if (!ls_sim_is_named(access->pointer.variable) || access->part_count > MOST_PARTS)
        return;
    uint64_t *value =
        add_event(recorder, warp, (event){op, .lanes = warp->active}, access->part_count);
    SIM_FOR_EACH_LANE (lane, value ? warp->active : 0)
        for (const sim_part *part = access->parts; part < access->parts + access->part_count;
             part++)
            *value++ = ls_sim_get(warp, part->reg, ls_sim_width_of(part->size), lane);
}

static void memory_request(void *self, const sim_request *request) {
    const warp_recorder *recorder = self;
    sim_space space = request->pointer->variable->space;
    if (!is_examining(recorder) || !request->lanes || (space != SIM_SHARED && space != SIM_BUFFER))
        return;
    sim_traffic traffic = ls_sim_memory_traffic(recorder->m, request, NULL);
    recorder->records[request->warp->index].requests++;
    uint64_t *offset = add_event(recorder, request->warp,
                                 (event){request->op, request->region, .lanes = request->lanes,
                                         .cost = traffic.cost, .ideal = traffic.ideal},
                                 1);
    SIM_FOR_EACH_LANE (lane, offset ? request->lanes : 0)
        *offset++ = request->offsets[lane];
}

static results_assignment tell_assignment(sim_machine *m, const event *stored,
                                          const uint64_t *value) {
    const sim_access *access = stored->op->access;
    const sim_pointer *pointer = &access->pointer;
    uint32_t count = ls_sim_lane_count(stored->lanes), parts = access->part_count;
    const char **texts = ls_sim_keep_array(m, count, sizeof *texts);
    sim_text name = ls_sim_name_element(m, pointer->variable, NULL, pointer->offset,
                                        pointer->moved ? 0 : pointer->depth);
    SIM_WRITE_ON(name.text, "%s", pointer->moved ? "[...]" : "");
    for (uint32_t i = 0; texts && i < count; i++, value += parts) {
        char text[160] = "";
        for (uint32_t k = 0; k < parts; k++)
            SIM_WRITE_ON(text, "%s%s", k ? ", " : "",
                         ls_sim_name_scalar(access->parts[k].scalar, value[k]).text);
        texts[i] = ls_sim_keep_text(m, text);
    }
    return (results_assignment){stored->step, stored->lanes, ls_sim_keep_text(m, name.text), texts};
}

static results_access tell_access(sim_machine *m, const event *request, const uint64_t *offsets) {
    const sim_access *access = request->op->access;
    const sim_variable *variable = access->pointer.variable;
    uint32_t count = ls_sim_lane_count(request->lanes);
    uint32_t *addresses = ls_sim_keep_array(m, count, sizeof *addresses);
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
                            ls_sim_keep_text(m, first.text)};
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
        results_parted *stack = ls_sim_keep_array(m, taken->depth, sizeof *stack);
        for (uint32_t k = 0; stack && k < taken->depth; k++) {
            const sim_waiting *parted = &record->parted.items[taken->first_parted + k];
            stack[k] = (results_parted){parted->lanes,
                                        ls_sim_keep_place(m, line_ahead(m->program, parted->op))};
        }
        (void)SIM_APPEND(m, &kept->steps,
                         (results_step){ls_sim_keep_place(m, taken->line), taken->active,
                                        taken->instructions, taken->depth, stack});
    }
    for (size_t i = 0; i < record->events.count; i++) {
        const event *made = &record->events.items[i];
        const uint64_t *values = record->values.items + made->first_value;
        (void)(made->region ? SIM_APPEND(m, &kept->accesses, tell_access(m, made, values))
                            : SIM_APPEND(m, &kept->assignments, tell_assignment(m, made, values)));
    }
}

static void keep(sim_machine *m, const sim_warp *warp, const sim_record *record) {
    results_recording *recording = &m->probe->findings->recording;
    const char **lane_names = ls_sim_keep_array(m, m->warp_size, sizeof *lane_names);
    SIM_FOR_EACH_LANE (lane, lane_names ? warp->all : 0)
        lane_names[lane] =
            ls_sim_keep_text(m, ls_sim_name_invocation(m, ls_sim_who(m, warp, lane)).text);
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
static void workgroup_ends(void *self, uint32_t turn) {
    warp_recorder *recorder = self;
    sim_machine *m = recorder->m;
    results_recording *recording = &m->probe->findings->recording;
    size_t room = RESULTS_PATHS_KEPT - (turn + 1 < m->groups_to_run);
    for (size_t i = 0; is_examining(recorder) && i < m->warp_count; i++) {
        const sim_record *record = &recorder->records[i];
        size_t path = 0;
        while (path < recorder->kept_count && recorder->paths[path] != record->path)
            path++;
        recorder->examined++;
        if (path == recorder->kept_count && path < room) {
            recorder->paths[path] = record->path;
            recorder->kept[path] = recording->warps.count;
            keep(m, &m->warps[i], record);
            recorder->kept_count += recorder->kept[path] < recording->warps.count;
        }
        if (path < recorder->kept_count)
            recording->warps.items[recorder->kept[path]].alike++;
    }
}

static void report(void *self) {
    const warp_recorder *recorder = self;
    results_recording *recording = &recorder->m->probe->findings->recording;
    for (size_t i = 0; i < recorder->kept_count; i++)
        recording->warps.items[recorder->kept[i]].examined = recorder->examined;
}

const sim_observer ls_sim_warp_recorder = {
    .size = sizeof(warp_recorder),
    .start = start,
    .report = report,
    .finish = finish,
    .on.workgroup_begins = workgroup_begins,
    .on.workgroup_ends = workgroup_ends,
    .on.block_begins = block_begins,
    .on.operation_ran = operation_ran,
    .on.memory_request = memory_request,
};
