// A module of SPIR-V on its way from a script's text to one stage of one pipeline.
#pragma once

#include "amber/read/script.h"
#include "shader/spirv.h"

// The words live in the arena of whoever made them, and are never changed.
typedef struct amber_module {
    const uint32_t *words;
    size_t word_count;
    ls_place place; // its file; and its text, in which the lines are where they are in that file
} amber_module;

// Gives the module a copy of the words.
void amber_set_words(ls_arena *arena, amber_module *module, const uint32_t *words, size_t count);

// assemble.c. These fill in the words from the text, and validate them.
bool amber_assemble(ls_arena *arena, amber_module *module, uint32_t minor_version, ls_error *error);
bool amber_decode_hex(ls_arena *arena, amber_module *module, ls_error *error);
bool amber_validate(const amber_module *module, ls_error *error);

// origins.c. Where an instruction stands in the assembly, and the name of its result.
typedef struct amber_origin {
    int line;
    const char *name; // from its %, up to white space
} amber_origin;

const amber_origin *amber_find_origins(ls_arena *arena, const amber_module *module);
// False when memory is out.
bool amber_add_origins(ls_arena *arena, amber_module *module, const amber_origin *origins);

// specialize.c. Leaves just the stage's entry point, named main, and sets its constants.
bool amber_specialize(ls_arena *arena, amber_module *module, const amber_stage *stage,
                      ls_stage type, ls_error *error);

// compile.c. `module` starts as zeros, and serves again for each stage that has the same shader.
ls_shader *amber_compile(ls_arena *arena, const amber_script *script, const amber_stage *stage,
                         ls_stage type, amber_module *module, ls_error *error);
