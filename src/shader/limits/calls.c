#include "shader/limits/calls.h"

#include "shader/spirv.h"

#include <stdlib.h>

typedef struct function {
    const uint32_t *words;
    uint32_t size; // with every call written out; 0 until it is known
} function;

static uint32_t measure(function *functions, uint32_t id, uint32_t depth) {
    if (functions[id].size || !functions[id].words)
        return functions[id].size;
    uint32_t size = depth > LS_CALL_DEPTH_LIMIT ? LS_INSTRUCTION_LIMIT : 0;
    for (const uint32_t *words = functions[id].words;
         ls_spirv_opcode(words) != SpvOpFunctionEnd && size < LS_INSTRUCTION_LIMIT;
         words += ls_spirv_length(words))
        size += 1 + (ls_spirv_opcode(words) == SpvOpFunctionCall
                         ? measure(functions, words[3], depth + 1)
                         : 0);
    return functions[id].size = LS_MIN(size, LS_INSTRUCTION_LIMIT);
}

bool ls_check_calls(const ls_shader *shader, ls_error *error) {
    function *functions = calloc(shader->words[LS_SPIRV_BOUND_WORD], sizeof *functions);
    if (!functions)
        return LS_FAIL_MEMORY(error);
    uint32_t largest = 0;
    LS_FOR_EACH_INSTRUCTION (words, shader)
        if (ls_spirv_opcode(words) == SpvOpFunction)
            functions[words[2]].words = words;
    LS_FOR_EACH_INSTRUCTION (words, shader)
        if (ls_spirv_opcode(words) == SpvOpEntryPoint && largest < LS_INSTRUCTION_LIMIT)
            largest = measure(functions, words[2], 0);
    free(functions);
    if (largest < LS_INSTRUCTION_LIMIT)
        return true;
    ls_error_set(error, LS_ERROR_UNSUPPORTED, ls_shader_place(shader, "main"),
                 "with every call written out, this shader is past the limit of %d instructions "
                 "or of %d calls deep",
                 LS_INSTRUCTION_LIMIT, LS_CALL_DEPTH_LIMIT);
    return false;
}
