// Making plain constants of the specialization constants that size arrays.
#pragma once

#include "backend/backend.h"
#include "shader/spirv_writer.h"

// Does nothing unless the shader is resizable. Then it adopts the words of `settled`, which the
// caller frees. False if memory is out.
bool ls_vk_settle_lengths(const ls_program *program, ls_shader *shader, ls_spirv_writer *settled);
