// A signal handler may not walk a folder, so it only wakes a thread that can: the sweeper.
// The list is in shared memory, where a supervisor can still read it when its worker has died.
#include "base/temporaries.h"

#include "base/folders.h"
#include "base/platform.h"
#include "base/text.h"

#include <assert.h>
#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { MOST = 8 };

typedef struct temporary {
    char path[LS_PATH_MAX + 32];
    bool was_there;
    atomic_bool is_listed; // set last
} temporary;

// How the process is to end: by a signal, or else with a status.
typedef struct ending {
    int signal_number, status;
} ending;

static temporary own[MOST], *shared, *temporaries = own;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t started = PTHREAD_COND_INITIALIZER;
static int to_sweeper[2];
static pid_t guarded; // a child of fork has the handlers, but no sweeper

// Only for reading, unless the lock is held: were a driver's stray write to cut a path short, the
// sweep would take the wrong folder.
static void protect(int access) {
    if (temporaries == shared)
        mprotect(shared, sizeof own, access);
}

static void begin_change(void) {
    pthread_mutex_lock(&lock);
    protect(PROT_READ | PROT_WRITE);
}

static void end_change(void) {
    protect(PROT_READ);
    pthread_mutex_unlock(&lock);
}

static temporary *list(const char *path, bool was_there) {
    temporary *place = temporaries;
    while (place->is_listed) {
        place++;
        assert(place < temporaries + MOST && "no command has this many outputs open at once");
    }
    ls_text_copy(place->path, sizeof place->path, path);
    place->was_there = was_there;
    place->is_listed = true;
    return place;
}

static void sweep(const temporary *item) {
    if (ls_is_folder(item->path))
        ls_empty_folder(item->path);
    if (!item->was_there)
        remove(item->path);
}

static void sweep_all(const temporary *items) {
    for (size_t i = 0; items && i < MOST; i++)
        if (items[i].is_listed)
            sweep(&items[i]);
}

void ls_sweep_temporaries(void) {
    sweep_all(shared);
    temporaries = own;
}

void ls_end_by_signal(int signal_number) {
    sigset_t none;
    sigemptyset(&none);
    signal(signal_number, SIG_DFL);
    pthread_sigmask(SIG_SETMASK, &none, NULL); // a signal is blocked inside its own handler
    raise(signal_number);
    _exit(128 + signal_number);
}

static _Noreturn void end(ending how) {
    if (how.signal_number)
        ls_end_by_signal(how.signal_number);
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
    sweep_all(temporaries);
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
    wake_sweeper((ending){signal_number});
    if (signal_number == SIGPIPE)
        await_the_end();
}

static void take_lock(void) {
    pthread_mutex_lock(&lock);
}

static void release_lock(void) {
    pthread_mutex_unlock(&lock);
}

static void start_own_list(void) {
    temporaries = own;
    release_lock();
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

void ls_remove_temporaries_on_signals(void) {
    static const int signals[] = {SIGHUP, SIGINT, SIGPIPE, SIGTERM};
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART}, old;
    signal(SIGXFSZ, SIG_IGN);
    shared = ls_share_memory(sizeof own);
    ls_inherit_temporaries();
    protect(PROT_READ);
    pthread_atfork(take_lock, release_lock, start_own_list); // or a child could inherit it locked
    if (!start_sweeper())
        return;
    for (size_t i = 0; i < LS_COUNT(signals); i++)
        if (sigaction(signals[i], NULL, &old) == 0 && old.sa_handler == SIG_DFL) // as under nohup
            sigaction(signals[i], &action, NULL);
}

void ls_inherit_temporaries(void) {
    temporaries = shared ? shared : own;
}

void ls_give_up(int status) {
    wake_sweeper((ending){.status = status});
    sleep(5); // enough, unless it is the sweeper that ran out of memory
    _exit(status);
}

// The name is chosen in its place on the list, so that a worker can die at any moment.
int ls_temporary_make_file(char *pattern) {
    begin_change();
    temporary *item = list(pattern, false);
    int descriptor = mkstemp(item->path);
    item->is_listed = descriptor >= 0;
    memcpy(pattern, item->path, strlen(item->path));
    end_change();
    return descriptor;
}

bool ls_temporary_make_folder(char *pattern) {
    begin_change();
    temporary *item = list(pattern, false);
    bool is_made = mkdtemp(item->path);
    item->is_listed = is_made;
    memcpy(pattern, item->path, strlen(item->path));
    end_change();
    return is_made;
}

void ls_temporary_add_folder(const char *path, bool was_there) {
    begin_change();
    list(path, was_there);
    end_change();
}

static void take_off(const char *path, bool removes) {
    begin_change();
    for (temporary *item = temporaries; item < temporaries + MOST; item++) {
        if (!item->is_listed || strcmp(item->path, path) != 0)
            continue;
        if (removes)
            sweep(item);
        item->is_listed = false;
    }
    end_change();
}

void ls_temporary_keep(const char *path) {
    take_off(path, false);
}

void ls_temporary_remove(const char *path) {
    take_off(path, true);
}
