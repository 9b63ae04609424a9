// A shader from a user's file: GLSL, HLSL or SPIR-V, by the end of its name.
#pragma once

#include "shader/shader.h"

typedef LS_VECTOR(const char *) ls_shader_names;

typedef LS_VECTOR(ls_define) ls_defines;

// NULL if there is none. What is between a macro's parentheses is no part of its name.
ls_define *ls_find_define(const ls_defines *defines, const char *name);

// A command line's -D and -I.
typedef struct ls_compiler_options {
    ls_defines defines;
    ls_shader_names folders;
} ls_compiler_options;

// What ls_shader_desc does not say. Zeros give ls_shader_create.
typedef struct ls_shader_extras {
    ls_shader_names folders; // where else an #include, or a module's source, may be
    ls_shader_names entries; // which to take, where the file has several entry points of one stage
    bool is_beside_opengl; // another stage is OpenGL's, which decides for one that could be either
    bool is_wired_by_name; // so HLSL's bindings may have any numbers
} ls_shader_extras;

ls_shader *ls_shader_compile(const ls_shader_desc *desc, const ls_shader_extras *extras,
                             ls_files *files, ls_error *error);

// The same for Vulkan's GLSL alone, to SPIR-V 1.0 or any later version up to the usual one.
ls_shader *ls_shader_compile_to(const ls_shader_desc *desc, const ls_shader_extras *extras,
                                uint32_t minor_version, ls_files *files, ls_error *error);

// The file that this thread has in shaderc now, or NULL: for a handler of crashes to ask.
const char *ls_path_in_compiler(void);
