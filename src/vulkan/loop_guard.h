// Before Mesa 25, lavapipe gives each invocation 65,535 loop iterations in all. After that, every
// loop silently ends after one turn, and the shader gives a wrong answer.
//
// The guard turns that into an error. There, a shader with loops gets one more, just before
// it ends, that should go round four times. If it stops early, the allowance is spent, and the
// shader leaves a mark in a buffer that the host checks when the batch has run. The driver drops
// whatever follows a loop that it can see is endless, so starting and ending leave marks too.
#pragma once

#include "shader/spirv_writer.h"
#include "vulkan/batch.h"

// Shaders share places by their number. A clash within one batch would take this many of them.
enum { LS_VK_GUARD_PLACES = 1024 };
enum { LS_VK_STARTED, LS_VK_ENDED, LS_VK_CUT_SHORT, LS_VK_MARK_COUNT };

typedef struct ls_vk_guard_words {
    uint32_t turns; // 4, hidden from the optimiser; with 2 it still gets the count right
    uint32_t marks[LS_VK_GUARD_PLACES][LS_VK_MARK_COUNT];
} ls_vk_guard_words;

bool ls_vk_init_loop_guard(ls_driver *driver, ls_error *error);

// Writes nothing if the shader has no loop, or the driver no such limit.
bool ls_vk_guard_loops(ls_driver *driver, const ls_shader *shader, ls_vk_guard *guard,
                       ls_spirv_writer *writer, ls_error *error);

bool ls_vk_bind_loop_guard(ls_driver *driver, ls_batch *batch, const ls_vk_pipeline *pipeline,
                           VkPipelineBindPoint point, ls_error *error);
bool ls_vk_check_loop_guard(ls_batch *batch, ls_error *error);

// loop_guard_spirv.c: the shader with the extra loop. False when memory is out.
bool ls_vk_add_guard_loop(const ls_shader *shader, const ls_vk_guard *guard,
                          ls_spirv_writer *writer);
