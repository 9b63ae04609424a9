// What a shader does with data, as far as that decides which data can be made up for it.
#pragma once

#include "shader/shader.h"

typedef struct loose_habits {
    bool needs_positive_reals; // it takes roots, logarithms or angles, or makes an integer of one
    bool divides, shifts;      // integers, by what is no constant
    uint32_t shortest_array;   // that has a size and a computed index; else UINT32_MAX
} loose_habits;

// Adds this shader's to those that are known.
void loose_learn_habits(ls_arena *arena, const ls_shader *shader, loose_habits *habits);

// Whether the shader loads from the buffer other than by an atomic.
bool loose_loads_from(ls_arena *arena, const ls_shader *shader, const ls_slot *slot);
