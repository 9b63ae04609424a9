// The types of a script's data: where each scalar of an element lies, and what it is.
#pragma once

#include "base/number.h"
#include "base/xalloc.h"

#include <lockstep/resources.h>

typedef enum amber_kind { AMBER_SIGNED, AMBER_UNSIGNED, AMBER_FLOAT } amber_kind;

typedef struct amber_scalar {
    amber_kind kind;
    uint32_t size, offset;
} amber_scalar;

typedef struct amber_type {
    LS_VECTOR(amber_scalar) scalars;
    uint32_t size, alignment; // a vec3's size is 12, and its stride 16
    ls_format format;         // if an element is a texel too
    uint32_t columns;         // of a matrix
} amber_type;

static inline size_t amber_stride(const amber_type *type) {
    return LS_MAX(ls_round_up(type->size, LS_MAX(type->alignment, 1)), 1);
}

// Such as `float`, `vec3<int16>`, `mat2x3<double>[]` or `R8G8B8A8_UNORM`. False if it names none.
bool amber_type_named(ls_arena *arena, const char *name, bool is_std140, amber_type *type);

// Adds a struct's member, at or after `offset`.
void amber_add_member(ls_arena *arena, amber_type *whole, const amber_type *member,
                      uint32_t offset);
void amber_space_columns(amber_type *matrix, uint32_t stride);

bool amber_same_type(const amber_type *a, const amber_type *b);

// The scalar that is `index` from the start of a buffer, with its offset from there.
amber_scalar amber_scalar_at(const amber_type *type, size_t index);

// A float rounds. An integer takes what fits its bits, with a sign or without.
bool amber_store(amber_scalar scalar, ls_number number, void *bytes);

// An unsigned integer from 2^63 on wraps round, which the two after it know.
ls_number amber_load(amber_scalar scalar, const void *bytes);
double amber_load_real(amber_scalar scalar, const void *bytes);
ls_digits amber_digits(amber_scalar scalar, const void *bytes);
