// lockstep bench
#include "bench/bench.h"
#include "base/output.h"
#include "cli/cli.h"
#include "report/bench.h"
#include "report/kinds.h"

#include <string.h>

static bool read_request(cli_call *call, bench_request *request, ls_error *error) {
    const cli_pairs *settings = &call->pairs[CLI_SET];
    bool ok =
        bench_request_names(&call->arena, request, call->arguments, call->argument_count, error);
    for (size_t i = 0; ok && i < settings->count; i++)
        ok = bench_request_set(&call->arena, request, settings->items[i].name,
                               settings->items[i].value, error);
    return ok;
}

static bool check_output(const char *path, ls_error *error) {
    const ls_report_kind *const kinds[] = {&report_page_kind, &report_bench_csv_kind,
                                           &report_plot_kind};
    for (size_t i = 0; path && i < LS_COUNT(kinds); i++)
        if (ls_path_has_extension(path, kinds[i]->extension))
            return ls_output_reserve(path, "-o", kinds[i], error);
    return !path || LS_FAIL_IN(error, path, "a benchmark's output ends in .html, .csv or .svg");
}

// Without ## in the name, only the first plot has a place.
static bool save_plots(const char *pattern, const results_bench *results, ls_error *error) {
    report_plot plot = {results};
    bool ok = true;
    for (int64_t number = 1; ok && report_next_plot(&plot); number++) {
        char path[LS_PATH_MAX];
        ls_output output;
        if (!cli_number_path(pattern, number, path) && number > 1)
            break;
        if ((ok = ls_output_open(&output, path, error)))
            report_plot_svg(&plot, output.file);
        ok = ok && ls_output_commit(&output, error);
    }
    return ok;
}

static bool save(const char *path, const results_bench *results, ls_error *error) {
    if (ls_path_has_extension(path, ".svg"))
        return save_plots(path, results, error);
    ls_output output;
    bool ok = ls_output_open(&output, path, error);
    if (ok && ls_path_has_extension(path, ".csv"))
        report_bench_csv(results, output.file);
    else if (ok)
        ok = report_bench_page(results, output.file, error);
    ok = ok && ls_output_commit(&output, error);
    ls_output_discard(&output);
    return ok;
}

static int run(cli_call *call) {
    ls_error error;
    const char *path = call->options[CLI_OUTPUT];
    bench_request request = {.progress = cli_show_progress, .user = call};
    if (!read_request(call, &request, &error) || !check_output(path, &error))
        return cli_fail(call, &error);
    request.open_other = cli_names_a_device(call) ? NULL : cli_open_other;
    results_bench results;
    call->wants_all_queues = true; // or `streams` would have nothing to overlap
    ls_device *device = cli_open_device(call, LS_FEATURE_TIMESTAMPS, &error);
    bool ran = device && bench_run(device, &request, &call->arena, &results, &error);
    ls_device_close(device);
    cli_clear_progress(call);
    if (!ran || (path && !save(path, &results, &error)))
        return cli_fail(call, &error);
    (call->options[CLI_JSON] ? report_bench_json : report_bench_text)(&results, stdout);
    return results_bench_verified(&results) ? CLI_OK : CLI_FAILED;
}

const cli_command cli_bench = {
    .name = "bench",
    .usage = "[NAME[/ROW]...] [-o FILE.html|.csv|.svg]",
    .summary = "Verify and time ladders and experiments, with the simulator's counts beside them",
    .options = CLI_DEVICE_OPTIONS | CLI_TAKES(CLI_SET) | CLI_TAKES(CLI_OUTPUT),
    .most_arguments = SIZE_MAX,
    .run = run,
};
