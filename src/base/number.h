// Numbers that stay exact whether they are 64-bit integers or reals, and the types in which
// buffers store them.
#pragma once

#include "base/common.h"

#include <lockstep/kernels.h>

typedef struct ls_number {
    bool is_integer;
    // An integer from 2^63 to 2^64 - 1 counts as the nearest real, and `rest` is what that lacks.
    bool is_huge;
    int16_t rest;
    union {
        int64_t integer;
        double real;
    };
} ls_number;

static inline ls_number ls_integer(int64_t value) {
    return (ls_number){.is_integer = true, .integer = value};
}

static inline ls_number ls_real(double value) {
    return (ls_number){.real = value};
}

ls_number ls_unsigned(uint64_t value);

static inline double ls_number_real(ls_number number) {
    return number.is_integer ? (double)number.integer : number.real;
}

// False for a fraction, NaN or a value beyond 64 bits. 1e6 is whole.
bool ls_number_whole(ls_number number, int64_t *whole);

// The same for the numbers from 0 to 2^64 - 1. A negative integer leaves its two's complement.
bool ls_number_unsigned(ls_number number, uint64_t *whole);

// a - b, rounded only after the subtraction where both are integers.
double ls_number_difference(ls_number a, ls_number b);

enum { LS_TYPE_COUNT = LS_U16 + 1 };

typedef struct ls_type_info {
    const char *name; // as labs spell it
    size_t size;
    bool is_integer;
    int64_t least; // these two are of an integer type
    uint64_t greatest;
} ls_type_info;

extern const ls_type_info ls_types[LS_TYPE_COUNT];

ls_number ls_number_load(ls_type type, const void *from);

// A float type rounds, but not to infinity. An integer type holds only what it can exactly.
bool ls_number_fits(ls_type type, ls_number number);

// The nearest value of a float type.
double ls_round_real(ls_type type, double value);

// Whether a double has every digit of it, as it has not of some integers past 2^53.
bool ls_number_is_double(ls_number number);

// Refuses what does not fit.
bool ls_number_store(ls_type type, ls_number number, void *to);

// The fewest digits that read back as the same value of `type`.
typedef struct ls_digits {
    char text[32];
} ls_digits;

ls_digits ls_number_format(ls_type type, ls_number number);
