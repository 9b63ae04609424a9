// SPIR-V does not say where a variable was declared, so that is looked up in the source.
#pragma once

#include "base/common.h"

typedef struct sim_declaration {
    int line;       // 0 if it was not found
    uint32_t loops; // whose braces are around it
    bool has_initializer;
} sim_declaration;

// The declaration that `name` refers to on the line `used_on`. `text` starts at `first_line`.
sim_declaration ls_sim_find_declaration(const char *text, int first_line, const char *name,
                                        int used_on);
