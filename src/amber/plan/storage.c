// To a script, a buffer and an image are one thing, which it may draw to and then read as numbers.
// A device keeps them apart. So each has a buffer here, level after level, and an image for each
// way in which it is bound; and the plan copies between them when one has fallen behind.
#include "amber/plan/plan.h"
#include "backend/formats.h"

#include <string.h>

enum { PLANE_ALIGNMENT = 96 }; // a multiple of every texel's size, and of 4

static uint32_t halved(uint32_t side, uint32_t level) {
    return LS_MAX(side >> level, 1);
}

static size_t texels_in(const amber_buffer *buffer, uint32_t level) {
    return level ? (size_t)halved(buffer->width, level) * halved(buffer->height, level) *
                       halved(buffer->depth, level)
                 : buffer->count;
}

static bool has_two_planes(const amber_buffer *buffer) {
    return ls_formats[buffer->type.format].depth && ls_formats[buffer->type.format].stencil;
}

// A level's stencil comes right after its depth.
static size_t offset_of(const amber_buffer *buffer, ls_image_plane plane) {
    size_t offset = 0, stride = amber_stride(&buffer->type);
    for (uint32_t level = 0; level < plane.level; level++)
        offset += ls_round_up(texels_in(buffer, level) * (stride + has_two_planes(buffer)) + 4,
                              PLANE_ALIGNMENT);
    return offset + (plane.is_stencil && has_two_planes(buffer)
                         ? ls_round_up(texels_in(buffer, plane.level) * stride, 4)
                         : 0);
}

size_t amber_first_level_bytes(const amber_buffer *buffer) {
    return has_two_planes(buffer) ? offset_of(buffer, (ls_image_plane){0, true}) + buffer->count
                                  : buffer->count * amber_stride(&buffer->type);
}

runner_id amber_add_buffer(amber_plan *plan, const char *label, const void *data, size_t size) {
    *LS_XAPPEND(&plan->arena, &plan->resources.buffers) =
        (runner_buffer_resource){{label, size, data}, plan->place};
    return (runner_id)plan->resources.buffers.count;
}

// Every level begins with the first level's data, as far as it reaches.
static bool declare_buffer(amber_plan *plan, const amber_buffer *buffer) {
    size_t stride = amber_stride(&buffer->type);
    size_t size = buffer->levels > 1 ? offset_of(buffer, (ls_image_plane){buffer->levels})
                                     : amber_first_level_bytes(buffer);
    char *data = buffer->data;
    if (data && size > buffer->data_count * stride) {
        if (!(data = ls_arena_try_alloc(&plan->arena, size, 1)))
            return LS_FAIL_MEMORY(plan->error);
        for (uint32_t level = 0; level < buffer->levels; level++)
            memcpy(data + offset_of(buffer, (ls_image_plane){level}), buffer->data,
                   LS_MIN(texels_in(buffer, level), buffer->data_count) * stride);
    }
    plan->place = buffer->named.place;
    runner_id id = amber_add_buffer(plan, buffer->named.name, data, size);
    if (buffer->is_texel_buffer)
        plan->resources.buffers.items[id - 1].extras.texel_format = buffer->type.format;
    return true;
}

bool amber_declare_buffers(amber_plan *plan) {
    const amber_names *buffers = &plan->script->buffers;
    plan->images = ls_xalloc(&plan->arena, buffers->count + 1, sizeof *plan->images);
    for (size_t i = 0; i < buffers->count; i++)
        if (!declare_buffer(plan, buffers->items[i]))
            return false;
    return true;
}

static void copy(amber_plan *plan, const amber_buffer *buffer, const amber_image *image,
                 runner_step_kind kind) {
    const ls_format_info *format = &ls_formats[buffer->type.format];
    uint32_t levels = plan->resources.images.items[image->id - 1].extras.levels;
    for (uint32_t level = 0; buffer->samples == 1 && level < levels; level++)
        for (int stencil = format->stencil && !format->depth; stencil <= format->stencil;
             stencil++) {
            runner_at at = {
                (runner_id)buffer->named.index + 1,
                offset_of(buffer, (ls_image_plane){image->first_level + level, stencil})};
            amber_add_step(plan,
                           (runner_step){kind, .transfer = {at, image->id, {level, stencil}}});
        }
}

runner_id amber_use_as_buffer(amber_plan *plan, const amber_buffer *buffer) {
    amber_images *images = &plan->images[buffer->named.index];
    for (amber_image *image = images->items; image < images->items + images->count; image++) {
        if (image->is_ahead)
            copy(plan, buffer, image, RUNNER_STEP_FROM_IMAGE);
        image->is_ahead = false;
    }
    return (runner_id)buffer->named.index + 1;
}

static amber_image *find_image(amber_plan *plan, const amber_buffer *buffer, uint32_t first_level,
                               runner_image_resource wanted) {
    amber_images *images = &plan->images[buffer->named.index];
    for (amber_image *image = images->items; image < images->items + images->count; image++) {
        const runner_image_resource *made = &plan->resources.images.items[image->id - 1];
        if (image->first_level == first_level && made->desc.width == wanted.desc.width &&
            made->desc.height == wanted.desc.height &&
            memcmp(&made->extras, &wanted.extras, sizeof wanted.extras) == 0)
            return image;
    }
    *LS_XAPPEND(&plan->arena, &plan->resources.images) = wanted;
    amber_image *image = LS_XAPPEND(&plan->arena, images);
    *image = (amber_image){(runner_id)plan->resources.images.count, first_level};
    return image;
}

runner_id amber_use_as_image(amber_plan *plan, const amber_binding *binding,
                             const amber_pipeline *target_of) {
    const amber_buffer *buffer = binding->buffer;
    uint32_t level = binding->level;
    if (!buffer->width || level >= buffer->levels) {
        (void)LS_FAIL_AT(plan->error, binding->place, "'%s' has no %s", buffer->named.name,
                         buffer->width ? "such level" : "WIDTH, and no pipeline draws to it");
        return 0;
    }
    runner_image_resource wanted = {
        {buffer->named.name, target_of ? target_of->width : halved(buffer->width, level),
         target_of ? target_of->height : halved(buffer->height, level), buffer->type.format,
         buffer->samples},
        buffer->named.place,
        {target_of ? 2 : buffer->dimensions, target_of ? 1 : halved(buffer->depth, level),
         target_of || binding->is_written ? 1 : buffer->levels - level}};
    amber_image *image = find_image(plan, buffer, level, wanted);
    if (!image->is_current) {
        amber_use_as_buffer(plan, buffer);
        copy(plan, buffer, image, RUNNER_STEP_TO_IMAGE);
        image->is_current = true;
    }
    return image->id;
}

void amber_note_write(amber_plan *plan, const amber_buffer *buffer, runner_id id) {
    amber_images *images = &plan->images[buffer->named.index];
    for (amber_image *image = images->items; image < images->items + images->count; image++) {
        image->is_ahead |= image->id == id;
        image->is_current &= image->id == id;
    }
}
