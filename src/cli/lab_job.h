// What `run` and `test` share: from the options and a lab to its results and saved files.
#pragma once

#include "cli/cli.h"
#include "lab/plan.h"
#include "lab/runner.h"

#define CLI_LAB_OPTIONS                                                                            \
    (CLI_TAKES(CLI_OUTPUT) | CLI_TAKES(CLI_SET) | CLI_TAKES(CLI_LOAD) | CLI_TAKES(CLI_SAVE) |      \
     CLI_TAKES(CLI_SIZE) | CLI_TAKES(CLI_TIME) | CLI_TAKES(CLI_FRAMES) | CLI_TAKES(CLI_SEED) |     \
     CLI_TAKES(CLI_STAGE) | CLI_TAKES(CLI_PASS) | CLI_DEVICE_OPTIONS)

#define CLI_ALL_STAGES (RESULTS_VIEW_MERGE + 1)

typedef struct cli_lab_job {
    cli_call *call;
    lab_request request;
    cli_pairs saves; // -o is among them
    lab_value threads;
    results_view stage; // or CLI_ALL_STAGES
    bool judges;
    ls_device *device;     // stays open from one lab to the next
    bool settled_for_less; // it is not the best device, but the last lab needed it
    bool had_device;
} cli_lab_job;

// Reads the options. Finish the job even if this fails.
bool cli_lab_job_init(cli_lab_job *job, cli_call *call, bool judges, ls_error *error);
void cli_lab_job_finish(cli_lab_job *job);

// Whatever stops the lab is left in `results->error`.
void cli_lab_job_run(cli_lab_job *job, const lab_description *lab, results_run *results);

// lab_saves.c
bool cli_prints_a_buffer(const cli_lab_job *job);
bool cli_check_saves(const cli_lab_job *job, const wired_lab *wired);

// A path with a run of two or more # is saved in every frame, with the frame's number there.
bool cli_saves_every_frame(const cli_lab_job *job);
bool cli_write_saves(const cli_lab_job *job, const lab_planner *planner, lab_runner *runner,
                     bool is_last);
