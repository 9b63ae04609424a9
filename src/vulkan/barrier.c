// A derived barrier in Vulkan's terms: pipeline stages, kinds of memory access, image layouts.
#include "vulkan/batch.h"

const VkImageLayout ls_vk_layouts[] = {
    [LS_IMAGE_LAYOUT_NONE] = VK_IMAGE_LAYOUT_UNDEFINED,
    [LS_IMAGE_LAYOUT_GENERAL] = VK_IMAGE_LAYOUT_GENERAL,
    [LS_IMAGE_LAYOUT_COPY_SOURCE] = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
    [LS_IMAGE_LAYOUT_COPY_DESTINATION] = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
    [LS_IMAGE_LAYOUT_SAMPLED] = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL,
    [LS_IMAGE_LAYOUT_COLOR_TARGET] = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL,
    [LS_IMAGE_LAYOUT_DEPTH_TARGET] = VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL,
};

// Vulkan's 64-bit flags are not constant expressions in C, but the 32-bit ones have their values.
#define DRAW_SHADERS                                                                               \
    (VK_PIPELINE_STAGE_VERTEX_SHADER_BIT | VK_PIPELINE_STAGE_GEOMETRY_SHADER_BIT |                 \
     VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT)
#define SHADER_READS (VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_UNIFORM_READ_BIT)

static const struct {
    ls_access access;
    VkPipelineStageFlags stages;
    VkAccessFlags memory;
} accesses[] = {
    {LS_ACCESS_COPY_READ, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_READ_BIT},
    {LS_ACCESS_COPY_WRITE, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_WRITE_BIT},
    {LS_ACCESS_COMPUTE_READ, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, SHADER_READS},
    {LS_ACCESS_COMPUTE_WRITE, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, VK_ACCESS_SHADER_WRITE_BIT},
    {LS_ACCESS_DRAW_READ, DRAW_SHADERS, SHADER_READS},
    {LS_ACCESS_DRAW_WRITE, DRAW_SHADERS, VK_ACCESS_SHADER_WRITE_BIT},
    {LS_ACCESS_VERTEX_READ, VK_PIPELINE_STAGE_VERTEX_INPUT_BIT,
     VK_ACCESS_VERTEX_ATTRIBUTE_READ_BIT | VK_ACCESS_INDEX_READ_BIT},
    {LS_ACCESS_INDIRECT_READ, VK_PIPELINE_STAGE_DRAW_INDIRECT_BIT,
     VK_ACCESS_INDIRECT_COMMAND_READ_BIT},
    {LS_ACCESS_HOST_READ, VK_PIPELINE_STAGE_HOST_BIT, VK_ACCESS_HOST_READ_BIT},
    {LS_ACCESS_COLOR_TARGET, VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT,
     VK_ACCESS_COLOR_ATTACHMENT_READ_BIT | VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT},
    {LS_ACCESS_DEPTH_TARGET,
     VK_PIPELINE_STAGE_EARLY_FRAGMENT_TESTS_BIT | VK_PIPELINE_STAGE_LATE_FRAGMENT_TESTS_BIT,
     VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_READ_BIT | VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT},
};

static VkMemoryBarrier2 translate(const ls_driver *driver, ls_barrier barrier) {
    VkMemoryBarrier2 memory = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER_2};
    VkPipelineStageFlags absent = driver->adapter->features.core.features.geometryShader
                                      ? 0
                                      : VK_PIPELINE_STAGE_GEOMETRY_SHADER_BIT;
    for (size_t i = 0; i < LS_COUNT(accesses); i++) {
        if (barrier.after & accesses[i].access)
            memory.srcStageMask |= accesses[i].stages & ~absent;
        if (barrier.after & accesses[i].access & LS_ACCESS_WRITES) // a read leaves nothing to flush
            memory.srcAccessMask |= accesses[i].memory;
        if (barrier.before & accesses[i].access) {
            memory.dstStageMask |= accesses[i].stages & ~absent;
            memory.dstAccessMask |= accesses[i].memory;
        }
    }
    return memory;
}

void ls_vk_record_barrier(const ls_driver *driver, VkCommandBuffer commands, ls_barrier barrier,
                          const ls_use *uses, size_t use_count) {
    if (!barrier.before)
        return;
    VkMemoryBarrier2 memory = translate(driver, barrier);
    VkImageMemoryBarrier2 changes[LS_MAX_BINDINGS + LS_MAX_COLOR_TARGETS + 1];
    VkDependencyInfo info = {.sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
                             .memoryBarrierCount = 1,
                             .pMemoryBarriers = &memory,
                             .pImageMemoryBarriers = changes};
    for (size_t i = 0; i < use_count; i++) {
        if (uses[i].layout == uses[i].old_layout)
            continue;
        const ls_vk_image *image = uses[i].resource->native;
        changes[info.imageMemoryBarrierCount++] = (VkImageMemoryBarrier2){
            .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER_2,
            .srcStageMask = memory.srcStageMask,
            .srcAccessMask = memory.srcAccessMask,
            .dstStageMask = memory.dstStageMask,
            .dstAccessMask = memory.dstAccessMask,
            .oldLayout = ls_vk_layouts[uses[i].old_layout],
            .newLayout = ls_vk_layouts[uses[i].layout],
            .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
            .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
            .image = image->handle,
            .subresourceRange = {image->aspects, 0, VK_REMAINING_MIP_LEVELS, 0,
                                 VK_REMAINING_ARRAY_LAYERS},
        };
    }
    vkCmdPipelineBarrier2(commands, &info);
}
