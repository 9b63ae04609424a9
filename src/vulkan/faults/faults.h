// What lavapipe is known to get wrong. Each fault is worked around, or its work refused, only on
// the versions that may have it.
#pragma once

#include "shader/spirv_writer.h"

typedef enum ls_vk_fault {
    LS_VK_CUTS_LOOPS = 1 << 0,         // loop_guard.h
    LS_VK_CRASHES_ON_HELPERS = 1 << 1, // query_helpers.c
    LS_VK_MISCHOOSES = 1 << 2,         // split_selects.c
    LS_VK_MISROUNDS_DOUBLES = 1 << 3,  // round_doubles.c
    LS_VK_MISREADS_PACKED = 1 << 4,    // vertex attributes of 16 bits, such as R4G4B4A4
    LS_VK_LOSES_BOUNDED = 1 << 5,      // the colour of fragments that pass a depth bounds test
} ls_vk_fault;

// `info` is Vulkan's driverInfo, such as "Mesa 22.3.6 (LLVM 15.0.6)".
uint32_t ls_vk_lavapipe_faults(const char *info);

// Rewrites what these faults would spoil. The shader's words may then be those of `mended`.
// False when memory is out.
bool ls_vk_mend_shader(uint32_t faults, ls_shader *shader, ls_spirv_writer *mended);

// The state of that one walk over the shader.
typedef struct ls_vk_mender {
    const ls_shader *shader;
    ls_spirv_writer *writer;
    const uint32_t **declared; // types and constants, by id
    uint32_t *half_of; // by a type's id: its constant 0.5, if it is a double or a vector of them
    SpvOp previous;
    uint32_t glsl, helper; // the ids of the set of instructions, and of gl_HelperInvocation
    uint32_t type;         // of the instruction that is being rewritten
} ls_vk_mender;

// True if it has written something in the instruction's place.
typedef bool ls_vk_mend(ls_vk_mender *state, const uint32_t *word);
ls_vk_mend ls_vk_query_helpers, ls_vk_split_selects, ls_vk_round_doubles;
