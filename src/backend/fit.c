// Whether images, attributes and targets fit what shaders declare.
#include "backend/formats.h"

enum { WIDEST_STRIDE = 2048 }; // that Vulkan promises on every device

static const char *shape_misfit(const ls_image_desc *image, uint32_t dimensions,
                                const ls_slot *slot) {
    if (ls_slot_is_texel_buffer(slot->kind))
        return "it reads a buffer of texels";
    if (slot->dimensions != dimensions)
        return "they differ in their number of dimensions";
    if (slot->cube != image->cube)
        return "only one of them is a cube map";
    if (slot->multisampled != (image->samples > 1))
        return "only one of them is multisampled";
    return NULL;
}

static const char *format_misfit(const ls_image_desc *image, const ls_slot *slot) {
    const ls_format_info *format = &ls_formats[image->format];
    if (slot->texel_scalar != format->scalar)
        return "floats need sampler2D or image2D, and integers their forms with u or i in front";
    if (slot->shadow && !format->depth)
        return "a shadow sampler needs a depth image";
    if (slot->has_format && slot->texel_format != image->format)
        return "the format in its layout(...) must be the image's";
    return NULL;
}

static bool check_misfit(const ls_image_desc *image, const ls_slot *slot, const char *why,
                         ls_error *error) {
    return !why || LS_FAIL(error, LS_ERROR_INPUT, "'%s' cannot take the %s image '%s': %s",
                           slot->name, ls_formats[image->format].name, image->label, why);
}

bool ls_check_image_shape(const ls_image_desc *image, uint32_t dimensions, const ls_slot *slot,
                          ls_error *error) {
    return check_misfit(image, slot, shape_misfit(image, dimensions, slot), error);
}

bool ls_check_image_format(const ls_image_desc *image, const ls_slot *slot, ls_error *error) {
    return check_misfit(image, slot, format_misfit(image, slot), error);
}

bool ls_check_image_fits_slot(const ls_image_desc *image, const ls_slot *slot, ls_error *error) {
    return ls_check_image_shape(image, 2, slot, error) && ls_check_image_format(image, slot, error);
}

static bool check_varying(const ls_shader *shader, const ls_varying *varying, ls_format format,
                          const char *counterpart, ls_error *error) {
    if (ls_formats[format].scalar == ls_format_scalar_for(varying->scalar))
        return true;
    return LS_FAIL_AT(error, ls_shader_place(shader, varying->name),
                      "'%s' is %s, but the format of the %s at location %u is %s", varying->name,
                      ls_glsl_type_name(varying->scalar, varying->rows, 1).text, counterpart,
                      varying->location, ls_formats[format].name);
}

// Vulkan allows these, and does nothing.
static const char *idle_state(const ls_graphics_desc *desc) {
    if (!desc->colors[0].format && !desc->depth_format)
        return "a draw needs a colour target or a depth target";
    if (!desc->depth_format && (desc->depth.test || desc->depth.write))
        return "a depth test needs a depth target";
    if (!ls_formats[desc->depth_format].stencil &&
        (desc->front_stencil.test || desc->back_stencil.test))
        return "a stencil test needs a depth target of the format d32_s8";
    return NULL;
}

static const char *target_problem(const ls_graphics_desc *desc) {
    if (desc->depth_format && ls_format_is_color(desc->depth_format))
        return "the depth target needs a depth format";
    for (size_t i = 0; i < LS_MAX_COLOR_TARGETS; i++) {
        const ls_color_state *color = &desc->colors[i];
        if (!ls_format_is_color(color->format))
            return "a depth image cannot be a colour target";
        if (color->format && color->blend && ls_formats[color->format].scalar != LS_SCALAR_F32)
            return "a target of integers cannot be blended";
    }
    return NULL;
}

static bool is_source_alpha(ls_blend_factor factor) {
    return factor == LS_FACTOR_SRC_ALPHA || factor == LS_FACTOR_ONE_MINUS_SRC_ALPHA ||
           factor == LS_FACTOR_SRC_ALPHA_SATURATE;
}

static bool check_output(const ls_shader *fragment, const ls_varying *output,
                         const ls_color_state *target, ls_error *error) {
    if (target->blend && output->component + output->rows < 4 &&
        (is_source_alpha(target->color.src) || is_source_alpha(target->color.dst)))
        return LS_FAIL_AT(error, ls_shader_place(fragment, output->name),
                          "this draw blends by alpha, so '%s' must be a vec4", output->name);
    return check_varying(fragment, output, target->format, "target", error);
}

static ls_format attribute_for(const ls_graphics_desc *desc, const ls_varying *input) {
    return input->location < LS_MAX_ATTRIBUTES ? desc->attributes[input->location].format
                                               : LS_FORMAT_NONE;
}

static bool check_strides(const ls_graphics_desc *desc, ls_error *error) {
    for (size_t location = 0; location < LS_MAX_ATTRIBUTES; location++) {
        const ls_attribute *attribute = &desc->attributes[location];
        if (!attribute->format)
            continue;
        uint32_t unit = ls_attribute_alignment(attribute->format);
        if (attribute->stride > WIDEST_STRIDE)
            return LS_FAIL(error, LS_ERROR_INPUT,
                           "the attribute at location %zu has a stride of %u bytes, past the limit "
                           "of %d",
                           location, attribute->stride, WIDEST_STRIDE);
        if (attribute->stride % unit)
            return LS_FAIL(error, LS_ERROR_INPUT,
                           "the attribute at location %zu has a stride of %u bytes, which must be "
                           "a multiple of %u",
                           location, attribute->stride, unit);
    }
    return true;
}

bool ls_check_formats_can_run(const ls_graphics_desc *desc, ls_error *error) {
    const char *problem = target_problem(desc);
    if (problem)
        return LS_FAIL(error, LS_ERROR_INPUT, "%s", problem);
    for (size_t i = 0; i < desc->vertex->input_count; i++) {
        const ls_varying *input = &desc->vertex->inputs[i];
        ls_format format = attribute_for(desc, input);
        bool is_fed = format && (ls_scalar_size(input->scalar) == 8) ==
                                    (ls_scalar_size(ls_formats[format].scalar) == 8);
        if (input->used && !is_fed &&
            !check_varying(desc->vertex, input, format, "attribute", error))
            return false;
    }
    return check_strides(desc, error);
}

bool ls_check_formats_fit_shaders(const ls_graphics_desc *desc, ls_error *error) {
    const char *problem = target_problem(desc);
    problem = problem ? problem : idle_state(desc);
    if (problem)
        return LS_FAIL(error, LS_ERROR_INPUT, "%s", problem);
    for (size_t i = 0; i < desc->vertex->input_count; i++) {
        const ls_varying *input = &desc->vertex->inputs[i];
        if (!check_varying(desc->vertex, input, attribute_for(desc, input), "attribute", error))
            return false;
    }
    for (size_t i = 0; desc->fragment && i < desc->fragment->output_count; i++) {
        const ls_varying *output = &desc->fragment->outputs[i];
        if (output->location < LS_MAX_COLOR_TARGETS && desc->colors[output->location].format &&
            !check_output(desc->fragment, output, &desc->colors[output->location], error))
            return false;
    }
    return check_strides(desc, error);
}
