// What the files that edit a translation's SPIR-V share. By then the compiler has settled every
// type and overload, which the text alone does not show.
#pragma once

#include "shader/opengl/translator.h"
#include "shader/spirv_writer.h"

typedef struct gl_id {
    const uint32_t *words; // the instruction that defines it
    const char *name;
    bool has_location;
} gl_id;

typedef struct gl_editor {
    ls_shader compiled; // not reflected
    gl_id *ids;
    ls_error *error;
    ls_spirv_writer globals, code;            // apart, so that code can add types and constants
    uint32_t glsl, nearest;                   // the ids of GLSL.std.450 and of GL_NEAREST
    uint32_t int_type, ivec2_type;            // 0 if the shader has none
    LS_VECTOR(const uint32_t *) initialisers; // the OpStore of each uniform's
} gl_editor;

// Adds an instruction that has a type and a result, and gives the result.
#define GL_EMIT(e, section, op, type, ...)                                                         \
    (LS_SPIRV_EMIT(&(e)->section, op, type, (e)->globals.next_id, __VA_ARGS__),                    \
     (e)->globals.next_id++)

static inline uint32_t gl_type_of(const gl_editor *e, uint32_t value) {
    return e->ids[value].words[1];
}

// Copies an instruction of a function, with y turned if it meets an image or the screen.
bool gl_copy_upright(gl_editor *e, const uint32_t *words);
