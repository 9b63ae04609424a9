// What a pass makes of a model's parts: whether it needs a draw for each, and which of them its
// shaders can take.
#pragma once

#include "lab/wire/internal.h"

// Decides whether the pass culls and blends as the materials say.
void wire_material_state(const wired_lab *wired, wired_pass *pass);

// For an input that is a model or a shape.
bool wire_parts(wired_lab *wired, const wired_pass *pass, wired_input *input);
