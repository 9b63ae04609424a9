#include "viewer/scene.h"

#include "gpu/unstable.h"

#include <stdlib.h>
#include <string.h>

// A slider outlives its parameter only until the lab is saved without it.
static void add_sliders(viewer_scene *scene, const lab_override *sliders, size_t count) {
    scene->request.sets.capacity = scene->request.sets.count; // so that appending makes a copy
    for (size_t i = 0; i < count; i++)
        for (size_t k = 0; k < scene->lab.params.count; k++)
            if (strcmp(scene->lab.params.items[k].name.text, sliders[i].name) == 0)
                *LS_XAPPEND(&scene->lab.arena, &scene->request.sets) = sliders[i];
}

bool viewer_scene_load(viewer_scene *scene, const lab_loose_files *source, lab_request request,
                       const lab_override *sliders, size_t slider_count) {
    scene->request = request;
    scene->request.prefers_meshes = scene->request.may_lack_stages = true;
    if (!lab_describe(source, &scene->request, &scene->lab, &scene->error))
        return false;
    add_sliders(scene, sliders, slider_count);
    scene->request.shows_stages =
        !request.device || request.device->features & LS_FEATURE_POLYGON_MODES;
    if (!lab_wire(&scene->lab, &scene->request, &scene->wired, &scene->error))
        return false;
    scene->saved = ls_xalloc(&scene->results.arena, scene->wired.resources.buffers.count + 1,
                             sizeof *scene->saved);
    return lab_run_init(&scene->run, &scene->wired, NULL, &scene->results);
}

void viewer_scene_destroy(viewer_scene *scene) {
    if (!scene)
        return;
    for (size_t id = 0; scene->saved && id <= scene->wired.resources.buffers.count; id++)
        ls_buffer_destroy(scene->saved[id]);
    lab_run_finish(&scene->run);
    wired_finish(&scene->wired);
    lab_finish(&scene->lab);
    results_run_finish(&scene->results);
    free(scene);
}

// Copies each of the lab's own buffers aside, or back.
static bool keep_buffers(viewer_scene *scene, bool back) {
    runner_state *runner = &scene->run.runner;
    for (size_t i = 0; i < scene->wired.buffers.count; i++) {
        runner_id id = scene->wired.buffers.items[i].id;
        ls_buffer *own = runner->buffers.items[id];
        if (!scene->saved[id])
            scene->saved[id] = ls_buffer_create(
                runner->device, &(ls_buffer_desc){"saved", ls_buffer_size(own)}, &scene->error);
        if (!scene->saved[id])
            return false;
        ls_buffer_at places[2] = {{own}, {scene->saved[id]}};
        ls_copy(runner->stream, places[back], places[!back], ls_buffer_size(own));
    }
    return ls_submit(runner->stream, &scene->error);
}

static ls_buffer *buffer_of(const viewer_scene *scene, size_t index) {
    return scene->run.runner.buffers
        .items[scene->run.planner.buffer_now[scene->wired.buffers.items[index].id]];
}

bool viewer_scene_continue(viewer_scene *scene, const viewer_scene *old) {
    runner_state *runner = &scene->run.runner;
    if (!runner_wait(&old->run.runner, &scene->error))
        return false;
    for (size_t i = 0; i < LS_MIN(scene->wired.buffers.count, old->wired.buffers.count); i++) {
        ls_buffer_at to = {buffer_of(scene, i)}, from = {buffer_of(old, i)};
        if (ls_buffer_size(to.buffer) == ls_buffer_size(from.buffer))
            ls_copy(runner->stream, from, to, ls_buffer_size(to.buffer));
    }
    scene->frames = old->frames;
    return ls_submit(runner->stream, &scene->error);
}

bool viewer_scene_run(viewer_scene *scene, ls_device *device, viewer_frame frame) {
    lab_planner *planner = &scene->run.planner;
    const wired_pass *subject = scene->wired.stages.subject;
    bool repeats = !frame.advances && scene->frames > 0;
    scene->run.runner.device = device;
    planner->skips_stages = !frame.looks && !(subject && subject->declared->once);

    ls_arena arena = {0};
    size_t size = (scene->wired.resources.buffers.count + 1) * sizeof *planner->buffer_now;
    const void *names = memcpy(ls_xalloc(&arena, 1, size), planner->buffer_now, size);
    bool ok = (!repeats || keep_buffers(scene, false)) &&
              lab_plan_frame_at(planner, scene->frames - repeats, frame.time) &&
              runner_run_frame(&scene->run.runner, &planner->frame, frame.looks) &&
              (!repeats || keep_buffers(scene, true));
    if (repeats)
        memcpy(planner->buffer_now, names, size);
    ls_arena_finish(&arena);
    scene->frames += !repeats;
    return ok;
}

ls_image *viewer_scene_image(const viewer_scene *scene, runner_id id) {
    return scene->run.runner.images.items[scene->run.planner.image_now[id]];
}
