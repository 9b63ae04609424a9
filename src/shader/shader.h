// A compiled shader: its SPIR-V, and what reflection found in it. Nothing else in Lockstep
// declares bindings or layouts by hand; it all comes from here.
#pragma once

#include "base/arena.h"
#include "base/files.h"

#include <lockstep/pipeline.h>

typedef enum ls_scalar {
    LS_SCALAR_OTHER, // not a number
    LS_SCALAR_BOOL,
    LS_SCALAR_F32,
    LS_SCALAR_F64,
    LS_SCALAR_I32,
    LS_SCALAR_U32,
    LS_SCALAR_I64,
    LS_SCALAR_U64,
    LS_SCALAR_F16,
    LS_SCALAR_I8,
    LS_SCALAR_U8,
    LS_SCALAR_I16,
    LS_SCALAR_U16,
} ls_scalar;

typedef enum ls_layout_kind { LS_LAYOUT_VALUE, LS_LAYOUT_ARRAY, LS_LAYOUT_STRUCT } ls_layout_kind;

// How a block, or a part of one, lies in memory.
typedef struct ls_layout {
    ls_layout_kind kind;
    const char *name;
    uint32_t offset; // from the start of what holds it
    uint32_t size;   // an unsized array counts as empty

    // A value: a scalar, a vector (rows) or a matrix (rows and columns).
    ls_scalar scalar;
    uint32_t rows, columns;
    uint32_t row_stride, column_stride;

    // An array has one child, its element; a struct has one for each member.
    uint32_t length;   // 0 if unsized
    uint32_t sized_by; // the id of the specialization constant that gives the length, or 0
    uint32_t stride;
    struct ls_layout *children;
    size_t child_count;

    // Of a loose uniform: its initialiser's scalars in order, if it has one.
    const double *initial;
    bool is_unread;

    // A buffer reference is an LS_SCALAR_U64, and has a `referent`. So has a uint64_t or a uvec2
    // that the shader is seen to cast to a reference.
    bool is_reference;
    const struct ls_referent *referent;
} ls_layout;

// Whether it is an unsized array, or ends in one.
static inline bool ls_layout_is_unsized(const ls_layout *layout) {
    if (layout->kind == LS_LAYOUT_STRUCT && layout->child_count)
        layout = &layout->children[layout->child_count - 1];
    return layout->kind == LS_LAYOUT_ARRAY && !layout->length;
}

// How many addresses a value or an array of values has room for; 0 unless each is 64 integer bits.
size_t ls_address_count(const ls_layout *layout);

typedef enum ls_slot_kind {
    LS_SLOT_UNIFORM_BUFFER,
    LS_SLOT_STORAGE_BUFFER,
    LS_SLOT_IMAGE_AND_SAMPLER, // sampler2D
    LS_SLOT_IMAGE,             // texture2D
    LS_SLOT_SAMPLER,
    LS_SLOT_STORAGE_IMAGE,  // image2D
    LS_SLOT_UNIFORM_TEXELS, // samplerBuffer
    LS_SLOT_STORAGE_TEXELS, // imageBuffer
} ls_slot_kind;

static inline bool ls_slot_is_buffer(ls_slot_kind kind) {
    return kind == LS_SLOT_UNIFORM_BUFFER || kind == LS_SLOT_STORAGE_BUFFER;
}

static inline bool ls_slot_is_texel_buffer(ls_slot_kind kind) {
    return kind == LS_SLOT_UNIFORM_TEXELS || kind == LS_SLOT_STORAGE_TEXELS;
}

// What a shader does with a storage image or texel buffer whose format it does not name.
typedef enum ls_unformatted { LS_UNFORMATTED_READ = 1, LS_UNFORMATTED_WRITE = 2 } ls_unformatted;

// One `layout(binding = N)` declaration.
typedef struct ls_slot {
    ls_slot_kind kind;
    const char *name; // the instance's, else the block's
    uint32_t set, binding, count;
    uint32_t variable;        // its id in the SPIR-V
    bool is_resizable;        // `count` follows a specialization constant
    bool used, reads, writes; // the last two as its qualifiers allow
    bool is_written;          // some instruction may really do so
    bool is_loose;            // a block that was made to hold OpenGL's loose uniforms

    ls_layout block; // of a buffer; its name is the block's

    ls_scalar texel_scalar; // the rest describes an image
    ls_format texel_format; // the qualifier of a storage image, if the public header names it
    uint32_t dimensions;
    bool has_format, cube, shadow, multisampled;
    uint32_t unformatted; // ls_unformatted bits
} ls_slot;

// What a type of buffer reference leads to, as if that were bound: its block, or an array of them.
// The two are the same if the block is unsized.
typedef struct ls_referent {
    ls_slot one, many;
    bool is_indexed; // the shader computes such references, and so looks for many
} ls_referent;

// One location of a stage's inputs or outputs. A matrix or an array gives several.
typedef struct ls_varying {
    const char *name;
    uint32_t location, component;
    uint32_t part, part_count; // which column or element of the variable this is
    uint32_t blend_index;      // 1 for a fragment shader's second colour
    ls_scalar scalar;
    uint32_t rows;
    bool used;
    bool by_name;           // the source gives it no location
    uint32_t variable;      // the id in the SPIR-V of what it is part of
    const char *outer_name; // of that variable, or of its block
    const char *semantic;   // HLSL's, such as TEXCOORD0; else NULL
} ls_varying;

// The locations that it takes.
uint32_t ls_varying_width(const ls_varying *varying);

typedef struct ls_specialization {
    const char *name;
    uint32_t id;
    ls_scalar scalar;
} ls_specialization;

// Whose conventions a shader was written for. One that could be either is read as Vulkan's.
typedef enum ls_dialect { LS_DIALECT_VULKAN, LS_DIALECT_EITHER, LS_DIALECT_OPENGL } ls_dialect;

// The uniform from which an OpenGL shader's gl_FragCoord learns the size of the target.
#define LS_TARGET_SIZE "ls_target_size"

struct ls_shader {
    ls_arena arena; // owns everything below
    ls_stage stage;
    ls_dialect dialect;
    bool is_adapted; // it was compiled to fit its neighbour's locations, whatever the names
    const char *path;
    const char *source;      // NULL if it came as SPIR-V, and that is not to be had
    const char *source_path; // NULL unless it differs from `path`
    const char *entry;       // the entry point's name in the file; NULL for GLSL's main
    uint32_t stages_of_file; // a bit for each stage of which the file has an entry point to give
    bool has_other_entries;  // in its file, of any stage
    const uint32_t *words;
    size_t word_count;

    uint32_t needs; // ls_feature bits
    ls_slot *slots;
    size_t slot_count;
    bool is_resizable; // specialization constants size some of those, or the next; see lengths.h
    ls_layout push;    // of size 0 if there is none
    bool uses_addresses, writes_by_address;
    const ls_referent *first_cast; // of any integer to a reference
    ls_specialization *constants;
    size_t constant_count;
    ls_varying *inputs, *outputs;
    size_t input_count, output_count;

    bool writes_position, writes_point_size, emits_points;
    uint32_t primitive_vertices; // that a geometry shader takes: 1, 2, 3, 4 or 6
};

enum { LS_SHADER_FILE_LIMIT = 4 << 20, LS_INCLUDE_DEPTH_LIMIT = 32, LS_INCLUDE_COUNT_LIMIT = 1024 };

// What the compiler is never asked to exceed; measure.h says why.
enum {
    LS_TOKEN_LIMIT = 500000,     // with macros and includes written out
    LS_NESTING_LIMIT = 256,      // of brackets, and of macros
    LS_OPERATOR_LIMIT = 1024,    // chained in one statement; an `else if` is one
    LS_DECLARATION_LIMIT = 4096, // outside functions, in one file; a function is one
    LS_STRUCT_LIMIT = 256,
    LS_MEMBER_LIMIT = 4096, // of a struct, with those of the structs inside it
    LS_NAME_LIMIT = 256,    // an OpenGL shader's uniforms, inputs and outputs
};

enum { LS_INSTRUCTION_LIMIT = 1 << 20, LS_CALL_DEPTH_LIMIT = 256 }; // with every call written out

enum { LS_SPIRV_MINOR_VERSION = 6 }; // that GLSL is compiled to

// `source` may be NULL.
ls_shader *ls_shader_from_spirv(const char *path, const char *source, const uint32_t *words,
                                size_t word_count, ls_error *error);

// Whether the file is HLSL or SPIR-V, and so says for itself which stages it has.
bool ls_path_has_entry_points(const char *path);

// LS_STAGE_FROM_PATH if the name gives none, as k.frag and k.frag.hlsl do. A .glsl file is taken to
// be Shadertoy's.
ls_stage ls_stage_of_path(const char *path);
const char *ls_stage_name(ls_stage stage);

// Where `name` first stands in the source, which is its declaration; else just the file.
ls_place ls_shader_place(const ls_shader *shader, const char *name);

// The line that an instruction among its words was compiled from; else just the file.
ls_place ls_instruction_place(const ls_shader *shader, const uint32_t *instruction);

// Of either kind: to anything, or only into storage buffers.
bool ls_has_variable_pointers(const ls_shader *shader);

uint32_t ls_scalar_size(ls_scalar scalar);
bool ls_scalar_is_real(ls_scalar scalar);
bool ls_scalar_is_signed(ls_scalar scalar); // of an integer

// The scalar that an OpTypeInt or OpTypeFloat declares.
ls_scalar ls_scalar_of_type(const uint32_t *instruction);

// The value of an ls_constant, in the type that the shader declares for it. One of 8 or 16 bits is
// in the low bits of `word`, and the rest are 0.
typedef union ls_constant_bits {
    float f32;
    double f64;
    uint32_t word;
    int64_t i64;
} ls_constant_bits;

ls_constant_bits ls_convert_constant(double value, ls_scalar scalar);

// As GLSL spells it: `uvec3`, `mat4`.
typedef struct ls_glsl_type {
    char text[16];
} ls_glsl_type;

ls_glsl_type ls_glsl_type_name(ls_scalar scalar, uint32_t rows, uint32_t columns);
