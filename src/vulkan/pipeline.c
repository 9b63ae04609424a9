// Pipeline layouts, shader modules and specialization: what compute and graphics have in common.
#include "vulkan/driver.h"
#include "vulkan/faults/lengths.h"
#include "vulkan/loop_guard.h"

#include <math.h>
#include <stdlib.h>

// Uniform buffers are dynamic, so that a series of draws can move them without a new descriptor.
const VkDescriptorType ls_vk_descriptor_types[] = {
    [LS_SLOT_UNIFORM_BUFFER] = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC,
    [LS_SLOT_STORAGE_BUFFER] = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
    [LS_SLOT_IMAGE_AND_SAMPLER] = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
    [LS_SLOT_IMAGE] = VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE,
    [LS_SLOT_SAMPLER] = VK_DESCRIPTOR_TYPE_SAMPLER,
    [LS_SLOT_STORAGE_IMAGE] = VK_DESCRIPTOR_TYPE_STORAGE_IMAGE,
    [LS_SLOT_UNIFORM_TEXELS] = VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER,
    [LS_SLOT_STORAGE_TEXELS] = VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER,
};

static const VkShaderStageFlagBits stage_bits[] = {
    [LS_STAGE_VERTEX] = VK_SHADER_STAGE_VERTEX_BIT,
    [LS_STAGE_GEOMETRY] = VK_SHADER_STAGE_GEOMETRY_BIT,
    [LS_STAGE_FRAGMENT] = VK_SHADER_STAGE_FRAGMENT_BIT,
    [LS_STAGE_COMPUTE] = VK_SHADER_STAGE_COMPUTE_BIT,
};

static bool create_set_layout(ls_driver *driver, const ls_pipeline *pipeline, uint32_t set,
                              VkDescriptorSetLayout *layout, ls_error *error) {
    VkDescriptorSetLayoutBinding bindings[LS_MAX_BINDINGS];
    VkDescriptorSetLayoutCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, .pBindings = bindings};
    for (size_t i = 0; i < pipeline->slot_count; i++) {
        const ls_pipeline_slot *used = &pipeline->slots[i];
        if (used->slot.set != set || used->element > 0)
            continue;
        VkDescriptorSetLayoutBinding *binding = &bindings[info.bindingCount++];
        *binding = (VkDescriptorSetLayoutBinding){
            .binding = used->slot.binding,
            .descriptorType = ls_vk_descriptor_types[used->slot.kind],
            .descriptorCount = used->slot.count,
        };
        for (ls_stage stage = LS_STAGE_VERTEX; stage <= LS_STAGE_COMPUTE; stage++)
            binding->stageFlags |= used->stages >> stage & 1 ? stage_bits[stage] : 0;
    }
    return ls_vk_check(vkCreateDescriptorSetLayout(driver->device, &info, NULL, layout),
                       "create a set layout", error);
}

static bool create_layout(ls_driver *driver, const ls_pipeline *pipeline, ls_error *error) {
    ls_vk_pipeline *native = pipeline->object.native;
    VkDescriptorSetLayout layouts[LS_MAX_SETS + 1];
    for (uint32_t set = 0; set < native->set_count; set++) {
        if (!create_set_layout(driver, pipeline, set, &native->set_layouts[set], error))
            return false;
        layouts[set] = native->set_layouts[set];
    }
    layouts[native->set_count] = driver->guard_layout;
    VkPipelineLayoutCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .setLayoutCount = native->set_count + native->guarded,
        .pSetLayouts = layouts,
        .pushConstantRangeCount = pipeline->push_size > 0,
        .pPushConstantRanges = &(VkPushConstantRange){native->stages, 0, pipeline->push_size},
    };
    return ls_vk_check(vkCreatePipelineLayout(driver->device, &info, NULL, &native->layout),
                       "create a pipeline layout", error);
}

typedef struct specialization {
    VkSpecializationInfo info;
    VkSpecializationMapEntry *entries;
    ls_constant_bits *values;
} specialization;

static bool specialize(const ls_shader *shader, const ls_program *program, specialization *out,
                       ls_error *error) {
    out->entries = calloc(shader->constant_count + 1, sizeof *out->entries);
    out->values = calloc(shader->constant_count + 1, sizeof *out->values);
    if (!out->entries || !out->values)
        return LS_FAIL_MEMORY(error);
    uint32_t count = 0;
    for (size_t i = 0; i < shader->constant_count; i++) {
        const ls_specialization *declared = &shader->constants[i];
        const ls_constant *given = NULL;
        for (size_t k = 0; k < program->constant_count; k++)
            given = program->constants[k].id == declared->id ? &program->constants[k] : given;
        for (uint32_t k = 0; k < count; k++) // one id can be declared more than once
            given = out->entries[k].constantID == declared->id ? NULL : given;
        if (!given || declared->scalar == LS_SCALAR_OTHER)
            continue;
        out->values[count] = ls_convert_constant(given->value, declared->scalar);
        out->entries[count] =
            (VkSpecializationMapEntry){declared->id, count * (uint32_t)sizeof(ls_constant_bits),
                                       ls_scalar_size(declared->scalar)};
        count++;
    }
    out->info =
        (VkSpecializationInfo){count, out->entries, count * sizeof(ls_constant_bits), out->values};
    return true;
}

static bool create_stage(ls_driver *driver, const ls_program *program, const ls_shader *given,
                         ls_vk_guard *guard, VkPipelineShaderStageCreateInfo *stage,
                         ls_error *error) {
    ls_shader shader = *given;
    ls_spirv_writer settled = {0}, mended = {0}, guarded = {0};
    bool ok = ls_vk_check_capabilities(driver->adapter, given, error) &&
              ((ls_vk_settle_lengths(program, &shader, &settled) &&
                ls_vk_mend_shader(driver->adapter->faults, &shader, &mended)) ||
               LS_FAIL_MEMORY(error)) &&
              ls_vk_guard_loops(driver, &shader, guard, &guarded, error);
    ls_spirv_adopt(&shader, &guarded);
    VkShaderModuleCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                     .codeSize = shader.word_count * sizeof(uint32_t),
                                     .pCode = shader.words};
    stage->sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO;
    stage->stage = stage_bits[shader.stage];
    stage->pName = "main";
    ok = ok && ls_vk_check(vkCreateShaderModule(driver->device, &info, NULL, &stage->module),
                           "load a shader", error);
    free(settled.words.items);
    free(mended.words.items);
    free(guarded.words.items);
    return ok;
}

typedef VkPipelineShaderStageRequiredSubgroupSizeCreateInfo required_size;

static bool control_subgroups(const ls_vk_adapter *adapter, const ls_pipeline *pipeline,
                              ls_stage which, required_size *size,
                              VkPipelineShaderStageCreateInfo *stage, ls_error *error) {
    ls_subgroup_control control = pipeline->extras.subgroups[which];
    if (control.may_vary)
        stage->flags |= VK_PIPELINE_SHADER_STAGE_CREATE_ALLOW_VARYING_SUBGROUP_SIZE_BIT;
    if (control.are_full)
        stage->flags |= VK_PIPELINE_SHADER_STAGE_CREATE_REQUIRE_FULL_SUBGROUPS_BIT;
    if (!control.size)
        return true;
    *size =
        (required_size){VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_REQUIRED_SUBGROUP_SIZE_CREATE_INFO,
                        NULL, control.size};
    stage->pNext = size;
    const uint32_t *group = pipeline->footprint.workgroup_size;
    uint64_t subgroups = ls_ceil_div((uint64_t)group[0] * group[1] * group[2], control.size);
    return (adapter->v13.requiredSubgroupSizeStages & stage->stage &&
            subgroups <= adapter->v13.maxComputeWorkgroupSubgroups) ||
           LS_FAIL(error, LS_ERROR_UNSUPPORTED,
                   "the device cannot promise this %s shader subgroups of %u", ls_stage_name(which),
                   control.size);
}

static bool create_compute(ls_driver *driver, const VkPipelineShaderStageCreateInfo *stage,
                           ls_vk_pipeline *native, ls_error *error) {
    VkComputePipelineCreateInfo info = {.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                        .stage = *stage,
                                        .layout = native->layout};
    if (driver->adapter->features.statistics.pipelineExecutableInfo)
        info.flags = VK_PIPELINE_CREATE_CAPTURE_STATISTICS_BIT_KHR;
    return ls_vk_check(
        vkCreateComputePipelines(driver->device, VK_NULL_HANDLE, 1, &info, NULL, &native->handle),
        "create a compute pipeline", error);
}

bool ls_vk_create_pipeline(ls_driver *driver, ls_pipeline *pipeline, const ls_program *program,
                           ls_error *error) {
    ls_vk_pipeline *native = ls_vk_attach(&pipeline->object, sizeof *native, error);
    VkPipelineShaderStageCreateInfo stages[LS_COUNT(program->shaders)] = {0};
    specialization constants[LS_COUNT(program->shaders)] = {0};
    required_size sizes[LS_COUNT(program->shaders)];
    bool ok = native;
    if (ok && pipeline->slot_count)
        native->set_count = pipeline->slots[pipeline->slot_count - 1].slot.set + 1;
    for (size_t i = 0; ok && i < program->shader_count; i++) {
        native->guards[i].set = native->set_count;
        ok = create_stage(driver, program, program->shaders[i], &native->guards[i], &stages[i],
                          error) &&
             specialize(program->shaders[i], program, &constants[i], error) &&
             control_subgroups(driver->adapter, pipeline, program->shaders[i]->stage, &sizes[i],
                               &stages[i], error);
        stages[i].pSpecializationInfo = &constants[i].info;
        native->stages |= stages[i].stage;
        native->guarded |= native->guards[i].number != 0;
    }
    ok = ok &&
         (!native->guarded ||
          ls_check_descriptors(&driver->adapter->limits, pipeline, program, true, error)) &&
         create_layout(driver, pipeline, error) &&
         (pipeline->is_compute ? create_compute(driver, stages, native, error)
                               : ls_vk_create_graphics(driver, pipeline, stages,
                                                       (uint32_t)program->shader_count, error));
    if (ok && pipeline->is_compute)
        pipeline->registers = ls_vk_count_registers(driver, native->handle);
    for (size_t i = 0; i < program->shader_count; i++) {
        vkDestroyShaderModule(driver->device, stages[i].module, NULL);
        free(constants[i].entries);
        free(constants[i].values);
    }
    return ok;
}

void ls_vk_finish_pipeline(ls_driver *driver, ls_vk_pipeline *pipeline) {
    vkDestroyPipeline(driver->device, pipeline->handle, NULL);
    vkDestroyPipelineLayout(driver->device, pipeline->layout, NULL);
    for (size_t set = 0; set < LS_MAX_SETS; set++)
        vkDestroyDescriptorSetLayout(driver->device, pipeline->set_layouts[set], NULL);
    for (size_t i = 0; i < LS_COUNT(pipeline->guards); i++)
        free(pipeline->guards[i].path);
}
