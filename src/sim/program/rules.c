// The operands for which an operation of alu.c has no defined result. Each row has the operation, a
// name, its type, its spelling, a formula that is true if the rule is broken, the reason and a
// cure. Further rows of one operation are particular cases of its first, with other words.
#include "sim/program/alu.h"
#include "sim/program/formulas.h"

#include <tgmath.h>

// clang-format off
#define LEAST (INT64_MIN >> (64 - BITS))
#define GREATEST_EXPONENT (BITS == 16 ? 16 : BITS == 32 ? 128 : 1024)
#define ZERO_MODULUS "a remainder needs a divisor other than 0", "test the divisor first"
#define ZERO_DIVISOR "an integer divided by 0 has no value", "test the divisor first"
#define BAD_REMAINDER "% needs a left side of 0 or more and a right side above 0", "add a multiple of n first, or use mod() on floats"
#define NEGATIVE_MODULUS "% needs a right side above 0", "use abs() of the divisor"
#define LONG_SHIFT "a shift must be from 0 to one less than the type's bits", "limit the count, or treat that case apart"
#define BAD_FIELD "the field must lie within the type's bits", "keep offset and bits from 0 up, and their sum within the width"
#define BAD_CLAMP "the lower bound is above the upper", "the order is clamp(x, low, high)"
#define BAD_RANGE "the number does not fit the integer type", "clamp it before converting"
#define BAD_ANGLE "the argument must be from -1 to 1", "clamp(x, -1.0, 1.0), since rounding can carry a dot product past 1"
#define NOT_POSITIVE "the argument must be above 0", "test it first, or use max(x, tiny)"

#define RULES(RULE) \
    RULE(SpvOpUDiv,                 udiv,   U, "$ / $",  b == 0, ZERO_DIVISOR) \
    RULE(SpvOpSDiv,                 sdiv,   S, "$ / $",  b == 0 || (b == -1 && a == LEAST), ZERO_DIVISOR) \
    RULE(SpvOpSDiv,                 sdiv1,  S, "$ / $",  b == -1, "the least integer has no positive twin, so the quotient overflows", "treat a divisor of -1 apart, or divide in a wider type") \
    RULE(SpvOpUMod,                 umod,   U, "$ % $",  b == 0, ZERO_DIVISOR) \
    RULE(SpvOpSMod,                 smod,   S, "$ % $",  a < 0 || b <= 0, BAD_REMAINDER) \
    RULE(SpvOpSMod,                 smod0,  S, "$ % $",  b == 0, ZERO_MODULUS) \
    RULE(SpvOpSMod,                 smod1,  S, "$ % $",  b < 0, NEGATIVE_MODULUS) \
    RULE(SpvOpSRem,                 srem,   S, "$ % $",  a < 0 || b <= 0, BAD_REMAINDER) \
    RULE(SpvOpSRem,                 srem0,  S, "$ % $",  b == 0, ZERO_MODULUS) \
    RULE(SpvOpSRem,                 srem1,  S, "$ % $",  b < 0, NEGATIVE_MODULUS) \
    RULE(SpvOpFMod,                 fmod,   F, "mod($, $)", b == 0, ZERO_MODULUS) \
    RULE(SpvOpFRem,                 frem,   F, "fmod($, $)", b == 0, ZERO_MODULUS) \
    RULE(SpvOpShiftLeftLogical,     shl,    U, "$ << $", b >= BITS, LONG_SHIFT) \
    RULE(SpvOpShiftRightLogical,    shr,    U, "$ >> $", b >= BITS, LONG_SHIFT) \
    RULE(SpvOpShiftRightArithmetic, sar,    S, "$ >> $", (U64)b >= BITS, LONG_SHIFT) \
    RULE(SIM_FIELD_MASK,            insert, S, "bitfieldInsert(..., $, $)", (U64)a > BITS || (U64)b > BITS - (U64)a, BAD_FIELD) \
    RULE(SpvOpBitFieldUExtract,     ufield, U, "bitfieldExtract($, $, $)", b > BITS || c > BITS - b, BAD_FIELD) \
    RULE(SpvOpBitFieldSExtract,     sfield, S, "bitfieldExtract($, $, $)", (U64)b > BITS || (U64)c > BITS - (U64)b, BAD_FIELD) \
    RULE(SIM_GLSL(UClamp),          uclamp, U, "clamp($, $, $)", b > c, BAD_CLAMP) \
    RULE(SIM_GLSL(SClamp),          sclamp, S, "clamp($, $, $)", b > c, BAD_CLAMP) \
    RULE(SIM_GLSL(FClamp),          fclamp, F, "clamp($, $, $)", b > c, BAD_CLAMP) \
    RULE(SIM_FITS_U + SIM_8,        uint8,  F, "uint8_t($)",  !(a > -1 && a < 0x1p8F), BAD_RANGE) \
    RULE(SIM_FITS_U + SIM_16,       uint16, F, "uint16_t($)", !(a > -1 && a < 0x1p16F), BAD_RANGE) \
    RULE(SIM_FITS_U + SIM_32,       uint,   F, "uint($)",     !(a > -1 && a < 0x1p32F), BAD_RANGE) \
    RULE(SIM_FITS_U + SIM_64,       uint64, F, "uint64_t($)", !(a > -1 && a < 0x1p64F), BAD_RANGE) \
    RULE(SIM_FITS_S + SIM_8,        int8,   F, "int8_t($)",   !(a > -0x1p7F - 1 && a < 0x1p7F), BAD_RANGE) \
    RULE(SIM_FITS_S + SIM_16,       int16,  F, "int16_t($)",  !(a > -0x1p15F - 1 && a < 0x1p15F), BAD_RANGE) \
    RULE(SIM_FITS_S + SIM_32,       int,    F, "int($)",      !((double)a > -0x1p31 - 1 && a < 0x1p31F), BAD_RANGE) \
    RULE(SIM_FITS_S + SIM_64,       int64,  F, "int64_t($)",  !(a >= -0x1p63F && a < 0x1p63F), BAD_RANGE) \
    RULE(SIM_GLSL(Pow),             pow,    F, "pow($, $)", a < 0 || (a == 0 && b <= 0), "a GPU works it out as exp2(y * log2(x)), so x must be above 0, or 0 with y above 0", "use max(x, 0.0) or abs(x), or write a square as x * x") \
    RULE(SIM_GLSL(Pow),             pow0,   F, "pow($, $)", a == 0, "a power of 0 needs an exponent above 0", "treat a base of 0 apart, or use max(x, tiny)") \
    RULE(SIM_GLSL(Sqrt),            sqrt,   F, "sqrt($)", a < 0, "the argument must not be negative", "use sqrt(max(x, 0.0))") \
    RULE(SIM_GLSL(InverseSqrt),     rsqrt,  F, "inversesqrt($)", a <= 0, NOT_POSITIVE) \
    RULE(SIM_GLSL(Log),             log,    F, "log($)",  a <= 0, NOT_POSITIVE) \
    RULE(SIM_GLSL(Log2),            log2,   F, "log2($)", a <= 0, NOT_POSITIVE) \
    RULE(SIM_GLSL(Asin),            asin,   F, "asin($)", fabs(a) > 1, BAD_ANGLE) \
    RULE(SIM_GLSL(Acos),            acos,   F, "acos($)", fabs(a) > 1, BAD_ANGLE) \
    RULE(SIM_GLSL(Atan2),           atan2,  F, "atan($, $)", a == 0 && b == 0, "the origin has no direction", "test for it first") \
    RULE(SIM_GLSL(Acosh),           acosh,  F, "acosh($)", a < 1, "the argument must be 1 or more", "use max(x, 1.0)") \
    RULE(SIM_GLSL(Atanh),           atanh,  F, "atanh($)", fabs(a) >= 1, "the argument must be between -1 and 1", "clamp it to just inside them") \
    RULE(SIM_GLSL(SmoothStep),      smooth, F, "smoothstep($, $, $)", a >= b, "the first edge must be below the second", "to fade out, write 1.0 - smoothstep(low, high, x)") \
    RULE(SIM_GLSL(SmoothStep),      smooth0, F, "smoothstep($, $, $)", a == b, "it divides by the distance between the edges, which is 0", "keep the edges apart, or use step()") \
    RULE(SIM_GLSL(Ldexp),           ldexp,  F, "ldexp($, $)", b > GREATEST_EXPONENT || (isfinite(a) && a != 0 && logb(a) + b >= GREATEST_EXPONENT), "neither the result nor the exponent may be past the type's range", "limit the exponent") \
    RULE(SIM_FRACTION,              frexp,  F, "frexp($, ...)", !isfinite(a), "an infinity or a NaN has no significand and exponent", "test with isinf() and isnan() first") \
    RULE(SIM_GLSL(MatrixInverse),   inverse, F, "inverse() of a matrix whose determinant is $", a == 0, "a singular matrix has no inverse", "test determinant() first, and look for a scale of 0 or a matrix that was never set") \
    RULE(SpvOpImageQuerySizeLod,    level,  S, "textureSize() at level $ of an image with $ level(s)", a < 0 || a >= b, "the image has no such level", "compare the level with textureQueryLevels() first") \
    RULE(SpvOpImageGather,          gather, S, "textureGatherOffset() with an offset of $", a < b || a > c, "the offset must be from -32 to 31 on a desktop GPU, and from -8 to 7 on any", "add it to the coordinates instead") \
    RULE(SpvOpUnreachable,          unreachable, U, "OpUnreachable", true, "the module promises that no invocation comes here", "return from every path, and give each switch a default") \
    RULE(SpvOpGroupNonUniformBroadcast, broadcast, U, "subgroupBroadcast() from lane $, while another lane asks for lane $", a != b, "a broadcast has one source, so its lane must be uniform in the subgroup", "use subgroupShuffle(), which lets each lane choose") \
    RULE(SpvOpGroupNonUniformQuadBroadcast, quad, U, "subgroupQuadBroadcast() from lane $, while another of its quad asks for lane $", a != b, "a broadcast has one source, so its lane must be uniform in the quad", "use subgroupShuffle(), which lets each lane choose") \
    RULE(SpvOpGroupNonUniformInverseBallot, ballot, U, "subgroupInverseBallot() of the bits $, while another lane gives $", a != b, "the ballot must be uniform in the subgroup", "use subgroupBallotBitExtract(bits, gl_SubgroupInvocationID)") \
    RULE(SpvOpAccessChain,          binding, U, "an access to binding $ of an array, while another lane reaches binding $", a != b, "unless it is told that the index is not uniform, a GPU may take one binding for the whole warp", "write the index as nonuniformEXT(i), from GL_EXT_nonuniform_qualifier")
// clang-format on

#define RULE_KERNELS(opcode, name, T, spelling, formula, ...)                                      \
    EACH_WIDTH_##T(TEST_KERNEL, breaks_##name, T, formula)

#pragma GCC diagnostic ignored "-Wdouble-promotion"
RULES(RULE_KERNELS)

#define RULE_ENTRY(bits, name, T) [SIM_##bits] = breaks_##name##_##T##bits,
#define RULE_ROW(opcode, name, T, spelling, formula, ...)                                          \
    {opcode, SCALAR_##T, spelling, {EACH_WIDTH_##T(RULE_ENTRY, name, T)}, __VA_ARGS__},

static const sim_rule rules[] = {RULES(RULE_ROW)};

const sim_rule *ls_sim_rule(uint32_t opcode) {
    for (size_t i = 0; i < LS_COUNT(rules); i++)
        if (rules[i].opcode == opcode)
            return &rules[i];
    return NULL;
}

const sim_rule *ls_sim_particular_rule(const sim_rule *rule, sim_width width,
                                       const uint64_t operands[3]) {
    for (const sim_rule *other = rule + 1;
         other < rules + LS_COUNT(rules) && other->opcode == rule->opcode; other++) {
        uint32_t is_broken = 0;
        other->is_broken[width](1, &is_broken, operands, operands + 1, operands + 2);
        if (is_broken)
            return other;
    }
    return rule;
}
