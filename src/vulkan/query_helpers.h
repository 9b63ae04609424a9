// lavapipe 22.3 crashes on a shader that reads gl_HelperInvocation. helperInvocationEXT() asks the
// same question, and works.
#pragma once

#include "shader/spirv_writer.h"

// Writes nothing if the shader has no such variable. False when memory is out.
bool ls_vk_query_helpers(const ls_shader *shader, ls_spirv_writer *writer);
