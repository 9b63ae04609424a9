// lockstep run
#include "report/run.h"
#include "cli/lab_job.h"

#include "lab/loose.h"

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
    lab_loose_files files = {call->arguments, call->argument_count, job->threads};
    for (size_t i = 0; i < job->saves.count; i++)
        *LS_NOTE_APPEND(&call->arena, &files.saved) = job->saves.items[i].name;
    return lab_describe(&files, &job->request, lab, error);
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
    .usage = "LAB|FILE... [-o FILE] [OPTIONS]",
    .summary = "Run a lab, or loose models and shaders, and save the picture or the buffers",
    .options = CLI_LAB_OPTIONS | CLI_TAKES(CLI_THREADS),
    .fewest_arguments = 1,
    .most_arguments = SIZE_MAX,
    .run = run,
};
