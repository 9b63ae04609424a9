// The runner gives a frame's steps to a device, through the same API that any program would use.
#pragma once

#include "backend/ledger.h"
#include "media/image/image.h"
#include "results/run.h"
#include "runner/questions.h"

enum { RUNNER_FRAMES_IN_FLIGHT = 2 };

typedef struct runner_state {
    ls_device *device;
    const runner_resources *resources;
    results_run *results; // its passes must be listed; measurements and verdicts are added
    ls_error *error;
    runner_questions questions; // optional
    // Optional: a runner on the simulator, for the same resources. It is given each dispatch first,
    // with this one's data and questions, and its measurements are the ones that count.
    struct runner_state *simulator;
    const struct runner_state *original; // optional: whose data it is given, addresses and all
    ls_ledger *ledger;                   // only in a later run of a search

    ls_arena arena;
    bool skips_draws; // it is another's `simulator`
    size_t pass;      // that is being recorded
    bool is_in_pass;
    results_findings ignored; // of the work between passes, such as a stage's picture
    ls_stream *stream;
    LS_VECTOR(ls_buffer *) buffers; // by id, so the first of each is NULL
    LS_VECTOR(ls_image *) images;
    LS_VECTOR(ls_sampler *) samplers;
    LS_VECTOR(ls_pipeline *) pipelines;
    ls_buffer *uniforms;
    LS_VECTOR(size_t) spans; // the pass of each one that has been recorded
    ls_ticket tickets[RUNNER_FRAMES_IN_FLIGHT];
} runner_state;

// Set the members before `arena` and zero the rest. A measured frame has ended when this returns,
// and its measurements replace those of earlier frames.
bool runner_run_frame(runner_state *runner, const runner_frame *frame, bool measured);
bool runner_wait(const runner_state *runner, ls_error *error); // for every frame so far
void runner_finish(runner_state *runner);

// For one who submits the runner's stream themselves: makes what the frame needs, and records it.
bool runner_prepare(runner_state *runner, const runner_frame *frame);
void runner_record(runner_state *runner, const runner_frame *frame);

// The caller frees or finishes the result. A cube's faces come one below the other.
void *runner_read_bytes(runner_state *runner, runner_id id);
bool runner_read_buffer(runner_state *runner, runner_id id, const runner_accessor *accessor,
                        media_array *array);
bool runner_read_image_as_array(runner_state *runner, runner_id id, media_array *array);
bool runner_read_image(runner_state *runner, runner_id id, media_image *image);
bool runner_read_texels(runner_state *runner, runner_id id, media_image *image); // never opaque

// checks.c
bool runner_run_check(runner_state *runner, const runner_step *step);
void runner_judge_sought_hazards(runner_state *runner); // again, now that more may have been found

// probe.c
void runner_aim_probe(runner_state *runner, size_t pass, bool measured);
void runner_reset_probe(runner_state *runner);
bool runner_share_inputs(runner_state *runner, const runner_work *work);
bool runner_share_all(runner_state *from, runner_state *to); // its buffers and images
void runner_note_pixel(runner_state *runner,
                       const media_image *picture); // the chosen one's colour
