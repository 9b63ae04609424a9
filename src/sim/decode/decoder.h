// What the files that decode SPIR-V share. The SPIR-V must be valid.
//
// Decoding makes thousands of small allocations, and may meet something unsupported at any depth.
// All its memory hangs from the decoder and the program, so a failure simply jumps back to
// ls_sim_decode, and no function here returns one.
#pragma once

#include "sim/decode/decode.h"
#include "sim/program/alu.h"

#include <setjmp.h>

typedef struct sim_annotation {
    const uint32_t *words;
    struct sim_annotation *next;
} sim_annotation;

// The start of a block. One that no branch leads to is kept only if a merge instruction names it.
typedef struct sim_label {
    const uint32_t *words;
    bool is_reachable;
} sim_label;

// What is known of one SPIR-V id. Each use of a function fills in its ids afresh.
typedef struct sim_id {
    const uint32_t *words; // the instruction that declares it
    const char *name;
    sim_annotation *annotations; // decorations, and the names of members

    uint32_t type;           // of a value
    const sim_reg *regs;     // one for each scalar
    const sim_reg *incoming; // of a phi: each block that leads to it leaves its value here
    sim_pointer *pointer;    // also of an image: where it came from

    ls_layout layout; // of a type
    uint32_t scalar_count, alignment;
    const char *unsupported;     // the feature that it is, if the simulator lacks that
    const struct sim_id *spread; // if it has narrow scalars: the type with a register for each
    sim_variable *reached; // of a pointer type: what accesses by such an address are put down to

    uint32_t block;          // of a label
    const sim_label *labels; // of a function, in order, and then an empty one
    const uint32_t *line;    // of a function: the OpLine before it
    const char *source;      // of a string that names a file; or of a function, from its line
    bool is_new_variable;    // this call has not used it yet
} sim_id;

typedef struct sim_register {
    sim_width width;
    bool is_constant;
    uint64_t bits;
    uint32_t first_use, last_use; // places among the operations, from 1
} sim_register;

typedef struct sim_decoder {
    sim_program *program;
    const ls_pipeline *pipeline;
    const ls_shader *shader;
    const ls_constant *constants;
    size_t constant_count;
    ls_error *error;
    jmp_buf failed;

    ls_arena scratch;
    sim_id *ids;
    LS_VECTOR(sim_register) registers;
    uint32_t *line_table; // a hash table of places in the program's `lines`
    uint32_t line, block;
    ls_place listing;  // the disassembly, if the module has no lines of its own...
    int *listed_lines; // ...and each instruction's line there, by its first word
    bool has_names, has_non_uniform;
    sim_coherence chosen_coherence; // of the buffers that variable pointers may lead to
    bool flushes[SIM_WIDTHS], truncates[SIM_WIDTHS]; // the float controls
    size_t copied;                                   // scalars, in lists of registers and of parts
    bool is_folding; // works out a specialization constant now, and emits nothing
} sim_decoder;

enum {
    SIM_OPERATION_LIMIT = 1 << 21,
    SIM_COPY_LIMIT = 1 << 24,
    SIM_REGISTER_LIMIT = 1 << 21,
    SIM_NO_MEMBER = -1
};

// decode.c
LS_PRINTF(2) _Noreturn void ls_sim_refuse(sim_decoder *d, const char *format, ...);
_Noreturn void ls_sim_out_of_memory(sim_decoder *d);
void *ls_sim_keep(sim_decoder *d, size_t count, size_t size);    // as long as the program
void *ls_sim_scratch(sim_decoder *d, size_t count, size_t size); // until decoding ends
const char *ls_sim_program_text(sim_decoder *d, const char *text);
void ls_sim_decode_instruction(sim_decoder *d, const uint32_t *words);

// The decoration's operands, or NULL if the id or its member has none of this kind.
const uint32_t *ls_sim_decoration(const sim_decoder *d, uint32_t id, int member,
                                  SpvDecoration kind);

#define SIM_PUSH(d, vector, ...) (LS_PUSH(vector, __VA_ARGS__) ? (void)0 : ls_sim_out_of_memory(d))

// lines.c
const char *ls_sim_read_source(sim_decoder *d, const uint32_t *source);
void ls_sim_follow_line(sim_decoder *d, const uint32_t *words);
void ls_sim_follow_listing(sim_decoder *d, const uint32_t *words); // if there is one
void ls_sim_recover_line(sim_decoder *d, const uint32_t *load);

// listing.c
void ls_sim_make_listing(sim_decoder *d);

// emit.c
sim_reg ls_sim_registers(sim_decoder *d, uint32_t count);
sim_reg ls_sim_register(sim_decoder *d, sim_width width);
sim_reg ls_sim_constant(sim_decoder *d, sim_width width, uint64_t bits);
sim_reg ls_sim_real(sim_decoder *d, sim_width width, double value);
void ls_sim_touch(sim_decoder *d, sim_reg reg); // the next operation uses it
void ls_sim_emit(sim_decoder *d, sim_op op);
sim_reg ls_sim_emit_value(sim_decoder *d, sim_op op); // gives it a new register for its result
void ls_sim_move(sim_decoder *d, sim_reg to, sim_reg from);
sim_reg ls_sim_select(sim_decoder *d, sim_reg condition, sim_reg if_true, sim_reg if_false);
void ls_sim_estimate_registers(sim_decoder *d);

// One operation of alu.h; unused operands are 0. `checked` also looks for undefined results.
sim_reg ls_sim_convert(sim_decoder *d, uint32_t opcode, sim_width width, sim_reg a);
sim_reg ls_sim_compute(sim_decoder *d, uint32_t opcode, sim_reg a, sim_reg b, sim_reg c);
sim_reg ls_sim_checked(sim_decoder *d, uint32_t opcode, sim_width width, const sim_reg in[3]);

// A rule alone. The second breaks it where a value differs within a group of so many lanes.
void ls_sim_check(sim_decoder *d, uint32_t opcode, const sim_reg in[3]);
void ls_sim_check_uniform(sim_decoder *d, uint32_t opcode, sim_reg value, uint32_t lanes);

// Converts, by SpvOpUConvert, SpvOpSConvert or SpvOpFConvert, unless it has that width already.
sim_reg ls_sim_resize(sim_decoder *d, uint32_t opcode, sim_width width, sim_reg a);
sim_reg ls_sim_flush(sim_decoder *d, sim_reg real); // a denormal to 0, if the shader asks for that
// For an index or a count, which must not wrap into range: one that is too large stays so.
sim_reg ls_sim_resize_count(sim_decoder *d, sim_width width, sim_reg count);

// Gives the instruction's result a list of registers, for the caller to fill.
sim_reg *ls_sim_result(sim_decoder *d, const uint32_t *words);

static inline sim_width ls_sim_width(const sim_decoder *d, sim_reg reg) {
    return d->registers.items[reg].width;
}

static inline const sim_id *ls_sim_type_of(const sim_decoder *d, uint32_t value) {
    return &d->ids[d->ids[value].type];
}

// Of the scalars of a value.
static inline sim_width ls_sim_value_width(const sim_decoder *d, uint32_t value) {
    return ls_sim_width_of(ls_scalar_size(ls_sim_type_of(d, value)->layout.scalar));
}

static inline uint32_t ls_sim_count(const sim_decoder *d, uint32_t value) {
    return ls_sim_type_of(d, value)->scalar_count;
}

// A scalar stands for each component of a vector.
static inline sim_reg ls_sim_component(const sim_decoder *d, uint32_t value, uint32_t index) {
    return d->ids[value].regs[ls_sim_count(d, value) == 1 ? 0 : index];
}

static inline uint32_t ls_sim_literal(const sim_decoder *d, uint32_t constant) {
    return (uint32_t)d->registers.items[d->ids[constant].regs[0]].bits;
}

// types.c
sim_part *ls_sim_parts(sim_decoder *d, const ls_layout *layout, uint32_t *count);
const sim_reg *ls_sim_fresh_value(sim_decoder *d, uint32_t type);
const sim_id *ls_sim_in_registers(const sim_decoder *d, uint32_t type); // of a local variable

// matrices.c. The sum of a[i * a_step] * b[i * b_step].
sim_reg ls_sim_dot(sim_decoder *d, uint32_t count, const sim_reg *a, uint32_t a_step,
                   const sim_reg *b, uint32_t b_step);
void ls_sim_decode_inverse(sim_decoder *d, const uint32_t *words, bool determinant_only);

// variables.c
void ls_sim_declare(sim_decoder *d, const uint32_t *words);

// access_chains.c
void ls_sim_point(sim_decoder *d, const uint32_t *words, sim_pointer pointer); // is the result
void ls_sim_check_component(sim_decoder *d, uint32_t vector, uint32_t index);

// memory.c
sim_access *ls_sim_access(sim_decoder *d, const sim_pointer *pointer, bool writes);
void ls_sim_store(sim_decoder *d, const sim_pointer *pointer, const sim_reg *regs);

// pointers.c. Whether or not an id was traced to its variable, the first gives it as a pointer, and
// the second as registers; that one takes any other value too.
const sim_pointer *ls_sim_pointer(sim_decoder *d, uint32_t id);
const sim_reg *ls_sim_value(sim_decoder *d, uint32_t id);
bool ls_sim_is_address_type(const uint32_t *type);
void ls_sim_take_addresses(sim_decoder *d, const uint32_t *words); // of operands that are values
sim_pointer ls_sim_point_to_element(sim_decoder *d, uint32_t base, uint32_t element);
void ls_sim_move_address(sim_decoder *d, sim_pointer *pointer, uint32_t index, uint32_t stride);

// unused.c. Once all is decoded.
void ls_sim_mark_unused(sim_decoder *d);

// coherence.c. The first follows the decorations of a variable or a member, and the second the mask
// of a load or a store, which may be NULL.
void ls_sim_follow_coherent(const sim_decoder *d, sim_pointer *pointer, uint32_t id, int member);
void ls_sim_follow_access_mask(const sim_decoder *d, sim_pointer *pointer, const uint32_t *mask);
sim_scope ls_sim_scope(const sim_decoder *d, uint32_t constant);

// sharing.c. Once all is decoded.
void ls_sim_sum_up_sharing(sim_program *program);

// block_order.c
const sim_label *ls_sim_order_blocks(sim_decoder *d, const uint32_t *function);

// flow.c
uint32_t ls_sim_new_block(sim_decoder *d);
void ls_sim_begin_block(sim_decoder *d, uint32_t block);
void ls_sim_inline(sim_decoder *d, uint32_t function, const uint32_t *call);

// stages.c. False if the variable is not a port.
bool ls_sim_declare_ports(sim_decoder *d, uint32_t id, uint32_t type, sim_variable *variable,
                          bool is_input);
void ls_sim_decode_mode(sim_decoder *d, const uint32_t *words);
void ls_sim_decode_interpolation(sim_decoder *d, const uint32_t *words);

// Each decodes the instruction if it is of its kind.
bool ls_sim_decode_type(sim_decoder *d, const uint32_t *words);
bool ls_sim_decode_constant(sim_decoder *d, const uint32_t *words);
bool ls_sim_decode_composite(sim_decoder *d, const uint32_t *words);
bool ls_sim_decode_arithmetic(sim_decoder *d, const uint32_t *words);
bool ls_sim_decode_dot_product(sim_decoder *d, const uint32_t *words);
bool ls_sim_decode_matrix(sim_decoder *d, const uint32_t *words);
bool ls_sim_decode_extended(sim_decoder *d, const uint32_t *words);
bool ls_sim_decode_memory(sim_decoder *d, const uint32_t *words);
bool ls_sim_decode_access_chain(sim_decoder *d, const uint32_t *words);
bool ls_sim_decode_pointer(sim_decoder *d, const uint32_t *words);
bool ls_sim_decode_synchronization(sim_decoder *d, const uint32_t *words);
bool ls_sim_decode_subgroup(sim_decoder *d, const uint32_t *words);
bool ls_sim_decode_image(sim_decoder *d, const uint32_t *words);
bool ls_sim_decode_stage(sim_decoder *d, const uint32_t *words);

// arithmetic.c: applies an operation of alu.h to each component of `operands`.
bool ls_sim_decode_componentwise(sim_decoder *d, const uint32_t *words, uint32_t opcode,
                                 uint32_t first_operand);
void ls_sim_reinterpret(sim_decoder *d, const uint32_t *words, uint32_t value); // the same bits
