// A lab wires a shader by names, and a stripped module has none. This names what it declares after
// its numbers: binding2, set1_binding0, push0, constant3, location1.
#pragma once

#include "shader/spirv_writer.h"

// Both take a valid module, and are false when memory is out. The second is for after reflection:
// it names the other constants than the workgroup's size, and a buffer's only member like the
// buffer.
bool ls_name_variables(const ls_shader *module, ls_spirv_writer *out);
bool ls_name_reflected(ls_shader *shader);
