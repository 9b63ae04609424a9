// Turns a formula in the operands `a`, `b` and `c` into kernels, for alu.c and rules.c.
#pragma once

#include "sim/program/program.h"

typedef uint32_t U32;
typedef uint64_t U64;
typedef int32_t S32;
typedef int64_t S64;
typedef float F32;
typedef double F64;

#define BITS (8 * sizeof a)

#define KERNEL(name, Out, In, formula)                                                             \
    static void name(size_t lanes, void *restrict out, const void *as, const void *bs,             \
                     const void *cs) {                                                             \
        Out *to = out;                                                                             \
        for (size_t i = 0; i < lanes; i++) {                                                       \
            __attribute__((unused)) In a = ((const In *)as)[i], b = ((const In *)bs)[i],           \
                                       c = ((const In *)cs)[i];                                    \
            to[i] = (Out)(formula);                                                                \
        }                                                                                          \
    }

#define TEST_KERNELS(opcode, name, T, formula)                                                     \
    KERNEL(name##_##T##32, U32, T##32, formula) KERNEL(name##_##T##64, U32, T##64, formula)

#define SCALAR_U LS_SCALAR_U32
#define SCALAR_S LS_SCALAR_I32
#define SCALAR_F LS_SCALAR_F32
