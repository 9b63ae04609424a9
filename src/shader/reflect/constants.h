// The values of a shader's integer and boolean constants, once it is specialized.
#pragma once

#include "shader/shader.h"

// Zeros are a null constant of any type.
typedef struct ls_folded {
    uint64_t bits;
    uint32_t width;                // of a scalar, or of a vector's components
    const struct ls_folded *parts; // of a composite
    uint32_t count;
} ls_folded;

// One for each id, allocated in `arena`; a type has its width and count. NULL if memory is out.
const ls_folded *ls_fold_constants(const ls_shader *shader, const ls_constant *constants,
                                   size_t constant_count, ls_arena *arena);

static inline ls_folded ls_folded_part(ls_folded whole, uint32_t index) {
    return whole.parts && index < whole.count ? whole.parts[index] : (ls_folded){0};
}
