// The arithmetic unit: every operation on scalars, and the rules that say when one is undefined.
#pragma once

#include "sim/program/program.h"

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
    SIM_FRACTION, // of frexp
    SIM_EXPONENT,
    SIM_TO_HALF,
    SIM_FROM_HALF,
    SIM_TO_WIDE_U, // rules alone: the ranges of 64-bit integers
    SIM_TO_WIDE_S,
};

// NULL if there is none for these widths.
sim_kernel *ls_sim_kernel(uint32_t opcode, bool wide_operands, bool wide_result);
bool ls_sim_is_real(uint32_t opcode); // takes floats, and gives one of the same width
const sim_rule *ls_sim_rule(uint32_t opcode);
