// Planning: turns a wired lab into each frame's plain steps. Loops are unrolled, expressions and
// cameras evaluated, and swapped names followed.
#pragma once

#include "lab/wire/camera.h"
#include "lab/wire/wire.h"

enum {
    LAB_TURN_LIMIT = 100000,    // passes run in a frame
    LAB_OBJECT_LIMIT = 1 << 20, // drawn in a frame
    LAB_PIPELINE_LIMIT = 1024,  // variants in a lab
};

enum { LAB_FRAMES_A_SECOND = 60 };

// Fixed-function state to use in place of the lab's own, for the draw whose stages are viewed.
typedef struct lab_switches {
    bool has_cull, has_polygon, has_depth_test, has_blend;
    ls_cull cull;
    ls_polygon polygon;
    ls_compare depth_test;
    lab_blend_preset blend;
} lab_switches;

typedef struct lab_planner {
    wired_lab *wired;
    runner_id *buffer_now, *image_now; // by the id that a name began with
    lab_bounds *bounds;                // for each camera
    double origin[3];                  // of the world that shaders see, in the lab's coordinates
    bool has_origin;
    LS_VECTOR(struct plan_variant) variants; // what tells each pipeline from the others

    // The caller may change these between frames.
    bool skips_stages; // nobody will look at this frame's stages
    lab_orbit orbit;
    float mouse[2];
    bool has_mouse;
    float click[4]; // Shadertoy's iMouse
    lab_switches switches;

    runner_frame frame;
    ls_arena arena; // of this frame
    lab_scope scope;
    const media_part *part; // of a model, while a draw of its own is planned
    bool *touched;          // by image: written in this frame, so not to be cleared again
    size_t turns, objects;
    size_t changes; // of parameters, which outdate what planning has kept
} lab_planner;

// Errors go to `wired->error`. Finish the planner even if this fails.
bool lab_planner_init(lab_planner *planner, wired_lab *wired);
void lab_planner_finish(lab_planner *planner);

// Fills `planner->frame`, which lasts until the next call. Frames must be planned in order.
bool lab_plan_frame(lab_planner *planner, int64_t frame);

bool lab_plan_frame_at(lab_planner *planner, int64_t frame, double time);

// Changes a parameter for the frames to come. False if wiring depended on it, and must be redone.
bool lab_planner_set(lab_planner *planner, const lab_variable *parameter, const ls_number *numbers);

// Adds the lab's expectations to the frame just planned. Without judging, an expected hazard is
// still excused.
bool lab_plan_expectations(lab_planner *planner, bool judges);
