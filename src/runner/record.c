// Turns each step into calls on a stream.
#include "gpu/unstable.h"
#include "runner/internal.h"

static ls_buffer_at buffer_at(const runner_state *runner, runner_at at) {
    return (ls_buffer_at){at.buffer == RUNNER_UNIFORMS ? runner->uniforms
                                                       : runner->buffers.items[at.buffer],
                          at.offset};
}

static void record_work(runner_state *runner, const runner_work *work, bool is_draw) {
    ls_binding bindings[512]; // more than a pipeline can use; any beyond are reported missing
    runner_fill_in_addresses(runner, work->push, &work->pushed_addresses);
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

void runner_record_step(runner_state *runner, const runner_step *step, bool measured) {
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

void runner_record(runner_state *runner, const runner_frame *frame) {
    for (size_t i = 0; i < frame->steps.count; i++)
        runner_record_step(runner, &frame->steps.items[i], false);
}
