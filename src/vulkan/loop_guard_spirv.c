// The shader's half of the loop guard. It renames the shader's own main, adds the SPIR-V for the
// following, and calls guard() before each `discard` too:
//
//     layout(set = SET, binding = 0) buffer Guard { uint words[]; }; // turns, then the marks
//     void mark(uint at) { if (words[at] == 0) atomicExchange(words[at], 1); }
//     void guard() {
//         uint done = 0;
//         do done++; while (done < words[0]);
//         mark(done == words[0] ? ENDED : CUT_SHORT);
//     }
//     void main() { mark(STARTED); own_main(); guard(); }
#include "vulkan/loop_guard.h"

// The ids that more than one part refers to, counted from the module's old bound.
// clang-format off
enum {
    ARRAY, BLOCK, BLOCK_POINTER, UINT_POINTER, VARIABLE, ZERO, ONE, SCOPE, MARK, GUARD, OWN_MAIN,
    PLACES, // one for each kind of mark
    FIRST_FREE = PLACES + LS_VK_MARK_COUNT
};
// clang-format on

typedef struct editor {
    ls_spirv_writer *writer;
    uint32_t base;
    // SPIR-V allows each of these types only once, so the shader's own are used where it has them.
    uint32_t void_type, function_type, uint_type, bool_type, mark_type;
    uint32_t main;
    SpvStorageClass storage;
    SpvScope scope;
} editor;

#define EMIT(...) LS_SPIRV_EMIT(state->writer, __VA_ARGS__)
#define ID(name) (state->base + (name))

static uint32_t fresh(editor *state) {
    return state->writer->next_id++;
}

static void find_ids(editor *state, const ls_shader *shader) {
    LS_FOR_EACH_INSTRUCTION (word, shader) {
        SpvOp op = ls_spirv_opcode(word);
        if (op == SpvOpEntryPoint)
            state->main = word[2];
        // Under Vulkan's memory model, the device's scope would need a capability.
        if (op == SpvOpMemoryModel)
            state->scope = word[2] == SpvMemoryModelVulkan ? SpvScopeQueueFamily : SpvScopeDevice;
        if (op == SpvOpTypeVoid)
            state->void_type = word[1];
        if (op == SpvOpTypeBool)
            state->bool_type = word[1];
        if (op == SpvOpTypeInt && word[2] == 32 && word[3] == 0)
            state->uint_type = word[1];
        if (op == SpvOpTypeFunction && word[2] == state->void_type && ls_spirv_length(word) == 3)
            state->function_type = word[1];
        if (op == SpvOpTypeFunction && word[2] == state->void_type && ls_spirv_length(word) == 4 &&
            word[3] == state->uint_type)
            state->mark_type = word[1];
    }
}

static void emit_decorations(editor *state, uint32_t set) {
    EMIT(SpvOpDecorate, ID(ARRAY), SpvDecorationArrayStride, sizeof(uint32_t));
    EMIT(SpvOpDecorate, ID(BLOCK),
         state->storage == SpvStorageClassUniform ? SpvDecorationBufferBlock : SpvDecorationBlock);
    EMIT(SpvOpMemberDecorate, ID(BLOCK), 0, SpvDecorationOffset, 0);
    EMIT(SpvOpDecorate, ID(VARIABLE), SpvDecorationDescriptorSet, set);
    EMIT(SpvOpDecorate, ID(VARIABLE), SpvDecorationBinding, 0);
}

static void emit_declarations(editor *state, uint32_t number) {
    if (!state->bool_type) {
        state->bool_type = fresh(state);
        EMIT(SpvOpTypeBool, state->bool_type);
    }
    if (!state->uint_type) {
        state->uint_type = fresh(state);
        EMIT(SpvOpTypeInt, state->uint_type, 32, 0);
    }
    if (!state->mark_type) {
        state->mark_type = fresh(state);
        EMIT(SpvOpTypeFunction, state->mark_type, state->void_type, state->uint_type);
    }
    EMIT(SpvOpTypeRuntimeArray, ID(ARRAY), state->uint_type);
    EMIT(SpvOpTypeStruct, ID(BLOCK), ID(ARRAY));
    EMIT(SpvOpTypePointer, ID(BLOCK_POINTER), state->storage, ID(BLOCK));
    EMIT(SpvOpTypePointer, ID(UINT_POINTER), state->storage, state->uint_type);
    EMIT(SpvOpVariable, ID(BLOCK_POINTER), ID(VARIABLE), state->storage);
    EMIT(SpvOpConstant, state->uint_type, ID(ZERO), 0);
    EMIT(SpvOpConstant, state->uint_type, ID(ONE), 1);
    EMIT(SpvOpConstant, state->uint_type, ID(SCOPE), state->scope);
    for (uint32_t mark = 0; mark < LS_VK_MARK_COUNT; mark++)
        EMIT(SpvOpConstant, state->uint_type, ID(PLACES + mark),
             1 + number % LS_VK_GUARD_PLACES * LS_VK_MARK_COUNT + mark);
}

static void end_function(editor *state) {
    ls_spirv_emit(state->writer, SpvOpReturn, NULL, 0);
    ls_spirv_emit(state->writer, SpvOpFunctionEnd, NULL, 0);
}

// It looks before it writes, so that the driver's threads do not fight over the word.
static void emit_mark(editor *state) {
    uint32_t at = fresh(state), pointer = fresh(state), word = fresh(state),
             unmarked = fresh(state);
    uint32_t write = fresh(state), end = fresh(state);
    EMIT(SpvOpFunction, state->void_type, ID(MARK), SpvFunctionControlMaskNone, state->mark_type);
    EMIT(SpvOpFunctionParameter, state->uint_type, at);
    EMIT(SpvOpLabel, fresh(state));
    EMIT(SpvOpAccessChain, ID(UINT_POINTER), pointer, ID(VARIABLE), ID(ZERO), at);
    EMIT(SpvOpLoad, state->uint_type, word, pointer);
    EMIT(SpvOpIEqual, state->bool_type, unmarked, word, ID(ZERO));
    EMIT(SpvOpSelectionMerge, end, SpvSelectionControlMaskNone);
    EMIT(SpvOpBranchConditional, unmarked, write, end);
    EMIT(SpvOpLabel, write);
    EMIT(SpvOpAtomicExchange, state->uint_type, fresh(state), pointer, ID(SCOPE), ID(ZERO),
         ID(ONE));
    EMIT(SpvOpBranch, end);
    EMIT(SpvOpLabel, end);
    end_function(state);
}

static void emit_guard(editor *state) {
    uint32_t entry = fresh(state), loop = fresh(state), after = fresh(state),
             pointer = fresh(state), turns = fresh(state);
    uint32_t before = fresh(state), done = fresh(state), again = fresh(state), whole = fresh(state),
             place = fresh(state);
    EMIT(SpvOpFunction, state->void_type, ID(GUARD), SpvFunctionControlMaskNone,
         state->function_type);
    EMIT(SpvOpLabel, entry);
    EMIT(SpvOpAccessChain, ID(UINT_POINTER), pointer, ID(VARIABLE), ID(ZERO), ID(ZERO));
    EMIT(SpvOpLoad, state->uint_type, turns, pointer);
    EMIT(SpvOpBranch, loop);

    EMIT(SpvOpLabel, loop);
    EMIT(SpvOpPhi, state->uint_type, before, ID(ZERO), entry, done, loop);
    EMIT(SpvOpIAdd, state->uint_type, done, before, ID(ONE));
    EMIT(SpvOpULessThan, state->bool_type, again, done, turns);
    EMIT(SpvOpLoopMerge, after, loop, SpvLoopControlDontUnrollMask);
    EMIT(SpvOpBranchConditional, again, loop, after);

    EMIT(SpvOpLabel, after);
    EMIT(SpvOpIEqual, state->bool_type, whole, done, turns);
    EMIT(SpvOpSelect, state->uint_type, place, whole, ID(PLACES + LS_VK_ENDED),
         ID(PLACES + LS_VK_CUT_SHORT));
    EMIT(SpvOpFunctionCall, state->void_type, fresh(state), ID(MARK), place);
    end_function(state);
}

static void emit_main(editor *state) {
    EMIT(SpvOpFunction, state->void_type, state->main, SpvFunctionControlMaskNone,
         state->function_type);
    EMIT(SpvOpLabel, fresh(state));
    EMIT(SpvOpFunctionCall, state->void_type, fresh(state), ID(MARK), ID(PLACES + LS_VK_STARTED));
    EMIT(SpvOpFunctionCall, state->void_type, fresh(state), ID(OWN_MAIN));
    EMIT(SpvOpFunctionCall, state->void_type, fresh(state), ID(GUARD));
    end_function(state);
}

bool ls_vk_add_guard_loop(const ls_shader *shader, const ls_vk_guard *guard,
                          ls_spirv_writer *writer) {
    ls_spirv_begin(writer, shader);
    editor *state = &(editor){writer, writer->next_id};
    writer->next_id = ID(FIRST_FREE);
    uint32_t version = shader->words[LS_SPIRV_VERSION_WORD];
    state->storage =
        version < LS_SPIRV_VERSION(1, 3) ? SpvStorageClassUniform : SpvStorageClassStorageBuffer;
    find_ids(state, shader);
    bool decorated = false, declared = false;
    LS_FOR_EACH_INSTRUCTION (word, shader) {
        SpvOp op = ls_spirv_opcode(word);
        // A module's sections come in a fixed order: decorations, types, then functions.
        if (!decorated && ((op >= SpvOpTypeVoid && op <= SpvOpTypeForwardPointer) ||
                           op == SpvOpLine || op == SpvOpNoLine)) {
            emit_decorations(state, guard->set);
            decorated = true;
        }
        if (!declared && op == SpvOpFunction) {
            emit_declarations(state, guard->number);
            declared = true;
        }
        if (op == SpvOpKill || op == SpvOpTerminateInvocation ||
            op == SpvOpDemoteToHelperInvocation)
            EMIT(SpvOpFunctionCall, state->void_type, fresh(state), ID(GUARD));
        if (op == SpvOpFunction && word[2] == state->main) {
            EMIT(SpvOpFunction, word[1], ID(OWN_MAIN), word[3], word[4]);
            continue;
        }
        // From SPIR-V 1.4, an entry point lists every global variable that it uses.
        bool entry_point = op == SpvOpEntryPoint && version >= LS_SPIRV_VERSION(1, 4);
        ls_spirv_put(writer, &(uint32_t){word[0] + ((uint32_t)entry_point << SpvWordCountShift)},
                     1);
        ls_spirv_put(writer, word + 1, ls_spirv_length(word) - 1);
        ls_spirv_put(writer, &(uint32_t){ID(VARIABLE)}, entry_point);
    }
    emit_mark(state);
    emit_guard(state);
    emit_main(state);
    return ls_spirv_end(writer);
}
