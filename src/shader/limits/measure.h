// Refuses a shader that would overflow the compiler's stack or eat its memory, before it is asked.
#pragma once

#include "shader/sources.h"

#include <lockstep/shader.h>

// Adds to `sources` every readable file that an #include names, and gives each its token count.
bool ls_measure_sources(ls_sources *sources, const ls_shader_desc *desc, const ls_files *files,
                        ls_error *error);
