// Reflection: reads a shader's interface out of its SPIR-V, with SPIRV-Cross.
#pragma once

#include "shader/reflect/constants.h"

#include <spirv_cross_c.h>

// Whether any code reaches the variable, or that member of it. `depth` indices come before the
// member's.
enum { LS_ANY_MEMBER = -1 };
bool ls_is_reached(const ls_shader *shader, SpvId variable, uint32_t depth, int member);

// What the files of reflection share.
typedef struct ls_reflector {
    ls_shader *shader;
    spvc_compiler compiler;
    spvc_resources declared, used;
    ls_error *error;
    const ls_folded *defaults;    // of its constants, by id
    bool *is_written;             // of its variables, by id
    const uint32_t **definitions; // by id; this and the next only if the shader uses addresses
    ls_referent **referents;      // by the id of a reference's type
} ls_reflector;

typedef struct ls_resource_list {
    const spvc_reflected_resource *items;
    size_t count;
} ls_resource_list;

ls_resource_list ls_reflect_list(spvc_resources resources, spvc_resource_type type);
bool ls_reflect_is_used(const ls_reflector *reflector, spvc_resource_type type, SpvId variable);
ls_scalar ls_reflect_scalar(spvc_type type);

// Dimension 0 is the innermost. Specialization constants count with their defaults, and give at
// least 1.
uint32_t ls_reflect_array_length(const ls_reflector *reflector, spvc_type type, unsigned dimension);

// Both allocate in the shader's arena, and set the error when they return NULL.
void *ls_reflect_alloc(ls_reflector *reflector, size_t count, size_t size);
const char *ls_reflect_name(ls_reflector *reflector, const char *name);

// stores.c. The first gives the pointer or the image that an instruction writes, or 0.
SpvId ls_written_through(const uint32_t *words);
bool ls_reflect_stores(ls_reflector *reflector, ls_arena *scratch);

// references.c. The first comes before the slots, and the last after them.
bool ls_reflect_addresses(ls_reflector *reflector, ls_arena *scratch);
SpvId ls_reflect_reference_in(const ls_reflector *reflector, SpvId type); // or in its arrays; or 0
bool ls_reflect_reference(ls_reflector *reflector, SpvId type, ls_layout *layout);
bool ls_reflect_cast(ls_reflector *reflector, SpvId parent, unsigned member, ls_layout *layout);
bool ls_reflect_referents(ls_reflector *reflector);

// slots.c: the block that a reference leads to. It stays empty unless the type is a struct or a
// vector.
bool ls_reflect_pointee(ls_reflector *reflector, SpvId type, ls_slot *slot);

bool ls_reflect_slots(ls_reflector *reflector);
bool ls_reflect_varyings(ls_reflector *reflector);
