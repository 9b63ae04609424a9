// What a pass makes of a model's parts: whether it needs a draw for each, and which of them its
// shaders can take.
#include "lab/wire/internal.h"

#include <string.h>

static bool has_default_shader(const wired_pass *pass, ls_stage stage) {
    return pass->declared->draw.has_default_shaders &&
           !wire_lists_shader(pass->declared, pass->shaders[stage]);
}

static bool hides_world(const wired_pass *pass) {
    const ls_shader *fragment = pass->shaders[LS_STAGE_FRAGMENT];
    for (size_t i = 0; fragment && i < fragment->input_count; i++) {
        media_attribute meaning = lab_attribute_of_varying(&fragment->inputs[i]);
        if (meaning == MEDIA_POSITION || meaning == MEDIA_ATTRIBUTE_COUNT)
            return false;
    }
    for (size_t i = 0; i < pass->declared->settings.count; i++) {
        const char *name = pass->declared->settings.items[i].name.text;
        if (strcmp(name, "model") == 0 || strcmp(name, "view") == 0)
            return false;
    }
    return has_default_shader(pass, LS_STAGE_VERTEX) && !pass->shaders[LS_STAGE_GEOMETRY];
}

// A lab states its own culling and blending. Loose files leave them to the materials, wherever it
// is our shaders that keep the winding or give the alpha. A stage's picture culls as its draw.
void wire_material_state(wired_lab *wired, wired_pass *pass) {
    if (pass->shows_stage) {
        pass->culls_parts = wired->stages.subject->culls_parts &&
                            pass->declared->draw.state.depth.test == LS_COMPARE_NONE;
        return;
    }
    pass->culls_parts =
        has_default_shader(pass, LS_STAGE_VERTEX) && !pass->shaders[LS_STAGE_GEOMETRY];
    pass->blends_parts = has_default_shader(pass, LS_STAGE_FRAGMENT);
    wired->may_move_world = hides_world(pass); // loose files make a single pass
}

// A draw that names its topology, by the key or by a geometry shader's input, asks for one kind.
static bool add_lesser_parts(wired_lab *wired, const wired_pass *pass, wired_input *input) {
    const media_mesh *mesh = &input->mesh->data;
    const lab_draw *draw = &pass->declared->draw;
    const wired_pass *subject = pass->shows_stage ? wired->stages.subject : pass;
    const ls_shader *geometry = subject->shaders[LS_STAGE_GEOMETRY],
                    *vertex = pass->shaders[LS_STAGE_VERTEX];
    if (mesh->main_index_count == mesh->index_count || draw->has_topology || draw->indirect.text)
        return true;
    if (geometry) {
        if (!pass->shows_stage)
            ls_warn(wired->request->warnings, ls_shader_place(geometry, "in"),
                    "this shader takes one kind of primitive, so it is not given the %s of %s",
                    mesh->topology == LS_TOPOLOGY_LINES ? "points" : "lines or points",
                    input->mesh->key);
        return true;
    }
    input->count = mesh->index_count;
    for (size_t i = mesh->parts.count; !vertex->writes_point_size && i-- > 0;)
        if (mesh->parts.items[i].topology == LS_TOPOLOGY_POINTS)
            input->count = mesh->parts.items[i].first_index;
    if (input->count < mesh->index_count && !pass->shows_stage)
        ls_warn(wired->request->warnings, ls_shader_place(vertex, "main"),
                "this shader sets no gl_PointSize, so it is not given the points of %s",
                input->mesh->key);
    input->is_in_parts = true;
    return true;
}

// The device decides what such a draw covers, so the first part's texture has to serve throughout.
static bool check_indirect(wired_lab *wired, const wired_pass *pass, const wired_input *input,
                           media_map_kind map) {
    const media_mesh *mesh = &input->mesh->data;
    const wired_texture *textures = input->mesh->maps[map];
    lab_name indirect = pass->declared->draw.indirect;
    for (size_t i = 1; indirect.text && i < mesh->parts.count; i++)
        if (mesh->parts.items[i].first_index < input->count &&
            (textures[i].image != textures->image || textures[i].sampler != textures->sampler))
            return LS_FAIL_AT(wired->error, indirect.place,
                              "an indirect draw has one texture, and the parts of %s have several",
                              input->mesh->key) ||
                   LS_HINT(wired->error, "give the lab an image named '%s'", wire_map_names[map]);
    return true;
}

bool wire_parts(wired_lab *wired, const wired_pass *pass, wired_input *input) {
    input->is_in_parts = pass->culls_parts || pass->blends_parts;
    for (size_t i = 0; i < pass->bindings.count; i++) {
        const wired_binding *bound = &pass->bindings.items[i];
        if (!bound->is_model_texture)
            continue;
        input->is_in_parts |= input->mesh->data.textures.count > 0;
        wire_mesh_textures(wired, input->mesh, bound->map, input->declared->place);
        if (!check_indirect(wired, pass, input, bound->map))
            return false;
    }
    return add_lesser_parts(wired, pass, input);
}
