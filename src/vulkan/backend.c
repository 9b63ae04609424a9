#include "vulkan/backend.h"

#include "vulkan/driver.h"

#include <stdlib.h>

static void destroy(ls_driver *driver, ls_object *object) {
    switch (object->kind) {
    case LS_OBJECT_BUFFER: ls_vk_finish_buffer(driver, object->native); break;
    case LS_OBJECT_IMAGE: ls_vk_finish_image(driver, object->native); break;
    case LS_OBJECT_SAMPLER:
        vkDestroySampler(driver->device, *(VkSampler *)object->native, NULL);
        break;
    case LS_OBJECT_PIPELINE: ls_vk_finish_pipeline(driver, object->native); break;
    case LS_OBJECT_STREAM: break;
    }
    free(object->native);
}

static bool offers(const ls_driver *driver, const char *name) {
    return ls_vk_has(driver->adapter, name);
}

static void subgroup_sizes(const ls_driver *driver, uint32_t sizes[2]) {
    sizes[0] = driver->adapter->v13.minSubgroupSize;
    sizes[1] = driver->adapter->v13.maxSubgroupSize;
}

static const ls_limits *limits(const ls_driver *driver) {
    return &driver->adapter->limits;
}

const ls_backend ls_vulkan_backend = {
    .connect = ls_vk_connect,
    .open = ls_vk_open,
    .disconnect = ls_vk_disconnect,
    .offers = offers,
    .subgroup_sizes = subgroup_sizes,
    .limits = limits,
    .create_buffer = ls_vk_create_buffer,
    .create_image = ls_vk_create_image,
    .create_sampler = ls_vk_create_sampler,
    .create_pipeline = ls_vk_create_pipeline,
    .destroy = destroy,
    .submit = ls_vk_submit,
    .has_ended = ls_vk_has_ended,
    .collect = ls_vk_collect,
};
