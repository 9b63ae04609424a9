// Puts the user's own paths and texts in a compiled module. The compiler saw labels for the paths,
// and perhaps a translation; and glslang 12 garbles whatever follows a byte outside ASCII.
#pragma once

#include "shader/sources.h"
#include "shader/spirv_writer.h"

// Writes the OpString that names the file, and the OpSource that holds it.
void ls_embed_source(const ls_source *source, uint32_t id, ls_spirv_writer *out);

// False when memory is out.
bool ls_embed_sources(const ls_sources *sources, const ls_shader *compiled, ls_spirv_writer *out);
