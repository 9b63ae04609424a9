#include "vulkan/batch.h"

#include "vulkan/loop_guard.h"
#include "vulkan/swapchain.h"

#include <stdlib.h>

static void destroy_batch(ls_driver *driver, ls_batch *batch) {
    vkDestroyCommandPool(driver->device, batch->pool, NULL);
    vkDestroySemaphore(driver->device, batch->acquired, NULL);
    for (size_t i = 0; i < batch->descriptor_pools.count; i++)
        vkDestroyDescriptorPool(driver->device, batch->descriptor_pools.items[i], NULL);
    ls_vk_destroy_query_pools(driver, &batch->queries);
    ls_vk_finish_buffer(driver, &batch->guard_buffer);
    free(batch->descriptor_pools.items);
    free(batch->queries.counted.items);
    free(batch->guarded.items);
    free(batch);
}

void ls_vk_destroy_batches(ls_driver *driver) {
    for (ls_vk_queue *queue = driver->queues; queue < driver->queues + LS_QUEUE_COUNT; queue++)
        while (queue->spare_batches) {
            ls_batch *batch = queue->spare_batches;
            queue->spare_batches = batch->next_spare;
            destroy_batch(driver, batch);
        }
}

static bool init_batch(ls_driver *driver, ls_batch *batch, ls_error *error) {
    VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                    .flags = VK_COMMAND_POOL_CREATE_TRANSIENT_BIT,
                                    .queueFamilyIndex =
                                        driver->adapter->queues[batch->queue].family};
    if (!ls_vk_check(vkCreateCommandPool(driver->device, &pool, NULL, &batch->pool),
                     "create a command pool", error))
        return false;
    VkCommandBufferAllocateInfo buffer = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                          .commandPool = batch->pool,
                                          .commandBufferCount = 1};
    return ls_vk_check(vkAllocateCommandBuffers(driver->device, &buffer, &batch->commands),
                       "create a command buffer", error);
}

static VkSemaphoreSubmitInfo semaphore_at(VkSemaphore semaphore, uint64_t value,
                                          VkPipelineStageFlags2 stage) {
    return (VkSemaphoreSubmitInfo){.sType = VK_STRUCTURE_TYPE_SEMAPHORE_SUBMIT_INFO,
                                   .semaphore = semaphore,
                                   .value = value,
                                   .stageMask = stage};
}

static bool enqueue(ls_driver *driver, ls_batch *batch, const ls_command_list *list,
                    ls_error *error) {
    const ls_vk_queue *queue = &driver->queues[batch->queue];
    VkCommandBufferSubmitInfo commands = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_SUBMIT_INFO,
                                          .commandBuffer = batch->commands};
    VkSemaphore copied =
        batch->presents ? driver->swapchain.copied[batch->window_image] : VK_NULL_HANDLE;
    VkSemaphoreSubmitInfo waits[LS_QUEUE_COUNT + 1];
    uint32_t wait_count = 0;
    if (batch->presents)
        waits[wait_count++] = semaphore_at(batch->acquired, 0, VK_PIPELINE_STAGE_2_TRANSFER_BIT);
    for (size_t i = 0; i < LS_QUEUE_COUNT; i++)
        if (list->waits[i])
            waits[wait_count++] = semaphore_at(driver->queues[i].timeline, list->waits[i],
                                               VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT);
    VkSemaphoreSubmitInfo signals[] = {
        semaphore_at(queue->timeline, batch->ticket, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT),
        semaphore_at(copied, 0, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT)};
    VkSubmitInfo2 submit = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO_2,
                            .waitSemaphoreInfoCount = wait_count,
                            .pWaitSemaphoreInfos = waits,
                            .commandBufferInfoCount = 1,
                            .pCommandBufferInfos = &commands,
                            .signalSemaphoreInfoCount = 1U + batch->presents,
                            .pSignalSemaphoreInfos = signals};
    if (!ls_vk_check(vkQueueSubmit2(queue->handle, 1, &submit, VK_NULL_HANDLE), "submit commands",
                     error))
        return false;
    // The work is under way by now, so a failure here comes out with its result.
    if (batch->presents)
        ls_vk_present(driver, batch, &batch->present_failure);
    return true;
}

static bool run_batch(ls_driver *driver, ls_batch *batch, const ls_command_list *list,
                      ls_error *error) {
    VkCommandBufferBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                      .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    batch->presents = false;
    batch->present_failure.status = LS_OK;
    return ls_vk_check(vkBeginCommandBuffer(batch->commands, &begin), "record commands", error) &&
           ls_vk_prepare_queries(driver, batch, list->span_count, error) &&
           ls_vk_record(driver, batch, list, error) &&
           ls_vk_check(vkEndCommandBuffer(batch->commands), "record commands", error) &&
           enqueue(driver, batch, list, error);
}

ls_batch *ls_vk_submit(ls_driver *driver, const ls_command_list *list, ls_ticket ticket,
                       ls_error *error) {
    ls_vk_queue *queue = &driver->queues[list->queue];
    ls_batch *batch = queue->spare_batches ? queue->spare_batches : calloc(1, sizeof *batch);
    if (!batch) {
        (void)LS_FAIL_MEMORY(error);
        return NULL;
    }
    queue->spare_batches = batch->next_spare;
    batch->queue = list->queue;
    batch->ticket = ticket;
    if ((batch->pool || init_batch(driver, batch, error)) && run_batch(driver, batch, list, error))
        return batch;
    destroy_batch(driver, batch);
    return NULL;
}

static VkResult await(ls_driver *driver, ls_queue queue, ls_ticket ticket, uint64_t nanoseconds) {
    VkSemaphoreWaitInfo info = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_WAIT_INFO,
                                .semaphoreCount = 1,
                                .pSemaphores = &driver->queues[queue].timeline,
                                .pValues = &ticket};
    return vkWaitSemaphores(driver->device, &info, nanoseconds);
}

bool ls_vk_has_ended(ls_driver *driver, ls_queue queue, ls_ticket ticket, bool wait) {
    return await(driver, queue, ticket, wait ? UINT64_MAX : 0) != VK_TIMEOUT;
}

bool ls_vk_collect(ls_driver *driver, ls_batch *batch, ls_measurement *spans, ls_error *error) {
    // Waiting again returns at once, and tells whether the work ended or the device was lost.
    bool ok = ls_vk_check(await(driver, batch->queue, batch->ticket, UINT64_MAX), "finish the work",
                          error) &&
              ls_vk_check_loop_guard(batch, error) &&
              ls_vk_read_queries(driver, batch, spans, error);
    if (ok && batch->present_failure.status != LS_OK)
        ok = LS_FAIL(error, batch->present_failure.status, "%s", batch->present_failure.message);
    vkResetCommandPool(driver->device, batch->pool, 0);
    for (size_t i = 0; i < batch->descriptor_pools.count; i++)
        vkResetDescriptorPool(driver->device, batch->descriptor_pools.items[i], 0);
    batch->descriptor_pool = batch->guarded.count = 0;
    batch->guard_set = VK_NULL_HANDLE;
    batch->next_spare = driver->queues[batch->queue].spare_batches;
    driver->queues[batch->queue].spare_batches = batch;
    return ok;
}
