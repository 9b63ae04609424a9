// Whether a shader was written for Vulkan or for OpenGL. docs/reference/shaders.md gives the rule.
#pragma once

#include "base/common.h"

// The number after #version, or 0.
long ls_glsl_version(const char *text);

// Whether the text as written is plainly Vulkan's, so that there is no need to look closer.
bool ls_is_plainly_vulkan(const char *text);

// Whether it has a mainImage and no main.
bool ls_is_shadertoy(const char *text);

// Whether its #version names one of these profiles, as most of OpenGL's do and few of Vulkan's.
bool ls_names_profile(const char *text, const char *profiles);

// Whether it has no #version, the compatibility profile, or one from before 4.20 and ES 3.10.
bool ls_lacks_vulkan_version(const char *text);
