// Refuses a shader that would overflow the compiler's stack or eat its memory, before it is asked.
#pragma once

#include "shader/sources.h"

#include <lockstep/shader.h>

// Gives each source its token count.
bool ls_measure_sources(ls_sources *sources, const ls_shader_desc *desc, ls_error *error);

// The error for passing LS_TOKEN_LIMIT; false.
bool ls_fail_token_limit(ls_error *error);
