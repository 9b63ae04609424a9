// Works out what a pass's shaders receive in this frame, and writes it where they will read it.
#include "lab/plan/internal.h"

#include <string.h>

bool plan_viewpoint(lab_planner *planner, const wired_pass *pass, size_t index,
                    lab_viewpoint *viewpoint) {
    const wired_camera *camera = &planner->wired->cameras.items[index];
    double aspect = camera->aspect > 0 ? camera->aspect : (double)pass->width / pass->height;
    return lab_camera_viewpoint(
        camera->declared, &planner->scope, &planner->bounds[index], aspect,
        index == 0 || index >= planner->wired->lab->cameras.count ? planner->orbit : (lab_orbit){0},
        viewpoint);
}

bool plan_model(lab_planner *planner, const wired_object *object, float model[16]) {
    static const float identity[16] = {[0] = 1, [5] = 1, [10] = 1, [15] = 1};
    static const double nowhere[3];
    if (!object) {
        memcpy(model, identity, sizeof identity);
        return true;
    }
    if (!lab_placement_matrix(&object->placement, &planner->scope, model))
        return false;
    // A far model's origin and the world's all but cancel, if they meet as doubles.
    const double *from = object->input->mesh ? object->input->mesh->data.origin : nowhere;
    bool is_far = planner->has_origin || from[0] != 0 || from[1] != 0 || from[2] != 0;
    for (size_t row = 0; is_far && row < 3; row++) {
        double place = (double)model[12 + row] - planner->origin[row];
        for (size_t k = 0; k < 3; k++)
            place += (double)model[4 * k + row] * from[k];
        model[12 + row] = (float)place;
    }
    return true;
}

// An OpenGL shader counts y upward, and its depth runs from -1 to 1.
static void convert_for_opengl(const lab_planner *planner, const wired_member *member,
                               float floats[16]) {
    wired_source source = member->source;
    if (source == WIRED_MOUSE && strcmp(member->name, "iMouse") == 0)
        memcpy(floats, planner->click, sizeof planner->click);
    else if (source == WIRED_MOUSE && planner->has_mouse)
        floats[1] = (float)planner->wired->height - floats[1];
    for (float *column = floats; source == WIRED_PROJECTION && column < floats + 16; column += 4) {
        column[1] = -column[1];
        column[2] = 2 * column[2] - column[3];
    }
}

// A vector that is declared longer than it is ends in 1, as a position does.
static bool builtin_numbers(lab_planner *planner, const wired_pass *pass,
                            const wired_member *member, const wired_object *object,
                            ls_number numbers[16]) {
    float floats[16] = {0};
    lab_viewpoint viewpoint;
    media_material material = planner->part ? planner->part->material : (media_material){0};
    switch (member->source) {
    case WIRED_ALPHA_MODE: numbers[0] = ls_integer(material.alpha_mode); return true;
    case WIRED_ALPHA_CUTOFF: numbers[0] = ls_real((double)material.alpha_cutoff); return true;
    case WIRED_IS_UNLIT: numbers[0] = ls_integer(material.is_unlit); return true;
    case WIRED_EMISSION: memcpy(floats, material.emission, sizeof material.emission); break;
    case WIRED_TIME: numbers[0] = ls_real(planner->scope.time); return true;
    case WIRED_DT: numbers[0] = ls_real(1.0 / LAB_FRAMES_A_SECOND); return true;
    case WIRED_FRAME: numbers[0] = ls_integer(planner->scope.frame); return true;
    case WIRED_RESOLUTION:
        memcpy(floats, (float[3]){(float)pass->width, (float)pass->height, 1}, 3 * sizeof(float));
        break;
    case WIRED_MODEL:
        if (!plan_model(planner, object, floats))
            return false;
        break;
    case WIRED_VIEW:
    case WIRED_PROJECTION:
    case WIRED_CAMERA_POSITION:
        if (!plan_viewpoint(planner, pass, member->camera, &viewpoint))
            return false;
        floats[3] = 1;
        if (member->source == WIRED_CAMERA_POSITION)
            memcpy(floats, viewpoint.position, sizeof viewpoint.position);
        else
            memcpy(floats, member->source == WIRED_VIEW ? viewpoint.view : viewpoint.projection,
                   sizeof floats);
        break;
    default: memcpy(floats, planner->mouse, sizeof planner->mouse); break;
    }
    if (member->shader->dialect == LS_DIALECT_OPENGL)
        convert_for_opengl(planner, member, floats);
    for (size_t i = 0; i < 16; i++)
        numbers[i] = ls_real((double)floats[i]);
    return true;
}

const lab_value *plan_value_for(const wired_pass *pass, const wired_member *member,
                                const wired_object *object) {
    const lab_value *own =
        object && object->overrides ? object->overrides[member - pass->members.items] : NULL;
    return own ? own : member->value;
}

// Writes the member at `to`, in the shader's own types and layout.
static bool store_member(lab_planner *planner, const wired_pass *pass, const wired_member *member,
                         const wired_object *object, char *to) {
    const lab_value *value = plan_value_for(pass, member, object);
    const ls_layout *layout = &member->layout, *leaf = wire_innermost(layout);
    ls_error *error = planner->error;
    size_t count = wire_scalar_count(layout),
           given = value ? lab_value_length(value, &planner->scope) : count;
    bool fits = given <= LS_MAX(count, 16); // if so, a misspelt name is told before a bad length
    ls_number few[16],
        *numbers = count <= 16 ? few : ls_xalloc(&planner->arena, count, sizeof *numbers);
    if (!value && member->source == WIRED_INITIAL)
        for (size_t i = 0; i < count; i++)
            numbers[i] = ls_real(member->initial[i]);
    else if (value ? fits && !lab_evaluate(value, &planner->scope, numbers)
                   : !builtin_numbers(planner, pass, member, object, numbers))
        return false;
    ls_place place = value ? value->place : (ls_place){.file = member->shader->path};
    if (given != count)
        return LS_FAIL_AT(
            error, place, "'%s' is %s%s in %s, which takes %zu number(s), not %zu", member->name,
            ls_glsl_type_name(leaf->scalar, leaf->rows, leaf->columns).text,
            leaf == layout ? "" : "[]", ls_path_name(member->shader->path), count, given);
    ls_type type = LS_F32;
    wire_type_of_scalar(leaf->scalar, &type);
    for (size_t i = 0; i < count; i++)
        if (!ls_number_store(type, numbers[i], to + wire_scalar_offset(layout, i)))
            return LS_FAIL_AT(error, place, "'%s' is made of %s in %s, which cannot hold %s",
                              member->name, ls_glsl_type_name(leaf->scalar, 1, 1).text,
                              ls_path_name(member->shader->path),
                              ls_number_format(LS_F64, numbers[i]).text);
    return true;
}

// The usual `mat4 model` lies in a block just as cglm has it, and needs no converting.
static bool is_plain_model(const wired_member *member, const wired_object *object) {
    return member->source == WIRED_MODEL && !(object && object->overrides) &&
           member->layout.scalar == LS_SCALAR_F32 && member->layout.column_stride == 16 &&
           member->layout.row_stride == 4;
}

// Fills the first block, then copies it for each other object and writes what differs.
static bool store_blocks(lab_planner *planner, const wired_pass *pass, wired_home home,
                         const wired_object *objects, size_t count, char *blocks, size_t stride) {
    LS_VECTOR(const wired_member *) differing = {0};
    size_t differing_bytes = 0;
    for (size_t i = 0; i < pass->members.count; i++) {
        const wired_member *member = &pass->members.items[i];
        if (member->holds_addresses)
            continue;
        if (member->home == home && member->per_object) {
            *LS_XAPPEND(&planner->arena, &differing) = member;
            differing_bytes += member->layout.size;
        } else if (member->home == home &&
                   !store_member(planner, pass, member, NULL, blocks + member->offset)) {
            return false;
        }
    }
    for (size_t k = 0; stride && k < count; k++) {
        const wired_object *object = objects ? &objects[k] : NULL;
        char *block = blocks + k * stride;
        if (k > 0 && differing_bytes < stride)
            memcpy(block, blocks, stride);
        for (size_t i = 0; i < differing.count; i++) {
            const wired_member *member = differing.items[i];
            if (is_plain_model(member, object)
                    ? !plan_model(planner, object, (float *)(void *)(block + member->offset))
                    : !store_member(planner, pass, member, object, block + member->offset))
                return false;
        }
    }
    return true;
}

static bool plan_uniforms(lab_planner *planner, const wired_pass *pass, const wired_object *objects,
                          size_t count, runner_work *work) {
    runner_frame *frame = &planner->frame;
    for (size_t i = 0; i < pass->members.count; i++)
        if (pass->members.items[i].home == WIRED_UNIFORM && pass->members.items[i].per_object)
            work->uniform_stride = pass->uniform_size;
    size_t copies = work->uniform_stride ? count : 1, start = frame->uniforms.count,
           size = copies * pass->uniform_size;
    if (start + size > 256 * LS_MIB)
        return LS_FAIL_AT(planner->error, pass->declared->place,
                          "a frame's uniform blocks pass the limit of 256 MiB");
    if (!LS_RESERVE(&frame->uniforms, start + size))
        return LS_FAIL_MEMORY(planner->error);
    frame->uniforms.count += size;
    memset(frame->uniforms.items + start, 0, pass->uniform_size); // the rest are copied from it
    return store_blocks(planner, pass, WIRED_UNIFORM, objects, copies,
                        frame->uniforms.items + start, pass->uniform_size) &&
           plan_addresses(planner, pass, objects,
                          (plan_blocks){WIRED_UNIFORM, frame->uniforms.items, start, copies,
                                        pass->uniform_size, &frame->uniform_addresses});
}

bool plan_arguments(lab_planner *planner, const wired_pass *pass, const wired_series *series,
                    runner_work *work) {
    const wired_object *objects = series ? series->objects : NULL;
    size_t count = series ? series->input_of.count : 1;
    work->series = (uint32_t)count;
    work->binding_count = pass->bindings.count;
    work->bindings = ls_xalloc(&planner->arena, work->binding_count, sizeof *work->bindings);
    for (size_t i = 0; i < work->binding_count; i++) {
        runner_binding *binding = &work->bindings[i];
        *binding = pass->bindings.items[i].binding;
        binding->image = planner->image_now[binding->image];
        if (binding->at.buffer == RUNNER_UNIFORMS)
            binding->at.offset += planner->frame.uniforms.count;
        else
            binding->at = plan_at(planner, binding->at);
    }
    work->push_size = pass->push_size;
    plan_push *kept = series && series->has_fixed_push ? &planner->pushes[series->number] : NULL;
    bool is_known = kept && kept->bytes && kept->changes == planner->changes;
    work->push = kept && kept->bytes
                     ? kept->bytes
                     : ls_xalloc(kept ? &planner->kept : &planner->arena, count, pass->push_size);
    if (!is_known &&
        !store_blocks(planner, pass, WIRED_PUSH, objects, count, work->push, pass->push_size))
        return false;
    if (kept)
        *kept = (plan_push){work->push, planner->changes};
    return plan_addresses(planner, pass, objects,
                          (plan_blocks){WIRED_PUSH, work->push, 0, count, pass->push_size,
                                        &work->pushed_addresses}) &&
           plan_uniforms(planner, pass, objects, count, work);
}

bool plan_constants(lab_planner *planner, const wired_pass *pass, const wired_object *object,
                    ls_constant **constants, size_t *count) {
    *constants = ls_xalloc(&planner->arena, pass->members.count, sizeof **constants);
    *count = 0;
    for (size_t i = 0; i < pass->members.count; i++) {
        const wired_member *member = &pass->members.items[i];
        if (member->home != WIRED_CONSTANT ||
            !(member->source || plan_value_for(pass, member, object)))
            continue;
        int64_t bits = 0;
        ls_type type = LS_F32;
        wire_type_of_scalar(member->layout.scalar, &type);
        if (!store_member(planner, pass, member, object, (char *)&bits))
            return false;
        ls_number number = ls_number_load(type, &bits);
        if (!ls_number_is_double(number))
            return LS_FAIL_AT(planner->error, plan_value_for(pass, member, object)->place,
                              "a specialization constant has 53 bits of precision, and '%s' is %s",
                              member->name, ls_number_format(type, number).text) ||
                   LS_HINT(planner->error, "make it a push constant");
        (*constants)[(*count)++] = (ls_constant){member->offset, ls_number_real(number)};
    }
    return true;
}
