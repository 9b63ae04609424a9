// Our formats as Vulkan's, and what the device can do with each.
#include "backend/format_list.h"
#include "vulkan/driver.h"

#define OWN(own, lab_name, name, ...) [LS_FORMAT_##own] = VK_FORMAT_##name,
#define OTHER(name, ...) VK_FORMAT_##name,

const VkFormat ls_vk_formats[] = {LS_EACH_PUBLIC_FORMAT(OWN, OWN)
                                      LS_EACH_VULKAN_FORMAT(OTHER, OTHER)};

// Vulkan promises only one of the two formats that pack a stencil with a depth.
ls_format ls_vk_stand_in(const ls_driver *driver, ls_format format) {
    if (format != LS_FORMAT_D32_S8)
        return LS_FORMAT_NONE;
    VkFormatProperties has;
    vkGetPhysicalDeviceFormatProperties(driver->adapter->handle, ls_vk_formats[format], &has);
    return has.optimalTilingFeatures & VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT
               ? LS_FORMAT_NONE
               : ls_format_named("D24_UNORM_S8_UINT");
}

VkFormat ls_vk_format(const ls_driver *driver, ls_format format) {
    ls_format stand_in = ls_vk_stand_in(driver, format);
    return ls_vk_formats[stand_in ? stand_in : format];
}

VkFormatProperties3 ls_vk_format_features(const ls_driver *driver, ls_format format) {
    VkFormatProperties3 properties = {VK_STRUCTURE_TYPE_FORMAT_PROPERTIES_3};
    vkGetPhysicalDeviceFormatProperties2(
        driver->adapter->handle, ls_vk_format(driver, format),
        &(VkFormatProperties2){VK_STRUCTURE_TYPE_FORMAT_PROPERTIES_2, &properties});
    return properties;
}

uint32_t ls_vk_needs_format(VkFormatFeatureFlags2 features) {
    return (features & VK_FORMAT_FEATURE_2_STORAGE_READ_WITHOUT_FORMAT_BIT ? 0
                                                                           : LS_UNFORMATTED_READ) |
           (features & VK_FORMAT_FEATURE_2_STORAGE_WRITE_WITHOUT_FORMAT_BIT ? 0
                                                                            : LS_UNFORMATTED_WRITE);
}

static bool require(const ls_driver *driver, ls_format format, VkFormatFeatureFlags feature,
                    const char *use, ls_error *error) {
    if (!format)
        return true;
    VkFormatProperties3 has = ls_vk_format_features(driver, format);
    bool is_buffer = feature == VK_FORMAT_FEATURE_VERTEX_BUFFER_BIT;
    if (driver->adapter->faults & LS_VK_MISREADS_PACKED && ls_formats[format].fields[0].bits < 8)
        has.bufferFeatures = 0;
    return (is_buffer ? has.bufferFeatures : has.optimalTilingFeatures) & feature ||
           LS_FAIL(error, LS_ERROR_UNSUPPORTED, "the device cannot %s the format %s", use,
                   ls_formats[format].name);
}

static bool check_color(const ls_driver *driver, const ls_color_state *color, ls_error *error) {
    if (color->format && ls_blend_reads_second_color(color) &&
        !driver->adapter->features.core.features.dualSrcBlend)
        return LS_FAIL(error, LS_ERROR_UNSUPPORTED, "the device cannot blend with a second colour");
    return require(driver, color->format, VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BIT, "draw into",
                   error) &&
           (!color->blend ||
            require(driver, color->format, VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BLEND_BIT,
                    "blend into", error));
}

bool ls_vk_check_draw_formats(const ls_driver *driver, const ls_graphics_desc *state,
                              ls_error *error) {
    for (size_t i = 0; i < LS_MAX_ATTRIBUTES; i++)
        if (!require(driver, state->attributes[i].format, VK_FORMAT_FEATURE_VERTEX_BUFFER_BIT,
                     "read attributes of", error))
            return false;
    for (size_t i = 0; i < LS_MAX_COLOR_TARGETS; i++)
        if (!check_color(driver, &state->colors[i], error))
            return false;
    return require(driver, state->depth_format, VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT,
                   "test against", error);
}
