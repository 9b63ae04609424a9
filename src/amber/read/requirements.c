// DEVICE_FEATURE and its like. What a device lacks skips a script, so a misspelt feature must be an
// error: it would be skipped everywhere, and nobody would know.
#include "amber/read/reader.h"
#include "base/text.h"

#include <string.h>

enum { TYPO_DISTANCE = 2 };

// clang-format off
static const char *const features[] = {
    // Vulkan 1.0
    "robustBufferAccess", "fullDrawIndexUint32", "imageCubeArray", "independentBlend",
    "geometryShader", "tessellationShader", "sampleRateShading", "dualSrcBlend", "logicOp",
    "multiDrawIndirect", "drawIndirectFirstInstance", "depthClamp", "depthBiasClamp",
    "fillModeNonSolid", "depthBounds", "wideLines", "largePoints", "alphaToOne", "multiViewport",
    "samplerAnisotropy", "textureCompressionETC2", "textureCompressionASTC_LDR",
    "textureCompressionBC", "occlusionQueryPrecise", "pipelineStatisticsQuery",
    "vertexPipelineStoresAndAtomics", "fragmentStoresAndAtomics",
    "shaderTessellationAndGeometryPointSize", "shaderImageGatherExtended",
    "shaderStorageImageExtendedFormats", "shaderStorageImageMultisample",
    "shaderStorageImageReadWithoutFormat", "shaderStorageImageWriteWithoutFormat",
    "shaderUniformBufferArrayDynamicIndexing", "shaderSampledImageArrayDynamicIndexing",
    "shaderStorageBufferArrayDynamicIndexing", "shaderStorageImageArrayDynamicIndexing",
    "shaderClipDistance", "shaderCullDistance", "shaderFloat64", "shaderInt64", "shaderInt16",
    "shaderResourceResidency", "shaderResourceMinLod", "sparseBinding", "sparseResidencyBuffer",
    "sparseResidencyImage2D", "sparseResidencyImage3D", "sparseResidency2Samples",
    "sparseResidency4Samples", "sparseResidency8Samples", "sparseResidency16Samples",
    "sparseResidencyAliased", "variableMultisampleRate", "inheritedQueries",
    // 1.1
    "storageBuffer16BitAccess", "uniformAndStorageBuffer16BitAccess", "storagePushConstant16",
    "storageInputOutput16", "multiview", "multiviewGeometryShader", "multiviewTessellationShader",
    "variablePointersStorageBuffer", "variablePointers", "protectedMemory",
    "samplerYcbcrConversion", "shaderDrawParameters",
    // 1.2
    "samplerMirrorClampToEdge", "drawIndirectCount", "storageBuffer8BitAccess",
    "uniformAndStorageBuffer8BitAccess", "storagePushConstant8", "shaderBufferInt64Atomics",
    "shaderSharedInt64Atomics", "shaderFloat16", "shaderInt8", "descriptorIndexing",
    "shaderInputAttachmentArrayDynamicIndexing", "shaderUniformTexelBufferArrayDynamicIndexing",
    "shaderStorageTexelBufferArrayDynamicIndexing", "shaderUniformBufferArrayNonUniformIndexing",
    "shaderSampledImageArrayNonUniformIndexing", "shaderStorageBufferArrayNonUniformIndexing",
    "shaderStorageImageArrayNonUniformIndexing", "shaderInputAttachmentArrayNonUniformIndexing",
    "shaderUniformTexelBufferArrayNonUniformIndexing",
    "shaderStorageTexelBufferArrayNonUniformIndexing",
    "descriptorBindingUniformBufferUpdateAfterBind", "descriptorBindingSampledImageUpdateAfterBind",
    "descriptorBindingStorageImageUpdateAfterBind", "descriptorBindingStorageBufferUpdateAfterBind",
    "descriptorBindingUniformTexelBufferUpdateAfterBind",
    "descriptorBindingStorageTexelBufferUpdateAfterBind",
    "descriptorBindingUpdateUnusedWhilePending", "descriptorBindingPartiallyBound",
    "descriptorBindingVariableDescriptorCount", "runtimeDescriptorArray", "samplerFilterMinmax",
    "scalarBlockLayout", "imagelessFramebuffer", "uniformBufferStandardLayout",
    "shaderSubgroupExtendedTypes", "separateDepthStencilLayouts", "hostQueryReset",
    "timelineSemaphore", "bufferDeviceAddress", "bufferDeviceAddressCaptureReplay",
    "bufferDeviceAddressMultiDevice", "vulkanMemoryModel", "vulkanMemoryModelDeviceScope",
    "vulkanMemoryModelAvailabilityVisibilityChains", "shaderOutputViewportIndex",
    "shaderOutputLayer", "subgroupBroadcastDynamicId",
    // 1.3
    "robustImageAccess", "inlineUniformBlock", "descriptorBindingInlineUniformBlockUpdateAfterBind",
    "pipelineCreationCacheControl", "privateData", "shaderDemoteToHelperInvocation",
    "shaderTerminateInvocation", "subgroupSizeControl", "computeFullSubgroups", "synchronization2",
    "textureCompressionASTC_HDR", "shaderZeroInitializeWorkgroupMemory", "dynamicRendering",
    "shaderIntegerDotProduct", "maintenance4",
    // Extensions that Lockstep uses, with their look-alikes
    "shaderBufferFloat32Atomics", "shaderBufferFloat32AtomicAdd", "shaderBufferFloat64Atomics",
    "shaderBufferFloat64AtomicAdd", "shaderSharedFloat32Atomics", "shaderSharedFloat32AtomicAdd",
    "shaderSharedFloat64Atomics", "shaderSharedFloat64AtomicAdd", "shaderImageFloat32Atomics",
    "shaderImageFloat32AtomicAdd", "sparseImageFloat32Atomics", "sparseImageFloat32AtomicAdd",
    "shaderBufferFloat16Atomics", "shaderBufferFloat16AtomicAdd", "shaderBufferFloat16AtomicMinMax",
    "shaderBufferFloat32AtomicMinMax", "shaderBufferFloat64AtomicMinMax",
    "shaderSharedFloat16Atomics", "shaderSharedFloat16AtomicAdd", "shaderSharedFloat16AtomicMinMax",
    "shaderSharedFloat32AtomicMinMax", "shaderSharedFloat64AtomicMinMax",
    "shaderImageFloat32AtomicMinMax", "sparseImageFloat32AtomicMinMax", "shaderImageInt64Atomics",
    "sparseImageInt64Atomics", "shaderSMBuiltins", "indexTypeUint8", "depthClampZeroOne",
    "pipelineExecutableInfo", "robustBufferAccess2", "robustImageAccess2", "nullDescriptor",
    "workgroupMemoryExplicitLayout", "workgroupMemoryExplicitLayoutScalarBlockLayout",
    "workgroupMemoryExplicitLayout8BitAccess", "workgroupMemoryExplicitLayout16BitAccess",
    "maintenance5", "maintenance6", "maintenance7", "maintenance8", "maintenance9",
    // Amber's names for what subgroups can do, and where
    "subgroup.basic", "subgroup.vote", "subgroup.arithmetic", "subgroup.ballot", "subgroup.shuffle",
    "subgroup.shuffleRelative", "subgroup.clustered", "subgroup.quad", "subgroup.vertex",
    "subgroup.geometry", "subgroup.fragment", "subgroup.compute",
};
// clang-format on

// New extensions bring new features, and a script names those after their struct. So such a name is
// refused only when it is very like one that is known.
static void check_feature(amber_scanner *scanner, const char *name, bool has_struct) {
    for (size_t i = 0; i < LS_COUNT(features); i++)
        if (strcmp(features[i], name) == 0)
            return;
    ls_suggestion suggestion = {name};
    for (size_t i = 0; i < LS_COUNT(features); i++)
        ls_suggestion_offer(&suggestion, features[i]);
    if (scanner->failed || (has_struct && suggestion.distance > TYPO_DISTANCE))
        return;
    amber_fail(scanner, "Vulkan 1.3 has no feature '%s'", name);
    ls_error_hint(scanner->error,
                  "did you mean '%s'? A feature of an extension is written STRUCT.feature",
                  suggestion.nearest);
}

// A feature may come after the name of the struct that holds it.
void amber_read_requirement(amber_reader *reader, bool is_feature) {
    const char *name = amber_name(&reader->scanner, "a name"), *member = strchr(name, '.');
    if (strstr(name, "essellation"))
        amber_refuse(&reader->scanner, "tessellation");
    if (strstr(name, "rayTracing") || strstr(name, "ray_tracing") || strstr(name, "cceleration"))
        amber_refuse(&reader->scanner, "ray tracing");
    if (member && strncmp(name, "SubgroupSupported", strlen("SubgroupSupported")) == 0)
        name = ls_xasprintf(reader->arena, "subgroup%s", member);
    else if (member)
        name = member + 1;
    if (reader->script->requirements.count >= AMBER_NAME_LIMIT)
        amber_fail(&reader->scanner, "more requirements than the limit of %d", AMBER_NAME_LIMIT);
    if (is_feature)
        check_feature(&reader->scanner, name, member != NULL);
    *LS_XAPPEND(reader->arena, &reader->script->requirements) =
        (amber_named){name, reader->scanner.place};
}
