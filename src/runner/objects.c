// Makes the device's buffers, images, samplers and pipelines that a frame needs, and destroys them.
#include "gpu/unstable.h"
#include "runner/internal.h"

#include <string.h>

bool runner_locate(runner_state *runner, bool ok, ls_place place) {
    if (!ok)
        ls_error_locate(runner->error, place);
    return ok;
}

void runner_fill_in_addresses(const runner_state *runner, char *bytes,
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
        ok = runner_locate(runner, buffer, wanted[i].place);
    }
    for (size_t i = 0; ok && i < count; i++) {
        const ls_buffer_desc *desc = &wanted[i].desc;
        runner_fill_in_addresses(runner, (char *)desc->data, &wanted[i].addresses);
        ok = !wanted[i].addresses.count || ls_buffer_write(runner->buffers.items[i + 1], 0,
                                                           desc->size, desc->data, runner->error);
    }
    return ok;
}

static bool create_resources(runner_state *runner) {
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
        ok = runner_locate(runner, image, wanted->place);
    }
    for (size_t i = 0; ok && i < resources->samplers.count; i++) {
        const runner_sampler_resource *wanted = &resources->samplers.items[i];
        ls_sampler *sampler = wanted->state
                                  ? ls_sampler_create_with(runner->device, wanted->desc.label,
                                                           wanted->state, runner->error)
                                  : ls_sampler_create(runner->device, &wanted->desc, runner->error);
        *LS_XAPPEND(arena, &runner->samplers) = sampler;
        ok = runner_locate(runner, sampler, wanted->place);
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
        if (!runner_locate(runner, pipeline, wanted->place))
            return false;
        *LS_XAPPEND(&runner->arena, &runner->pipelines) = pipeline;
    }
    return true;
}

static bool upload_uniforms(runner_state *runner, const runner_frame *frame) {
    size_t size = frame->uniforms.count;
    if (!size)
        return true;
    runner_fill_in_addresses(runner, frame->uniforms.items, &frame->uniform_addresses);
    if (!runner->uniforms || ls_buffer_size(runner->uniforms) < size) {
        ls_buffer_destroy(runner->uniforms);
        runner->uniforms =
            ls_buffer_create(runner->device, &(ls_buffer_desc){"uniforms", size}, runner->error);
    }
    return runner->uniforms &&
           ls_buffer_write(runner->uniforms, 0, size, frame->uniforms.items, runner->error);
}

bool runner_prepare(runner_state *runner, const runner_frame *frame) {
    return (runner->stream || create_resources(runner)) && create_new_pipelines(runner) &&
           upload_uniforms(runner, frame);
}

void runner_destroy_objects(runner_state *runner) {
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
}
