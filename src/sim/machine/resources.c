// Buffers and images: their memory, and their texels as a shader sees them.
#include "sim/machine/resources.h"

#include "base/srgb.h"

#include <stdlib.h>
#include <string.h>

// No shader type holds a 64-bit channel of an image.
static bool shaders_can_read(ls_format format) {
    return ls_scalar_size(ls_formats[format].scalar) == 4;
}

// As on a GPU, a store moves a power of two of bytes, and converts nothing to sRGB.
static bool shaders_can_write(ls_format format) {
    const ls_format_info *info = &ls_formats[format];
    return shaders_can_read(format) && ls_format_is_color(format) && !info->is_srgb &&
           !(info->size & (info->size - 1));
}

bool ls_sim_create_buffer(ls_driver *driver, ls_buffer *buffer, ls_error *error) {
    (void)driver;
    ls_format format = buffer->texel_format;
    if (shaders_can_read(format) && ls_format_is_color(format))
        buffer->texel_kinds = 1U << LS_SLOT_UNIFORM_TEXELS | (uint32_t)shaders_can_write(format)
                                                                 << LS_SLOT_STORAGE_TEXELS;
    buffer->object.native = malloc(LS_MAX(buffer->size, 1));
    buffer->mapping = buffer->mapped ? buffer->object.native : NULL;
    return buffer->object.native ||
           LS_FAIL(error, LS_ERROR_OUT_OF_MEMORY, "there is no memory for the buffer '%s'",
                   buffer->object.label);
}

static sim_image lay_out(const ls_image *image) {
    const ls_format_info *format = &ls_formats[image->desc.format];
    sim_image layout = {image->extras.levels};
    for (uint32_t i = 0; i < layout.level_count; i++) {
        ls_extent size = ls_level_extent(image, i);
        layout.levels[i] = (sim_level){size.width, size.height, size.layers, layout.size};
        layout.size +=
            (size_t)size.width * size.height * size.layers * image->desc.samples * format->size;
    }
    for (size_t byte = 0; byte < LS_COUNT(layout.colors); byte++) {
        double plain = layout.alphas[byte] = (double)byte / UINT8_MAX;
        layout.colors[byte] = format->is_srgb ? ls_srgb_decode(plain) : plain;
    }
    return layout;
}

bool ls_sim_create_image(ls_driver *driver, ls_image *image, ls_error *error) {
    (void)driver;
    const ls_image_desc *desc = &image->desc;
    const ls_format_info *format = &ls_formats[desc->format];
    sim_image layout = lay_out(image);
    if (layout.size > INT32_MAX) // shaders address it in 32 bits
        return LS_FAIL(error, LS_ERROR_UNSUPPORTED,
                       "the image '%s' is past the simulator's limit of 2 GiB", desc->label);
    size_t stencil_size = format->depth && format->stencil ? layout.size / format->size : 0;
    sim_image *native = image->object.native =
        calloc(1, sizeof layout + layout.size + stencil_size);
    if (!native)
        return LS_FAIL(error, LS_ERROR_OUT_OF_MEMORY, "there is no memory for the image '%s'",
                       desc->label);
    *native = layout;
    native->bytes = (char *)(native + 1);
    if (format->stencil) // after the depths, if there are any
        native->stencil = (uint8_t *)native->bytes + (format->depth ? layout.size : 0);
    image->allowed = shaders_can_write(desc->format) ? UINT32_MAX
                     : shaders_can_read(desc->format)
                         ? ~(uint32_t)(LS_ACCESS_COMPUTE_WRITE | LS_ACCESS_DRAW_WRITE)
                         : LS_ACCESS_COPY_READ | LS_ACCESS_COPY_WRITE;
    image->can_be_filtered = true;
    return true;
}

void ls_sim_view_texels(sim_texel_view *view, ls_buffer *buffer) {
    uint32_t texels = (uint32_t)(buffer->size / ls_formats[buffer->texel_format].size);
    view->image = (ls_image){{LS_OBJECT_IMAGE, .native = &view->native},
                             {buffer->object.label, texels, 1, buffer->texel_format, 1},
                             {1, 1, 1}};
    view->native = lay_out(&view->image);
    view->native.levels[0].width = texels; // unlike an image, it may be empty
    view->native.bytes = buffer->object.native;
}

void ls_sim_decode_texel(ls_format format, const void *bytes, double texel[4]) {
    ls_texel_load(format, bytes, texel);
    for (size_t c = 0; ls_formats[format].is_srgb && c < 3; c++)
        texel[c] = ls_srgb_decode(texel[c]);
}

void ls_sim_store_texel(const ls_image *image, sim_texel_at at, const double texel[4]) {
    double stored[4] = {texel[0], texel[1], texel[2], texel[3]};
    for (size_t c = 0; ls_formats[image->desc.format].is_srgb && c < 3; c++)
        stored[c] = ls_srgb_encode(texel[c]);
    ls_texel_store(image->desc.format, ls_sim_texel(image, at), stored);
}
