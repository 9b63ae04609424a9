// Brings buffers, images and counters back to the host, for checks and for saving.
#include "backend/texels.h"
#include "gpu/unstable.h"
#include "runner/judge.h"
#include "runner/runner.h"

#include <stdlib.h>
#include <string.h>

static void *read_range(runner_state *runner, runner_id id, size_t offset, size_t size) {
    void *bytes = malloc(size + 1);
    if (bytes ? ls_buffer_read(runner->buffers.items[id], offset, size, bytes, runner->error)
              : LS_FAIL_MEMORY(runner->error))
        return bytes;
    free(bytes);
    return NULL;
}

void *runner_read_bytes(runner_state *runner, runner_id id) {
    return read_range(runner, id, 0, runner->resources->buffers.items[id - 1].desc.size);
}

bool runner_read_buffer(runner_state *runner, runner_id id, const runner_accessor *accessor,
                        media_array *array) {
    char *bytes = runner_read_bytes(runner, id);
    size_t size = ls_types[accessor->type].size;
    *array = (media_array){
        .type = accessor->type, .rank = accessor->rank, .count = accessor->count, .data = bytes};
    memcpy(array->shape, accessor->shape, sizeof array->shape);
    // A field's numbers are packed in place: each moves toward the start, past none still to come.
    for (size_t i = 0;
         bytes && (accessor->stride != size || accessor->offsets[0]) && i < accessor->count; i++)
        memmove(bytes + i * size, bytes + runner_offset_of(accessor, i), size);
    return bytes;
}

bool runner_read_texels(runner_state *runner, runner_id id, media_image *image) {
    const ls_image_desc *desc = &runner->resources->images.items[id - 1].desc;
    size_t size = ls_image_bytes(desc);
    *image = (media_image){desc->width, desc->height * ls_image_layers(desc), desc->format,
                           malloc(size)};
    return image->data ? ls_image_read(runner->images.items[id], size, image->data, runner->error)
                       : LS_FAIL_MEMORY(runner->error);
}

bool runner_read_image(runner_state *runner, runner_id id, media_image *image) {
    if (!runner_read_texels(runner, id, image))
        return false;
    size_t size = ls_formats[image->format].size;
    bool is_opaque =
        id == runner->resources->opaque_screen || id == runner->resources->opaque_stage;
    for (size_t i = 0; is_opaque && i < (size_t)image->width * image->height; i++) {
        double texel[4];
        ls_texel_load(image->format, (char *)image->data + i * size, texel);
        if (texel[3] == 1)
            continue;
        texel[3] = 1;
        ls_texel_store(image->format, (char *)image->data + i * size, texel);
    }
    return true;
}

bool runner_read_image_as_array(runner_state *runner, runner_id id, media_array *array) {
    media_image image = {0};
    bool ok =
        runner_read_image(runner, id, &image) && media_image_to_array(&image, array, runner->error);
    media_image_finish(&image);
    return ok;
}

// What one side of a check owns once it has been fetched.
typedef struct fetched {
    void *memory;
    ls_number counted;
    const char *uncountable;
} fetched;

static bool fetch(runner_state *runner, runner_data *data, fetched *owner) {
    if (data->kind == RUNNER_DATA_COUNTER) {
        const results_pass *pass = &runner->results->passes.items[data->pass];
        ls_number count = results_counter_value(pass->counts, data->counter);
        owner->uncountable =
            pass->counted[data->counter] ? NULL : results_counter_names[data->counter];
        owner->counted = data->times == 1 ? count : ls_real(ls_number_real(count) * data->times);
        *data = (runner_data){RUNNER_DATA_NUMBERS, &owner->counted, .count = 1};
        return true;
    }
    if (data->kind == RUNNER_DATA_BUFFER) {
        owner->memory = runner_read_bytes(runner, data->resource);
    } else if (data->kind == RUNNER_DATA_RANGE) {
        owner->memory = read_range(runner, data->resource, data->first, data->count);
    } else if (data->kind == RUNNER_DATA_IMAGE) {
        media_array array = {0};
        if (runner_read_image_as_array(runner, data->resource, &array))
            owner->memory = array.data;
    } else {
        return true;
    }
    data->bytes = owner->memory;
    return owner->memory;
}

static results_expectation skip(runner_state *runner, const char *subject, const char *why) {
    return (results_expectation){RESULTS_SKIPPED,
                                 ls_xasprintf(&runner->results->arena, "%s: %s", subject, why)};
}

// Why a hazard that was not found may still be there; else NULL.
static const char *why_it_may_be_missed(const runner_state *runner, results_hazard_kind kind) {
    const results_run *results = runner->results;
    if (results->device.kind != LS_DEVICE_SIM || runner->ledger)
        return "this device cannot look for hazards";
    if (runner->simulator)
        return "--quick examines only the first and last workgroups";
    if (kind == RESULTS_ORDER_DEPENDENT && results->search.schedules < 2 &&
        results->findings.has_ordered_atomics)
        return "only one schedule was tried";
    bool has_one_size = __builtin_popcount(results->search.warp_sizes) < 2;
    return kind == RESULTS_WARP_DEPENDENT && has_one_size && results->findings.uses_subgroups
               ? "only one warp size was tried"
               : NULL;
}

static results_expectation find_hazard(runner_state *runner, const results_sought *sought) {
    results_run *results = runner->results;
    bool is_found = results->device.kind == LS_DEVICE_SIM && !runner->ledger &&
                    results_excuse(&results->findings, sought);
    const char *why_missed = is_found ? NULL : why_it_may_be_missed(runner, sought->kind);
    if (why_missed)
        return skip(runner, sought->subject, why_missed);
    return (results_expectation){
        is_found ? RESULTS_PASSED : RESULTS_FAILED,
        ls_xasprintf(&results->arena, "%s was %sfound", sought->subject, is_found ? "" : "not ")};
}

static results_expectation seek_hazard(runner_state *runner, const runner_check *check) {
    results_run *results = runner->results;
    results_sought *sought = LS_XAPPEND(&results->arena, &results->sought);
    *sought =
        (results_sought){check->hazard, check->line, ls_xstrdup(&results->arena, check->subject),
                         check->only_excuses ? 0 : results->expectations.count + 1};
    return find_hazard(runner, sought);
}

void runner_judge_sought_hazards(runner_state *runner) {
    results_run *results = runner->results;
    for (size_t i = 0; i < results->sought.count; i++) {
        const results_sought *sought = &results->sought.items[i];
        results_expectation found = find_hazard(runner, sought);
        if (!sought->expectation)
            continue;
        results->expectations.items[sought->expectation - 1].verdict = found.verdict;
        results->expectations.items[sought->expectation - 1].message = found.message;
    }
}

// Differences within what an expectation allows are no news to the lab's author.
static void vouch_for(const runner_state *runner, const runner_check *check) {
    const runner_data *got = &check->got;
    bool is_image = got->kind == RUNNER_DATA_IMAGE;
    if (runner->ledger && (is_image || got->kind == RUNNER_DATA_BUFFER) &&
        check->relation == RUNNER_EQUALS && got->count == got->accessor.count)
        runner->ledger
            ->accounts[(is_image ? runner->resources->buffers.count : 0) + got->resource - 1]
            .is_vouched_for = true;
}

// Under --quick the simulator sees two workgroups, and the driver gets no work that could stop it.
static const char *why_quick_cannot_judge(const runner_state *runner, const runner_check *check) {
    if (!runner->simulator || check->seeks_hazard)
        return NULL;
    if (check->got.kind == RUNNER_DATA_COUNTER || check->want.kind == RUNNER_DATA_COUNTER)
        return "--quick counts only the first and last workgroups";
    return results_could_stop_a_driver(runner->results) ? "a hazard kept work from the driver"
                                                        : NULL;
}

bool runner_run_check(runner_state *runner, const runner_step *step) {
    runner_check check = *step->check;
    const ls_probe *probe = ls_device_probe(runner->device);
    ls_arena *arena = &runner->results->arena;
    ls_format format = check.got.kind == RUNNER_DATA_IMAGE
                           ? runner->resources->images.items[check.got.resource - 1].desc.format
                           : LS_FORMAT_NONE;
    const char *why_skipped =
        check.why_skipped ? check.why_skipped : why_quick_cannot_judge(runner, &check);
    fetched got = {0}, want = {0};
    bool ok = why_skipped || (fetch(runner, &check.got, &got) && fetch(runner, &check.want, &want));
    if (ok) {
        const char *uncountable = got.uncountable ? got.uncountable : want.uncountable;
        if (uncountable)
            why_skipped = ls_xasprintf(arena, "this device cannot count %s", uncountable);
        results_expectation verdict = why_skipped ? skip(runner, check.subject, why_skipped)
                                      : check.seeks_hazard ? seek_hazard(runner, &check)
                                      : check.judge        ? check.judge(&check, arena)
                                                           : runner_judge(&check, format, arena);
        verdict.file = ls_xstrdup(arena, step->place.file);
        verdict.line = step->place.line;
        verdict.was_simulated = probe;
        verdict.schedule = probe ? probe->schedule : 0;
        if (verdict.verdict == RESULTS_PASSED)
            vouch_for(runner, &check);
        if (!check.only_excuses)
            *LS_XAPPEND(arena, &runner->results->expectations) = verdict;
    }
    free(got.memory);
    free(want.memory);
    return ok;
}
