// Recording the commands that run no shader: fills, copies, clears, mipmaps and resolves.
#include "gpu/stream.h"

#include <string.h>

void ls_fill(ls_stream *stream, ls_buffer_at to, size_t size, uint32_t word) {
    ls_uses uses;
    uses.count = 0;
    if (to.offset % 4 || size % 4)
        (void)LS_STREAM_FAIL(stream, LS_ERROR_INPUT,
                             "ls_fill: the offset %zu and the size %zu must be multiples of 4",
                             to.offset, size);
    else if (ls_stream_use_range(stream, "ls_fill", &uses, to, size, LS_ACCESS_COPY_WRITE) && size)
        ls_stream_append(stream, (ls_command){LS_COMMAND_FILL, .fill = {to, size, word}}, &uses);
}

void ls_copy(ls_stream *stream, ls_buffer_at from, ls_buffer_at to, size_t size) {
    ls_uses uses;
    uses.count = 0;
    if (!ls_stream_use_range(stream, "ls_copy", &uses, from, size, LS_ACCESS_COPY_READ) ||
        !ls_stream_use_range(stream, "ls_copy", &uses, to, size, LS_ACCESS_COPY_WRITE) || !size)
        return;
    if (from.buffer == to.buffer && from.offset < to.offset + size &&
        to.offset < from.offset + size)
        (void)LS_STREAM_FAIL(stream, LS_ERROR_INPUT, "ls_copy: the two ranges of '%s' overlap",
                             to.buffer->object.label);
    else
        ls_stream_append(stream, (ls_command){LS_COMMAND_COPY, .copy = {from, to, size}}, &uses);
}

static bool use_for_copy(ls_stream *stream, const char *what, ls_uses *uses, ls_image *image,
                         bool writes) {
    return ls_stream_use(stream, what, uses, (ls_object *)image,
                         writes ? LS_ACCESS_COPY_WRITE : LS_ACCESS_COPY_READ,
                         writes ? LS_IMAGE_LAYOUT_COPY_DESTINATION : LS_IMAGE_LAYOUT_COPY_SOURCE);
}

void ls_record_rows(ls_stream *stream, ls_command_kind kind, ls_rows_command rows) {
    const char *what = "an image transfer";
    bool to_image = kind == LS_COMMAND_WRITE_ROWS;
    ls_uses uses;
    uses.count = 0;
    if (use_for_copy(stream, what, &uses, rows.image, to_image) &&
        ls_stream_use_range(stream, what, &uses, rows.at, ls_rows_bytes(&rows),
                            to_image ? LS_ACCESS_COPY_READ : LS_ACCESS_COPY_WRITE))
        ls_stream_append(stream, (ls_command){kind, .rows = rows}, &uses);
}

static void copy_plane(ls_stream *stream, ls_command_kind kind, ls_image *image,
                       ls_image_plane plane, ls_buffer_at at) {
    if (!ls_stream_hold(stream, "an image transfer", (ls_object *)image))
        return;
    ls_rows_command rows = {image, .at = at, .plane = plane};
    const char *problem = NULL;
    if (image->desc.samples > 1)
        problem = "it is multisampled";
    else if (plane.level >= image->extras.levels)
        problem = "it has no such level";
    else if (plane.is_stencil && !ls_formats[image->desc.format].stencil)
        problem = "it has no stencil";
    else if (at.offset % 4 || at.offset % ls_rows_texel_size(&rows))
        problem = "the buffer's offset must be a multiple of 4 and of the texel's size";
    if (problem) {
        (void)LS_STREAM_FAIL(stream, LS_ERROR_INPUT, "the image '%s' cannot be copied: %s",
                             image->object.label, problem);
        return;
    }
    if (image->stand_in && !plane.is_stencil) {
        (void)LS_STREAM_FAIL(stream, LS_ERROR_UNSUPPORTED,
                             "the device lacks the format %s, so the depths of '%s' cannot be "
                             "copied as floats",
                             ls_formats[image->desc.format].vulkan_name, image->object.label);
        return;
    }
    ls_extent extent = ls_level_extent(image, plane.level);
    rows.row_count = extent.height;
    rows.layer_count = extent.layers;
    ls_record_rows(stream, kind, rows);
}

void ls_copy_to_image(ls_stream *stream, ls_buffer_at from, ls_image *to, ls_image_plane plane) {
    copy_plane(stream, LS_COMMAND_WRITE_ROWS, to, plane, from);
}

void ls_copy_from_image(ls_stream *stream, ls_image *from, ls_image_plane plane, ls_buffer_at to) {
    copy_plane(stream, LS_COMMAND_READ_ROWS, from, plane, to);
}

void ls_clear(ls_stream *stream, ls_image *image, const double value[4]) {
    ls_uses uses;
    uses.count = 0;
    ls_command command = {LS_COMMAND_CLEAR, .clear = {.image = image}};
    memcpy(command.clear.value, value, sizeof command.clear.value);
    if (use_for_copy(stream, "ls_clear", &uses, image, true))
        ls_stream_append(stream, command, &uses);
}

void ls_generate_mipmaps(ls_stream *stream, ls_image *image) {
    ls_uses uses;
    uses.count = 0;
    if (!ls_stream_use(stream, "ls_generate_mipmaps", &uses, (ls_object *)image,
                       LS_ACCESS_COPY_READ | LS_ACCESS_COPY_WRITE, LS_IMAGE_LAYOUT_GENERAL))
        return;
    for (uint32_t level = 1; level < ls_image_levels(&image->desc); level++)
        ls_stream_append(stream, (ls_command){LS_COMMAND_HALVE, .halve = {image, level}}, &uses);
}

void ls_resolve(ls_stream *stream, ls_image *from, ls_image *to) {
    ls_uses uses;
    uses.count = 0;
    if (!use_for_copy(stream, "ls_resolve", &uses, from, false) ||
        !use_for_copy(stream, "ls_resolve", &uses, to, true))
        return;
    const ls_image_desc *a = &from->desc, *b = &to->desc;
    if (a->samples == 1 || b->samples != 1 || a->width != b->width || a->height != b->height ||
        a->format != b->format || !ls_format_is_color(a->format))
        (void)LS_STREAM_FAIL(stream, LS_ERROR_INPUT,
                             "ls_resolve: '%s' must be a multisampled colour image, and '%s' a "
                             "plain one of its size and format",
                             a->label, b->label);
    else
        ls_stream_append(stream, (ls_command){LS_COMMAND_RESOLVE, .resolve = {from, to}}, &uses);
}

void ls_present(ls_stream *stream, ls_image *image, bool vsync) {
    ls_uses uses;
    uses.count = 0;
    if (use_for_copy(stream, "ls_present", &uses, image, false))
        ls_stream_append(stream, (ls_command){LS_COMMAND_PRESENT, .present = {image, vsync}},
                         &uses);
}
