// Images and samplers. An image is made ready for every use that its format allows.
#include "vulkan/driver.h"

const VkFormat ls_vk_formats[LS_FORMAT_COUNT] = {
    [LS_FORMAT_R8] = VK_FORMAT_R8_UNORM,
    [LS_FORMAT_RG8] = VK_FORMAT_R8G8_UNORM,
    [LS_FORMAT_RGBA8] = VK_FORMAT_R8G8B8A8_UNORM,
    [LS_FORMAT_RGBA8_SRGB] = VK_FORMAT_R8G8B8A8_SRGB,
    [LS_FORMAT_R16F] = VK_FORMAT_R16_SFLOAT,
    [LS_FORMAT_RG16F] = VK_FORMAT_R16G16_SFLOAT,
    [LS_FORMAT_RGBA16F] = VK_FORMAT_R16G16B16A16_SFLOAT,
    [LS_FORMAT_R32F] = VK_FORMAT_R32_SFLOAT,
    [LS_FORMAT_RG32F] = VK_FORMAT_R32G32_SFLOAT,
    [LS_FORMAT_RGB32F] = VK_FORMAT_R32G32B32_SFLOAT,
    [LS_FORMAT_RGBA32F] = VK_FORMAT_R32G32B32A32_SFLOAT,
    [LS_FORMAT_R32U] = VK_FORMAT_R32_UINT,
    [LS_FORMAT_RG32U] = VK_FORMAT_R32G32_UINT,
    [LS_FORMAT_RGB32U] = VK_FORMAT_R32G32B32_UINT,
    [LS_FORMAT_RGBA32U] = VK_FORMAT_R32G32B32A32_UINT,
    [LS_FORMAT_R32I] = VK_FORMAT_R32_SINT,
    [LS_FORMAT_RG32I] = VK_FORMAT_R32G32_SINT,
    [LS_FORMAT_RGB32I] = VK_FORMAT_R32G32B32_SINT,
    [LS_FORMAT_RGBA32I] = VK_FORMAT_R32G32B32A32_SINT,
    [LS_FORMAT_D32] = VK_FORMAT_D32_SFLOAT,
    [LS_FORMAT_D32_S8] = VK_FORMAT_D32_SFLOAT_S8_UINT,
};

static const struct {
    VkFormatFeatureFlags feature;
    VkImageUsageFlags usage;
    uint32_t access;
} uses[] = {
    {VK_FORMAT_FEATURE_TRANSFER_SRC_BIT, VK_IMAGE_USAGE_TRANSFER_SRC_BIT, LS_ACCESS_COPY_READ},
    {VK_FORMAT_FEATURE_TRANSFER_DST_BIT, VK_IMAGE_USAGE_TRANSFER_DST_BIT, LS_ACCESS_COPY_WRITE},
    {VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT, VK_IMAGE_USAGE_SAMPLED_BIT,
     LS_ACCESS_COMPUTE_READ | LS_ACCESS_DRAW_READ},
    {VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT, VK_IMAGE_USAGE_STORAGE_BIT,
     LS_ACCESS_COMPUTE_WRITE | LS_ACCESS_DRAW_WRITE},
    {VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BIT, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT,
     LS_ACCESS_COLOR_TARGET},
    {VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT,
     LS_ACCESS_DEPTH_TARGET},
};

VkFormatFeatureFlags ls_vk_format_features(const ls_driver *driver, ls_format format) {
    VkFormatProperties properties;
    vkGetPhysicalDeviceFormatProperties(driver->adapter->handle, ls_vk_formats[format],
                                        &properties);
    return properties.optimalTilingFeatures;
}

static bool is_offered(const ls_driver *driver, const VkImageCreateInfo *info) {
    VkImageFormatProperties most;
    return info->usage &&
           vkGetPhysicalDeviceImageFormatProperties(driver->adapter->handle, info->format,
                                                    info->imageType, info->tiling, info->usage,
                                                    info->flags, &most) == VK_SUCCESS &&
           most.sampleCounts & info->samples && info->extent.width <= most.maxExtent.width &&
           info->extent.height <= most.maxExtent.height && info->mipLevels <= most.maxMipLevels;
}

static bool create_view(ls_driver *driver, const ls_image *image, VkImageAspectFlags aspects,
                        uint32_t levels, VkImageView *view, ls_error *error) {
    VkImageViewCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
        .image = ((const ls_vk_image *)image->object.native)->handle,
        .viewType = image->desc.cube ? VK_IMAGE_VIEW_TYPE_CUBE : VK_IMAGE_VIEW_TYPE_2D,
        .format = ls_vk_formats[image->desc.format],
        .subresourceRange = {aspects, 0, levels, 0, ls_image_layers(&image->desc)},
    };
    return ls_vk_check(vkCreateImageView(driver->device, &info, NULL, view), "create a view",
                       error);
}

bool ls_vk_create_image(ls_driver *driver, ls_image *image, ls_error *error) {
    const ls_image_desc *desc = &image->desc;
    const ls_format_info *format = &ls_formats[desc->format];
    ls_vk_image *native = ls_vk_attach(&image->object, sizeof *native, error);
    if (!native)
        return false;
    VkImageCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .flags = desc->cube ? VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT : 0,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = ls_vk_formats[desc->format],
        .extent = {desc->width, desc->height, 1},
        .mipLevels = ls_image_levels(desc),
        .arrayLayers = ls_image_layers(desc),
        .samples = (VkSampleCountFlagBits)desc->samples,
    };
    VkFormatFeatureFlags features = ls_vk_format_features(driver, desc->format);
    if (desc->samples > 1)
        features &= ~(VkFormatFeatureFlags)VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT;
    for (size_t i = 0; i < LS_COUNT(uses); i++)
        if (features & uses[i].feature) {
            info.usage |= uses[i].usage;
            image->allowed |= uses[i].access;
        }
    VkFormatFeatureFlags halving = VK_FORMAT_FEATURE_BLIT_SRC_BIT | VK_FORMAT_FEATURE_BLIT_DST_BIT |
                                   VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT;

    if (!is_offered(driver, &info) || (desc->mipmaps && (features & halving) != halving))
        return LS_FAIL(
            error, LS_ERROR_UNSUPPORTED,
            "the device cannot make the image '%s': %s, %ux%u, %u sample(s), %u level(s)",
            desc->label, format->name, desc->width, desc->height, desc->samples, info.mipLevels);
    if (!ls_vk_check(vkCreateImage(driver->device, &info, NULL, &native->handle), "create an image",
                     error))
        return false;

    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(driver->device, native->handle, &needs);
    VkImageAspectFlags main = format->depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
    native->aspects = main | (format->stencil ? VK_IMAGE_ASPECT_STENCIL_BIT : 0);
    return ls_vk_allocate(driver, needs, false, desc->label, &native->memory, error) &&
           ls_vk_check(vkBindImageMemory(driver->device, native->handle, native->memory, 0),
                       "give an image its memory", error) &&
           create_view(driver, image, main, info.mipLevels, &native->all_levels, error) &&
           create_view(driver, image, native->aspects, 1, &native->first_level, error);
}

void ls_vk_finish_image(ls_driver *driver, ls_vk_image *image) {
    vkDestroyImageView(driver->device, image->all_levels, NULL);
    vkDestroyImageView(driver->device, image->first_level, NULL);
    vkDestroyImage(driver->device, image->handle, NULL);
    vkFreeMemory(driver->device, image->memory, NULL);
}

static VkBorderColor border_of(const ls_sampler_desc *desc) {
    const ls_format_info *format = &ls_formats[desc->format];
    if (format->depth || desc->compare)
        return VK_BORDER_COLOR_FLOAT_OPAQUE_WHITE;
    return format->scalar == LS_SCALAR_I32 || format->scalar == LS_SCALAR_U32
               ? VK_BORDER_COLOR_INT_TRANSPARENT_BLACK
               : VK_BORDER_COLOR_FLOAT_TRANSPARENT_BLACK;
}

bool ls_vk_create_sampler(ls_driver *driver, ls_sampler *sampler, ls_error *error) {
    static const VkSamplerAddressMode wraps[] = {
        [LS_WRAP_REPEAT] = VK_SAMPLER_ADDRESS_MODE_REPEAT,
        [LS_WRAP_CLAMP] = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
        [LS_WRAP_MIRROR] = VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT,
        [LS_WRAP_BORDER] = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_BORDER,
    };
    const ls_sampler_desc *desc = &sampler->desc;
    bool linear = desc->filter == LS_FILTER_LINEAR;
    if (linear && desc->format && !desc->compare &&
        !(ls_vk_format_features(driver, desc->format) &
          VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT)) {
        (void)LS_FAIL(error, LS_ERROR_UNSUPPORTED,
                      "the device cannot filter the %s image '%s' linearly",
                      ls_formats[desc->format].name, desc->label);
        return LS_HINT(error, "use the filter nearest");
    }
    VkSamplerCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
        .magFilter = linear ? VK_FILTER_LINEAR : VK_FILTER_NEAREST,
        .minFilter = linear ? VK_FILTER_LINEAR : VK_FILTER_NEAREST,
        .mipmapMode = linear ? VK_SAMPLER_MIPMAP_MODE_LINEAR : VK_SAMPLER_MIPMAP_MODE_NEAREST,
        .addressModeU = wraps[desc->wrap],
        .addressModeV = wraps[desc->wrap],
        .addressModeW = wraps[desc->wrap],
        .compareEnable = desc->compare != LS_COMPARE_NONE,
        .compareOp = ls_vk_compare(desc->compare),
        .maxLod = VK_LOD_CLAMP_NONE,
        .borderColor = border_of(desc),
    };
    VkSampler *native = ls_vk_attach(&sampler->object, sizeof *native, error);
    return native && ls_vk_check(vkCreateSampler(driver->device, &info, NULL, native),
                                 "create a sampler", error);
}
