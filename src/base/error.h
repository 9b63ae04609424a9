// Filling an ls_error. The LS_FAIL macros are false, so that `return LS_FAIL(...)` reads well.
// Everything here accepts a NULL error.
#pragma once

#include "base/common.h"

#include <lockstep/error.h>

// A position in a user's file. Whatever is unknown is NULL or 0.
typedef struct ls_place {
    const char *file;
    int line, column;
    const char *text; // the whole file, from which the error takes its source line
} ls_place;

LS_PRINTF(4)
void ls_error_set(ls_error *error, ls_status status, ls_place place, const char *format, ...);
LS_PRINTF(2) void ls_error_hint(ls_error *error, const char *format, ...);

// Gives a place to an error that has none, such as one from the device about a lab's pass.
void ls_error_locate(ls_error *error, ls_place place);

// Prints with another word than "error", such as "warning".
void ls_error_print_as(const ls_error *error, const char *severity, FILE *to);

#define LS_FAIL(error, status, ...) (ls_error_set(error, status, (ls_place){0}, __VA_ARGS__), false)
#define LS_FAIL_AT(error, place, ...)                                                              \
    (ls_error_set(error, LS_ERROR_INPUT, place, __VA_ARGS__), false)
#define LS_FAIL_IN(error, path, ...) LS_FAIL_AT(error, ((ls_place){.file = (path)}), __VA_ARGS__)
#define LS_FAIL_MEMORY(error) LS_FAIL(error, LS_ERROR_OUT_OF_MEMORY, "out of memory")

// Adds a hint to the error just set; false too.
#define LS_HINT(error, ...) (ls_error_hint(error, __VA_ARGS__), false)

// Where readers send what deserves a word but stops nothing. `report` may be NULL.
typedef struct ls_warnings {
    void (*report)(const ls_error *warning, void *user);
    void *user;
} ls_warnings;

LS_PRINTF(3) void ls_warn(ls_warnings warnings, ls_place place, const char *format, ...);
