// The arithmetic unit: every operation on scalars, and the rules that say when one is undefined.
#pragma once

#include "sim/program/program.h"

#include <fenv.h>
#include <spirv/unified1/GLSL.std.450.h>

// Operations are known by their SPIR-V opcodes, by these for GLSL.std.450's...
#define SIM_GLSL(name) (SIM_FIRST_GLSL + GLSLstd450##name)

// ...and by these for the pieces that larger instructions are made of.
enum {
    SIM_FIRST_GLSL = 1 << 16,
    SIM_FIELD_MASK = 1 << 17, // `b` ones, from bit `a` up
    SIM_HIGH_PRODUCT_U,
    SIM_HIGH_PRODUCT_S,
    SIM_SATURATED_SUM_U,
    SIM_SATURATED_SUM_S,
    SIM_REST,     // of modf
    SIM_FRACTION, // of frexp
    SIM_EXPONENT,
    SIM_FLUSH, // makes a denormal 0

    // Rules alone, to which a width is added: the range of the integer that a float is made into.
    SIM_FITS_U = 1 << 18,
    SIM_FITS_S = SIM_FITS_U + SIM_WIDTHS,
};

typedef struct sim_operation {
    uint32_t opcode;
    bool takes_reals, gives_real, converts;
    sim_kernel *kernels[SIM_WIDTHS][SIM_WIDTHS]; // by the width of the operands, and of the result
} sim_operation;

// Each is NULL if there is none.
const sim_operation *ls_sim_operation(uint32_t opcode);
sim_kernel *ls_sim_kernel(uint32_t opcode, sim_width operands, sim_width result);
const sim_rule *ls_sim_rule(uint32_t opcode);

// The case of a broken rule whose words fit these operands best.
const sim_rule *ls_sim_particular_rule(const sim_rule *rule, sim_width width,
                                       const uint64_t operands[3]);

// Runs the operation's kernel. Results are rounded to the nearest, unless it `truncates`.
static inline void ls_sim_run_kernel(const sim_op *op, sim_kernel *kernel, size_t lanes,
                                     void *restrict out, const void *a, const void *b,
                                     const void *c) {
    if (op->truncates)
        fesetround(FE_TOWARDZERO);
    kernel(lanes, out, a, b, c);
    if (op->truncates)
        fesetround(FE_TONEAREST);
}
