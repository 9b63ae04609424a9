// A script's pipeline becomes one of the device's for each topology that it is run with.
#include "amber/plan/plan.h"
#include "backend/formats.h"
#include "gpu/unstable.h"

#include <string.h>

// What a binding says decides whether its data is copied back, so it must be what the shader has.
static bool check_kind(const amber_binding *binding, const ls_shader *shader, ls_error *error) {
    for (size_t i = 0; shader && i < shader->slot_count; i++) {
        const ls_slot *slot = &shader->slots[i];
        bool takes_half = binding->kind == LS_SLOT_IMAGE_AND_SAMPLER &&
                          (slot->kind == LS_SLOT_IMAGE || slot->kind == LS_SLOT_SAMPLER);
        if (slot->used && slot->set == binding->set && slot->binding == binding->binding &&
            slot->kind != binding->kind && !takes_half)
            return LS_FAIL_AT(error, binding->place,
                              "this is bound as another kind of thing than the shader's '%s' is",
                              slot->name);
    }
    return true;
}

static bool check_binding(amber_plan *plan, const amber_pipeline *pipeline,
                          const amber_binding *binding) {
    for (size_t i = 0; i <= LS_STAGE_COMPUTE; i++)
        if (!check_kind(binding, plan->prepared[pipeline->named.index].shaders[i], plan->error))
            return false;
    for (const amber_binding *other = pipeline->bindings.items; other < binding; other++)
        if (other->is_written && binding->is_written && other->buffer == binding->buffer &&
            other->is_image != binding->is_image)
            return LS_FAIL_AT(plan->error, binding->place,
                              "one pipeline cannot store to this both as a buffer and as an image");
    return true;
}

bool amber_prepare_pipeline(amber_plan *plan, const amber_pipeline *pipeline) {
    amber_prepared *prepared = &plan->prepared[pipeline->named.index];
    prepared->clear_depth[0] = 1;
    for (ls_stage type = LS_STAGE_VERTEX; type <= LS_STAGE_COMPUTE; type++) {
        const amber_stage *stage = &pipeline->stages[type];
        if (stage->shader && !(prepared->shaders[type] = amber_compile(
                                   &plan->arena, plan->script, stage, type,
                                   &plan->modules[stage->shader->named.index], plan->error)))
            return false;
    }
    for (size_t i = 0; i < pipeline->bindings.count; i++)
        if (!check_binding(plan, pipeline, &pipeline->bindings.items[i]))
            return false;
    return true;
}

static void describe_targets(const amber_pipeline *pipeline, ls_graphics_desc *desc) {
    for (size_t i = 0; i < LS_MAX_COLOR_TARGETS; i++) {
        const amber_buffer *color = pipeline->colors[i].buffer;
        if (!color) {
            desc->colors[i] = (ls_color_state){0};
            continue;
        }
        desc->colors[i] = pipeline->state.colors[0];
        desc->colors[i].format = color->type.format;
        desc->samples = color->samples;
    }
    if (pipeline->depth.buffer)
        desc->depth_format = pipeline->depth.buffer->type.format;
    if (!pipeline->tests_depth || !ls_formats[desc->depth_format].depth) {
        desc->depth.test = LS_COMPARE_NONE;
        desc->depth.write = false;
    }
    if (!pipeline->tests_stencil || !ls_formats[desc->depth_format].stencil)
        desc->front_stencil = desc->back_stencil = (ls_stencil_state){0};
}

static ls_graphics_desc describe_graphics(const amber_pipeline *pipeline, ls_shader *const *shaders,
                                          ls_topology topology, bool has_own_corners) {
    ls_graphics_desc desc = pipeline->state;
    desc.label = pipeline->named.name;
    desc.vertex = shaders[LS_STAGE_VERTEX];
    desc.geometry = shaders[LS_STAGE_GEOMETRY];
    desc.fragment = shaders[LS_STAGE_FRAGMENT];
    desc.topology = topology;
    if (has_own_corners) {
        memset(desc.attributes, 0, sizeof desc.attributes);
        desc.attributes[0].format = LS_FORMAT_RG32F;
    }
    describe_targets(pipeline, &desc);
    return desc;
}

runner_id amber_pipeline_for(amber_plan *plan, const amber_command *command) {
    const amber_pipeline *pipeline = command->pipeline;
    amber_prepared *prepared = &plan->prepared[pipeline->named.index];
    bool is_array = command->action == AMBER_DRAW_ARRAY;
    ls_topology topology = is_array                             ? command->array.topology
                           : command->action == AMBER_DRAW_RECT ? LS_TOPOLOGY_TRIANGLE_STRIP
                                                                : LS_TOPOLOGY_TRIANGLES;
    runner_id *id = &prepared->variants[topology][!is_array];
    if (*id)
        return *id;
    ls_pipeline_extras *extras = LS_XNEW(&plan->arena, ls_pipeline_extras);
    *extras = pipeline->extras;
    runner_pipeline_resource made = {{pipeline->named.name, prepared->shaders[LS_STAGE_COMPUTE]},
                                     .place = command->place,
                                     .extras = extras};
    if (!pipeline->is_compute)
        made.graphics = describe_graphics(pipeline, prepared->shaders, topology, !is_array);
    uint32_t sizes[2];
    ls_device_subgroup_sizes(plan->device, sizes);
    for (size_t i = 0; i < LS_COUNT(pipeline->stages); i++)
        if (pipeline->stages[i].extreme_subgroups)
            extras->subgroups[i].size = sizes[pipeline->stages[i].extreme_subgroups - 1];
    *LS_XAPPEND(&plan->arena, &plan->resources.pipelines) = made;
    return *id = (runner_id)plan->resources.pipelines.count;
}
