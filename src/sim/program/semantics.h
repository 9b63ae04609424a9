// What Vulkan's memory model says of an instruction, and of a whole shader.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum sim_space {
    SIM_SHARED, // invocations can race in the first three
    SIM_BUFFER,
    SIM_IMAGE,
    SIM_UNIFORM,
    SIM_PUSHED,
    SIM_LOCAL, // in registers: the variables of functions, private ones, inputs and outputs
} sim_space;

// Whom an operation reaches; each includes those before it. A queue family is the whole device,
// since a dispatch or a draw is on one queue.
typedef enum sim_scope { SIM_INVOCATION, SIM_SUBGROUP, SIM_WORKGROUP, SIM_DEVICE } sim_scope;

enum { SIM_CLASSES = SIM_IMAGE + 1, SIM_SCOPES = SIM_DEVICE + 1 };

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

// How a variable is accessed, anywhere in a shader.
typedef struct sim_usage {
    uint8_t coherences; // an ls_sim_coherence_bit for each that occurs
    bool has_atomics, has_others;
} sim_usage;

// How a whole shader shares memory, so that nothing is kept track of that it cannot need.
typedef struct sim_sharing {
    uint8_t written, needs_history;     // a bit for each class; the second if it is ever released
    uint8_t scopes[SIM_CLASSES];        // a bit for each scope of the semantics that name the class
    uint8_t atomic_scopes[SIM_CLASSES]; // likewise, of the atomics on it
    uint8_t barrier_scopes;             // of execution
    bool mixes_classes;                 // in one operation of availability or visibility
    sim_usage shared;
} sim_sharing;

// The more coherent, the higher.
static inline uint8_t ls_sim_coherence_bit(sim_coherence coherence) {
    return (uint8_t)(coherence.is_non_private ? 2U << coherence.scope : 1);
}

static inline void ls_sim_add_usage(sim_usage *all, sim_usage more) {
    all->coherences |= more.coherences;
    all->has_atomics |= more.has_atomics;
    all->has_others |= more.has_others;
}

static inline sim_scope ls_sim_widest_scope(uint32_t space) {
    return space == SIM_SHARED ? SIM_WORKGROUP : SIM_DEVICE;
}

// Whether a workgroup's barrier with these semantics orders every access to shared memory.
static inline bool ls_sim_settles_shared_memory(const sim_sharing *sharing, sim_semantics barrier) {
    sim_coherence least = {true, barrier.makes_available && barrier.makes_visible ? SIM_INVOCATION
                                                                                  : SIM_WORKGROUP};
    return barrier.acquires && barrier.releases && barrier.scope >= SIM_WORKGROUP &&
           barrier.classes >> SIM_SHARED & 1 &&
           !(sharing->shared.coherences & (ls_sim_coherence_bit(least) - 1));
}
