// What the kernels' tests share: random arrays, outputs with a guard behind them, and ways to make
// the device look like another.
#pragma once

#include "support/support.h"

#include "base/random.h"
#include "gpu/device.h"
#include "kernels/tuning.h"

#include <stdlib.h>
#include <string.h>

enum { GUARD_BYTES = 64, POISON = 0xA5 };

static inline void *allocate(size_t size) {
    void *memory = calloc(size + 1, 1);
    if (!memory)
        abort();
    return memory;
}

// Any bits at all, which as floats include NaNs and subnormal numbers.
static inline void *random_bytes(size_t size, uint64_t seed) {
    uint64_t *words = allocate(size + 8);
    for (size_t i = 0; i < ls_ceil_div(size, 8); i++)
        words[i] = ls_random_bits(seed, i);
    return words;
}

// `data`, or poison where it is NULL, followed by more poison.
static inline ls_buffer *make_guarded(size_t size, const void *data) {
    ls_buffer *buffer = make_buffer(size + GUARD_BYTES, NULL);
    ls_fill(stream, (ls_buffer_at){buffer}, size + GUARD_BYTES, POISON * 0x01010101U);
    MUST(ls_submit(stream, &error));
    if (data)
        MUST(ls_buffer_write(buffer, 0, size, data, &error));
    return buffer;
}

// Runs the stream, reads the buffer, checks its guard and destroys it.
static inline void take_guarded(ls_buffer *buffer, size_t size, void *data) {
    unsigned char guard[GUARD_BYTES], poison[GUARD_BYTES];
    memset(poison, POISON, sizeof poison);
    MUST(finish());
    MUST(ls_buffer_read(buffer, 0, size, data, &error));
    MUST(ls_buffer_read(buffer, size, sizeof guard, guard, &error));
    assert_memory_equal(guard, poison, sizeof guard);
    ls_buffer_destroy(buffer);
}

// Makes the kernels choose this row of their table, and returns it as they will use it.
static inline ls_tuning pose_as(size_t row) {
    device->info.kind = ls_tunings[row].kind;
    snprintf(device->info.name, sizeof device->info.name, "a %s", ls_tunings[row].name);
    return ls_tuning_for(&device->info);
}

// The library refuses whatever passes these limits, so small arrays can test the splitting.
static inline void shrink_limits(uint32_t storage_range_bytes, uint32_t workgroup_count) {
    ls_device_limits *limits = &device->info.limits;
    limits->storage_range_bytes = storage_range_bytes;
    limits->binding_alignment = 256;
    for (size_t axis = 0; axis < 3; axis++)
        limits->workgroup_count[axis] = workgroup_count;
}
