// Arrays whose lengths are specialization constants, or expressions of them. Only the lengths
// follow the constants: every offset and stride stays as it was compiled.
#pragma once

#include "shader/shader.h"

// The shader with its blocks and its arrays of bindings as long as the constants make them. That is
// `shader` itself if none of those changes, or else a copy in `arena`, which borrows from it. NULL
// if any array would be empty, or would run into what follows it.
const ls_shader *ls_shader_resize(const ls_shader *shader, const ls_constant *constants,
                                  size_t constant_count, ls_arena *arena, ls_error *error);
