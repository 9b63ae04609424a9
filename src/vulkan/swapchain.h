// Showing an image in the window. The swapchain's own images never leave this file: the picture is
// an ordinary image, copied into whichever of them is free.
#pragma once

#include "vulkan/batch.h"

enum { LS_VK_MAX_SWAPCHAIN_IMAGES = 16 };

typedef struct ls_vk_swapchain {
    VkSwapchainKHR handle;
    VkExtent2D extent, picture; // its size, and the picture's when it was made
    bool vsync, is_stale;
    uint32_t image_count;
    VkImage images[LS_VK_MAX_SWAPCHAIN_IMAGES];
    // One for each image: nothing tells when a present is done with its semaphore, except that its
    // image is acquired again.
    VkSemaphore copied[LS_VK_MAX_SWAPCHAIN_IMAGES];
} ls_vk_swapchain;

// Acquires an image and records the copy. A minimised window has none, and then nothing is shown.
bool ls_vk_record_present(ls_driver *driver, ls_batch *batch, const ls_image *picture, bool vsync,
                          ls_error *error);

// After the batch has been submitted.
bool ls_vk_present(ls_driver *driver, ls_batch *batch, ls_error *error);

void ls_vk_destroy_swapchain(ls_driver *driver);
