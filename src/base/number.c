#include "base/number.h"

#include "base/half.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const ls_type_info ls_types[LS_TYPE_COUNT] = {
    [LS_F32] = {"f32", 4, false, 0, 0},
    [LS_F64] = {"f64", 8, false, 0, 0},
    [LS_I32] = {"i32", 4, true, INT32_MIN, INT32_MAX},
    [LS_U32] = {"u32", 4, true, 0, UINT32_MAX},
    [LS_I64] = {"i64", 8, true, INT64_MIN, INT64_MAX},
    [LS_U64] = {"u64", 8, true, 0, UINT64_MAX},
    [LS_F16] = {"f16", 2, false, 0, 0},
    [LS_I8] = {"i8", 1, true, INT8_MIN, INT8_MAX},
    [LS_U8] = {"u8", 1, true, 0, UINT8_MAX},
    [LS_I16] = {"i16", 2, true, INT16_MIN, INT16_MAX},
    [LS_U16] = {"u16", 2, true, 0, UINT16_MAX},
};

typedef union {
    float f32;
    double f64;
    uint8_t u8;
    uint16_t u16;
    uint32_t u32;
    uint64_t u64;
} cell;

bool ls_number_whole(ls_number number, int64_t *whole) {
    if (number.is_integer) {
        *whole = number.integer;
        return true;
    }
    if (!(number.real >= -0x1p63 && number.real < 0x1p63) || number.real != trunc(number.real))
        return false;
    *whole = (int64_t)number.real;
    return true;
}

ls_number ls_unsigned(uint64_t value) {
    if (value <= INT64_MAX)
        return ls_integer((int64_t)value);
    double nearest = (double)value;
    uint64_t rest = value - (nearest < 0x1p64 ? (uint64_t)nearest : 0);
    return (ls_number){.is_huge = true, .rest = (int16_t)rest, .real = nearest};
}

bool ls_number_unsigned(ls_number number, uint64_t *whole) {
    int64_t small = 0;
    if (ls_number_whole(number, &small)) {
        *whole = (uint64_t)small;
        return small >= 0;
    }
    if (!number.is_huge && !(number.real >= 0x1p63 && number.real < 0x1p64))
        return false;
    *whole = (number.real < 0x1p64 ? (uint64_t)number.real : 0) + (uint64_t)number.rest;
    return true;
}

double ls_number_difference(ls_number a, ls_number b) {
    uint64_t x = (uint64_t)a.integer, y = (uint64_t)b.integer;
    if (a.is_integer && b.is_integer)
        return a.integer >= b.integer ? (double)(x - y) : -(double)(y - x);
    if ((a.is_huge || b.is_huge) && ls_number_unsigned(a, &x) && ls_number_unsigned(b, &y))
        return x >= y ? (double)(x - y) : -(double)(y - x);
    return ls_number_real(a) - ls_number_real(b);
}

static void copy_cell(void *to, const void *from, size_t size) {
    switch (size) { // constant sizes let the compiler inline the copy
    case 1: memcpy(to, from, 1); break;
    case 2: memcpy(to, from, 2); break;
    case 4: memcpy(to, from, 4); break;
    default: memcpy(to, from, 8);
    }
}

ls_number ls_number_load(ls_type type, const void *from) {
    cell value = {0};
    copy_cell(&value, from, ls_types[type].size);
    switch (type) {
    case LS_F16: return ls_real(ls_half_value(value.u16));
    case LS_F32: return ls_real((double)value.f32);
    case LS_F64: return ls_real(value.f64);
    case LS_I8: return ls_integer((int8_t)value.u8);
    case LS_U8: return ls_integer(value.u8);
    case LS_I16: return ls_integer((int16_t)value.u16);
    case LS_U16: return ls_integer(value.u16);
    case LS_I32: return ls_integer((int32_t)value.u32);
    case LS_U32: return ls_integer(value.u32);
    case LS_I64: return ls_integer((int64_t)value.u64);
    case LS_U64: break;
    }
    return ls_unsigned(value.u64);
}

double ls_round_real(ls_type type, double value) {
    return type == LS_F32   ? (double)(float)value
           : type == LS_F16 ? ls_half_value(ls_half_bits(value))
                            : value;
}

// The two's complement of an integer, if the type holds it.
static bool find_bits(const ls_type_info *type, ls_number number, uint64_t *bits) {
    int64_t whole = 0;
    if (!ls_number_whole(number, &whole))
        return ls_number_unsigned(number, bits) && *bits <= type->greatest;
    *bits = (uint64_t)whole;
    return whole < 0 ? whole >= type->least : *bits <= type->greatest;
}

bool ls_number_fits(ls_type type, ls_number number) {
    if (ls_types[type].is_integer)
        return find_bits(&ls_types[type], number, &(uint64_t){0});
    double real = ls_number_real(number);
    return isinf(real) || !isinf(ls_round_real(type, real));
}

bool ls_number_is_double(ls_number number) {
    int64_t whole = 0;
    return number.is_integer
               ? ls_number_whole(ls_real((double)number.integer), &whole) && whole == number.integer
               : !number.rest;
}

bool ls_number_store(ls_type type, ls_number number, void *to) {
    const ls_type_info *info = &ls_types[type];
    uint64_t bits = 0;
    // Only a real near the end of the range needs to be rounded to see whether it fits.
    if (info->is_integer ? !find_bits(info, number, &bits)
                         : fabs(ls_number_real(number)) > (type == LS_F16 ? 0x1p15 : 0x1p127) &&
                               !ls_number_fits(type, number))
        return false;
    cell value = {0};
    switch (type) {
    case LS_F16: value.u16 = ls_half_bits(ls_number_real(number)); break;
    case LS_F32: value.f32 = (float)ls_number_real(number); break;
    case LS_F64: value.f64 = ls_number_real(number); break;
    case LS_I8:
    case LS_U8: value.u8 = (uint8_t)bits; break;
    case LS_I16:
    case LS_U16: value.u16 = (uint16_t)bits; break;
    case LS_I32:
    case LS_U32: value.u32 = (uint32_t)bits; break;
    case LS_I64:
    case LS_U64: value.u64 = bits; break;
    }
    copy_cell(to, &value, info->size);
    return true;
}

static bool reads_back(ls_type type, const char *text, double value) {
    double read = type == LS_F32 ? (double)strtof(text, NULL) : strtod(text, NULL);
    return ls_round_real(type, read) == ls_round_real(type, value);
}

ls_digits ls_number_format(ls_type type, ls_number number) {
    ls_digits digits;
    uint64_t huge = 0;
    if (number.is_integer) {
        snprintf(digits.text, sizeof digits.text, "%" PRId64, number.integer);
        return digits;
    }
    if (number.is_huge && ls_number_unsigned(number, &huge)) {
        snprintf(digits.text, sizeof digits.text, "%" PRIu64, huge);
        return digits;
    }
    if (isnan(number.real))
        return (ls_digits){"nan"};
    // %g drops trailing zeros, so the search can start at the digits that every value keeps.
    // Large halves get enough to need no exponent.
    int fewest = type == LS_F32             ? FLT_DIG
                 : type != LS_F16           ? DBL_DIG
                 : fabs(number.real) < 1000 ? 3
                                            : 5;
    for (int precision = fewest; precision <= DBL_DECIMAL_DIG; precision++) {
        snprintf(digits.text, sizeof digits.text, "%.*g", LS_MIN(precision, DBL_DECIMAL_DIG),
                 number.real);
        if (reads_back(type, digits.text, number.real))
            break;
    }
    return digits;
}
