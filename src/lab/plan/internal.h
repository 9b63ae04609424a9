// What the files that plan a frame share.
#pragma once

#include "lab/plan/planner.h"
#include "lab/wire/internal.h"

// Push constants that stay the same until a parameter changes.
typedef struct plan_push {
    char *bytes;
    size_t changes; // the planner's, when they were worked out
} plan_push;

// planner.c
runner_step *plan_add_step(lab_planner *planner, runner_step_kind kind, ls_place place);
runner_at plan_at(const lab_planner *planner, runner_at at);

void plan_start_frame(lab_planner *planner, int64_t frame, double time);

// Visits the passes that run in this frame, as often as they run, with their loop indices in scope.
typedef bool plan_visitor(lab_planner *planner, const wired_pass *pass);
bool plan_walk(lab_planner *planner, size_t first, size_t count, plan_visitor *visit);

// bounds.c
bool plan_find_bounds(lab_planner *planner);

// arguments.c: the bindings, push constants and uniforms of a series, or with NULL a dispatch.
bool plan_arguments(lab_planner *planner, const wired_pass *pass, const wired_series *series,
                    runner_work *work);

// The object's own value for the member, else the pass's; NULL for a built-in one.
const lab_value *plan_value_for(const wired_pass *pass, const wired_member *member,
                                const wired_object *object);

// addresses.c. `count` blocks, one for each object or one for all, lie in `bytes` from `start` on.
typedef struct plan_blocks {
    wired_home home;
    char *bytes;
    size_t start, count, stride;
    runner_addresses *addresses; // to add to
} plan_blocks;

bool plan_addresses(lab_planner *planner, const wired_pass *pass, const wired_object *objects,
                    plan_blocks blocks);

// What `model` is for an object, and where the camera of that number stands.
bool plan_model(lab_planner *planner, const wired_object *object, float model[16]);
bool plan_viewpoint(lab_planner *planner, const wired_pass *pass, size_t index,
                    lab_viewpoint *viewpoint);

bool plan_constants(lab_planner *planner, const wired_pass *pass, const wired_object *object,
                    ls_constant **constants, size_t *count);

// pipelines.c: finds or adds the pipeline for an object of a draw, or for a dispatch.
bool plan_pipeline(lab_planner *planner, const wired_pass *pass, const wired_object *object,
                   runner_id *pipeline);

// parts.c: a model that is drawn part by part. `whole` has its targets and its geometry.
typedef struct plan_blended_part {
    const wired_series *series;
    const runner_work *whole;
    size_t part, order;
    float distance; // from the camera
} plan_blended_part;

typedef LS_VECTOR(plan_blended_part) plan_blended_parts;

// Parts that blend are left in `blended`, to be drawn when all else in the pass has been.
bool plan_parts(lab_planner *planner, const wired_pass *pass, const wired_series *series,
                const runner_work *whole, plan_blended_parts *blended);
bool plan_blended(lab_planner *planner, const wired_pass *pass, plan_blended_parts *blended);

// draw.c
bool plan_draw(lab_planner *planner, const wired_pass *pass);
