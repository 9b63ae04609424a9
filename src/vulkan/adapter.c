// Asks a physical device what it is and what it can do.
#include "base/text.h"
#include "vulkan/driver.h"

#include <stdlib.h>
#include <string.h>

static bool has_extension(VkPhysicalDevice handle, const char *name) {
    uint32_t count = 0;
    vkEnumerateDeviceExtensionProperties(handle, NULL, &count, NULL);
    VkExtensionProperties *extensions = calloc(count + 1, sizeof *extensions);
    bool found = false;
    if (extensions &&
        vkEnumerateDeviceExtensionProperties(handle, NULL, &count, extensions) >= VK_SUCCESS)
        for (uint32_t i = 0; i < count; i++)
            found |= strcmp(extensions[i].extensionName, name) == 0;
    free(extensions);
    return found;
}

static uint32_t feature_bits(const ls_vk_adapter *adapter) {
    const ls_vk_features *has = &adapter->features;
    const VkPhysicalDeviceFeatures *core = &has->core.features;
    VkSubgroupFeatureFlags operations =
        VK_SUBGROUP_FEATURE_VOTE_BIT | VK_SUBGROUP_FEATURE_BALLOT_BIT |
        VK_SUBGROUP_FEATURE_ARITHMETIC_BIT | VK_SUBGROUP_FEATURE_SHUFFLE_BIT |
        VK_SUBGROUP_FEATURE_SHUFFLE_RELATIVE_BIT;
    const struct {
        ls_feature bit;
        bool present;
    } rows[] = {
        {LS_FEATURE_GEOMETRY_SHADER, core->geometryShader},
        {LS_FEATURE_FLOAT64, core->shaderFloat64},
        {LS_FEATURE_INT64, core->shaderInt64},
        {LS_FEATURE_INT64_ATOMICS, has->v12.shaderBufferInt64Atomics},
        {LS_FEATURE_FLOAT_ATOMICS, has->float_atomics.shaderBufferFloat32AtomicAdd &&
                                       has->float_atomics.shaderSharedFloat32AtomicAdd},
        {LS_FEATURE_SUBGROUP_OPERATIONS,
         (adapter->v11.subgroupSupportedOperations & operations) == operations},
        {LS_FEATURE_POLYGON_MODES, core->fillModeNonSolid},
        {LS_FEATURE_GRAPHICS_STORES,
         core->vertexPipelineStoresAndAtomics && core->fragmentStoresAndAtomics},
        {LS_FEATURE_SM_BUILTINS, has->sm_builtins.shaderSMBuiltins},
        {LS_FEATURE_STATISTICS, core->pipelineStatisticsQuery},
        {LS_FEATURE_TIMESTAMPS, adapter->timestamp_bits > 0},
        {LS_FEATURE_PROVOKING_LAST, has->provoking.provokingVertexLast},
        {LS_FEATURE_FLOAT16, has->v12.shaderFloat16},
        {LS_FEATURE_INT16, core->shaderInt16},
        {LS_FEATURE_INT8, has->v12.shaderInt8},
        {LS_FEATURE_STORAGE16, has->v11.storageBuffer16BitAccess},
        {LS_FEATURE_STORAGE8, has->v12.storageBuffer8BitAccess},
        {LS_FEATURE_BUFFER_REFERENCES, has->v12.bufferDeviceAddress},
        {LS_FEATURE_VARIABLE_POINTERS, has->v11.variablePointers},
        {LS_FEATURE_SHARED_LAYOUT, has->shared_layout.workgroupMemoryExplicitLayout},
    };
    uint32_t bits = 0;
    for (size_t i = 0; i < LS_COUNT(rows); i++)
        bits |= rows[i].present ? rows[i].bit : 0;
    return bits;
}

static ls_device_limits limits_of(const ls_vk_adapter *adapter, uint64_t buffer_bytes) {
    const VkPhysicalDeviceLimits *most = &adapter->properties.limits;
    ls_device_limits limits = {
        .storage_range_bytes = most->maxStorageBufferRange,
        .uniform_range_bytes = most->maxUniformBufferRange,
        .binding_alignment = (uint32_t)LS_MAX(most->minStorageBufferOffsetAlignment,
                                              most->minUniformBufferOffsetAlignment),
        .push_constant_bytes = most->maxPushConstantsSize,
        .shared_memory_bytes = most->maxComputeSharedMemorySize,
        .workgroup_invocations = most->maxComputeWorkGroupInvocations,
        .image_size = most->maxImageDimension2D,
        .sample_counts = most->framebufferColorSampleCounts & most->framebufferDepthSampleCounts &
                         most->framebufferStencilSampleCounts,
    };
    // Any image may be drawn into, through a viewport of its size.
    const uint32_t sides[] = {most->maxFramebufferWidth, most->maxFramebufferHeight,
                              most->maxViewportDimensions[0], most->maxViewportDimensions[1]};
    for (size_t i = 0; i < LS_COUNT(sides); i++)
        limits.image_size = LS_MIN(limits.image_size, sides[i]);
    memcpy(limits.workgroup_size, most->maxComputeWorkGroupSize, sizeof limits.workgroup_size);
    memcpy(limits.workgroup_count, most->maxComputeWorkGroupCount, sizeof limits.workgroup_count);
    for (uint32_t i = 0; i < adapter->memory.memoryHeapCount; i++)
        if (adapter->memory.memoryHeaps[i].flags & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT)
            limits.memory_bytes = LS_MAX(limits.memory_bytes, adapter->memory.memoryHeaps[i].size);
    // Less a page, for the padding that we and the driver add.
    limits.buffer_bytes = LS_MIN(buffer_bytes, limits.memory_bytes) - 4096;
    return limits;
}

#define OWN_LIMIT(own, name, simulated) (double)adapter->properties.limits.name,

bool ls_vk_describe(VkPhysicalDevice handle, bool all_queues, ls_vk_adapter *adapter,
                    ls_device_info *info) {
    *adapter = (ls_vk_adapter){.handle = handle};
    vkGetPhysicalDeviceProperties(handle, &adapter->properties);
    if (adapter->properties.apiVersion < VK_API_VERSION_1_3 ||
        !ls_vk_find_queues(adapter, all_queues))
        return false;

    VkPhysicalDevicePortabilitySubsetPropertiesKHR subset = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PORTABILITY_SUBSET_PROPERTIES_KHR};
    VkPhysicalDeviceVulkan13Properties v13 = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_PROPERTIES,
        .pNext = has_extension(handle, VK_KHR_PORTABILITY_SUBSET_EXTENSION_NAME) ? &subset : NULL};
    VkPhysicalDeviceVulkan12Properties v12 = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_PROPERTIES, .pNext = &v13};
    VkPhysicalDeviceVulkan11Properties v11 = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_PROPERTIES, .pNext = &v12};
    vkGetPhysicalDeviceProperties2(
        handle, &(VkPhysicalDeviceProperties2){
                    .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, .pNext = &v11});
    vkGetPhysicalDeviceMemoryProperties(handle, &adapter->memory);
    bool is_lavapipe = v12.driverID == VK_DRIVER_ID_MESA_LLVMPIPE;
    adapter->faults = is_lavapipe ? ls_vk_lavapipe_faults(v12.driverInfo) : 0;
    v11.pNext = v13.pNext = NULL;
    adapter->v11 = v11;
    adapter->v13 = v13;
    adapter->limits = (ls_limits){{LS_EACH_LIMIT(OWN_LIMIT)}};
    // Despite its name this one binds every pipeline, and lavapipe 22.3 has it lower than its twin.
    uint32_t uniforms = v12.maxDescriptorSetUpdateAfterBindUniformBuffersDynamic;
    if (uniforms && uniforms < adapter->limits.of[LS_LIMIT_DYNAMIC_UNIFORM_BUFFERS])
        adapter->limits.of[LS_LIMIT_DYNAMIC_UNIFORM_BUFFERS] = uniforms;
    adapter->stride_alignment = LS_MAX(subset.minVertexInputBindingStrideAlignment, 1);
    adapter->calibrates_timestamps =
        all_queues && has_extension(handle, VK_EXT_CALIBRATED_TIMESTAMPS_EXTENSION_NAME);

    ls_vk_features offered = {.floats = v12};
    for (size_t i = 0; i < LS_VK_EXTENSION_COUNT; i++)
        offered.extensions |= (uint32_t)has_extension(handle, ls_vk_extensions[i].name) << i;
    ls_vk_assume_whole_of_vulkan(&offered);
    ls_vk_link_features(&offered);
    vkGetPhysicalDeviceFeatures2(handle, &offered.core);
    offered.core.features.depthBounds &= !(adapter->faults & LS_VK_LOSES_BOUNDED);
    adapter->features = ls_vk_keep_used_features(&offered);

    *info = (ls_device_info){
        .kind = adapter->properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU ? LS_DEVICE_CPU
                                                                              : LS_DEVICE_GPU,
        .features = feature_bits(adapter),
        .subgroup_size = v11.subgroupSize,
        .limits = limits_of(adapter, LS_MIN(v11.maxMemoryAllocationSize, v13.maxBufferSize)),
    };
    ls_text_copy(info->name, sizeof info->name, adapter->properties.deviceName);
    // Mesa's device calls itself llvmpipe, but everyone knows the driver as lavapipe.
    ls_text_append(info->driver, sizeof info->driver, "%s%s%s",
                   is_lavapipe ? "lavapipe" : v12.driverName, v12.driverInfo[0] ? ", " : "",
                   v12.driverInfo);
    return true;
}
