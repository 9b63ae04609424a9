// Drives shaderc. The output keeps its line numbers, so that whatever happens on the device can be
// traced to the line that the user wrote. GLSL's is unoptimised.
#pragma once

#include "shader/compile/compile.h"
#include "shader/opengl/macros.h"
#include "shader/sources.h"

#include <shaderc/shaderc.h>

typedef struct ls_compilation {
    const ls_shader_desc *desc;
    const ls_shader_extras *extras;
    ls_files *files;
    uint32_t minor_version; // of the SPIR-V that is wanted
    ls_dialect in_doubt;    // of a shader that could be either; Vulkan's allows no other
    ls_stage stage;
    ls_sources sources; // kept until the end, because an error may have to quote one

    // shaderc asks for each included file through a callback.
    shaderc_include_result answers[LS_INCLUDE_COUNT_LIMIT], refusal;
    size_t include_count, token_count;
    ls_error failure;

    const ls_language *language; // whose macros to define, if not Vulkan's
    const char *entry;
    bool is_hlsl;
} ls_compilation;

// Reads the shader and what it includes, and holds them to the limits. The caller finishes them.
bool ls_read_sources(ls_compilation *state, const char *path, ls_error *error);

// The caller frees the text, and the module's words.
char *ls_preprocess(ls_compilation *state, ls_error *error);
bool ls_make_module(ls_compilation *state, const char *text, ls_shader *module, ls_error *error);
