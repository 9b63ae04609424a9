// Strings: bounded building, finding lines and words, and suggesting the name that was meant.
#pragma once

#include "base/error.h"

// Both cut the text short where it does not fit.
void ls_text_copy(char *to, size_t size, const char *from);
LS_PRINTF(3) void ls_text_append(char *to, size_t size, const char *format, ...);

static inline bool ls_is_utf8_continuation(char byte) {
    return ((unsigned char)byte & 0xC0) == 0x80;
}

// The start of a line, counted from 1, or NULL.
const char *ls_text_line(const char *text, int line);

// The line and column of `at`, which points into `text`.
ls_place ls_text_place(const char *file, const char *text, const char *at);

bool ls_text_contains_ignoring_case(const char *text, const char *part);

// Collects the names on offer when `wanted` was not among them, to write the hint.
typedef struct ls_suggestion {
    const char *wanted;
    char nearest[128];
    size_t distance;
    char offered[640];
} ls_suggestion;

void ls_suggestion_offer(ls_suggestion *suggestion, const char *name);

// Hints "did you mean ...?" where a name is near, and lists them all.
void ls_suggestion_hint(const ls_suggestion *suggestion, ls_error *error);

// LS_FAIL_AT with that hint.
#define LS_FAIL_SUGGESTING(suggestion, error, place, ...)                                          \
    (ls_error_set(error, LS_ERROR_INPUT, place, __VA_ARGS__),                                      \
     ls_suggestion_hint(suggestion, error), false)
