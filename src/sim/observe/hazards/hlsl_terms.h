// Hazards are worded for GLSL. A reader of HLSL needs its names for the same things.
#pragma once

#include "base/common.h"

// Returns `to`, or NULL if `text` is.
const char *ls_sim_in_hlsl_terms(const char *text, char *to, size_t size);
