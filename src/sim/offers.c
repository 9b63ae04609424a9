// What the simulator implements, by Vulkan's names, and how much of it.
#include "sim/backend.h"

#include <string.h>

static const char *const offered[] = {
    "robustBufferAccess",
    "fullDrawIndexUint32",
    "independentBlend",
    "geometryShader",
    "sampleRateShading",
    "dualSrcBlend",
    "drawIndirectFirstInstance",
    "depthClamp",
    "depthBiasClamp",
    "fillModeNonSolid",
    "depthBounds",
    "largePoints",
    "occlusionQueryPrecise",
    "pipelineStatisticsQuery",
    "vertexPipelineStoresAndAtomics",
    "fragmentStoresAndAtomics",
    "shaderTessellationAndGeometryPointSize",
    "shaderImageGatherExtended",
    "shaderStorageImageExtendedFormats",
    "shaderStorageImageMultisample",
    "shaderStorageImageReadWithoutFormat",
    "shaderStorageImageWriteWithoutFormat",
    "shaderUniformBufferArrayDynamicIndexing",
    "shaderSampledImageArrayDynamicIndexing",
    "shaderStorageBufferArrayDynamicIndexing",
    "shaderStorageImageArrayDynamicIndexing",
    "shaderUniformTexelBufferArrayDynamicIndexing",
    "shaderStorageTexelBufferArrayDynamicIndexing",
    "shaderClipDistance",
    "shaderCullDistance",
    "shaderFloat64",
    "shaderInt64",
    "shaderFloat16",
    "shaderInt16",
    "shaderInt8",
    "storageBuffer16BitAccess",
    "uniformAndStorageBuffer16BitAccess",
    "storagePushConstant16",
    "storageBuffer8BitAccess",
    "uniformAndStorageBuffer8BitAccess",
    "storagePushConstant8",
    "shaderSubgroupExtendedTypes",
    "bufferDeviceAddress",
    "variablePointers",
    "variablePointersStorageBuffer",
    "workgroupMemoryExplicitLayout",
    "workgroupMemoryExplicitLayoutScalarBlockLayout",
    "workgroupMemoryExplicitLayout8BitAccess",
    "workgroupMemoryExplicitLayout16BitAccess",
    "shaderDrawParameters",
    "samplerMirrorClampToEdge",
    "shaderBufferInt64Atomics",
    "shaderSharedInt64Atomics",
    "scalarBlockLayout",
    "uniformBufferStandardLayout",
    "vulkanMemoryModel",
    "vulkanMemoryModelDeviceScope",
    "subgroupBroadcastDynamicId",
    "robustImageAccess",
    "shaderDemoteToHelperInvocation",
    "shaderTerminateInvocation",
    "subgroupSizeControl",
    "computeFullSubgroups",
    "shaderZeroInitializeWorkgroupMemory",
    "shaderBufferFloat32Atomics",
    "shaderBufferFloat32AtomicAdd",
    "shaderSharedFloat32Atomics",
    "shaderSharedFloat32AtomicAdd",
    "shaderSMBuiltins",
    "indexTypeUint8",
    "depthClampZeroOne",
    "subgroup.basic",
    "subgroup.vote",
    "subgroup.arithmetic",
    "subgroup.ballot",
    "subgroup.shuffle",
    "subgroup.shuffleRelative",
    "subgroup.clustered",
    "subgroup.quad",
    "subgroup.vertex",
    "subgroup.geometry",
    "subgroup.fragment",
    "subgroup.compute",
    "VK_EXT_depth_clamp_zero_one",
    "VK_EXT_index_type_uint8",
    "VK_EXT_shader_atomic_float",
    "VK_KHR_workgroup_memory_explicit_layout",
    "VK_NV_shader_sm_builtins",
};

bool ls_sim_offers(const ls_driver *driver, const char *name) {
    (void)driver;
    for (size_t i = 0; i < LS_COUNT(offered); i++)
        if (strcmp(offered[i], name) == 0)
            return true;
    return false;
}

#define SIMULATED(own, name, simulated) (simulated),

const ls_limits *ls_sim_limits(const ls_driver *driver) {
    (void)driver;
    static const ls_limits limits = {{LS_EACH_LIMIT(SIMULATED)}};
    return &limits;
}
