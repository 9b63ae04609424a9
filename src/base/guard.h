// Keeps a command's outputs off what its user brought, and off each other. files.h tells it of
// every read and output.h asks it before every write, so no command can forget to. It is the
// program's: until it is started, as it never is in the library, it keeps and refuses nothing.
#pragma once

#include "base/error.h"

// What tells a report, or an array in text, from a file of another kind, such as the first of
// `--junit *.yaml`.
typedef struct ls_report_kind {
    const char *name, *extension;
    const char *mark;                 // what only such a file has, near its start...
    bool (*is_one)(const char *path); // ...or else what can tell
} ls_report_kind;

void ls_guard_start(void);

// No output will replace the file.
bool ls_guard_input(const char *path, ls_error *error);

// Takes that back, for an array that is written back over the one that was loaded.
void ls_guard_release(const char *path);

// Fails if the file is an input.
bool ls_guard_check(const char *path, ls_error *error);

// The same, and fails if the file is reserved for another `purpose`, such as "--junit", or is not
// of the report's kind. `report` is NULL for a file whose extension says enough, such as a picture.
bool ls_guard_reserve(const char *path, const char *purpose, const ls_report_kind *report,
                      ls_error *error);
