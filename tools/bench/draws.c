// The host's time for a frame of 10,000 objects: a lab, against the same draws recorded by hand in
// plain Vulkan. Both use the same device, pipeline, meshes and targets, in turn. The clock is this
// thread's own, so neither is charged for the device's work, even when the device is the CPU.
#include "gpu/device.h"
#include "lab/run.h"
#include "vulkan/driver.h"

#include <cglm/cglm.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { OBJECTS = 10000, SIDE = 100, WARM_UP = 5, FRAMES = 41 };

typedef struct scene {
    const char *name;
    bool turns, model_is_uniform, two_meshes;
} scene;

typedef struct by_hand {
    VkDevice device;
    VkCommandPool pool;
    VkCommandBuffer commands;
    VkDescriptorPool descriptors;
    VkDescriptorSet set;
    ls_vk_buffer uniforms;
    mat4 models[OBJECTS];
    runner_id color, depth;
    runner_geometry meshes[2]; // which buffers and counts the lab uses for each
} by_hand;

static ls_error error;

static void must(bool ok) {
    if (ok)
        return;
    ls_error_print(&error, stderr);
    exit(1);
}

static double thread_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static FILE *create(const char *path) {
    FILE *file = fopen(path, "w");
    must(file || LS_FAIL_IN(&error, path, "cannot write"));
    return file;
}

static void write_lab(const scene *what) {
    FILE *file = create("a.vert");
    fprintf(file,
            "#version 450\nlayout(location = 0) in vec3 position;\n%s\n"
            "void main() { gl_Position = projection * view * model * vec4(position, 1); }\n",
            what->model_is_uniform
                ? "layout(binding = 0) uniform U { mat4 view, projection, model; };"
                : "layout(binding = 0) uniform U { mat4 view, projection; };\n"
                  "layout(push_constant) uniform P { mat4 model; };");
    fclose(file);
    file = create("a.frag");
    fputs("#version 450\nlayout(location = 0) out vec4 color;\nvoid main() { color = vec4(1); }\n",
          file);
    fclose(file);
    file = create("lab.yaml");
    fputs("size: [256, 256]\npasses:\n- draw: [a.vert, a.frag]\n  objects:\n", file);
    for (int i = 0; i < OBJECTS; i++)
        fprintf(
            file,
            "  - {mesh: {shape: %s}, translate: [%d, 0, %d], rotate: [0, %d%s, 0], scale: 0.4}\n",
            what->two_meshes && i % 2 ? "plane" : "cube", i % SIDE, i / SIDE, i,
            what->turns ? " + 90 * time" : "");
    fclose(file);
}

static void place_object(int i, float time, mat4 model) {
    int row = i / SIDE;
    glm_translate_make(model, (vec3){(float)(i % SIDE), 0, (float)row});
    glm_rotate_y(model, glm_rad((float)i + 90 * time), model);
    glm_scale_uni(model, 0.4F);
}

static size_t uniform_stride(const runner_state *runner) {
    return ls_round_up(3 * sizeof(mat4), runner->device->info.limits.binding_alignment);
}

static void init_by_hand(by_hand *hand, const runner_state *runner, const runner_frame *frame,
                         const scene *what) {
    ls_driver *driver = runner->device->driver;
    const ls_vk_pipeline *pipeline = runner->pipelines.items[1]->object.native;
    hand->device = driver->device;
    const runner_step *step = frame->steps.items;
    while (step->kind != RUNNER_STEP_DRAW)
        step++;
    hand->color = step->work->colors[0];
    hand->depth = step->work->depth;
    memcpy(hand->meshes, step->work->meshes, (1U + what->two_meshes) * sizeof *hand->meshes);
    for (int i = 0; i < OBJECTS; i++)
        place_object(i, 0, hand->models[i]);
    must(ls_vk_init_buffer(driver, &hand->uniforms, OBJECTS * uniform_stride(runner), true, 0,
                           "uniforms", &error));
    vkCreateCommandPool(hand->device,
                        &(VkCommandPoolCreateInfo){
                            VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                            .flags = VK_COMMAND_POOL_CREATE_TRANSIENT_BIT,
                            .queueFamilyIndex = driver->adapter->queues[LS_QUEUE_MAIN].family},
                        NULL, &hand->pool);
    vkAllocateCommandBuffers(
        hand->device,
        &(VkCommandBufferAllocateInfo){VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                       .commandPool = hand->pool, .commandBufferCount = 1},
        &hand->commands);
    VkDescriptorPoolSize size = {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC, 1};
    vkCreateDescriptorPool(
        hand->device,
        &(VkDescriptorPoolCreateInfo){VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, .maxSets = 1,
                                      .poolSizeCount = 1, .pPoolSizes = &size},
        NULL, &hand->descriptors);
    vkAllocateDescriptorSets(
        hand->device,
        &(VkDescriptorSetAllocateInfo){VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, NULL,
                                       hand->descriptors, 1, pipeline->set_layouts},
        &hand->set);
    VkDescriptorBufferInfo range = {hand->uniforms.handle, 0, 3 * sizeof(mat4)};
    vkUpdateDescriptorSets(hand->device, 1,
                           &(VkWriteDescriptorSet){VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                                   .dstSet = hand->set, .descriptorCount = 1,
                                                   .descriptorType = size.type,
                                                   .pBufferInfo = &range},
                           0, NULL);
}

static void begin_by_hand(const by_hand *hand, const runner_state *runner) {

    VkRenderingAttachmentInfo color = {
        VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO, .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
        .imageView = ((ls_vk_image *)runner->images.items[hand->color]->object.native)->first_level,
        .imageLayout = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL, .clearValue.color.float32[3] = 1};
    VkRenderingAttachmentInfo depth = {
        VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO, .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
        .imageView = ((ls_vk_image *)runner->images.items[hand->depth]->object.native)->first_level,
        .imageLayout = VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL,
        .clearValue.depthStencil.depth = 1};
    VkRect2D whole = {.extent = {256, 256}};
    vkResetCommandPool(hand->device, hand->pool, 0);
    vkBeginCommandBuffer(hand->commands, &(VkCommandBufferBeginInfo){
                                             VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                             .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT});
    vkCmdBeginRendering(hand->commands,
                        &(VkRenderingInfo){VK_STRUCTURE_TYPE_RENDERING_INFO, .renderArea = whole,
                                           .layerCount = 1, .colorAttachmentCount = 1,
                                           .pColorAttachments = &color,
                                           .pDepthAttachment = &depth});
    vkCmdBindPipeline(hand->commands, VK_PIPELINE_BIND_POINT_GRAPHICS,
                      ((ls_vk_pipeline *)runner->pipelines.items[1]->object.native)->handle);
    vkCmdSetViewport(hand->commands, 0, 1, &(VkViewport){0, 0, 256, 256, 0, 1});
    vkCmdSetScissor(hand->commands, 0, 1, &whole);
}

static void frame_by_hand(by_hand *hand, const runner_state *runner, const scene *what,
                          const char *camera, float time) {
    const ls_vk_pipeline *pipeline = runner->pipelines.items[1]->object.native;
    size_t stride = uniform_stride(runner);
    VkCommandBuffer commands = hand->commands;
    begin_by_hand(hand, runner);
    for (int i = 0; i < OBJECTS; i++) {
        const runner_geometry *mesh = &hand->meshes[what->two_meshes ? i % 2 : 0];
        if (what->turns)
            place_object(i, time, hand->models[i]);
        if (i == 0 || what->two_meshes) {
            vkCmdBindVertexBuffers(
                commands, 0, 1,
                &(VkBuffer){ls_vk_buffer_handle(runner->buffers.items[mesh->attributes[0].buffer])},
                &(VkDeviceSize){0});
            vkCmdBindIndexBuffer(commands,
                                 ls_vk_buffer_handle(runner->buffers.items[mesh->indices.buffer]),
                                 0, VK_INDEX_TYPE_UINT32);
        }
        if (i == 0 || what->model_is_uniform) {
            uint32_t offset = (uint32_t)((size_t)i * stride);
            char *block = memcpy((char *)hand->uniforms.mapping + offset, camera, 2 * sizeof(mat4));
            memcpy(block + 2 * sizeof(mat4), hand->models[i], sizeof(mat4));
            vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline->layout, 0,
                                    1, &hand->set, 1, &offset);
        }
        if (!what->model_is_uniform)
            vkCmdPushConstants(commands, pipeline->layout, pipeline->stages, 0, sizeof(mat4),
                               hand->models[i]);
        vkCmdDrawIndexed(commands, mesh->count, 1, 0, 0, 0);
    }
    vkCmdEndRendering(commands);
    vkEndCommandBuffer(commands);
    vkQueueSubmit(runner->device->driver->queues[LS_QUEUE_MAIN].handle, 1,
                  &(VkSubmitInfo){VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1,
                                  .pCommandBuffers = &commands},
                  VK_NULL_HANDLE);
}

static int compare_seconds(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double *seconds) {
    qsort(seconds + WARM_UP, FRAMES, sizeof *seconds, compare_seconds);
    return seconds[WARM_UP + FRAMES / 2];
}

// The share of pixels in which the two pictures differ; rounding alone moves a few.
static double compare_pictures(lab_run *run, media_image *by_hand_picture) {
    media_image ours = {0};
    must(lab_run_read_image(run, 1, by_hand_picture) &&
         lab_run_frame(run, WARM_UP + FRAMES - 1, false, false) &&
         lab_run_read_image(run, 1, &ours));
    size_t covered = 0, different = 0;
    for (size_t i = 0; i < (size_t)ours.width * ours.height * 4; i += 4) {
        covered += ((uint8_t *)ours.data)[i] != 0;
        different += ((uint8_t *)ours.data)[i] != ((uint8_t *)by_hand_picture->data)[i];
    }
    media_image_finish(&ours);
    return covered ? (double)different / (double)covered : 1;
}

static void measure(ls_device *device, const scene *what, by_hand *hand) {
    lab_description lab;
    wired_lab wired;
    lab_run run;
    results_run results = {.name = what->name};
    write_lab(what);
    lab_request request = {.device = ls_device_get_info(device)};
    must(lab_read(NULL, "lab.yaml", &lab, &error) && lab_wire(&lab, &request, &wired, &error) &&
         lab_run_init(&run, &wired, device, &results));
    double ours[WARM_UP + FRAMES], theirs[WARM_UP + FRAMES];
    for (int frame = 0; frame < WARM_UP + FRAMES; frame++) {
        double start = thread_seconds();
        must(lab_run_frame(&run, frame, false, false));
        ours[frame] = thread_seconds() - start;
        vkQueueWaitIdle(device->driver->queues[LS_QUEUE_MAIN].handle);
        if (frame == 0)
            init_by_hand(hand, &run.runner, &run.planner.frame, what);
        start = thread_seconds();
        frame_by_hand(hand, &run.runner, what, run.planner.frame.uniforms.items,
                      (float)frame / LAB_FRAMES_A_SECOND);
        theirs[frame] = thread_seconds() - start;
        vkQueueWaitIdle(device->driver->queues[LS_QUEUE_MAIN].handle);
    }
    media_image picture = {0};
    must(compare_pictures(&run, &picture) < 0.01 ||
         LS_FAIL(&error, LS_ERROR_INPUT, "the two pictures differ"));
    printf("%-34s %9.0f %9.0f %7.2f\n", what->name, median(ours) * 1e6, median(theirs) * 1e6,
           median(ours) / median(theirs));
    media_image_finish(&picture);
    vkDestroyDescriptorPool(hand->device, hand->descriptors, NULL);
    vkDestroyCommandPool(hand->device, hand->pool, NULL);
    ls_vk_finish_buffer(device->driver, &hand->uniforms);
    lab_run_finish(&run);
    results_run_finish(&results);
    wired_finish(&wired);
    lab_finish(&lab);
}

int main(void) {
    static const scene scenes[] = {
        {"still, model as a push constant"},
        {"still, model in a uniform block", .model_is_uniform = true},
        {"still, two meshes by turns", .two_meshes = true},
        {"each turning by an expression", .turns = true},
    };
    static by_hand hand;
    char folder[] = "/tmp/lockstep-draws-XXXXXX";
    must((mkdtemp(folder) && chdir(folder) == 0) ||
         LS_FAIL_IN(&error, folder, "cannot make this folder"));
    ls_device *device = ls_device_open(&(ls_device_desc){0}, &error);
    must(device);
    printf("%d objects on %s; host microseconds a frame, median of %d\n%-34s %9s %9s %7s\n",
           OBJECTS, ls_device_get_info(device)->name, FRAMES, "", "Lockstep", "by hand", "ratio");
    for (size_t i = 0; i < LS_COUNT(scenes); i++)
        measure(device, &scenes[i], &hand);
    ls_device_close(device);
    return unlink("a.vert") | unlink("a.frag") | unlink("lab.yaml") | rmdir(folder);
}
