// Older versions of lavapipe give each invocation 65,535 loop iterations in all. After that, every
// loop silently ends after one turn, and the shader gives a wrong answer.
//
// The guard turns that into an error. On lavapipe, a shader with loops gets one more, just before
// it ends, that should go round four times. If it stops early, the allowance is spent, and the
// shader writes its number into a buffer that the host checks when the batch has run.
#pragma once

#include "vulkan/batch.h"
#include "vulkan/spirv_writer.h"

// The buffer has a descriptor set to itself, after those that shaders may use.
enum { LS_VK_GUARD_SET = LS_MAX_SETS };

typedef struct ls_vk_guard_words {
    uint32_t turns;   // 4, hidden from the optimiser; with 2 it still gets the count right
    uint32_t culprit; // 0, or the number of a shader that was cut short
} ls_vk_guard_words;

bool ls_vk_init_loop_guard(ls_driver *driver, ls_error *error);

// Writes nothing if the shader has no loop.
bool ls_vk_guard_loops(ls_driver *driver, const ls_shader *shader, ls_vk_guard *guard,
                       ls_spirv_writer *writer, ls_error *error);

bool ls_vk_bind_loop_guard(ls_driver *driver, ls_batch *batch, const ls_vk_pipeline *pipeline,
                           VkPipelineBindPoint point, ls_error *error);
bool ls_vk_check_loop_guard(ls_batch *batch, ls_error *error);

// loop_guard_spirv.c: the shader with the extra loop. False when memory is out.
bool ls_vk_add_guard_loop(const ls_shader *shader, uint32_t number, ls_spirv_writer *writer);
