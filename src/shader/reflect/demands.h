// What a shader asks of a device's limits, once its specialization constants are known.
// footprint.h has what only a compute shader asks.
#pragma once

#include "shader/shader.h"

// A stage's inputs or its outputs, for one vertex, in 32-bit components.
typedef struct ls_interface_size {
    double reach;     // to the end of the last location, gaps and all
    const char *last; // the name of what lies there, or NULL
    double used;      // by the variables that code reaches
    double built_in;  // likewise
} ls_interface_size;

typedef struct ls_extreme {
    double value;
    const uint32_t *instruction; // NULL while the value is 0
} ls_extreme;

typedef enum ls_offset_kind {
    LS_OFFSET_TEXEL,
    LS_OFFSET_GATHER,
    LS_OFFSET_INTERPOLATION,
    LS_OFFSET_KINDS
} ls_offset_kind;

typedef struct ls_demands {
    ls_interface_size inputs, outputs;
    double clip_distances, cull_distances, sample_mask_words;
    double vertices, invocations;           // of a geometry shader
    ls_extreme offsets[LS_OFFSET_KINDS][2]; // the least and the greatest that are constants
} ls_demands;

bool ls_shader_demands(const ls_shader *shader, const ls_constant *constants, size_t constant_count,
                       ls_demands *demands, ls_error *error);
