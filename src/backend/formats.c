#include "backend/formats.h"

// clang-format off
const ls_format_info ls_formats[LS_FORMAT_COUNT] = {
    [LS_FORMAT_NONE]       = {"none",       0, 0,  LS_ENCODING_UNORM8,  LS_SCALAR_OTHER, false, false},
    [LS_FORMAT_R8]         = {"r8",         1, 1,  LS_ENCODING_UNORM8,  LS_SCALAR_F32, false, false},
    [LS_FORMAT_RG8]        = {"rg8",        2, 2,  LS_ENCODING_UNORM8,  LS_SCALAR_F32, false, false},
    [LS_FORMAT_RGBA8]      = {"rgba8",      4, 4,  LS_ENCODING_UNORM8,  LS_SCALAR_F32, false, false},
    [LS_FORMAT_RGBA8_SRGB] = {"rgba8_srgb", 4, 4,  LS_ENCODING_UNORM8,  LS_SCALAR_F32, false, false},
    [LS_FORMAT_R16F]       = {"r16f",       1, 2,  LS_ENCODING_FLOAT16, LS_SCALAR_F32, false, false},
    [LS_FORMAT_RG16F]      = {"rg16f",      2, 4,  LS_ENCODING_FLOAT16, LS_SCALAR_F32, false, false},
    [LS_FORMAT_RGBA16F]    = {"rgba16f",    4, 8,  LS_ENCODING_FLOAT16, LS_SCALAR_F32, false, false},
    [LS_FORMAT_R32F]       = {"r32f",       1, 4,  LS_ENCODING_FLOAT32, LS_SCALAR_F32, false, false},
    [LS_FORMAT_RG32F]      = {"rg32f",      2, 8,  LS_ENCODING_FLOAT32, LS_SCALAR_F32, false, false},
    [LS_FORMAT_RGB32F]     = {"rgb32f",     3, 12, LS_ENCODING_FLOAT32, LS_SCALAR_F32, false, false},
    [LS_FORMAT_RGBA32F]    = {"rgba32f",    4, 16, LS_ENCODING_FLOAT32, LS_SCALAR_F32, false, false},
    [LS_FORMAT_R32U]       = {"r32u",       1, 4,  LS_ENCODING_UINT32,  LS_SCALAR_U32, false, false},
    [LS_FORMAT_RG32U]      = {"rg32u",      2, 8,  LS_ENCODING_UINT32,  LS_SCALAR_U32, false, false},
    [LS_FORMAT_RGB32U]     = {"rgb32u",     3, 12, LS_ENCODING_UINT32,  LS_SCALAR_U32, false, false},
    [LS_FORMAT_RGBA32U]    = {"rgba32u",    4, 16, LS_ENCODING_UINT32,  LS_SCALAR_U32, false, false},
    [LS_FORMAT_R32I]       = {"r32i",       1, 4,  LS_ENCODING_INT32,   LS_SCALAR_I32, false, false},
    [LS_FORMAT_RG32I]      = {"rg32i",      2, 8,  LS_ENCODING_INT32,   LS_SCALAR_I32, false, false},
    [LS_FORMAT_RGB32I]     = {"rgb32i",     3, 12, LS_ENCODING_INT32,   LS_SCALAR_I32, false, false},
    [LS_FORMAT_RGBA32I]    = {"rgba32i",    4, 16, LS_ENCODING_INT32,   LS_SCALAR_I32, false, false},
    [LS_FORMAT_D32]        = {"d32",        1, 4,  LS_ENCODING_FLOAT32, LS_SCALAR_F32, true,  false},
    [LS_FORMAT_D32_S8]     = {"d32_s8",     1, 4,  LS_ENCODING_FLOAT32, LS_SCALAR_F32, true,  true},
};
// clang-format on

ls_format ls_format_of_vector(ls_scalar scalar, uint32_t channels) {
    for (ls_format format = LS_FORMAT_R32F; format <= LS_FORMAT_RGBA32I; format++)
        if (ls_formats[format].scalar == scalar && ls_formats[format].channels == channels)
            return format;
    return LS_FORMAT_NONE;
}

size_t ls_image_bytes(const ls_image_desc *desc) {
    return (size_t)desc->width * desc->height * ls_image_layers(desc) *
           ls_formats[desc->format].size;
}

uint32_t ls_image_levels(const ls_image_desc *desc) {
    uint32_t levels = 1;
    for (uint32_t side = LS_MAX(desc->width, desc->height); desc->mipmaps && side > 1; side /= 2)
        levels++;
    return levels;
}

static const char *misfit(const ls_image_desc *image, const ls_slot *slot) {
    const ls_format_info *format = &ls_formats[image->format];
    if (slot->cube != image->cube)
        return "only one of them is a cube map";
    if (slot->multisampled != (image->samples > 1))
        return "only one of them is multisampled";
    if (slot->texel_scalar != format->scalar)
        return "floats need sampler2D or image2D, and integers their forms with u or i in front";
    if (slot->shadow && !format->depth)
        return "a shadow sampler needs a depth image";
    if (slot->kind == LS_SLOT_STORAGE_IMAGE && slot->texel_format &&
        slot->texel_format != image->format)
        return "the format in its layout(...) must be the image's";
    return NULL;
}

bool ls_check_image_fits_slot(const ls_image_desc *image, const ls_slot *slot, ls_error *error) {
    const char *why = misfit(image, slot);
    return !why || LS_FAIL(error, LS_ERROR_INPUT, "'%s' cannot take the %s image '%s': %s",
                           slot->name, ls_formats[image->format].name, image->label, why);
}

static bool check_varying(const ls_shader *shader, const ls_varying *varying, ls_format format,
                          const char *counterpart, ls_error *error) {
    if (ls_formats[format].scalar == varying->scalar)
        return true;
    return LS_FAIL_AT(error, ls_shader_place(shader, varying->name),
                      "'%s' is %s, but the format of the %s at location %u is %s", varying->name,
                      ls_glsl_type_name(varying->scalar, varying->rows, 1).text, counterpart,
                      varying->location, ls_formats[format].name);
}

static const char *target_problem(const ls_graphics_desc *desc) {
    const ls_format_info *depth = &ls_formats[desc->depth_format];
    if (!desc->colors[0].format && !desc->depth_format)
        return "a draw needs a colour target or a depth target";
    if (desc->depth_format && !depth->depth)
        return "the depth target needs a depth format";
    if (!desc->depth_format && (desc->depth.test || desc->depth.write))
        return "a depth test needs a depth target";
    if (!depth->stencil && (desc->front_stencil.test || desc->back_stencil.test))
        return "a stencil test needs a depth target of the format d32_s8";
    for (size_t i = 0; i < LS_MAX_COLOR_TARGETS && desc->colors[i].format; i++) {
        const ls_format_info *color = &ls_formats[desc->colors[i].format];
        if (color->depth)
            return "a depth image cannot be a colour target";
        if (desc->colors[i].blend && color->scalar != LS_SCALAR_F32)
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

bool ls_check_formats_fit_shaders(const ls_graphics_desc *desc, ls_error *error) {
    const char *problem = target_problem(desc);
    if (problem)
        return LS_FAIL(error, LS_ERROR_INPUT, "%s", problem);
    for (size_t i = 0; i < desc->vertex->input_count; i++) {
        const ls_varying *input = &desc->vertex->inputs[i];
        ls_format format = input->location < LS_MAX_ATTRIBUTES
                               ? desc->attributes[input->location].format
                               : LS_FORMAT_NONE;
        if (!check_varying(desc->vertex, input, format, "attribute", error))
            return false;
    }
    for (size_t i = 0; desc->fragment && i < desc->fragment->output_count; i++) {
        const ls_varying *output = &desc->fragment->outputs[i];
        if (output->location < LS_MAX_COLOR_TARGETS && desc->colors[output->location].format &&
            !check_output(desc->fragment, output, &desc->colors[output->location], error))
            return false;
    }
    return true;
}

bool ls_blend_reads_second_color(const ls_color_state *color) {
    ls_blend_factor first = LS_FACTOR_SRC1_COLOR;
    return color->blend && (color->color.src >= first || color->color.dst >= first ||
                            color->alpha.src >= first || color->alpha.dst >= first);
}
