// What the files that turn OpenGL's GLSL into Vulkan's share. They work on the preprocessor's
// output: tokens are given other spellings and printed again, each still on its own line of its
// own file, so that errors, hazards and costs speak of what the user wrote.
#pragma once

#include "shader/opengl/translate.h"
#include "shader/tokens.h"

// In a name that we make, this stands for a dot, or at the end for nothing.
#define GL_MARK "_lsGL_"

// Begins the name of a variable that is there only to have a uniform's initialiser worked out.
#define GL_INITIAL "ls_initial_"

// Begin the names of variables of ours, which no report shows. zeros.c explains the second.
#define GL_HIDDEN "ls" GL_MARK
#define GL_ZERO GL_HIDDEN "zero"

#define GL_NEAREST "ls_nearest" // a specialization constant: whether any filter is nearest

#define GL_UNTURNED "cannot be given OpenGL's upward y"
#define GL_UNTURNED_HINT                                                                           \
    "use texture() or texelFetch(), dividing by the last coordinate yourself if need be; or "      \
    "write the shader for Vulkan, as `#version 450`"

#define GL_BLOCK_NAME "ls_uniforms"
#define GL_FRAG_COLOR "FragColor" GL_MARK

enum {
    GL_SET = 2,              // of whatever has no binding; a stage's numbers are its own hundred
    GL_BLOCK_LIMIT = 8,      // of loose uniforms, which come first in that hundred
    GL_SIZE_BINDING = 9,     // of the block that holds the target's size
    GL_FIRST_BINDING = 10,   // of the rest
    GL_LOCATION_STEP = 32,   // between the places where varyings wait until their sizes are known
    GL_FIRST_LOCATION = 256, // of those places
    GL_VARYING_LIMIT = 64,   // on each side of a stage; far above any device's
    GL_NEAREST_ID = 2046,    // of a specialization constant: the last that the compiler allows
};

typedef struct gl_token {
    ls_token is;   // a whole line, if it is an #extension or a #pragma
    ls_token file; // with its quotes; empty for the shader's own
    int line;
    size_t partner; // the bracket that closes this one, else this token
    const char *before, *instead, *after;
    bool is_left_out;
} gl_token;

typedef struct gl_span {
    size_t first, end;
} gl_span;

// What lies at the outermost level: a declaration with its semicolon, a function or a directive.
typedef struct gl_item {
    size_t first, end;
    size_t body;    // a function's opening brace, else 0
    size_t storage; // the word `uniform`, `in` or the like, if `has_storage`
    size_t type;    // what follows the qualifiers
    size_t names;   // the first declarator
    bool has_storage, has_binding, has_set, is_block;
} gl_item;

// One of the names that a declaration lists, with its sizes and its initialiser.
typedef struct gl_declarator {
    size_t name, equals, end; // `equals` is `end` if there is no initialiser
} gl_declarator;

typedef struct gl_uniform {
    gl_span type;
    gl_declarator declarator;
} gl_uniform;

// A sampler that has been taken out of a struct, and the struct or the uniform that had it.
typedef struct gl_member {
    size_t owner, type;
    gl_declarator declarator;
} gl_member;

// A name of the user's that Vulkan's GLSL has taken.
typedef struct gl_own_name {
    size_t name, argument_count; // the second is 0 for a variable
} gl_own_name;

typedef struct gl_translator {
    ls_stage stage;
    long version;
    bool is_shadertoy, starts_at_zero, turns_position;
    const char *frag_coord; // what stands for gl_FragCoord, if anything
    const ls_sources *sources;
    ls_error *error;
    bool failed; // after which nothing more is done, so that few calls need checking
    ls_arena arena;
    LS_VECTOR(gl_token) tokens; // the last is of the kind LS_TOKEN_END

    LS_VECTOR(char) text;
    const gl_token *printed_at;

    LS_VECTOR(gl_uniform) waiting; // loose uniforms that are in no block yet
    LS_VECTOR(gl_member) struct_samplers, uniform_samplers;
    LS_VECTOR(size_t) emptied_structs;
    LS_VECTOR(gl_own_name) own_names;
    uint32_t name_count, block_count, binding_count, input_count, output_count;
} gl_translator;

// syntax.c
void gl_read(gl_translator *t, const char *text); // adds to the tokens
void gl_finish_reading(gl_translator *t);
bool gl_next_item(const gl_translator *t, gl_item *item);                           // from zeros
bool gl_next_declarator(const gl_translator *t, size_t first, gl_declarator *next); // from zeros
size_t gl_find(const gl_translator *t, gl_span span, ls_token word); // the span's end if absent
LS_PRINTF(2) const char *gl_format(gl_translator *t, const char *format, ...);
void gl_wrap(gl_translator *t, gl_span span, const char *before, const char *after);
void gl_put(gl_translator *t, const char *text);
const char *gl_take_piece(gl_translator *t, size_t start); // cuts off what was put since `start`
const char *gl_spell(gl_translator *t, gl_span span);
void gl_print(gl_translator *t, gl_span span);
void gl_print_text(gl_translator *t, size_t beside, const char *text);
LS_PRINTF(4) void gl_refuse(gl_translator *t, size_t at, const char *hint, const char *format, ...);
ls_place gl_place(gl_translator *t, size_t at);
void gl_run_out_of_memory(gl_translator *t);

#define GL_PUSH(t, vector, ...) (LS_PUSH(vector, __VA_ARGS__) ? (void)0 : gl_run_out_of_memory(t))

// Past the end there is only the last token.
static inline gl_token *gl_at(const gl_translator *t, size_t index) {
    return &t->tokens.items[LS_MIN(index, t->tokens.count - 1)];
}

static inline bool gl_is(const gl_translator *t, size_t index, const char *list) {
    return ls_token_among(gl_at(t, index)->is, list);
}

static inline bool gl_same(const gl_translator *t, size_t a, size_t b) {
    return ls_tokens_equal(gl_at(t, a)->is, gl_at(t, b)->is);
}

// What follows a token, or a bracket and all that it holds.
static inline size_t gl_skip(const gl_translator *t, size_t index) {
    return LS_MAX(gl_at(t, index)->partner, index) + 1;
}

static inline bool gl_mentions(const gl_translator *t, const char *word) {
    return gl_find(t, (gl_span){0, t->tokens.count}, ls_first_token(word)) < t->tokens.count;
}

// words.c
bool gl_is_opaque_type(const gl_translator *t, size_t at);
bool gl_is_loose_uniform(const gl_translator *t, const gl_item *item);
bool gl_is_varying(const gl_translator *t, const gl_item *item);
bool gl_is_output(const gl_translator *t, const gl_item *varying);
bool gl_lacks_binding(const gl_translator *t, const gl_item *item);
ls_dialect gl_dialect(const gl_translator *t);
void gl_respell(gl_translator *t, const gl_item *item);

// axes.c
const char *gl_prepare_axes(gl_translator *t); // gives the declarations that turning will need
void gl_turn_upright(gl_translator *t, const gl_item *item);

// zeros.c
void gl_zero_variables(gl_translator *t, const gl_item *item);

// declarations.c
void gl_print_item(gl_translator *t, const gl_item *item);
void gl_print_waiting_uniforms(gl_translator *t);
uint32_t gl_binding(const gl_translator *t, uint32_t number);
