// lockstep devices
#include "report/devices.h"
#include "cli/watchdog.h"

static int run(cli_call *call) {
    ls_device_info infos[32];
    ls_error error = {0};
    cli_watchdog_on_busy(true);
    size_t count = ls_device_list(infos, LS_COUNT(infos), &error);
    cli_watchdog_on_busy(false);
    if (!count)
        return cli_fail(call, &error);
    if (error.status != LS_OK)
        ls_error_print_as(&error, "note", stderr);
    count = LS_MIN(count, LS_COUNT(infos));
    (call->options[CLI_JSON] ? report_devices_json : report_devices_text)(infos, count, stdout);
    return CLI_OK;
}

const cli_command cli_devices = {
    .name = "devices",
    .usage = "",
    .summary = "Describe every device: its limits, what it lacks and how to get that",
    .run = run,
};
