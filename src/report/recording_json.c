// The simulator's recording, as the page's scripts read it. assets/report/explain.d.ts has the
// types.
#include "report/explain.h"
#include "report/json.h"
#include "report/pixel.h"
#include "report/search.h"

#include <string.h>

#define WHOLE(number) ((json_int_t)(number))

// Sets `key` to a list of what `convert` makes of each item.
#define ADD_LIST(object, key, vector, convert)                                                     \
    do {                                                                                           \
        json_t *list = json_array();                                                               \
        for (size_t index = 0; index < (vector).count; index++)                                    \
            json_array_append_new(list, convert(run, &(vector).items[index]));                     \
        json_object_set_new(object, key, list);                                                    \
    } while (0)

static const char *const stage_names[] = {[LS_STAGE_VERTEX] = "vertex",
                                          [LS_STAGE_GEOMETRY] = "geometry",
                                          [LS_STAGE_FRAGMENT] = "fragment",
                                          [LS_STAGE_COMPUTE] = "compute"};

// A file is its place among the sources, which saves repeating its path.
static json_t *place_json(const results_run *run, ls_place place) {
    size_t source = 0;
    while (source < run->findings.sources.count &&
           run->findings.sources.items[source].file != place.file)
        source++;
    return json_pack("{s:I, s:i}", "source", WHOLE(source), "line", place.line);
}

static json_t *source_json(const results_run *run, const ls_place *source) {
    (void)run;
    return json_pack("{s:o, s:o}", "file", report_json_text(source->file), "text",
                     report_json_text(source->text ? source->text : ""));
}

// JavaScript's numbers hold only 53 bits.
static json_t *mask_json(uint64_t mask) {
    return json_sprintf("0x%llx", (unsigned long long)mask);
}

static json_t *texts_json(const char *const *texts, size_t count) {
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(list, texts[i] ? json_string(texts[i]) : json_null());
    return list;
}

static json_t *vertex_json(const results_run *run, const results_vertex *vertex) {
    (void)run;
    return json_pack("{s:I, s:s, s:s, s:o, s:o}", "pass", WHOLE(vertex->pass), "stage",
                     stage_names[vertex->stage], "name", vertex->name, "inputs",
                     report_values_json(vertex->inputs), "outputs",
                     report_values_json(vertex->outputs));
}

static json_t *fragment_json(const results_run *run, const results_fragment *fragment) {
    json_t *object = report_fragment_json(run, fragment, place_json);
    json_object_update_new(
        object, json_pack("{s:I, s:I}", "x", WHOLE(fragment->x), "y", WHOLE(fragment->y)));
    return object;
}

static json_t *gap_json(const results_run *run, const results_gap *gap) {
    (void)run;
    return json_pack("{s:I, s:I, s:I}", "x", WHOLE(gap->x), "y", WHOLE(gap->y), "omitted",
                     WHOLE(gap->omitted));
}

static json_t *shift_json(const results_run *run, const results_shift *shift) {
    (void)run;
    return json_pack("{s:I, s:s, s:I, s:I, s:I, s:I, s:I}", "pass", WHOLE(shift->pass), "stage",
                     stage_names[shift->stage], "core", WHOLE(shift->multiprocessor), "warps",
                     WHOLE(shift->warps), "start", WHOLE(shift->start), "end", WHOLE(shift->end),
                     "issued", WHOLE(shift->issued));
}

static json_t *turn_json(const results_run *run, const results_turn *turn) {
    static const char *const waits[] = {"memory", "barrier", "ended"};
    (void)run;
    return json_pack("[IssIII]", WHOLE(turn->warp), stage_names[turn->stage], waits[turn->wait],
                     WHOLE(turn->start), WHOLE(turn->end), WHOLE(turn->ready));
}

static json_t *schedule_json(const results_run *run, const results_schedule *schedule) {
    json_t *object =
        json_pack("{s:I, s:b, s:I, s:I, s:I}", "pass", WHOLE(schedule->pass), "own",
                  !schedule->limit, "resident", WHOLE(schedule->resident), "cycles",
                  WHOLE(schedule->cycles), "stall_cycles", WHOLE(schedule->stall_cycles));
    ADD_LIST(object, "turns", schedule->turns, turn_json);
    return object;
}

static json_t *step_json(const results_run *run, const results_step *step) {
    json_t *object = place_json(run, step->place), *stack = json_array();
    for (size_t i = 0; i < step->depth; i++) {
        json_t *parted = place_json(run, step->stack[i].place);
        json_object_set_new(parted, "lanes", mask_json(step->stack[i].lanes));
        json_array_append_new(stack, parted);
    }
    json_object_update_new(object,
                           json_pack("{s:o, s:I, s:o}", "lanes", mask_json(step->active),
                                     "instructions", WHOLE(step->instructions), "stack", stack));
    return object;
}

// One value stands for all lanes, if they agree.
static json_t *assignment_json(const results_run *run, const results_assignment *assignment) {
    size_t count = (size_t)__builtin_popcountll(assignment->lanes), alike = 1;
    while (alike < count && strcmp(assignment->values[alike], assignment->values[0]) == 0)
        alike++;
    (void)run;
    return json_pack("{s:I, s:s, s:o}", "step", WHOLE(assignment->step), "name", assignment->name,
                     "values", texts_json(assignment->values, alike == count ? 1 : count));
}

static json_t *access_json(const results_run *run, const results_access *access) {
    json_t *addresses = json_array();
    for (int i = 0; i < __builtin_popcountll(access->lanes); i++)
        json_array_append_new(addresses, json_integer(access->addresses[i]));
    (void)run;
    return json_pack("{s:I, s:I, s:b, s:s, s:o, s:I, s:I, s:o, s:s}", "step", WHOLE(access->step),
                     "bytes", WHOLE(access->bytes), "shared", access->is_shared, "verb",
                     access->is_atomic ? "atomic"
                     : access->writes  ? "store"
                                       : "load",
                     "lanes", mask_json(access->lanes), "cost", WHOLE(access->cost), "ideal",
                     WHOLE(access->ideal), "addresses", addresses, "element",
                     access->first_element);
}

static json_t *warp_json(const results_run *run, const results_warp *warp) {
    json_t *object = json_pack(
        "{s:I, s:s, s:I, s:I, s:o, s:o, s:I, s:I, s:I, s:I, s:I, s:I}", "pass", WHOLE(warp->pass),
        "stage", stage_names[warp->stage], "number", WHOLE(warp->number), "size", WHOLE(warp->size),
        "names", texts_json(warp->lane_names, warp->size), "helpers", mask_json(warp->helpers),
        "alike", WHOLE(warp->alike), "examined", WHOLE(warp->examined), "instructions",
        WHOLE(warp->instructions), "lane_instructions", WHOLE(warp->lane_instructions), "requests",
        WHOLE(warp->requests), "steps_with_values", WHOLE(warp->steps_with_values));
    ADD_LIST(object, "steps", warp->steps, step_json);
    ADD_LIST(object, "assignments", warp->assignments, assignment_json);
    ADD_LIST(object, "accesses", warp->accesses, access_json);
    return object;
}

static json_t *grid_json(const results_run *run, const results_grid *grid) {
    const uint32_t *size = grid->group_size;
    (void)run;
    return json_pack(
        "{s:I, s:o, s:o, s:o}", "pass", WHOLE(grid->pass), "size", report_json_triple(size),
        "counts", report_json_triple(grid->group_counts), "elements",
        texts_json(grid->elements, (size_t)grid->groups * size[0] * size[1] * size[2]));
}

static json_t *snapshot_json(const results_run *run, const results_snapshot *snapshot) {
    json_t *object = place_json(run, snapshot->place);
    json_object_update_new(
        object,
        json_pack("{s:I, s:I, s:I, s:I, s:s, s:I, s:I, s:o}", "pass", WHOLE(snapshot->pass),
                  "barriers", WHOLE(snapshot->barriers), "variables", WHOLE(snapshot->variables),
                  "barrier", WHOLE(snapshot->barrier), "variable", snapshot->variable, "total",
                  WHOLE(snapshot->total), "columns", WHOLE(snapshot->columns), "values",
                  texts_json(snapshot->values, snapshot->count)));
    return object;
}

// In the order of the run's own hazards.
static json_t *hazard_json(const results_run *run, const results_hazard *hazard) {
    json_t *sides = json_array();
    for (size_t i = 0; hazard->kind == RESULTS_RACE && i < 2; i++) {
        json_t *side = place_json(run, i ? hazard->place : hazard->other);
        json_object_update_new(side, json_pack("{s:s, s:b}", "who", hazard->sides[i].who, "writes",
                                               hazard->sides[i].writes));
        json_array_append_new(sides, side);
    }
    return json_pack("{s:o, s:s, s:s, s:s, s:o, s:s}", "what", report_json_text(hazard->what),
                     "why", hazard->why, "cure", hazard->cure, "element", hazard->element, "sides",
                     sides, "repeat", report_repeat(hazard->schedule, hazard->warp_size).text);
}

json_t *report_recording_json(const results_run *run) {
    const results_recording *recording = &run->findings.recording;
    json_t *object = json_pack("{s:i, s:i, s:i}", "turns_kept", RESULTS_TURNS_KEPT, "shifts_kept",
                               RESULTS_SHIFTS_KEPT, "fragments_kept", RESULTS_FRAGMENTS_KEPT);
    ADD_LIST(object, "sources", run->findings.sources, source_json);
    ADD_LIST(object, "hazards", run->findings.hazards, hazard_json);
    ADD_LIST(object, "vertices", recording->vertices, vertex_json);
    ADD_LIST(object, "fragments", recording->fragments, fragment_json);
    ADD_LIST(object, "gaps", recording->gaps, gap_json);
    ADD_LIST(object, "shifts", recording->shifts, shift_json);
    ADD_LIST(object, "schedules", recording->schedules, schedule_json);
    ADD_LIST(object, "warps", recording->warps, warp_json);
    ADD_LIST(object, "grids", recording->grids, grid_json);
    ADD_LIST(object, "snapshots", recording->snapshots, snapshot_json);
    return object;
}
