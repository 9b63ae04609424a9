// The buffers that a loose shader wants by address.
#pragma once

#include "base/xalloc.h"
#include "shader/shader.h"

typedef struct loose_reference {
    const char *name;            // of the member, as in `lights[0].colors`
    const ls_referent *referent; // NULL for 64 bits that are not known to be an address
} loose_reference;

typedef LS_VECTOR(loose_reference) loose_references;

// Those in the shader's blocks, and those in what they lead to. A type's references to itself, as
// in a linked list, are left out.
loose_references loose_list_references(ls_arena *arena, const ls_shader *shader);
