// lockstep run
#include "report/run.h"
#include "cli/lab_job.h"
#include "lab/catalog.h"

static void report(const cli_lab_job *job, results_run *results) {
    if (job->call->options[CLI_JSON]) {
        report_runs_json(&(report_runs){&results, 1}, false, stdout);
        return;
    }
    if (cli_prints_a_buffer(job))
        return;
    report_run_passes(results, stdout);
    for (size_t i = 0; i < job->saves.count; i++)
        printf("%ssaved %s\n", i ? "" : "\n", job->saves.items[i].value);
    if (!job->saves.count)
        puts("\nNothing was saved: -o FILE.png saves the picture, and --save NAME=- prints a "
             "buffer.");
}

static bool describe(cli_lab_job *job, lab_description *lab, ls_error *error) {
    cli_call *call = job->call;
    const char *path = lab_find(&call->arena, call->arguments[0], error);
    return path && lab_read(NULL, path, lab, error);
}

static int run(cli_call *call) {
    cli_lab_job job;
    lab_description lab = {0};
    results_run results = {.name = call->arguments[0]};
    if (cli_lab_job_init(&job, call, false, &results.error) && describe(&job, &lab, &results.error))
        cli_lab_job_run(&job, &lab, &results);
    cli_lab_job_finish(&job);
    int status = results.error.status == LS_OK ? CLI_OK : cli_fail(call, &results.error);
    if (status == CLI_OK)
        report(&job, &results);
    lab_finish(&lab);
    ls_arena_finish(&results.arena);
    return status;
}

const cli_command cli_run = {
    .name = "run",
    .usage = "LAB [-o FILE] [OPTIONS]",
    .summary = "Run a lab without a window, and save its picture or its buffers",
    .options = CLI_LAB_OPTIONS,
    .fewest_arguments = 1,
    .most_arguments = 1,
    .run = run,
};
