// Compilers describe a module's source in two ways: with OpSource, OpLine and OpName, or with the
// extended instructions of NonSemantic.Shader.DebugInfo.100. The rest of Lockstep knows the first.
#pragma once

#include "shader/sources.h"
#include "shader/spirv_writer.h"

typedef struct ls_debug_info {
    ls_sources sources; // the caller sets its folders, and finishes it
    const char *own;    // the path among them of the file that was compiled, or NULL
    bool is_hlsl;
} ls_debug_info;

// Copies the module with the first kind alone, and with the text of each source file that it holds
// or that can be found. This comes before validation, since compilers' debug information is often
// newer than the validator, or wrong. So only the lengths of the instructions need be right.
bool ls_lower_debug_info(const ls_shader *module, ls_files *files, ls_debug_info *info,
                         ls_spirv_writer *out, ls_error *error);
