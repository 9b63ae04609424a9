// Turns the compiler's log into one error with a place, the user's line and a hint.
#pragma once

#include "shader/sources.h"

// Takes the first error only: those after it mostly follow from it.
void ls_explain_compile_log(const char *log, const ls_sources *sources, ls_error *error);
