// How deep a shader's syntax tree will be, judged from its tokens one by one. glslang walks that
// tree by recursion, so `a + a + a ...` overflows its stack as surely as brackets do.
#pragma once

#include "base/error.h"
#include "shader/shader.h"
#include "shader/tokens.h"

// Zeros are the start of a file.
typedef struct ls_nesting {
    struct ls_nesting_level {
        uint32_t operators; // so far, in the statement or argument that is being read
        uint32_t elses;     // so far, in a chain of `else if`
        bool is_list;       // its commas part arguments or initialisers, and are not operators
    } levels[LS_NESTING_LIMIT + 1];
    size_t depth, operators; // the second over all the open levels
    size_t declarations;     // at the outermost level, whose square is the compiler's time
    ls_token previous;
} ls_nesting;

// Fails past a limit, with an error that has no place yet.
bool ls_nesting_take(ls_nesting *nesting, ls_token token, ls_error *error);
