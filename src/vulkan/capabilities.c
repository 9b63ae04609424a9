// Whether the device has, turned on, every feature that a shader's SPIR-V calls for: by its
// capabilities, and by the rules that look at single instructions.
#include "shader/capabilities.h"
#include "shader/spirv.h"
#include "shader/spirv_names.h"
#include "vulkan/driver.h"

#include <stdlib.h>

typedef struct inspector {
    const ls_vk_adapter *adapter;
    const ls_shader *shader;
    const uint32_t **definitions; // by id, of types and of pointers
    ls_error *error;
} inspector;

static bool refuse(const inspector *state, const uint32_t *word, const char *what,
                   const char *name) {
    ls_error_set(state->error, LS_ERROR_UNSUPPORTED, ls_instruction_place(state->shader, word),
                 "the device '%s' lacks %s%s", state->adapter->properties.deviceName, what, name);
    return false;
}

static bool require(const inspector *state, const uint32_t *word, const char *feature) {
    return ls_vk_has(state->adapter, feature) || refuse(state, word, "", feature);
}

static bool check_capability(const inspector *state, const uint32_t *word) {
    const char *feature = ls_capability_feature(word[1]);
    if (feature && !ls_vk_has(state->adapter, feature)) {
        char name[160];
        snprintf(name, sizeof name, "%s (%s)", ls_name_in_spirv(LS_SPIRV_CAPABILITY, word[1]).text,
                 feature);
        return refuse(state, word, "the capability ", name);
    }
    return word[1] != SpvCapabilityInterpolationFunction ||
           require(state, word, "shaderSampleRateInterpolationFunctions");
}

// Some devices have one switch for all widths of float, or one for both 16 and 64 bits.
static bool check_independence(const inspector *state, const uint32_t *word) {
    bool is_rounding = word[2] >= SpvExecutionModeRoundingModeRTE;
    uint32_t first = is_rounding ? SpvExecutionModeRoundingModeRTE : SpvExecutionModeDenormPreserve;
    const VkPhysicalDeviceVulkan12Properties *floats = &state->adapter->features.floats;
    VkShaderFloatControlsIndependence freedom =
        is_rounding ? floats->roundingModeIndependence : floats->denormBehaviorIndependence;
    LS_FOR_EACH_INSTRUCTION (other, state->shader)
        if (ls_spirv_opcode(other) == SpvOpExecutionMode && other[2] - first < 2 &&
            other[2] != word[2] &&
            (freedom == VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_NONE ||
             (freedom == VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_32_BIT_ONLY && word[3] != 32 &&
              other[3] != 32)))
            return refuse(state, word, "a mode of its own for each width of float: see ",
                          is_rounding ? "roundingModeIndependence" : "denormBehaviorIndependence");
    return true;
}

static bool check_mode(const inspector *state, const uint32_t *word) {
    static const char *const modes[] = {"DenormPreserve", "DenormFlushToZero",
                                        "SignedZeroInfNanPreserve", "RoundingModeRTE",
                                        "RoundingModeRTZ"}; // in SPIR-V's order
    if (word[2] == SpvExecutionModeSubgroupUniformControlFlowKHR)
        return require(state, word, "shaderSubgroupUniformControlFlow");
    uint32_t which = word[2] - SpvExecutionModeDenormPreserve;
    if (which >= LS_COUNT(modes))
        return true;
    char feature[64];
    snprintf(feature, sizeof feature, "shader%sFloat%u", modes[which], word[3]);
    return require(state, word, feature) &&
           (word[2] == SpvExecutionModeSignedZeroInfNanPreserve || check_independence(state, word));
}

static bool check_subgroup_operation(const inspector *state, const uint32_t *word) {
    ls_stage stage = state->shader->stage;
    char feature[32];
    snprintf(feature, sizeof feature, "subgroup.%s", ls_stage_name(stage));
    if (!ls_vk_has(state->adapter, feature))
        return refuse(state, word, "subgroup operations in the stage ", ls_stage_name(stage));
    return ls_spirv_opcode(word) < SpvOpGroupNonUniformQuadBroadcast ||
           stage >= LS_STAGE_FRAGMENT || state->adapter->v11.subgroupQuadOperationsInAllStages ||
           refuse(state, word, "", "subgroupQuadOperationsInAllStages");
}

// Each kind of memory, width and operation has a feature, but for 32-bit integers.
static bool check_atomic(const inspector *state, const uint32_t *word) {
    SpvOp op = ls_spirv_opcode(word);
    const uint32_t *pointer = state->definitions[word[op == SpvOpAtomicStore ? 1 : 3]];
    const uint32_t *type = pointer ? state->definitions[pointer[3]] : NULL;
    if (!type || (ls_spirv_opcode(type) == SpvOpTypeInt && type[2] == 32))
        return true;
    char feature[64];
    snprintf(feature, sizeof feature, "shader%s%s%uAtomic%s",
             pointer[2] == SpvStorageClassWorkgroup ? "Shared"
             : pointer[2] == SpvStorageClassImage   ? "Image"
                                                    : "Buffer",
             ls_spirv_opcode(type) == SpvOpTypeInt ? "Int" : "Float", type[2],
             op == SpvOpAtomicFAddEXT ? "Add" : "s");
    return require(state, word, feature);
}

static bool check_instruction(const inspector *state, const uint32_t *word) {
    SpvOp op = ls_spirv_opcode(word);
    switch (op) {
    case SpvOpCapability: return check_capability(state, word);
    case SpvOpExecutionMode: return check_mode(state, word);
    case SpvOpAtomicFAddEXT: return check_atomic(state, word);
    case SpvOpTypeInt:
    case SpvOpTypeFloat:
    case SpvOpTypePointer: state->definitions[word[1]] = word; return true;
    case SpvOpVariable:
    case SpvOpFunctionParameter:
    case SpvOpAccessChain:
    case SpvOpInBoundsAccessChain:
    case SpvOpImageTexelPointer:
    case SpvOpPtrAccessChain:
    case SpvOpConvertUToPtr:
    case SpvOpBitcast:
    case SpvOpCopyObject:
    case SpvOpCompositeExtract:
    case SpvOpFunctionCall:
    case SpvOpLoad:
    case SpvOpPhi:
    case SpvOpSelect:
        state->definitions[word[2]] = state->definitions[word[1]]; // a pointer has its type's
        return true;
    default:
        if (op >= SpvOpAtomicLoad && op <= SpvOpAtomicXor)
            return check_atomic(state, word);
        return op < SpvOpGroupNonUniformElect || op > SpvOpGroupNonUniformQuadSwap ||
               check_subgroup_operation(state, word);
    }
}

bool ls_vk_check_capabilities(const ls_vk_adapter *adapter, const ls_shader *shader,
                              ls_error *error) {
    if (!ls_check_declarations(shader, error))
        return false;
    size_t ids = shader->words[LS_SPIRV_BOUND_WORD];
    inspector state = {adapter, shader, calloc(ids, sizeof(const uint32_t *)), error};
    bool ok = state.definitions || LS_FAIL_MEMORY(error);
    LS_FOR_EACH_INSTRUCTION (word, shader)
        ok = ok && check_instruction(&state, word);
    free(state.definitions);
    return ok;
}
