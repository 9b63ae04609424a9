#include "runner/runner.h"

#include "gpu/unstable.h"

#include <string.h>

// Gives an error from the device the place in the user's file that led to it.
static bool locate(runner_state *runner, bool ok, ls_place place) {
    if (!ok)
        ls_error_locate(runner->error, place);
    return ok;
}

static void fill_in_addresses(const runner_state *runner, char *bytes,
                              const runner_addresses *addresses) {
    for (size_t i = 0; i < addresses->count; i++) {
        const runner_address *wanted = &addresses->items[i];
        uint64_t address =
            ls_buffer_address(runner->buffers.items[wanted->buffer]) + (uint64_t)wanted->offset;
        memcpy(bytes + wanted->place, &address, sizeof address);
    }
}

static bool create_buffers(runner_state *runner) {
    const runner_buffer_resource *wanted = runner->resources->buffers.items;
    size_t count = runner->resources->buffers.count;
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        ls_buffer_extras extras = wanted[i].extras;
        if (runner->original)
            extras.address = ls_buffer_address(runner->original->buffers.items[i + 1]);
        ls_buffer *buffer =
            ls_buffer_create_with(runner->device, &wanted[i].desc, &extras, runner->error);
        *LS_XAPPEND(&runner->arena, &runner->buffers) = buffer;
        ok = locate(runner, buffer, wanted[i].place);
    }
    for (size_t i = 0; ok && i < count; i++) {
        const ls_buffer_desc *desc = &wanted[i].desc;
        fill_in_addresses(runner, (char *)desc->data, &wanted[i].addresses);
        ok = !wanted[i].addresses.count || ls_buffer_write(runner->buffers.items[i + 1], 0,
                                                           desc->size, desc->data, runner->error);
    }
    return ok;
}

static bool start(runner_state *runner) {
    const runner_resources *resources = runner->resources;
    ls_arena *arena = &runner->arena;
    *LS_XAPPEND(arena, &runner->buffers) = NULL;
    *LS_XAPPEND(arena, &runner->images) = NULL;
    *LS_XAPPEND(arena, &runner->samplers) = NULL;
    *LS_XAPPEND(arena, &runner->pipelines) = NULL;
    runner->stream = ls_stream_create(runner->device, runner->error);
    bool ok = runner->stream && create_buffers(runner);
    for (size_t i = 0; ok && i < resources->images.count; i++) {
        const runner_image_resource *wanted = &resources->images.items[i];
        ls_image *image =
            ls_image_create_with(runner->device, &wanted->desc, &wanted->extras, runner->error);
        *LS_XAPPEND(arena, &runner->images) = image;
        ok = locate(runner, image, wanted->place);
    }
    for (size_t i = 0; ok && i < resources->samplers.count; i++) {
        const runner_sampler_resource *wanted = &resources->samplers.items[i];
        ls_sampler *sampler = wanted->state
                                  ? ls_sampler_create_with(runner->device, wanted->desc.label,
                                                           wanted->state, runner->error)
                                  : ls_sampler_create(runner->device, &wanted->desc, runner->error);
        *LS_XAPPEND(arena, &runner->samplers) = sampler;
        ok = locate(runner, sampler, wanted->place);
    }
    return ok;
}

static bool create_new_pipelines(runner_state *runner) {
    while (runner->pipelines.count <= runner->resources->pipelines.count) {
        const runner_pipeline_resource *wanted =
            &runner->resources->pipelines.items[runner->pipelines.count - 1];
        if (runner->skips_draws && !wanted->compute.shader) {
            *LS_XAPPEND(&runner->arena, &runner->pipelines) = NULL;
            continue;
        }
        ls_pipeline *pipeline =
            wanted->compute.shader
                ? ls_compute_pipeline_create_with(runner->device, &wanted->compute, wanted->extras,
                                                  runner->error)
                : ls_graphics_pipeline_create_with(runner->device, &wanted->graphics,
                                                   wanted->extras, runner->error);
        if (!locate(runner, pipeline, wanted->place))
            return false;
        *LS_XAPPEND(&runner->arena, &runner->pipelines) = pipeline;
    }
    return true;
}

static bool upload_uniforms(runner_state *runner, const runner_frame *frame) {
    size_t size = frame->uniforms.count;
    if (!size)
        return true;
    fill_in_addresses(runner, frame->uniforms.items, &frame->uniform_addresses);
    if (!runner->uniforms || ls_buffer_size(runner->uniforms) < size) {
        ls_buffer_destroy(runner->uniforms);
        runner->uniforms =
            ls_buffer_create(runner->device, &(ls_buffer_desc){"uniforms", size}, runner->error);
    }
    return runner->uniforms &&
           ls_buffer_write(runner->uniforms, 0, size, frame->uniforms.items, runner->error);
}

static ls_buffer_at buffer_at(const runner_state *runner, runner_at at) {
    return (ls_buffer_at){at.buffer == RUNNER_UNIFORMS ? runner->uniforms
                                                       : runner->buffers.items[at.buffer],
                          at.offset};
}

static void record_work(runner_state *runner, const runner_work *work, bool is_draw) {
    ls_binding bindings[512]; // more than a pipeline can use; any beyond are reported missing
    fill_in_addresses(runner, work->push, &work->pushed_addresses);
    ls_arguments arguments = {bindings, LS_MIN(work->binding_count, LS_COUNT(bindings)), work->push,
                              work->push_size};
    for (size_t i = 0; i < arguments.binding_count; i++) {
        const runner_binding *from = &work->bindings[i];
        bindings[i] = (ls_binding){from->set,
                                   from->binding,
                                   from->element,
                                   buffer_at(runner, from->at).buffer,
                                   from->at.offset,
                                   from->size,
                                   runner->images.items[from->image],
                                   runner->samplers.items[from->sampler]};
    }
    ls_pipeline *pipeline = runner->pipelines.items[work->pipeline];
    if (!is_draw) {
        ls_dispatch(runner->stream,
                    &(ls_dispatch_desc){pipeline,
                                        arguments,
                                        {work->groups[0], work->groups[1], work->groups[2]},
                                        buffer_at(runner, work->indirect)});
        return;
    }
    ls_draw_desc draws[LS_MAX_SERIES_MESHES];
    for (size_t m = 0; m < work->mesh_count; m++) {
        const runner_geometry *mesh = &work->meshes[m];
        draws[m] = (ls_draw_desc){.pipeline = pipeline,
                                  .arguments = arguments,
                                  .indices = buffer_at(runner, mesh->indices),
                                  .first = mesh->first,
                                  .count = mesh->count,
                                  .instances = work->instances,
                                  .indirect = buffer_at(runner, work->indirect),
                                  .depth = runner->images.items[work->depth],
                                  .viewport = work->viewport,
                                  .scissor = work->scissor};
        for (size_t i = 0; i < LS_MAX_ATTRIBUTES; i++)
            draws[m].attributes[i] = buffer_at(runner, mesh->attributes[i]);
        for (size_t i = 0; i < LS_MAX_COLOR_TARGETS; i++)
            draws[m].colors[i] = runner->images.items[work->colors[i]];
    }
    ls_draw_series(runner->stream, draws,
                   (ls_series){work->series, runner->uniforms, work->uniform_stride,
                               work->mesh_count, work->mesh_of});
}

static void record_step(runner_state *runner, const runner_step *step, bool measured) {
    ls_stream *stream = runner->stream;
    ls_image **images = runner->images.items;
    ls_buffer **buffers = runner->buffers.items;
    switch (step->kind) {
    case RUNNER_STEP_DISPATCH:
    case RUNNER_STEP_DRAW: record_work(runner, step->work, step->kind == RUNNER_STEP_DRAW); break;
    case RUNNER_STEP_CLEAR: ls_clear(stream, images[step->to], step->value); break;
    case RUNNER_STEP_RESOLVE: ls_resolve(stream, images[step->from], images[step->to]); break;
    case RUNNER_STEP_MIPMAPS: ls_generate_mipmaps(stream, images[step->to]); break;
    case RUNNER_STEP_COPY:
        ls_copy(stream, (ls_buffer_at){buffers[step->from]}, (ls_buffer_at){buffers[step->to]},
                LS_MIN(ls_buffer_size(buffers[step->from]), ls_buffer_size(buffers[step->to])));
        break;
    case RUNNER_STEP_TO_IMAGE:
        ls_copy_to_image(stream, buffer_at(runner, step->transfer.at), images[step->transfer.image],
                         step->transfer.plane);
        break;
    case RUNNER_STEP_FROM_IMAGE:
        ls_copy_from_image(stream, images[step->transfer.image], step->transfer.plane,
                           buffer_at(runner, step->transfer.at));
        break;
    case RUNNER_STEP_BEGIN_PASS:
        runner->pass = step->pass;
        runner->is_in_pass = true;
        runner_aim_probe(runner, step->pass, measured);
        if (measured) {
            ls_measure_begin(stream, LS_MEASURE_TIME_AND_COUNTERS);
            *LS_XAPPEND(&runner->arena, &runner->spans) = step->pass;
        }
        break;
    case RUNNER_STEP_END_PASS:
        runner->is_in_pass = false;
        if (measured)
            ls_measure_end(stream);
        break;
    case RUNNER_STEP_EXPECT: break;
    }
}

// A submit that fails runs nothing, and hands over the error from recording.
static bool record_or_fail(runner_state *runner, const runner_step *step, bool measured) {
    record_step(runner, step, measured);
    return !ls_stream_has_failed(runner->stream) ||
           locate(runner, ls_submit(runner->stream, runner->error), step->place);
}

// The last span is empty: it tells what the device can measure, even for a pass that did not run.
static void add_measurements(runner_state *runner) {
    results_run *results = runner->results;
    size_t probe = runner->spans.count;
    for (size_t i = 0; i < probe + results->passes.count; i++) {
        size_t span = LS_MIN(i, probe);
        results_pass *pass = &results->passes.items[i < probe ? runner->spans.items[i] : i - probe];
        double seconds = 0;
        pass->timed = ls_measured_time(runner->stream, span, &seconds, NULL);
        pass->milliseconds += i < probe ? seconds * 1000 : 0;
        for (size_t counter = 0; counter < RESULTS_DEVICE_COUNTERS; counter++) {
            uint64_t count = 0;
            pass->counted[counter] =
                results_counter_applies(counter, pass->is_draw) &&
                ls_measured_count(runner->stream, span, (ls_counter)counter, &count, NULL);
            // Without a geometry shader, drivers differ in what they count for one.
            bool of_geometry = counter == LS_COUNTER_GEOMETRY_INVOCATIONS ||
                               counter == LS_COUNTER_GEOMETRY_PRIMITIVES;
            pass->counts[counter] +=
                i < probe && (pass->has_geometry_shader || !of_geometry) ? count : 0;
        }
        for (size_t counter = RESULTS_DEVICE_COUNTERS;
             ls_device_probe(runner->device) && counter < RESULTS_COUNTERS; counter++)
            pass->counted[counter] = results_was_simulated(pass->counts, counter);
    }
    runner->spans.count = 0;
}

// An unmeasured frame waits only for an older one, so the host plans while the device draws.
static bool submit(runner_state *runner, bool measured) {
    if (measured) {
        ls_measure_begin(runner->stream, LS_MEASURE_TIME_AND_COUNTERS);
        ls_measure_end(runner->stream);
    }
    ls_ticket ticket = ls_submit(runner->stream, runner->error);
    ls_ticket awaited = measured || ls_device_probe(runner->device) ? ticket : runner->tickets[0];
    memmove(runner->tickets, runner->tickets + 1, sizeof runner->tickets - sizeof ticket);
    runner->tickets[RUNNER_FRAMES_IN_FLIGHT - 1] = ticket;
    if (!ticket)
        return false;
    if (awaited && !ls_wait(runner->device, awaited, runner->error)) {
        runner->results->was_cut_short = true;
        return false;
    }
    if (measured)
        add_measurements(runner);
    return true;
}

bool runner_prepare(runner_state *runner, const runner_frame *frame) {
    return (runner->stream || start(runner)) && create_new_pipelines(runner) &&
           upload_uniforms(runner, frame);
}

static bool simulate(runner_state *runner, const runner_step *dispatch, bool measured) {
    const runner_step begin = {RUNNER_STEP_BEGIN_PASS, .pass = runner->pass},
                      end = {RUNNER_STEP_END_PASS};
    runner_state *simulator = runner->simulator;
    return submit(runner, false) && runner_share_inputs(runner, dispatch->work) &&
           record_or_fail(simulator, &begin, measured) &&
           record_or_fail(simulator, dispatch, measured) &&
           record_or_fail(simulator, &end, measured) && submit(simulator, measured);
}

// The simulator puts what it finds down to one pass, so it is given them one at a time.
bool runner_run_frame(runner_state *runner, const runner_frame *frame, bool measured) {
    runner_state *simulator = runner->simulator;
    if (simulator) {
        simulator->skips_draws = true;
        simulator->original = runner;
        simulator->questions = runner->questions;
    }
    for (size_t i = 0; measured && i < runner->results->passes.count; i++) {
        results_pass *pass = &runner->results->passes.items[i];
        *pass = (results_pass){pass->name, pass->is_draw, pass->has_geometry_shader};
    }
    if (!runner_prepare(runner, frame) || (simulator && !runner_prepare(simulator, frame)))
        return false;
    bool measures = measured && !simulator, recorded = true;
    for (size_t i = 0; i < frame->steps.count; i++) {
        const runner_step *step = &frame->steps.items[i];
        bool is_check = step->kind == RUNNER_STEP_EXPECT;
        bool is_simulated = simulator && step->kind == RUNNER_STEP_DISPATCH && runner->is_in_pass;
        if (is_simulated && !simulate(runner, step, measured))
            return false;
        if (!runner->is_in_pass)
            runner_reset_probe(runner);
        if (is_simulated && results_could_stop_a_driver(runner->results))
            continue;
        if (is_check && recorded && !submit(runner, measures))
            return false;
        recorded = !is_check;
        if (is_check ? !runner_run_check(runner, step) : !record_or_fail(runner, step, measures))
            return false;
        if (!is_check && !runner->is_in_pass && ls_device_probe(runner->device) &&
            !submit(runner, measures))
            return false;
    }
    return (!recorded || submit(runner, measures)) &&
           (!simulator || runner_wait(runner, runner->error));
}

void runner_record(runner_state *runner, const runner_frame *frame) {
    for (size_t i = 0; i < frame->steps.count; i++)
        record_step(runner, &frame->steps.items[i], false);
}

bool runner_wait(const runner_state *runner, ls_error *error) {
    ls_ticket latest = runner->tickets[RUNNER_FRAMES_IN_FLIGHT - 1];
    return !latest || ls_wait(runner->device, latest, error);
}

void runner_finish(runner_state *runner) {
    // A failure of work still in flight belongs to this run, not to the next one on the device.
    runner_wait(runner, NULL);
    ls_probe *probe = runner->device ? ls_device_probe(runner->device) : NULL;
    if (probe) {
        runner_reset_probe(runner);
        probe->findings = NULL;
    }
    results_findings_finish(&runner->ignored);
    ls_stream_destroy(runner->stream);
    ls_buffer_destroy(runner->uniforms);
    for (size_t i = 0; i < runner->buffers.count; i++)
        ls_buffer_destroy(runner->buffers.items[i]);
    for (size_t i = 0; i < runner->images.count; i++)
        ls_image_destroy(runner->images.items[i]);
    for (size_t i = 0; i < runner->samplers.count; i++)
        ls_sampler_destroy(runner->samplers.items[i]);
    for (size_t i = 0; i < runner->pipelines.count; i++)
        ls_pipeline_destroy(runner->pipelines.items[i]);
    ls_arena_finish(&runner->arena);
}
