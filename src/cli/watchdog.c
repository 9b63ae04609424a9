#include "cli/watchdog.h"

#include "base/output.h"
#include "base/platform.h"
#include "base/supervisor.h"
#include "base/temporaries.h"
#include "base/text.h"
#include "shader/compile/compile.h"

#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

enum { USUAL_TIMEOUT = 60, SECONDS_BEFORE_NOTE = 10 };

// What the worker and its supervisor share.
static struct progress {
    char subject[LS_PATH_MAX];
    atomic_bool is_busy, has_answered;
    atomic_int ticks_busy;
} * shared;

static const cli_call *watched;
static int timeout = USUAL_TIMEOUT;
static bool is_supervised;
static pid_t worker; // a child of grade's is not it, and leaves its crash for grade to tell
static const report_runs *kept_runs;
static FILE *last_report; // the JUnit XML as it would be if the subject never ended

// A shader's stray writes can reach even the shared memory.
static ls_place subject_place(void) {
    shared->subject[sizeof shared->subject - 1] = '\0';
    return (ls_place){.file = shared->subject};
}

static bool is_overdue(void) {
    int ticks = shared->is_busy ? ++shared->ticks_busy : 0;
    if (ticks == SECONDS_BEFORE_NOTE * LS_TICKS_A_SECOND && timeout > SECONDS_BEFORE_NOTE) {
        ls_error note;
        ls_error_set(&note, LS_ERROR_UNSUPPORTED, subject_place(),
                     "the Vulkan driver has been busy for %d s, and gets %d", SECONDS_BEFORE_NOTE,
                     timeout);
        ls_error_hint(&note, "Ctrl-C stops it. `lockstep check` finds a loop that never ends");
        ls_error_print_as(&note, "note", stderr);
    }
    return ticks > timeout * LS_TICKS_A_SECOND; // the first tick was only part of one
}

static void describe_hang(ls_error *error) {
    ls_error_set(error, LS_ERROR_UNSUPPORTED, subject_place(),
                 "the Vulkan driver did not finish within the limit of %d s", timeout);
    ls_error_hint(error, "`lockstep check` finds a loop that never ends. If the work is just "
                         "long, allow it more with --timeout SECONDS");
}

static void describe_crash(ls_death death, ls_error *error) {
    char how[64];
    if (death.signal_number)
        ls_text_copy(how, sizeof how, strsignal(death.signal_number));
    else
        snprintf(how, sizeof how, "exit with status %d", death.status);
    ls_error_set(error, LS_ERROR_UNSUPPORTED, subject_place(),
                 "crashed while a Vulkan driver was in use (%s)", how);
    if (death.signal_number == SIGKILL)
        ls_error_hint(error, "the system kills a program when memory runs out. Try a smaller size");
    else if (!shared->subject[0])
        ls_error_hint(error, "`--device sim` needs no driver");
    else
        ls_error_hint(error,
                      "a shader that indexes a shared or local array out of bounds, declares "
                      "a huge one, or follows a bad buffer reference does this, and "
                      "`lockstep check` finds the line. "
                      "If that finds nothing, the fault is the driver's or Lockstep's; "
                      "`--device sim` needs no driver");
}

// Drivers seldom survive a failed allocation, so a limit on memory is the likelier cause.
static void suspect_memory_limit(ls_error *error) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY)
        ls_error_hint(error,
                      "memory is limited to %llu MiB (`ulimit -v`), which may be too little for "
                      "the driver. `--device sim` needs none, and `lockstep check` finds a "
                      "shader's mistakes",
                      (unsigned long long)limit.rlim_cur >> 20);
}

static void write_last_report(void) {
    ls_output junit;
    ls_error error;
    rewind(last_report);
    int byte = fgetc(last_report);
    if (byte == EOF)
        return;
    bool ok = ls_output_open(&junit, watched->options[CLI_JUNIT], &error);
    for (; ok && byte != EOF; byte = fgetc(last_report))
        fputc(byte, junit.file);
    if (!ok || !ls_output_commit(&junit, &error))
        ls_error_print(&error, stderr);
}

static int explain(ls_death death) {
    ls_error error;
    if (death.was_overdue)
        describe_hang(&error);
    else
        describe_crash(death, &error);
    suspect_memory_limit(&error);
    if (shared->has_answered) { // a second JSON object would spoil the first
        ls_error_print(&error, stderr);
        return CLI_UNSUPPORTED;
    }
    if (last_report)
        write_last_report();
    return cli_fail(watched, &error);
}

void cli_watchdog_on_busy(bool is_busy) {
    if (!LOCKSTEP_VULKAN)
        return;
    ls_error error;
    if (!is_supervised && !ls_supervise((ls_supervisor){is_overdue, explain}, &error)) {
        int status = cli_fail(watched, &error);
        fflush(stdout);
        ls_give_up(status);
    }
    is_supervised = true;
    worker = getpid();
    shared->ticks_busy = 0;
    shared->is_busy = is_busy;
}

static void prepare_last_report(void) {
    results_run *current = kept_runs->items[kept_runs->count - 1], before = *current;
    current->was_cut_short = true;
    (void)LS_FAIL(&current->error, LS_ERROR_UNSUPPORTED,
                  "a Vulkan driver crashed or hung, and the labs that follow were not run");
    rewind(last_report);
    report_runs_junit(kept_runs, last_report);
    fflush(last_report);
    (void)!ftruncate(fileno(last_report), ftell(last_report));
    *current = before;
}

// shaderc runs in this process, and some shaders crash it. Any other crash takes its course.
static void on_crash(int signal_number) {
    const char *path = ls_path_in_compiler();
    if (!path || getpid() != worker) {
        raise(signal_number);
        return;
    }
    alarm(10); // in case it crashed while holding a lock that printing needs
    ls_error error;
    ls_error_set(&error, LS_ERROR_UNSUPPORTED, (ls_place){.file = path},
                 "the compiler, shaderc, crashed on this shader");
    ls_error_hint(&error,
                  "compile it with a newer glslc, or with `dxc -spirv`, and give the .spv file");
    int status = cli_fail(watched, &error);
    fflush(stdout);
    cli_stop_watchdog();
    ls_give_up(status);
}

static void catch_compiler_crashes(void) {
    static const int signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGABRT};
    struct sigaction action = {.sa_handler = on_crash, .sa_flags = (int)SA_RESETHAND}, old;
    for (size_t i = 0; i < LS_COUNT(signals); i++)
        if (sigaction(signals[i], NULL, &old) == 0 &&
            old.sa_handler == SIG_DFL) // not a sanitizer's
            sigaction(signals[i], &action, NULL);
}

void cli_watchdog_subject(const cli_call *call, const char *name) {
    fflush(stdout); // what has been printed of earlier labs would be lost
    ls_text_copy(shared->subject, sizeof shared->subject, name);
    if (call->options[CLI_JUNIT] && last_report)
        prepare_last_report();
}

void cli_watchdog_keep_runs(const report_runs *runs) {
    kept_runs = runs;
    last_report = watched->options[CLI_JUNIT] ? tmpfile() : NULL;
}

bool cli_start_watchdog(cli_call *call, ls_error *error) {
    int64_t seconds = timeout;
    bool ok = cli_read_integers(call, call->options[CLI_TIMEOUT],
                                (lab_expected){"--timeout", 1, 1, 1, 1000000}, &seconds, error);
    timeout = (int)seconds;
    watched = call;
    worker = getpid();
    catch_compiler_crashes();
    return ok && ((shared = ls_share_memory(sizeof *shared)) || LS_FAIL_MEMORY(error));
}

void cli_stop_watchdog(void) {
    if (shared)
        shared->has_answered = true;
    ls_announce_exit();
}
