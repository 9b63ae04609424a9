#include "backend/formats.h"

#include "backend/format_list.h"

#include <string.h>

#define SCALAR(encoding, is_wide)                                                                  \
    ((encoding) == LS_ENCODING_UINT   ? ((is_wide) ? LS_SCALAR_U64 : LS_SCALAR_U32)                \
     : (encoding) == LS_ENCODING_SINT ? ((is_wide) ? LS_SCALAR_I64 : LS_SCALAR_I32)                \
                                      : ((is_wide) ? LS_SCALAR_F64 : LS_SCALAR_F32))
#define LAYOUT(...) __VA_ARGS__
#define IS_WIDE(channels, size, ...) ((size) == 8 * (channels))

// clang-format off
#define COLOR_ROW(name, vulkan_name, encoding, is_srgb, layout)                                    \
    {name, #vulkan_name, LAYOUT layout, LS_ENCODING_##encoding,                                    \
     SCALAR(LS_ENCODING_##encoding, IS_WIDE layout), is_srgb},
#define DEPTH_ROW(name, vulkan_name, encoding, bits, has_stencil)                                  \
    {name, #vulkan_name, 1, (bits) == 24 ? 4 : (bits) / 8, {{0, bits}}, LS_ENCODING_##encoding,    \
     SCALAR(LS_ENCODING_##encoding, false), .depth = (bits) > 8, .stencil = (has_stencil)},
#define OWN_COLOR(own, ...) [LS_FORMAT_##own] = COLOR_ROW(__VA_ARGS__)
#define OWN_DEPTH(own, ...) [LS_FORMAT_##own] = DEPTH_ROW(__VA_ARGS__)
#define COLOR(name, ...) COLOR_ROW(#name, name, __VA_ARGS__)
#define DEPTH(name, ...) DEPTH_ROW(#name, name, __VA_ARGS__)

// A public format comes again among Vulkan's, in a row that no name leads to.
const ls_format_info ls_formats[] = {
    [LS_FORMAT_NONE] = {"none", ""},
    LS_EACH_PUBLIC_FORMAT(OWN_COLOR, OWN_DEPTH)
    LS_EACH_VULKAN_FORMAT(COLOR, DEPTH)
};
// clang-format on

const size_t ls_format_rows = LS_COUNT(ls_formats);

ls_format ls_format_named(const char *name) {
    for (size_t row = 0; row < ls_format_rows; row++)
        if (strcmp(ls_formats[row].vulkan_name, name) == 0)
            return (ls_format)row;
    return LS_FORMAT_NONE;
}

ls_format ls_format_of_vector(ls_scalar scalar, uint32_t channels) {
    for (ls_format format = LS_FORMAT_R32F; format <= LS_FORMAT_RGBA32I; format++)
        if (ls_formats[format].scalar == scalar && ls_formats[format].channels == channels)
            return format;
    return LS_FORMAT_NONE;
}

ls_scalar ls_format_scalar_for(ls_scalar in_shader) {
    switch (in_shader) {
    case LS_SCALAR_F16: return LS_SCALAR_F32;
    case LS_SCALAR_I16: return LS_SCALAR_I32;
    case LS_SCALAR_U16: return LS_SCALAR_U32;
    default: return in_shader;
    }
}

uint32_t ls_attribute_alignment(ls_format format) {
    const ls_format_info *info = &ls_formats[format];
    return info->size / (strstr(info->vulkan_name, "_PACK") ? 1 : info->channels);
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

bool ls_blend_reads_second_color(const ls_color_state *color) {
    ls_blend_factor first = LS_FACTOR_SRC1_COLOR;
    return color->blend && (color->color.src >= first || color->color.dst >= first ||
                            color->alpha.src >= first || color->alpha.dst >= first);
}
