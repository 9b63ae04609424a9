// Planning: turns a wired lab into each frame's plain steps. Loops are unrolled, expressions and
// cameras evaluated, and swapped names followed.
#pragma once

#include "lab/camera.h"
#include "lab/wired.h"

enum {
    LAB_TURN_LIMIT = 100000,
    LAB_PIPELINE_LIMIT = 1024
}; // passes run in a frame; variants in a lab

enum { LAB_FRAMES_A_SECOND = 60 };

typedef struct lab_planner {
    wired_lab *wired;
    lab_id *buffer_now, *image_now;          // by the id that a name began with
    lab_bounds *bounds;                      // for each camera
    LS_VECTOR(struct plan_variant) variants; // what tells each pipeline from the others

    bool skips_views; // set by the caller for a frame whose stages nobody will look at

    lab_frame frame;
    ls_arena arena; // of this frame
    lab_scope scope;
    bool *touched; // by image: written in this frame, so not to be cleared again
    size_t turns;
} lab_planner;

// Errors go to `wired->error`. Finish the planner even if this fails.
bool lab_planner_init(lab_planner *planner, wired_lab *wired);
void lab_planner_finish(lab_planner *planner);

// Fills `planner->frame`, which lasts until the next call. Frames must be planned in order.
bool lab_plan_frame(lab_planner *planner, int64_t frame);

// Adds the lab's expectations to the frame just planned.
bool lab_plan_expectations(lab_planner *planner);
