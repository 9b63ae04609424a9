// lavapipe 22.3 crashes on a shader that reads gl_HelperInvocation. helperInvocationEXT() asks the
// same question, and works.
#include "vulkan/faults/faults.h"

static uint32_t find_variable(const ls_shader *shader) {
    LS_FOR_EACH_INSTRUCTION (word, shader)
        if (ls_spirv_opcode(word) == SpvOpDecorate && word[2] == SpvDecorationBuiltIn &&
            word[3] == SpvBuiltInHelperInvocation)
            return word[1];
    return 0;
}

bool ls_vk_query_helpers(ls_vk_mender *state, const uint32_t *word) {
    ls_spirv_writer *writer = state->writer;
    bool ends_capabilities =
        state->previous == SpvOpCapability && ls_spirv_opcode(word) != SpvOpCapability;
    if (ends_capabilities && (state->helper = find_variable(state->shader))) {
        LS_SPIRV_EMIT(writer, SpvOpCapability, SpvCapabilityDemoteToHelperInvocationEXT);
        ls_spirv_emit_named(writer, SpvOpExtension, 0, "SPV_EXT_demote_to_helper_invocation");
    }
    if (ls_spirv_opcode(word) != SpvOpLoad || word[3] != state->helper)
        return false;
    LS_SPIRV_EMIT(writer, SpvOpIsHelperInvocationEXT, word[1], word[2]);
    return true;
}
