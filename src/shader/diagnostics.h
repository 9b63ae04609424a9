// Turns the compiler's log into one error with a place, the user's line and a hint.
#pragma once

#include "base/error.h"

typedef struct ls_source {
    char *path, *text;
} ls_source;

// Takes the first error only: those after it mostly follow from it. sources[0] is the shader.
void ls_explain_compile_log(const char *log, const ls_source *sources, size_t source_count,
                            ls_error *error);
