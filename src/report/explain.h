// The page that `explain` writes: the run's data, and the scripts in assets/report that draw it.
#pragma once

#include "report/stages.h"

#include <jansson.h>

typedef struct report_explanation {
    const results_run *run;
    report_stages *stages; // NULL without a draw
    media_image *picture;  // what the lab drew, if it has one; reporting converts it in place
    ls_rect region;        // of the pixels that have a history...
    uint32_t spacing;      // ...besides one in each square of this side
    uint32_t multiprocessors;
    size_t first_pass; // that the page opens on
    json_t *command;   // the words that run it again, without its outputs
} report_explanation;

bool report_explain(const report_explanation *explanation, FILE *to, ls_error *error);

// recording_json.c. This JSON is between us and our own scripts, and no promise to anyone.
json_t *report_recording_json(const results_run *run);
