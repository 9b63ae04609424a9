// Which of Vulkan's features we turn on: all that the device has, except those that would need more
// of us, such as tessellation, sparse memory, layered images and compressed formats.
#include "vulkan/driver.h"

#include <string.h>

#define AT(member) offsetof(ls_vk_features, member)
#define IN(group, member)                                                                          \
    { #member, AT(group.member) } // NOLINT(bugprone-macro-parentheses)
#define CORE(member) IN(core.features, member)
#define EACH_WIDTH(stem)                                                                           \
    IN(floats, stem##Float16), IN(floats, stem##Float32), IN(floats, stem##Float64)

static const struct {
    const char *name;
    size_t offset;
} wanted[] = {
    CORE(robustBufferAccess), // without it, a stray write can end the process on a CPU driver
    CORE(fullDrawIndexUint32),
    CORE(independentBlend),
    CORE(geometryShader),
    CORE(sampleRateShading),
    CORE(dualSrcBlend),
    CORE(multiDrawIndirect),
    CORE(drawIndirectFirstInstance),
    CORE(depthClamp),
    CORE(depthBiasClamp),
    CORE(fillModeNonSolid),
    CORE(depthBounds),
    CORE(largePoints),
    CORE(alphaToOne),
    CORE(multiViewport),
    CORE(samplerAnisotropy),
    CORE(occlusionQueryPrecise),
    CORE(pipelineStatisticsQuery),
    CORE(vertexPipelineStoresAndAtomics),
    CORE(fragmentStoresAndAtomics),
    CORE(shaderTessellationAndGeometryPointSize),
    CORE(shaderImageGatherExtended),
    CORE(shaderStorageImageExtendedFormats),
    CORE(shaderStorageImageMultisample),
    CORE(shaderStorageImageReadWithoutFormat),
    CORE(shaderStorageImageWriteWithoutFormat),
    CORE(shaderUniformBufferArrayDynamicIndexing),
    CORE(shaderSampledImageArrayDynamicIndexing),
    CORE(shaderStorageBufferArrayDynamicIndexing),
    CORE(shaderStorageImageArrayDynamicIndexing),
    CORE(shaderClipDistance),
    CORE(shaderCullDistance),
    CORE(shaderFloat64),
    CORE(shaderInt64),
    CORE(shaderInt16),
    CORE(shaderResourceMinLod),
    CORE(variableMultisampleRate),
    CORE(inheritedQueries),
    IN(v11, storageBuffer16BitAccess),
    IN(v11, uniformAndStorageBuffer16BitAccess),
    IN(v11, storagePushConstant16),
    IN(v11, storageInputOutput16),
    IN(v11, multiview),
    IN(v11, variablePointersStorageBuffer),
    IN(v11, variablePointers),
    IN(v11, shaderDrawParameters),
    IN(v12, samplerMirrorClampToEdge),
    IN(v12, storageBuffer8BitAccess),
    IN(v12, uniformAndStorageBuffer8BitAccess),
    IN(v12, storagePushConstant8),
    IN(v12, shaderBufferInt64Atomics),
    IN(v12, shaderSharedInt64Atomics),
    IN(v12, shaderFloat16),
    IN(v12, shaderInt8),
    IN(v12, descriptorIndexing),
    IN(v12, shaderUniformTexelBufferArrayDynamicIndexing),
    IN(v12, shaderStorageTexelBufferArrayDynamicIndexing),
    IN(v12, shaderUniformBufferArrayNonUniformIndexing),
    IN(v12, shaderSampledImageArrayNonUniformIndexing),
    IN(v12, shaderStorageBufferArrayNonUniformIndexing),
    IN(v12, shaderStorageImageArrayNonUniformIndexing),
    IN(v12, shaderUniformTexelBufferArrayNonUniformIndexing),
    IN(v12, shaderStorageTexelBufferArrayNonUniformIndexing),
    IN(v12, scalarBlockLayout),
    IN(v12, uniformBufferStandardLayout),
    IN(v12, shaderSubgroupExtendedTypes),
    IN(v12, hostQueryReset),
    IN(v12, timelineSemaphore),
    IN(v12, bufferDeviceAddress),
    IN(v12, vulkanMemoryModel),
    IN(v12, vulkanMemoryModelDeviceScope),
    IN(v12, vulkanMemoryModelAvailabilityVisibilityChains),
    IN(v12, shaderOutputViewportIndex),
    IN(v12, shaderOutputLayer),
    IN(v12, subgroupBroadcastDynamicId),
    IN(v13, robustImageAccess),
    IN(v13, shaderDemoteToHelperInvocation),
    IN(v13, shaderTerminateInvocation),
    IN(v13, subgroupSizeControl),
    IN(v13, computeFullSubgroups),
    IN(v13, synchronization2),
    IN(v13, shaderZeroInitializeWorkgroupMemory),
    IN(v13, dynamicRendering),
    IN(v13, shaderIntegerDotProduct),
    IN(v13, maintenance4), // for LocalSizeId
    IN(float_atomics, shaderBufferFloat32Atomics),
    IN(float_atomics, shaderBufferFloat32AtomicAdd),
    IN(float_atomics, shaderBufferFloat64Atomics),
    IN(float_atomics, shaderBufferFloat64AtomicAdd),
    IN(float_atomics, shaderSharedFloat32Atomics),
    IN(float_atomics, shaderSharedFloat32AtomicAdd),
    IN(float_atomics, shaderSharedFloat64Atomics),
    IN(float_atomics, shaderSharedFloat64AtomicAdd),
    IN(float_atomics, shaderImageFloat32Atomics),
    IN(float_atomics, shaderImageFloat32AtomicAdd),
    IN(sm_builtins, shaderSMBuiltins),
    IN(byte_indices, indexTypeUint8),
    IN(depth_clamp, depthClampZeroOne),
    IN(statistics, pipelineExecutableInfo),
    IN(provoking, provokingVertexLast),
    IN(shared_layout, workgroupMemoryExplicitLayout),
    IN(shared_layout, workgroupMemoryExplicitLayoutScalarBlockLayout),
    IN(shared_layout, workgroupMemoryExplicitLayout8BitAccess),
    IN(shared_layout, workgroupMemoryExplicitLayout16BitAccess),
    IN(portability, constantAlphaColorBlendFactors),
    IN(portability, mutableComparisonSamplers),
    IN(portability, pointPolygons),
    IN(portability, separateStencilMaskRef),
    IN(portability, shaderSampleRateInterpolationFunctions),
    IN(portability, triangleFans),
    IN(portability, vertexAttributeAccessBeyondStride),
    EACH_WIDTH(shaderSignedZeroInfNanPreserve),
    EACH_WIDTH(shaderDenormPreserve),
    EACH_WIDTH(shaderDenormFlushToZero),
    EACH_WIDTH(shaderRoundingModeRTE),
    EACH_WIDTH(shaderRoundingModeRTZ),
};

const ls_vk_extension ls_vk_extensions[LS_VK_EXTENSION_COUNT] = {
    {VK_EXT_SHADER_ATOMIC_FLOAT_EXTENSION_NAME,
     VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_ATOMIC_FLOAT_FEATURES_EXT, AT(float_atomics)},
    {VK_NV_SHADER_SM_BUILTINS_EXTENSION_NAME,
     VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_SM_BUILTINS_FEATURES_NV, AT(sm_builtins)},
    {VK_EXT_INDEX_TYPE_UINT8_EXTENSION_NAME,
     VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_INDEX_TYPE_UINT8_FEATURES_EXT, AT(byte_indices)},
    {VK_EXT_DEPTH_CLAMP_ZERO_ONE_EXTENSION_NAME,
     VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DEPTH_CLAMP_ZERO_ONE_FEATURES_EXT, AT(depth_clamp)},
    {VK_KHR_PIPELINE_EXECUTABLE_PROPERTIES_EXTENSION_NAME,
     VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PIPELINE_EXECUTABLE_PROPERTIES_FEATURES_KHR, AT(statistics)},
    {VK_EXT_PROVOKING_VERTEX_EXTENSION_NAME,
     VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROVOKING_VERTEX_FEATURES_EXT, AT(provoking)},
    {VK_KHR_WORKGROUP_MEMORY_EXPLICIT_LAYOUT_EXTENSION_NAME,
     VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_WORKGROUP_MEMORY_EXPLICIT_LAYOUT_FEATURES_KHR,
     AT(shared_layout)},
    {VK_KHR_PORTABILITY_SUBSET_EXTENSION_NAME,
     VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PORTABILITY_SUBSET_FEATURES_KHR, AT(portability)},
};

void ls_vk_link_features(ls_vk_features *features) {
    features->core.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2;
    features->v11.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES;
    features->v12.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES;
    features->v13.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES;
    features->core.pNext = &features->v11;
    features->v11.pNext = &features->v12;
    features->v12.pNext = &features->v13;
    for (size_t i = 0; i < LS_VK_EXTENSION_COUNT; i++) {
        if (!(features->extensions >> i & 1))
            continue;
        VkBaseOutStructure head = {ls_vk_extensions[i].type, features->v13.pNext};
        features->v13.pNext =
            memcpy((char *)features + ls_vk_extensions[i].offset, &head, sizeof head);
    }
}

static VkBool32 feature_at(const ls_vk_features *features, size_t offset) {
    return *(const VkBool32 *)((const char *)features + offset);
}

void ls_vk_assume_whole_of_vulkan(ls_vk_features *features) {
    for (size_t i = 0; i < LS_COUNT(wanted); i++)
        if (wanted[i].offset - AT(portability) < sizeof features->portability)
            *(VkBool32 *)((char *)features + wanted[i].offset) = VK_TRUE;
}

ls_vk_features ls_vk_keep_used_features(const ls_vk_features *offered) {
    ls_vk_features kept = {.floats = offered->floats, .extensions = offered->extensions};
    for (size_t i = 0; i < LS_COUNT(wanted); i++)
        *(VkBool32 *)((char *)&kept + wanted[i].offset) = feature_at(offered, wanted[i].offset);
    return kept;
}

static bool has_subgroups(const ls_vk_adapter *adapter, const char *name) {
    // Both in the order of Vulkan's bits. We have no tessellation.
    static const char *const operations[] = {
        "basic", "vote", "arithmetic", "ballot", "shuffle", "shuffleRelative", "clustered", "quad"};
    static const char *const stages[] = {"vertex", NULL, NULL, "geometry", "fragment", "compute"};
    for (size_t bit = 0; bit < LS_COUNT(operations); bit++)
        if (strcmp(operations[bit], name) == 0)
            return adapter->v11.subgroupSupportedOperations >> bit & 1;
    for (size_t bit = 0; bit < LS_COUNT(stages); bit++)
        if (stages[bit] && strcmp(stages[bit], name) == 0)
            return adapter->v11.subgroupSupportedStages >> bit & 1;
    return false;
}

bool ls_vk_has(const ls_vk_adapter *adapter, const char *name) {
    static const char subgroup[] = "subgroup.";
    if (strncmp(name, subgroup, strlen(subgroup)) == 0)
        return has_subgroups(adapter, name + strlen(subgroup));
    for (size_t i = 0; i < LS_VK_EXTENSION_COUNT; i++)
        if (strcmp(ls_vk_extensions[i].name, name) == 0)
            return adapter->features.extensions >> i & 1;
    for (size_t i = 0; i < LS_COUNT(wanted); i++)
        if (strcmp(wanted[i].name, name) == 0)
            return feature_at(&adapter->features, wanted[i].offset);
    return false;
}
