// The macros that OpenGL, WebGL and Shadertoy define. The compiler defines Vulkan's and cannot be
// told not to, so the preprocessor is given a copy of each text in which those names are spelt
// otherwise, and is told what the other spellings stand for.
#pragma once

#include "base/arena.h"

// The GLSL that a shader was written in, if it is not Vulkan's.
typedef struct ls_language {
    long version;
    bool is_es, is_webgl, is_shadertoy, is_compatibility;
} ls_language;

ls_language ls_language_of(const char *text);

// The copy. NULL if memory is out.
const char *ls_respell_macros(const char *text, ls_language language, ls_arena *arena);

enum { LS_MOST_LANGUAGE_MACROS = 8 };

// Lists the macros that stand for 1, and returns how many there are.
size_t ls_language_macros(ls_language language, const char *names[LS_MOST_LANGUAGE_MACROS]);

// And the one that stands for the version.
#define LS_VERSION_MACRO "l_VERSION__"
