#include "lab/wire/camera.h"

#include <cglm/cglm.h>
#include <string.h>

void lab_bounds_add_point(lab_bounds *bounds, const float point[3]) {
    if (!isfinite(point[0] + point[1] + point[2]))
        return;
    for (size_t axis = 0; axis < 3; axis++) {
        bounds->low[axis] = bounds->any ? fminf(bounds->low[axis], point[axis]) : point[axis];
        bounds->high[axis] = bounds->any ? fmaxf(bounds->high[axis], point[axis]) : point[axis];
    }
    bounds->any = true;
}

void lab_bounds_add_box(lab_bounds *bounds, const lab_bounds *box, const float model[16]) {
    mat4 matrix;
    memcpy(matrix, model, sizeof matrix);
    for (unsigned corner = 0; box->any && corner < 8; corner++) {
        vec3 point;
        for (size_t axis = 0; axis < 3; axis++)
            point[axis] = corner >> axis & 1 ? box->high[axis] : box->low[axis];
        glm_mat4_mulv3(matrix, point, 1, point);
        lab_bounds_add_point(bounds, point);
    }
}

// Leaves `floats` alone if the value was not given.
static bool evaluate(const lab_value *value, const lab_scope *scope, const char *key, size_t count,
                     float *floats) {
    double reals[3] = {0};
    if (!value->given)
        return true;
    if (!lab_evaluate_floats(value, scope, (lab_expected){key, count, count}, reals))
        return false;
    for (size_t i = 0; i < count; i++)
        floats[i] = (float)reals[i];
    return true;
}

// The same for a place in the world, which is rounded only once it counts from `origin`.
static bool evaluate_point(const lab_value *value, const lab_scope *scope, const char *key,
                           const double origin[3], vec3 point) {
    double reals[3] = {0};
    if (!lab_evaluate_floats(value, scope, (lab_expected){key, 3, 3}, reals))
        return false;
    for (size_t i = 0; value->given && i < 3; i++)
        point[i] = (float)(reals[i] - origin[i]);
    return true;
}

typedef struct lens {
    vec3 eye, target, up;
    float fov, ortho, near, far;
} lens;

// Stands back until a sphere around the bounds fits both ways, so a turning model stays in view.
static bool settle(const lab_camera *camera, const lab_scope *scope, lab_bounds bounds,
                   float aspect, lens *out) {
    if (!bounds.any || glm_vec3_eqv(bounds.low, bounds.high))
        lab_bounds_add_box(&bounds, &(lab_bounds){true, {-1, -1, -1}, {1, 1, 1}},
                           (float[16]){[0] = 1, [5] = 1, [10] = 1, [15] = 1});
    *out = (lens){.up = {0, camera->faces_clip_space ? -1.0F : 1.0F, 0}, .fov = 40};
    vec3 centre, direction = {0.55F, 0.4F, 1};
    if (camera->faces_clip_space)
        glm_vec3_copy((vec3){0, 0, -1}, direction);
    glm_vec3_center(bounds.low, bounds.high, centre);
    glm_vec3_copy(centre, out->target);
    if (!evaluate_point(&camera->target, scope, "target", bounds.origin, out->target) ||
        !evaluate(&camera->up, scope, "up", 3, out->up) ||
        !evaluate(&camera->fov, scope, "fov", 1, &out->fov) ||
        !evaluate(&camera->ortho, scope, "ortho", 1, &out->ortho))
        return false;
    if (out->fov <= 0 || out->fov >= 180)
        return LS_FAIL_AT(scope->error, camera->fov.place,
                          "'fov' is in degrees, between 0 and 180");
    if (camera->ortho.given && out->ortho <= 0)
        return LS_FAIL_AT(scope->error, camera->ortho.place,
                          "'ortho' is the height of the view, above 0");

    float radius =
        glm_vec3_distance(bounds.low, bounds.high) / 2 + glm_vec3_distance(centre, out->target);
    float half_angle = atanf(tanf(glm_rad(out->fov) / 2) * fminf(aspect, 1));
    glm_vec3_scale_as(direction, radius / sinf(half_angle), direction);
    glm_vec3_add(out->target, direction, out->eye);
    if (!evaluate_point(&camera->eye, scope, "eye", bounds.origin, out->eye))
        return false;
    // Generous, since a vertex shader may move things far from where the mesh has them.
    float distance = glm_vec3_distance(out->eye, out->target);
    out->near = distance / 100;
    out->far = (distance + radius) * (camera->ortho.given ? 4.0F : 50.0F);
    return evaluate(&camera->near, scope, "near", 1, &out->near) &&
           evaluate(&camera->far, scope, "far", 1, &out->far);
}

static bool check(const lab_camera *camera, lens *settled, ls_error *error) {
    vec3 forward, side;
    glm_vec3_sub(settled->target, settled->eye, forward);
    if (glm_vec3_max(forward) == 0 && glm_vec3_min(forward) == 0)
        return LS_FAIL_AT(error, camera->name.place, "the camera's 'eye' is at its 'target'");
    glm_vec3_cross(forward, settled->up, side);
    if (glm_vec3_norm(side) <= 1e-6F * glm_vec3_norm(forward) * glm_vec3_norm(settled->up)) {
        if (camera->up.given)
            return LS_FAIL_AT(error, camera->up.place, "'up' must not lie along the line of sight");
        glm_vec3_copy((vec3){0, 0, -1}, settled->up); // looking straight down or up
    }
    if (settled->far <= settled->near || (settled->near <= 0 && !camera->ortho.given))
        return LS_FAIL_AT(error, camera->name.place,
                          "the camera needs 0 < near < far, and has %g and %g",
                          (double)settled->near, (double)settled->far);
    return true;
}

static void move(lens *settled, lab_orbit orbit, bool is_ortho) {
    vec3 back, right, upward;
    glm_vec3_sub(settled->eye, settled->target, back);
    float distance = glm_vec3_norm(back), from_pole = glm_vec3_angle(back, settled->up),
          margin = 0.02F;
    glm_vec3_divs(back, distance, back);
    glm_vec3_rotate(back, orbit.yaw, settled->up);
    glm_vec3_crossn(settled->up, back, right);
    glm_vec3_rotate(back, glm_clamp(from_pole - orbit.pitch, margin, GLM_PIf - margin) - from_pole,
                    right);
    glm_vec3_crossn(back, right, upward);
    float height = is_ortho ? settled->ortho : 2 * distance * tanf(glm_rad(settled->fov) / 2);
    glm_vec3_muladds(right, orbit.pan[0] * height, settled->target);
    glm_vec3_muladds(upward, orbit.pan[1] * height, settled->target);
    settled->ortho *= expf(-orbit.zoom);
    glm_vec3_copy(settled->target, settled->eye);
    glm_vec3_muladds(back, is_ortho ? distance : distance * expf(-orbit.zoom), settled->eye);
}

bool lab_camera_viewpoint(const lab_camera *camera, const lab_scope *scope,
                          const lab_bounds *bounds, double aspect, lab_orbit orbit,
                          lab_viewpoint *viewpoint) {
    lens settled;
    if (!settle(camera, scope, *bounds, (float)aspect, &settled) ||
        !check(camera, &settled, scope->error))
        return false;
    if (orbit.yaw != 0 || orbit.pitch != 0 || orbit.zoom != 0 || orbit.pan[0] != 0 ||
        orbit.pan[1] != 0)
        move(&settled, orbit, camera->ortho.given);
    mat4 view, projection;
    vec3 forward; // of length 1, or cglm would take a tiny model's for no direction at all
    glm_vec3_sub(settled.target, settled.eye, forward);
    glm_vec3_divs(forward, glm_vec3_norm(forward), forward);
    glm_look((vec3){0}, forward, settled.up, view);
    glm_translate(view, (vec3){-settled.eye[0], -settled.eye[1], -settled.eye[2]});
    float half_height = settled.ortho / 2, half_width = half_height * (float)aspect;
    if (camera->ortho.given)
        glm_ortho(-half_width, half_width, -half_height, half_height, settled.near, settled.far,
                  projection);
    else
        glm_perspective(glm_rad(settled.fov), (float)aspect, settled.near, settled.far, projection);
    projection[1][1] = -projection[1][1]; // y is up in the world, and down in Vulkan's clip space
    memcpy(viewpoint->view, view, sizeof view);
    memcpy(viewpoint->projection, projection, sizeof projection);
    glm_vec3_copy(settled.eye, viewpoint->position);
    return true;
}

enum { TRANSLATE = 0, ROTATE = 3, SCALE = 6, PLACEMENT_NUMBERS = 9 };

typedef struct lab_motion {
    float numbers[PLACEMENT_NUMBERS];
    uint8_t moving_count, slots[PLACEMENT_NUMBERS];
    const lab_expression *moving[PLACEMENT_NUMBERS];
} lab_motion;

static void compose(const float numbers[PLACEMENT_NUMBERS], float model[16]) {
    const float *degrees = numbers + ROTATE, *scale = numbers + SCALE;
    mat4 matrix;
    glm_euler_zyx((vec3){glm_rad(degrees[0]), glm_rad(degrees[1]), glm_rad(degrees[2])}, matrix);
    glm_scale(matrix, (vec3){scale[0], scale[1], scale[2]});
    memcpy(matrix[3], numbers + TRANSLATE, sizeof(vec3));
    memcpy(model, matrix, sizeof matrix);
}

// Fills three slots from `first`, or notes the expressions that will. One number serves all three.
static bool split(const lab_value *value, const char *key, size_t first, const lab_scope *scope,
                  lab_motion *motion) {
    size_t length = lab_value_length(value, scope), copies = first == SCALE && length == 1 ? 3 : 1;
    if (value->given && length * copies != 3)
        return LS_FAIL_AT(scope->error, value->place, "'%s' takes %s3 numbers, not %zu", key,
                          first == SCALE ? "1 or " : "", length);
    for (size_t i = 0, slot = first; i < value->items.count * copies; i++) {
        lab_value item = {true, value->place, {&value->items.items[i / copies], 1}};
        size_t count = lab_value_length(&item, scope);
        if (!lab_value_is_fixed(&item, scope)) {
            motion->slots[motion->moving_count] = (uint8_t)slot;
            motion->moving[motion->moving_count++] = item.items.items[0];
        } else if (!evaluate(&item, scope, key, count, &motion->numbers[slot])) {
            return false;
        }
        slot += count;
    }
    return true;
}

bool lab_placement_init(lab_placement *placement, const lab_object *object, const lab_scope *scope,
                        ls_arena *arena) {
    lab_motion motion = {.numbers = {[SCALE] = 1, 1, 1}};
    if (!split(&object->translate, "translate", TRANSLATE, scope, &motion) ||
        !split(&object->rotate, "rotate", ROTATE, scope, &motion) ||
        !split(&object->scale, "scale", SCALE, scope, &motion))
        return false;
    compose(motion.numbers, placement->model);
    placement->motion =
        motion.moving_count ? memcpy(LS_XNEW(arena, lab_motion), &motion, sizeof motion) : NULL;
    for (size_t i = 0; i < motion.moving_count; i++) {
        placement->motion->moving[i] = lab_simplify(arena, motion.moving[i], scope);
        if (!placement->motion->moving[i])
            return false;
    }
    return true;
}

bool lab_placement_matrix(const lab_placement *placement, const lab_scope *scope, float model[16]) {
    const lab_motion *motion = placement->motion;
    if (!motion) {
        memcpy(model, placement->model, sizeof placement->model);
        return true;
    }
    float numbers[PLACEMENT_NUMBERS];
    memcpy(numbers, motion->numbers, sizeof numbers);
    for (size_t i = 0; i < motion->moving_count; i++) {
        ls_number number;
        if (!lab_evaluate_expression(motion->moving[i], scope, &number))
            return false;
        if (!ls_number_store(LS_F32, number, &numbers[motion->slots[i]]))
            return LS_FAIL_AT(scope->error, motion->moving[i]->place,
                              "this is %s, which f32 cannot hold",
                              ls_number_format(LS_F64, number).text);
    }
    compose(numbers, model);
    return true;
}
