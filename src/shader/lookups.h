// Where a shader's image lookups get their coordinates.
#pragma once

#include "shader/shader.h"

// Finds an input from which a place in a 2D image may be worked out, or else NULL. It ignores the
// order of the instructions, so it may name an input that cannot reach one, but never misses any.
bool ls_find_coordinate_input(const ls_shader *shader, const ls_varying **input, ls_error *error);
