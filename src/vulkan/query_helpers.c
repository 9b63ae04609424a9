#include "vulkan/query_helpers.h"

static uint32_t find_variable(const ls_shader *shader) {
    LS_FOR_EACH_INSTRUCTION (word, shader)
        if (ls_spirv_opcode(word) == SpvOpDecorate && word[2] == SpvDecorationBuiltIn &&
            word[3] == SpvBuiltInHelperInvocation)
            return word[1];
    return 0;
}

bool ls_vk_query_helpers(const ls_shader *shader, ls_spirv_writer *writer) {
    uint32_t variable = find_variable(shader);
    if (!variable)
        return true;
    bool is_declared = false;
    ls_spirv_begin(writer, shader);
    LS_FOR_EACH_INSTRUCTION (word, shader) {
        if (!is_declared && ls_spirv_opcode(word) != SpvOpCapability) {
            LS_SPIRV_EMIT(writer, SpvOpCapability, SpvCapabilityDemoteToHelperInvocationEXT);
            ls_spirv_emit_named(writer, SpvOpExtension, 0, "SPV_EXT_demote_to_helper_invocation");
            is_declared = true;
        }
        if (ls_spirv_opcode(word) == SpvOpLoad && word[3] == variable)
            LS_SPIRV_EMIT(writer, SpvOpIsHelperInvocationEXT, word[1], word[2]);
        else
            ls_spirv_put(writer, word, ls_spirv_length(word));
    }
    return ls_spirv_end(writer);
}
