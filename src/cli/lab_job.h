// What `run`, `test`, `check` and `explain` share: from the options and a lab to its results and
// saved files.
#pragma once

#include "amber/plan/plan.h"
#include "cli/cli.h"
#include "lab/run.h"
#include "report/stages.h"

#define CLI_LAB_OPTIONS                                                                            \
    (CLI_TAKES(CLI_OUTPUT) | CLI_TAKES(CLI_SET) | CLI_TAKES(CLI_LOAD) | CLI_TAKES(CLI_SAVE) |      \
     CLI_TAKES(CLI_SIZE) | CLI_TAKES(CLI_TIME) | CLI_TAKES(CLI_FRAMES) | CLI_TAKES(CLI_SEED) |     \
     CLI_TAKES(CLI_STAGE) | CLI_TAKES(CLI_PASS) | CLI_TAKES(CLI_TRACE) | CLI_TAKES(CLI_WHO) |      \
     CLI_TAKES(CLI_DEFINE) | CLI_TAKES(CLI_INCLUDE) | CLI_TAKES(CLI_ENTRY) |                       \
     CLI_TAKES(CLI_MODEL) | CLI_SIMULATOR_OPTIONS | CLI_DEVICE_OPTIONS)

#define CLI_ALL_STAGES (RESULTS_STAGE_MERGE + 1)

typedef enum cli_purpose { CLI_RUNS, CLI_TESTS, CLI_CHECKS, CLI_EXPLAINS } cli_purpose;

typedef struct cli_lab_job {
    cli_call *call;
    lab_request request;
    cli_pairs saves; // -o is among them
    lab_value threads;
    results_stage stage; // or CLI_ALL_STAGES
    cli_purpose purpose;
    amber_script script; // while one is run in the place of a lab
    runner_questions questions;
    runner_budget budget;
    ls_device *device;          // stays open from one lab to the next...
    bool is_only_for_one_lab;   // ...unless it is not the default
    ls_device *quick_simulator; // runs the ends of each dispatch, under --quick
    ls_device *test_simulator;  // for `test` to examine labs on
    bool had_device;
} cli_lab_job;

static inline bool cli_judges(const cli_lab_job *job) {
    return job->purpose == CLI_TESTS || job->purpose == CLI_CHECKS;
}

// Reads the options. Finish the job even if this fails.
bool cli_lab_job_init(cli_lab_job *job, cli_call *call, cli_purpose purpose, ls_error *error);
void cli_lab_job_finish(cli_lab_job *job);

// Whatever stops the lab is left in `results->error`. Without a lab, it runs `job->script`.
void cli_lab_job_run(cli_lab_job *job, const lab_description *lab, results_run *results);

// The search of orders, once a run's frames have ended.
bool cli_search_orders(const cli_lab_job *job, lab_run *run);

// lab_screen.c. The same, and gives a file of floats more of the screen than 8 bits hold.
void cli_lab_job_run_and_save(cli_lab_job *job, const lab_description *lab, results_run *results);

// The same for an AmberScript file, which this reads too.
void cli_lab_job_run_script(cli_lab_job *job, const char *path, results_run *results);

// script.c
bool cli_run_script(cli_lab_job *job, bool on_simulator, results_run *results, ls_error *error);

// lab_alone.c. Returns the exit status.
typedef void cli_printer(const cli_lab_job *job, const results_run *results, FILE *to);
int cli_run_one_lab(cli_call *call, cli_purpose purpose, cli_printer *print);

// lab_devices.c. The first leaves it in `job->device`. The second needs `wired->error` set.
bool cli_choose_device(cli_lab_job *job, bool on_simulator, ls_error *error);
bool cli_wire_and_choose(cli_lab_job *job, const lab_description *lab, bool on_simulator,
                         wired_lab *wired);

// lab_examine.c. Work that the simulator cannot finish leaves its error in `examined`; only a
// mistake in the lab is a failure. If no driver may have the lab, the first also saves what the
// last frame left. The last moves what was found into a driver's results.
bool cli_examine(cli_lab_job *job, const wired_lab *wired, results_run *examined);
bool cli_must_spare_driver(const results_run *examined);
void cli_take_examination(results_run *examined, results_run *results);

// lab_unchecked.c. Once the work has run, these add the statements that it did not reach.
bool cli_list_statements(const wired_lab *wired, results_run *results);
bool cli_list_script_statements(const amber_plan *plan, results_run *results);

// Marks the hazards that go away when the made-up data is replaced, as this leaves it.
bool cli_weigh_made_up_data(const cli_lab_job *job, wired_lab *wired, results_run *results);

// explain.c: once the lab is wired, and once its last frame has run.
bool cli_ask_for_explanation(cli_lab_job *job, const wired_lab *wired);
bool cli_write_explanation(const cli_lab_job *job, lab_run *run);

// What those two share with a script. `target` is the subject's, if that draws; `stages` may be
// NULL.
bool cli_ask_about_passes(cli_lab_job *job, size_t count, size_t subject,
                          const ls_image_desc *target, ls_error *error);
bool cli_tell_explanation(const cli_lab_job *job, runner_state *runner, report_stages *stages,
                          media_image *picture, size_t first_pass);

// lab_saves.c
bool cli_read_stages(lab_run *run, report_stages *pictures);
void cli_list_saves(const cli_lab_job *job, FILE *to);
bool cli_prints_a_buffer(const cli_lab_job *job);
bool cli_check_saves(const cli_lab_job *job, const wired_lab *wired);

// A path with a run of two or more # is saved in every frame, with the frame's number there.
bool cli_saves_every_frame(const cli_lab_job *job);
bool cli_write_saves(lab_run *run, bool is_last, void *job); // as a lab_onlooker
