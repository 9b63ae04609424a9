// Checks the state that only the unstable API can give a pipeline.
#include "gpu/device.h"

#include <math.h>

static bool check_subgroups(const ls_pipeline *pipeline, ls_stage stage, ls_error *error) {
    const ls_device *device = pipeline->object.device;
    ls_subgroup_control control = pipeline->extras.subgroups[stage];
    uint32_t sizes[2], size = control.size;
    ls_device_subgroup_sizes(device, sizes);
    if (((size || control.may_vary) && !ls_require_offer(device, "subgroupSizeControl", error)) ||
        (control.are_full && !ls_require_offer(device, "computeFullSubgroups", error)))
        return false;
    if (size && (size < sizes[0] || size > sizes[1] || size & (size - 1)))
        return LS_FAIL(error, LS_ERROR_UNSUPPORTED,
                       "the device '%s' has subgroups of %u to %u invocations, and none of %u",
                       device->info.name, sizes[0], sizes[1], size);
    if (size && control.may_vary)
        return LS_FAIL(error, LS_ERROR_INPUT, "a subgroup size that is required cannot vary");
    if (!control.are_full)
        return true;
    if (stage != LS_STAGE_COMPUTE)
        return LS_FAIL(error, LS_ERROR_INPUT, "only a compute shader can require full subgroups");
    uint32_t width = pipeline->footprint.workgroup_size[0];
    size = size ? size : control.may_vary ? sizes[1] : device->info.subgroup_size;
    return width % size == 0 ||
           LS_FAIL(error, LS_ERROR_UNSUPPORTED,
                   "a workgroup that is %u wide does not make full subgroups of %u", width, size);
}

static bool is_within_unit(const float range[2]) {
    return range[0] >= 0 && range[0] <= 1 && range[1] >= 0 && range[1] <= 1;
}

static bool check_viewport(const float viewport[4], uint32_t image_size, ls_error *error) {
    bool fits = viewport[2] > 0;
    for (size_t i = 0; i < 4; i++)
        fits &= fabsf(viewport[i]) < (float)image_size;
    return fits || LS_FAIL(error, LS_ERROR_INPUT,
                           "a viewport needs a width, and each of its numbers must be within %u "
                           "of 0",
                           image_size);
}

static bool check_drawing(const ls_device *device, const ls_pipeline_extras *extras,
                          ls_error *error) {
    uint32_t bytes = extras->index_bytes;
    if (bytes != 1 && bytes != 2 && bytes != 4)
        return LS_FAIL(error, LS_ERROR_INPUT, "an index has 1, 2 or 4 bytes, not %u", bytes);
    if (!is_within_unit(extras->depth_range) ||
        (extras->has_depth_bounds && !is_within_unit(extras->depth_bounds)))
        return LS_FAIL(error, LS_ERROR_UNSUPPORTED, "a range of depths must lie within 0 to 1");
    return (!extras->has_viewport ||
            check_viewport(extras->viewport, device->info.limits.image_size, error)) &&
           (bytes != 1 || ls_require_offer(device, "indexTypeUint8", error)) &&
           (!extras->clamps_depth || ls_require_offer(device, "depthClamp", error)) &&
           (extras->bias_limit == 0 || ls_require_offer(device, "depthBiasClamp", error)) &&
           (!extras->has_depth_bounds || ls_require_offer(device, "depthBounds", error));
}

bool ls_take_pipeline_extras(ls_pipeline *pipeline, const ls_pipeline_extras *extras,
                             ls_error *error) {
    ls_pipeline_extras *own = &pipeline->extras;
    *own = extras ? *extras : (ls_pipeline_extras){0};
    own->index_bytes = own->index_bytes ? own->index_bytes : 4;
    own->has_depth_bounds &= ls_formats[pipeline->graphics.depth_format].depth;
    if (!own->has_viewport)
        own->depth_range[0] = 0, own->depth_range[1] = 1;
    if (pipeline->is_compute)
        return check_subgroups(pipeline, LS_STAGE_COMPUTE, error);
    for (ls_stage stage = LS_STAGE_VERTEX; stage <= LS_STAGE_FRAGMENT; stage++)
        if (!check_subgroups(pipeline, stage, error))
            return false;
    return check_drawing(pipeline->object.device, own, error);
}
