// A signal handler may not walk a folder, so it only wakes a thread that can: the sweeper.
#include "base/leftovers.h"

#include "base/folders.h"
#include "base/text.h"

#include <assert.h>
#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct leftover {
    char path[LS_PATH_MAX + 32]; // empty if this place is free
    bool was_there;
} leftover;

// How the process is to end: by a signal, or else with a status.
typedef struct ending {
    int signal_number, status;
} ending;

static leftover leftovers[8];
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t started = PTHREAD_COND_INITIALIZER;
static int to_sweeper[2];
static pid_t guarded; // a child of fork has the handlers, but no sweeper

static leftover *find(const char *path) {
    for (size_t i = 0; i < LS_COUNT(leftovers); i++)
        if (strcmp(leftovers[i].path, path) == 0)
            return &leftovers[i];
    return NULL;
}

static void list(const char *path, bool was_there) {
    leftover *place = find("");
    assert(place && "no command has this many outputs open at once");
    ls_text_copy(place->path, sizeof place->path, path);
    place->was_there = was_there;
}

static void sweep(const leftover *item) {
    if (item->path[0] && ls_is_folder(item->path))
        ls_empty_folder(item->path);
    if (item->path[0] && !item->was_there)
        remove(item->path);
}

static _Noreturn void end(ending how) {
    if (how.signal_number) { // so that the parent sees how we ended: a shell stops its loop too
        sigset_t none;
        sigemptyset(&none);
        signal(how.signal_number, SIG_DFL);
        pthread_sigmask(SIG_SETMASK, &none, NULL); // a signal is blocked inside its own handler
        raise(how.signal_number);
    }
    _exit(how.status);
}

static void *be_sweeper(void *unused) {
    pthread_mutex_lock(&lock);
    guarded = getpid();
    pthread_cond_signal(&started);
    pthread_mutex_unlock(&lock);

    ending how;
    while (read(to_sweeper[0], &how, sizeof how) < 0)
        if (errno != EINTR)
            return unused;
    pthread_mutex_lock(&lock); // for good, so that nothing new is made
    for (size_t i = 0; i < LS_COUNT(leftovers); i++)
        sweep(&leftovers[i]);
    end(how);
}

static void wake_sweeper(ending how) {
    if (getpid() != guarded || write(to_sweeper[1], &how, sizeof how) < 0)
        end(how);
}

static _Noreturn void await_the_end(void) {
    for (;;)
        pause();
}

// Most signals can strike a thread that holds a lock which the sweeper needs, so it must go on.
// SIGPIPE comes from a write, and going on would only report that it failed.
static void on_signal(int signal_number) {
    wake_sweeper((ending){signal_number, 128 + signal_number});
    if (signal_number == SIGPIPE)
        await_the_end();
}

static void take_lock(void) {
    pthread_mutex_lock(&lock);
}

static void release_lock(void) {
    pthread_mutex_unlock(&lock);
}

// A thread may hold the allocator's lock while it starts, and a child forked then would wait for
// that lock for ever. So this returns only when the sweeper has started.
static bool start_sweeper(void) {
    pthread_t sweeper;
    if (pipe(to_sweeper) != 0 || pthread_create(&sweeper, NULL, be_sweeper, NULL) != 0)
        return false;
    pthread_mutex_lock(&lock);
    while (!guarded)
        pthread_cond_wait(&started, &lock);
    pthread_mutex_unlock(&lock);
    return true;
}

void ls_guard_leftovers(void) {
    static const int signals[] = {SIGHUP, SIGINT, SIGPIPE, SIGTERM};
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART}, old;
    signal(SIGXFSZ, SIG_IGN);
    if (!start_sweeper())
        return;
    pthread_atfork(take_lock, release_lock, release_lock); // or a child could inherit it locked
    for (size_t i = 0; i < LS_COUNT(signals); i++)
        if (sigaction(signals[i], NULL, &old) == 0 && old.sa_handler == SIG_DFL) // as under nohup
            sigaction(signals[i], &action, NULL);
}

void ls_give_up(int status) {
    wake_sweeper((ending){.status = status});
    sleep(5); // enough, unless a crash has taken a lock with it
    _exit(status);
}

int ls_leftover_make_file(char *pattern) {
    pthread_mutex_lock(&lock);
    int descriptor = mkstemp(pattern);
    if (descriptor >= 0)
        list(pattern, false);
    pthread_mutex_unlock(&lock);
    return descriptor;
}

bool ls_leftover_make_folder(char *pattern) {
    pthread_mutex_lock(&lock);
    bool is_made = mkdtemp(pattern);
    if (is_made)
        list(pattern, false);
    pthread_mutex_unlock(&lock);
    return is_made;
}

void ls_leftover_add_folder(const char *path, bool was_there) {
    pthread_mutex_lock(&lock);
    list(path, was_there);
    pthread_mutex_unlock(&lock);
}

static void take_off(const char *path, bool removes) {
    pthread_mutex_lock(&lock);
    leftover *item = find(path);
    if (item && removes)
        sweep(item);
    if (item)
        item->path[0] = '\0';
    pthread_mutex_unlock(&lock);
}

void ls_leftover_keep(const char *path) {
    take_off(path, false);
}

void ls_leftover_remove(const char *path) {
    take_off(path, true);
}
