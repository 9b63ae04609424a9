// The Vulkan instance: loads the drivers, turns on validation, and lists the usable devices.
#include "vulkan/driver.h"

#include <stdlib.h>
#include <string.h>

static const char *const validation_layer = "VK_LAYER_KHRONOS_validation";

static VKAPI_ATTR VkBool32 VKAPI_CALL on_message(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                                 VkDebugUtilsMessageTypeFlagsEXT type,
                                                 const VkDebugUtilsMessengerCallbackDataEXT *data,
                                                 void *user) {
    (void)severity;
    const ls_driver *driver = user;
    if (!(type & VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT))
        driver->on_validation(data->pMessage, driver->user);
    return VK_FALSE;
}

static bool has_instance_extension(const char *name) {
    VkExtensionProperties extensions[128];
    uint32_t count = LS_COUNT(extensions);
    if (vkEnumerateInstanceExtensionProperties(NULL, &count, extensions) < VK_SUCCESS)
        return false;
    for (uint32_t i = 0; i < count; i++)
        if (strcmp(extensions[i].extensionName, name) == 0)
            return true;
    return false;
}

static bool fail_without_driver(ls_error *error) {
    (void)LS_FAIL(error, LS_ERROR_UNSUPPORTED, "no Vulkan 1.3 device was found");
    return LS_HINT(error,
                   "install your GPU's Vulkan driver, or Mesa's lavapipe, which needs no GPU "
                   "(package mesa-vulkan-drivers)");
}

static bool check_loader(ls_error *error) {
    uint32_t version = VK_API_VERSION_1_3;
    vkEnumerateInstanceVersion(&version);
    if (version >= VK_API_VERSION_1_3)
        return true;
    (void)LS_FAIL(error, LS_ERROR_UNSUPPORTED, "Vulkan's loader is version 1.%u, and 1.3 is needed",
                  VK_API_VERSION_MINOR(version));
    return LS_HINT(error,
                   "Debian 12, Ubuntu 24.04 and later releases have it, as does the Vulkan SDK");
}

static bool create_instance(ls_driver *driver, const ls_window_system *window, ls_error *error) {
    enum { WINDOW_EXTENSIONS = 5 };
    const char *extensions[WINDOW_EXTENSIONS + 3];
    VkInstanceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
        .pApplicationInfo = &(VkApplicationInfo){.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                                 .pEngineName = "Lockstep",
                                                 .apiVersion = VK_API_VERSION_1_3},
        .ppEnabledLayerNames = &validation_layer,
        .ppEnabledExtensionNames = extensions,
    };
    for (uint32_t i = 0; window && i < LS_MIN(window->extension_count, WINDOW_EXTENSIONS); i++)
        extensions[info.enabledExtensionCount++] = window->extensions[i];
    // MoltenVK is listed only to programs that say they can do without a few features.
    if (has_instance_extension("VK_KHR_portability_enumeration")) {
        extensions[info.enabledExtensionCount++] = "VK_KHR_portability_enumeration";
        info.flags = VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR;
    }
    VkValidationFeatureEnableEXT synchronization =
        VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
    VkValidationFeaturesEXT validation = {.sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
                                          .enabledValidationFeatureCount = 1,
                                          .pEnabledValidationFeatures = &synchronization};
    if (driver->on_validation) {
        info.pNext = &validation;
        info.enabledLayerCount = 1;
        extensions[info.enabledExtensionCount++] = VK_EXT_DEBUG_UTILS_EXTENSION_NAME;
        extensions[info.enabledExtensionCount++] = VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME;
    }
    VkResult result = vkCreateInstance(&info, NULL, &driver->instance);
    if (result == VK_ERROR_INCOMPATIBLE_DRIVER)
        return fail_without_driver(error);
    if (result == VK_ERROR_LAYER_NOT_PRESENT) {
        (void)LS_FAIL(error, LS_ERROR_UNSUPPORTED, "the Khronos validation layer is not installed");
        return LS_HINT(error, "install the package vulkan-validationlayers, or the Vulkan SDK");
    }
    return ls_vk_check(result, "start Vulkan", error);
}

static bool listen_to_validation(ls_driver *driver, ls_error *error) {
    VkDebugUtilsMessengerCreateInfoEXT info = {
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                           VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
        .pfnUserCallback = on_message,
        .pUserData = driver,
    };
    PFN_vkCreateDebugUtilsMessengerEXT create =
        (PFN_vkCreateDebugUtilsMessengerEXT)vkGetInstanceProcAddr(driver->instance,
                                                                  "vkCreateDebugUtilsMessengerEXT");
    return ls_vk_check(create(driver->instance, &info, NULL, &driver->messenger),
                       "listen to validation", error);
}

static bool create_surface(ls_driver *driver, const ls_window_system *window, ls_error *error) {
    return window->create_surface(window->user, driver->instance, &driver->surface) ||
           LS_FAIL(error, LS_ERROR_UNSUPPORTED, "no Vulkan driver can draw in this kind of window");
}

static bool can_present(const ls_driver *driver, const ls_vk_adapter *adapter) {
    VkBool32 can = !driver->surface;
    if (driver->surface)
        vkGetPhysicalDeviceSurfaceSupportKHR(adapter->handle, adapter->queues[LS_QUEUE_MAIN].family,
                                             driver->surface, &can);
    return can;
}

static bool find_adapters(ls_driver *driver, ls_error *error) {
    static const VkPhysicalDeviceType fastest_first[] = {
        VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU, VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU,
        VK_PHYSICAL_DEVICE_TYPE_VIRTUAL_GPU,  VK_PHYSICAL_DEVICE_TYPE_OTHER,
        VK_PHYSICAL_DEVICE_TYPE_CPU,
    };
    VkPhysicalDevice handles[LS_VK_MAX_ADAPTERS];
    uint32_t count = LS_COUNT(handles);
    if (vkEnumeratePhysicalDevices(driver->instance, &count, handles) < VK_SUCCESS)
        count = 0;
    for (size_t rank = 0; rank < LS_COUNT(fastest_first); rank++)
        for (uint32_t i = 0; i < count; i++) {
            VkPhysicalDeviceProperties properties;
            vkGetPhysicalDeviceProperties(handles[i], &properties);
            size_t next = driver->adapter_count;
            if (properties.deviceType == fastest_first[rank] &&
                ls_vk_describe(handles[i], driver->all_queues, &driver->adapters[next],
                               &driver->infos[next]) &&
                can_present(driver, &driver->adapters[next]))
                driver->adapter_count++;
        }
    return driver->adapter_count || fail_without_driver(error);
}

ls_driver *ls_vk_connect(const ls_device_desc *desc, const ls_device_extras *extras,
                         const ls_device_info **infos, size_t *count, ls_error *error) {
    const ls_window_system *window = extras->window;
    ls_driver *driver = calloc(1, sizeof *driver);
    if (!driver) {
        (void)LS_FAIL_MEMORY(error);
        return NULL;
    }
    driver->on_validation = desc->on_validation;
    driver->user = desc->user;
    driver->all_queues = desc->all_queues;
    if (!check_loader(error) || !create_instance(driver, window, error) ||
        (window && !create_surface(driver, window, error)) ||
        (driver->on_validation && !listen_to_validation(driver, error)) ||
        !find_adapters(driver, error)) {
        ls_vk_disconnect(driver);
        return NULL;
    }
    *infos = driver->infos;
    *count = driver->adapter_count;
    return driver;
}

void ls_vk_disconnect(ls_driver *driver) {
    ls_vk_close(driver);
    if (driver->surface)
        vkDestroySurfaceKHR(driver->instance, driver->surface, NULL);
    if (driver->messenger) {
        PFN_vkDestroyDebugUtilsMessengerEXT destroy =
            (PFN_vkDestroyDebugUtilsMessengerEXT)vkGetInstanceProcAddr(
                driver->instance, "vkDestroyDebugUtilsMessengerEXT");
        destroy(driver->instance, driver->messenger, NULL);
    }
    vkDestroyInstance(driver->instance, NULL);
    free(driver);
}
