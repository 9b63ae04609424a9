#include "vulkan/swapchain.h"

void ls_vk_destroy_swapchain(ls_driver *driver, const ls_vk_swapchain *swapchain) {
    for (uint32_t i = 0; i < swapchain->image_count; i++)
        vkDestroySemaphore(driver->device, swapchain->copied[i], NULL);
    if (swapchain->handle)
        vkDestroySwapchainKHR(driver->device, swapchain->handle, NULL);
}

// Not an sRGB format, which would encode the picture's bytes a second time.
static bool choose_format(const ls_driver *driver, VkSwapchainCreateInfoKHR *info,
                          ls_error *error) {
    VkSurfaceFormatKHR formats[128];
    uint32_t count = LS_COUNT(formats);
    if (!ls_vk_check(vkGetPhysicalDeviceSurfaceFormatsKHR(driver->adapter->handle, driver->surface,
                                                          &count, formats),
                     "ask about the window", error))
        return false;
    for (uint32_t i = 0; i < count; i++)
        if (formats[i].colorSpace == VK_COLOR_SPACE_SRGB_NONLINEAR_KHR &&
            (formats[i].format == VK_FORMAT_B8G8R8A8_UNORM ||
             formats[i].format == VK_FORMAT_R8G8B8A8_UNORM)) {
            info->imageFormat = formats[i].format;
            return true;
        }
    return LS_FAIL(error, LS_ERROR_UNSUPPORTED, "the window offers no plain 8-bit format");
}

static VkPresentModeKHR choose_mode(const ls_driver *driver, bool vsync) {
    VkPresentModeKHR modes[16], chosen = VK_PRESENT_MODE_FIFO_KHR; // the one that always exists
    uint32_t count = LS_COUNT(modes);
    if (vsync || vkGetPhysicalDeviceSurfacePresentModesKHR(driver->adapter->handle, driver->surface,
                                                           &count, modes) < VK_SUCCESS)
        return chosen;
    for (uint32_t i = 0; i < count; i++)
        if (modes[i] == VK_PRESENT_MODE_IMMEDIATE_KHR ||
            (modes[i] == VK_PRESENT_MODE_MAILBOX_KHR && chosen == VK_PRESENT_MODE_FIFO_KHR))
            chosen = modes[i];
    return chosen;
}

static bool create_semaphore(ls_driver *driver, VkSemaphore *semaphore, ls_error *error) {
    VkSemaphoreCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
    return ls_vk_check(vkCreateSemaphore(driver->device, &info, NULL, semaphore),
                       "create a semaphore", error);
}

static bool recreate(ls_driver *driver, VkExtent2D picture, bool vsync, ls_error *error) {
    ls_vk_swapchain *swapchain = &driver->swapchain, old = *swapchain;
    VkSurfaceCapabilitiesKHR offer;
    vkQueueWaitIdle(driver->queues[LS_QUEUE_MAIN].handle);
    if (!ls_vk_check(vkGetPhysicalDeviceSurfaceCapabilitiesKHR(driver->adapter->handle,
                                                               driver->surface, &offer),
                     "ask about the window", error))
        return false;
    VkSwapchainCreateInfoKHR info = {
        .sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
        .surface = driver->surface,
        .minImageCount =
            LS_MIN(offer.minImageCount + 1, offer.maxImageCount ? offer.maxImageCount : UINT32_MAX),
        // A Wayland window has no size of its own: it takes that of what it is given.
        .imageExtent = offer.currentExtent.width == UINT32_MAX ? picture : offer.currentExtent,
        .imageArrayLayers = 1,
        .imageUsage = VK_IMAGE_USAGE_TRANSFER_DST_BIT,
        .preTransform = offer.currentTransform,
        .compositeAlpha = offer.supportedCompositeAlpha & VK_COMPOSITE_ALPHA_OPAQUE_BIT_KHR
                              ? VK_COMPOSITE_ALPHA_OPAQUE_BIT_KHR
                              : VK_COMPOSITE_ALPHA_INHERIT_BIT_KHR,
        .presentMode = choose_mode(driver, vsync),
        .clipped = VK_TRUE,
        .oldSwapchain = old.handle,
    };
    bool minimised = !info.imageExtent.width || !info.imageExtent.height;
    *swapchain = (ls_vk_swapchain){.extent = info.imageExtent, .picture = picture, .vsync = vsync};
    bool ok = minimised ||
              (choose_format(driver, &info, error) &&
               ls_vk_check(vkCreateSwapchainKHR(driver->device, &info, NULL, &swapchain->handle),
                           "create a swapchain", error));
    ls_vk_destroy_swapchain(driver, &old);
    uint32_t count = LS_VK_MAX_SWAPCHAIN_IMAGES;
    if (!ok || minimised)
        return ok;
    ok = ls_vk_check(
        vkGetSwapchainImagesKHR(driver->device, swapchain->handle, &count, swapchain->images),
        "get the window's images", error);
    while (ok && swapchain->image_count < count)
        ok = create_semaphore(driver, &swapchain->copied[swapchain->image_count++], error);
    return ok;
}

// The window can change between any two calls, so going out of date is no failure.
static bool survives(ls_vk_swapchain *swapchain, VkResult result, const char *doing,
                     ls_error *error) {
    swapchain->is_stale = result == VK_SUBOPTIMAL_KHR || result == VK_ERROR_OUT_OF_DATE_KHR;
    return swapchain->is_stale || ls_vk_check(result, doing, error);
}

static bool acquire(ls_driver *driver, ls_batch *batch, VkExtent2D picture, bool vsync,
                    ls_error *error) {
    ls_vk_swapchain *swapchain = &driver->swapchain;
    for (int attempt = 0; attempt < 2 && !batch->presents; attempt++) {
        if ((!swapchain->handle || swapchain->is_stale || swapchain->vsync != vsync ||
             swapchain->picture.width != picture.width ||
             swapchain->picture.height != picture.height) &&
            !recreate(driver, picture, vsync, error))
            return false;
        if (!swapchain->handle)
            return true;
        VkResult result =
            vkAcquireNextImageKHR(driver->device, swapchain->handle, UINT64_MAX, batch->acquired,
                                  VK_NULL_HANDLE, &batch->window_image);
        batch->presents = result == VK_SUCCESS || result == VK_SUBOPTIMAL_KHR;
        if (!survives(swapchain, result, "get an image of the window", error))
            return false;
    }
    return true;
}

static void change_layout(VkCommandBuffer commands, VkImage image, VkImageLayout from,
                          VkImageLayout to) {
    bool before_copy = to == VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    VkImageMemoryBarrier2 barrier = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER_2,
        .srcStageMask = VK_PIPELINE_STAGE_2_TRANSFER_BIT, // where the batch waits for the image
        .srcAccessMask = before_copy ? 0 : VK_ACCESS_2_TRANSFER_WRITE_BIT,
        .dstStageMask =
            before_copy ? VK_PIPELINE_STAGE_2_TRANSFER_BIT : VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
        .dstAccessMask = before_copy ? VK_ACCESS_2_TRANSFER_WRITE_BIT : 0,
        .oldLayout = from,
        .newLayout = to,
        .image = image,
        .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1},
    };
    vkCmdPipelineBarrier2(commands, &(VkDependencyInfo){.sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
                                                        .imageMemoryBarrierCount = 1,
                                                        .pImageMemoryBarriers = &barrier});
}

bool ls_vk_record_present(ls_driver *driver, ls_batch *batch, const ls_image *picture, bool vsync,
                          ls_error *error) {
    VkExtent2D size = {picture->desc.width, picture->desc.height};
    if (!driver->surface)
        return LS_FAIL(error, LS_ERROR_INPUT, "the device was not opened for a window");
    if ((!batch->acquired && !create_semaphore(driver, &batch->acquired, error)) ||
        !acquire(driver, batch, size, vsync, error))
        return false;
    if (!batch->presents)
        return true;
    VkImage shown = driver->swapchain.images[batch->window_image];
    VkExtent2D extent = driver->swapchain.extent;
    VkImageBlit blit = {.srcSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                        .srcOffsets[1] = {(int32_t)size.width, (int32_t)size.height, 1},
                        .dstSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                        .dstOffsets[1] = {(int32_t)extent.width, (int32_t)extent.height, 1}};
    change_layout(batch->commands, shown, VK_IMAGE_LAYOUT_UNDEFINED,
                  VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
    vkCmdBlitImage(batch->commands, ((const ls_vk_image *)picture->object.native)->handle,
                   VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, shown,
                   VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &blit, VK_FILTER_NEAREST);
    change_layout(batch->commands, shown, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
                  VK_IMAGE_LAYOUT_PRESENT_SRC_KHR);
    return true;
}

bool ls_vk_present(ls_driver *driver, ls_batch *batch, ls_error *error) {
    ls_vk_swapchain *swapchain = &driver->swapchain;
    VkPresentInfoKHR info = {.sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
                             .waitSemaphoreCount = 1,
                             .pWaitSemaphores = &swapchain->copied[batch->window_image],
                             .swapchainCount = 1,
                             .pSwapchains = &swapchain->handle,
                             .pImageIndices = &batch->window_image};
    return survives(swapchain, vkQueuePresentKHR(driver->queues[LS_QUEUE_MAIN].handle, &info),
                    "show the picture", error);
}
