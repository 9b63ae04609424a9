// A module of SPIR-V may have many entry points, and a backend takes only one, named main. The
// module must be valid; only its words are looked at.
#pragma once

#include "shader/spirv_writer.h"

// The OpEntryPoint of that stage and name, or NULL. `count` is of all that the module has.
const uint32_t *ls_find_entry_point(const ls_shader *module, ls_stage stage, const char *name,
                                    size_t *count);

// Copies the module with that entry point alone, as main. The others' functions stay, uncalled.
// False when memory is out.
bool ls_keep_entry_point(const ls_shader *module, const uint32_t *entry, ls_spirv_writer *kept);
