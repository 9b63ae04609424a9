// Images and samplers. An image is made ready for every use that its format allows.
#include "vulkan/driver.h"

static const struct {
    VkFormatFeatureFlags2 feature;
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

static bool is_offered(const ls_driver *driver, const VkImageCreateInfo *info) {
    VkImageFormatProperties most;
    return info->usage &&
           vkGetPhysicalDeviceImageFormatProperties(driver->adapter->handle, info->format,
                                                    info->imageType, info->tiling, info->usage,
                                                    info->flags, &most) == VK_SUCCESS &&
           most.sampleCounts & info->samples && info->extent.width <= most.maxExtent.width &&
           info->extent.height <= most.maxExtent.height &&
           info->extent.depth <= most.maxExtent.depth && info->mipLevels <= most.maxMipLevels;
}

static bool try_uses(const ls_driver *driver, ls_image *image, VkFormatFeatureFlags2 features,
                     VkImageCreateInfo *info) {
    info->usage = image->allowed = 0;
    for (size_t i = 0; i < LS_COUNT(uses); i++)
        if (features & uses[i].feature) {
            info->usage |= uses[i].usage;
            image->allowed |= uses[i].access;
        }
    return is_offered(driver, info);
}

static bool choose_uses(const ls_driver *driver, ls_image *image, VkImageCreateInfo *info) {
    const VkFormatFeatureFlags2 storing = VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT,
                                filtering = VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT,
                                drawing = VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BIT |
                                          VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT,
                                halving = VK_FORMAT_FEATURE_BLIT_SRC_BIT |
                                          VK_FORMAT_FEATURE_BLIT_DST_BIT | filtering;
    VkFormatFeatureFlags2 has =
        ls_vk_format_features(driver, image->desc.format).optimalTilingFeatures;
    if (image->extras.dimensions != 2)
        has &= ~drawing;
    if (image->desc.samples > 1 &&
        !driver->adapter->features.core.features.shaderStorageImageMultisample)
        has &= ~storing;
    image->needs_format = ls_vk_needs_format(has);
    image->can_be_filtered = has & filtering;
    // Storage images may allow fewer samples than others.
    return (!image->desc.mipmaps || (has & halving) == halving) &&
           (try_uses(driver, image, has, info) || try_uses(driver, image, has & ~storing, info));
}

static bool create_view(ls_driver *driver, const ls_image *image, VkImageAspectFlags aspects,
                        uint32_t levels, VkImageView *view, ls_error *error) {
    VkImageViewCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
        .image = ((const ls_vk_image *)image->object.native)->handle,
        .viewType = image->desc.cube
                        ? VK_IMAGE_VIEW_TYPE_CUBE
                        : (VkImageViewType)(VK_IMAGE_VIEW_TYPE_1D + image->extras.dimensions - 1),
        .format = ls_vk_format(driver, image->desc.format),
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
    image->stand_in = ls_vk_stand_in(driver, desc->format);
    VkImageCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .flags = desc->cube ? VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT : 0,
        .imageType = (VkImageType)(VK_IMAGE_TYPE_1D + image->extras.dimensions - 1),
        .format = ls_vk_format(driver, desc->format),
        .extent = {desc->width, desc->height, image->extras.depth},
        .mipLevels = image->extras.levels,
        .arrayLayers = ls_image_layers(desc),
        .samples = (VkSampleCountFlagBits)desc->samples,
    };
    if (!choose_uses(driver, image, &info))
        return LS_FAIL(
            error, LS_ERROR_UNSUPPORTED,
            "the device cannot make the image '%s': %s, %ux%u, %u sample(s), %u level(s)",
            desc->label, format->name, desc->width, desc->height, desc->samples, info.mipLevels);
    if (!ls_vk_check(vkCreateImage(driver->device, &info, NULL, &native->handle), "create an image",
                     error))
        return false;

    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(driver->device, native->handle, &needs);
    native->main_aspect = format->depth     ? VK_IMAGE_ASPECT_DEPTH_BIT
                          : format->stencil ? VK_IMAGE_ASPECT_STENCIL_BIT
                                            : VK_IMAGE_ASPECT_COLOR_BIT;
    native->aspects = native->main_aspect | (format->stencil ? VK_IMAGE_ASPECT_STENCIL_BIT : 0);
    if (!ls_vk_allocate(driver, needs, false, false, desc->label, &native->memory, error) ||
        !ls_vk_check(vkBindImageMemory(driver->device, native->handle, native->memory, 0),
                     "give an image its memory", error))
        return false;
    bool is_only_copied = image->allowed == (LS_ACCESS_COPY_READ | LS_ACCESS_COPY_WRITE);
    return is_only_copied ||
           (create_view(driver, image, native->main_aspect, info.mipLevels, &native->all_levels,
                        error) &&
            create_view(driver, image, native->aspects, 1, &native->first_level, error));
}

void ls_vk_finish_image(ls_driver *driver, ls_vk_image *image) {
    vkDestroyImageView(driver->device, image->all_levels, NULL);
    vkDestroyImageView(driver->device, image->first_level, NULL);
    vkDestroyImage(driver->device, image->handle, NULL);
    vkFreeMemory(driver->device, image->memory, NULL);
}

static VkFilter filter_of(ls_filter filter) {
    return filter == LS_FILTER_LINEAR ? VK_FILTER_LINEAR : VK_FILTER_NEAREST;
}

bool ls_vk_create_sampler(ls_driver *driver, ls_sampler *sampler, ls_error *error) {
    static const VkSamplerAddressMode wraps[] = {
        [LS_WRAP_REPEAT] = VK_SAMPLER_ADDRESS_MODE_REPEAT,
        [LS_WRAP_CLAMP] = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
        [LS_WRAP_MIRROR] = VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT,
        [LS_WRAP_BORDER] = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_BORDER,
        [LS_WRAP_MIRROR_ONCE] = VK_SAMPLER_ADDRESS_MODE_MIRROR_CLAMP_TO_EDGE,
    };
    const ls_sampler_state *state = &sampler->state;
    if (!ls_vk_check_portable_sampler(driver->adapter, state, error))
        return false;
    VkSamplerCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
        .magFilter = filter_of(state->magnify),
        .minFilter = filter_of(state->minify),
        .mipmapMode = state->between_levels == LS_FILTER_LINEAR ? VK_SAMPLER_MIPMAP_MODE_LINEAR
                                                                : VK_SAMPLER_MIPMAP_MODE_NEAREST,
        .addressModeU = wraps[state->wraps[0]],
        .addressModeV = wraps[state->wraps[1]],
        .addressModeW = wraps[state->wraps[2]],
        .compareEnable = state->compare != LS_COMPARE_NONE,
        .compareOp = ls_vk_compare(state->compare),
        .minLod = state->least_level,
        .maxLod = state->greatest_level,
        .borderColor = (VkBorderColor)state->border,
        .unnormalizedCoordinates = state->is_unnormalized,
    };
    VkSampler *native = ls_vk_attach(&sampler->object, sizeof *native, error);
    return native && ls_vk_check(vkCreateSampler(driver->device, &info, NULL, native),
                                 "create a sampler", error);
}
