// Input assembly: the formats of a draw's vertex inputs, its indices and its counts.
#include "backend/formats.h"
#include "lab/wire/streams.h"
#include "shader/link.h"

// A matrix is one attribute in the lab, and one location for each column in the shader.
static bool wire_variable(wire_assembler *state, const ls_varying *input) {
    const ls_shader *shader = state->pass->shaders[LS_STAGE_VERTEX];
    wire_stream found = {.components = (size_t)input->rows * input->part_count};
    bool per_instance = false;
    ls_scalar scalar = ls_format_scalar_for(input->scalar);
    if (!ls_format_of_vector(scalar, 1))
        return LS_FAIL_AT(state->wired->error, ls_shader_place(shader, input->name),
                          "'%s' is made of %s, and a lab's vertex inputs are float, int or uint",
                          input->name, ls_glsl_type_name(input->scalar, 1, 1).text);
    if (input->location + input->part_count > LS_MAX_ATTRIBUTES)
        return LS_FAIL_AT(state->wired->error, ls_shader_place(shader, input->name),
                          "a vertex input must be at a location below %d", LS_MAX_ATTRIBUTES);
    wire_type_of_scalar(scalar, &found.type);
    ls_type type = found.type;
    if (!wire_find_stream(state, input, &found, &per_instance))
        return false;
    size_t channels = found.components / input->part_count;
    if (found.type != type || found.components % input->part_count || channels > 4)
        return LS_FAIL_AT(state->wired->error, ls_shader_place(shader, input->name),
                          "'%s' is %s, and its attribute has %zu number(s) of %s", input->name,
                          ls_glsl_type_name(input->scalar, input->rows, input->part_count).text,
                          found.components, ls_types[found.type].name);
    for (uint32_t part = 0; part < input->part_count; part++) {
        state->input->formats[input->location + part] = (ls_attribute){
            ls_format_of_vector(scalar, (uint32_t)channels), (uint32_t)found.stride, per_instance};
        state->input->attributes[input->location + part] =
            (runner_at){found.at.buffer, found.at.offset + part * channels * 4};
    }
    // Where no input is named as a position, the one at location 0 most likely is.
    media_attribute meaning = lab_attribute_of_name(wire_input_name(state, input));
    bool may_be_position = meaning == MEDIA_ATTRIBUTE_COUNT && input->location == 0 &&
                           !state->input->position.components;
    if (!per_instance && type == LS_F32 && input->part_count == 1 &&
        (meaning == MEDIA_POSITION || may_be_position))
        state->input->position = (wired_position){found.at, found.components, found.count,
                                                  found.stride, wire_input_name(state, input)};
    return true;
}

static bool wire_indices(wire_assembler *state, const lab_attribute *indices) {
    wired_lab *wired = state->wired;
    wire_stream found = {.type = LS_I32, .components = 1};
    if (!wire_stream_of_attribute(state, indices, &found))
        return false;
    if ((found.type != LS_I32 && found.type != LS_U32) || found.stride != 4 * found.components)
        return LS_FAIL_AT(wired->error, indices->name.place,
                          "indices must be u32 or i32, with nothing between them");
    state->input->indices = found.at;
    state->input->count = found.count * found.components;
    const uint32_t *values = wired_buffer_desc(wired, found.at.buffer)->data;
    for (size_t i = 0; values && i < state->input->count; i++) {
        bool restarts =
            values[i] == LS_RESTART_INDEX && ls_topology_restarts(state->input->topology);
        if (!restarts && values[i] >= LS_MIN(state->vertex_count, INT32_MAX)) {
            (void)LS_FAIL_AT(
                wired->error,
                indices->value.given
                    ? indices->value.items.items[LS_MIN(i, indices->value.items.count - 1)]->place
                    : indices->name.place,
                "the index %d is out of range: the mesh has %zu vertices", (int32_t)values[i],
                state->vertex_count);
            return LS_HINT(wired->error,
                           "indices count from 0; in a strip or a fan, -1 starts a new one");
        }
    }
    return true;
}

// A shader that reads none of a written mesh's attributes still draws all of its vertices.
static bool count_vertices(wire_assembler *state) {
    const lab_attributes *attributes = &state->input->declared->attributes;
    wire_stream found = {.type = LS_F32, .components = 1};
    if (state->vertex_count != SIZE_MAX || !attributes->count)
        return true;
    bool ok = wire_stream_of_attribute(state, attributes->items, &found);
    state->vertex_count = found.count;
    return ok;
}

static bool wire_input(wired_lab *wired, wired_pass *pass, wired_input *input) {
    const lab_draw *draw = &pass->declared->draw;
    const ls_shader *shader = pass->shaders[LS_STAGE_VERTEX];
    wire_assembler state = {wired, pass, input, SIZE_MAX};
    input->topology =
        draw->has_topology || !input->mesh ? draw->state.topology : input->mesh->data.topology;
    input->instances = input->count = SIZE_MAX;
    for (size_t i = 0; i < shader->input_count; i++)
        if (shader->inputs[i].part == 0 && !wire_variable(&state, &shader->inputs[i]))
            return false;
    if (input->mesh) {
        input->indices.buffer = input->mesh->indices;
        input->count = input->mesh->data.main_index_count;
        if (!wire_parts(wired, pass, input))
            return false;
    } else if (input->declared) {
        if (!count_vertices(&state))
            return false;
        input->count = state.vertex_count;
        if (input->declared->indices.name.text && !wire_indices(&state, &input->declared->indices))
            return false;
    }
    ls_graphics_desc desc = wired_graphics_desc(wired, pass, input);
    wired->needs |= ls_graphics_needs(&desc);
    bool fits =
        ls_check_stages(&desc, wired->error) && ls_check_formats_fit_shaders(&desc, wired->error);
    if (!fits)
        ls_error_locate(wired->error, pass->declared->place);
    return fits;
}

typedef LS_VECTOR(wired_input *) input_list;

static wired_input *find_input(wired_lab *wired, wired_pass *pass, const lab_mesh *declared,
                               input_list *known) {
    bool is_loaded = declared && (declared->has_shape || declared->path.text);
    wired_mesh *mesh = is_loaded ? wire_mesh(wired, declared) : NULL;
    if (is_loaded && !mesh)
        return NULL;
    for (size_t i = known->count; i-- > 0;) {
        if (mesh ? known->items[i]->mesh == mesh : known->items[i]->declared == declared)
            return known->items[i];
        if (!mesh) // a written mesh is shared only by neighbours
            break;
    }
    wired_input *input = LS_XNEW(&wired->arena, wired_input);
    *input = (wired_input){.declared = declared, .mesh = mesh};
    *LS_XAPPEND(&wired->arena, known) = input;
    return wire_input(wired, pass, input) ? input : NULL;
}

static bool wire_indirect(wired_lab *wired, wired_pass *pass, lab_name name) {
    wired_resource found = wired_find_buffer(wired, name, (lab_name){0});
    const runner_accessor *accessor = found.accessor;
    pass->indirect.buffer = found.id;
    size_t words = pass->declared->kind == LAB_COMPUTE ? 3 : 4;
    for (size_t i = 0; i < pass->objects.count; i++)
        words = pass->objects.items[i].input->indices.buffer ? 5 : words;
    return accessor &&
           (((accessor->type == LS_U32 || accessor->type == LS_I32) && accessor->count >= words) ||
            LS_FAIL_AT(wired->error, name.place, "'%s' must hold at least %zu numbers of u32",
                       name.text, words));
}

bool wire_inputs(wired_lab *wired, wired_pass *pass) {
    const lab_pass *declared = pass->declared;
    input_list known = {0};
    wire_material_state(wired, pass);
    for (size_t i = 0; i < declared->draw.objects.count; i++) {
        wired_object *object = LS_XAPPEND(&wired->arena, &pass->objects);
        object->declared = &declared->draw.objects.items[i];
        object->input = find_input(wired, pass, object->declared->mesh, &known);
        if (!object->input ||
            !lab_placement_init(&object->placement, object->declared,
                                &(lab_scope){pass->names, wired->error, true}, &wired->arena))
            return false;
    }
    lab_name indirect =
        declared->kind == LAB_COMPUTE ? declared->indirect_groups : declared->draw.indirect;
    return !indirect.text || wire_indirect(wired, pass, indirect);
}
