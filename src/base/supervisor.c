#include "base/supervisor.h"

#include "base/platform.h"
#include "base/temporaries.h"

#include <errno.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static const int interruptions[] = {SIGHUP, SIGINT, SIGPIPE, SIGQUIT, SIGTERM};
static atomic_bool *is_exiting; // shared
static _Atomic pid_t worker;
static atomic_int interruption;

static bool is_interruption(int signal_number) {
    for (size_t i = 0; i < LS_COUNT(interruptions); i++)
        if (interruptions[i] == signal_number)
            return true;
    return false;
}

static void on_interruption(int signal_number) {
    interruption = signal_number;
    if (!worker) // it has ended, and the temporaries are gone
        ls_end_by_signal(signal_number);
    kill(worker, SIGKILL);
}

static void on_child(int signal_number) {
    (void)signal_number; // being caught is what cuts a tick short
}

static void take_signals(void) {
    struct sigaction action = {.sa_handler = on_interruption}, old;
    for (size_t i = 0; i < LS_COUNT(interruptions); i++)
        if (sigaction(interruptions[i], NULL, &old) == 0 && old.sa_handler != SIG_IGN)
            sigaction(interruptions[i], &action, NULL);
    signal(SIGPIPE, SIG_IGN); // or words that nobody reads would change the status
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = on_child}, NULL);
}

// Counting ticks, rather than reading a clock, forgives a laptop that slept and a job that was
// suspended. The worker is not reaped, so that its id cannot pass to another process.
static ls_death await_worker(ls_supervisor supervisor) {
    ls_death death = {0};
    siginfo_t info = {0};
    while (waitid(P_PID, (id_t)worker, &info, WEXITED | WNOHANG | WNOWAIT) == 0 && !info.si_pid) {
        bool is_whole = !nanosleep(&(struct timespec){0, 1000000000 / LS_TICKS_A_SECOND}, NULL);
        if (is_whole && !death.was_overdue && supervisor.is_overdue())
            death.was_overdue = kill(worker, SIGKILL) == 0;
    }
    *(info.si_code == CLD_EXITED ? &death.status : &death.signal_number) = info.si_status;
    return death;
}

static _Noreturn void be_supervisor(ls_supervisor supervisor) {
    ls_death death = await_worker(supervisor);
    ls_sweep_temporaries();
    waitpid(atomic_exchange(&worker, 0), NULL, 0); // its time and memory then count as ours
    if (interruption || is_interruption(death.signal_number))
        ls_end_by_signal(interruption ? interruption : death.signal_number);
    int status = *is_exiting && !death.signal_number ? death.status : supervisor.explain(death);
    fflush(stdout);
    _exit(status);
}

static bool fail_to_split(ls_error *error) {
    return LS_FAIL(error, LS_ERROR_OUT_OF_MEMORY, "cannot start a process: %s", strerror(errno));
}

bool ls_supervise(ls_supervisor supervisor, ls_error *error) {
    if (!(is_exiting = ls_share_memory(sizeof *is_exiting)))
        return fail_to_split(error);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0}); // a death is explained, and leaves no file
    signal(SIGCHLD, SIG_DFL); // if whoever started us ignores it, there is nothing to wait for
    fflush(stdout);           // the one stream that both go on writing
    pid_t parent = getpid();
    worker = fork();
    if (worker < 0)
        return fail_to_split(error);
    if (worker == 0) {
        ls_die_with(parent);
        ls_inherit_temporaries();
        return true;
    }
    take_signals();
    be_supervisor(supervisor);
}

void ls_announce_exit(void) {
    if (is_exiting)
        *is_exiting = true;
}
