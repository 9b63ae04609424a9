// Walks the command list and fills a Vulkan command buffer: each command's barrier, then its work.
#include "vulkan/batch.h"
#include "vulkan/loop_guard.h"
#include "vulkan/swapchain.h"

typedef struct recorder {
    ls_driver *driver;
    ls_batch *batch;
    VkCommandBuffer commands;
    bool rendering;
    const ls_pipeline *bound;
    VkDescriptorSet sets[LS_MAX_SETS];
    ls_error *error;
} recorder;

static VkPipelineBindPoint bind_point(const ls_pipeline *pipeline) {
    return pipeline->is_compute ? VK_PIPELINE_BIND_POINT_COMPUTE : VK_PIPELINE_BIND_POINT_GRAPHICS;
}

// Every uniform buffer has a dynamic offset. That of `strided`, which a series moves, is `shift`.
static void bind_sets(const recorder *state, const ls_binding *bindings, const ls_buffer *strided,
                      uint32_t shift) {
    const ls_vk_pipeline *native = state->bound->object.native;
    uint32_t offsets[LS_MAX_BINDINGS], count = 0;
    for (size_t i = 0; i < state->bound->slot_count; i++)
        if (state->bound->slots[i].slot.kind == LS_SLOT_UNIFORM_BUFFER)
            offsets[count++] = bindings[i].buffer == strided ? shift : 0;
    if (native->set_count)
        vkCmdBindDescriptorSets(state->commands, bind_point(state->bound), native->layout, 0,
                                native->set_count, state->sets, count, offsets);
}

static bool bind_pipeline(recorder *state, const ls_pipeline *pipeline,
                          const ls_binding *bindings) {
    const ls_vk_pipeline *native = pipeline->object.native;
    if (state->bound != pipeline) {
        state->bound = pipeline;
        vkCmdBindPipeline(state->commands, bind_point(pipeline), native->handle);
    }
    if (!ls_vk_write_sets(state->driver, state->batch, pipeline, bindings, state->sets,
                          state->error))
        return false;
    bind_sets(state, bindings, NULL, 0);
    return ls_vk_bind_loop_guard(state->driver, state->batch, native, bind_point(pipeline),
                                 state->error);
}

static bool dispatch(recorder *state, const ls_dispatch_command *command) {
    const ls_pipeline *pipeline = command->pipeline;
    const ls_vk_pipeline *native = pipeline->object.native;
    if (!bind_pipeline(state, pipeline, command->arguments.bindings))
        return false;
    if (pipeline->push_size)
        vkCmdPushConstants(state->commands, native->layout, native->stages, 0, pipeline->push_size,
                           command->arguments.push);
    if (command->indirect.buffer)
        vkCmdDispatchIndirect(state->commands, ls_vk_buffer_handle(command->indirect.buffer),
                              command->indirect.offset);
    else
        vkCmdDispatch(state->commands, command->groups[0], command->groups[1], command->groups[2]);
    return true;
}

static VkRenderingAttachmentInfo attachment(const ls_image *image, ls_image_layout layout) {
    return (VkRenderingAttachmentInfo){
        .sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
        .imageView =
            image ? ((const ls_vk_image *)image->object.native)->first_level : VK_NULL_HANDLE,
        .imageLayout = ls_vk_layouts[layout],
        .loadOp = VK_ATTACHMENT_LOAD_OP_LOAD,
        .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
    };
}

static void begin_rendering(recorder *state, const ls_draw_command *draw) {
    const ls_draw_desc *desc = &draw->desc;
    VkRenderingAttachmentInfo colors[LS_MAX_COLOR_TARGETS];
    VkRenderingAttachmentInfo depth = attachment(desc->depth, LS_IMAGE_LAYOUT_DEPTH_TARGET);
    const ls_format_info *format = &ls_formats[desc->pipeline->graphics.depth_format];
    VkRenderingInfo info = {.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                            .renderArea.extent = {draw->width, draw->height},
                            .layerCount = 1,
                            .colorAttachmentCount =
                                ls_color_target_count(&desc->pipeline->graphics),
                            .pColorAttachments = colors,
                            .pDepthAttachment = format->depth ? &depth : NULL,
                            .pStencilAttachment = format->stencil ? &depth : NULL};
    for (size_t i = 0; i < info.colorAttachmentCount; i++)
        colors[i] = attachment(desc->colors[i], LS_IMAGE_LAYOUT_COLOR_TARGET);
    vkCmdBeginRendering(state->commands, &info);
    state->rendering = true;
}

static void end_rendering(recorder *state) {
    if (state->rendering)
        vkCmdEndRendering(state->commands);
    state->rendering = false;
}

static void set_rectangles(VkCommandBuffer commands, const ls_draw_command *draw) {
    const float *view = draw->viewport, *depths = draw->depth_range;
    ls_rect scissor = draw->desc.scissor;
    vkCmdSetViewport(commands, 0, 1,
                     &(VkViewport){view[0], view[1], view[2], view[3], depths[0], depths[1]});
    vkCmdSetScissor(commands, 0, 1,
                    &(VkRect2D){{scissor.x, scissor.y}, {scissor.width, scissor.height}});
}

// `locations` has a bit for each attribute that the pipeline takes.
static void bind_mesh(VkCommandBuffer commands, const ls_draw_desc *mesh, uint32_t locations,
                      uint32_t index_bytes) {
    static const VkIndexType index_types[] = {
        [1] = VK_INDEX_TYPE_UINT8_EXT, [2] = VK_INDEX_TYPE_UINT16, [4] = VK_INDEX_TYPE_UINT32};
    for (uint32_t location = 0; locations >> location; location++)
        if (locations >> location & 1)
            vkCmdBindVertexBuffers(
                commands, location, 1,
                &(VkBuffer){ls_vk_buffer_handle(mesh->attributes[location].buffer)},
                &(VkDeviceSize){mesh->attributes[location].offset});
    if (mesh->indices.buffer)
        vkCmdBindIndexBuffer(commands, ls_vk_buffer_handle(mesh->indices.buffer),
                             mesh->indices.offset, index_types[index_bytes]);
}

static void draw_once(VkCommandBuffer commands, const ls_draw_desc *desc) {
    if (desc->indirect.buffer)
        (desc->indices.buffer ? vkCmdDrawIndexedIndirect : vkCmdDrawIndirect)(
            commands, ls_vk_buffer_handle(desc->indirect.buffer), desc->indirect.offset, 1, 0);
    else if (desc->indices.buffer)
        vkCmdDrawIndexed(commands, desc->count, desc->instances, desc->first, 0, 0);
    else
        vkCmdDraw(commands, desc->count, desc->instances, desc->first, 0);
}

static bool draw(recorder *state, const ls_draw_command *command) {
    const ls_pipeline *pipeline = command->desc.pipeline;
    const ls_vk_pipeline *native = pipeline->object.native;
    const ls_binding *bindings = command->arguments.bindings;
    if (!state->rendering)
        begin_rendering(state, command);
    if (!bind_pipeline(state, pipeline, bindings))
        return false;
    set_rectangles(state->commands, command);
    uint32_t locations = 0;
    for (uint32_t location = 0; location < LS_MAX_ATTRIBUTES; location++)
        locations |= pipeline->graphics.attributes[location].format ? 1U << location : 0;

    const char *push = command->arguments.push;
    for (uint32_t k = 0; k < command->series; k++, push += pipeline->push_size) {
        const ls_draw_desc *mesh = &command->meshes[command->mesh_of[k]];
        if (k == 0 || command->mesh_of[k] != command->mesh_of[k - 1])
            bind_mesh(state->commands, mesh, locations, pipeline->extras.index_bytes);
        if (k > 0 && command->strided)
            bind_sets(state, bindings, command->strided, k * command->uniform_stride);
        if (pipeline->push_size)
            vkCmdPushConstants(state->commands, native->layout, native->stages, 0,
                               pipeline->push_size, push);
        draw_once(state->commands, mesh);
    }
    return true;
}

static bool record_command(recorder *state, const ls_command *command) {
    if (command->kind != LS_COMMAND_DRAW || !command->draw->continues)
        end_rendering(state);
    ls_vk_record_barrier(state->driver, state->commands, command->barrier, command->uses,
                         command->use_count);
    switch (command->kind) {
    case LS_COMMAND_DISPATCH: return dispatch(state, &command->dispatch);
    case LS_COMMAND_DRAW: return draw(state, command->draw);
    case LS_COMMAND_PRESENT:
        return ls_vk_record_present(state->driver, state->batch, command->present.image,
                                    command->present.vsync, state->error);
    case LS_COMMAND_BEGIN_SPAN:
        ls_vk_begin_span(state->batch, command->span.index, command->span.counts);
        return true;
    case LS_COMMAND_END_SPAN:
        ls_vk_end_span(state->batch, command->span.index, command->span.counts);
        return true;
    default: ls_vk_record_copy(state->commands, command); return true;
    }
}

bool ls_vk_record(ls_driver *driver, ls_batch *batch, const ls_command_list *list,
                  ls_error *error) {
    recorder state = {
        .driver = driver, .batch = batch, .commands = batch->commands, .error = error};
    for (size_t i = 0; i < list->count; i++)
        if (!record_command(&state, &list->commands[i]))
            return false;
    end_rendering(&state);
    ls_barrier closing = list->closing;
    if (batch->guarded.count)
        closing = (ls_barrier){closing.after | LS_ACCESS_COMPUTE_WRITE | LS_ACCESS_DRAW_WRITE,
                               LS_ACCESS_HOST_READ};
    ls_vk_record_barrier(driver, batch->commands, closing, NULL, 0);
    return true;
}
