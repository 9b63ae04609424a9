#include "cli/cli.h"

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
    fprintf(stderr, "lockstep: Validation layer: %s\n", message);
}

ls_device_desc cli_device_desc(cli_call *call, uint32_t needs) {
    return (ls_device_desc){.select = call->options[CLI_DEVICE],
                            .needs = needs,
                            .on_validation = call->options[CLI_VALIDATE] ? print_validation : NULL,
                            .user = call,
                            .all_queues = call->wants_all_queues};
}

bool cli_names_a_device(cli_call *call) {
    return ls_device_selection(&(ls_device_desc){call->options[CLI_DEVICE]})[0];
}

static bool show_simulation(const char *label, double done, void *user) {
    char doing[80];
    snprintf(doing, sizeof doing, "simulating %s", label);
    cli_show_progress(doing, done, user);
    return true;
}

// A simulator gets the call's settings, and a progress bar on a terminal.
ls_device *cli_open_described(cli_call *call, const ls_device_desc *desc, bool ends_only,
                              ls_error *error) {
    ls_device_extras extras = {.simulation = {call->warp_size, ends_only},
                               .on_busy = cli_watchdog_on_busy};
    ls_device *device = ls_device_open_with(desc, &extras, error);
    ls_probe *probe = device ? ls_device_probe(device) : NULL;
    if (probe) {
        *probe = call->probe;
        probe->ends_only = ends_only;
        probe->progress = show_simulation;
        probe->user = call;
    }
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

// The first option given that only the simulator understands, or NULL.
static const char *simulator_option(const cli_call *call) {
    static const cli_option options[] = {CLI_WARP_SIZE, CLI_SCHEDULE, CLI_SCHEDULES,
                                         CLI_MODEL,     CLI_TRACE,    CLI_WHO};
    for (size_t i = 0; i < LS_COUNT(options); i++)
        if (call->options[options[i]])
            return cli_options[options[i]].name;
    return NULL;
}

ls_device *cli_open_device(cli_call *call, uint32_t needs, ls_error *error) {
    if (simulator_option(call))
        return cli_open_simulator(call, ls_xasprintf(&call->arena, "--%s", simulator_option(call)),
                                  error);
    ls_device_desc desc = cli_device_desc(call, needs);
    ls_device *device = cli_open_described(call, &desc, false, error);
    if (device && ls_device_probe(device) && !cli_names_a_device(call))
        fprintf(stderr,
                "lockstep: note: using the simulator, since %s; `lockstep devices` says more\n",
                needs ? "no Vulkan device has all that this needs" : "there is no Vulkan device");
    return device;
}

ls_device *cli_open_other(size_t index, void *call) {
    ls_device_desc desc = cli_device_desc(call, 0);
    desc.select = ls_xasprintf(&((cli_call *)call)->arena, "%zu", index);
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
