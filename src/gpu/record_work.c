// Recording the commands that run shaders: dispatches and draws.
#include "gpu/stream.h"

#include <assert.h>
#include <math.h>
#include <string.h>

static bool hold_pipeline(ls_stream *stream, const char *what, ls_pipeline *pipeline,
                          bool compute) {
    if (!ls_stream_hold(stream, what, (ls_object *)pipeline))
        return false;
    return pipeline->is_compute == compute ||
           LS_STREAM_FAIL(stream, LS_ERROR_INPUT, "%s: '%s' is not a %s pipeline", what,
                          pipeline->object.label, compute ? "compute" : "graphics");
}

// Indices and indirect counts lie at multiples of their size.
static bool use_numbers(ls_stream *stream, const char *what, ls_uses *uses, ls_buffer_at at,
                        size_t count, size_t size, uint32_t access) {
    if (at.offset % size)
        return LS_STREAM_FAIL(stream, LS_ERROR_INPUT, "%s: the offset %zu is not a multiple of %zu",
                              what, at.offset, size);
    return ls_stream_use_range(stream, what, uses, at, count * size, access);
}

void ls_dispatch(ls_stream *stream, const ls_dispatch_desc *desc) {
    if (!hold_pipeline(stream, "ls_dispatch", desc->pipeline, true))
        return;
    const char *what = desc->pipeline->object.label;
    const uint32_t *most = stream->object.device->info.limits.workgroup_count;
    ls_dispatch_command dispatch = {
        .pipeline = desc->pipeline,
        .groups = {desc->groups[0], LS_MAX(desc->groups[1], 1), LS_MAX(desc->groups[2], 1)},
        .indirect = desc->indirect,
    };
    for (size_t axis = 0; axis < 3; axis++)
        if (dispatch.groups[axis] > most[axis]) {
            (void)LS_STREAM_FAIL(
                stream, LS_ERROR_UNSUPPORTED,
                "%s: %u workgroups along %c, and the device allows %u (maxComputeWorkGroupCount)",
                what, dispatch.groups[axis], "xyz"[axis], most[axis]);
            return;
        }
    ls_uses uses;
    uses.count = 0;
    if (desc->indirect.buffer &&
        !use_numbers(stream, what, &uses, desc->indirect, 3, 4, LS_ACCESS_INDIRECT_READ))
        return;
    if (ls_stream_bind(stream, desc->pipeline, &desc->arguments, (ls_series){.count = 1}, &uses,
                       &dispatch.arguments) &&
        (desc->indirect.buffer || desc->groups[0]))
        ls_stream_append(stream, (ls_command){LS_COMMAND_DISPATCH, .dispatch = dispatch}, &uses);
}

static bool use_vertex_input(ls_stream *stream, const ls_draw_desc *desc, ls_uses *uses) {
    const char *what = desc->pipeline->object.label;
    bool indexed = desc->indices.buffer, direct = !desc->indirect.buffer;
    size_t end = direct ? (size_t)desc->first + desc->count : 0;
    for (size_t location = 0; location < LS_MAX_ATTRIBUTES; location++) {
        const ls_attribute *attribute = &desc->pipeline->graphics.attributes[location];
        if (!attribute->format)
            continue;
        if (!desc->attributes[location].buffer)
            return LS_STREAM_FAIL(stream, LS_ERROR_INPUT,
                                  "%s: the attribute at location %zu needs a buffer", what,
                                  location);
        size_t offset = desc->attributes[location].offset; // mostly 0, which needs no look-up
        if (offset && offset % ls_attribute_alignment(attribute->format))
            return LS_STREAM_FAIL(stream, LS_ERROR_INPUT,
                                  "%s: the attribute at location %zu has an offset of %zu bytes, "
                                  "which must be a multiple of %u",
                                  what, location, offset,
                                  ls_attribute_alignment(attribute->format));
        // Which vertices the indices or an indirect draw reach is known only on the device.
        size_t reached = !direct || desc->pipeline->is_lenient ? 0
                         : attribute->per_instance             ? desc->instances
                         : indexed                             ? 0
                                                               : end;
        size_t bytes =
            reached ? (reached - 1) * attribute->stride + ls_formats[attribute->format].size : 0;
        if (!ls_stream_use_range(stream, what, uses, desc->attributes[location], bytes,
                                 LS_ACCESS_VERTEX_READ))
            return false;
    }
    return (!indexed || use_numbers(stream, what, uses, desc->indices, end,
                                    desc->pipeline->extras.index_bytes, LS_ACCESS_VERTEX_READ)) &&
           (direct || use_numbers(stream, what, uses, desc->indirect, indexed ? 5 : 4, 4,
                                  LS_ACCESS_INDIRECT_READ));
}

static bool use_target(ls_stream *stream, ls_draw_command *draw, ls_uses *uses, ls_image *image,
                       ls_format format) {
    const ls_pipeline *pipeline = draw->desc.pipeline;
    const char *what = pipeline->object.label;
    ls_format given = image ? image->desc.format : LS_FORMAT_NONE;
    if (given != format)
        return LS_STREAM_FAIL(stream, LS_ERROR_INPUT,
                              "%s: the pipeline has a target of format %s where the draw has %s",
                              what, ls_formats[format].name, ls_formats[given].name);
    if (!image)
        return true;
    if (!draw->width) {
        draw->width = image->desc.width;
        draw->height = image->desc.height;
    }
    if (image->desc.width != draw->width || image->desc.height != draw->height ||
        image->desc.samples != pipeline->graphics.samples || image->desc.cube ||
        image->extras.dimensions != 2)
        return LS_STREAM_FAIL(stream, LS_ERROR_INPUT,
                              "%s: the target '%s' must be a 2D image of %ux%u with %u sample(s)",
                              what, image->object.label, draw->width, draw->height,
                              pipeline->graphics.samples);
    bool depth = !ls_format_is_color(format);
    return ls_stream_use(stream, what, uses, &image->object,
                         depth ? LS_ACCESS_DEPTH_TARGET : LS_ACCESS_COLOR_TARGET,
                         depth ? LS_IMAGE_LAYOUT_DEPTH_TARGET : LS_IMAGE_LAYOUT_COLOR_TARGET);
}

static bool use_targets(ls_stream *stream, ls_draw_command *draw, ls_uses *uses) {
    const ls_graphics_desc *state = &draw->desc.pipeline->graphics;
    for (size_t i = 0; i < LS_MAX_COLOR_TARGETS; i++)
        if (!use_target(stream, draw, uses, draw->desc.colors[i], state->colors[i].format))
            return false;
    return use_target(stream, draw, uses, draw->desc.depth, state->depth_format);
}

static bool is_zero(ls_rect rect) {
    return !rect.x && !rect.y && !rect.width && !rect.height;
}

// Those whose centres lie within it.
static ls_rect pixels_within(const float viewport[4]) {
    float top = fminf(viewport[1], viewport[1] + viewport[3]),
          bottom = fmaxf(viewport[1], viewport[1] + viewport[3]);
    int32_t x = (int32_t)ceilf(viewport[0] - 0.5F), y = (int32_t)ceilf(top - 0.5F);
    return (ls_rect){x, y, (uint32_t)((int32_t)ceilf(viewport[0] + viewport[2] - 0.5F) - x),
                     (uint32_t)((int32_t)ceilf(bottom - 0.5F) - y)};
}

static bool place_viewport(ls_stream *stream, ls_draw_command *draw) {
    const ls_pipeline_extras *extras = &draw->desc.pipeline->extras;
    ls_rect *viewport = &draw->desc.viewport;
    memcpy(draw->depth_range, extras->depth_range, sizeof draw->depth_range);
    if (extras->has_viewport) {
        memcpy(draw->viewport, extras->viewport, sizeof draw->viewport);
        *viewport = pixels_within(draw->viewport);
        return true;
    }
    *viewport = is_zero(*viewport) ? (ls_rect){0, 0, draw->width, draw->height} : *viewport;
    float exact[] = {(float)viewport->x, (float)viewport->y, (float)viewport->width,
                     (float)viewport->height};
    memcpy(draw->viewport, exact, sizeof exact);
    int64_t most = stream->object.device->info.limits.image_size;
    if (viewport->width && viewport->height && LS_MAX(viewport->width, viewport->height) <= most &&
        LS_MIN(viewport->x, viewport->y) >= -most && LS_MAX(viewport->x, viewport->y) < most)
        return true;
    return LS_STREAM_FAIL(stream, LS_ERROR_INPUT,
                          "%s: a viewport's sides must be 1 to %lld, and its corner as near to 0",
                          draw->desc.pipeline->object.label, (long long)most);
}

static uint32_t side_up_to(int64_t end, uint32_t most) {
    return (uint32_t)LS_MAX(LS_MIN(end, most), 1);
}

static bool cuts_pixels(const float viewport[4]) {
    for (size_t i = 0; i < 4; i++)
        if (viewport[i] != floorf(viewport[i]))
            return true;
    return false;
}

// NVIDIA's driver clips to a viewport that it has widened to whole pixels; a scissor is exact.
static bool clip_to_part_pixels(ls_stream *stream, ls_draw_command *draw) {
    const ls_pipeline *pipeline = draw->desc.pipeline;
    draw->desc.scissor = ls_overlap(draw->desc.scissor, draw->desc.viewport);
    return pipeline->graphics.samples == 1 ||
           LS_STREAM_FAIL(
               stream, LS_ERROR_UNSUPPORTED,
               "%s: with several samples a pixel, a viewport's edges must be whole numbers",
               pipeline->object.label);
}

static bool place_rectangles(ls_stream *stream, ls_draw_command *draw) {
    if (!place_viewport(stream, draw))
        return false;
    if (!draw->width) { // a draw without targets reaches as far as its viewport
        ls_rect viewport = draw->desc.viewport;
        uint32_t most = stream->object.device->info.limits.image_size;
        draw->width = side_up_to((int64_t)viewport.x + viewport.width, most);
        draw->height = side_up_to((int64_t)viewport.y + viewport.height, most);
    }
    ls_rect whole = {0, 0, draw->width, draw->height}, *scissor = &draw->desc.scissor;
    *scissor = is_zero(*scissor) ? whole : ls_overlap(*scissor, whole);
    return !cuts_pixels(draw->viewport) || clip_to_part_pixels(stream, draw);
}

static bool keep_meshes(ls_stream *stream, ls_draw_command *draw, const ls_draw_desc *given,
                        ls_series series, ls_uses *uses) {
    ls_draw_desc *meshes = ls_stream_keep(stream, given, series.mesh_count * sizeof *meshes);
    draw->meshes = meshes;
    draw->mesh_of = ls_stream_keep(stream, series.mesh_of, series.count);
    for (uint32_t i = 0; meshes && i < series.mesh_count; i++) {
        meshes[i].instances = draw->desc.instances;
        if (!use_vertex_input(stream, &meshes[i], uses))
            return false;
    }
    return meshes && draw->mesh_of;
}

void ls_draw_series(ls_stream *stream, const ls_draw_desc *meshes, ls_series series) {
    assert(series.mesh_count >= 1 && series.mesh_count <= LS_MAX_SERIES_MESHES);
    if (!hold_pipeline(stream, "ls_draw", meshes->pipeline, false) || !series.count)
        return;
    ls_draw_command *draw = ls_stream_keep(stream, NULL, sizeof *draw);
    if (!draw)
        return;
    draw->desc = *meshes;
    draw->desc.instances = LS_MAX(meshes->instances, 1);
    draw->series = series.count;
    draw->uniform_stride = series.stride;
    draw->strided = series.stride ? series.buffer : NULL;
    ls_uses uses;
    uses.count = 0;
    if (ls_stream_bind(stream, meshes->pipeline, &meshes->arguments, series, &uses,
                       &draw->arguments) &&
        keep_meshes(stream, draw, meshes, series, &uses) && use_targets(stream, draw, &uses) &&
        place_rectangles(stream, draw))
        ls_stream_append(stream, (ls_command){LS_COMMAND_DRAW, .draw = draw}, &uses);
}

void ls_draw(ls_stream *stream, const ls_draw_desc *desc) {
    ls_draw_series(stream, desc, (ls_series){.count = 1, .mesh_count = 1});
}
