// One loading of a lab, ready to run frame after frame. A reload makes a new scene, which takes the
// old one's place only once it has drawn.
#pragma once

#include "lab/loose/loose.h"
#include "lab/run.h"

typedef struct viewer_scene {
    lab_description lab;
    lab_request request;
    wired_lab wired;
    lab_run run;
    results_run results;
    ls_error error;
    int64_t frames;    // that it has run
    ls_buffer **saved; // by id: room to keep a buffer while a paused frame is drawn again
} viewer_scene;

// Reads and wires it. The sliders are those of its parameters that have been moved. Destroy the
// scene whatever this returns; a failure is in its `error`.
bool viewer_scene_load(viewer_scene *scene, const lab_loose_files *source, lab_request request,
                       const lab_override *sliders, size_t slider_count);
void viewer_scene_destroy(viewer_scene *scene);

typedef struct viewer_frame {
    double time;
    bool advances; // else the lab's buffers are put back afterwards, and a simulation stands still
    bool looks;    // measures the passes and draws the stages' pictures
} viewer_frame;

bool viewer_scene_run(viewer_scene *scene, ls_device *device, viewer_frame frame);

// Takes over the buffers of an earlier loading of the same files, where their sizes agree. Both
// scenes must have run a frame.
bool viewer_scene_continue(viewer_scene *scene, const viewer_scene *old);

// What an id stands for now, after any swaps; NULL for none.
ls_image *viewer_scene_image(const viewer_scene *scene, runner_id id);
