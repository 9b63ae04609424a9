// A model whose parts differ takes a draw for each, with the part's own topology, texture and
// material. Those that blend come last in their pass, from far to near.
#include "lab/plan/internal.h"

#include <cglm/cglm.h>
#include <stdlib.h>
#include <string.h>

static bool same_values(const media_material *a, const media_material *b) {
    return a->alpha_mode == b->alpha_mode && a->alpha_cutoff == b->alpha_cutoff &&
           a->is_unlit == b->is_unlit && glm_vec3_eqv((float *)a->emission, (float *)b->emission);
}

// The draw before, whose uniforms the next can share if their materials agree.
typedef struct earlier_draw {
    const runner_work *work;
    media_material material;
} earlier_draw;

// `part` may differ from the mesh's own of that `index` in its material.
static bool draw_part(lab_planner *planner, const wired_pass *pass, const wired_series *series,
                      const runner_work *whole, size_t index, media_part part,
                      earlier_draw *earlier) {
    const wired_input *input = series->objects->input;
    bool shares = earlier->work && same_values(&earlier->material, &part.material);
    runner_work *work = LS_XNEW(&planner->arena, runner_work);
    *work = shares ? *earlier->work : *whole;
    if (pass->declared->draw.has_topology)
        part.topology = input->topology;
    planner->part = &part;
    bool planned = plan_pipeline(planner, pass, series->objects, &work->pipeline) &&
                   (shares || plan_arguments(planner, pass, series, work));
    planner->part = NULL;
    if (!planned)
        return false;
    *earlier = (earlier_draw){work, part.material};

    work->meshes = LS_XNEW(&planner->arena, runner_geometry);
    *work->meshes = *whole->meshes;
    work->meshes->first = part.first_index;
    work->meshes->count = LS_MIN(part.index_count, whole->meshes->count - part.first_index);
    size_t size = work->binding_count * sizeof *work->bindings;
    work->bindings = memcpy(ls_xalloc(&planner->arena, 1, size), work->bindings, size);
    for (size_t i = 0; i < work->binding_count; i++) {
        const wired_binding *bound = &pass->bindings.items[i];
        if (!bound->is_model_texture)
            continue;
        wired_texture own = input->mesh->maps[bound->map][index];
        work->bindings[i].image = own.image ? own.image : bound->binding.image;
        work->bindings[i].sampler = own.image ? own.sampler : bound->binding.sampler;
    }
    plan_add_step(planner, RUNNER_STEP_DRAW, pass->declared->place)->work = work;
    return true;
}

static bool measure_distance(lab_planner *planner, const wired_pass *pass,
                             const wired_object *object, const media_part *part, float *distance) {
    lab_viewpoint viewpoint;
    mat4 model;
    vec3 center;
    if (!plan_viewpoint(planner, pass, pass->camera, &viewpoint) ||
        !plan_model(planner, object, (float *)model))
        return false;
    glm_mat4_mulv3(model, (float *)part->center, 1, center);
    *distance = glm_vec3_distance(center, viewpoint.position);
    return true;
}

bool plan_parts(lab_planner *planner, const wired_pass *pass, const wired_series *series,
                const runner_work *whole, plan_blended_parts *blended) {
    const media_mesh *mesh = &series->objects->input->mesh->data;
    size_t count = whole->indirect.buffer ? 1 : mesh->parts.count;
    earlier_draw earlier = {0};
    for (size_t i = 0; i < count && mesh->parts.items[i].first_index < whole->meshes->count; i++) {
        media_part part = mesh->parts.items[i];
        if (pass->blends_parts && part.material.alpha_mode == MEDIA_ALPHA_BLEND) {
            plan_blended_part later = {series, whole, i, blended->count};
            if (!measure_distance(planner, pass, series->objects, &part, &later.distance))
                return false;
            *LS_XAPPEND(&planner->arena, blended) = later;
            // No order of parts can make one hide itself. So whatever of it is opaque is drawn
            // here, with depth, and the depth test keeps that from being drawn again.
            part.material.alpha_mode = MEDIA_ALPHA_MASK;
            part.material.alpha_cutoff = 254.5F / 255;
            if (part.greatest_alpha < part.material.alpha_cutoff)
                continue;
        }
        if (!draw_part(planner, pass, series, whole, i, part, &earlier))
            return false;
    }
    return true;
}

static int farther_first(const void *first, const void *second) {
    const plan_blended_part *a = first, *b = second;
    if (a->distance != b->distance)
        return a->distance > b->distance ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

bool plan_blended(lab_planner *planner, const wired_pass *pass, plan_blended_parts *blended) {
    if (blended->count > 1)
        qsort(blended->items, blended->count, sizeof *blended->items, farther_first);
    earlier_draw earlier = {0};
    for (size_t i = 0; i < blended->count; i++) {
        const plan_blended_part *next = &blended->items[i];
        if (i > 0 && next->series != next[-1].series)
            earlier.work = NULL;
        if (!draw_part(planner, pass, next->series, next->whole, next->part,
                       next->series->objects->input->mesh->data.parts.items[next->part], &earlier))
            return false;
    }
    return true;
}
