// Reflection, drivers and the simulator all follow every call to its end, so a few functions that
// each call the next twice would keep any of them busy for years.
#pragma once

#include "shader/shader.h"

bool ls_check_calls(const ls_shader *shader, ls_error *error);
