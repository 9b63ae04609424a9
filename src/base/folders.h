// Folders: making, walking and removing them.
#pragma once

#include "base/files.h"

#include <sys/stat.h>

bool ls_is_folder(const char *path);

// And those above it. One that is there already is fine.
bool ls_make_folder(const char *path, ls_error *error);

// A new one, in TMPDIR. It is a temporary, for ls_temporary_remove to end.
bool ls_make_temporary_folder(char path[LS_PATH_MAX], ls_error *error);

// Links are not followed.
void ls_empty_folder(const char *path);

// Visits all that is below `root` and is no folder, in order of name, and leaves out every name
// that begins with a dot or ends in ~. `status` is of a link itself. A visit that returns false
// ends the walk.
typedef bool ls_visitor(const char *path, const char *below_root, const struct stat *status,
                        void *user);
bool ls_walk_folder(const char *root, ls_visitor *visit, void *user, ls_error *error);

enum { LS_WALK_LIMIT = 20000 }; // files and folders
