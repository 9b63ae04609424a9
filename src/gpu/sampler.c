// Making and destroying samplers. A backend sees only their whole state.
#include "gpu/device.h"

enum { BEYOND_EVERY_LEVEL = 1000 };

// Coordinates in texels rule out all that needs a level of detail, or a period to repeat by.
static void restrict_to_texels(ls_sampler_state *state) {
    state->minify = state->magnify;
    state->between_levels = LS_FILTER_NEAREST;
    state->least_level = state->greatest_level = 0;
    state->compare = LS_COMPARE_NONE;
    for (size_t axis = 0; axis < 2; axis++)
        if (state->wraps[axis] != LS_WRAP_BORDER)
            state->wraps[axis] = LS_WRAP_CLAMP;
}

static bool check_sampler(const ls_sampler *sampler, ls_error *error) {
    const ls_sampler_state *state = &sampler->state;
    for (size_t axis = 0; axis < LS_COUNT(state->wraps); axis++)
        if (state->wraps[axis] == LS_WRAP_MIRROR_ONCE &&
            !ls_require_offer(sampler->object.device, "samplerMirrorClampToEdge", error))
            return false;
    return state->least_level <= state->greatest_level ||
           LS_FAIL(error, LS_ERROR_INPUT, "the sampler '%s' has its least level above its greatest",
                   sampler->object.label);
}

ls_sampler *ls_sampler_create_with(ls_device *device, const char *label,
                                   const ls_sampler_state *state, ls_error *error) {
    ls_sampler *sampler =
        ls_object_create(device, LS_OBJECT_SAMPLER, sizeof *sampler, label, error);
    if (!sampler)
        return NULL;
    sampler->state = *state;
    if (state->is_unnormalized)
        restrict_to_texels(&sampler->state);
    if (check_sampler(sampler, error) &&
        device->backend->create_sampler(device->driver, sampler, error))
        return sampler;
    ls_sampler_destroy(sampler);
    return NULL;
}

static ls_border border_of(const ls_sampler_desc *desc) {
    const ls_format_info *format = &ls_formats[desc->format];
    if (format->depth || desc->compare)
        return LS_BORDER_WHITE;
    return format->scalar == LS_SCALAR_I32 || format->scalar == LS_SCALAR_U32
               ? LS_BORDER_TRANSPARENT_INTEGER
               : LS_BORDER_TRANSPARENT;
}

ls_sampler *ls_sampler_create(ls_device *device, const ls_sampler_desc *desc, ls_error *error) {
    if (!ls_check_sampler_enumerators(desc, error))
        return NULL;
    ls_sampler_state state = {.magnify = desc->filter,
                              .minify = desc->filter,
                              .between_levels = desc->filter,
                              .wraps = {desc->wrap, desc->wrap, desc->wrap},
                              .border = border_of(desc),
                              .greatest_level = BEYOND_EVERY_LEVEL,
                              .compare = desc->compare};
    return ls_sampler_create_with(device, desc->label, &state, error);
}

void ls_sampler_destroy(ls_sampler *sampler) {
    ls_object_release((ls_object *)sampler);
}
