// Pictures of a draw's stages: one alone, or all on a labelled sheet.
#pragma once

#include "media/image/image.h"
#include "results/run.h"
#include "results/stages.h"

typedef struct report_stages {
    const results_run *run;
    const results_pass *pass;
    uint32_t width, height;
    // As they came from the device: the raster image holds counts, and the depth image depths. An
    // empty one has a note instead. Reporting turns them into colours, in place.
    media_image images[RESULTS_STAGE_COUNT];
    const char *notes[RESULTS_STAGE_COUNT];
} report_stages;

// Of the draw's own size; the merge stage has its depth beside it. The caller finishes `picture`.
bool report_stage(report_stages *stages, results_stage stage, media_image *picture,
                  ls_error *error);
bool report_stage_sheet(report_stages *stages, media_image *picture, ls_error *error);

// A stage's words, and what flows into it.
typedef struct report_panel {
    const char *title, *inflow;
    ls_counter counter;
    bool has_picture;
    char caption[160];
} report_panel;

// Leaves the stage's image as an opaque rgba8 picture.
bool report_develop_stage(report_stages *stages, results_stage stage, report_panel *panel,
                          ls_error *error);

void report_stages_finish(report_stages *stages);
