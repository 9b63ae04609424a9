// The limits on a shader's syntax, judged from its tokens once the macros are expanded. Past a
// limit, each gives an error with no place, and sets `at` to the text of the token at fault.
#pragma once

#include "shader/shader.h"
#include "shader/tokens.h"

// glslang walks the syntax tree by recursion, so `a + a + a ...` overflows its stack as surely as
// brackets do. The tokens from `first` on are one file's, or one condition's.
bool ls_check_nesting(const ls_tokens *tokens, size_t first, const char **at, ls_error *error);

// It visits every member, so forty structs that each hold the last twice would take it days.
bool ls_check_structs(const ls_tokens *tokens, const char **at, ls_error *error);
