// lavapipe gets `B ? vec2(1, 2) : vec2(3, 4)` wrong when B is a specialization constant: it
// applies B to the first component only. Choosing each component by itself means the same, and
// works. Matrices, arrays and structs are taken apart likewise.
#pragma once

#include "shader/spirv_writer.h"

// Writes the shader with each such choice split up. False when memory is out.
bool ls_vk_split_selects(const ls_shader *shader, ls_spirv_writer *writer);
