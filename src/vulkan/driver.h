// What the files of the Vulkan backend share. State is split by lifetime: the driver lasts as long
// as the device, each object has its own half, and a batch (batch.h) lasts for one submit.
#pragma once

#include "backend/backend.h"
#include "backend/formats.h"
#include "vulkan/faults/faults.h"

#define VK_ENABLE_BETA_EXTENSIONS // for the portability subset
#include <vulkan/vulkan.h>

// Every feature that we ask about, as one chain of Vulkan's structs.
typedef struct ls_vk_features {
    VkPhysicalDeviceFeatures2 core;
    VkPhysicalDeviceVulkan11Features v11;
    VkPhysicalDeviceVulkan12Features v12;
    VkPhysicalDeviceVulkan13Features v13;
    VkPhysicalDeviceShaderAtomicFloatFeaturesEXT float_atomics;
    VkPhysicalDeviceShaderSMBuiltinsFeaturesNV sm_builtins;
    VkPhysicalDeviceIndexTypeUint8FeaturesEXT byte_indices;
    VkPhysicalDeviceDepthClampZeroOneFeaturesEXT depth_clamp;
    VkPhysicalDevicePipelineExecutablePropertiesFeaturesKHR statistics;
    VkPhysicalDeviceProvokingVertexFeaturesEXT provoking;
    VkPhysicalDeviceWorkgroupMemoryExplicitLayoutFeaturesKHR shared_layout;
    VkPhysicalDevicePortabilitySubsetFeaturesKHR portability; // all true without the extension
    VkPhysicalDeviceVulkan12Properties floats; // outside the chain: these need no turning on
    uint32_t extensions;                       // a bit for each of ls_vk_extensions
} ls_vk_features;

// An extension that we turn on wherever it is, and its struct of features.
typedef struct ls_vk_extension {
    const char *name;
    VkStructureType type;
    size_t offset;
} ls_vk_extension;

enum { LS_VK_EXTENSION_COUNT = 8 };

// Where one of our queues lies among Vulkan's. Several may lie in one place.
typedef struct ls_vk_queue_place {
    uint32_t family, index;
} ls_vk_queue_place;

// A physical device, before and after it is opened.
typedef struct ls_vk_adapter {
    VkPhysicalDevice handle;
    VkPhysicalDeviceProperties properties;
    VkPhysicalDeviceVulkan11Properties v11; // the chain is not linked
    VkPhysicalDeviceVulkan13Properties v13;
    VkPhysicalDeviceMemoryProperties memory;
    uint32_t faults;         // ls_vk_fault bits
    ls_vk_features features; // those that it has and we use; the chain is not linked
    ls_limits limits;
    uint32_t stride_alignment; // of an attribute
    bool calibrates_timestamps;
    ls_vk_queue_place queues[LS_QUEUE_COUNT];
    uint32_t families[LS_QUEUE_COUNT], family_count; // of those, each once
    uint32_t timestamp_bits;
} ls_vk_adapter;

typedef struct ls_vk_queue {
    VkQueue handle;
    VkSemaphore timeline; // holds the last of its tickets that has ended
    ls_batch *spare_batches;
} ls_vk_queue;

enum { LS_VK_MAX_SWAPCHAIN_IMAGES = 16 };

typedef struct ls_vk_swapchain {
    VkSwapchainKHR handle;
    VkExtent2D extent, picture; // its size, and the picture's when it was made
    bool vsync, is_stale;
    uint32_t image_count;
    VkImage images[LS_VK_MAX_SWAPCHAIN_IMAGES];
    // One for each image: nothing tells when a present is done with its semaphore, except that its
    // image is acquired again.
    VkSemaphore copied[LS_VK_MAX_SWAPCHAIN_IMAGES];
} ls_vk_swapchain;

enum { LS_VK_MAX_ADAPTERS = 32 };

struct ls_driver {
    VkInstance instance;
    VkDebugUtilsMessengerEXT messenger;
    VkSurfaceKHR surface; // only for a window
    void (*on_validation)(const char *message, void *user);
    void *user;
    bool all_queues;
    ls_vk_adapter adapters[LS_VK_MAX_ADAPTERS];
    ls_device_info infos[LS_VK_MAX_ADAPTERS];
    size_t adapter_count;

    const ls_vk_adapter *adapter; // the one that is open
    VkDevice device;
    ls_vk_queue queues[LS_QUEUE_COUNT];
    uint64_t first_timestamp; // later ones count from it, so that a double holds them exactly
    ls_vk_swapchain swapchain;
    VkDescriptorSetLayout guard_layout; // only where the driver cuts loops short
    uint32_t guarded_shaders;
};

typedef struct ls_vk_buffer {
    VkBuffer handle;
    VkDeviceMemory memory;
    void *mapping;
    VkBufferView texels; // only if it can be a texel buffer
} ls_vk_buffer;

typedef struct ls_vk_image {
    VkImage handle;
    VkDeviceMemory memory;
    VkImageView all_levels, first_level;     // for sampling; for drawing and storing
    VkImageAspectFlags aspects, main_aspect; // all; the one that shaders and the host see
} ls_vk_image;

// A shader that reports when the driver has cut its loops short.
typedef struct ls_vk_guard {
    uint32_t number; // 0 if the shader has no loop
    char *path;
    int line;     // of its first loop
    uint32_t set; // of the buffer that it reports to: the one after the pipeline's own
} ls_vk_guard;

typedef struct ls_vk_pipeline {
    VkPipeline handle;
    VkPipelineLayout layout;
    VkDescriptorSetLayout set_layouts[LS_MAX_SETS];
    uint32_t set_count;
    VkShaderStageFlags stages;
    ls_vk_guard guards[3];
    bool guarded;
} ls_vk_pipeline;

// errors.c: true for success; otherwise sets the error, saying what could not be done.
bool ls_vk_check(VkResult result, const char *doing, ls_error *error);

// A zeroed `native` for the object.
void *ls_vk_attach(ls_object *object, size_t size, ls_error *error);

// instance.c and device.c
ls_driver *ls_vk_connect(const ls_device_desc *desc, const ls_device_extras *extras,
                         const ls_device_info **infos, size_t *count, ls_error *error);
void ls_vk_disconnect(ls_driver *driver);
bool ls_vk_open(ls_driver *driver, size_t index, ls_error *error);
void ls_vk_close(ls_driver *driver);

// adapter.c: false if the device is too old to use.
bool ls_vk_describe(VkPhysicalDevice handle, bool all_queues, ls_vk_adapter *adapter,
                    ls_device_info *info);

// queues.c: false if no queue both draws and computes.
bool ls_vk_find_queues(ls_vk_adapter *adapter, bool all);
void ls_vk_request_queues(const ls_vk_adapter *adapter,
                          VkDeviceQueueCreateInfo requests[LS_QUEUE_COUNT]);
bool ls_vk_init_queues(ls_driver *driver, ls_error *error);

// features.c
extern const ls_vk_extension ls_vk_extensions[LS_VK_EXTENSION_COUNT];
void ls_vk_link_features(ls_vk_features *features);
void ls_vk_assume_whole_of_vulkan(ls_vk_features *features); // until a subset says otherwise
ls_vk_features ls_vk_keep_used_features(const ls_vk_features *offered);
bool ls_vk_has(const ls_vk_adapter *adapter, const char *name); // as ls_device_offers

// capabilities.c
bool ls_vk_check_capabilities(const ls_vk_adapter *adapter, const ls_shader *shader,
                              ls_error *error);

// portability.c
bool ls_vk_check_portable_state(const ls_vk_adapter *adapter, const ls_graphics_desc *state,
                                const VkGraphicsPipelineCreateInfo *info, ls_error *error);
bool ls_vk_check_portable_sampler(const ls_vk_adapter *adapter, const ls_sampler_state *state,
                                  ls_error *error);

// buffer.c
bool ls_vk_allocate(ls_driver *driver, VkMemoryRequirements needs, bool mapped, bool is_addressable,
                    const char *label, VkDeviceMemory *memory, ls_error *error);
bool ls_vk_init_buffer(ls_driver *driver, ls_vk_buffer *buffer, size_t size, bool mapped,
                       VkBufferUsageFlags more_usage, const char *label, ls_error *error);
void ls_vk_finish_buffer(ls_driver *driver, ls_vk_buffer *buffer);
bool ls_vk_create_buffer(ls_driver *driver, ls_buffer *buffer, ls_error *error);

// formats.c
extern const VkFormat ls_vk_formats[];
ls_format ls_vk_stand_in(const ls_driver *driver, ls_format format); // or LS_FORMAT_NONE
VkFormat ls_vk_format(const ls_driver *driver, ls_format format);    // its own, or its stand-in's
VkFormatProperties3 ls_vk_format_features(const ls_driver *driver, ls_format format);
uint32_t ls_vk_needs_format(VkFormatFeatureFlags2 features); // ls_unformatted bits that they lack
bool ls_vk_check_draw_formats(const ls_driver *driver, const ls_graphics_desc *state,
                              ls_error *error);

// image.c
bool ls_vk_create_image(ls_driver *driver, ls_image *image, ls_error *error);
void ls_vk_finish_image(ls_driver *driver, ls_vk_image *image);
bool ls_vk_create_sampler(ls_driver *driver, ls_sampler *sampler, ls_error *error);

// pipeline.c and graphics_state.c
extern const VkDescriptorType ls_vk_descriptor_types[LS_SLOT_STORAGE_TEXELS + 1];
bool ls_vk_create_pipeline(ls_driver *driver, ls_pipeline *pipeline, const ls_program *program,
                           ls_error *error);
void ls_vk_finish_pipeline(ls_driver *driver, ls_vk_pipeline *pipeline);
bool ls_vk_create_graphics(ls_driver *driver, const ls_pipeline *pipeline,
                           const VkPipelineShaderStageCreateInfo *stages, uint32_t stage_count,
                           ls_error *error);

// registers.c: 0 if the driver does not tell.
uint32_t ls_vk_count_registers(const ls_driver *driver, VkPipeline pipeline);

// batch.c
ls_batch *ls_vk_submit(ls_driver *driver, const ls_command_list *list, ls_ticket ticket,
                       ls_error *error);
bool ls_vk_has_ended(ls_driver *driver, ls_queue queue, ls_ticket ticket, bool wait);
bool ls_vk_collect(ls_driver *driver, ls_batch *batch, ls_measurement *spans, ls_error *error);
void ls_vk_destroy_batches(ls_driver *driver);

static inline VkBuffer ls_vk_buffer_handle(const ls_buffer *buffer) {
    return ((const ls_vk_buffer *)buffer->object.native)->handle;
}

// Our enumerations keep Vulkan's order, after the one value that means no test.
static inline VkCompareOp ls_vk_compare(ls_compare compare) {
    return compare == LS_COMPARE_NONE ? VK_COMPARE_OP_ALWAYS : (VkCompareOp)(compare - 1);
}
