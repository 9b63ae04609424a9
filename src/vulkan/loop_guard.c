// The host's half of the loop guard.
#include "vulkan/loop_guard.h"

#include <string.h>

bool ls_vk_init_loop_guard(ls_driver *driver, ls_error *error) {
    if (!(driver->adapter->faults & LS_VK_CUTS_LOOPS))
        return true;
    VkDescriptorSetLayoutBinding binding = {.descriptorType = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
                                            .descriptorCount = 1,
                                            .stageFlags = VK_SHADER_STAGE_ALL};
    VkDescriptorSetLayoutCreateInfo info = {.sType =
                                                VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                            .bindingCount = 1,
                                            .pBindings = &binding};
    return ls_vk_check(
        vkCreateDescriptorSetLayout(driver->device, &info, NULL, &driver->guard_layout),
        "create a set layout", error);
}

static const uint32_t *find_loop(const ls_shader *shader) {
    LS_FOR_EACH_INSTRUCTION (word, shader)
        if (ls_spirv_opcode(word) == SpvOpLoopMerge)
            return word;
    return NULL;
}

bool ls_vk_guard_loops(ls_driver *driver, const ls_shader *shader, ls_vk_guard *guard,
                       ls_spirv_writer *writer, ls_error *error) {
    const uint32_t *first = driver->guard_layout ? find_loop(shader) : NULL;
    if (!first)
        return true;
    ls_place loop = ls_instruction_place(shader, first);
    *guard = (ls_vk_guard){++driver->guarded_shaders, strdup(loop.file), loop.line, guard->set};
    return (guard->path && ls_vk_add_guard_loop(shader, guard, writer)) || LS_FAIL_MEMORY(error);
}

static bool prepare_set(ls_driver *driver, ls_batch *batch, ls_error *error) {
    ls_vk_buffer *buffer = &batch->guard_buffer;
    if ((!buffer->mapping && !ls_vk_init_buffer(driver, buffer, sizeof(ls_vk_guard_words), true, 0,
                                                "loop guard", error)) ||
        !ls_vk_allocate_set(driver, batch, driver->guard_layout, &batch->guard_set, error))
        return false;
    *(ls_vk_guard_words *)buffer->mapping = (ls_vk_guard_words){.turns = 4};
    VkWriteDescriptorSet write = {
        .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
        .dstSet = batch->guard_set,
        .descriptorCount = 1,
        .descriptorType = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
        .pBufferInfo = &(VkDescriptorBufferInfo){buffer->handle, 0, sizeof(ls_vk_guard_words)},
    };
    vkUpdateDescriptorSets(driver->device, 1, &write, 0, NULL);
    return true;
}

bool ls_vk_bind_loop_guard(ls_driver *driver, ls_batch *batch, const ls_vk_pipeline *pipeline,
                           VkPipelineBindPoint point, ls_error *error) {
    if (!pipeline->guarded)
        return true;
    if (!batch->guard_set && !prepare_set(driver, batch, error))
        return false;
    vkCmdBindDescriptorSets(batch->commands, point, pipeline->layout, pipeline->set_count, 1,
                            &batch->guard_set, 0, NULL);
    return LS_PUSH(&batch->guarded, pipeline) || LS_FAIL_MEMORY(error);
}

bool ls_vk_check_loop_guard(ls_batch *batch, ls_error *error) {
    const ls_vk_guard_words *words = batch->guard_buffer.mapping;
    for (size_t i = 0; i < batch->guarded.count; i++)
        for (size_t stage = 0; stage < LS_COUNT(batch->guarded.items[i]->guards); stage++) {
            const ls_vk_guard *guard = &batch->guarded.items[i]->guards[stage];
            const uint32_t *marks = words->marks[guard->number % LS_VK_GUARD_PLACES];
            if (!guard->number ||
                (!marks[LS_VK_CUT_SHORT] && marks[LS_VK_STARTED] == marks[LS_VK_ENDED]))
                continue;
            ls_error_set(error, LS_ERROR_UNSUPPORTED,
                         (ls_place){.file = guard->path, .line = guard->line},
                         "this shader reached lavapipe's loop limit of 65,535 iterations an "
                         "invocation, over all its loops, so its results would be wrong");
            return LS_HINT(error, "if the loop never ends, `lockstep check` finds it; else share "
                                  "the work among more invocations, or use another device");
        }
    return true;
}
