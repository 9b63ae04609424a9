// A .spv file, which some other compiler made. It is checked, and then edited until it is like one
// of ours: with one entry point, called main, and with names and lines.
#pragma once

#include "shader/compile/compile.h"

ls_shader *ls_shader_from_binary(const ls_shader_desc *desc, const ls_shader_extras *extras,
                                 ls_files *files, ls_error *error);
