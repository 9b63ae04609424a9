// The few things for which POSIX has no call, or which systems spell differently.
#pragma once

#include "base/files.h"

#include <sys/stat.h>
#include <sys/types.h>
#include <time.h>

// The program's own file, with every link resolved.
bool ls_find_program(char path[LS_PATH_MAX]);

// The shared libraries that the program has loaded, and their loader. False from a visit ends it.
// Only glibc tells; elsewhere this is false.
typedef bool ls_library_visitor(const char *path, bool is_loader, void *user);
bool ls_list_libraries(ls_library_visitor *visit, void *user);

// Zeroed pages that stay common to this process and those that it forks. NULL if memory is out.
void *ls_share_memory(size_t size);

// Has this child killed when its parent dies, however that happens. Only Linux can.
void ls_die_with(pid_t parent);

// When the file, or anything about it, last changed.
struct timespec ls_change_time(const struct stat *status);
