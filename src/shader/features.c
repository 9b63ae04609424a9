#include "shader/features.h"

#include "base/error.h"

#define LAVAPIPE "Mesa's software driver lavapipe has it (package mesa-vulkan-drivers)"
#define SIMULATOR "the simulator has it (--device sim)"

const ls_feature_info ls_features[LS_FEATURE_COUNT] = {
    {LS_FEATURE_GEOMETRY_SHADER, "geometry_shader", "LS_HAS_GEOMETRY_SHADER", "geometry shaders",
     LAVAPIPE},
    {LS_FEATURE_FLOAT64, "float64", "LS_HAS_FLOAT64", "double precision (float64)", LAVAPIPE},
    {LS_FEATURE_INT64, "int64", "LS_HAS_INT64", "64-bit integers", LAVAPIPE},
    {LS_FEATURE_INT64_ATOMICS, "int64_atomics", "LS_HAS_INT64_ATOMICS", "64-bit atomics", LAVAPIPE},
    {LS_FEATURE_FLOAT_ATOMICS, "float_atomics", "LS_HAS_FLOAT_ATOMICS", "atomic addition of floats",
     LAVAPIPE},
    {LS_FEATURE_SUBGROUP_OPERATIONS, "subgroup_operations", "LS_HAS_SUBGROUP_OPERATIONS",
     "subgroup operations", LAVAPIPE},
    {LS_FEATURE_POLYGON_MODES, "polygon_modes", "LS_HAS_POLYGON_MODES",
     "line and point polygon modes", LAVAPIPE},
    {LS_FEATURE_GRAPHICS_STORES, "graphics_stores", "LS_HAS_GRAPHICS_STORES",
     "stores and atomics in graphics shaders", LAVAPIPE},
    {LS_FEATURE_SM_BUILTINS, "sm_builtins", "LS_HAS_SM_BUILTINS",
     "multiprocessor numbers in shaders", "NVIDIA's driver has it (VK_NV_shader_sm_builtins)"},
    {LS_FEATURE_STATISTICS, "statistics", "LS_HAS_STATISTICS", "pipeline statistics", LAVAPIPE},
    {LS_FEATURE_TIMESTAMPS, "timestamps", "LS_HAS_TIMESTAMPS", "timestamps", LAVAPIPE},
    {LS_FEATURE_PROVOKING_LAST, "provoking_last", "LS_HAS_PROVOKING_LAST",
     "OpenGL's order of vertices, in which a flat input is the last's (VK_EXT_provoking_vertex)",
     LAVAPIPE},
    {LS_FEATURE_FLOAT16, "float16", "LS_HAS_FLOAT16", "half precision (shaderFloat16)", SIMULATOR},
    {LS_FEATURE_INT16, "int16", "LS_HAS_INT16", "16-bit integers (shaderInt16)", SIMULATOR},
    {LS_FEATURE_INT8, "int8", "LS_HAS_INT8", "8-bit integers (shaderInt8)", SIMULATOR},
    {LS_FEATURE_STORAGE16, "storage16", "LS_HAS_STORAGE16",
     "16-bit values in buffers (storageBuffer16BitAccess)", SIMULATOR},
    {LS_FEATURE_STORAGE8, "storage8", "LS_HAS_STORAGE8",
     "8-bit values in buffers (storageBuffer8BitAccess)", SIMULATOR},
    {LS_FEATURE_BUFFER_REFERENCES, "buffer_references", "LS_HAS_BUFFER_REFERENCES",
     "buffer references (bufferDeviceAddress)", SIMULATOR},
    {LS_FEATURE_VARIABLE_POINTERS, "variable_pointers", "LS_HAS_VARIABLE_POINTERS",
     "variable pointers (variablePointers)", SIMULATOR},
    {LS_FEATURE_SHARED_LAYOUT, "shared_layout", "LS_HAS_SHARED_LAYOUT",
     "blocks in shared memory (workgroupMemoryExplicitLayout)", SIMULATOR},
};

static const struct {
    SpvCapability capability;
    ls_feature feature;
} capabilities[] = {
    {SpvCapabilityGeometry, LS_FEATURE_GEOMETRY_SHADER},
    {SpvCapabilityFloat64, LS_FEATURE_FLOAT64},
    {SpvCapabilityInt64, LS_FEATURE_INT64},
    {SpvCapabilityInt64Atomics, LS_FEATURE_INT64_ATOMICS},
    {SpvCapabilityAtomicFloat32AddEXT, LS_FEATURE_FLOAT_ATOMICS},
    {SpvCapabilityGroupNonUniformVote, LS_FEATURE_SUBGROUP_OPERATIONS},
    {SpvCapabilityGroupNonUniformBallot, LS_FEATURE_SUBGROUP_OPERATIONS},
    {SpvCapabilityGroupNonUniformArithmetic, LS_FEATURE_SUBGROUP_OPERATIONS},
    {SpvCapabilityGroupNonUniformShuffle, LS_FEATURE_SUBGROUP_OPERATIONS},
    {SpvCapabilityGroupNonUniformShuffleRelative, LS_FEATURE_SUBGROUP_OPERATIONS},
    {SpvCapabilityShaderSMBuiltinsNV, LS_FEATURE_SM_BUILTINS},
    {SpvCapabilityFloat16, LS_FEATURE_FLOAT16},
    {SpvCapabilityInt16, LS_FEATURE_INT16},
    {SpvCapabilityInt8, LS_FEATURE_INT8},
    {SpvCapabilityStorageBuffer16BitAccess, LS_FEATURE_STORAGE16},
    {SpvCapabilityStorageBuffer8BitAccess, LS_FEATURE_STORAGE8},
    {SpvCapabilityPhysicalStorageBufferAddresses, LS_FEATURE_BUFFER_REFERENCES},
    {SpvCapabilityVariablePointers, LS_FEATURE_VARIABLE_POINTERS},
    {SpvCapabilityWorkgroupMemoryExplicitLayoutKHR, LS_FEATURE_SHARED_LAYOUT},
};

uint32_t ls_feature_of_capability(SpvCapability capability) {
    for (size_t i = 0; i < LS_COUNT(capabilities); i++)
        if (capabilities[i].capability == capability)
            return capabilities[i].feature;
    return 0;
}

bool ls_require_features(const ls_device_info *device, uint32_t needs, ls_error *error) {
    for (size_t i = 0; i < LS_FEATURE_COUNT; i++)
        if (needs & ~device->features & ls_features[i].bit) {
            (void)LS_FAIL(error, LS_ERROR_UNSUPPORTED, "the device '%s' lacks %s", device->name,
                          ls_features[i].description);
            return LS_HINT(error, "%s", ls_features[i].advice);
        }
    return true;
}
