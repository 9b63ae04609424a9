// The lab has one pass. Its buffers and images are whatever the shaders declare, so they are
// compiled once here just to be asked.
#include "lab/loose/loose.h"

#include "lab/catalog.h"
#include "lab/loose/builder.h"
#include "lab/read/reader.h"
#include "lab/wire/internal.h"

#include <string.h>

void loose_append_number(loose_builder *state, lab_value *value, int64_t number) {
    *LS_XAPPEND(&state->lab->arena, &value->items) =
        lab_value_of(&state->lab->arena, ls_integer(number)).items.items[0];
    value->given = true;
}

static void learn_from_shader(loose_builder *state, const ls_shader *shader) {
    loose_add_resources(state, shader);
    for (size_t i = 0; i < shader->input_count; i++) {
        // A triangle over the screen has only these two.
        media_attribute meaning = lab_attribute_of_varying(&shader->inputs[i]);
        state->wants_mesh |= shader->stage != LS_STAGE_FRAGMENT ||
                             (meaning != MEDIA_UV && meaning != MEDIA_POSITION);
    }
    state->vertex_shader = shader->stage == LS_STAGE_VERTEX
                               ? ls_xstrdup(&state->lab->arena, shader->path)
                               : state->vertex_shader;
    state->makes_own_vertices |= shader->stage == LS_STAGE_VERTEX && !shader->input_count;
}

static const ls_shader *compile(loose_builder *state, const char *path, ls_stage stage) {
    const lab_request *request = state->request;
    const ls_defines *macros = &request->compiler.defines;
    ls_shader *shader = ls_shader_compile(
        &(ls_shader_desc){path, NULL, stage, macros->items, macros->count, UINT32_MAX},
        &(ls_shader_extras){request->compiler.folders, request->entries, .is_wired_by_name = true},
        request->files, state->error);
    if (shader)
        *LS_XAPPEND(&state->lab->arena, &state->shaders) = shader;
    return shader;
}

// One file may have several of a draw's stages.
static bool compile_file(loose_builder *state, const char *path) {
    const ls_shader *first = compile(state, path, LS_STAGE_FROM_PATH);
    if (!first)
        return false;
    state->pass->kind = first->stage == LS_STAGE_COMPUTE ? LAB_COMPUTE : state->pass->kind;
    for (ls_stage stage = first->stage + 1; stage < LS_STAGE_COMPUTE; stage++)
        if (first->stages_of_file >> stage & 1 && !compile(state, path, stage))
            return false;
    return true;
}

static bool is_shader_path(const char *path) {
    return ls_stage_of_path(path) || ls_path_has_entry_points(path);
}

static bool sort_file(loose_builder *state, const char *path) {
    ls_arena *arena = &state->lab->arena;
    lab_pass *pass = state->pass;
    if (is_shader_path(path)) {
        LS_XAPPEND(arena, &pass->shaders)->text = path;
    } else if (media_is_model_path(path)) {
        lab_mesh *mesh = LS_XNEW(arena, lab_mesh);
        *mesh = (lab_mesh){.place.file = path, .path.text = path};
        lab_object *object = LS_XAPPEND(arena, &pass->draw.objects);
        object->mesh = mesh;
        if (ls_path_has_extension(path, ".stl")) // made for printers and CAD, where z is up
            return lab_value_parse(arena, "-90, 0, 0", (ls_place){0}, &object->rotate,
                                   state->error);
    } else if (!state->texture && media_is_picture_path(path)) {
        state->texture = path;
    } else {
        (void)LS_FAIL_IN(state->error, path, "cannot tell what to do with this file");
        return LS_HINT(state->error,
                       "give one lab; or a kernel; or models, a draw's shaders (.vert .geom "
                       ".frag, .vs .gs .fs, .hlsl, .spv) "
                       "and one picture. Arrays and more pictures come in by --load NAME=FILE");
    }
    return true;
}

// Without --size, a kernel's images are as large as a WxH of --threads, or else a loaded picture.
static void find_size(loose_builder *state, const int64_t threads[3], int64_t size[2]) {
    const lab_request *request = state->request;
    for (size_t i = 0; state->pass->kind == LAB_COMPUTE && i < request->loads.count; i++) {
        const char *path = request->loads.items[i].value;
        media_image picture = {0};
        if (media_is_picture_path(path) &&
            media_image_load(request->files, path, &picture, (ls_warnings){0}, NULL))
            memcpy(size, (int64_t[2]){picture.width, picture.height}, 2 * sizeof *size);
        media_image_finish(&picture);
    }
    if (state->files->threads.items.count == 2 && threads[0] && threads[1] &&
        LS_MAX(threads[0], threads[1]) <= MEDIA_MAX_IMAGE_SIDE)
        memcpy(size, threads, 2 * sizeof *size);
    if (request->width)
        memcpy(size, (int64_t[2]){request->width, request->height}, 2 * sizeof *size);
}

static bool count_threads(loose_builder *state) {
    int64_t threads[3] = {1, 1, 1}, size[2] = {LAB_DEFAULT_WIDTH, LAB_DEFAULT_HEIGHT};
    if (!lab_evaluate_integers(&state->files->threads, &(lab_scope){.error = state->error},
                               (lab_expected){"--threads", 1, 3, 0, UINT32_MAX}, threads))
        return false;
    find_size(state, threads, size);
    if (!state->files->threads.given)
        memcpy(threads, size, sizeof size);
    for (size_t axis = 0; axis < 3; axis++)
        loose_append_number(state, &state->pass->threads, threads[axis]);
    for (size_t axis = 0; axis < 2; axis++)
        loose_append_number(state, &state->lab->size, size[axis]);
    double count = (double)threads[0] * (double)threads[1] * (double)threads[2];
    state->thread_count = (int64_t)LS_MIN(count, 0x1p62);
    return true;
}

static bool finish_kernel(loose_builder *state) {
    if (state->pass->shaders.count > 1 || state->pass->draw.objects.count || state->texture)
        return LS_FAIL_IN(state->error, state->lab->path,
                          "a kernel runs by itself; several passes need a lab file");
    if (state->files->threads.given || state->draws_on_screen)
        return true;
    (void)LS_FAIL_IN(state->error, state->lab->path,
                     "how many invocations should this kernel run?");
    return LS_HINT(state->error, "say --threads N, or --threads WxH");
}

static bool finish_draw(loose_builder *state) {
    ls_arena *arena = &state->lab->arena;
    lab_draw *draw = &state->pass->draw;
    if (state->files->threads.given)
        return LS_FAIL(state->error, LS_ERROR_INPUT, "--threads is for a .comp file");
    if (state->texture) {
        lab_image *image = LS_XAPPEND(arena, &state->lab->images);
        *image = (lab_image){{WIRE_MODEL_TEXTURE}, .mipmaps = true};
        LS_XAPPEND(arena, &image->paths)->text = state->texture;
    }
    if (!draw->objects.count) {
        lab_mesh *sphere = LS_XNEW(arena, lab_mesh);
        *sphere = (lab_mesh){.has_shape = true, .shape = MEDIA_SPHERE};
        LS_XAPPEND(arena, &draw->objects)->mesh =
            state->wants_mesh && !state->makes_own_vertices ? sphere : NULL;
        if (state->vertex_shader && !state->makes_own_vertices)
            ls_warn(state->request->warnings, (ls_place){state->vertex_shader},
                    "no model was given, so this draws a sphere. Name a model file, or write a lab "
                    "that lists your vertices under 'mesh'");
    }
    if (draw->objects.items[0].mesh)
        return lab_value_parse(arena, "0.1, 0.11, 0.14", (ls_place){0}, &draw->clear, state->error);
    loose_append_number(state, &draw->vertices, 3);
    return true;
}

static bool take_sets(loose_builder *state, lab_request *request) {
    for (size_t i = request->sets.count; i-- > 0;) { // the last of a name comes first, and counts
        lab_setting *setting = LS_XAPPEND(&state->lab->arena, &state->pass->settings);
        setting->name.text = request->sets.items[i].name;
        if (!lab_value_parse(&state->lab->arena, request->sets.items[i].value, (ls_place){0},
                             &setting->value, state->error))
            return LS_FAIL(state->error, LS_ERROR_INPUT, "--set %s: %s", setting->name.text,
                           state->error->message);
    }
    request->sets.count = 0;
    return true;
}

static bool fill_lab(loose_builder *state, lab_request *request) {
    lab_pass *pass = state->pass;
    for (size_t i = 0; i < state->files->count; i++)
        if (!sort_file(state, state->files->paths[i]))
            return false;
    for (size_t i = 0; i < request->entries.count; i++)
        LS_XAPPEND(&state->lab->arena, &pass->entries)->text = request->entries.items[i];
    for (size_t i = 0; i < pass->shaders.count; i++)
        if (!compile_file(state, pass->shaders.items[i].text))
            return false;
    state->draws_on_screen = pass->kind == LAB_DRAW;
    if (!count_threads(state) || !take_sets(state, request))
        return false;
    for (size_t i = 0; i < state->shaders.count; i++) {
        const ls_shader *shader = wire_resize(&state->lab->arena, state->shaders.items[i],
                                              &(wired_pass){.declared = pass}, state->error);
        if (!shader)
            return false;
        learn_from_shader(state, shader);
    }
    return pass->kind == LAB_COMPUTE ? finish_kernel(state) : finish_draw(state);
}

static bool make_lab(const lab_loose_files *files, lab_request *request, lab_description *lab,
                     ls_error *error) {
    *lab = (lab_description){.path = files->paths[0], .title = "", .about = ""};
    LS_XAPPEND(&lab->arena, &lab->cameras)->name.place.file = lab->path;
    lab_pass *pass = LS_XAPPEND(&lab->arena, &lab->passes);
    *pass = (lab_pass){LAB_DRAW, {lab->path}, .draw = lab_default_draw(&lab->arena)};
    pass->draw.has_default_shaders = true;
    loose_builder state = {files, request, lab, pass, error};
    bool ok = fill_lab(&state, request);
    for (size_t i = 0; i < state.shaders.count; i++)
        ls_shader_destroy(state.shaders.items[i]);
    return ok;
}

bool lab_describe(const lab_loose_files *files, lab_request *request, lab_description *lab,
                  ls_error *error) {
    const char *first = files->paths[0];
    if (files->count > 1 || is_shader_path(first) || media_is_model_path(first))
        return make_lab(files, request, lab, error);
    *lab = (lab_description){0};
    if (files->threads.given)
        return LS_FAIL(error, LS_ERROR_INPUT,
                       "--threads is for a loose .comp file; a lab says its own");
    if (request->entries.count)
        return LS_FAIL(error, LS_ERROR_INPUT,
                       "--entry is for loose files; a lab's pass has 'entry'");
    ls_arena arena = {0};
    const char *path = lab_find(&arena, first, error);
    bool ok = path && lab_read(request->files, path, lab, error);
    ls_arena_finish(&arena);
    return ok;
}
