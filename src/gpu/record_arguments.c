// Checks what a dispatch or a draw is given against what its shaders declare.
#include "gpu/stream.h"

#include <string.h>

typedef struct binder {
    ls_stream *stream;
    const char *what;
    bool is_compute, is_lenient;
    ls_series series;
    ls_uses *uses;
} binder;

static uint32_t access_of(const binder *state, const ls_slot *slot) {
    uint32_t read = state->is_compute ? LS_ACCESS_COMPUTE_READ : LS_ACCESS_DRAW_READ;
    uint32_t write = state->is_compute ? LS_ACCESS_COMPUTE_WRITE : LS_ACCESS_DRAW_WRITE;
    return slot->writes ? (slot->reads ? read | write : write) : read;
}

static bool bind_buffer(const binder *state, const ls_slot *slot, ls_binding *binding) {
    ls_stream *stream = state->stream;
    const ls_device_limits *limits = &stream->object.device->info.limits;
    bool uniform = slot->kind == LS_SLOT_UNIFORM_BUFFER;
    ls_buffer_at at = {binding->buffer, binding->offset};
    if (!ls_stream_check_range(stream, state->what, at, binding->size))
        return false;
    if (!binding->size)
        binding->size = at.buffer->size - at.offset;
    if (uniform) // a shader cannot see past its block
        binding->size = LS_MIN(binding->size, ls_round_up(slot->block.size, 16));
    if (binding->offset % limits->binding_alignment)
        return LS_STREAM_FAIL(stream, LS_ERROR_INPUT,
                              "%s: the offset of '%s', %zu, is not a multiple of %u", state->what,
                              slot->name, binding->offset, limits->binding_alignment);
    uint32_t range = uniform ? limits->uniform_range_bytes : limits->storage_range_bytes;
    if (binding->size > range)
        return LS_STREAM_FAIL(
            stream, LS_ERROR_UNSUPPORTED,
            "%s: '%s' binds %zu bytes, and the device allows %u in one binding (max%sBufferRange)",
            state->what, slot->name, binding->size, range, uniform ? "Uniform" : "Storage");
    size_t reach = binding->size;
    if (uniform && at.buffer == state->series.buffer)
        reach += (size_t)(state->series.count - 1) * state->series.stride;
    return ls_stream_use_range(stream, state->what, state->uses, at, reach, access_of(state, slot));
}

static bool check_unformatted(const binder *state, const ls_slot *slot, uint32_t needs_format) {
    return !(slot->unformatted & needs_format) ||
           LS_STREAM_FAIL(state->stream, LS_ERROR_UNSUPPORTED,
                          "%s: the device needs a format in the layout(...) of '%s'", state->what,
                          slot->name);
}

static bool bind_texels(const binder *state, const ls_slot *slot, ls_binding *binding) {
    ls_stream *stream = state->stream;
    ls_buffer *buffer = binding->buffer;
    if (!buffer->texel_format || binding->offset ||
        (binding->size && binding->size != buffer->size))
        return LS_STREAM_FAIL(stream, LS_ERROR_INPUT,
                              "%s: '%s' needs the whole of a buffer that has a format", state->what,
                              slot->name);
    const ls_limits *limits = ls_limits_of(stream->object.device);
    size_t texels = buffer->size / ls_formats[buffer->texel_format].size;
    if (!ls_is_within(limits, LS_LIMIT_BUFFER_TEXELS, (double)texels)) {
        ls_error error;
        ls_fail_limit(limits, LS_LIMIT_BUFFER_TEXELS, (ls_place){0}, &error,
                      "%s: '%s' binds %zu texels", state->what, slot->name, texels);
        ls_stream_fail(stream, &error);
        return false;
    }
    if (!(buffer->texel_kinds >> slot->kind & 1))
        return LS_STREAM_FAIL(stream, LS_ERROR_UNSUPPORTED,
                              "%s: the device cannot give '%s' %zu bytes of %s texels", state->what,
                              slot->name, buffer->size, ls_formats[buffer->texel_format].name);
    binding->size = buffer->size;
    return check_unformatted(state, slot, buffer->needs_format) &&
           ls_stream_use_range(stream, state->what, state->uses, (ls_buffer_at){buffer},
                               buffer->size, access_of(state, slot));
}

// An image that is both sampled and stored to must be in the layout that allows both.
static ls_image_layout layout_for(const binder *state, const ls_image *image, bool storage) {
    ls_image_layout wanted = storage ? LS_IMAGE_LAYOUT_GENERAL : LS_IMAGE_LAYOUT_SAMPLED;
    for (size_t i = 0; state->is_lenient && i < state->uses->count; i++) {
        ls_use *use = &state->uses->items[i];
        if (use->resource == &image->object && use->layout != wanted)
            return use->layout = LS_IMAGE_LAYOUT_GENERAL;
    }
    return wanted;
}

static bool bind_image(const binder *state, const ls_slot *slot, const ls_binding *binding) {
    ls_stream *stream = state->stream;
    const ls_image *image = binding->image;
    bool storage = slot->kind == LS_SLOT_STORAGE_IMAGE;
    ls_error error;
    if (!ls_check_image_shape(&image->desc, image->extras.dimensions, slot, &error) ||
        (!state->is_lenient && !ls_check_image_format(&image->desc, slot, &error)))
        return LS_STREAM_FAIL(stream, LS_ERROR_INPUT, "%s: %s", state->what, error.message);
    if (storage && !(binding->image->allowed & LS_ACCESS_COMPUTE_WRITE))
        return LS_STREAM_FAIL(stream, LS_ERROR_UNSUPPORTED,
                              "%s: the device has no storage images of the format %s", state->what,
                              ls_formats[binding->image->desc.format].name);
    return check_unformatted(state, slot, image->needs_format) &&
           ls_stream_use(stream, state->what, state->uses, &binding->image->object,
                         access_of(state, slot), layout_for(state, image, storage));
}

static bool check_sampling(const binder *state, const ls_slot *slot, const ls_binding *binding) {
    const ls_sampler_state *sampler = &binding->sampler->state;
    bool blends = sampler->magnify == LS_FILTER_LINEAR || sampler->minify == LS_FILTER_LINEAR ||
                  sampler->between_levels == LS_FILTER_LINEAR;
    const char *problem = NULL;
    if (!state->is_lenient && slot->shadow != (sampler->compare != LS_COMPARE_NONE))
        problem = "a shadow sampler needs a comparison, and no other kind may have one";
    else if (slot->texel_scalar != LS_SCALAR_F32 && blends)
        problem = "integers cannot be filtered, so it needs the filter nearest";
    if (problem)
        return LS_STREAM_FAIL(state->stream, LS_ERROR_INPUT, "%s: '%s': %s", state->what,
                              slot->name, problem);
    return !blends || sampler->compare || binding->image->can_be_filtered ||
           LS_STREAM_FAIL(state->stream, LS_ERROR_UNSUPPORTED,
                          "%s: the device cannot filter the %s image '%s' linearly; use the filter "
                          "nearest",
                          state->what, ls_formats[binding->image->desc.format].name,
                          binding->image->object.label);
}

static bool bind_slot(const binder *state, const ls_pipeline_slot *wanted,
                      const ls_arguments *given, ls_binding *bound) {
    const ls_slot *slot = &wanted->slot;
    for (size_t i = 0; i < given->binding_count; i++) {
        const ls_binding *binding = &given->bindings[i];
        if (binding->set == slot->set && binding->binding == slot->binding &&
            binding->element == wanted->element)
            *bound = *binding;
    }
    bool texels = ls_slot_is_texel_buffer(slot->kind);
    bool buffer = texels || ls_slot_is_buffer(slot->kind),
         image = !buffer && slot->kind != LS_SLOT_SAMPLER;
    bool sampler = slot->kind == LS_SLOT_SAMPLER || slot->kind == LS_SLOT_IMAGE_AND_SAMPLER;
    const char *missing = buffer && !bound->buffer     ? "a buffer"
                          : image && !bound->image     ? "an image"
                          : sampler && !bound->sampler ? "a sampler"
                                                       : NULL;
    if (missing)
        return LS_STREAM_FAIL(state->stream, LS_ERROR_INPUT,
                              "%s: '%s' at set %u, binding %u needs %s", state->what, slot->name,
                              slot->set, slot->binding, missing);
    return (!buffer || (texels ? bind_texels : bind_buffer)(state, slot, bound)) &&
           (!image || bind_image(state, slot, bound)) &&
           (!sampler || ls_stream_hold(state->stream, state->what, &bound->sampler->object)) &&
           (!sampler || !image || check_sampling(state, slot, bound));
}

static bool use_addressed(const binder *state, const ls_pipeline *pipeline,
                          const ls_arguments *given, ls_bound_arguments *bound) {
    ls_stream *stream = state->stream;
    ls_buffer *buffers[LS_MAX_ADDRESSED];
    size_t count = 0;
    for (size_t i = 0; i < given->binding_count; i++) {
        ls_buffer *buffer = given->bindings[i].buffer;
        if (given->bindings[i].set != LS_BY_ADDRESS)
            continue;
        if (count == LS_MAX_ADDRESSED)
            return LS_STREAM_FAIL(stream, LS_ERROR_UNSUPPORTED,
                                  "%s: more than the limit of %d buffers are reached by address",
                                  state->what, LS_MAX_ADDRESSED);
        ls_slot use = {.reads = true, .writes = pipeline->writes_by_address};
        if (!ls_stream_use_range(stream, state->what, state->uses, (ls_buffer_at){buffer}, 0,
                                 access_of(state, &use)))
            return false;
        if (!buffer->is_addressable)
            return LS_STREAM_FAIL(stream, LS_ERROR_INPUT, "%s: the buffer '%s' has no address",
                                  state->what, buffer->object.label);
        buffers[count++] = buffer;
    }
    bound->addressed_count = count;
    bound->addressed = count ? ls_stream_keep(stream, buffers, count * sizeof(ls_buffer *)) : NULL;
    return !count || bound->addressed;
}

bool ls_stream_bind(ls_stream *stream, ls_pipeline *pipeline, const ls_arguments *given,
                    ls_series series, ls_uses *uses, ls_bound_arguments *bound) {
    binder state = {
        stream, pipeline->object.label, pipeline->is_compute, pipeline->is_lenient, series, uses};
    size_t push_size = given->push ? given->push_size : 0;
    if (series.count > 1 ? push_size != pipeline->push_size
                         : push_size < pipeline->push_size && !pipeline->is_lenient)
        return LS_STREAM_FAIL(stream, LS_ERROR_INPUT,
                              "%s: the shaders take %u bytes of push constants, and %zu were given",
                              state.what, pipeline->push_size, push_size);
    ls_binding *bindings = ls_stream_keep(stream, NULL, pipeline->slot_count * sizeof *bindings);
    bound->bindings = bindings;
    void *push = ls_stream_keep(stream, NULL, pipeline->push_size);
    if (!bindings || !push)
        return false;
    if (push_size)
        memcpy(push, given->push, LS_MIN(push_size, pipeline->push_size));
    bound->push = series.count > 1 && push_size ? given->push : push;
    for (size_t i = 0; i < pipeline->slot_count; i++)
        if (!bind_slot(&state, &pipeline->slots[i], given, &bindings[i]))
            return false;
    return use_addressed(&state, pipeline, given, bound);
}
