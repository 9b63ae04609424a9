#include "kernels/tuning.h"

#include <string.h>

// docs/reference/figures.md says which of these were measured.
const ls_tuning ls_tunings[LS_TUNING_COUNT] = {
    {"H100", LS_DEVICE_GPU, .copy_threads = 256, .daxpy_threads = 512, .daxpy_in_step = true,
     .reduce_threads = 512, .reduce_loads = 16,
     .transpose = {{{512, 64, 64, 2}, {512, 64, 64, 2}}, {{256, 64, 32, 2}, {256, 32, 32, 1}}},
     .small_tile = {128, 32, 32, 1}},
    {"H200", LS_DEVICE_GPU, .copy_threads = 256, .daxpy_threads = 256, .reduce_threads = 512,
     .reduce_loads = 16,
     .transpose = {{{512, 64, 64, 2}, {512, 64, 64, 2}}, {{256, 64, 32, 2}, {512, 32, 32, 2}}},
     .small_tile = {128, 32, 32, 1}},
    {"", LS_DEVICE_GPU, .copy_threads = 256, .daxpy_threads = 256, .reduce_threads = 256,
     .reduce_loads = 8,
     .transpose = {{{256, 64, 32, 2}, {256, 32, 64, 2}}, {{256, 32, 32, 1}, {256, 32, 32, 1}}},
     .small_tile = {128, 32, 32, 1}},
    {"", LS_DEVICE_CPU, .copy_threads = 0, .daxpy_threads = 256, .reduce_threads = 16,
     .reduce_loads = 32,
     .transpose = {{{256, 64, 64, 1}, {256, 64, 64, 1}}, {{256, 64, 32, 1}, {256, 64, 32, 1}}},
     .small_tile = {128, 32, 32, 1}},
};

static uint32_t fit_threads(uint32_t threads, const ls_device_limits *limits) {
    while (threads > LS_MIN(limits->workgroup_invocations, limits->workgroup_size[0]))
        threads /= 2;
    return threads;
}

static void fit_tile(ls_tile *tile, size_t element_size, const ls_device_limits *limits) {
    tile->threads = fit_threads(tile->threads, limits);
    while (element_size * tile->rows * (tile->columns + 1) > limits->shared_memory_bytes)
        *(tile->rows > tile->columns ? &tile->rows : &tile->columns) /= 2;
}

ls_tuning ls_tuning_for(const ls_device_info *device) {
    size_t row = 0;
    while (row + 1 < LS_TUNING_COUNT &&
           (ls_tunings[row].kind != device->kind || !strstr(device->name, ls_tunings[row].name)))
        row++;
    ls_tuning tuning = ls_tunings[row];
    const ls_device_limits *limits = &device->limits;
    tuning.copy_threads = fit_threads(tuning.copy_threads, limits);
    tuning.small_tile.threads = fit_threads(tuning.small_tile.threads, limits);
    tuning.daxpy_threads = fit_threads(tuning.daxpy_threads, limits);
    tuning.reduce_threads =
        fit_threads(LS_MAX(tuning.reduce_threads, device->subgroup_size), limits);
    for (size_t wide = 0; wide < 2; wide++)
        for (size_t packed = 0; packed < 2; packed++)
            fit_tile(&tuning.transpose[wide][packed], wide ? 8 : 4, limits);
    return tuning;
}
