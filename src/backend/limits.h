// The limits that work is held to before a backend sees it: one row for each of Vulkan's that work
// here can pass. Those in ls_device_limits are not repeated. Nor are those of which Lockstep never
// asks more than every device has: vertex attributes, their strides and offsets, layers, viewports,
// indirect draws, line widths, anisotropy and a sampler's bias.
#pragma once

#include "backend/objects.h"

// Each row has Vulkan's name, and the simulator's value, which is a desktop GPU's.
// clang-format off
#define LS_EACH_LIMIT(ROW)                                                                         \
    ROW(1D_IMAGE_SIDE,             maxImageDimension1D,                   16384)                   \
    ROW(3D_IMAGE_SIDE,             maxImageDimension3D,                   16384)                   \
    ROW(CUBE_SIDE,                 maxImageDimensionCube,                 16384)                   \
    ROW(BUFFER_TEXELS,             maxTexelBufferElements,                1 << 27)                 \
    ROW(ALLOCATIONS,               maxMemoryAllocationCount,              UINT32_MAX)              \
    ROW(SAMPLER_OBJECTS,           maxSamplerAllocationCount,             4000)                    \
    ROW(SETS,                      maxBoundDescriptorSets,                32)                      \
    ROW(STAGE_SAMPLERS,            maxPerStageDescriptorSamplers,         1 << 20)                 \
    ROW(STAGE_UNIFORM_BUFFERS,     maxPerStageDescriptorUniformBuffers,   1 << 20)                 \
    ROW(STAGE_STORAGE_BUFFERS,     maxPerStageDescriptorStorageBuffers,   1 << 20)                 \
    ROW(STAGE_SAMPLED_IMAGES,      maxPerStageDescriptorSampledImages,    1 << 20)                 \
    ROW(STAGE_STORAGE_IMAGES,      maxPerStageDescriptorStorageImages,    1 << 20)                 \
    ROW(STAGE_RESOURCES,           maxPerStageResources,                  UINT32_MAX)              \
    ROW(SAMPLERS,                  maxDescriptorSetSamplers,              1 << 20)                 \
    ROW(UNIFORM_BUFFERS,           maxDescriptorSetUniformBuffers,        1 << 20)                 \
    ROW(DYNAMIC_UNIFORM_BUFFERS,   maxDescriptorSetUniformBuffersDynamic, 15)                      \
    ROW(STORAGE_BUFFERS,           maxDescriptorSetStorageBuffers,        1 << 20)                 \
    ROW(SAMPLED_IMAGES,            maxDescriptorSetSampledImages,         1 << 20)                 \
    ROW(STORAGE_IMAGES,            maxDescriptorSetStorageImages,         1 << 20)                 \
    ROW(VERTEX_OUTPUTS,            maxVertexOutputComponents,             128)                     \
    ROW(GEOMETRY_INVOCATIONS,      maxGeometryShaderInvocations,          32)                      \
    ROW(GEOMETRY_INPUTS,           maxGeometryInputComponents,            128)                     \
    ROW(GEOMETRY_OUTPUTS,          maxGeometryOutputComponents,           128)                     \
    ROW(GEOMETRY_VERTICES,         maxGeometryOutputVertices,             1024)                    \
    ROW(GEOMETRY_TOTAL_OUTPUTS,    maxGeometryTotalOutputComponents,      1024)                    \
    ROW(FRAGMENT_INPUTS,           maxFragmentInputComponents,            128)                     \
    ROW(FRAGMENT_OUTPUTS,          maxFragmentOutputAttachments,          8)                       \
    ROW(DUAL_SOURCE_OUTPUTS,       maxFragmentDualSrcAttachments,         1)                       \
    ROW(FRAGMENT_OUTPUT_RESOURCES, maxFragmentCombinedOutputResources,    UINT32_MAX)              \
    ROW(COLOR_TARGETS,             maxColorAttachments,                   8)                       \
    ROW(LEAST_TEXEL_OFFSET,        minTexelOffset,                        -8)                      \
    ROW(MOST_TEXEL_OFFSET,         maxTexelOffset,                        7)                       \
    ROW(LEAST_GATHER_OFFSET,       minTexelGatherOffset,                  -32)                     \
    ROW(MOST_GATHER_OFFSET,        maxTexelGatherOffset,                  31)                      \
    ROW(LEAST_SAMPLE_OFFSET,       minInterpolationOffset,                -0.5)                    \
    ROW(MOST_SAMPLE_OFFSET,        maxInterpolationOffset,                0.5)                     \
    ROW(SAMPLE_MASK_WORDS,         maxSampleMaskWords,                    1)                       \
    ROW(CLIP_DISTANCES,            maxClipDistances,                      8)                       \
    ROW(CULL_DISTANCES,            maxCullDistances,                      8)                       \
    ROW(DISTANCES,                 maxCombinedClipAndCullDistances,       8)
// clang-format on

#define LS_LIMIT_ENUMERATOR(own, name, simulated) LS_LIMIT_##own,
typedef enum ls_limit { LS_EACH_LIMIT(LS_LIMIT_ENUMERATOR) LS_LIMIT_COUNT } ls_limit;

typedef struct ls_limits {
    double of[LS_LIMIT_COUNT];
} ls_limits;

// A limit whose name begins with "min" is a floor.
bool ls_is_within(const ls_limits *limits, ls_limit limit, double value);

// Fails with LS_ERROR_UNSUPPORTED. The words say what the work asks for, and the limit follows.
LS_PRINTF(5)
bool ls_fail_limit(const ls_limits *limits, ls_limit limit, ls_place place, ls_error *error,
                   const char *format, ...);

// The shaders of a pipeline being made, in pipeline order.
typedef struct ls_program {
    const ls_shader *shaders[3];
    size_t shader_count;
    const ls_constant *constants;
    size_t constant_count;
} ls_program;

// The limits on a pipeline's sets and descriptors. With `has_own_buffer`, the backend adds a
// storage buffer to every stage, in a set after the shaders' own.
bool ls_check_descriptors(const ls_limits *limits, const ls_pipeline *pipeline,
                          const ls_program *program, bool has_own_buffer, ls_error *error);
