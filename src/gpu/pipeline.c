// Making pipelines: checks shaders and state against each other and the device's limits, and
// merges the shaders' reflection into one list of slots.
#include "gpu/stream.h"
#include "shader/features.h"
#include "shader/link.h"
#include "shader/reflect/lengths.h"

#include <stdlib.h>
#include <string.h>

static int compare_slots(const void *left, const void *right) {
    const ls_pipeline_slot *a = left, *b = right;
    if (a->slot.set != b->slot.set)
        return a->slot.set < b->slot.set ? -1 : 1;
    if (a->slot.binding != b->slot.binding)
        return a->slot.binding < b->slot.binding ? -1 : 1;
    return (a->element > b->element) - (a->element < b->element);
}

static bool is_part_of_texture(ls_slot_kind kind) {
    return kind == LS_SLOT_IMAGE_AND_SAMPLER || kind == LS_SLOT_IMAGE || kind == LS_SLOT_SAMPLER;
}

// An image and a sampler that are declared apart may share one binding that holds both.
static void combine(ls_slot *twin, const ls_slot *slot) {
    ls_slot both = twin->kind == LS_SLOT_SAMPLER ? *slot : *twin;
    both.kind = LS_SLOT_IMAGE_AND_SAMPLER;
    both.name = twin->name;
    *twin = both;
}

static bool add_slot(ls_pipeline *pipeline, const ls_shader *shader, const ls_slot *slot,
                     ls_error *error) {
    bool known = false;
    for (size_t i = 0; i < pipeline->slot_count; i++) {
        ls_slot *twin = &pipeline->slots[i].slot;
        if (twin->set != slot->set || twin->binding != slot->binding)
            continue;
        if (pipeline->is_lenient && twin->kind != slot->kind && is_part_of_texture(twin->kind) &&
            is_part_of_texture(slot->kind) && twin->count == slot->count) {
            combine(twin, slot);
        } else if (twin->kind != slot->kind || twin->count != slot->count) {
            (void)LS_FAIL_AT(error, ls_shader_place(shader, slot->name),
                             "'%s' and '%s' are different things at set %u, binding %u", slot->name,
                             twin->name, slot->set, slot->binding);
            return LS_HINT(error, "all the stages of a draw share one set of binding numbers");
        }
        known = true;
        twin->reads |= slot->reads;
        twin->writes |= slot->writes;
        twin->unformatted |= slot->unformatted;
        twin->block.size = LS_MAX(twin->block.size, slot->block.size);
        pipeline->slots[i].stages |= 1U << shader->stage;
    }
    if (known)
        return true;
    if (slot->set >= LS_MAX_SETS || slot->count > LS_MAX_BINDINGS - pipeline->slot_count)
        return LS_FAIL_AT(error, ls_shader_place(shader, slot->name),
                          "'%s' is past the limit of %d bindings in sets 0 to %d", slot->name,
                          LS_MAX_BINDINGS, LS_MAX_SETS - 1);
    ls_slot copy = *slot;
    copy.block = (ls_layout){.size = slot->block.size};
    copy.name = ls_arena_try_copy(&pipeline->arena, slot->name, strlen(slot->name) + 1);
    for (uint32_t element = 0; element < slot->count; element++)
        pipeline->slots[pipeline->slot_count++] =
            (ls_pipeline_slot){copy, element, 1U << shader->stage};
    return copy.name || LS_FAIL_MEMORY(error);
}

static bool add_shader(ls_pipeline *pipeline, const ls_shader *shader, ls_error *error) {
    const ls_device_info *info = &pipeline->object.device->info;
    if (!ls_require_features(info, shader->needs, error)) {
        ls_error_locate(error, (ls_place){.file = shader->path});
        return false;
    }
    if (shader->push.size > info->limits.push_constant_bytes) {
        ls_error_set(
            error, LS_ERROR_UNSUPPORTED, ls_shader_place(shader, "push_constant"),
            "these push constants take %u bytes, and the device allows %u (maxPushConstantsSize)",
            shader->push.size, info->limits.push_constant_bytes);
        return LS_HINT(error, "make the block `layout(binding = N) uniform`, which holds far more");
    }
    pipeline->push_size = LS_MAX(pipeline->push_size, (uint32_t)ls_round_up(shader->push.size, 4));
    pipeline->writes_by_address |= shader->writes_by_address;
    for (size_t i = 0; i < shader->slot_count; i++)
        if (shader->slots[i].used && !add_slot(pipeline, shader, &shader->slots[i], error))
            return false;
    return true;
}

static bool resize_shaders(ls_pipeline *pipeline, ls_program *program, ls_error *error) {
    for (size_t i = 0; i < program->shader_count; i++)
        if (!(program->shaders[i] =
                  ls_shader_resize(program->shaders[i], program->constants, program->constant_count,
                                   &pipeline->arena, error)))
            return false;
    return true;
}

static bool build(ls_pipeline *pipeline, const ls_program *program, ls_error *error) {
    ls_device *device = pipeline->object.device;
    pipeline->slots =
        ls_arena_try_alloc(&pipeline->arena, LS_MAX_BINDINGS, sizeof *pipeline->slots);
    if (!pipeline->slots)
        return LS_FAIL_MEMORY(error);
    for (size_t i = 0; i < program->shader_count; i++)
        if (!add_shader(pipeline, program->shaders[i], error))
            return false;
    qsort(pipeline->slots, pipeline->slot_count, sizeof *pipeline->slots, compare_slots);
    if (!ls_check_pipeline_limits(pipeline, program, error))
        return false;
    device->on_busy(true);
    bool ok = device->backend->create_pipeline(device->driver, pipeline, program, error);
    device->on_busy(false);
    return ok;
}

static ls_pipeline *create(ls_device *device, const char *label, const ls_shader *first,
                           ls_error *error) {
    return ls_object_create(device, LS_OBJECT_PIPELINE, sizeof(ls_pipeline),
                            label ? label : ls_path_name(first->path), error);
}

// Here and below, the public API gives no extras, and is the strict one.
ls_pipeline *ls_compute_pipeline_create_with(ls_device *device, const ls_compute_desc *desc,
                                             const ls_pipeline_extras *extras, ls_error *error) {
    if (!desc->shader || desc->shader->stage != LS_STAGE_COMPUTE) {
        (void)LS_FAIL(error, LS_ERROR_INPUT, "a compute pipeline needs a compute shader");
        return NULL;
    }
    ls_pipeline *pipeline = create(device, desc->label, desc->shader, error);
    if (!pipeline)
        return NULL;
    pipeline->is_compute = true;
    pipeline->is_lenient = extras;
    ls_program program = {{desc->shader}, 1, desc->constants, desc->constant_count};
    if (resize_shaders(pipeline, &program, error) &&
        ls_shader_footprint(desc->shader, desc->constants, desc->constant_count,
                            &pipeline->footprint, error) &&
        ls_check_footprint(&pipeline->footprint, desc->shader, &device->info.limits, error) &&
        ls_take_pipeline_extras(pipeline, extras, error) && build(pipeline, &program, error))
        return pipeline;
    ls_pipeline_destroy(pipeline);
    return NULL;
}

ls_pipeline *ls_compute_pipeline_create(ls_device *device, const ls_compute_desc *desc,
                                        ls_error *error) {
    return ls_compute_pipeline_create_with(device, desc, NULL, error);
}

static void fill_defaults(ls_graphics_desc *state, bool is_lenient) {
    state->samples = LS_MAX(state->samples, 1);
    for (size_t i = 0; i < LS_MAX_ATTRIBUTES; i++)
        if (!state->attributes[i].stride)
            state->attributes[i].stride = ls_formats[state->attributes[i].format].size;
    for (size_t i = 1; !is_lenient && i < LS_MAX_COLOR_TARGETS; i++)
        if (!state->colors[i - 1].format)
            state->colors[i].format = LS_FORMAT_NONE;
    // A test that has nothing to test against passes.
    const ls_format_info *target = &ls_formats[state->depth_format];
    if (is_lenient && !target->depth)
        state->depth.test = LS_COMPARE_NONE, state->depth.write = false;
    if (is_lenient && !target->stencil)
        state->front_stencil = state->back_stencil = (ls_stencil_state){0};
}

ls_pipeline *ls_graphics_pipeline_create_with(ls_device *device, const ls_graphics_desc *desc,
                                              const ls_pipeline_extras *extras, ls_error *error) {
    if (!ls_check_graphics_enumerators(desc, error))
        return NULL;
    ls_pipeline *pipeline = (extras ? ls_check_stages_can_run : ls_check_stages)(desc, error)
                                ? create(device, desc->label, desc->vertex, error)
                                : NULL;
    if (!pipeline)
        return NULL;
    pipeline->is_lenient = extras;
    ls_graphics_desc *state = &pipeline->graphics;
    bool is_linked = ls_link_by_name(desc, &pipeline->arena, state, error);
    fill_defaults(state, pipeline->is_lenient);
    pipeline->provokes_last = ls_provokes_last(desc);
    pipeline->has_opengl_fragment = desc->fragment && desc->fragment->dialect == LS_DIALECT_OPENGL;

    ls_program program = {{desc->vertex}, 1, desc->constants, desc->constant_count};
    if (desc->geometry)
        program.shaders[program.shader_count++] = state->geometry;
    if (desc->fragment)
        program.shaders[program.shader_count++] = state->fragment;
    if (is_linked && resize_shaders(pipeline, &program, error) &&
        (extras ? ls_check_formats_can_run : ls_check_formats_fit_shaders)(state, error) &&
        ls_take_pipeline_extras(pipeline, extras, error) &&
        ls_require_features(&device->info, ls_graphics_needs(state), error) &&
        ls_check_samples(device, state->samples, error) && build(pipeline, &program, error))
        return pipeline;
    ls_pipeline_destroy(pipeline);
    return NULL;
}

ls_pipeline *ls_graphics_pipeline_create(ls_device *device, const ls_graphics_desc *desc,
                                         ls_error *error) {
    return ls_graphics_pipeline_create_with(device, desc, NULL, error);
}

void ls_pipeline_destroy(ls_pipeline *pipeline) {
    ls_object_release((ls_object *)pipeline);
}

uint32_t ls_pipeline_registers(const ls_pipeline *pipeline) {
    return pipeline->registers;
}
