// The steps of a RUN and of a CLEAR. Inside a REPEAT the work is made once, and only the copies
// that come before it are planned anew.
#include "amber/plan/plan.h"
#include "backend/formats.h"

#include <string.h>

static bool bind(amber_plan *plan, const amber_pipeline *pipeline, runner_binding *bindings) {
    for (size_t i = 0; i < pipeline->bindings.count; i++) {
        const amber_binding *from = &pipeline->bindings.items[i];
        runner_binding *to = &bindings[i];
        *to = (runner_binding){
            from->set,
            from->binding,
            from->element,
            {0, from->offset},
            from->size,
            .sampler = from->sampler ? (runner_id)from->sampler->named.index + 1 : 0};
        if (from->is_image && !(to->image = amber_use_as_image(plan, from, NULL)))
            return false;
        if (from->buffer && !from->is_image)
            to->at.buffer = amber_use_as_buffer(plan, from->buffer);
    }
    return true;
}

// Amber takes push constants as the script gives them, whatever a shader later writes there.
static void push(amber_plan *plan, const amber_pipeline *pipeline, runner_work *work) {
    const amber_buffer *buffer = pipeline->push;
    ls_shader *const *shaders = plan->prepared[pipeline->named.index].shaders;
    for (size_t i = 0; buffer && i <= LS_STAGE_COMPUTE; i++)
        work->push_size =
            LS_MAX(work->push_size, shaders[i] ? ls_round_up(shaders[i]->push.size, 4) : 0);
    work->push = ls_xalloc(&plan->arena, work->push_size + 1, 1);
    if (buffer && buffer->data)
        memcpy(work->push, buffer->data,
               LS_MIN(work->push_size, buffer->data_count * amber_stride(&buffer->type)));
}

// The corners come in Amber's order, which decides the way that the triangles face.
static bool make_corners(amber_plan *plan, const amber_command *command, runner_geometry *mesh) {
    static const uint8_t of_strip[][2] = {{0, 1}, {0, 0}, {1, 1}, {1, 0}},
                         of_cell[][2] = {{1, 1}, {0, 1}, {0, 0}, {1, 1}, {0, 0}, {1, 0}};
    bool is_strip = command->action == AMBER_DRAW_RECT;
    uint32_t each = is_strip ? LS_COUNT(of_strip) : LS_COUNT(of_cell),
             columns = command->grid.columns;
    float width = (float)command->pipeline->width, height = (float)command->pipeline->height;
    float left = command->grid.x / width * 2 - 1, top = command->grid.y / height * 2 - 1;
    float across = command->grid.width / width * 2 / (float)columns,
          down = command->grid.height / height * 2 / (float)command->grid.rows;
    mesh->count = each * columns * command->grid.rows;
    float(*corners)[2] = ls_arena_try_alloc(&plan->arena, mesh->count, sizeof *corners);
    for (uint32_t i = 0; corners && i < mesh->count; i++) {
        const uint8_t *corner = (is_strip ? of_strip : of_cell)[i % each];
        uint32_t column = i / each % columns + corner[0], row = i / each / columns + corner[1];
        corners[i][0] = left + across * (float)column;
        corners[i][1] = top + down * (float)row;
    }
    mesh->attributes[0].buffer =
        amber_add_buffer(plan, "corners", corners, mesh->count * sizeof *corners);
    return corners || LS_FAIL_MEMORY(plan->error);
}

static void use_vertices(amber_plan *plan, const amber_command *command, runner_geometry *mesh) {
    const amber_pipeline *pipeline = command->pipeline;
    for (size_t i = 0; i < LS_MAX_ATTRIBUTES; i++)
        if (pipeline->attributes[i].buffer)
            mesh->attributes[i] =
                (runner_at){amber_use_as_buffer(plan, pipeline->attributes[i].buffer),
                            pipeline->attributes[i].offset};
    if (command->array.is_indexed)
        mesh->indices.buffer = amber_use_as_buffer(plan, pipeline->indices.buffer);
    mesh->first = command->array.first;
    mesh->count = command->array.count;
}

// Only an indirect draw has a first instance.
static void choose_instances(amber_plan *plan, const amber_command *command, runner_work *work) {
    uint32_t words[5] = {command->array.count, command->array.instances, command->array.first};
    words[command->array.is_indexed ? 4 : 3] = command->array.first_instance;
    work->instances = command->array.instances;
    if (command->array.first_instance)
        work->indirect.buffer = amber_add_buffer(
            plan, "instances",
            memcpy(ls_xalloc(&plan->arena, 1, sizeof words), words, sizeof words), sizeof words);
}

static runner_work *make_work(amber_plan *plan, const amber_command *command) {
    runner_work *work = LS_XNEW(&plan->arena, runner_work);
    work->pipeline = amber_pipeline_for(plan, command);
    work->binding_count = command->pipeline->bindings.count;
    work->bindings = ls_xalloc(&plan->arena, work->binding_count + 1, sizeof *work->bindings);
    work->meshes = LS_XNEW(&plan->arena, runner_geometry);
    work->mesh_count = work->series = 1;
    push(plan, command->pipeline, work);
    if (command->action == AMBER_DISPATCH) {
        memcpy(work->groups, command->groups, sizeof work->groups);
        work->groups[0] *= work->groups[1] && work->groups[2]; // to the device, 0 there means 1
    } else if (command->action == AMBER_DRAW_ARRAY) {
        choose_instances(plan, command, work);
    } else if (!make_corners(plan, command, work->meshes)) {
        return NULL;
    }
    return work;
}

static bool use_targets(amber_plan *plan, const amber_pipeline *pipeline, runner_work *work) {
    for (size_t i = 0; i < LS_MAX_COLOR_TARGETS; i++)
        if (pipeline->colors[i].buffer &&
            !(work->colors[i] = amber_use_as_image(plan, &pipeline->colors[i], pipeline)))
            return false;
    return !pipeline->depth.buffer ||
           (work->depth = amber_use_as_image(plan, &pipeline->depth, pipeline));
}

// Each multisampled colour is then resolved into the next of the targets that are there for it.
static void finish_targets(amber_plan *plan, const amber_pipeline *pipeline,
                           const runner_work *work) {
    const amber_binding *resolve = pipeline->resolves;
    for (size_t i = 0; i < LS_MAX_COLOR_TARGETS; i++) {
        const amber_buffer *color = pipeline->colors[i].buffer;
        if (color)
            amber_note_write(plan, color, work->colors[i]);
        if (!color || color->samples == 1 || !resolve->buffer)
            continue;
        runner_id to = amber_use_as_image(plan, resolve, pipeline);
        amber_add_step(plan, (runner_step){RUNNER_STEP_RESOLVE, .from = work->colors[i], .to = to});
        amber_note_write(plan, resolve++->buffer, to);
    }
    if (work->depth)
        amber_note_write(plan, pipeline->depth.buffer, work->depth);
}

bool amber_plan_run(amber_plan *plan, const amber_command *command) {
    const amber_pipeline *pipeline = command->pipeline;
    amber_pass *pass = &plan->passes[command->pass];
    runner_work *work = pass->work = pass->work ? pass->work : make_work(plan, command);
    if (!work || !bind(plan, pipeline, work->bindings) || !use_targets(plan, pipeline, work))
        return false;
    if (command->action == AMBER_DRAW_ARRAY)
        use_vertices(plan, command, work->meshes);
    for (size_t i = 0; !pass->target && i < LS_MAX_COLOR_TARGETS; i++)
        pass->target = work->colors[i];
    amber_add_step(plan, (runner_step){RUNNER_STEP_BEGIN_PASS, .pass = command->pass});
    amber_add_step(plan,
                   (runner_step){pipeline->is_compute ? RUNNER_STEP_DISPATCH : RUNNER_STEP_DRAW,
                                 .work = work});
    amber_add_step(plan, (runner_step){RUNNER_STEP_END_PASS});
    for (size_t i = 0; i < work->binding_count; i++)
        if (pipeline->bindings.items[i].is_written)
            amber_note_write(plan, pipeline->bindings.items[i].buffer, work->bindings[i].image);
    finish_targets(plan, pipeline, work);
    pass->picture = pipeline->resolves->buffer
                        ? amber_use_as_image(plan, pipeline->resolves, pipeline)
                        : pass->target;
    return true;
}

bool amber_plan_clear(amber_plan *plan, const amber_pipeline *pipeline) {
    const amber_prepared *prepared = &plan->prepared[pipeline->named.index];
    runner_work work = {0};
    if (!use_targets(plan, pipeline, &work))
        return false;
    for (size_t i = 0; i < LS_MAX_COLOR_TARGETS; i++) {
        const amber_buffer *color = pipeline->colors[i].buffer;
        runner_step step = {RUNNER_STEP_CLEAR, .to = work.colors[i]};
        for (size_t c = 0; color && c < 4; c++)
            step.value[c] = prepared->clear_color[c] /
                            (ls_formats[color->type.format].scalar == LS_SCALAR_F32 ? 255 : 1);
        if (color)
            amber_add_step(plan, step);
    }
    if (work.depth)
        amber_add_step(
            plan, (runner_step){RUNNER_STEP_CLEAR, .to = work.depth,
                                .value = {prepared->clear_depth[0], prepared->clear_depth[1]}});
    finish_targets(plan, pipeline, &work);
    return true;
}
