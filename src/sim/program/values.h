// Registers, the widths of what they hold, and the functions that compute on them.
#pragma once

#include "backend/objects.h"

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
