// Planning: turns a wired lab into each frame's plain steps. Loops are unrolled, expressions and
// cameras evaluated, and swapped names followed. The wired lab stays as it is.
#pragma once

#include "lab/wire/wire.h"

enum {
    LAB_TURN_LIMIT = 100000,    // passes run in a frame
    LAB_OBJECT_LIMIT = 1 << 20, // drawn in a frame
    LAB_PIPELINE_LIMIT = 1024,  // variants in a lab
};

enum { LAB_FRAMES_A_SECOND = 60 };

// State to use in place of the lab's own, for the draw whose stages are shown. 0 leaves that alone.
typedef struct lab_switches {
    int cull, polygon, blend; // one more than an ls_cull, an ls_polygon and a lab_blend_preset
    int depth;                // an ls_compare
} lab_switches;

typedef struct lab_planner {
    const wired_lab *wired;
    ls_error *error; // the wired lab's

    ls_arena kept;                     // from one frame to the next
    runner_resources resources;        // the wired lab's, and the pipelines that planning has met
    const lab_variable *params;        // a copy of the wired lab's, for lab_planner_set to change
    runner_id *buffer_now, *image_now; // by the id that a name began with
    lab_bounds *bounds;                // for each camera
    double origin[3];                  // of the world that shaders see, in the lab's coordinates
    bool has_origin;
    LS_VECTOR(struct plan_variant) variants; // what tells each pipeline from the others
    struct plan_push *pushes;                // for each series
    LS_VECTOR(media_array) expected;         // as loaded from files

    // The caller may change these between frames.
    bool skips_stages; // nobody will look at this frame's stages
    bool skips_checks; // an expected hazard is still excused
    bool skips_counter_checks;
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

// Finish the planner even if this fails.
bool lab_planner_init(lab_planner *planner, const wired_lab *wired);
void lab_planner_finish(lab_planner *planner);

// Fills `planner->frame`, which lasts until the next call. Frames must be planned in order.
bool lab_plan_frame(lab_planner *planner, int64_t frame);

bool lab_plan_frame_at(lab_planner *planner, int64_t frame, double time);

// Changes one of `params` for the frames to come. False if wiring read it, and must be redone.
bool lab_planner_set(lab_planner *planner, const lab_variable *parameter, const ls_number *numbers);

// Adds the lab's expectations to the frame just planned.
bool lab_plan_expectations(lab_planner *planner);
