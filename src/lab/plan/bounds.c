// Finds what each camera should frame: the meshes drawn through it, where they are at time 0.
#include "lab/plan/internal.h"

#include <cglm/cglm.h>
#include <string.h>

static lab_bounds bounds_of_input(const wired_lab *wired, const wired_input *input) {
    const wired_position *position = &input->position;
    lab_bounds box = {0};
    if (input->mesh) {
        lab_bounds_add_point(&box, input->mesh->data.low);
        lab_bounds_add_point(&box, input->mesh->data.high);
    }
    const char *bytes = !input->mesh && position->components
                            ? wired_buffer_desc(wired, position->at.buffer)->data
                            : NULL;
    for (size_t i = 0; bytes && i < position->count; i++) {
        float point[3] = {0};
        memcpy(point, bytes + position->at.offset + i * position->stride,
               LS_MIN(position->components, 3) * sizeof(float));
        lab_bounds_add_point(&box, point);
    }
    return box;
}

static bool looks_through_camera(const wired_pass *pass) {
    for (size_t i = 0; i < pass->members.count; i++)
        if (pass->members.items[i].source == WIRED_VIEW ||
            pass->members.items[i].source == WIRED_PROJECTION)
            return true;
    return false;
}

static bool takes_model_matrix(const wired_pass *pass, const wired_object *object) {
    for (size_t i = 0; i < pass->members.count; i++)
        if (pass->members.items[i].source == WIRED_MODEL && !pass->members.items[i].value &&
            !(object->overrides && object->overrides[i]))
            return true;
    return false;
}

static bool fail_far(const wired_lab *wired, const wired_pass *pass, const wired_mesh *mesh) {
    const double *at = mesh->data.origin;
    return LS_FAIL_AT(wired->error, pass->declared->place,
                      "%s lies so far from the origin that floats would lose its shape",
                      mesh->key) ||
           LS_HINT(wired->error,
                   "in a lab, give its object 'translate: [%.0f, %.0f, %.0f]' and multiply by "
                   "'model' in the vertex shader; or export it near the origin",
                   0 - at[0], 0 - at[1], 0 - at[2]);
}

// A recentred model's offset goes into `model`, where the lab's own placement may cancel it. If it
// does not, the world's origin moves to the first such model, provided that no one could tell.
static bool find_origin(lab_planner *planner, const wired_pass *pass) {
    for (size_t i = 0; !planner->has_origin && i < pass->objects.count; i++) {
        const wired_object *object = &pass->objects.items[i];
        const media_mesh *mesh = object->input->mesh ? &object->input->mesh->data : NULL;
        float model[16];
        if (!mesh || (mesh->origin[0] == 0 && mesh->origin[1] == 0 && mesh->origin[2] == 0))
            continue;
        if (!plan_model(planner, object, model))
            return false;
        lab_bounds own = bounds_of_input(planner->wired, object->input), placed = {0};
        const float place[3] = {model[12], model[13], model[14]};
        memset(model + 12, 0, sizeof place);
        lab_bounds_add_box(&placed, &own, model);
        float size = glm_vec3_distance(placed.low, placed.high);
        planner->has_origin = glm_vec3_norm((float *)place) > MEDIA_FAR * size / 4;
        if (!planner->wired->may_move_world && !pass->shows_stage &&
            (planner->has_origin || !takes_model_matrix(pass, object)))
            return fail_far(planner->wired, pass, object->input->mesh);
        for (size_t axis = 0; planner->has_origin && axis < 3; axis++)
            planner->origin[axis] = (double)place[axis];
    }
    return true;
}

static bool add_pass(lab_planner *planner, const wired_pass *pass) {
    const wired_stages *stages = &planner->wired->stages;
    if (pass == stages->subject && stages->images[RESULTS_STAGE_INPUT] &&
        !add_pass(planner, stages->before.items[0]))
        return false;
    lab_bounds box = {0};
    for (size_t i = 0; looks_through_camera(pass) && i < pass->objects.count; i++) {
        const wired_object *object = &pass->objects.items[i];
        float model[16];
        if (i == 0 || object->input != object[-1].input)
            box = bounds_of_input(planner->wired, object->input);
        if (!plan_model(planner, object, model))
            return false;
        lab_bounds_add_box(&planner->bounds[pass->camera], &box, model);
    }
    return true;
}

bool plan_find_bounds(lab_planner *planner) {
    const wired_lab *wired = planner->wired;
    planner->bounds = ls_xalloc(&planner->kept, wired->cameras.count, sizeof *planner->bounds);
    plan_start_frame(planner, 0, 0);
    if (!plan_walk(planner, 0, wired->passes.count, find_origin))
        return false;
    plan_start_frame(planner, 0, 0);
    if (!plan_walk(planner, 0, wired->passes.count, add_pass))
        return false;
    for (size_t i = 0; i < wired->cameras.count; i++) {
        if (!planner->bounds[i].any) // no pass draws through this camera
            planner->bounds[i] = planner->bounds[0];
        memcpy(planner->bounds[i].origin, planner->origin, sizeof planner->origin);
    }
    return true;
}
