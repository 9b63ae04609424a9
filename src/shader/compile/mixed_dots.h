// SPV_VALVE_mixed_float_dot_product is too new for the validator and for most drivers, but
// inference engines write its instructions by number, which any compiler passes on. Those on halves
// are only a conversion, a dot product and a sum, so they are written as that.
#pragma once

#include "shader/spirv_writer.h"

// Writes nothing if the module has none. Only the lengths of its instructions need be right. False
// when memory is out.
bool ls_expand_mixed_dots(const ls_shader *module, ls_spirv_writer *out);
