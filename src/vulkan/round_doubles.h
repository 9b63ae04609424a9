// On an x86 without AVX-512, lavapipe rounds doubles as if they were floats: trunc, round and
// roundEven return anything above 2^24 as it is, and err near a half. Its floor is right, so these
// are rewritten in terms of that, and so is OpFRem, which the driver makes of trunc.
#pragma once

#include "shader/spirv_writer.h"

// Writes nothing if the shader has no doubles. False when memory is out.
bool ls_vk_round_doubles(const ls_shader *shader, ls_spirv_writer *writer);
