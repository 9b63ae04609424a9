#include "shader/entry_point.h"

const uint32_t *ls_find_entry_point(const ls_shader *module, ls_stage stage, const char *name,
                                    size_t *count) {
    static const SpvExecutionModel models[] = {[LS_STAGE_VERTEX] = SpvExecutionModelVertex,
                                               [LS_STAGE_GEOMETRY] = SpvExecutionModelGeometry,
                                               [LS_STAGE_FRAGMENT] = SpvExecutionModelFragment,
                                               [LS_STAGE_COMPUTE] = SpvExecutionModelGLCompute};
    const uint32_t *found = NULL;
    *count = 0;
    LS_FOR_EACH_INSTRUCTION (instruction, module)
        if (ls_spirv_opcode(instruction) == SpvOpEntryPoint) {
            ++*count;
            if (instruction[1] == models[stage] &&
                strcmp((const char *)(instruction + 3), name) == 0)
                found = instruction;
        }
    return found;
}

static void emit_as_main(ls_spirv_writer *writer, const uint32_t *entry) {
    const uint32_t *interface = entry + 4 + strlen((const char *)(entry + 3)) / 4;
    uint32_t rest = (uint32_t)(entry + ls_spirv_length(entry) - interface);
    uint32_t head[5] = {(5 + rest) << SpvWordCountShift | SpvOpEntryPoint, entry[1], entry[2]};
    memcpy(head + 3, "main", sizeof "main");
    ls_spirv_put(writer, head, LS_COUNT(head));
    ls_spirv_put(writer, interface, rest);
}

bool ls_keep_entry_point(const ls_shader *module, const uint32_t *entry, ls_spirv_writer *kept) {
    ls_spirv_begin(kept, module);
    LS_FOR_EACH_INSTRUCTION (instruction, module) {
        SpvOp opcode = ls_spirv_opcode(instruction);
        bool is_mode = opcode == SpvOpExecutionMode || opcode == SpvOpExecutionModeId;
        if (instruction == entry)
            emit_as_main(kept, entry);
        else if (opcode != SpvOpEntryPoint && (!is_mode || instruction[1] == entry[2]))
            ls_spirv_put(kept, instruction, ls_spirv_length(instruction));
    }
    return ls_spirv_end(kept);
}
