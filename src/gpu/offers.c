// What a device offers, by Vulkan's names.
#include "gpu/device.h"

#include <string.h>

// Extensions that became part of Vulkan 1.3 or earlier, each with the feature that stands for it.
static const struct {
    const char *extension, *feature;
} promoted[] = {
    {"VK_KHR_16bit_storage", "storageBuffer16BitAccess"},
    {"VK_KHR_8bit_storage", "storageBuffer8BitAccess"},
    {"VK_KHR_buffer_device_address", "bufferDeviceAddress"},
    {"VK_KHR_multiview", "multiview"},
    {"VK_KHR_sampler_mirror_clamp_to_edge", "samplerMirrorClampToEdge"},
    {"VK_KHR_shader_atomic_int64", "shaderBufferInt64Atomics"},
    {"VK_KHR_shader_draw_parameters", "shaderDrawParameters"},
    {"VK_KHR_shader_float16_int8", "shaderFloat16"},
    {"VK_KHR_shader_float16_int8", "shaderInt8"},
    {"VK_KHR_shader_float_controls", "shaderSignedZeroInfNanPreserveFloat32"},
    {"VK_KHR_shader_integer_dot_product", "shaderIntegerDotProduct"},
    {"VK_KHR_shader_subgroup_extended_types", "shaderSubgroupExtendedTypes"},
    {"VK_KHR_shader_terminate_invocation", "shaderTerminateInvocation"},
    {"VK_KHR_uniform_buffer_standard_layout", "uniformBufferStandardLayout"},
    {"VK_KHR_variable_pointers", "variablePointersStorageBuffer"},
    {"VK_KHR_vulkan_memory_model", "vulkanMemoryModel"},
    {"VK_KHR_zero_initialize_workgroup_memory", "shaderZeroInitializeWorkgroupMemory"},
    {"VK_EXT_descriptor_indexing", "descriptorIndexing"},
    {"VK_EXT_image_robustness", "robustImageAccess"},
    {"VK_EXT_scalar_block_layout", "scalarBlockLayout"},
    {"VK_EXT_shader_demote_to_helper_invocation", "shaderDemoteToHelperInvocation"},
    {"VK_EXT_shader_viewport_index_layer", "shaderOutputViewportIndex"},
    {"VK_EXT_subgroup_size_control", "subgroupSizeControl"},
    // Every device has the rest.
    {"VK_KHR_bind_memory2"},
    {"VK_KHR_copy_commands2"},
    {"VK_KHR_create_renderpass2"},
    {"VK_KHR_dedicated_allocation"},
    {"VK_KHR_descriptor_update_template"},
    {"VK_KHR_device_group"},
    {"VK_KHR_device_group_creation"},
    {"VK_KHR_driver_properties"},
    {"VK_KHR_dynamic_rendering"},
    {"VK_KHR_format_feature_flags2"},
    {"VK_KHR_get_memory_requirements2"},
    {"VK_KHR_get_physical_device_properties2"},
    {"VK_KHR_image_format_list"},
    {"VK_KHR_maintenance1"},
    {"VK_KHR_maintenance2"},
    {"VK_KHR_maintenance3"},
    {"VK_KHR_maintenance4"},
    {"VK_KHR_relaxed_block_layout"},
    {"VK_KHR_shader_non_semantic_info"},
    {"VK_KHR_spirv_1_4"},
    {"VK_KHR_storage_buffer_storage_class"},
    {"VK_KHR_synchronization2"},
    {"VK_KHR_timeline_semaphore"},
    {"VK_EXT_host_query_reset"},
};

bool ls_device_offers(const ls_device *device, const char *name) {
    for (size_t i = 0; i < LS_COUNT(promoted); i++)
        if (strcmp(promoted[i].extension, name) == 0 &&
            (!promoted[i].feature || device->backend->offers(device->driver, promoted[i].feature)))
            return true;
    return device->backend->offers(device->driver, name);
}

bool ls_require_offer(const ls_device *device, const char *name, ls_error *error) {
    return ls_device_offers(device, name) ||
           LS_FAIL(error, LS_ERROR_UNSUPPORTED, "the device '%s' lacks %s", device->info.name,
                   name);
}

void ls_device_subgroup_sizes(const ls_device *device, uint32_t sizes[2]) {
    device->backend->subgroup_sizes(device->driver, sizes);
}
