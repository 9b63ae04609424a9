// What a program reaches: its variables, pointers into them, and accesses to memory and images.
#pragma once

#include "sim/program/semantics.h"
#include "sim/program/values.h"

// The offset or the binding of a lane whose index was out of bounds.
#define SIM_NOWHERE UINT32_MAX

// What pointers lead to lies this far apart, so that running off one thing never reaches another.
#define SIM_ADDRESS_SPACING ((uint64_t)1 << 40)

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

// A local array larger than this does not fit a GPU's registers.
enum { SIM_SPILL_BYTES = 255 * 4 };
