// The pictures of a draw's stages. Each is the draw again, cut off after one stage, with a fragment
// shader of ours to show what is there. They are ordinary passes, so they work on any device.
#include "base/system.h"
#include "lab/wire/addresses.h"

#include <string.h>

typedef struct builder {
    wired_lab *wired;
    wired_stages *stages;
    const wired_pass *subject;
    char folder[LS_PATH_MAX];
} builder;

static lab_name add_named_image(builder *state, const char *name, runner_id id) {
    wired_lab *wired = state->wired;
    name = ls_xasprintf(&wired->arena, "%s (stage view %zu)", name, wired->images.count);
    *LS_XAPPEND(&wired->arena, &wired->images) =
        (wired_image){name, id, {.filter = LS_FILTER_NEAREST}, .shows_stage = true};
    return (lab_name){name};
}

static lab_name add_canvas(builder *state, results_stage stage, ls_format format) {
    const wired_pass *subject = state->subject;
    runner_id id = wire_add_image(
        state->wired,
        (ls_image_desc){results_stage_names[stage], subject->width, subject->height, format},
        subject->declared->place);
    state->stages->images[stage] = state->stages->images[stage] ? state->stages->images[stage] : id;
    return add_named_image(state, results_stage_names[stage], id);
}

static void add_shader(builder *state, lab_pass *pass, const char *file) {
    ls_arena *arena = &state->wired->arena;
    LS_XAPPEND(arena, &pass->shaders)->text =
        ls_xasprintf(arena, "%s/shaders/stages/%s", state->folder, file);
}

static bool gives_a_stage(const wired_pass *pass, const char *path, ls_stage last) {
    for (ls_stage stage = LS_STAGE_VERTEX; stage <= last; stage++)
        if (pass->shaders[stage] && strcmp(pass->shaders[stage]->path, path) == 0)
            return true;
    return false;
}

// The subject with its shaders up to `last`, and none of its output merge.
static lab_pass *cut_off(builder *state, ls_stage last) {
    ls_arena *arena = &state->wired->arena;
    const lab_pass *whole = state->subject->declared;
    lab_pass *pass = LS_XNEW(arena, lab_pass);
    *pass = *whole;
    memset(&pass->shaders, 0, sizeof pass->shaders);
    pass->last_stage = last;
    for (size_t i = 0; i < whole->shaders.count; i++)
        if (gives_a_stage(state->subject, whole->shaders.items[i].text, last))
            *LS_XAPPEND(arena, &pass->shaders) = whole->shaders.items[i];
    lab_draw *draw = &pass->draw;
    const ls_graphics_desc *old = &whole->draw.state;
    draw->state = (ls_graphics_desc){
        .topology = old->topology, .cull = old->cull, .front = old->front, .polygon = old->polygon};
    draw->samples = draw->clear = draw->depth_bias = draw->depth_clear = (lab_value){0};
    draw->has_stencil = draw->keeps_target = false;
    draw->depth_image = (lab_name){0};
    memset(&draw->targets, 0, sizeof draw->targets);
    return pass;
}

static wired_pass *wire_stage_pass(builder *state, const lab_pass *declared, size_t camera) {
    wired_lab *wired = state->wired;
    wired_pass *pass = LS_XNEW(&wired->arena, wired_pass);
    *pass = (wired_pass){.declared = declared,
                         .names = state->subject->names,
                         .shows_stage = true,
                         .has_opengl = state->subject->has_opengl,
                         .camera = camera};
    bool ok = wire_targets(wired, pass) && wire_shaders(wired, pass) &&
              wire_bindings(wired, pass) && wire_inputs(wired, pass) && wire_members(wired, pass) &&
              wire_reach(wired, pass);
    return ok ? pass : NULL;
}

static bool add_picture(builder *state, const lab_pass *declared, size_t camera) {
    wired_pass *pass = wire_stage_pass(state, declared, camera);
    if (pass) {
        wire_divert_writes(state->wired, pass);
        *LS_XAPPEND(&state->wired->arena, &state->stages->before) = pass;
    }
    return pass;
}

// Faces pushed back a little, then their edges over them, so that hidden edges stay hidden.
static bool add_wireframe(builder *state, results_stage stage, const lab_pass *geometry,
                          size_t camera) {
    ls_arena *arena = &state->wired->arena;
    lab_name canvas = add_canvas(state, stage, LS_FORMAT_RGBA8);
    for (int edges = 0; edges < 2; edges++) {
        lab_pass *pass = LS_XNEW(arena, lab_pass);
        *pass = *geometry;
        pass->shaders.capacity =
            pass->shaders.count; // so that each of the two appends to its own copy
        add_shader(state, pass, edges ? "edges.frag" : "faces.frag");
        lab_draw *draw = &pass->draw;
        *LS_XAPPEND(arena, &draw->targets) = canvas;
        draw->scissor = (lab_value){0};
        draw->state.cull = LS_CULL_NONE;
        draw->state.polygon = edges ? LS_POLYGON_LINE : LS_POLYGON_FILL;
        draw->state.depth = (ls_depth_state){LS_COMPARE_LESS_EQUAL, .write = !edges};
        draw->state.colors[0] =
            (ls_color_state){.blend = edges,
                             .color = {LS_FACTOR_SRC_ALPHA, LS_FACTOR_ONE_MINUS_SRC_ALPHA},
                             .alpha = {LS_FACTOR_ZERO, LS_FACTOR_ONE}};
        if (!edges)
            lab_value_parse(arena, "2, 1", (ls_place){0}, &draw->depth_bias, NULL);
        if (!add_picture(state, pass, camera))
            return false;
    }
    return true;
}

static const char *position_type(const wired_input *input) {
    static const char *const types[] = {"vec3", "float", "vec2", "vec3", "vec4"};
    return types[input->mesh ? 0 : LS_MIN(input->position.components, 4)];
}

static bool show_input(builder *state) {
    ls_arena *arena = &state->wired->arena;
    const wired_pass *subject = state->subject;
    bool has_positions = subject->objects.count;
    for (size_t i = 0; i < subject->objects.count; i++)
        has_positions &= subject->objects.items[i].input->mesh ||
                         subject->objects.items[i].input->position.components;
    if (!has_positions) {
        state->stages->notes[RESULTS_STAGE_INPUT] =
            "This draw has no positions to assemble: its vertex shader makes them.";
        return true;
    }
    const wired_input *input = subject->objects.items[0].input;
    lab_pass *pass = cut_off(state, LS_STAGE_FROM_PATH);
    add_shader(state, pass, "input.vert");
    pass->ignores_lab_values = true;
    memset(&pass->binds, 0, sizeof pass->binds);
    memset(&pass->defines, 0, sizeof pass->defines);
    *LS_XAPPEND(arena, &pass->defines) = (lab_pair){{"POSITION_TYPE"}, {position_type(input)}};
    *LS_XAPPEND(arena, &pass->binds) =
        (lab_pair){{"position"}, {input->mesh ? "position" : input->position.name}};
    pass->draw.camera = (lab_name){0};
    pass->draw.viewport = (lab_value){0};
    pass->draw.instances = (lab_value){0}; // they would all lie in one place
    memset(&pass->draw.per_instance, 0, sizeof pass->draw.per_instance);

    lab_camera *camera = LS_XNEW(arena, lab_camera);
    camera->faces_clip_space = !input->mesh && input->position.components < 3;
    LS_XAPPEND(arena, &state->wired->cameras)->declared = camera;
    return add_wireframe(state, RESULTS_STAGE_INPUT, pass, state->wired->cameras.count - 1);
}

static bool show_vertex(builder *state) {
    const wired_pass *subject = state->subject;
    const ls_shader *vertex = subject->shaders[LS_STAGE_VERTEX],
                    *geometry = subject->shaders[LS_STAGE_GEOMETRY];
    if (!vertex->writes_position) {
        state->stages->notes[RESULTS_STAGE_VERTEX] =
            geometry ? "This vertex shader leaves gl_Position to the geometry shader."
                     : "This vertex shader never writes gl_Position.";
        return true;
    }
    lab_pass *pass = cut_off(state, LS_STAGE_VERTEX);
    if (geometry && geometry->primitive_vertices == 1 && !vertex->writes_point_size)
        add_shader(state, pass, "points.geom");
    return add_wireframe(state, RESULTS_STAGE_VERTEX, pass, 0);
}

static bool show_geometry(builder *state) {
    if (state->subject->shaders[LS_STAGE_GEOMETRY])
        return add_wireframe(state, RESULTS_STAGE_GEOMETRY, cut_off(state, LS_STAGE_GEOMETRY), 0);
    state->stages->images[RESULTS_STAGE_GEOMETRY] = state->stages->images[RESULTS_STAGE_VERTEX];
    state->stages->notes[RESULTS_STAGE_GEOMETRY] =
        "No geometry shader: the primitives pass through.";
    return true;
}

static bool show_raster(builder *state) {
    lab_pass *pass = cut_off(state, LS_STAGE_GEOMETRY);
    ls_blend_equation sum = {LS_FACTOR_ONE, LS_FACTOR_ONE};
    add_shader(state, pass, "count.frag");
    *LS_XAPPEND(&state->wired->arena, &pass->draw.targets) =
        add_canvas(state, RESULTS_STAGE_RASTER, LS_FORMAT_R16F);
    pass->draw.state.colors[0] = (ls_color_state){.blend = true, .color = sum, .alpha = sum};
    return add_picture(state, pass, 0);
}

static bool show_fragment(builder *state) {
    const wired_pass *subject = state->subject;
    if (!subject->colors[0]) {
        state->stages->notes[RESULTS_STAGE_FRAGMENT] = state->stages->notes[RESULTS_STAGE_MERGE] =
            "This draw has no colour target: it makes only depth.";
        return true;
    }
    lab_pass *pass = cut_off(state, LS_STAGE_FRAGMENT);
    for (size_t i = 0; i < LS_MAX_COLOR_TARGETS && subject->colors[i]; i++) {
        lab_name canvas = add_canvas(state, RESULTS_STAGE_FRAGMENT,
                                     wired_image_desc(state->wired, subject->colors[i])->format);
        *LS_XAPPEND(&state->wired->arena, &pass->draw.targets) = canvas;
    }
    if (subject->colors[0] == state->wired->resources.opaque_screen)
        state->wired->resources.opaque_stage = state->stages->images[RESULTS_STAGE_FRAGMENT];
    state->stages->images[RESULTS_STAGE_MERGE] = subject->colors[0];
    return add_picture(state, pass, 0);
}

static bool show_depth(builder *state) {
    ls_arena *arena = &state->wired->arena;
    const wired_pass *subject = state->subject;
    lab_pass *pass = LS_XNEW(arena, lab_pass);
    *pass = (lab_pass){LAB_COMPUTE, subject->declared->place};
    add_shader(state, pass, "depth.comp");
    lab_name depth = add_named_image(state, "depth", subject->depth),
             copy = add_canvas(state, RESULTS_STAGE_DEPTH, LS_FORMAT_R32F);
    *LS_XAPPEND(arena, &pass->binds) = (lab_pair){{"depth"}, depth};
    *LS_XAPPEND(arena, &pass->binds) = (lab_pair){{"copy"}, copy};
    *LS_XAPPEND(arena, &pass->defines) =
        (lab_pair){{"MULTISAMPLED"}, {subject->samples > 1 ? "1" : "0"}};
    lab_value_parse(arena, ls_xasprintf(arena, "%u, %u", subject->width, subject->height),
                    (ls_place){0}, &pass->threads, NULL);
    state->stages->last = wire_stage_pass(state, pass, 0);
    return state->stages->last;
}

static bool has_mesh(const wired_pass *pass) {
    return pass && pass->declared->draw.objects.count && pass->declared->draw.objects.items[0].mesh;
}

// Also settles `wired->chosen`, which may be a compute pass and prefers no meshes.
static bool find_subject(wired_lab *wired, const wired_pass **subject) {
    lab_name name = {wired->request->pass, {wired->lab->path}};
    size_t result = 0;
    if (name.text && !wired_find_measured(wired, name, &result))
        return false;
    for (size_t i = 0; i < wired->passes.count; i++) {
        const wired_pass *pass = wired->passes.items[i];
        lab_pass_kind kind = pass->declared->kind;
        if ((kind != LAB_DRAW && kind != LAB_COMPUTE) || (name.text && pass->result != result))
            continue;
        if (kind == LAB_DRAW || !*subject)
            wired->chosen = pass;
        bool is_lesser = wired->request->prefers_meshes && has_mesh(*subject) && !has_mesh(pass);
        if (kind == LAB_DRAW && !is_lesser)
            *subject = pass;
    }
    if (*subject || !wired->request->shows_stages || wired->request->may_lack_stages)
        return true;
    return name.text ? LS_FAIL_AT(wired->error, name.place,
                                  "'%s' is a compute pass, and only a draw has stages", name.text)
                     : LS_FAIL_AT(wired->error, name.place,
                                  "this lab has no draw, and only a draw has stages");
}

bool wire_stage_pictures(wired_lab *wired) {
    builder state = {wired, &wired->stages};
    if (!find_subject(wired, &state.subject))
        return false;
    if (!wired->request->shows_stages || !state.subject)
        return true;
    wired->stages.subject = state.subject;
    return ls_find_data_folder(state.folder, wired->error) && show_input(&state) &&
           show_vertex(&state) && show_geometry(&state) && show_raster(&state) &&
           show_fragment(&state) && show_depth(&state);
}
