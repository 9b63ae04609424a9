// Device memory and buffers. Each resource gets an allocation of its own: a lab has tens of them,
// and a driver allows thousands.
#include "vulkan/driver.h"

static int find_memory_type(const VkPhysicalDeviceMemoryProperties *memory, uint32_t allowed,
                            VkMemoryPropertyFlags flags) {
    for (uint32_t i = 0; i < memory->memoryTypeCount; i++)
        if (allowed >> i & 1 && (memory->memoryTypes[i].propertyFlags & flags) == flags)
            return (int)i;
    return -1;
}

bool ls_vk_allocate(ls_driver *driver, VkMemoryRequirements needs, bool mapped, bool is_addressable,
                    const char *label, VkDeviceMemory *memory, ls_error *error) {
    const VkPhysicalDeviceMemoryProperties *types = &driver->adapter->memory;
    VkMemoryPropertyFlags required =
        mapped ? VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT : 0;
    // The host reads uncached memory many times more slowly.
    VkMemoryPropertyFlags preferred =
        mapped ? VK_MEMORY_PROPERTY_HOST_CACHED_BIT : VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
    int type = find_memory_type(types, needs.memoryTypeBits, required | preferred);
    if (type < 0) // Vulkan guarantees this one
        type = find_memory_type(types, needs.memoryTypeBits, required);

    char doing[160];
    snprintf(doing, sizeof doing, "allocate %llu bytes for '%s'", (unsigned long long)needs.size,
             label);
    if (type < 0 || needs.size > driver->adapter->v11.maxMemoryAllocationSize ||
        needs.size > types->memoryHeaps[types->memoryTypes[type].heapIndex].size)
        return ls_vk_check(VK_ERROR_OUT_OF_DEVICE_MEMORY, doing, error);
    VkMemoryAllocateFlagsInfo flags = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
                                       .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
    VkMemoryAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                 .pNext = is_addressable ? &flags : NULL,
                                 .allocationSize = needs.size,
                                 .memoryTypeIndex = (uint32_t)type};
    return ls_vk_check(vkAllocateMemory(driver->device, &info, NULL, memory), doing, error);
}

bool ls_vk_init_buffer(ls_driver *driver, ls_vk_buffer *buffer, size_t size, bool mapped,
                       VkBufferUsageFlags more_usage, const char *label, ls_error *error) {
    VkDevice device = driver->device;
    VkBufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
        .size = size + 1, // Vulkan has no empty buffer or binding, even at a buffer's very end
        .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                 VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                 VK_BUFFER_USAGE_INDEX_BUFFER_BIT | VK_BUFFER_USAGE_VERTEX_BUFFER_BIT |
                 VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT | more_usage,
        // Any queue may use it, with no handing over.
        .sharingMode = driver->adapter->family_count > 1 ? VK_SHARING_MODE_CONCURRENT
                                                         : VK_SHARING_MODE_EXCLUSIVE,
        .queueFamilyIndexCount = driver->adapter->family_count,
        .pQueueFamilyIndices = driver->adapter->families,
    };
    if (!ls_vk_check(vkCreateBuffer(device, &info, NULL, &buffer->handle), "create a buffer",
                     error))
        return false;
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(device, buffer->handle, &needs);
    return ls_vk_allocate(driver, needs, mapped,
                          more_usage & VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT, label,
                          &buffer->memory, error) &&
           ls_vk_check(vkBindBufferMemory(device, buffer->handle, buffer->memory, 0),
                       "give a buffer its memory", error) &&
           (!mapped ||
            ls_vk_check(vkMapMemory(device, buffer->memory, 0, VK_WHOLE_SIZE, 0, &buffer->mapping),
                        "map a buffer", error));
}

void ls_vk_finish_buffer(ls_driver *driver, ls_vk_buffer *buffer) {
    vkDestroyBufferView(driver->device, buffer->texels, NULL);
    vkDestroyBuffer(driver->device, buffer->handle, NULL);
    vkFreeMemory(driver->device, buffer->memory, NULL);
}

// Also notes in the buffer which kinds of texel buffer it can be.
static VkBufferUsageFlags texel_usage(const ls_driver *driver, ls_buffer *buffer) {
    size_t texels = buffer->texel_format ? buffer->size / ls_formats[buffer->texel_format].size : 0;
    if (!texels || texels > driver->adapter->properties.limits.maxTexelBufferElements)
        return 0;
    VkFormatFeatureFlags2 has = ls_vk_format_features(driver, buffer->texel_format).bufferFeatures;
    buffer->needs_format = ls_vk_needs_format(has);
    VkBufferUsageFlags usage = 0;
    if (has & VK_FORMAT_FEATURE_UNIFORM_TEXEL_BUFFER_BIT) {
        usage |= VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT;
        buffer->texel_kinds |= 1U << LS_SLOT_UNIFORM_TEXELS;
    }
    if (has & VK_FORMAT_FEATURE_STORAGE_TEXEL_BUFFER_BIT) {
        usage |= VK_BUFFER_USAGE_STORAGE_TEXEL_BUFFER_BIT;
        buffer->texel_kinds |= 1U << LS_SLOT_STORAGE_TEXELS;
    }
    return usage;
}

bool ls_vk_create_buffer(ls_driver *driver, ls_buffer *buffer, ls_error *error) {
    ls_vk_buffer *native = ls_vk_attach(&buffer->object, sizeof *native, error);
    VkBufferUsageFlags usage = texel_usage(driver, buffer);
    VkBufferUsageFlags by_address =
        buffer->is_addressable ? VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT : 0;
    if (!native || !ls_vk_init_buffer(driver, native, buffer->size, buffer->mapped,
                                      usage | by_address, buffer->object.label, error))
        return false;
    buffer->mapping = native->mapping;
    if (by_address)
        buffer->address = vkGetBufferDeviceAddress(
            driver->device,
            &(VkBufferDeviceAddressInfo){.sType = VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO,
                                         .buffer = native->handle});
    if (!usage)
        return true;
    VkBufferViewCreateInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO,
                                   .buffer = native->handle,
                                   .format = ls_vk_formats[buffer->texel_format],
                                   .range = buffer->size -
                                            buffer->size % ls_formats[buffer->texel_format].size};
    return ls_vk_check(vkCreateBufferView(driver->device, &info, NULL, &native->texels),
                       "create a view", error);
}
