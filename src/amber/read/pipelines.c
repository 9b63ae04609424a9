// PIPELINE and DERIVE_PIPELINE: their shaders, and the size of their targets.
#include "amber/read/reader.h"
#include "media/image/image.h"

#include <string.h>

enum { USUAL_SIDE = 250 };

static void read_attach(amber_reader *reader, amber_pipeline *pipeline) {
    amber_scanner *scanner = &reader->scanner;
    amber_stage stage = {amber_refer(reader, &reader->script->shaders, "shader"), scanner->place,
                         "main"};
    if (!stage.shader)
        return;
    ls_stage type = amber_accept(scanner, "TYPE") ? amber_read_stage(reader) : stage.shader->stage;
    if (!type)
        amber_fail(scanner, "a multi shader needs a TYPE and an ENTRY_POINT");
    if (pipeline->is_compute != (type == LS_STAGE_COMPUTE))
        amber_fail(scanner,
                   "a compute pipeline takes a compute shader, and no other pipeline does");
    while (amber_has_more(scanner)) {
        if (amber_pick(scanner, "SPECIALIZE ENTRY_POINT")) {
            stage.entry_point = amber_name(scanner, "a function's name");
            continue;
        }
        if (stage.constants.count >= AMBER_NAME_LIMIT)
            amber_fail(scanner, "more constants than the limit of %d", AMBER_NAME_LIMIT);
        amber_constant *constant = LS_XAPPEND(reader->arena, &stage.constants);
        constant->id = amber_whole(scanner, 0, UINT32_MAX);
        amber_pick(scanner, "AS");
        amber_kind kind = (amber_kind)amber_pick(scanner, "int32 uint32 float");
        amber_read_scalar(scanner, (amber_scalar){kind, sizeof constant->bits}, &constant->bits);
    }
    pipeline->stages[type] = stage;
}

// Bits, 1 << ls_stage, since a multi shader may serve several.
static uint32_t read_attached(amber_reader *reader, const amber_pipeline *pipeline) {
    const amber_shader *shader = amber_refer(reader, &reader->script->shaders, "shader");
    uint32_t stages = 0;
    for (size_t i = 0; i < LS_COUNT(pipeline->stages); i++)
        stages |= (uint32_t)(pipeline->stages[i].shader == shader) << i;
    if (!stages)
        amber_fail(&reader->scanner, "this shader is not attached above");
    amber_end_line(&reader->scanner);
    return stages;
}

static void read_optimizations(amber_reader *reader, amber_pipeline *pipeline) {
    ls_place opening = reader->scanner.place;
    uint32_t stages = read_attached(reader, pipeline);
    amber_stage list = {0};
    while (amber_in_block(&reader->scanner, opening))
        *LS_XAPPEND(reader->arena, &list.optimizations) = amber_name(&reader->scanner, "a pass");
    for (size_t i = 0; i < LS_COUNT(pipeline->stages); i++)
        if (stages >> i & 1)
            pipeline->stages[i].optimizations = list.optimizations;
}

static void read_subgroup(amber_reader *reader, amber_pipeline *pipeline) {
    enum { FULL, VARYING, SIZE };
    amber_scanner *scanner = &reader->scanner;
    ls_place opening = scanner->place;
    uint32_t stages = read_attached(reader, pipeline);
    ls_subgroup_control control = {0};
    int extreme = 0;
    for (; amber_in_block(scanner, opening); amber_end_line(scanner)) {
        int option = amber_pick(scanner, "FULLY_POPULATED VARYING_SIZE REQUIRED_SIZE");
        if (option != SIZE)
            *(option == VARYING ? &control.may_vary : &control.are_full) = amber_on_or_off(scanner);
        else if (!(extreme = amber_try(scanner, "MIN MAX") + 1))
            control.size = 1U << amber_pick(scanner, "1 2 4 8 16 32 64 128");
    }
    for (size_t i = 0; i < LS_COUNT(pipeline->stages); i++)
        if (stages >> i & 1) {
            pipeline->extras.subgroups[i] = control;
            pipeline->stages[i].extreme_subgroups = extreme;
        }
}

static void read_line(amber_reader *reader, amber_pipeline *pipeline) {
    enum {
        ATTACH,
        BIND,
        VERTICES,
        INDICES,
        SIZE,
        VIEWPORT,
        POLYGON,
        DEPTH,
        STENCIL,
        BLEND,
        SUBGROUP,
        OPTIMIZATION,
        PATCH
    };
    amber_scanner *scanner = &reader->scanner;
    switch (amber_pick(scanner, "ATTACH BIND VERTEX_DATA INDEX_DATA FRAMEBUFFER_SIZE VIEWPORT "
                                "POLYGON_MODE DEPTH STENCIL BLEND SUBGROUP SHADER_OPTIMIZATION "
                                "PATCH_CONTROL_POINTS COMPILE_OPTIONS SET END")) {
    case ATTACH: read_attach(reader, pipeline); break;
    case BIND: amber_read_bind(reader, pipeline); break;
    case VERTICES: amber_read_vertex_data(reader, pipeline); break;
    case INDICES: amber_read_index_data(reader, pipeline); break;
    case SIZE:
        pipeline->width = amber_whole(scanner, 1, MEDIA_MAX_IMAGE_SIDE);
        pipeline->height = amber_whole(scanner, 1, MEDIA_MAX_IMAGE_SIDE);
        break;
    case VIEWPORT: amber_read_viewport(reader, pipeline); break;
    case POLYGON:
        pipeline->state.polygon = (ls_polygon)amber_pick(scanner, "fill line point");
        break;
    case DEPTH: amber_read_depth(reader, pipeline); break;
    case STENCIL: amber_read_stencil(reader, pipeline); break;
    case BLEND: amber_read_blend(reader, pipeline); break;
    case SUBGROUP: read_subgroup(reader, pipeline); break;
    case OPTIMIZATION: read_optimizations(reader, pipeline); break;
    case PATCH: amber_whole(scanner, 1, UINT32_MAX); break;
    default: amber_fail(scanner, "this is only for OpenCL C");
    }
    amber_end_line(scanner);
}

// All the pipelines that name no target share one, which a script can EXPECT things of.
static amber_binding usual_target(amber_reader *reader, const char *name, const char *format,
                                  uint32_t samples) {
    amber_buffer *buffer = amber_find(&reader->script->buffers, name);
    if (!buffer) {
        buffer = amber_add(reader, &reader->script->buffers, name, sizeof *buffer);
        *buffer = (amber_buffer){buffer->named, .depth = 1, .dimensions = 2, .levels = 1,
                                 .samples = samples};
        amber_type_named(reader->arena, format, false, &buffer->type);
    }
    return (amber_binding){.buffer = buffer, .place = reader->scanner.place};
}

static void size_target(amber_reader *reader, const amber_pipeline *pipeline,
                        const amber_binding *target) {
    amber_buffer *buffer = target->buffer;
    if (!buffer)
        return;
    if (!buffer->type.format)
        amber_fail(&reader->scanner, "the target '%s' has no image format", buffer->named.name);
    uint32_t width = pipeline->width << target->level, height = pipeline->height << target->level;
    if (buffer->depth > 1)
        amber_fail(&reader->scanner, "the target '%s' has three dimensions", buffer->named.name);
    if (buffer->is_target && (buffer->width != width || buffer->height != height))
        amber_fail(&reader->scanner,
                   "'%s' is %ux%u to an earlier pipeline and %ux%u to this one; they must agree",
                   buffer->named.name, buffer->width, buffer->height, width, height);
    buffer->is_target = true;
    buffer->width = width;
    buffer->height = height;
    amber_grow(reader, buffer, (uint64_t)width * height);
    buffer->count = LS_MIN(buffer->count, (size_t)width * height);
}

static void complete(amber_reader *reader, amber_pipeline *pipeline) {
    uint32_t samples = 0;
    if (!pipeline->stages[pipeline->is_compute ? LS_STAGE_COMPUTE : LS_STAGE_VERTEX].shader)
        amber_fail(&reader->scanner, "the pipeline '%s' needs a %s shader", pipeline->named.name,
                   pipeline->is_compute ? "compute" : "vertex");
    if (pipeline->is_compute)
        return;
    for (size_t i = 0; i < LS_MAX_COLOR_TARGETS; i++)
        samples = pipeline->colors[i].buffer ? pipeline->colors[i].buffer->samples : samples;
    if (!samples)
        pipeline->colors[0] = usual_target(reader, "framebuffer", "B8G8R8A8_UNORM", 1);
    if (!pipeline->depth.buffer && (pipeline->tests_depth || pipeline->tests_stencil))
        pipeline->depth =
            usual_target(reader, "depth_buffer", "D32_SFLOAT_S8_UINT", LS_MAX(samples, 1));
    for (size_t i = 0; i < LS_MAX_COLOR_TARGETS; i++) {
        size_target(reader, pipeline, &pipeline->colors[i]);
        size_target(reader, pipeline, &pipeline->resolves[i]);
    }
    size_target(reader, pipeline, &pipeline->depth);
}

static void inherit(amber_reader *reader, amber_pipeline *pipeline) {
    amber_pick(&reader->scanner, "FROM");
    const amber_pipeline *parent = amber_refer(reader, &reader->script->pipelines, "pipeline");
    if (parent == pipeline)
        amber_fail(&reader->scanner, "a pipeline cannot be derived from itself");
    if (!parent || parent == pipeline)
        return;
    amber_named named = pipeline->named;
    *pipeline = *parent;
    pipeline->named = named;
    memset(&pipeline->bindings, 0, sizeof pipeline->bindings);
    memset(pipeline->resolves, 0, sizeof pipeline->resolves);
    for (size_t i = 0; i < parent->bindings.count; i++)
        *LS_XAPPEND(reader->arena, &pipeline->bindings) = parent->bindings.items[i];
}

void amber_read_pipeline(amber_reader *reader, bool is_derived) {
    enum { GRAPHICS, COMPUTE, RAY_TRACING };
    amber_scanner *scanner = &reader->scanner;
    int kind =
        is_derived ? GRAPHICS : amber_pick(scanner, "graphics compute raytracing ray_tracing");
    if (kind >= RAY_TRACING)
        amber_refuse(scanner, "ray tracing");
    amber_pipeline *pipeline =
        amber_declare(reader, &reader->script->pipelines, "pipeline", sizeof *pipeline);
    pipeline->is_compute = kind == COMPUTE;
    pipeline->width = pipeline->height = USUAL_SIDE;
    pipeline->state.colors->color.src = pipeline->state.colors->alpha.src = LS_FACTOR_ONE;
    pipeline->state.depth.test = LS_COMPARE_ALWAYS;
    pipeline->state.front_stencil.test = pipeline->state.back_stencil.test = LS_COMPARE_ALWAYS;
    pipeline->extras.never_restarts = true;
    if (is_derived)
        inherit(reader, pipeline);
    amber_end_line(scanner);
    while (amber_in_block(scanner, pipeline->named.place))
        read_line(reader, pipeline);
    complete(reader, pipeline);
}
