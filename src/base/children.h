// Runs pieces of work in child processes, several at once, so that none can harm the rest.
#pragma once

#include "base/error.h"

typedef enum ls_ending {
    LS_CHILD_SUCCEEDED,
    LS_CHILD_FAILED,
    LS_CHILD_RAN_OUT_OF_TIME,
    LS_CHILD_WAS_KILLED,
} ls_ending;

typedef struct ls_children {
    size_t count, at_once;
    unsigned seconds; // of the processor's time, which a busy machine does not use up faster
    size_t memory_bytes, file_bytes;
    bool (*work)(size_t index, void *user); // in the child, whose printing is thrown away
    void (*ended)(size_t index, ls_ending how, void *user);
    void *user;
} ls_children;

// The caller must have no other child, and no other thread but the idle sweeper of temporaries.h.
bool ls_run_children(const ls_children *children, ls_error *error);

size_t ls_core_count(void);
