// The shader's half of the loop guard. It adds the SPIR-V for the following, and a call to it
// wherever the shader can end:
//
//     layout(set = 4, binding = 0) buffer Guard { uint turns, culprit; };
//     void guard() {
//         uint done = 0;
//         do done++; while (done < turns);
//         if (done != turns) atomicExchange(culprit, NUMBER);
//     }
#include "vulkan/loop_guard.h"

// The new ids, counted from the module's old bound.
// clang-format off
enum {
    BLOCK, BLOCK_POINTER, UINT_POINTER, VARIABLE, ZERO, ONE, NUMBER, SCOPE,
    FUNCTION, ENTRY, TURNS_AT, TURNS, LOOP, DONE, MORE_DONE, AGAIN, AFTER, CUT, REPORT, CULPRIT_AT,
    OLD_CULPRIT, END, FIRST_FREE
};
// clang-format on

typedef struct editor {
    ls_spirv_writer *writer;
    uint32_t base;
    // SPIR-V allows each of these types only once, so the shader's own are used where it has them.
    uint32_t void_type, function_type, uint_type, bool_type;
    uint32_t main;
} editor;

#define EMIT(...) LS_SPIRV_EMIT(state->writer, __VA_ARGS__)
#define ID(name) (state->base + (name))

static void find_ids(editor *state, const ls_shader *shader) {
    LS_FOR_EACH_INSTRUCTION (word, shader) {
        SpvOp op = ls_spirv_opcode(word);
        if (op == SpvOpEntryPoint)
            state->main = word[2];
        if (op == SpvOpTypeBool)
            state->bool_type = word[1];
        if (op == SpvOpTypeInt && word[2] == 32 && word[3] == 0)
            state->uint_type = word[1];
        if (op == SpvOpFunction && word[2] == state->main) {
            state->void_type = word[1];
            state->function_type = word[4];
        }
    }
}

static void emit_decorations(editor *state) {
    EMIT(SpvOpDecorate, ID(BLOCK), SpvDecorationBlock);
    EMIT(SpvOpMemberDecorate, ID(BLOCK), 0, SpvDecorationOffset,
         offsetof(ls_vk_guard_words, turns));
    EMIT(SpvOpMemberDecorate, ID(BLOCK), 1, SpvDecorationOffset,
         offsetof(ls_vk_guard_words, culprit));
    EMIT(SpvOpDecorate, ID(VARIABLE), SpvDecorationDescriptorSet, LS_VK_GUARD_SET);
    EMIT(SpvOpDecorate, ID(VARIABLE), SpvDecorationBinding, 0);
}

static void emit_declarations(editor *state, uint32_t number) {
    if (!state->bool_type) {
        state->bool_type = state->writer->next_id++;
        EMIT(SpvOpTypeBool, state->bool_type);
    }
    if (!state->uint_type) {
        state->uint_type = state->writer->next_id++;
        EMIT(SpvOpTypeInt, state->uint_type, 32, 0);
    }
    EMIT(SpvOpTypeStruct, ID(BLOCK), state->uint_type, state->uint_type);
    EMIT(SpvOpTypePointer, ID(BLOCK_POINTER), SpvStorageClassStorageBuffer, ID(BLOCK));
    EMIT(SpvOpTypePointer, ID(UINT_POINTER), SpvStorageClassStorageBuffer, state->uint_type);
    EMIT(SpvOpVariable, ID(BLOCK_POINTER), ID(VARIABLE), SpvStorageClassStorageBuffer);
    EMIT(SpvOpConstant, state->uint_type, ID(ZERO), 0);
    EMIT(SpvOpConstant, state->uint_type, ID(ONE), 1);
    EMIT(SpvOpConstant, state->uint_type, ID(NUMBER), number);
    EMIT(SpvOpConstant, state->uint_type, ID(SCOPE), SpvScopeDevice);
}

static void emit_function(editor *state) {
    uint32_t uint_type = state->uint_type;
    EMIT(SpvOpFunction, state->void_type, ID(FUNCTION), SpvFunctionControlMaskNone,
         state->function_type);
    EMIT(SpvOpLabel, ID(ENTRY));
    EMIT(SpvOpAccessChain, ID(UINT_POINTER), ID(TURNS_AT), ID(VARIABLE), ID(ZERO));
    EMIT(SpvOpLoad, uint_type, ID(TURNS), ID(TURNS_AT));
    EMIT(SpvOpBranch, ID(LOOP));

    EMIT(SpvOpLabel, ID(LOOP));
    EMIT(SpvOpPhi, uint_type, ID(DONE), ID(ZERO), ID(ENTRY), ID(MORE_DONE), ID(LOOP));
    EMIT(SpvOpIAdd, uint_type, ID(MORE_DONE), ID(DONE), ID(ONE));
    EMIT(SpvOpULessThan, state->bool_type, ID(AGAIN), ID(MORE_DONE), ID(TURNS));
    EMIT(SpvOpLoopMerge, ID(AFTER), ID(LOOP), SpvLoopControlDontUnrollMask);
    EMIT(SpvOpBranchConditional, ID(AGAIN), ID(LOOP), ID(AFTER));

    EMIT(SpvOpLabel, ID(AFTER));
    EMIT(SpvOpINotEqual, state->bool_type, ID(CUT), ID(MORE_DONE), ID(TURNS));
    EMIT(SpvOpSelectionMerge, ID(END), SpvSelectionControlMaskNone);
    EMIT(SpvOpBranchConditional, ID(CUT), ID(REPORT), ID(END));

    EMIT(SpvOpLabel, ID(REPORT));
    EMIT(SpvOpAccessChain, ID(UINT_POINTER), ID(CULPRIT_AT), ID(VARIABLE), ID(ONE));
    EMIT(SpvOpAtomicExchange, uint_type, ID(OLD_CULPRIT), ID(CULPRIT_AT), ID(SCOPE), ID(ZERO),
         ID(NUMBER));
    EMIT(SpvOpBranch, ID(END));

    EMIT(SpvOpLabel, ID(END));
    ls_spirv_emit(state->writer, SpvOpReturn, NULL, 0);
    ls_spirv_emit(state->writer, SpvOpFunctionEnd, NULL, 0);
}

static bool ends_invocation(SpvOp op, bool in_main) {
    return (op == SpvOpReturn && in_main) || op == SpvOpKill || op == SpvOpTerminateInvocation ||
           op == SpvOpDemoteToHelperInvocation;
}

bool ls_vk_add_guard_loop(const ls_shader *shader, uint32_t number, ls_spirv_writer *writer) {
    uint32_t bound = shader->words[LS_SPIRV_BOUND_WORD];
    editor *state = &(editor){writer, bound};
    writer->next_id = bound + FIRST_FREE;
    find_ids(state, shader);
    ls_spirv_put(writer, shader->words, LS_SPIRV_HEADER_WORDS);
    bool decorated = false;
    uint32_t function = 0;
    LS_FOR_EACH_INSTRUCTION (word, shader) {
        SpvOp op = ls_spirv_opcode(word);
        // A module's sections come in a fixed order: decorations, types, then functions.
        if (!decorated && op >= SpvOpTypeVoid && op <= SpvOpTypeFunction) {
            emit_decorations(state);
            decorated = true;
        }
        if (op == SpvOpFunction && !function)
            emit_declarations(state, number);
        if (op == SpvOpFunction)
            function = word[2];
        if (ends_invocation(op, function == state->main)) {
            uint32_t result = state->writer->next_id++;
            EMIT(SpvOpFunctionCall, state->void_type, result, ID(FUNCTION));
        }
        // An entry point lists every global variable that it uses.
        bool entry_point = op == SpvOpEntryPoint;
        ls_spirv_put(writer, &(uint32_t){word[0] + ((uint32_t)entry_point << SpvWordCountShift)},
                     1);
        ls_spirv_put(writer, word + 1, ls_spirv_length(word) - 1);
        ls_spirv_put(writer, &(uint32_t){ID(VARIABLE)}, entry_point);
    }
    emit_function(state);
    return ls_spirv_end(writer);
}
