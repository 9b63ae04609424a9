// Groups a pass's objects into series, each of which costs the host about as much as one draw.
#include "gpu/unstable.h"
#include "lab/wire/internal.h"

bool wire_same_formats(const wired_input *a, const wired_input *b) {
    for (size_t i = 0; a != b && i < LS_MAX_ATTRIBUTES; i++)
        if (a->formats[i].format != b->formats[i].format ||
            a->formats[i].stride != b->formats[i].stride || a->topology != b->topology)
            return false;
    return true;
}

// It has a pipeline of its own, or takes several draws that must stay together.
static bool stands_alone(const wired_pass *pass, const wired_object *object) {
    for (size_t i = 0; object->overrides && i < pass->members.count; i++)
        if (object->overrides[i] && pass->members.items[i].home == WIRED_CONSTANT)
            return true;
    return object->input->is_in_parts &&
           (pass->blends_parts || object->input->mesh->data.parts.count > 1);
}

static size_t find_input(const wired_series *series, const wired_input *input) {
    size_t index = 0;
    while (index < series->inputs.count && series->inputs.items[index] != input)
        index++;
    return index;
}

static bool can_join(const wired_pass *pass, const wired_series *series,
                     const wired_object *object) {
    const wired_input *first = series->objects->input, *input = object->input;
    if (stands_alone(pass, series->objects) || stands_alone(pass, object))
        return false;
    return input == first ||
           (!input->is_in_parts && !first->is_in_parts && wire_same_formats(input, first) &&
            find_input(series, input) < LS_MAX_SERIES_MESHES);
}

static bool has_fixed_push(const wired_pass *pass, const wired_object *object) {
    for (size_t i = 0; i < pass->members.count; i++) {
        const wired_member *member = &pass->members.items[i];
        const lab_value *value =
            object->overrides && object->overrides[i] ? object->overrides[i] : member->value;
        bool is_fixed = value ? lab_value_is_fixed(value, &(lab_scope){pass->names})
                              : member->source == WIRED_MODEL && !object->placement.motion;
        if (member->home == WIRED_PUSH && !is_fixed)
            return false;
    }
    return true;
}

void wire_series(wired_lab *wired, wired_pass *pass) {
    bool reads_material = false;
    for (size_t i = 0; i < pass->members.count; i++)
        reads_material |= pass->members.items[i].source >= WIRED_ALPHA_MODE;
    for (size_t i = 0; reads_material && i < pass->objects.count; i++)
        pass->objects.items[i].input->is_in_parts = pass->objects.items[i].input->mesh;
    wired_series *series = NULL;
    for (size_t i = 0; i < pass->objects.count; i++) {
        const wired_object *object = &pass->objects.items[i];
        if (!series || !can_join(pass, series, object)) {
            series = LS_XAPPEND(&wired->arena, &pass->series);
            *series =
                (wired_series){object, .number = wired->series_count++, .has_fixed_push = true};
        }
        series->has_fixed_push &= has_fixed_push(pass, object);
        size_t index = find_input(series, object->input);
        if (index == series->inputs.count)
            *LS_XAPPEND(&wired->arena, &series->inputs) = object->input;
        *LS_XAPPEND(&wired->arena, &series->input_of) = (uint8_t)index;
    }
}
