// Checks that the stages of a graphics pipeline fit each other. A driver would accept most of
// these mistakes and draw garbage. No device is needed.
#pragma once

#include "shader/shader.h"

bool ls_check_stages(const ls_graphics_desc *desc, ls_error *error);

// The part of that without which no device could draw.
bool ls_check_stages_can_run(const ls_graphics_desc *desc, ls_error *error);

// A copy of `desc` whose stages take each input where the stage before has the output of its name,
// wherever either gives no location. The copy's shaders live in the arena, and borrow the rest.
bool ls_link_by_name(const ls_graphics_desc *desc, ls_arena *arena, ls_graphics_desc *linked,
                     ls_error *error);

// Gives the `count` varyings of one variable another first location, in the SPIR-V too.
void ls_move_varying(ls_shader *shader, ls_varying *varyings, size_t count, uint32_t to);

// Vertices in each primitive that a topology assembles, its neighbours included.
uint32_t ls_topology_vertices(ls_topology topology);

// Whether it is a strip or a fan, in which LS_RESTART_INDEX starts a new one.
bool ls_topology_restarts(ls_topology topology);

// Whether the draw can tell OpenGL's order of a primitive's vertices from Vulkan's: by a flat
// input, which is the last vertex's there, or by a geometry shader that takes a strip or fan of
// triangles.
bool ls_provokes_last(const ls_graphics_desc *desc);

// The features that its shaders and its state call for.
uint32_t ls_graphics_needs(const ls_graphics_desc *desc);
