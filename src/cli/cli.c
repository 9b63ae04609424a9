#include "cli/cli.h"

#include "cli/simulation.h"
#include "cli/watchdog.h"
#include "gpu/unstable.h"
#include "report/json.h"

#include <string.h>

int cli_status_of(const ls_error *error) {
    return error->status == LS_ERROR_INPUT ? CLI_BAD_INPUT : CLI_UNSUPPORTED;
}

int cli_fail(const cli_call *call, const ls_error *error) {
    ls_error_print(error, stderr);
    if (call->options[CLI_JSON])
        report_json_print(report_json_failure(error), stdout);
    return cli_status_of(error);
}

static void print_warning(const ls_error *warning, void *user) {
    (void)user;
    ls_error_print_as(warning, "warning", stderr);
}

const ls_warnings cli_warnings = {.report = print_warning};

static void print_validation(const char *message, void *user) {
    cli_call *call = user;
    call->validation_messages++;
    fprintf(stderr, "lockstep: %s\n", message);
}

ls_device_desc cli_device_desc(cli_call *call, uint32_t needs) {
    return (ls_device_desc){.select = call->options[CLI_DEVICE],
                            .needs = needs,
                            .on_validation = call->options[CLI_VALIDATE] ? print_validation : NULL,
                            .user = call,
                            .all_queues = call->wants_all_queues};
}

ls_device *cli_open_described(cli_call *call, const ls_device_desc *desc, bool ends_only,
                              ls_error *error) {
    ls_device_extras extras = {.simulation = {call->warp_size, ends_only},
                               .on_busy = cli_watchdog_on_busy};
    ls_device *device = ls_device_open_with(desc, &extras, error);
    if (device && ls_device_probe(device))
        cli_set_up_probe(call, ls_device_probe(device));
    return device;
}

ls_device *cli_open_simulator(cli_call *call, const char *asker, ls_error *error) {
    ls_device_desc desc = cli_device_desc(call, 0);
    desc.select = desc.select && desc.select[0] ? desc.select : LS_SIM_NAME;
    ls_device *device = cli_open_described(call, &desc, false, error);
    if (!device || ls_device_probe(device))
        return device;
    (void)LS_FAIL(error, LS_ERROR_INPUT, "%s needs the simulator, but --device names %s", asker,
                  ls_device_get_info(device)->name);
    ls_error_hint(error, "leave --device out");
    ls_device_close(device);
    return NULL;
}

ls_device *cli_open_device(cli_call *call, uint32_t needs, ls_error *error) {
    if (cli_simulator_option(call))
        return cli_open_simulator(
            call, ls_xasprintf(&call->arena, "--%s", cli_simulator_option(call)), error);
    ls_device_desc desc = cli_device_desc(call, needs);
    ls_device *device = cli_open_described(call, &desc, false, error);
    if (device && ls_device_probe(device) && !ls_device_selection(&desc)[0])
        fprintf(stderr,
                "lockstep: note: using the simulator, since %s; `lockstep devices` says more\n",
                needs ? "no Vulkan device has all that this needs" : "there is no Vulkan device");
    return device;
}

ls_device *cli_open_other(cli_call *call, size_t index) {
    ls_device_desc desc = cli_device_desc(call, 0);
    desc.select = ls_xasprintf(&call->arena, "%zu", index);
    ls_error error;
    ls_device *device = cli_open_described(call, &desc, false, &error);
    if (device && !ls_device_probe(device))
        return device;
    ls_device_close(device);
    return NULL;
}

bool cli_number_path(const char *pattern, int64_t number, char path[LS_PATH_MAX]) {
    const char *marks = strstr(ls_path_name(pattern), "##");
    int digits = marks ? (int)strspn(marks, "#") : 0;
    if (marks)
        snprintf(path, LS_PATH_MAX, "%.*s%0*lld%s", (int)(marks - pattern), pattern, digits,
                 (long long)number, marks + digits);
    else
        snprintf(path, LS_PATH_MAX, "%s", pattern);
    return marks;
}
