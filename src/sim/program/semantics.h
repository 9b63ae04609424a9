// What Vulkan's memory model says of one instruction.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Whom an operation reaches; each includes those before it. A queue family is the whole device,
// since a dispatch or a draw is on one queue.
typedef enum sim_scope { SIM_INVOCATION, SIM_SUBGROUP, SIM_WORKGROUP, SIM_DEVICE } sim_scope;

// Of a load, a store or an atomic. Zeros are a private one, which nothing in a shader can order.
typedef struct sim_coherence {
    bool is_non_private;
    uint8_t scope; // within which it is itself made available or visible, and is atomic
} sim_coherence;

// Of a fence, a barrier or an atomic. Zeros are relaxed.
typedef struct sim_semantics {
    uint8_t scope;
    uint8_t classes; // of storage that it orders: a bit for each of the first three sim_spaces
    bool acquires, releases, makes_available, makes_visible;
} sim_semantics;
