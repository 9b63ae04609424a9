#include "base/number.h"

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
};

typedef union {
    float f32;
    double f64;
    int32_t i32;
    uint32_t u32;
    int64_t i64;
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

ls_number ls_number_load(ls_type type, const void *from) {
    cell value = {0};
    if (ls_types[type].size == 4) // constant sizes let the compiler inline the copy
        memcpy(&value, from, 4);
    else
        memcpy(&value, from, 8);
    switch (type) {
    case LS_F32: return ls_real((double)value.f32);
    case LS_F64: return ls_real(value.f64);
    case LS_I32: return ls_integer(value.i32);
    case LS_U32: return ls_integer(value.u32);
    case LS_I64: break;
    }
    return ls_integer(value.i64);
}

bool ls_number_fits(ls_type type, ls_number number) {
    const ls_type_info *info = &ls_types[type];
    int64_t whole = 0;
    if (info->is_integer)
        return ls_number_whole(number, &whole) && whole >= info->least && whole <= info->greatest;
    double real = ls_number_real(number);
    return type == LS_F64 || isinf(real) || !isinf((float)real);
}

bool ls_number_is_double(ls_number number) {
    int64_t whole = 0;
    return !number.is_integer ||
           (ls_number_whole(ls_real((double)number.integer), &whole) && whole == number.integer);
}

bool ls_number_store(ls_type type, ls_number number, void *to) {
    const ls_type_info *info = &ls_types[type];
    if (!ls_number_fits(type, number))
        return false;
    int64_t whole = number.is_integer || !info->is_integer ? number.integer : (int64_t)number.real;
    cell value = {0};
    switch (type) {
    case LS_F32: value.f32 = (float)ls_number_real(number); break;
    case LS_F64: value.f64 = ls_number_real(number); break;
    case LS_I32:
    case LS_U32: value.u32 = (uint32_t)whole; break;
    case LS_I64: value.i64 = whole; break;
    }
    if (info->size == 4)
        memcpy(to, &value, 4);
    else
        memcpy(to, &value, 8);
    return true;
}

ls_digits ls_number_format(ls_type type, ls_number number) {
    ls_digits digits;
    if (number.is_integer) {
        snprintf(digits.text, sizeof digits.text, "%" PRId64, number.integer);
        return digits;
    }
    if (isnan(number.real))
        return (ls_digits){"nan"};
    // %g drops trailing zeros, so the search can start at the digits that every value keeps.
    bool single = type == LS_F32;
    int most = single ? FLT_DECIMAL_DIG : DBL_DECIMAL_DIG;
    for (int precision = single ? FLT_DIG : DBL_DIG; precision <= most; precision++) {
        snprintf(digits.text, sizeof digits.text, "%.*g", LS_MIN(precision, DBL_DECIMAL_DIG),
                 number.real);
        if (single ? strtof(digits.text, NULL) == (float)number.real
                   : strtod(digits.text, NULL) == number.real)
            break;
    }
    return digits;
}
