// The memory that a shader can reach, and a warp's requests to it.
#pragma once

#include "backend/formats.h"
#include "sim/machine/resources.h"
#include "sim/machine/warp.h"

// What is bound to one slot; or a buffer reached by address, the shared memory, or the push
// constants.
typedef struct sim_region {
    char *bytes;
    uint32_t size;
    size_t start;     // within its buffer
    uint64_t address; // for the cache: no two resources overlap
    const void *resource;
    const ls_image *image;
    const ls_sampler *sampler;
    bool is_buffer;      // the resource; a texel buffer has an image too
    bool is_out_of_step; // a reference has led where no whole number of its blocks would
} sim_region;

// What a request to an image did.
typedef struct sim_texel_traffic {
    sim_texel_at touched[16 * LS_MAX_WARP_SIZE];
    size_t touched_count;
    uint16_t ends[LS_MAX_WARP_SIZE];    // of each lane's run of those
    uint32_t digests[LS_MAX_WARP_SIZE]; // of the texel that each lane has written
} sim_texel_traffic;

// One warp's access to one region: the event that most observers watch.
typedef struct sim_request {
    const sim_op *op;
    sim_warp *warp;
    const sim_pointer *pointer;
    const sim_region *region;
    bool writes, is_atomic;
    sim_mask lanes;
    uint32_t offsets[LS_MAX_WARP_SIZE];
    sim_mask changes; // of an atomic: the lanes that left another value than they found
    const sim_texel_traffic *texels; // of a request to an image
} sim_request;
