// Slides and web pages turn spaces, dashes and quotes into characters that only look like them,
// and the compiler's word on those is one unreadable error for each byte.
#pragma once

#include "shader/sources.h"

static inline bool ls_is_foreign(char byte) {
    return (unsigned char)byte >= 0x80;
}

// If the place's line has such a character outside its comments, names it and returns true. If one
// `is_certain` to be at fault, it may be on any line, since it can come in by a macro.
bool ls_explain_foreign_character(const ls_sources *sources, ls_place place, bool is_certain,
                                  ls_error *error);

// Refuses any in a string that is passed to a call, as to debugPrintfEXT. Some versions of the
// compiler would garble it, and the bytes that follow.
bool ls_check_strings(const ls_sources *sources, ls_error *error);
