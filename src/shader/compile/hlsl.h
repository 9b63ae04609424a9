// HLSL, which shaderc compiles too. What is left to do is to find the entry point, and to tell the
// module's declarations in the writer's own terms.
#pragma once

#include "shader/compile/entries.h"
#include "shader/sources.h"
#include "shader/spirv_writer.h"
#include "shader/tokens.h"

ls_shader *ls_shader_from_hlsl(const ls_shader_desc *desc, const ls_shader_extras *extras,
                               ls_files *files, ls_error *error);

// hlsl_entries.c. An entry point is a function that nothing calls, and whose attributes or outputs
// show a stage. `text` is preprocessed; the names go into the arena.
bool ls_find_hlsl_entries(const char *text, const ls_shader_desc *desc,
                          const ls_shader_names *wanted, ls_arena *arena, ls_entries *entries,
                          ls_error *error);

// Adds each word of the declarations that have one of the keywords. False when memory is out.
bool ls_find_declared_with(const char *text, const char *keywords, ls_tokens *names);

// hlsl_rewrites.c. One file's text, as the compiler should see it. NULL when memory is out.
const char *ls_rewrite_hlsl(const char *text, ls_arena *arena);

// hlsl_marks.c. `marked` is NULL if the preprocessed text needs no marks; the caller frees it.
// False when memory is out.
enum { LS_HLSL_MARKED_LINE = 1 << 28 }; // is added to the line of a mul()
bool ls_mark_hlsl(const char *text, char **marked);

// hlsl_products.c. Takes a valid module that was made of marked text.
bool ls_mend_hlsl_products(const ls_shader *module, const ls_sources *sources, ls_spirv_writer *out,
                           ls_error *error);

// hlsl_branches.c. Makes ?:, && and || of a valid module skip the side that they do not need. False
// when memory is out.
bool ls_branch_hlsl_choices(const ls_shader *module, ls_spirv_writer *out);

// hlsl_guards.c. The same for a side that has branches of its own. It comes first.
bool ls_guard_hlsl_calls(const ls_shader *module, ls_spirv_writer *out);

// hlsl_module.c. These take a valid module.
typedef struct ls_hlsl_edits {
    bool renumbers;   // each resource gets a binding of its own, which no other stage has
    const char *text; // preprocessed, if shaderc has just compiled it; its mistakes are then mended
    ls_stage stage;
} ls_hlsl_edits;

// False when memory is out.
bool ls_edit_hlsl_module(const ls_shader *module, ls_hlsl_edits edits, ls_spirv_writer *out);

// After reflection. `module` is as it was before the edits.
bool ls_reflect_hlsl(ls_shader *shader, const ls_shader *module, ls_error *error);
