// SPIRV-Tools' validator, which SPIR-V from outside passes before anything else trusts it.
#pragma once

#include "base/error.h"

// On failure the error has no place, and `culprit` counts instructions from 1, or is 0.
bool ls_validate_spirv(const uint32_t *words, size_t word_count, size_t *culprit, ls_error *error);
