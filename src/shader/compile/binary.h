// A .spv file, which some other compiler made. It is checked, and then edited until it is like one
// of ours: with one entry point, called main, and with names and lines.
#pragma once

#include "shader/compile/entries.h"

ls_shader *ls_shader_from_binary(const ls_shader_desc *desc, const ls_shader_extras *extras,
                                 ls_files *files, ls_error *error);

// The editing, which compiled HLSL needs too. `whole` is valid, and has the entry point.
typedef struct ls_import {
    ls_entry entry;
    bool is_hlsl, is_wired_by_name;
    const char *text; // preprocessed HLSL, if shaderc has just compiled that
} ls_import;

ls_shader *ls_shader_import(const ls_shader *whole, const ls_import *import, ls_error *error);
