// What one workgroup of a compute shader takes, once its specialization constants are known.
#pragma once

#include "shader/shader.h"

typedef struct ls_footprint {
    uint32_t workgroup_size[3];
    uint64_t shared_bytes; // with no padding but that of explicit layouts, so a lower bound
} ls_footprint;

bool ls_shader_footprint(const ls_shader *shader, const ls_constant *constants,
                         size_t constant_count, ls_footprint *footprint, ls_error *error);
