// Tells a shader that is newer than the compiler, or than the validator, from one with a mistake.
// Each function replaces the error if that is its cause, and otherwise leaves it.
#pragma once

#include "shader/shader.h"

// `name` is an extension that the compiler does not have. False if no later one is known to.
bool ls_explain_newer_extension(const char *name, ls_place place, ls_error *error);

// For a name that is neither.
void ls_hint_at_extension(const char *name, ls_error *error);

// The error is the validator's. Only the lengths of the module's instructions need be right.
void ls_explain_newer_module(const ls_shader *module, ls_error *error);
