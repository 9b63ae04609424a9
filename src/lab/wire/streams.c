#include "lab/wire/streams.h"

#include <string.h>

static const lab_attribute *find_attribute(const lab_attributes *attributes, const char *name) {
    media_attribute meaning = lab_attribute_of_name(name);
    const lab_attribute *found = NULL;
    for (size_t i = 0; i < attributes->count; i++) {
        const lab_attribute *attribute = &attributes->items[i];
        if (strcmp(attribute->name.text, name) == 0)
            return attribute;
        if (meaning != MEDIA_ATTRIBUTE_COUNT &&
            lab_attribute_of_name(attribute->name.text) == meaning)
            found = attribute;
    }
    return found;
}

const char *wire_input_name(const wire_assembler *state, const ls_varying *input) {
    const char *name = wire_renamed(state->pass, input->name);
    const lab_mesh *mesh = state->input->declared;
    bool is_found = name != input->name || lab_attribute_of_name(name) != MEDIA_ATTRIBUTE_COUNT ||
                    find_attribute(&state->pass->declared->draw.per_instance, name) ||
                    (mesh && find_attribute(&mesh->attributes, name));
    return is_found || lab_attribute_of_varying(input) == MEDIA_ATTRIBUTE_COUNT ? name
                                                                                : input->semantic;
}

// A flat list has as many components as the shader takes.
static bool stream_of_numbers(wired_lab *wired, const lab_attribute *attribute,
                              wire_stream *wanted) {
    const lab_value *value = &attribute->value;
    media_array array = {.type = wanted->type, .count = lab_value_length(value, &wired->params)};
    runner_accessor accessor = runner_array_accessor(&array);
    wire_span span = {attribute->name.text, &accessor,
                      wire_alloc(wired, array.count * accessor.stride), 0, 1};
    if (!span.bytes || !wire_fill(wired, &(lab_contents){LAB_VALUES, *value}, span))
        return false;
    wanted->components =
        value->width && array.count == value->items.count ? value->width : wanted->components;
    wanted->count = array.count;
    wanted->stride = wanted->components * accessor.stride;
    wanted->at.buffer = wire_add_buffer(
        wired, (ls_buffer_desc){span.name, array.count * accessor.stride, span.bytes},
        value->place);
    return true;
}

static bool stream_of_buffer(const wire_assembler *state, const lab_attribute *attribute,
                             wire_stream *wanted) {
    wired_lab *wired = state->wired;
    wired_resource found = wired_find_buffer(wired, attribute->buffer, attribute->field);
    const runner_accessor *accessor = found.accessor;
    if (!accessor)
        return false;
    size_t size = ls_types[accessor->type].size;
    bool in_structs = wired_buffer_named(wired, attribute->buffer.text)->fields.count;
    wanted->type = accessor->type;
    wanted->components = in_structs           ? accessor->components
                         : accessor->rank > 1 ? accessor->shape[accessor->rank - 1]
                                              : wanted->components;
    wanted->count = accessor->count;
    wanted->stride = in_structs ? accessor->stride : wanted->components * size;
    wanted->at = (runner_at){found.id, accessor->offsets[0]};
    for (size_t i = 1; i < accessor->components; i++)
        if (accessor->offsets[i] != accessor->offsets[0] + i * size)
            return LS_FAIL_AT(wired->error, attribute->buffer.place,
                              "an attribute's numbers must lie side by side, and these are padded");
    return true;
}

bool wire_stream_of_attribute(const wire_assembler *state, const lab_attribute *attribute,
                              wire_stream *wanted) {
    if (attribute->buffer.text ? !stream_of_buffer(state, attribute, wanted)
                               : !stream_of_numbers(state->wired, attribute, wanted))
        return false;
    if (!wanted->components || wanted->count % wanted->components)
        return LS_FAIL_AT(state->wired->error, attribute->name.place,
                          "'%s' has %zu numbers, which is not a whole number of %zu each",
                          attribute->name.text, wanted->count, wanted->components);
    wanted->count /= wanted->components;
    return true;
}

static bool fail_unwired(const wire_assembler *state, const ls_varying *input, const char *name) {
    const lab_mesh *mesh = state->input->declared;
    const lab_attributes *per_instance = &state->pass->declared->draw.per_instance;
    ls_suggestion suggestion = {.wanted = name};
    for (size_t i = 0; state->input->mesh && i < MEDIA_ATTRIBUTE_COUNT; i++)
        ls_suggestion_offer(&suggestion, media_attributes[i].name);
    for (size_t i = 0; mesh && i < mesh->attributes.count; i++)
        ls_suggestion_offer(&suggestion, mesh->attributes.items[i].name.text);
    for (size_t i = 0; i < per_instance->count; i++)
        ls_suggestion_offer(&suggestion, per_instance->items[i].name.text);
    return LS_FAIL_SUGGESTING(&suggestion, state->wired->error,
                              ls_shader_place(state->pass->shaders[LS_STAGE_VERTEX], input->name),
                              "%s attribute '%s'",
                              mesh ? "the mesh has no" : "the draw has no mesh to give the", name);
}

bool wire_find_stream(wire_assembler *state, const ls_varying *input, wire_stream *found,
                      bool *per_instance) {
    const char *name = wire_input_name(state, input);
    wired_input *result = state->input;
    const lab_attribute *attribute =
        find_attribute(&state->pass->declared->draw.per_instance, name);
    *per_instance = attribute;
    if (!attribute && result->declared)
        attribute = find_attribute(&result->declared->attributes, name);
    media_attribute meaning = lab_attribute_of_name(name);
    if (!attribute && result->mesh && meaning != MEDIA_ATTRIBUTE_COUNT) {
        size_t components = media_attributes[meaning].components;
        ls_place place = state->pass->declared->place;
        bool is_upward = (meaning == MEDIA_UV || meaning == MEDIA_EMISSIVE_UV) &&
                         state->pass->shaders[LS_STAGE_VERTEX]->dialect == LS_DIALECT_OPENGL;
        *found = (wire_stream){
            {is_upward ? wire_mesh_upward_uv(state->wired, result->mesh, meaning, place)
                       : wire_mesh_attribute(state->wired, result->mesh, meaning, place)},
            LS_F32,
            components,
            result->mesh->data.vertex_count,
            components * sizeof(float)};
        return found->at.buffer;
    }
    if (!attribute)
        return fail_unwired(state, input, name);
    if (!wire_stream_of_attribute(state, attribute, found))
        return false;
    if (*per_instance)
        result->instances = LS_MIN(result->instances, found->count);
    else if (state->vertex_count == SIZE_MAX)
        state->vertex_count = found->count;
    else if (state->vertex_count != found->count)
        return LS_FAIL_AT(state->wired->error, attribute->name.place,
                          "'%s' has %zu vertices, and another attribute has %zu",
                          attribute->name.text, found->count, state->vertex_count);
    return true;
}
