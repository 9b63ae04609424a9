// Showing an image in the window. The swapchain's own images never leave this file: the picture is
// an ordinary image, copied into whichever of them is free.
#pragma once

#include "vulkan/batch.h"

// Acquires an image and records the copy. A minimised window has none, and then nothing is shown.
bool ls_vk_record_present(ls_driver *driver, ls_batch *batch, const ls_image *picture, bool vsync,
                          ls_error *error);

// After the batch has been submitted.
bool ls_vk_present(ls_driver *driver, ls_batch *batch, ls_error *error);

void ls_vk_destroy_swapchain(ls_driver *driver, const ls_vk_swapchain *swapchain);
