// A Vulkan driver that passes all work to lavapipe, and describes it as a lesser device. The
// validation layer believes the description, so it reports whatever such a device would forbid.
//
// LOCKSTEP_TEST_TRAITS says how it differs, in any number of these words:
//   gpu              it calls itself an integrated GPU, and so comes before lavapipe
//   no-doubles       as Intel's Iris Xe
//   first-vertex     no provokingVertexLast
//   no-d32s8         as the Raspberry Pi; no-d24s8, as AMD's GPUs
//   least-limits     the least that Vulkan 1.3 requires
//   small-memory     64 MiB, which keeps a benchmark's arrays small
//   portable         VK_KHR_portability_subset, with all of its features; bare-subset, with none
#define VK_ENABLE_BETA_EXTENSIONS
#define VK_NO_PROTOTYPES
#include "driver_faults.h"

#include <vulkan/vulkan.h>

#include <dlfcn.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

// The entry points that are wrapped, each with our function for it.
#define EACH_WRAPPED(X)                                                                            \
    X(vkGetPhysicalDeviceProperties, get_properties)                                               \
    X(vkGetPhysicalDeviceProperties2, get_properties2)                                             \
    X(vkGetPhysicalDeviceMemoryProperties, get_memory)                                             \
    X(vkGetPhysicalDeviceFeatures, get_features)                                                   \
    X(vkGetPhysicalDeviceFeatures2, get_features2)                                                 \
    X(vkGetPhysicalDeviceFormatProperties, get_format)                                             \
    X(vkGetPhysicalDeviceFormatProperties2, get_format2)                                           \
    X(vkGetPhysicalDeviceImageFormatProperties, get_image_format)                                  \
    X(vkEnumerateDeviceExtensionProperties, list_extensions)                                       \
    X(vkCreateDevice, create_device)                                                               \
    X(vkGetDeviceProcAddr, find_for_device)                                                        \
    X(vkCreateComputePipelines, create_compute_pipelines)                                          \
    X(vkDestroyInstance, destroy_instance)

#define DECLARE(name, own) PFN_##name name;

static struct {
    PFN_vkGetInstanceProcAddr find;
    EACH_WRAPPED(DECLARE)
} lavapipe;

static int is(const char *trait) {
    const char *traits = getenv("LOCKSTEP_TEST_TRAITS");
    return traits && strstr(traits, trait);
}

static int has_subset(void) {
    return is("portable") || is("bare-subset");
}

static void *find_struct(const void *chain, VkStructureType type) {
    VkBaseOutStructure *link = (VkBaseOutStructure *)chain;
    while (link && link->sType != type)
        link = link->pNext;
    return link;
}

static void lower_limits(VkPhysicalDeviceLimits *to) {
    to->maxImageDimension1D = to->maxImageDimension2D = to->maxImageDimensionCube = 4096;
    to->maxFramebufferWidth = to->maxFramebufferHeight = 4096;
    to->maxViewportDimensions[0] = to->maxViewportDimensions[1] = 4096;
    to->viewportBoundsRange[0] = -8192, to->viewportBoundsRange[1] = 8191;
    to->maxImageDimension3D = to->maxImageArrayLayers = to->maxFramebufferLayers = 256;
    to->maxTexelBufferElements = 65536;
    to->maxUniformBufferRange = to->maxComputeSharedMemorySize = 16384;
    to->maxStorageBufferRange = 1 << 27;
    to->minUniformBufferOffsetAlignment = to->minStorageBufferOffsetAlignment = 256;
    to->maxPushConstantsSize = to->maxPerStageResources = 128;
    to->maxMemoryAllocationCount = 4096, to->maxSamplerAllocationCount = 4000;
    to->maxBoundDescriptorSets = 4;
    to->maxPerStageDescriptorSamplers = to->maxPerStageDescriptorSampledImages = 16;
    to->maxPerStageDescriptorStorageBuffers = to->maxPerStageDescriptorStorageImages = 4;
    to->maxPerStageDescriptorUniformBuffers = 12;
    to->maxDescriptorSetSamplers = to->maxDescriptorSetSampledImages = 96;
    to->maxDescriptorSetStorageBuffers = to->maxDescriptorSetStorageImages = 24;
    to->maxDescriptorSetUniformBuffers = 72, to->maxDescriptorSetUniformBuffersDynamic = 8;
    to->maxVertexInputAttributes = to->maxVertexInputBindings = 16;
    to->maxVertexOutputComponents = to->maxFragmentInputComponents = 64;
    to->maxGeometryInputComponents = to->maxGeometryOutputComponents = 64;
    to->maxGeometryShaderInvocations = 32, to->maxGeometryOutputVertices = 256;
    to->maxGeometryTotalOutputComponents = 1024;
    to->maxColorAttachments = to->maxFragmentOutputAttachments = 4;
    to->maxFragmentCombinedOutputResources = 4, to->maxFragmentDualSrcAttachments = 1;
    to->maxComputeWorkGroupInvocations = 128;
    memcpy(to->maxComputeWorkGroupSize, (uint32_t[]){128, 128, 64}, sizeof(uint32_t[3]));
    memcpy(to->maxComputeWorkGroupCount, (uint32_t[]){65535, 65535, 65535}, sizeof(uint32_t[3]));
    to->minTexelOffset = to->minTexelGatherOffset = -8;
    to->maxTexelOffset = to->maxTexelGatherOffset = 7;
    to->maxClipDistances = to->maxCullDistances = to->maxCombinedClipAndCullDistances = 8;
}

static void get_properties(VkPhysicalDevice device, VkPhysicalDeviceProperties *properties) {
    lavapipe.vkGetPhysicalDeviceProperties(device, properties);
    fail_if_asked("listing");
    strcpy(properties->deviceName, "Other");
    if (is("gpu"))
        properties->deviceType = VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU;
    if (is("least-limits"))
        lower_limits(&properties->limits);
}

static void get_properties2(VkPhysicalDevice device, VkPhysicalDeviceProperties2 *properties) {
    lavapipe.vkGetPhysicalDeviceProperties2(device, properties);
    get_properties(device, &properties->properties);
    VkPhysicalDevicePortabilitySubsetPropertiesKHR *subset = find_struct(
        properties, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PORTABILITY_SUBSET_PROPERTIES_KHR);
    VkPhysicalDeviceVulkan11Properties *v11 =
        find_struct(properties, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_PROPERTIES);
    if (v11 && is("least-limits"))
        v11->subgroupSupportedStages = VK_SHADER_STAGE_COMPUTE_BIT;
    if (subset)
        subset->minVertexInputBindingStrideAlignment = 4;
}

static void get_memory(VkPhysicalDevice device, VkPhysicalDeviceMemoryProperties *memory) {
    lavapipe.vkGetPhysicalDeviceMemoryProperties(device, memory);
    if (is("small-memory"))
        memory->memoryHeaps[0].size = 64 << 20;
}

static void get_features(VkPhysicalDevice device, VkPhysicalDeviceFeatures *features) {
    lavapipe.vkGetPhysicalDeviceFeatures(device, features);
    features->shaderFloat64 &= !is("no-doubles");
}

static void get_features2(VkPhysicalDevice device, VkPhysicalDeviceFeatures2 *features) {
    lavapipe.vkGetPhysicalDeviceFeatures2(device, features);
    get_features(device, &features->features);
    VkPhysicalDeviceShaderAtomicFloatFeaturesEXT *atomics =
        find_struct(features, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_ATOMIC_FLOAT_FEATURES_EXT);
    if (atomics && (is("no-doubles") || is("least-limits")))
        atomics->shaderBufferFloat64Atomics = atomics->shaderSharedFloat64Atomics = VK_FALSE;
    VkPhysicalDeviceProvokingVertexFeaturesEXT *provoking =
        find_struct(features, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROVOKING_VERTEX_FEATURES_EXT);
    if (provoking && is("first-vertex"))
        provoking->provokingVertexLast = VK_FALSE;
    typedef VkPhysicalDevicePortabilitySubsetFeaturesKHR subset;
    char *found =
        find_struct(features, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PORTABILITY_SUBSET_FEATURES_KHR);
    for (size_t at = offsetof(subset, constantAlphaColorBlendFactors);
         found && at <= offsetof(subset, vertexAttributeAccessBeyondStride); at += sizeof(VkBool32))
        *(VkBool32 *)(found + at) = is("portable");
}

// A format that the device lacks is answered for as no format.
static VkFormat unless_hidden(VkFormat format) {
    return (format == VK_FORMAT_D32_SFLOAT_S8_UINT && is("no-d32s8")) ||
                   (format == VK_FORMAT_D24_UNORM_S8_UINT && is("no-d24s8"))
               ? VK_FORMAT_UNDEFINED
               : format;
}

static void get_format(VkPhysicalDevice device, VkFormat format, VkFormatProperties *to) {
    lavapipe.vkGetPhysicalDeviceFormatProperties(device, unless_hidden(format), to);
}

static void get_format2(VkPhysicalDevice device, VkFormat format, VkFormatProperties2 *to) {
    lavapipe.vkGetPhysicalDeviceFormatProperties2(device, unless_hidden(format), to);
}

static VkResult get_image_format(VkPhysicalDevice device, VkFormat format, VkImageType type,
                                 VkImageTiling tiling, VkImageUsageFlags usage,
                                 VkImageCreateFlags flags, VkImageFormatProperties *to) {
    return unless_hidden(format) ? lavapipe.vkGetPhysicalDeviceImageFormatProperties(
                                       device, format, type, tiling, usage, flags, to)
                                 : VK_ERROR_FORMAT_NOT_SUPPORTED;
}

static VkResult list_extensions(VkPhysicalDevice device, const char *layer, uint32_t *count,
                                VkExtensionProperties *to) {
    uint32_t room = to ? *count : UINT32_MAX;
    VkResult result = lavapipe.vkEnumerateDeviceExtensionProperties(device, layer, count, to);
    if (result != VK_SUCCESS || !has_subset())
        return result;
    if (*count == room)
        return VK_INCOMPLETE;
    if (to)
        to[*count] = (VkExtensionProperties){VK_KHR_PORTABILITY_SUBSET_EXTENSION_NAME, 1};
    ++*count;
    return VK_SUCCESS;
}

static VkResult create_device(VkPhysicalDevice device, const VkDeviceCreateInfo *given,
                              const VkAllocationCallbacks *allocator, VkDevice *made) {
    const VkPhysicalDeviceFeatures2 *wanted =
        find_struct(given, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2);
    if (wanted && wanted->features.shaderFloat64 && is("no-doubles"))
        return VK_ERROR_FEATURE_NOT_PRESENT;
    fail_if_asked("opening");
    const char *names[256];
    VkDeviceCreateInfo info = *given;
    info.ppEnabledExtensionNames = names;
    info.enabledExtensionCount = 0;
    for (uint32_t i = 0; i < given->enabledExtensionCount && i < 256; i++)
        if (strcmp(given->ppEnabledExtensionNames[i], VK_KHR_PORTABILITY_SUBSET_EXTENSION_NAME) !=
            0)
            names[info.enabledExtensionCount++] = given->ppEnabledExtensionNames[i];
    return lavapipe.vkCreateDevice(device, &info, allocator, made);
}

static VkResult create_compute_pipelines(VkDevice device, VkPipelineCache cache, uint32_t count,
                                         const VkComputePipelineCreateInfo *infos,
                                         const VkAllocationCallbacks *allocator, VkPipeline *made) {
    fail_if_asked("compiling");
    return lavapipe.vkCreateComputePipelines(device, cache, count, infos, allocator, made);
}

static void destroy_instance(VkInstance instance, const VkAllocationCallbacks *allocator) {
    fail_if_asked("closing");
    lavapipe.vkDestroyInstance(instance, allocator);
}

VkResult vk_icdNegotiateLoaderICDInterfaceVersion(uint32_t *version) {
    fail_if_asked("loading");
    void *library = dlopen(LAVAPIPE_LIBRARY, RTLD_NOW);
    if (!library)
        return VK_ERROR_INCOMPATIBLE_DRIVER;
    VkResult (*negotiate)(uint32_t *);
    *(void **)&lavapipe.find = dlsym(library, "vk_icdGetInstanceProcAddr");
    *(void **)&negotiate = dlsym(library, "vk_icdNegotiateLoaderICDInterfaceVersion");
    *version = *version < 5 ? *version : 5; // later ones find more entry points by other ways
    return negotiate(version);
}

#define WRAP(entry, own)                                                                           \
    if (found && strcmp(name, #entry) == 0) {                                                      \
        lavapipe.entry = (PFN_##entry)found;                                                       \
        return (PFN_vkVoidFunction)(own);                                                          \
    }

static PFN_vkVoidFunction find_for_device(VkDevice device, const char *name) {
    PFN_vkVoidFunction found = lavapipe.vkGetDeviceProcAddr(device, name);
    EACH_WRAPPED(WRAP)
    return found;
}

PFN_vkVoidFunction vk_icdGetInstanceProcAddr(VkInstance instance, const char *name) {
    PFN_vkVoidFunction found = lavapipe.find(instance, name);
    EACH_WRAPPED(WRAP)
    return found;
}
