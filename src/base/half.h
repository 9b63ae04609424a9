// Half floats: a sign, 5 bits of exponent biased by 15, and 10 bits of fraction.
#pragma once

#include "base/common.h"

#include <fenv.h>
#include <math.h>

// Like ldexp(1, exponent), but without a call: the simulator converts every lane of every half.
static inline double ls_power_of_two(int exponent) {
    union {
        uint64_t bits;
        double value;
    } power = {(uint64_t)(exponent + 1023) << 52};
    return power.value;
}

static inline double ls_half_value(uint16_t bits) {
    int exponent = bits >> 10 & 31, fraction = bits & 1023;
    double magnitude =
        exponent ? (1024 + fraction) * ls_power_of_two(exponent - 25) : fraction * 0x1p-24;
    if (exponent == 31)
        magnitude = (double)(fraction ? NAN : INFINITY);
    return bits >> 15 ? -magnitude : magnitude;
}

// Rounds to the nearest, ties to even; or toward zero, if the processor has been set to. A fraction
// that rounds up to 2 carries into the exponent.
static inline uint16_t ls_half_bits(double value) {
    union {
        double value;
        uint64_t bits;
    } magnitude = {fabs(value)};
    unsigned sign = signbit(value) ? 0x8000 : 0;
    if (!isfinite(value))
        return (uint16_t)(sign | (isnan(value) ? 0x7E00 : 0x7C00));
    if (magnitude.value >= 0x1p16)
        return (uint16_t)(sign | (fegetround() == FE_TOWARDZERO ? 0x7BFF : 0x7C00));
    int exponent = LS_MAX((int)(magnitude.bits >> 52) - 1023, -14);
    unsigned fraction = (unsigned)lrint(magnitude.value * ls_power_of_two(10 - exponent));
    return (uint16_t)(sign | (((unsigned)(exponent + 14) << 10) + fraction));
}
