// A module of SPIR-V may have many entry points, and a backend takes only one, named main. The
// module must be valid; only its words are looked at.
#pragma once

#include "shader/spirv_writer.h"

// LS_STAGE_FROM_PATH for a stage that Lockstep lacks.
ls_stage ls_stage_of_entry_point(const uint32_t *entry);

// The OpEntryPoint of that stage and name, or NULL.
const uint32_t *ls_find_entry_point(const ls_shader *module, ls_stage stage, const char *name);

// Copies the module with that entry point alone, as main. If there were others, the functions and
// variables that it does not use go too. False when memory is out.
bool ls_keep_entry_point(const ls_shader *module, const uint32_t *entry, ls_spirv_writer *kept);
