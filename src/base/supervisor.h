// A process cannot report every death of its own: a handler needs a sound stack, and some signals
// have no handler. So the program can split in two. The worker goes on with the job, and the
// original process only waits, removes the temporaries (temporaries.h), and ends as the worker did.
#pragma once

#include "base/error.h"

enum { LS_TICKS_A_SECOND = 10 };

// An end that the worker did not choose, and that no Ctrl-C, `kill` or closed pipe asked for.
typedef struct ls_death {
    bool was_overdue;
    int signal_number; // 0 if something called exit()
    int status;        // that exit()'s
} ls_death;

// These are called in the supervisor, which sees memory as it was at the split, unless it is
// shared.
typedef struct ls_supervisor {
    bool (*is_overdue)(void);       // asked at each tick; true ends the worker
    int (*explain)(ls_death death); // returns the exit status
} ls_supervisor;

// Returns only in the worker, which has just the calling thread.
bool ls_supervise(ls_supervisor supervisor, ls_error *error);

// Says that the worker's next exit is its own choice.
void ls_announce_exit(void);
