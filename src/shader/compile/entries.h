// A file of SPIR-V or HLSL may have many entry points. A shader is one of them.
#pragma once

#include "shader/compile/compile.h"

typedef struct ls_entry {
    const char *name;
    ls_stage stage;
} ls_entry;

typedef LS_VECTOR(ls_entry) ls_entries;

// The stage is the one asked for; else that in the file's name, or of a kernel among the `wanted`
// names; else the file's first. Of several entry points there, it takes a wanted one, else main.
// `stages` gets a bit for each stage that the file has to give. NULL on failure.
const ls_entry *ls_choose_entry(const ls_entries *entries, const ls_shader_desc *desc,
                                const ls_shader_names *wanted, uint32_t *stages, ls_error *error);
