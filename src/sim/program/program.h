// A shader as the simulator runs it. SPIR-V is decoded once: functions are inlined, vectors,
// matrices and structs are taken apart into scalars, and pointers are traced to their variables.
// What is left is a list of small operations on registers, each of which holds one value a lane.
#pragma once

#include "backend/objects.h"
#include "shader/spirv.h"
#include "sim/program/semantics.h"

// A register has 32 bits a lane. A 64-bit value takes two registers in a row, and a narrower one
// the low bits of one, with zeros above. Register 0 is zero at every width.
typedef uint32_t sim_reg;

// The usual width is first, so that it can be left unsaid.
typedef enum __attribute__((packed)) sim_width { SIM_32, SIM_64, SIM_16, SIM_8 } sim_width;
enum { SIM_WIDTHS = 4 };

static inline sim_width ls_sim_width_of(uint32_t bytes) {
    return bytes == 4 ? SIM_32 : bytes == 8 ? SIM_64 : bytes == 2 ? SIM_16 : SIM_8;
}

static inline uint32_t ls_sim_bits(sim_width width) {
    return width == SIM_32 ? 32 : width == SIM_64 ? 64 : width == SIM_16 ? 16 : 8;
}

static inline uint64_t ls_sim_all_bits(sim_width width) {
    return UINT64_MAX >> (64 - ls_sim_bits(width));
}

// How many registers a value takes.
static inline uint32_t ls_sim_words(sim_width width) {
    return 1U + (width == SIM_64);
}

// One bit for each lane of a warp.
typedef uint64_t sim_mask;

// The offset or the binding of a lane whose index was out of bounds.
#define SIM_NOWHERE UINT32_MAX

// What pointers lead to lies this far apart, so that running off one thing never reaches another.
#define SIM_ADDRESS_SPACING ((uint64_t)1 << 40)

// One operation on every lane, active or not: none of them can fail.
typedef void sim_kernel(size_t lanes, void *restrict out, const void *a, const void *b,
                        const void *c);

// Where the result of an operation is left open.
typedef struct sim_rule {
    uint32_t opcode;
    ls_scalar scalar;     // of the operands, at 32 bits
    const char *spelling; // in GLSL, with $ for each operand
    sim_kernel *is_broken[SIM_WIDTHS];
    const char *why, *cure;
} sim_rule;

typedef struct sim_variable {
    const char *name;
    sim_space space;
    ls_layout layout;       // of one binding, if it is an array of them
    uint32_t first;         // register, byte of shared memory, or slot of the pipeline
    uint32_t binding_count; // in slots
    uint32_t block_type;    // a SPIR-V id, for decoding
    bool is_read, is_written, starts_as_zeros, is_argument;
    bool is_table; // a constant array, which glslang copies in order to index it
    struct {
        uint32_t first;   // the constant offset of the first, plus 1
        bool has_others;  // so the shader takes several parts of an element
    } reached[2];         // by loads, and by stores
    uint8_t access_sizes; // of its scalars, ORed together: the lowest bit is the smallest
    sim_usage usage;
    bool is_helper_flag, is_volatile; // gl_HelperInvocation; by a decoration

    // Such a variable stands for whatever the pointers of one type lead to as the shader runs. They
    // are buffer references, or else variable pointers, which SPIR-V calls logical.
    bool is_by_address, is_logical;
    uint32_t stride; // of such a pointer's arithmetic
} sim_variable;

typedef struct sim_pointer {
    sim_variable *variable;
    ls_layout layout;            // of what it points to
    uint32_t depth;              // how many indices led there
    uint32_t offset;             // in bytes; the same for all lanes...
    sim_reg moved;               // ...and what each lane adds to it
    sim_reg slot;                // or, by address, the 64 bits to which those two are added...
    sim_reg origin;              // ...and the address that its access chain began with
    uint32_t alignment;          // that an access promises
    uint32_t binding_dimensions; // of an array of bindings, still to be indexed
    sim_coherence coherence;
} sim_pointer;

// One scalar of a load or a store.
typedef struct sim_part {
    uint32_t offset; // from the pointer
    sim_reg reg;
    ls_scalar scalar;
    uint8_t size;
    uint8_t run;    // bytes from here that move as one, at most 16; 0 inside such a run
    bool is_unused; // of a load from memory: nothing that the shader does depends on its value
} sim_part;

typedef enum sim_atomic {
    SIM_NOT_ATOMIC,
    SIM_ATOMIC_LOAD,
    SIM_ATOMIC_EXCHANGE,
    SIM_ATOMIC_COMPARE,
    SIM_ATOMIC_COMBINE,
} sim_atomic;

typedef struct sim_access {
    sim_pointer pointer;
    sim_part *parts;
    uint32_t part_count;
    uint32_t bytes, extent; // of the parts, without and with the gaps between them
    bool writes;
    sim_atomic atomic;
    sim_semantics semantics, unequal; // of an atomic; the second if its comparison fails
    bool needs_old_value, only_stores;
    sim_kernel *combine, *flush; // the second is optional: see ls_sim_flush
} sim_access;

// One step of a pointer into an array, a matrix or a vector.
typedef struct sim_index {
    sim_pointer from;
    uint32_t stride;
    bool is_signed;
} sim_index;

typedef struct sim_case {
    uint64_t value;
    uint32_t block;
} sim_case;

typedef struct sim_subgroup {
    SpvOp opcode; // none for a reduction or a scan
    SpvGroupOperation scan;
    uint32_t cluster;
    sim_kernel *combine;
    sim_reg high_word; // of a ballot
} sim_subgroup;

typedef enum sim_image_verb {
    SIM_SAMPLE,
    SIM_GATHER,
    SIM_FIND_LEVEL,
    SIM_FETCH, // by texel, through the texture unit
    SIM_READ,  // this and the next two are of storage images
    SIM_WRITE,
    SIM_LOCATE, // the offset of a texel, for an atomic
    SIM_MEASURE,
} sim_image_verb;

typedef struct sim_image_use {
    sim_image_verb verb;
    sim_pointer image; // its `slot` holds the image
    sim_reg sampler;
    sim_reg at[3], level, gradients[2][3], reference, sample;
    sim_reg offsets[8]; // x, y and z; a gather may have an x and a y for each texel
    uint32_t channel;   // that a gather takes; of SIM_MEASURE, 1 for levels and samples
    bool has_gradients, has_reference, has_four_offsets;
    bool asks_quad;   // for the gradients
    sim_reg texel[4]; // of SIM_MEASURE: width, height and depth, or those two counts
} sim_image_use;

typedef struct sim_print {
    const char *format;
    struct sim_printed {
        sim_part *parts;
        uint32_t count;
    } * values;
    uint32_t value_count;
} sim_print;

typedef enum sim_op_kind {
    SIM_OP_BLOCK, // begins straight-line code
    SIM_OP_JUMP,
    SIM_OP_BRANCH,
    SIM_OP_SWITCH,
    SIM_OP_END,
    SIM_OP_COMPUTE,
    SIM_OP_SELECT,
    SIM_OP_MOVE,      // in the active lanes alone
    SIM_OP_FORGET,    // makes a variable unset
    SIM_OP_NO_RESULT, // of a function that runs off its end; or, as `number` says, of OpUndef
    SIM_OP_CHECK,     // looks for operands that break a rule
    SIM_OP_INDEX,
    SIM_OP_LENGTH, // of an unsized array
    SIM_OP_LOCAL,  // a load or a store of registers
    SIM_OP_MEMORY,
    SIM_OP_IMAGE,
    SIM_OP_SUBGROUP,
    SIM_OP_FENCE,
    SIM_OP_WARP_BARRIER,
    SIM_OP_BARRIER,
    SIM_OP_PRINT,
    SIM_OP_EMIT, // a vertex, or the end of a strip
    SIM_OP_DERIVATIVE,
    SIM_OP_INTERPOLATE, // an input, somewhere else in the pixel
    SIM_OP_DISCARD,     // leaves the lanes as helpers
    SIM_OP_IS_HELPER,
} sim_op_kind;

enum { SIM_COARSE = 2 }; // added to a derivative's axis: one for the whole quad

typedef struct sim_op {
    uint8_t kind;           // a sim_op_kind
    sim_width width;        // of the result; or of what a check or a switch looks at
    bool truncates;         // rounds toward zero
    bool precedes_load : 1; // in its block, so a compiler would issue that load first
    bool may_overflow : 1;  // or give a NaN: it works a float out
    bool is_real : 1; // computes a float from floats of its width; `number` is then its opcode
    uint32_t line;    // a place in the program's `lines`
    uint32_t ordinal; // of its SPIR-V instruction within the block
    sim_reg out, in[3];
    uint32_t number; // a block, or a count of cases or registers
    union {
        uint32_t other_block;  // where a false condition goes
        const sim_case *cases; // the last is the default
        sim_kernel *kernel;
        const sim_rule *rule;
        const sim_index *index;
        const sim_access *access;
        const sim_subgroup *subgroup;
        const sim_image_use *image;
        const sim_print *print;
        sim_semantics semantics; // of a fence or a barrier
    };
} sim_op;

typedef struct sim_block {
    uint32_t first_op, first_stretch, instructions;
    uint32_t begins_loop, ends_loop; // from 1
} sim_block;

// A run of SPIR-V instructions that are in one block and on one line.
typedef struct sim_stretch {
    uint32_t block, line, instructions;
} sim_stretch;

typedef struct sim_loop {
    uint32_t line, first_block, merge_block;
} sim_loop;

typedef struct sim_constant {
    sim_reg reg;
    sim_width width;
    uint64_t bits;
} sim_constant;

typedef struct sim_built_in {
    SpvBuiltIn kind;
    const sim_variable *variable;
} sim_built_in;

// Each word that passes between stages has a key: four to a location, or one of these.
#define SIM_BUILT_IN(kind) ((1U << 20) + 16 * (uint32_t)(kind))

// One vector of the inputs or outputs of a draw's shader.
typedef struct sim_port {
    const sim_variable *variable;
    uint32_t offset, depth; // within it, as in a sim_pointer
    sim_reg reg;            // of the first row; the others follow
    uint32_t key, rows;
    ls_scalar scalar;
    uint32_t vertex; // of a geometry shader's primitive
    // Among the words of a vertex: where an output begins, or where each row of an input is found.
    uint32_t places[4];
    sim_width width;
    bool is_flat, is_linear, is_centroid, is_per_sample, is_second_color;
    bool is_needed; // by what comes next
} sim_port;

typedef LS_VECTOR(sim_port) sim_ports;

enum { SIM_MOST_PORTS = 1024 };

static inline uint32_t ls_sim_port_words(const sim_port *port) {
    return port->rows * ls_sim_words(port->width);
}

// Zeros are an empty one.
typedef struct sim_program {
    ls_arena arena;
    ls_stage stage;
    LS_VECTOR(sim_op) ops;
    LS_VECTOR(sim_block) blocks;
    LS_VECTOR(sim_stretch) stretches;
    LS_VECTOR(sim_loop) loops;
    LS_VECTOR(ls_place) lines; // the first stands for none
    LS_VECTOR(sim_constant) constants;
    LS_VECTOR(sim_built_in) built_ins;
    LS_VECTOR(sim_variable *) variables; // those that are bound or shared
    uint32_t register_count, shared_bytes;
    uint32_t shared_shift; // every access to shared memory is a multiple of 1 << this many bytes
    uint32_t hardware_registers; // an estimate of what a compiler would need
    bool has_halves;
    uint32_t first_line; // of `main`
    bool has_vulkan_memory_model;
    sim_sharing sharing;

    sim_ports inputs, outputs; // the rest is for the stages of a draw
    uint32_t vertex_words;
    uint32_t invocations, most_vertices, emitted_corners; // of a geometry shader
    bool tests_early, has_clip_distances;
} sim_program;

// A local array larger than this does not fit a GPU's registers.
enum { SIM_SPILL_BYTES = 255 * 4 };
