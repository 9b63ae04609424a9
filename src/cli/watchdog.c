#include "cli/watchdog.h"

#include "base/leftovers.h"
#include "base/text.h"
#include "report/json.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>

enum { USUAL_TIMEOUT = 60, SECONDS_BEFORE_NOTE = 10, SECONDS_TO_SPEAK = 5 };

// Written ahead of time, since a signal handler can only copy bytes out.
typedef struct words {
    char text[2048], json[8192];
} words;

static words of_crash, of_hang, of_wait;
static int timeout = USUAL_TIMEOUT;
static _Atomic int seconds_busy;
static _Atomic bool has_used_driver, has_spoken;

static void say(const words *what) {
    (void)!write(STDERR_FILENO, what->text, strlen(what->text));
    (void)!write(STDOUT_FILENO, what->json, strlen(what->json));
}

// Several of the driver's threads may crash at once. The first speaks and ends the process, and the
// others must not end it sooner.
static _Noreturn void give_up(const words *what) {
    if (atomic_exchange(&has_spoken, true))
        sleep(SECONDS_TO_SPEAK);
    else
        say(what);
    ls_give_up(CLI_UNSUPPORTED);
}

static void on_crash(int signal_number) {
    (void)signal_number;
    give_up(&of_crash);
}

static void on_exit_call(void) {
    if (has_used_driver)
        give_up(&of_crash);
}

// Counting ticks, rather than setting one alarm, forgives a laptop that slept.
static void on_tick(int signal_number) {
    (void)signal_number;
    if (++seconds_busy >= timeout)
        give_up(&of_hang);
    if (seconds_busy == SECONDS_BEFORE_NOTE)
        say(&of_wait);
}

static void set_handlers(void) {
    static const int crashes[] = {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGTRAP};
    struct sigaction old;
    for (size_t i = 0; i < LS_COUNT(crashes); i++)
        if (sigaction(crashes[i], NULL, &old) == 0 && old.sa_handler == SIG_DFL) // no sanitizer's
            sigaction(crashes[i], &(struct sigaction){.sa_handler = on_crash}, NULL);
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = on_tick, .sa_flags = SA_RESTART}, NULL);
    atexit(on_exit_call);
}

void cli_watchdog_on_busy(bool is_busy) {
    if (!atomic_exchange(&has_used_driver, true))
        set_handlers();
    seconds_busy = 0;
    struct timeval tick = {.tv_sec = is_busy};
    setitimer(ITIMER_REAL, &(struct itimerval){tick, tick}, NULL);
}

static void compose(words *what, const ls_error *error, const char *severity, bool has_json) {
    *what = (words){0};
    ls_text_append(what->text, sizeof what->text, "%s: %s: %s\n  hint: %s\n",
                   error->file[0] ? error->file : "lockstep", severity, error->message,
                   error->hint);
    json_t *document = has_json ? report_json_failure(error) : NULL;
    json_dumpb(document, what->json, sizeof what->json - 2, JSON_INDENT(2));
    ls_text_append(what->json, sizeof what->json, "%s", document ? "\n" : "");
    json_decref(document);
}

void cli_watchdog_subject(const cli_call *call, const char *name) {
    ls_error error;
    fflush(stdout); // what has been printed of earlier labs would be lost
    (void)LS_FAIL_IN(&error, name, "crashed while a Vulkan driver was in use");
    ls_error_hint(
        &error,
        "a shader that indexes a shared or local array out of bounds, or declares a huge one, "
        "does this, and `lockstep check` finds the line. If that finds nothing, the fault is the "
        "driver's or Lockstep's");
    compose(&of_crash, &error, "error", call->options[CLI_JSON]);

    (void)LS_FAIL_IN(&error, name, "the Vulkan driver did not finish within the limit of %d s",
                     timeout);
    ls_error_hint(&error, "`lockstep check` finds a loop that never ends. If the work is just "
                          "long, allow it more with --timeout SECONDS");
    compose(&of_hang, &error, "error", call->options[CLI_JSON]);

    (void)LS_FAIL_IN(&error, name, "the Vulkan driver has been busy for %d s, and gets %d",
                     SECONDS_BEFORE_NOTE, timeout);
    ls_error_hint(&error, "Ctrl-C stops it. `lockstep check` finds a loop that never ends");
    compose(&of_wait, &error, "note", false);
}

bool cli_start_watchdog(cli_call *call, ls_error *error) {
    int64_t seconds = timeout;
    bool ok = cli_read_integers(call, call->options[CLI_TIMEOUT],
                                (lab_expected){"--timeout", 1, 1, 1, 1000000}, &seconds, error);
    timeout = (int)seconds;
    cli_watchdog_subject(call, NULL);
    return ok;
}

void cli_stop_watchdog(void) {
    has_used_driver = false;
}
