// A script as the runner takes it: resources, and one frame of plain steps.
#pragma once

#include "amber/spirv/module.h"
#include "results/run.h"
#include "runner/steps.h"

// One RUN.
typedef struct amber_pass {
    const char *name;
    const amber_pipeline *pipeline;
    runner_id target;  // the first image that it draws to
    runner_id picture; // the same, or what that is resolved into
    runner_work *work;
} amber_pass;

// A device's image that shows some levels of a script's buffer.
typedef struct amber_image {
    runner_id id;
    uint32_t first_level;
    bool is_current; // it holds the newest data
    bool is_ahead;   // of the buffer
} amber_image;

typedef LS_VECTOR(amber_image) amber_images;

typedef struct amber_prepared {
    ls_shader *shaders[LS_STAGE_COMPUTE + 1];
    runner_id variants[LS_TOPOLOGY_LINE_STRIP_ADJACENCY + 1][2]; // by topology, and for rectangles
    double clear_color[4], clear_depth[4];
} amber_prepared;

typedef struct amber_plan {
    const amber_script *script;
    ls_device *device;
    ls_error *error;
    bool skips_checks;

    ls_arena arena;
    runner_resources resources; // a buffer's or a sampler's id is its index in the script, plus 1
    runner_frame frame;
    amber_pass *passes;

    amber_module *modules;    // for each shader
    amber_prepared *prepared; // for each pipeline
    amber_images *images;     // for each buffer
    ls_place place;           // of the command that is being planned
} amber_plan;

// Set the members before `arena`, and finish the plan even if this fails. It lists the passes in
// `results`. A requirement that the device does not meet is LS_ERROR_UNSUPPORTED.
bool amber_make_plan(amber_plan *plan, results_run *results);
void amber_plan_finish(amber_plan *plan);

void amber_add_step(amber_plan *plan, runner_step step);

// judge.c. Makes the check, but for its resources; or fails if the buffers cannot be asked this.
bool amber_make_check(const amber_expectation *expectation, ls_place place, runner_check *check,
                      ls_error *error);

// storage.c
bool amber_declare_buffers(amber_plan *plan);
runner_id amber_add_buffer(amber_plan *plan, const char *label, const void *data, size_t size);
size_t amber_first_level_bytes(const amber_buffer *buffer); // with its stencil, if it has one

// These add the copies that bring the newest data there. A target is `pipeline`'s size.
runner_id amber_use_as_buffer(amber_plan *plan, const amber_buffer *buffer);
runner_id amber_use_as_image(amber_plan *plan, const amber_binding *binding,
                             const amber_pipeline *target_of);

// `image` is 0 if it was the buffer itself.
void amber_note_write(amber_plan *plan, const amber_buffer *buffer, runner_id id);

// work.c
bool amber_plan_run(amber_plan *plan, const amber_command *command);
bool amber_plan_clear(amber_plan *plan, const amber_pipeline *pipeline);

// pipelines.c
bool amber_prepare_pipeline(amber_plan *plan, const amber_pipeline *pipeline);
runner_id amber_pipeline_for(amber_plan *plan, const amber_command *command);
