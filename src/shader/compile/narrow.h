// Mends what glslang 12 gets wrong about narrow types. Its module would be invalid, or mean
// something else than the source, on every device.
#pragma once

#include "shader/spirv_writer.h"

// Writes nothing if the module has no such types. False if memory runs out.
bool ls_mend_narrow_types(const ls_shader *module, ls_spirv_writer *mended);
