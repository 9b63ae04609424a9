// The file source. Every read of a user's file goes through one, so that it knows each path that
// a job depends on, and guard.h keeps outputs off them. Zeros are a ready source, and NULL is one
// that lists nothing.
#pragma once

#include "base/error.h"
#include "base/vector.h"

enum { LS_PATH_MAX = 4096 };

typedef struct ls_files {
    LS_VECTOR(char *) paths; // each once, in order of first use, whether or not it opened

    // Optional: serves ls_files_read in place of the file system, which confines a submission.
    char *(*read_instead)(void *user, const char *path, size_t limit, size_t *size,
                          ls_error *error);
    void *user;
} ls_files;

void ls_files_finish(ls_files *files);

// Records a path without reading it.
bool ls_files_note(ls_files *files, const char *path, ls_error *error);

// A number that changes when any recorded file is written, replaced, made or removed.
uint64_t ls_files_stamp(const ls_files *files);

// For data too large to hold twice. The caller closes it.
FILE *ls_files_open(ls_files *files, const char *path, ls_error *error);

// The whole file and a NUL after it, for the caller to free. One past `limit` bytes is refused.
char *ls_files_read(ls_files *files, const char *path, size_t limit, size_t *size, ls_error *error);

// The same for text: drops a byte-order mark, and refuses what has NUL bytes, as UTF-16 does.
char *ls_files_read_text(ls_files *files, const char *path, size_t limit, ls_error *error);

// `path` as seen from the folder that holds `file`.
bool ls_path_beside(char joined[LS_PATH_MAX], const char *file, const char *path, ls_error *error);

const char *ls_path_name(const char *path);

// `extension` includes its dot. Case is ignored.
bool ls_path_has_extension(const char *path, const char *extension);
