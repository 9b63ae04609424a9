// The state that a device may lack, above all one that is built on another API and so has only
// VK_KHR_portability_subset, as MoltenVK is built on Metal.
#include "vulkan/driver.h"

#include <string.h>

static bool is_constant_alpha(ls_blend_factor factor) {
    return factor == LS_FACTOR_CONSTANT_ALPHA || factor == LS_FACTOR_ONE_MINUS_CONSTANT_ALPHA;
}

static bool require(const ls_vk_adapter *adapter, bool is_needed, const char *feature,
                    const char *use, ls_error *error) {
    return !is_needed || ls_vk_has(adapter, feature) ||
           LS_FAIL(error, LS_ERROR_UNSUPPORTED, "the device '%s' lacks %s (%s)",
                   adapter->properties.deviceName, use, feature);
}

static bool check_attribute(const ls_vk_adapter *adapter, const ls_attribute *attribute,
                            size_t location, ls_error *error) {
    if (attribute->stride % adapter->stride_alignment)
        return LS_FAIL(error, LS_ERROR_UNSUPPORTED,
                       "the attribute at location %zu has a stride of %u bytes, and the device "
                       "needs a multiple of %u (minVertexInputBindingStrideAlignment)",
                       location, attribute->stride, adapter->stride_alignment);
    return require(adapter, ls_formats[attribute->format].size > attribute->stride,
                   "vertexAttributeAccessBeyondStride", "attributes that overlap", error);
}

bool ls_vk_check_portable_state(const ls_vk_adapter *adapter, const ls_graphics_desc *state,
                                const VkGraphicsPipelineCreateInfo *info, ls_error *error) {
    for (size_t i = 0; i < LS_MAX_ATTRIBUTES; i++)
        if (state->attributes[i].format &&
            !check_attribute(adapter, &state->attributes[i], i, error))
            return false;
    const VkPipelineColorBlendAttachmentState *blends = info->pColorBlendState->pAttachments;
    bool blends_differ = false, has_constant_alpha = false;
    for (size_t i = 0; i < info->pColorBlendState->attachmentCount; i++) {
        blends_differ |= memcmp(&blends[i], blends, sizeof *blends) != 0;
        has_constant_alpha |= is_constant_alpha(state->colors[i].color.src) ||
                              is_constant_alpha(state->colors[i].color.dst);
    }
    const VkPipelineDepthStencilStateCreateInfo *tests = info->pDepthStencilState;
    return require(adapter, state->topology == LS_TOPOLOGY_TRIANGLE_FAN, "triangleFans",
                   "triangle fans", error) &&
           require(adapter, state->polygon == LS_POLYGON_POINT, "pointPolygons",
                   "the polygon mode point", error) &&
           require(adapter,
                   tests->stencilTestEnable && state->cull == LS_CULL_NONE &&
                       tests->front.reference != tests->back.reference,
                   "separateStencilMaskRef", "a stencil reference for each face", error) &&
           require(adapter, has_constant_alpha, "constantAlphaColorBlendFactors",
                   "blending of colours by a constant alpha", error) &&
           require(adapter, blends_differ, "independentBlend",
                   "targets that are blended or masked differently", error);
}

bool ls_vk_check_portable_sampler(const ls_vk_adapter *adapter, const ls_sampler_state *state,
                                  ls_error *error) {
    return require(adapter, state->compare != LS_COMPARE_NONE, "mutableComparisonSamplers",
                   "shadow samplers", error);
}
