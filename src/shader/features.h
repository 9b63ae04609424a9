// The optional features: their names, their macros, and what to do without them.
#pragma once

#include "shader/spirv.h"

#include <lockstep/device.h>

typedef struct ls_feature_info {
    ls_feature bit;
    const char *name;  // in JSON
    const char *macro; // defined for shaders where the device has it
    const char *description;
    const char *advice;
} ls_feature_info;

enum { LS_FEATURE_COUNT = 20 };

extern const ls_feature_info ls_features[LS_FEATURE_COUNT];

// The feature that a SPIR-V capability calls for, or 0.
uint32_t ls_feature_of_capability(SpvCapability capability);

// Fails with LS_ERROR_UNSUPPORTED, naming the first of `needs` that the device lacks.
bool ls_require_features(const ls_device_info *device, uint32_t needs, ls_error *error);
