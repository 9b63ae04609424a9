// The fixed-function stages of a graphics pipeline, in Vulkan's terms, in pipeline order.
#include "shader/link.h"
#include "vulkan/driver.h"

#include <string.h>

// These enumerations are cast, not translated.
_Static_assert((int)LS_FACTOR_ONE_MINUS_SRC1_ALPHA == (int)VK_BLEND_FACTOR_ONE_MINUS_SRC1_ALPHA &&
                   (int)LS_BLEND_MAX == (int)VK_BLEND_OP_MAX &&
                   (int)LS_STENCIL_DECREMENT_WRAP == (int)VK_STENCIL_OP_DECREMENT_AND_WRAP &&
                   (int)LS_POLYGON_POINT == (int)VK_POLYGON_MODE_POINT &&
                   (int)LS_WINDING_CW == (int)VK_FRONT_FACE_CLOCKWISE &&
                   (int)LS_COMPARE_ALWAYS - 1 == (int)VK_COMPARE_OP_ALWAYS,
               "our enumerations keep Vulkan's order");

typedef struct vertex_input {
    VkVertexInputBindingDescription bindings[LS_MAX_ATTRIBUTES];
    VkVertexInputAttributeDescription attributes[LS_MAX_ATTRIBUTES];
    VkPipelineVertexInputStateCreateInfo info;
} vertex_input;

// Each attribute has a binding of its own, numbered as its location.
static void describe_vertex_input(const ls_graphics_desc *state, vertex_input *input) {
    uint32_t count = 0;
    for (uint32_t location = 0; location < LS_MAX_ATTRIBUTES; location++) {
        const ls_attribute *attribute = &state->attributes[location];
        if (!attribute->format)
            continue;
        input->bindings[count] = (VkVertexInputBindingDescription){
            location, attribute->stride,
            attribute->per_instance ? VK_VERTEX_INPUT_RATE_INSTANCE : VK_VERTEX_INPUT_RATE_VERTEX};
        input->attributes[count++] = (VkVertexInputAttributeDescription){
            location, location, ls_vk_formats[attribute->format], 0};
    }
    input->info = (VkPipelineVertexInputStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
        .vertexBindingDescriptionCount = count,
        .pVertexBindingDescriptions = input->bindings,
        .vertexAttributeDescriptionCount = count,
        .pVertexAttributeDescriptions = input->attributes,
    };
}

static VkPipelineInputAssemblyStateCreateInfo describe_assembly(const ls_pipeline *pipeline) {
    ls_topology topology = pipeline->graphics.topology;
    static const VkPrimitiveTopology topologies[] = {
        [LS_TOPOLOGY_TRIANGLES] = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST,
        [LS_TOPOLOGY_TRIANGLE_STRIP] = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP,
        [LS_TOPOLOGY_TRIANGLE_FAN] = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_FAN,
        [LS_TOPOLOGY_LINES] = VK_PRIMITIVE_TOPOLOGY_LINE_LIST,
        [LS_TOPOLOGY_LINE_STRIP] = VK_PRIMITIVE_TOPOLOGY_LINE_STRIP,
        [LS_TOPOLOGY_POINTS] = VK_PRIMITIVE_TOPOLOGY_POINT_LIST,
        [LS_TOPOLOGY_TRIANGLES_ADJACENCY] = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST_WITH_ADJACENCY,
        [LS_TOPOLOGY_TRIANGLE_STRIP_ADJACENCY] =
            VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP_WITH_ADJACENCY,
        [LS_TOPOLOGY_LINES_ADJACENCY] = VK_PRIMITIVE_TOPOLOGY_LINE_LIST_WITH_ADJACENCY,
        [LS_TOPOLOGY_LINE_STRIP_ADJACENCY] = VK_PRIMITIVE_TOPOLOGY_LINE_STRIP_WITH_ADJACENCY,
    };
    return (VkPipelineInputAssemblyStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = topologies[topology],
        .primitiveRestartEnable =
            ls_topology_restarts(topology) && !pipeline->extras.never_restarts,
    };
}

static VkPipelineRasterizationStateCreateInfo describe_rasterization(const ls_pipeline *pipeline) {
    const ls_graphics_desc *state = &pipeline->graphics;
    const ls_pipeline_extras *extras = &pipeline->extras;
    static const VkCullModeFlags culls[] = {[LS_CULL_NONE] = VK_CULL_MODE_NONE,
                                            [LS_CULL_BACK] = VK_CULL_MODE_BACK_BIT,
                                            [LS_CULL_FRONT] = VK_CULL_MODE_FRONT_BIT};
    static const VkPipelineRasterizationProvokingVertexStateCreateInfoEXT last = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_PROVOKING_VERTEX_STATE_CREATE_INFO_EXT,
        .provokingVertexMode = VK_PROVOKING_VERTEX_MODE_LAST_VERTEX_EXT};
    return (VkPipelineRasterizationStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
        .pNext = pipeline->provokes_last ? &last : NULL,
        .depthClampEnable = extras->clamps_depth,
        .polygonMode = (VkPolygonMode)state->polygon,
        .cullMode = culls[state->cull],
        .frontFace = (VkFrontFace)state->front,
        .depthBiasEnable = state->depth.bias != 0 || state->depth.bias_slope != 0,
        .depthBiasConstantFactor = state->depth.bias,
        .depthBiasClamp = extras->bias_limit,
        .depthBiasSlopeFactor = state->depth.bias_slope,
        .lineWidth = 1,
    };
}

static VkStencilOpState describe_stencil(const ls_stencil_state *stencil) {
    return (VkStencilOpState){
        .failOp = (VkStencilOp)stencil->fail,
        .passOp = (VkStencilOp)stencil->pass,
        .depthFailOp = (VkStencilOp)stencil->depth_fail,
        .compareOp = ls_vk_compare(stencil->test),
        .compareMask = 0xFFU & ~stencil->ignored_bits,
        .writeMask = 0xFFU & ~stencil->protected_bits,
        .reference = stencil->reference,
    };
}

static bool uses_stencil(const ls_stencil_state *stencil) {
    return stencil->test || stencil->pass || stencil->depth_fail;
}

static VkPipelineDepthStencilStateCreateInfo describe_depth(const ls_graphics_desc *state,
                                                            const ls_pipeline_extras *extras) {
    return (VkPipelineDepthStencilStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
        .depthTestEnable =
            state->depth.test || state->depth.write, // Vulkan writes only if it tests
        .depthWriteEnable = state->depth.write,
        .depthCompareOp = ls_vk_compare(state->depth.test),
        .stencilTestEnable =
            uses_stencil(&state->front_stencil) || uses_stencil(&state->back_stencil),
        .front = describe_stencil(&state->front_stencil),
        .back = describe_stencil(&state->back_stencil),
        .depthBoundsTestEnable = extras->has_depth_bounds,
        .minDepthBounds = extras->depth_bounds[0],
        .maxDepthBounds = extras->depth_bounds[1],
    };
}

// Channels that the fragment shader does not write would be undefined, so they are left alone.
static VkColorComponentFlags written_channels(const ls_shader *fragment, uint32_t location) {
    VkColorComponentFlags channels = 0;
    for (size_t i = 0; fragment && i < fragment->output_count; i++) {
        const ls_varying *output = &fragment->outputs[i];
        if (output->location == location && output->used && output->blend_index == 0)
            channels |= ((1U << output->rows) - 1) << output->component;
    }
    return channels;
}

static VkPipelineColorBlendAttachmentState describe_blend(const ls_graphics_desc *state,
                                                          uint32_t location) {
    const ls_color_state *color = &state->colors[location];
    return (VkPipelineColorBlendAttachmentState){
        .blendEnable = color->blend && color->format,
        .srcColorBlendFactor = (VkBlendFactor)color->color.src,
        .dstColorBlendFactor = (VkBlendFactor)color->color.dst,
        .colorBlendOp = (VkBlendOp)color->color.op,
        .srcAlphaBlendFactor = (VkBlendFactor)color->alpha.src,
        .dstAlphaBlendFactor = (VkBlendFactor)color->alpha.dst,
        .alphaBlendOp = (VkBlendOp)color->alpha.op,
        .colorWriteMask = written_channels(state->fragment, location) & ~color->protected_channels,
    };
}

bool ls_vk_create_graphics(ls_driver *driver, const ls_pipeline *pipeline,
                           const VkPipelineShaderStageCreateInfo *stages, uint32_t stage_count,
                           ls_error *error) {
    const ls_graphics_desc *state = &pipeline->graphics;
    ls_vk_pipeline *native = pipeline->object.native;
    if (!ls_vk_check_draw_formats(driver, state, error))
        return false;
    static const VkDynamicState per_draw[] = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
    vertex_input input;
    describe_vertex_input(state, &input);
    VkPipelineInputAssemblyStateCreateInfo assembly = describe_assembly(pipeline);
    VkPipelineRasterizationStateCreateInfo rasterization = describe_rasterization(pipeline);
    VkPipelineDepthStencilStateCreateInfo depth = describe_depth(state, &pipeline->extras);

    VkFormat formats[LS_MAX_COLOR_TARGETS];
    VkPipelineColorBlendAttachmentState blends[LS_MAX_COLOR_TARGETS];
    uint32_t count = ls_color_target_count(state);
    for (uint32_t i = 0; i < count; i++) {
        formats[i] = ls_vk_formats[state->colors[i].format];
        blends[i] = describe_blend(state, i);
    }
    VkPipelineColorBlendStateCreateInfo blend = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = count,
        .pAttachments = blends,
    };
    memcpy(blend.blendConstants, state->blend_constant, sizeof blend.blendConstants);
    VkFormat depth_format = ls_vk_format(driver, state->depth_format);
    VkPipelineRenderingCreateInfo targets = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
        .colorAttachmentCount = count,
        .pColorAttachmentFormats = formats,
        .depthAttachmentFormat =
            ls_formats[state->depth_format].depth ? depth_format : VK_FORMAT_UNDEFINED,
        .stencilAttachmentFormat =
            ls_formats[state->depth_format].stencil ? depth_format : VK_FORMAT_UNDEFINED,
    };
    VkPipelineViewportStateCreateInfo viewport = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
        .viewportCount = 1,
        .scissorCount = 1};
    VkPipelineMultisampleStateCreateInfo multisample = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = (VkSampleCountFlagBits)state->samples};
    VkPipelineDynamicStateCreateInfo dynamic = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
        .dynamicStateCount = LS_COUNT(per_draw),
        .pDynamicStates = per_draw};
    VkGraphicsPipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        .pNext = &targets,
        .stageCount = stage_count,
        .pStages = stages,
        .pVertexInputState = &input.info,
        .pInputAssemblyState = &assembly,
        .pViewportState = &viewport,
        .pRasterizationState = &rasterization,
        .pMultisampleState = &multisample,
        .pDepthStencilState = &depth,
        .pColorBlendState = &blend,
        .pDynamicState = &dynamic,
        .layout = native->layout,
    };
    return ls_vk_check_portable_state(driver->adapter, state, &info, error) &&
           ls_vk_check(vkCreateGraphicsPipelines(driver->device, VK_NULL_HANDLE, 1, &info, NULL,
                                                 &native->handle),
                       "create a graphics pipeline", error);
}
