// A Vulkan driver can crash, or never finish. Neither can be undone from inside the process, so
// from the first use of one a supervisor watches. It says what happened, and exits with
// CLI_UNSUPPORTED. A crash of the compiler is told of likewise.
#pragma once

#include "cli/cli.h"
#include "report/run.h"

// Reads --timeout.
bool cli_start_watchdog(cli_call *call, ls_error *error);

// Names the lab that its messages are about.
void cli_watchdog_subject(const cli_call *call, const char *name);

// Has --junit written even then, with these runs, of which the last is the subject's. Call it
// before the first lab.
void cli_watchdog_keep_runs(const report_runs *runs);

// For ls_device_extras. The first call splits the process, and no other thread survives that.
void cli_watchdog_on_busy(bool is_busy);

// The command has printed all that it will. Until this, a call to exit() is a driver giving up.
void cli_stop_watchdog(void);
