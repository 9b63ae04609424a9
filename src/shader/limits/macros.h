// A rehearsal of the preprocessor that can be stopped, as glslang's cannot: forty macros that each
// use the last twice would take all the memory there is. It only counts. It judges no #if, so a
// macro stands for all of its definitions together.
#pragma once

#include "base/arena.h"
#include "shader/limits/nesting.h"
#include "shader/limits/structs.h"

typedef struct ls_macro {
    ls_token name;
    size_t first, body, end; // among `words`: its parameters, then its body
    bool takes_arguments, is_open;
} ls_macro;

// Zeros, and an error, are a table with no macros.
typedef struct ls_macros {
    ls_error *error; // gets no place; see `at`
    LS_VECTOR(ls_macro) table;
    ls_tokens words;
    ls_arena pasted;
    ls_structs structs; // that the rehearsed text declares
    size_t spent;       // tokens handled so far, against LS_TOKEN_LIMIT
    size_t open_count;  // macros being written out, and arguments
    const char *at;     // the place in the text that was last reached
} ls_macros;

// `name` is the token after `#define`. Define all, then sort, then rehearse.
bool ls_macros_define(ls_macros *macros, ls_token name);
void ls_macros_sort(ls_macros *macros);

// Writes out the text from `first` until `end`, into `nesting`.
bool ls_macros_rehearse(ls_macros *macros, ls_token first, const char *end, ls_nesting *nesting);

void ls_macros_finish(ls_macros *macros);

// The error for passing LS_TOKEN_LIMIT; false.
bool ls_fail_token_limit(ls_error *error);
