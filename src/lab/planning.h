// What the files that plan a frame share.
#pragma once

#include "lab/plan.h"
#include "lab/wiring.h"

// plan.c
lab_step *plan_add_step(lab_planner *planner, lab_step_kind kind, ls_place place);
lab_at plan_at(const lab_planner *planner, lab_at at);

void plan_start_frame(lab_planner *planner, int64_t frame, double time);

// Visits the passes that run in this frame, as often as they run, with their loop indices in scope.
typedef bool plan_visitor(lab_planner *planner, const wired_pass *pass);
bool plan_walk(lab_planner *planner, size_t first, size_t count, plan_visitor *visit);

// plan_bounds.c
bool plan_find_bounds(lab_planner *planner);

// plan_arguments.c: the bindings, push constants and uniforms of a series, or with NULL a dispatch.
bool plan_arguments(lab_planner *planner, const wired_pass *pass, wired_series *series,
                    lab_work *work);

bool plan_constants(lab_planner *planner, const wired_pass *pass, const wired_object *object,
                    ls_constant **constants, size_t *count);

// plan_pipelines.c: finds or adds the pipeline for an object of a draw, or for a dispatch.
bool plan_pipeline(lab_planner *planner, const wired_pass *pass, const wired_object *object,
                   lab_id *pipeline);

// plan_draw.c
bool plan_draw(lab_planner *planner, const wired_pass *pass);
