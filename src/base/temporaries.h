// Files and folders that are half made or temporary, and so must not outlive a program that is
// interrupted. The list belongs to the whole process, so the library never uses it.
#pragma once

#include "base/common.h"

// From now on Ctrl-C, `kill`, a closed terminal and a closed pipe remove the temporaries before
// they end the process, and a file past the process's size limit is a failed write, as on a full
// disk.
void ls_remove_temporaries_on_signals(void);

// Removes them, and exits with this status. Safe when memory is out.
_Noreturn void ls_give_up(int status);

// So that the parent sees how we ended: a shell stops its loop too. Safe in a signal handler.
_Noreturn void ls_end_by_signal(int signal_number);

// For supervisor.c. The worker takes over the list, and the supervisor sweeps once it has ended.
void ls_inherit_temporaries(void);
void ls_sweep_temporaries(void);

// As mkstemp and mkdtemp. What they make is on the list from its first moment.
int ls_temporary_make_file(char *pattern);
bool ls_temporary_make_folder(char *pattern);

// A folder that is new or empty. If it was there before, only what it holds is temporary.
void ls_temporary_add_folder(const char *path, bool was_there);

// Both take it off the list. They do nothing to a path that is not on it.
void ls_temporary_keep(const char *path);
void ls_temporary_remove(const char *path);
