// The shapes in which the kernels run best. They differ between devices, and reach the shaders as
// specialization constants.
#pragma once

#include "base/common.h"

#include <lockstep/device.h>

// Every number is a power of two.
typedef struct ls_tile {
    uint32_t threads, rows, columns;
    uint32_t stack; // tiles for each workgroup
} ls_tile;

typedef struct ls_tuning {
    const char *name; // part of the device's name; "" matches any
    ls_device_kind kind;
    uint32_t copy_threads; // 0 where the driver's own copy is faster than a kernel
    uint32_t daxpy_threads;
    bool daxpy_in_step;
    uint32_t reduce_threads, reduce_loads;
    ls_tile transpose[2][2]; // [8-byte elements][packed]
    ls_tile small_tile;      // for small and skinny matrices; fits any device twice over
} ls_tuning;

enum { LS_LARGE_MATRIX = 1 << 20 }; // elements

enum { LS_TUNING_COUNT = 4 };
extern const ls_tuning ls_tunings[LS_TUNING_COUNT];

// The first row that matches the device, shrunk to its limits.
ls_tuning ls_tuning_for(const ls_device_info *device);
