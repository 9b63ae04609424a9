// Opening, reloading and running the lab, with all that the user has changed laid over it.
#include "base/text.h"
#include "viewer/state.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void viewer_open(viewer *state, const char *const *paths, size_t count) {
    // The paths go in the viewer's arena: the scene on show may still point at the old ones.
    char **copies = ls_xalloc(&state->arena, count, sizeof *copies);
    for (size_t i = 0; i < count; i++)
        copies[i] = ls_xstrdup(&state->arena, paths[i]);
    state->session = (viewer_session){.source = {copies, count},
                                      .request.warnings = state->options->request.warnings,
                                      .shown = VIEWER_SHOWS_SCREEN};
    state->needs_reload = true;
}

void viewer_report(viewer *state, const ls_error *problem) {
    state->problem = *problem;
    state->repaints = LS_MAX(state->repaints, 3);
    if (state->scene) // the first lab's failure is the command's own
        ls_error_print(problem, stderr);
}

viewer_scene *viewer_load(viewer *state) {
    const viewer_session *session = &state->session;
    viewer_scene *scene = calloc(1, sizeof *scene);
    if (!scene)
        ls_xalloc_die();
    lab_override sliders[VIEWER_SLIDER_LIMIT];
    for (size_t i = 0; i < session->slider_count; i++)
        sliders[i] = (lab_override){session->sliders[i].name, session->sliders[i].value};
    lab_request request = session->request;
    ls_files files = {0};
    request.files = &files;
    request.cache = &state->cache;
    state->loaded_pass = request.pass;
    request.device = state->device ? ls_device_get_info(state->device) : NULL;
    if (state->window) {
        viewer_layout layout = viewer_layout_of(state);
        state->loaded_width = request.width = layout.width;
        state->loaded_height = request.height = layout.height;
    }

    uint64_t before = ls_files_stamp(&state->watched);
    lab_cache_begin(&state->cache);
    if (viewer_scene_load(scene, &session->source, request, sliders, session->slider_count))
        scene->error.status = LS_OK;
    scene->request.files = NULL;
    state->watched_stamp = ls_files_stamp(&files);
    state->needs_reload = ls_files_stamp(&state->watched) != before; // saved again meanwhile
    ls_files_finish(&state->watched);
    state->watched = files;

    if (scene->error.status == LS_OK) {
        state->own_aspect = scene->wired.own_aspect;
        state->has_stages = scene->wired.stages.subject;
    }
    return scene;
}

static void place_in_picture(const viewer *state, const wired_lab *wired, const double cursor[2],
                             float place[2]) {
    ui_box box = viewer_layout_of(state).picture;
    place[0] = ((float)cursor[0] - box.x) * (float)wired->width / box.width;
    place[1] = ((float)cursor[1] - box.y) * (float)wired->height / box.height;
}

// Whole pixels from the bottom left. Where the button went down is negated in x once it is up
// again, and in y after one frame.
static void tell_click(viewer *state, viewer_scene *scene) {
    float *click = scene->run.planner.click, height = (float)scene->wired.height;
    if (!state->session.click.has_happened)
        return;
    place_in_picture(state, &scene->wired, state->session.click.last, click);
    place_in_picture(state, &scene->wired, state->session.click.first, click + 2);
    for (size_t i = 0; i < 4; i++)
        click[i] = floorf(i % 2 ? height - click[i] : click[i]);
    click[2] *= state->drag == VIEWER_TURNS ? 1 : -1;
    click[3] *= state->session.click.is_new ? 1 : -1;
    state->session.click.is_new = false;
}

static bool run(viewer *state, viewer_scene *scene, viewer_frame frame) {
    scene->run.planner.orbit = state->session.orbit;
    scene->run.planner.has_mouse = true;
    place_in_picture(state, &scene->wired, state->cursor, scene->run.planner.mouse);
    tell_click(state, scene);
    scene->run.planner.switches = state->session.switches;
    frame.time = state->session.time;
    return viewer_scene_run(scene, state->device, frame);
}

void viewer_reload(viewer *state) {
    // With nothing changed but the size or the chosen draw, a simulation goes on from where it is.
    bool continues = state->scene && state->scene->frames > 1 &&
                     state->scene->wired.buffers.count && state->scene_is_current &&
                     !state->is_stalled && !state->needs_reload &&
                     ls_files_stamp(&state->watched) == state->watched_stamp;
    viewer_scene *scene = viewer_load(state);
    state->needs_frame = state->scene_is_current = false;
    // Waiting for the first frame is what shows that the device can run it.
    if (scene->error.status != LS_OK || !run(state, scene, (viewer_frame){.advances = true}) ||
        (continues &&
         !(viewer_scene_continue(scene, state->scene) && run(state, scene, (viewer_frame){0}))) ||
        !runner_wait(&scene->run.runner, &scene->error)) {
        viewer_report(state, &scene->error);
        viewer_scene_destroy(scene);
        return;
    }
    viewer_forget_history(state);
    viewer_scene_destroy(state->scene);
    lab_cache_trim(&state->cache);
    state->scene = scene;
    state->problem.status = LS_OK;
    state->is_stalled = false;
    state->scene_is_current = state->needs_look = state->probes_are_stale = true;
    state->repaints = LS_MAX(state->repaints, 3);
    viewer_set_title(state, scene->lab.title[0] ? scene->lab.title : ls_path_name(scene->lab.path));
    if (!state->session.inspected[0])
        viewer_choose_first_subject(state);
}

void viewer_run_frame(viewer *state, viewer_frame frame) {
    state->is_stalled = !run(state, state->scene, frame);
    if (state->is_stalled)
        viewer_report(state, &state->scene->error);
}

// A parameter that only planning reads changes at once. One that wiring read, such as a buffer's
// length, needs a reload.
void viewer_set_parameter(viewer *state, const lab_variable *parameter, const double *values) {
    viewer_session *session = &state->session;
    size_t slot = 0;
    while (slot < session->slider_count &&
           strcmp(session->sliders[slot].name, parameter->name) != 0)
        slot++;
    if (slot == VIEWER_SLIDER_LIMIT)
        return;
    session->slider_count = LS_MAX(session->slider_count, slot + 1);
    char *text = session->sliders[slot].value;
    ls_text_copy(session->sliders[slot].name, sizeof session->sliders[slot].name, parameter->name);
    ls_number numbers[VIEWER_SLIDER_NUMBERS];
    text[0] = '\0';
    for (size_t i = 0; i < parameter->count; i++) {
        bool whole = parameter->count == 1 && parameter->numbers[0].is_integer;
        numbers[i] = whole ? ls_integer(llround(values[i])) : ls_real(values[i]);
        ls_text_append(text, sizeof session->sliders[slot].value, "%s%s", i ? "," : "",
                       ls_number_format(LS_F64, numbers[i]).text);
    }
    state->needs_frame = true;
    state->needs_reload |= !lab_planner_set(&state->scene->run.planner, parameter, numbers);
}

void viewer_save_screenshot(viewer *state) {
    char path[32];
    int number = 1;
    do
        snprintf(path, sizeof path, "lockstep-%03d.png", number++);
    while (access(path, F_OK) == 0);
    viewer_scene *scene = state->scene;
    if (lab_run_save(&scene->run, (wired_resource){scene->wired.images.items[0].id}, path))
        fprintf(stderr, "saved %s\n", path);
    else
        viewer_report(state, &scene->error);
}
