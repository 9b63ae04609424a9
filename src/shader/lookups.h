// Where a shader's image lookups get their coordinates.
#pragma once

#include "shader/shader.h"

// Finds an input from which a place in a 2D image may be worked out, or else NULL. It ignores the
// order of the instructions, so it may name an input that cannot reach one, but never misses any.
bool ls_find_coordinate_input(const ls_shader *shader, const ls_varying **input, ls_error *error);

// The first image that is looked up through a separate sampler; NULL if that cannot be told.
const ls_slot *ls_image_of_sampler(const ls_shader *shader, const ls_slot *sampler);
