// lockstep bench
#include "bench/bench.h"
#include "cli/cli.h"
#include "report/bench.h"

static bool read_request(const cli_call *call, bench_request *request, ls_error *error) {
    for (size_t i = 0; i < call->argument_count; i++)
        if (!bench_request_name(request, call->arguments[i], error))
            return false;
    const cli_pairs *settings = &call->pairs[CLI_SET];
    for (size_t i = 0; i < settings->count; i++)
        if (!bench_request_set(request, settings->items[i].name, settings->items[i].value, error))
            return false;
    return true;
}

static int run(cli_call *call) {
    ls_error error;
    bench_request request = {0};
    if (!read_request(call, &request, &error))
        return cli_fail(call, &error);
    results_bench results;
    ls_device *device = cli_open_device(call, bench_needs(&request), &error);
    bool ran = device && bench_run(device, &request, &call->arena, &results, &error);
    ls_device_close(device);
    if (!ran)
        return cli_fail(call, &error);
    (call->options[CLI_JSON] ? report_bench_json : report_bench_text)(&results, stdout);
    return results_bench_verified(&results) ? CLI_OK : CLI_FAILED;
}

const cli_command cli_bench = {
    .name = "bench",
    .usage = "[NAME...]",
    .summary = "Verify and time benchmarks; --set takes n, rows, columns and type",
    .options = CLI_DEVICE_OPTIONS | CLI_TAKES(CLI_SET),
    .most_arguments = SIZE_MAX,
    .run = run,
};
