#include "shader/capabilities.h"

#include "base/text.h"
#include "shader/spirv.h"
#include "shader/spirv_names.h"

#include <string.h>

#define ROW(capability, feature)                                                                   \
    { SpvCapability##capability, feature }
#define SHADER(capability) ROW(capability, "shader" #capability)

static const struct capability_row {
    SpvCapability capability;
    const char *feature;
} capabilities[] = {
    ROW(Matrix, NULL),
    ROW(Shader, NULL),
    ROW(Sampled1D, NULL),
    ROW(Image1D, NULL),
    ROW(SampledBuffer, NULL),
    ROW(ImageBuffer, NULL),
    ROW(StorageImageReadWithoutFormat, NULL), // these two depend on the format that is bound
    ROW(StorageImageWriteWithoutFormat, NULL),
    ROW(ImageQuery, NULL),
    ROW(DerivativeControl, NULL),
    ROW(DeviceGroup, NULL),
    ROW(InputAttachment, NULL), // reflection refuses one that is used
    ROW(GroupNonUniform, "subgroup.basic"),
    ROW(GroupNonUniformVote, "subgroup.vote"),
    ROW(GroupNonUniformArithmetic, "subgroup.arithmetic"),
    ROW(GroupNonUniformBallot, "subgroup.ballot"),
    ROW(GroupNonUniformShuffle, "subgroup.shuffle"),
    ROW(GroupNonUniformShuffleRelative, "subgroup.shuffleRelative"),
    ROW(GroupNonUniformClustered, "subgroup.clustered"),
    ROW(GroupNonUniformQuad, "subgroup.quad"),
    SHADER(Float16),
    SHADER(Float64),
    SHADER(Int8),
    SHADER(Int16),
    SHADER(Int64),
    SHADER(ClipDistance),
    SHADER(CullDistance),
    SHADER(ImageGatherExtended),
    SHADER(StorageImageExtendedFormats),
    SHADER(StorageImageMultisample),
    SHADER(DrawParameters),
    SHADER(DemoteToHelperInvocation),
    SHADER(UniformBufferArrayDynamicIndexing),
    SHADER(SampledImageArrayDynamicIndexing),
    SHADER(StorageBufferArrayDynamicIndexing),
    SHADER(StorageImageArrayDynamicIndexing),
    SHADER(UniformTexelBufferArrayDynamicIndexing),
    SHADER(StorageTexelBufferArrayDynamicIndexing),
    SHADER(UniformBufferArrayNonUniformIndexing),
    SHADER(SampledImageArrayNonUniformIndexing),
    SHADER(StorageBufferArrayNonUniformIndexing),
    SHADER(StorageImageArrayNonUniformIndexing),
    SHADER(UniformTexelBufferArrayNonUniformIndexing),
    SHADER(StorageTexelBufferArrayNonUniformIndexing),
    ROW(SampleRateShading, "sampleRateShading"),
    ROW(StorageBuffer16BitAccess, "storageBuffer16BitAccess"),
    ROW(UniformAndStorageBuffer16BitAccess, "uniformAndStorageBuffer16BitAccess"),
    ROW(StoragePushConstant16, "storagePushConstant16"),
    ROW(StorageInputOutput16, "storageInputOutput16"),
    ROW(StorageBuffer8BitAccess, "storageBuffer8BitAccess"),
    ROW(UniformAndStorageBuffer8BitAccess, "uniformAndStorageBuffer8BitAccess"),
    ROW(StoragePushConstant8, "storagePushConstant8"),
    ROW(VariablePointers, "variablePointers"),
    ROW(VariablePointersStorageBuffer, "variablePointersStorageBuffer"),
    ROW(PhysicalStorageBufferAddresses, "bufferDeviceAddress"),
    ROW(WorkgroupMemoryExplicitLayoutKHR, "workgroupMemoryExplicitLayout"),
    ROW(WorkgroupMemoryExplicitLayout8BitAccessKHR, "workgroupMemoryExplicitLayout8BitAccess"),
    ROW(WorkgroupMemoryExplicitLayout16BitAccessKHR, "workgroupMemoryExplicitLayout16BitAccess"),
    ROW(VulkanMemoryModel, "vulkanMemoryModel"),
    ROW(VulkanMemoryModelDeviceScope, "vulkanMemoryModelDeviceScope"),
    ROW(Geometry, "geometryShader"),
    ROW(GeometryPointSize, "shaderTessellationAndGeometryPointSize"),
    ROW(InterpolationFunction, "sampleRateShading"),
    ROW(ImageMSArray, "shaderStorageImageMultisample"),
    ROW(MinLod, "shaderResourceMinLod"),
    ROW(MultiView, "multiview"),
    ROW(ShaderLayer, "shaderOutputLayer"),
    ROW(ShaderNonUniform, "descriptorIndexing"),
    ROW(Int64Atomics, NULL), // these three depend on the memory that an atomic reaches
    ROW(DotProduct, "shaderIntegerDotProduct"),
    ROW(DotProductInputAll, "shaderIntegerDotProduct"),
    ROW(DotProductInput4x8Bit, "shaderIntegerDotProduct"),
    ROW(DotProductInput4x8BitPacked, "shaderIntegerDotProduct"),
    ROW(AtomicFloat32AddEXT, NULL),
    ROW(AtomicFloat64AddEXT, NULL),
    ROW(ShaderSMBuiltinsNV, "shaderSMBuiltins"),
    ROW(SignedZeroInfNanPreserve, NULL), // these five depend on the width that a mode names
    ROW(DenormPreserve, NULL),
    ROW(DenormFlushToZero, NULL),
    ROW(RoundingModeRTE, NULL),
    ROW(RoundingModeRTZ, NULL),
    // No Vulkan device is opened with the rest. The simulator judges them by their use.
    ROW(AtomicFloat16AddEXT, "shaderBufferFloat16AtomicAdd"),
    ROW(AtomicFloat16MinMaxEXT, "shaderBufferFloat16AtomicMinMax"),
    ROW(AtomicFloat32MinMaxEXT, "shaderBufferFloat32AtomicMinMax"),
    ROW(AtomicFloat64MinMaxEXT, "shaderBufferFloat64AtomicMinMax"),
    ROW(SubgroupBallotKHR, "VK_EXT_shader_subgroup_ballot"),
    ROW(SampledCubeArray, "imageCubeArray"),
    ROW(ImageCubeArray, "imageCubeArray"),
};

// Those that Vulkan 1.3 has taken in, and those of the capabilities above.
static const char *const extensions[] = {
    "SPV_KHR_16bit_storage",
    "SPV_KHR_8bit_storage",
    "SPV_KHR_device_group",
    "SPV_KHR_float_controls",
    "SPV_KHR_integer_dot_product",
    "SPV_KHR_multiview",
    "SPV_KHR_no_integer_wrap_decoration",
    "SPV_KHR_non_semantic_info",
    "SPV_KHR_physical_storage_buffer",
    "SPV_KHR_shader_ballot",
    "SPV_KHR_shader_draw_parameters",
    "SPV_KHR_storage_buffer_storage_class",
    "SPV_KHR_subgroup_uniform_control_flow",
    "SPV_KHR_terminate_invocation",
    "SPV_KHR_variable_pointers",
    "SPV_KHR_vulkan_memory_model",
    "SPV_KHR_workgroup_memory_explicit_layout",
    "SPV_EXT_demote_to_helper_invocation",
    "SPV_EXT_descriptor_indexing",
    "SPV_EXT_physical_storage_buffer",
    "SPV_EXT_shader_atomic_float16_add",
    "SPV_EXT_shader_atomic_float_add",
    "SPV_EXT_shader_atomic_float_min_max",
    "SPV_EXT_shader_viewport_index_layer",
    "SPV_NV_shader_sm_builtins",
    // These only annotate.
    "SPV_GOOGLE_decorate_string",
    "SPV_GOOGLE_hlsl_functionality1",
    "SPV_GOOGLE_user_type",
};

static const struct capability_row *find_row(uint32_t capability) {
    for (size_t i = 0; i < LS_COUNT(capabilities); i++)
        if (capabilities[i].capability == capability)
            return &capabilities[i];
    return NULL;
}

const char *ls_capability_feature(uint32_t capability) {
    const struct capability_row *row = find_row(capability);
    return row ? row->feature : NULL;
}

static bool is_known_extension(const char *name) {
    for (size_t i = 0; i < LS_COUNT(extensions); i++)
        if (strcmp(extensions[i], name) == 0)
            return true;
    return false;
}

// A vendor's set of instructions has its extension's name, and glslang may declare only the set.
static const char *extension_of(const uint32_t *word) {
    if (ls_spirv_opcode(word) == SpvOpExtInstImport && !strncmp((const char *)&word[2], "SPV_", 4))
        return (const char *)&word[2];
    return ls_spirv_opcode(word) == SpvOpExtension ? (const char *)&word[1] : NULL;
}

// Names them all, since the first alone may say little: several extensions share a capability.
bool ls_check_declarations(const ls_shader *shader, ls_error *error) {
    char unknown[400] = "";
    LS_FOR_EACH_INSTRUCTION (word, shader) {
        const char *extension = extension_of(word), *comma = unknown[0] ? ", " : "";
        if (ls_spirv_opcode(word) == SpvOpCapability && !find_row(word[1]))
            ls_text_append(unknown, sizeof unknown, "%sthe capability %s", comma,
                           ls_name_in_spirv(LS_SPIRV_CAPABILITY, word[1]).text);
        else if (extension && !is_known_extension(extension) && !strstr(unknown, extension))
            ls_text_append(unknown, sizeof unknown, "%sthe extension %s", comma, extension);
    }
    if (unknown[0])
        ls_error_set(error, LS_ERROR_UNSUPPORTED, (ls_place){.file = shader->path},
                     "this shader uses what Lockstep does not offer: %s", unknown);
    return !unknown[0];
}
