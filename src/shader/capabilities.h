// The SPIR-V capabilities and extensions that Lockstep knows, and the feature that each calls for.
#pragma once

#include "shader/shader.h"

// Fails, by name, unless some backend can offer all that the shader declares.
bool ls_check_declarations(const ls_shader *shader, ls_error *error);

// As ls_device_offers takes it; NULL if every device has the capability.
const char *ls_capability_feature(uint32_t capability);
