// lockstep check
#include "cli/lab_job.h"
#include "report/findings.h"

static void print(const cli_lab_job *job, const results_run *results, FILE *to) {
    if (cli_prints_a_buffer(job))
        return;
    report_costs(results, to);
    cli_list_saves(job, to);
}

static int run(cli_call *call) {
    return cli_run_one_lab(call, CLI_CHECKS, print);
}

const cli_command cli_check = {
    .name = "check",
    .usage = "LAB|FILE... [OPTIONS]",
    .summary =
        "Run on the simulator, judge a lab, and show hazards and the cost of each source line",
    .options = (CLI_LAB_OPTIONS & ~CLI_TAKES(CLI_STAGE)) | CLI_TAKES(CLI_THREADS) |
               CLI_TAKES(CLI_QUICK) | CLI_TAKES(CLI_SCHEDULES),
    .fewest_arguments = 1,
    .most_arguments = SIZE_MAX,
    .run = run,
};
