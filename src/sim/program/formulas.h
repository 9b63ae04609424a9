// Turns a formula in the operands `a`, `b` and `c` into a kernel for each width. U, S and F read
// the operands as unsigned, signed and floating, and BITS is their width.
//
// C has no arithmetic on narrow types, so a formula sees 8 and 16 bits as 32, and a half as a
// double. Its result is then cut or rounded, once.
#pragma once

#include "base/half.h"
#include "sim/program/program.h"

// A type for formulas, and how its value `x` is taken from a lane and put into one.
#define SCALAR(Name, Type, Lane, taken, put)                                                       \
    typedef Type Name;                                                                             \
    static inline Name read_##Name(const void *lanes, size_t i) {                                  \
        Lane x = ((const Lane *)lanes)[i];                                                         \
        return taken;                                                                              \
    }                                                                                              \
    static inline void write_##Name(void *lanes, size_t i, Name x) {                               \
        ((Lane *)lanes)[i] = put;                                                                  \
    }

// clang-format off
SCALAR(U8,  uint32_t, uint32_t, x, (uint8_t)x)
SCALAR(U16, uint32_t, uint32_t, x, (uint16_t)x)
SCALAR(U32, uint32_t, uint32_t, x, x)
SCALAR(U64, uint64_t, uint64_t, x, x)
SCALAR(S8,  int32_t,  uint32_t, (int32_t)(x << 24) >> 24, (uint8_t)x)
SCALAR(S16, int32_t,  uint32_t, (int32_t)(x << 16) >> 16, (uint16_t)x)
SCALAR(S32, int32_t,  int32_t,  x, x)
SCALAR(S64, int64_t,  int64_t,  x, x)
SCALAR(F16, double,   uint32_t, ls_half_value((uint16_t)x), ls_half_bits(x))
SCALAR(F32, float,    float,    x, x)
SCALAR(F64, double,   double,   x, x)
// clang-format on

#define SCALAR_U LS_SCALAR_U32
#define SCALAR_S LS_SCALAR_I32
#define SCALAR_F LS_SCALAR_F32

#define EACH_WIDTH_F(DO, ...) DO(16, __VA_ARGS__) DO(32, __VA_ARGS__) DO(64, __VA_ARGS__)
#define EACH_WIDTH_U(DO, ...) DO(8, __VA_ARGS__) EACH_WIDTH_F(DO, __VA_ARGS__)
#define EACH_WIDTH_S EACH_WIDTH_U

#define KERNEL(name, To, to_bits, T, bits, formula)                                                \
    static void name(size_t lanes, void *restrict out, const void *as, const void *bs,             \
                     const void *cs) {                                                             \
        enum { BITS = (bits), RESULT_BITS = (to_bits) };                                           \
        for (size_t i = 0; i < lanes; i++) {                                                       \
            __attribute__((unused)) T##bits a = read_##T##bits(as, i), b = read_##T##bits(bs, i),  \
                                            c = read_##T##bits(cs, i);                             \
            write_##To##to_bits(out, i, (To##to_bits)(formula));                                   \
        }                                                                                          \
    }

#define TEST_KERNEL(bits, name, T, formula) KERNEL(name##_##T##bits, U, 32, T, bits, formula)
