// The logical device, and the extensions that it is opened with.
#include "vulkan/driver.h"
#include "vulkan/loop_guard.h"
#include "vulkan/swapchain.h"

static bool create_device(ls_driver *driver, ls_error *error) {
    const ls_vk_adapter *adapter = driver->adapter;
    ls_vk_features features = adapter->features;
    ls_vk_link_features(&features);

    const char *extensions[LS_VK_EXTENSION_COUNT + 2];
    uint32_t extension_count = 0;
    if (driver->surface)
        extensions[extension_count++] = VK_KHR_SWAPCHAIN_EXTENSION_NAME;
    for (size_t i = 0; i < LS_VK_EXTENSION_COUNT; i++)
        if (features.extensions >> i & 1)
            extensions[extension_count++] = ls_vk_extensions[i].name;
    if (adapter->calibrates_timestamps) // it promises one clock for all queues
        extensions[extension_count++] = VK_EXT_CALIBRATED_TIMESTAMPS_EXTENSION_NAME;

    VkDeviceQueueCreateInfo queues[LS_QUEUE_COUNT];
    ls_vk_request_queues(adapter, queues);
    VkDeviceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                               .pNext = &features.core,
                               .queueCreateInfoCount = adapter->family_count,
                               .pQueueCreateInfos = queues,
                               .enabledExtensionCount = extension_count,
                               .ppEnabledExtensionNames = extensions};
    return ls_vk_check(vkCreateDevice(adapter->handle, &info, NULL, &driver->device),
                       "open the device", error);
}

bool ls_vk_open(ls_driver *driver, size_t index, ls_error *error) {
    driver->adapter = &driver->adapters[index];
    return create_device(driver, error) && ls_vk_init_queues(driver, error) &&
           ls_vk_init_loop_guard(driver, error);
}

void ls_vk_close(ls_driver *driver) {
    if (!driver->device)
        return;
    vkDeviceWaitIdle(driver->device);
    ls_vk_destroy_swapchain(driver, &driver->swapchain);
    ls_vk_destroy_batches(driver);
    vkDestroyDescriptorSetLayout(driver->device, driver->guard_layout, NULL);
    for (size_t i = 0; i < LS_QUEUE_COUNT; i++)
        vkDestroySemaphore(driver->device, driver->queues[i].timeline, NULL);
    vkDestroyDevice(driver->device, NULL);
}
