// The runner gives a frame's steps to a device, through the same API that any program would use.
#pragma once

#include "lab/questions.h"
#include "results/run.h"

enum { LAB_FRAMES_IN_FLIGHT = 2 };

typedef struct lab_runner {
    ls_device *device;
    const lab_resources *resources;
    results_run *results; // its passes must be listed; measurements and verdicts are added
    ls_error *error;
    const lab_questions *questions; // optional
    // Optional: a runner on the simulator, for the same lab. It is given each dispatch first, with
    // this one's data, and its measurements are the ones that count.
    struct lab_runner *examiner;

    ls_arena arena;
    bool is_examiner;
    size_t pass; // that is being recorded
    bool is_in_pass;
    results_findings unheard; // of the work between passes, which draws the stage views
    ls_stream *stream;
    LS_VECTOR(ls_buffer *) buffers; // by id, so the first of each is NULL
    LS_VECTOR(ls_image *) images;
    LS_VECTOR(ls_sampler *) samplers;
    LS_VECTOR(ls_pipeline *) pipelines;
    ls_buffer *uniforms;
    LS_VECTOR(size_t) spans; // the pass of each one that has been recorded
    ls_ticket tickets[LAB_FRAMES_IN_FLIGHT];
} lab_runner;

// Set the members before `arena` and zero the rest. A measured frame has ended when this returns.
bool lab_run_frame(lab_runner *runner, const lab_frame *frame, bool measured);
bool lab_runner_wait(const lab_runner *runner, ls_error *error); // for every frame so far
void lab_runner_finish(lab_runner *runner);

// For one who submits the runner's stream themselves: makes what the frame needs, and records it.
bool lab_runner_prepare(lab_runner *runner, const lab_frame *frame);
void lab_runner_record(lab_runner *runner, const lab_frame *frame);

// The caller frees or finishes the result. A cube's faces come one below the other.
void *lab_runner_read_bytes(lab_runner *runner, lab_id id);
bool lab_runner_read_buffer(lab_runner *runner, lab_id id, const lab_view *view,
                            media_array *array);
bool lab_runner_read_image(lab_runner *runner, lab_id id, media_image *image);
bool lab_runner_read_texels(lab_runner *runner, lab_id id, media_image *image); // never opaque

// runner_checks.c
bool lab_runner_check(lab_runner *runner, const lab_step *step);

// runner_probe.c
void lab_runner_aim_probe(lab_runner *runner, size_t pass, bool measured);
void lab_runner_rest_probe(lab_runner *runner);
bool lab_runner_share_inputs(lab_runner *runner, const lab_work *work);
bool lab_runner_share_all(lab_runner *from, lab_runner *to); // its buffers and images
void lab_runner_note_pixel(lab_runner *runner,
                           const media_image *picture); // the chosen one's colour
results_expectation lab_runner_find_hazard(lab_runner *runner, const lab_check *check);
