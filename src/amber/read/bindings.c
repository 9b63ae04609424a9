// What a pipeline is given: BIND, VERTEX_DATA and INDEX_DATA.
#include "amber/read/reader.h"
#include "backend/formats.h"
#include "backend/objects.h"

typedef enum use {
    COLOR,
    DEPTH_STENCIL,
    RESOLVE,
    PUSH_CONSTANT,
    UNIFORM,
    UNIFORM_DYNAMIC,
    STORAGE,
    STORAGE_DYNAMIC,
    STORAGE_TEXELS,
    UNIFORM_TEXELS,
    STORAGE_IMAGE,
    SAMPLED_IMAGE,
    COMBINED,
} use;

#define USES                                                                                       \
    "color depth_stencil resolve push_constant uniform uniform_dynamic storage storage_dynamic "   \
    "storage_texel_buffer uniform_texel_buffer storage_image sampled_image combined_image_sampler"

static const ls_slot_kind kinds[] = {
    [UNIFORM] = LS_SLOT_UNIFORM_BUFFER,        [UNIFORM_DYNAMIC] = LS_SLOT_UNIFORM_BUFFER,
    [STORAGE] = LS_SLOT_STORAGE_BUFFER,        [STORAGE_DYNAMIC] = LS_SLOT_STORAGE_BUFFER,
    [STORAGE_TEXELS] = LS_SLOT_STORAGE_TEXELS, [UNIFORM_TEXELS] = LS_SLOT_UNIFORM_TEXELS,
    [STORAGE_IMAGE] = LS_SLOT_STORAGE_IMAGE,   [SAMPLED_IMAGE] = LS_SLOT_IMAGE,
    [COMBINED] = LS_SLOT_IMAGE_AND_SAMPLER,
};

typedef struct elements {
    amber_binding items[LS_MAX_BINDINGS];
    size_t count;
} elements;

static uint32_t read_level(amber_scanner *scanner, const amber_buffer *buffer) {
    return amber_whole(scanner, 0, buffer ? buffer->levels - 1 : 0);
}

static void bind_target(amber_reader *reader, amber_pipeline *pipeline, use as,
                        amber_binding target) {
    amber_scanner *scanner = &reader->scanner;
    size_t index = 0;
    if (as == COLOR) {
        amber_pick(scanner, "LOCATION");
        index = amber_whole(scanner, 0, LS_MAX_COLOR_TARGETS - 1);
        target.level =
            amber_accept(scanner, "BASE_MIP_LEVEL") ? read_level(scanner, target.buffer) : 0;
    }
    while (as == RESOLVE && index + 1 < LS_MAX_COLOR_TARGETS && pipeline->resolves[index].buffer)
        index++;
    *(as == COLOR     ? &pipeline->colors[index]
      : as == RESOLVE ? &pipeline->resolves[index]
                      : &pipeline->depth) = target;
}

// An offset or a range comes once for each element. A dynamic offset is just more offset.
static void read_options(amber_scanner *scanner, elements *all) {
    enum { OFFSET, DESCRIPTOR_OFFSET, RANGE, LEVEL };
    while (amber_has_more(scanner)) {
        int option =
            amber_pick(scanner, "OFFSET DESCRIPTOR_OFFSET DESCRIPTOR_RANGE BASE_MIP_LEVEL");
        uint32_t level = option == LEVEL ? read_level(scanner, all->items->buffer) : 0;
        for (amber_binding *one = all->items; one < all->items + all->count; one++)
            if (option == LEVEL)
                one->level = level;
            else if (option == RANGE)
                one->size = amber_accept(scanner, "-1") ? 0 : amber_whole(scanner, 1, UINT32_MAX);
            else
                one->offset += amber_whole(scanner, 0, UINT32_MAX);
    }
}

// They take the place of all that was at their binding, as in the pipeline derived from.
static void bind_descriptors(amber_reader *reader, amber_pipeline *pipeline, elements *all) {
    amber_scanner *scanner = &reader->scanner;
    amber_pick(scanner, "DESCRIPTOR_SET");
    uint32_t set = amber_whole(scanner, 0, UINT32_MAX);
    amber_pick(scanner, "BINDING");
    uint32_t binding = amber_whole(scanner, 0, UINT32_MAX);
    read_options(scanner, all);
    size_t kept = 0;
    for (size_t i = 0; i < pipeline->bindings.count; i++)
        if (pipeline->bindings.items[i].set != set ||
            pipeline->bindings.items[i].binding != binding)
            pipeline->bindings.items[kept++] = pipeline->bindings.items[i];
    pipeline->bindings.count = kept;
    if (kept + all->count > LS_MAX_BINDINGS)
        amber_fail(scanner, "more descriptors than the limit of %d", LS_MAX_BINDINGS);
    for (uint32_t i = 0; i < all->count; i++) {
        amber_binding *one = LS_XAPPEND(reader->arena, &pipeline->bindings);
        *one = all->items[i];
        one->set = set;
        one->binding = binding;
        one->element = i;
    }
}

static void bind_buffers(amber_reader *reader, amber_pipeline *pipeline, elements *all) {
    amber_scanner *scanner = &reader->scanner;
    amber_pick(scanner, "AS");
    use as = (use)amber_pick(scanner, USES);
    if (as <= PUSH_CONSTANT && all->count > 1)
        amber_fail(scanner, "only descriptors come in arrays");
    if (as < PUSH_CONSTANT && pipeline->is_compute)
        amber_fail(scanner, "only a graphics pipeline has targets");
    const amber_sampler *sampler = NULL;
    if (as == COMBINED) {
        amber_pick(scanner, "SAMPLER");
        sampler = amber_refer(reader, &reader->script->samplers, "sampler");
    }
    for (amber_binding *one = all->items; !scanner->failed && one < all->items + all->count;
         one++) {
        one->sampler = sampler;
        one->kind = kinds[as];
        one->is_image = as >= STORAGE_IMAGE;
        one->is_written = as == STORAGE_IMAGE || (as >= STORAGE && as <= STORAGE_TEXELS);
        one->buffer->is_texel_buffer |= as == STORAGE_TEXELS || as == UNIFORM_TEXELS;
        if (as >= STORAGE_TEXELS && !one->buffer->type.format)
            amber_fail(scanner, "'%s' has no image format", one->buffer->named.name);
    }
    if (as == PUSH_CONSTANT)
        pipeline->push = all->items->buffer;
    else if (as < PUSH_CONSTANT)
        bind_target(reader, pipeline, as, all->items[0]);
    else
        bind_descriptors(reader, pipeline, all);
}

static bool ends_the_names(amber_scanner ahead) {
    return !amber_has_more(&ahead) || amber_try(&ahead, "AS DESCRIPTOR_SET") >= 0;
}

void amber_read_bind(amber_reader *reader, amber_pipeline *pipeline) {
    enum { BUFFER, BUFFER_ARRAY, SAMPLER, SAMPLER_ARRAY };
    amber_scanner *scanner = &reader->scanner;
    int kind = amber_pick(scanner, "BUFFER BUFFER_ARRAY SAMPLER SAMPLER_ARRAY");
    elements all = {0};
    do {
        amber_binding *one = &all.items[all.count++];
        if (kind < SAMPLER)
            one->buffer = amber_refer(reader, &reader->script->buffers, "buffer");
        else
            one->sampler = amber_refer(reader, &reader->script->samplers, "sampler");
        one->kind = LS_SLOT_SAMPLER; // until an AS says otherwise
        one->place = scanner->place;
    } while ((kind == BUFFER_ARRAY || kind == SAMPLER_ARRAY) && all.count < LS_MAX_BINDINGS &&
             !ends_the_names(*scanner));
    if (kind < SAMPLER)
        bind_buffers(reader, pipeline, &all);
    else
        bind_descriptors(reader, pipeline, &all);
}

static void check_aligned(amber_scanner *scanner, ls_format format, const char *what,
                          uint64_t bytes, ls_place place) {
    if (scanner->failed)
        return;
    uint32_t unit = ls_attribute_alignment(format);
    if (bytes % unit == 0)
        return;
    scanner->place = place;
    amber_fail(scanner, "%s counts bytes, and for %s must be a multiple of %u", what,
               ls_formats[format].vulkan_name, unit);
}

void amber_read_vertex_data(amber_reader *reader, amber_pipeline *pipeline) {
    enum { RATE, FORMAT, OFFSET, STRIDE };
    amber_scanner *scanner = &reader->scanner;
    amber_binding source = {.buffer = amber_refer(reader, &reader->script->buffers, "buffer")};
    if (!source.buffer)
        return;
    amber_type type = source.buffer->type;
    ls_attribute attribute = {0};
    ls_place offset_at = scanner->place, stride_at = scanner->place;
    amber_pick(scanner, "LOCATION");
    uint32_t location = amber_whole(scanner, 0, LS_MAX_ATTRIBUTES - 1);
    while (amber_has_more(scanner))
        switch (amber_pick(scanner, "RATE FORMAT OFFSET STRIDE")) {
        case RATE: attribute.per_instance = amber_pick(scanner, "vertex instance"); break;
        case FORMAT: type = amber_read_type(reader); break;
        case OFFSET:
            source.offset = amber_whole(scanner, 0, UINT32_MAX);
            offset_at = scanner->place;
            break;
        default:
            attribute.stride = amber_whole(scanner, 1, AMBER_ELEMENT_LIMIT);
            stride_at = scanner->place;
        }
    if (!type.format)
        amber_fail(scanner, "a matrix or a struct needs a FORMAT to be read as an attribute");
    check_aligned(scanner, type.format, "OFFSET", source.offset, offset_at);
    check_aligned(scanner, type.format, "STRIDE", attribute.stride, stride_at);
    attribute.format = type.format;
    attribute.stride = attribute.stride ? attribute.stride : (uint32_t)amber_stride(&type);
    pipeline->attributes[location] = source;
    pipeline->state.attributes[location] = attribute;
}

void amber_read_index_data(amber_reader *reader, amber_pipeline *pipeline) {
    amber_buffer *buffer = amber_refer(reader, &reader->script->buffers, "buffer");
    if (!buffer)
        return;
    amber_scalar index = buffer->type.scalars.items[0];
    if (index.kind == AMBER_FLOAT || index.size > 4)
        amber_fail(&reader->scanner, "indices are integers of 8, 16 or 32 bits");
    pipeline->indices.buffer = buffer;
    pipeline->extras.index_bytes = index.size;
}
