#include "shader/features.h"

#include "base/error.h"

#define LAVAPIPE "Mesa's software driver lavapipe has it (package mesa-vulkan-drivers)"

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
