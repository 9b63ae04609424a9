// GLSL as OpenGL, WebGL and Shadertoy have it. docs/reference/shaders.md tells how each form is
// read.
#pragma once

#include "shader/shader.h"
#include "shader/sources.h"

typedef struct ls_translation {
    ls_dialect dialect;
    char *text;          // Vulkan's GLSL, for the caller to free; NULL unless the dialect is OpenGL
    bool starts_at_zero; // as WebGL's variables do
} ls_translation;

// `in_doubt` is the dialect of a shader that could be either.
bool ls_translate_opengl(const char *preprocessed, const ls_sources *sources, ls_stage stage,
                         ls_dialect in_doubt, ls_translation *translation, ls_error *error);

// Undoes, in a name or a message, what a translation did to the user's names.
void ls_restore_names(char *text);

// ls_shader_from_spirv, for the path, source and words that a translation compiled to.
ls_shader *ls_shader_from_translation(const ls_shader *compiled, bool starts_at_zero,
                                      ls_error *error);

// Fails if the translation had to make up a binding, as for a loose uniform. A lab wires those by
// name, but a program would have to know the numbers, and they are no promise.
bool ls_check_bindings_are_written(const ls_shader *shader, ls_error *error);
