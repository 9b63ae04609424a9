// Each row below is one operation, written once for a lane and for every width. The macros wrap it
// in a loop over the lanes, which the C compiler turns into this processor's own SIMD.
//
// Inactive lanes hold anything, so no formula may trap or be undefined in C.
#include "sim/program/alu.h"

#include "sim/program/formulas.h"

#include <tgmath.h>

static U64 field_mask(U64 offset, U64 count) {
    return offset > 63 ? 0 : (count > 63 ? UINT64_MAX : ((U64)1 << count) - 1) << offset;
}

static S64 signed_field(U64 bits, U64 offset, U64 count) {
    U64 field = bits >> (offset & 63) & field_mask(0, count), sign = (U64)1 << ((count - 1) & 63);
    return (S64)((field ^ sign) - sign);
}

static U64 reverse_bits(U64 bits, size_t width) {
    U64 reversed = 0;
    for (size_t i = 0; i < width; i++)
        reversed = reversed << 1 | (bits >> i & 1);
    return reversed;
}

static int highest_bit(U64 bits) {
    return bits ? 63 - __builtin_clzll(bits) : -1;
}

static S64 remainder_of(S64 a, S64 b) {
    return b == 0 || b == -1 ? 0 : a % b;
}

// Takes the sign of `b`, where a remainder takes that of `a`.
static S64 modulo_of(S64 a, S64 b) {
    S64 rest = remainder_of(a, b);
    return rest && (rest < 0) != (b < 0) ? rest + b : rest;
}

// Long multiplication, with digits of 32 bits.
static U64 high_product(U64 a, U64 b) {
    U64 first = (a >> 32) * (U32)b + ((U64)(U32)a * (U32)b >> 32);
    U64 second = (b >> 32) * (U32)a + (U32)first;
    return (a >> 32) * (b >> 32) + (first >> 32) + (second >> 32);
}

// Read as unsigned, a negative factor is 2^64 too large.
static U64 signed_high_product(S64 a, S64 b) {
    return high_product((U64)a, (U64)b) - (a < 0 ? (U64)b : 0) - (b < 0 ? (U64)a : 0);
}

static S64 saturated_sum(S64 a, S64 b, U64 bits) {
    S64 most = (S64)field_mask(0, bits - 1), least = -most - 1;
    return b > 0 ? LS_MIN(a, most - b) + b : LS_MAX(a, least - b) + b;
}

// Out of range, these two give the nearest integer that there is, as GPUs do.
static U64 to_unsigned(double value, U64 bits) {
    return !(value > 0) ? 0 : value >= 2 * (double)((U64)1 << (bits - 1)) ? UINT64_MAX : (U64)value;
}

static S64 to_signed(double value, U64 bits) {
    S64 most = (S64)field_mask(0, bits - 1);
    if (fabs(value) < (double)((U64)1 << (bits - 1)))
        return (S64)value;
    return isnan(value) ? 0 : value > 0 ? most : -most - 1;
}

static int exponent_of(double value) {
    int exponent = 0;
    (void)frexp(value, &exponent);
    return isfinite(value) ? exponent : 0;
}

static double smooth_step(double from, double to, double x) {
    double t = fmin(fmax((x - from) / (to - from), 0), 1);
    return t * t * (3 - 2 * t);
}

static double quantize(double value) {
    return fabs(value) < 0x1p-14 ? copysign(0, value) : ls_half_value(ls_half_bits(value));
}

#define SHIFT ((size_t)b & (BITS - 1))
#define LEAST_NORMAL (BITS == 16 ? 0x1p-14 : BITS == 32 ? 0x1p-126 : 0x1p-1022)
#define LESSER(a, b) ((b) < (a) || isnan(a) ? (b) : (a))
#define GREATER(a, b) ((b) > (a) || isnan(a) ? (b) : (a))

// SAME gives a result like its operands, TEST a bool, and CONVERT any width from any.
// clang-format off
#define OPERATIONS(SAME, TEST, CONVERT) \
    SAME(SpvOpIAdd,                 add,            U, a + b) \
    SAME(SpvOpISub,                 subtract,       U, a - b) \
    SAME(SpvOpIMul,                 multiply,       U, a * b) \
    SAME(SpvOpSNegate,              negate,         U, 0 - a) \
    SAME(SpvOpUDiv,                 divide,         U, b ? a / b : ~b) \
    SAME(SpvOpUMod,                 modulo,         U, b ? a % b : ~b) \
    SAME(SpvOpSDiv,                 divide,         S, b == -1 ? (S64)(0 - (U64)a) : b ? a / b : -1) \
    SAME(SpvOpSRem,                 remainder,      S, remainder_of(a, b)) \
    SAME(SpvOpSMod,                 modulo,         S, modulo_of(a, b)) \
    SAME(SIM_HIGH_PRODUCT_U,        high_product,   U, BITS < 64 ? (U64)a * b >> BITS % 64 : high_product(a, b)) \
    SAME(SIM_HIGH_PRODUCT_S,        high_product,   S, BITS < 64 ? (U64)a * (U64)b >> BITS % 64 : signed_high_product(a, b)) \
    SAME(SIM_SATURATED_SUM_U,       saturated_sum,  U, LS_MIN(a, field_mask(0, BITS) - b) + b) \
    SAME(SIM_SATURATED_SUM_S,       saturated_sum,  S, saturated_sum(a, b, BITS)) \
    SAME(SpvOpShiftLeftLogical,     shift_left,     U, a << SHIFT) \
    SAME(SpvOpShiftRightLogical,    shift_right,    U, a >> SHIFT) \
    SAME(SpvOpShiftRightArithmetic, shift_right,    S, a >> SHIFT) \
    SAME(SpvOpBitwiseAnd,           bitwise_and,    U, a & b) \
    SAME(SpvOpBitwiseOr,            bitwise_or,     U, a | b) \
    SAME(SpvOpBitwiseXor,           bitwise_xor,    U, a ^ b) \
    SAME(SpvOpNot,                  complement,     U, ~a) \
    SAME(SpvOpBitReverse,           reverse,        U, reverse_bits(a, BITS)) \
    SAME(SIM_FIELD_MASK,            mask,           U, field_mask(a, b)) \
    SAME(SpvOpBitFieldUExtract,     extract,        U, a >> SHIFT & field_mask(0, c)) \
    SAME(SpvOpBitFieldSExtract,     extract,        S, signed_field((U64)a, (U64)b, (U64)c)) \
    SAME(SIM_GLSL(SAbs),            absolute,       S, a < 0 ? 0 - (U64)a : (U64)a) \
    SAME(SIM_GLSL(SSign),           sign,           S, (a > 0) - (a < 0)) \
    SAME(SIM_GLSL(UMin),            lesser,         U, LS_MIN(a, b)) \
    SAME(SIM_GLSL(SMin),            lesser,         S, LS_MIN(a, b)) \
    SAME(SIM_GLSL(UMax),            greater,        U, LS_MAX(a, b)) \
    SAME(SIM_GLSL(SMax),            greater,        S, LS_MAX(a, b)) \
    SAME(SIM_GLSL(UClamp),          clamp,          U, LS_MIN(LS_MAX(a, b), c)) \
    SAME(SIM_GLSL(SClamp),          clamp,          S, LS_MIN(LS_MAX(a, b), c)) \
    SAME(SpvOpFAdd,                 add,            F, a + b) \
    SAME(SpvOpFSub,                 subtract,       F, a - b) \
    SAME(SpvOpFMul,                 multiply,       F, a * b) \
    SAME(SpvOpFDiv,                 divide,         F, a / b) \
    SAME(SpvOpFNegate,              negate,         F, -a) \
    SAME(SpvOpFRem,                 remainder,      F, a - b * trunc(a / b)) \
    SAME(SpvOpFMod,                 modulo,         F, a - b * floor(a / b)) \
    SAME(SpvOpQuantizeToF16,        quantize,       F, quantize((double)a)) \
    SAME(SIM_GLSL(Fma),             multiply_add,   F, fma(a, b, c)) \
    SAME(SIM_GLSL(Round),           round,          F, nearbyint(a)) \
    SAME(SIM_GLSL(RoundEven),       round_even,     F, nearbyint(a)) \
    SAME(SIM_GLSL(Trunc),           trunc,          F, trunc(a)) \
    SAME(SIM_GLSL(Floor),           floor,          F, floor(a)) \
    SAME(SIM_GLSL(Ceil),            ceil,           F, ceil(a)) \
    SAME(SIM_GLSL(Fract),           fract,          F, a - floor(a)) \
    SAME(SIM_GLSL(FAbs),            absolute,       F, fabs(a)) \
    SAME(SIM_GLSL(FSign),           sign,           F, (a > 0) - (a < 0)) \
    SAME(SIM_GLSL(Radians),         radians,        F, (double)a * (M_PI / 180)) \
    SAME(SIM_GLSL(Degrees),         degrees,        F, (double)a * (180 / M_PI)) \
    SAME(SIM_GLSL(Sin),             sin,            F, sin(a)) \
    SAME(SIM_GLSL(Cos),             cos,            F, cos(a)) \
    SAME(SIM_GLSL(Tan),             tan,            F, tan(a)) \
    SAME(SIM_GLSL(Asin),            asin,           F, asin(a)) \
    SAME(SIM_GLSL(Acos),            acos,           F, acos(a)) \
    SAME(SIM_GLSL(Atan),            atan,           F, atan(a)) \
    SAME(SIM_GLSL(Atan2),           atan2,          F, atan2(a, b)) \
    SAME(SIM_GLSL(Sinh),            sinh,           F, sinh(a)) \
    SAME(SIM_GLSL(Cosh),            cosh,           F, cosh(a)) \
    SAME(SIM_GLSL(Tanh),            tanh,           F, tanh(a)) \
    SAME(SIM_GLSL(Asinh),           asinh,          F, asinh(a)) \
    SAME(SIM_GLSL(Acosh),           acosh,          F, acosh(a)) \
    SAME(SIM_GLSL(Atanh),           atanh,          F, atanh(a)) \
    SAME(SIM_GLSL(Pow),             pow,            F, a < 0 ? NAN : pow(a, b)) \
    SAME(SIM_GLSL(Exp),             exp,            F, exp(a)) \
    SAME(SIM_GLSL(Log),             log,            F, log(a)) \
    SAME(SIM_GLSL(Exp2),            exp2,           F, exp2(a)) \
    SAME(SIM_GLSL(Log2),            log2,           F, log2(a)) \
    SAME(SIM_GLSL(Sqrt),            sqrt,           F, sqrt(a)) \
    SAME(SIM_GLSL(InverseSqrt),     inverse_sqrt,   F, 1 / sqrt(a)) \
    SAME(SIM_GLSL(FMin),            lesser,         F, LESSER(a, b)) \
    SAME(SIM_GLSL(FMax),            greater,        F, GREATER(a, b)) \
    SAME(SIM_GLSL(FClamp),          clamp,          F, LESSER(GREATER(a, b), c)) \
    SAME(SIM_GLSL(FMix),            mix,            F, a * (1 - c) + b * c) \
    SAME(SIM_GLSL(Step),            step,           F, !(b < a)) \
    SAME(SIM_GLSL(SmoothStep),      smooth_step,    F, smooth_step((double)a, (double)b, (double)c)) \
    SAME(SIM_GLSL(Ldexp),           ldexp,          F, ldexp(a, (int)to_signed((double)b, 32))) \
    SAME(SIM_REST,                  rest,           F, copysign(isinf(a) ? 0 : a - trunc(a), a)) \
    SAME(SIM_FRACTION,              fraction,       F, frexp(a, &(int){0})) \
    SAME(SIM_FLUSH,                 flush,          F, fabs(a) < LEAST_NORMAL ? copysign(0, a) : a) \
    TEST(SpvOpLogicalNot,           logical_not,    U, !a) \
    TEST(SpvOpIEqual,               equal,          U, a == b) \
    TEST(SpvOpINotEqual,            differ,         U, a != b) \
    TEST(SpvOpULessThan,            below,          U, a < b) \
    TEST(SpvOpULessThanEqual,       at_most,        U, a <= b) \
    TEST(SpvOpUGreaterThan,         above,          U, a > b) \
    TEST(SpvOpUGreaterThanEqual,    at_least,       U, a >= b) \
    TEST(SpvOpSLessThan,            below,          S, a < b) \
    TEST(SpvOpSLessThanEqual,       at_most,        S, a <= b) \
    TEST(SpvOpSGreaterThan,         above,          S, a > b) \
    TEST(SpvOpSGreaterThanEqual,    at_least,       S, a >= b) \
    TEST(SpvOpFOrdEqual,            equal,          F, a == b) \
    TEST(SpvOpFOrdNotEqual,         differ,         F, islessgreater(a, b)) \
    TEST(SpvOpFOrdLessThan,         below,          F, a < b) \
    TEST(SpvOpFOrdLessThanEqual,    at_most,        F, a <= b) \
    TEST(SpvOpFOrdGreaterThan,      above,          F, a > b) \
    TEST(SpvOpFOrdGreaterThanEqual, at_least,       F, a >= b) \
    TEST(SpvOpFUnordEqual,          not_apart,      F, !islessgreater(a, b)) \
    TEST(SpvOpFUnordNotEqual,       not_equal,      F, a != b) \
    TEST(SpvOpFUnordLessThan,       not_at_least,   F, !(a >= b)) \
    TEST(SpvOpFUnordLessThanEqual,  not_above,      F, !(a > b)) \
    TEST(SpvOpFUnordGreaterThan,    not_at_most,    F, !(a <= b)) \
    TEST(SpvOpFUnordGreaterThanEqual, not_below,    F, !(a < b)) \
    TEST(SpvOpIsNan,                is_nan,         F, isnan(a) != 0) \
    TEST(SpvOpIsInf,                is_infinite,    F, isinf(a) != 0) \
    CONVERT(SpvOpUConvert,          resize,      U, U, a) \
    CONVERT(SpvOpSConvert,          resize,      S, S, a) \
    CONVERT(SpvOpFConvert,          resize,      F, F, a) \
    CONVERT(SpvOpConvertUToF,       to_float,    F, U, a) \
    CONVERT(SpvOpConvertSToF,       to_float,    F, S, a) \
    CONVERT(SpvOpConvertFToU,       to_unsigned, U, F, to_unsigned((double)a, RESULT_BITS)) \
    CONVERT(SpvOpConvertFToS,       to_signed,   S, F, to_signed((double)a, RESULT_BITS)) \
    CONVERT(SpvOpBitCount,          count_bits,  S, U, __builtin_popcountll(a)) \
    CONVERT(SIM_GLSL(FindILsb),     lowest_bit,  S, U, a ? __builtin_ctzll(a) : -1) \
    CONVERT(SIM_GLSL(FindUMsb),     highest_bit, S, U, highest_bit(a)) \
    CONVERT(SIM_GLSL(FindSMsb),     highest_bit, S, S, highest_bit((U64)(a < 0 ? ~a : a))) \
    CONVERT(SIM_EXPONENT,           exponent,    S, F, exponent_of((double)a))
// clang-format on

// The preprocessor expands no macro within itself, so a result's widths need a list of their own.
#define EACH_RESULT_F(DO, ...) DO(16, __VA_ARGS__) DO(32, __VA_ARGS__) DO(64, __VA_ARGS__)
#define EACH_RESULT_U(DO, ...) DO(8, __VA_ARGS__) EACH_RESULT_F(DO, __VA_ARGS__)
#define EACH_RESULT_S EACH_RESULT_U
#define EACH_PAIR(bits, DO, name, To, ...) EACH_RESULT_##To(DO, bits, name, To, __VA_ARGS__)

#define SAME_KERNEL(bits, name, T, formula) KERNEL(name##_##T##bits, T, bits, T, bits, formula)
#define CONVERT_KERNEL(to_bits, bits, name, To, T, formula)                                        \
    KERNEL(name##_##T##bits##_##to_bits, To, to_bits, T, bits, formula)
#define SAME_KERNELS(opcode, name, T, formula) EACH_WIDTH_##T(SAME_KERNEL, name, T, formula)
#define TEST_KERNELS(opcode, name, T, formula) EACH_WIDTH_##T(TEST_KERNEL, name, T, formula)
#define CONVERT_KERNELS(opcode, name, To, T, formula)                                              \
    EACH_WIDTH_##T(EACH_PAIR, CONVERT_KERNEL, name, To, T, formula)

// A float widens to a double unharmed, and one formula must serve both.
#pragma GCC diagnostic ignored "-Wdouble-promotion"
OPERATIONS(SAME_KERNELS, TEST_KERNELS, CONVERT_KERNELS)

#define IS_REAL(T) (SCALAR_##T == LS_SCALAR_F32)
#define SAME_ENTRY(bits, name, T) [SIM_##bits][SIM_##bits] = name##_##T##bits,
#define TEST_ENTRY(bits, name, T) [SIM_##bits][SIM_32] = name##_##T##bits,
#define CONVERT_ENTRY(to_bits, bits, name, To, T)                                                  \
    [SIM_##bits][SIM_##to_bits] = name##_##T##bits##_##to_bits,
#define SAME_ROW(opcode, name, T, formula)                                                         \
    {opcode, IS_REAL(T), IS_REAL(T), false, {EACH_WIDTH_##T(SAME_ENTRY, name, T)}},
#define TEST_ROW(opcode, name, T, formula)                                                         \
    {opcode, IS_REAL(T), false, false, {EACH_WIDTH_##T(TEST_ENTRY, name, T)}},
#define CONVERT_ROW(opcode, name, To, T, formula)                                                  \
    {opcode,                                                                                       \
     IS_REAL(T),                                                                                   \
     IS_REAL(To),                                                                                  \
     true,                                                                                         \
     {EACH_WIDTH_##T(EACH_PAIR, CONVERT_ENTRY, name, To, T)}},

static const sim_operation operations[] = {OPERATIONS(SAME_ROW, TEST_ROW, CONVERT_ROW)};

const sim_operation *ls_sim_operation(uint32_t opcode) {
    for (size_t i = 0; i < LS_COUNT(operations); i++)
        if (operations[i].opcode == opcode)
            return &operations[i];
    return NULL;
}

sim_kernel *ls_sim_kernel(uint32_t opcode, sim_width operands, sim_width result) {
    const sim_operation *operation = ls_sim_operation(opcode);
    return operation ? operation->kernels[operands][result] : NULL;
}
