// The course of a command that runs one lab, or loose files.
#include "cli/lab_job.h"
#include "lab/catalog.h"
#include "lab/loose/loose.h"
#include "report/findings.h"
#include "report/run.h"
#include "report/search.h"

static bool describe(cli_lab_job *job, lab_description *lab, ls_error *error) {
    cli_call *call = job->call;
    lab_loose_files files = {call->arguments, call->argument_count, job->threads};
    for (size_t i = 0; i < job->saves.count; i++)
        *LS_XAPPEND(&call->arena, &files.saved) = job->saves.items[i].name;
    return lab_describe(&files, &job->request, lab, error);
}

static bool changes_the_lab(const cli_call *call) {
    return call->options[CLI_SET] || call->options[CLI_LOAD] || call->options[CLI_TIME] ||
           call->options[CLI_FRAMES] || call->options[CLI_SEED] || call->options[CLI_SIZE];
}

// Hazards come last, where a long listing cannot scroll them away.
static void report(const cli_lab_job *job, results_run *results, cli_printer *print) {
    if (job->call->options[CLI_JSON]) {
        report_runs_json(&(report_runs){&results, 1}, false, stdout);
        return;
    }
    FILE *to = cli_prints_a_buffer(job) ? stderr : stdout;
    report_prints(results, to);
    print(job, results, to);
    report_answers(results, to);
    report_blanks(results, to);
    if (job->purpose != CLI_CHECKS && !results->findings.hazards.count)
        return;
    if (results->expectations.count)
        fputs("\nexpectations\n", to);
    report_expectations(results, true, to);
    size_t failures = results_count_verdicts(results, RESULTS_FAILED);
    if (failures && changes_the_lab(job->call))
        fputs(
            "  hint: a lab's expectations may hold only for its own settings, which this changed\n",
            to);
    fputc('\n', to);
    fflush(stdout);
    report_hazards(results, stderr);
    report_unchecked(results, to);
    report_search(results, "", to);
    report_hazard_count(results, to);
    if (failures)
        fprintf(to, "; %zu expectation%s FAILED", failures, failures == 1 ? "" : "s");
    fputc('\n', to);
}

int cli_run_one_lab(cli_call *call, cli_purpose purpose, cli_printer *print) {
    cli_lab_job job;
    lab_description lab = {0};
    results_run results = {.name = call->arguments[0]};
    bool is_ready = cli_lab_job_init(&job, call, purpose, &results.error);
    if (is_ready && call->argument_count == 1 && lab_is_script_path(call->arguments[0]))
        cli_lab_job_run_script(&job, call->arguments[0], &results);
    else if (is_ready && describe(&job, &lab, &results.error))
        cli_lab_job_run_and_save(&job, &lab, &results);
    cli_lab_job_finish(&job);
    int status = results_outcome_of(&results) == RESULTS_OUTCOME_FAILED ? CLI_FAILED : CLI_OK;
    if (results.error.status == LS_OK) {
        report(&job, &results, print);
    } else {
        report_hazards(&results, stderr);
        status = cli_fail(call, &results.error);
    }
    lab_finish(&lab);
    results_run_finish(&results);
    return status;
}
