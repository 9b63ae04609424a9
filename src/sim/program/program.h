// A shader as the simulator runs it. SPIR-V is decoded once: functions are inlined, vectors,
// matrices and structs are taken apart into scalars, and pointers are traced to their variables.
// What is left is a list of small operations on registers, each of which holds one value a lane.
#pragma once

#include "shader/spirv.h"
#include "sim/program/accesses.h"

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
