// Finds the variables that a shader may write, whatever their qualifiers say. Only GLSL's compiler
// holds a shader to `readonly`: HLSL's lets an atomic through, and the validator checks nothing.
//
// Each pointer or image is linked to those that it may have come from, and the links are then
// followed back from every store.
#include "shader/reflect/reflect.h"
#include "shader/spirv.h"

#include <spirv/unified1/GLSL.std.450.h>
#include <stdlib.h>

typedef struct origin {
    SpvId id;
    size_t next; // of the same value, from 1
} origin;

typedef struct known_id {
    size_t first_origin;      // from 1
    const uint32_t *function; // the instruction, if it is one
    bool is_image_type;
} known_id;

typedef struct tracer {
    known_id *ids;
    LS_VECTOR(origin) origins;
    LS_VECTOR(SpvId) written; // whose origins are still to be marked
} tracer;

SpvId ls_written_through(const uint32_t *words) {
    SpvOp op = ls_spirv_opcode(words);
    if (op == SpvOpStore || op == SpvOpCopyMemory || op == SpvOpAtomicStore ||
        op == SpvOpImageWrite)
        return words[1];
    if (op == SpvOpExtInst && ls_spirv_length(words) == 7 &&
        (words[4] == GLSLstd450Modf || words[4] == GLSLstd450Frexp))
        return words[6];
    bool updates = (op >= SpvOpAtomicExchange && op <= SpvOpAtomicXor) ||
                   op == SpvOpAtomicFAddEXT || op == SpvOpAtomicFMinEXT || op == SpvOpAtomicFMaxEXT;
    return updates ? words[3] : 0;
}

static bool comes_from(tracer *state, SpvId value, SpvId from) {
    bool ok = LS_PUSH(&state->origins, (origin){from, state->ids[value].first_origin});
    state->ids[value].first_origin = state->origins.count;
    return ok;
}

static bool link_arguments(tracer *state, const uint32_t *call) {
    const uint32_t *parameter = state->ids[call[3]].function;
    bool ok = true;
    for (uint32_t i = 4; ok && i < ls_spirv_length(call); i++) {
        do
            parameter += ls_spirv_length(parameter);
        while (ls_spirv_opcode(parameter) != SpvOpFunctionParameter);
        ok = comes_from(state, parameter[2], call[i]);
    }
    return ok;
}

// A pointer that is kept in a variable, or returned, counts as written through.
static bool link_instruction(tracer *state, const uint32_t *words) {
    bool ok = true;
    switch (ls_spirv_opcode(words)) {
    case SpvOpAccessChain:
    case SpvOpInBoundsAccessChain:
    case SpvOpPtrAccessChain:
    case SpvOpImageTexelPointer:
    case SpvOpCopyObject: return comes_from(state, words[2], words[3]);
    case SpvOpLoad:
        return !state->ids[words[1]].is_image_type || comes_from(state, words[2], words[3]);
    case SpvOpSelect:
        return comes_from(state, words[2], words[4]) && comes_from(state, words[2], words[5]);
    case SpvOpPhi:
        for (uint32_t i = 3; i < ls_spirv_length(words); i += 2)
            ok = ok && comes_from(state, words[2], words[i]);
        return ok;
    case SpvOpFunctionCall: return link_arguments(state, words);
    case SpvOpStore: return LS_PUSH(&state->written, words[2]);
    case SpvOpReturnValue: return LS_PUSH(&state->written, words[1]);
    case SpvOpVariable: return ls_spirv_length(words) < 5 || LS_PUSH(&state->written, words[4]);
    default: return true;
    }
}

static bool trace(const ls_shader *shader, tracer *state, bool *is_written) {
    LS_FOR_EACH_INSTRUCTION (words, shader)
        if (ls_spirv_opcode(words) == SpvOpFunction)
            state->ids[words[2]].function = words;
        else if (ls_spirv_opcode(words) == SpvOpTypeImage)
            state->ids[words[1]].is_image_type = true;
    bool ok = true;
    LS_FOR_EACH_INSTRUCTION (words, shader) {
        SpvId target = ls_written_through(words);
        ok = ok && link_instruction(state, words) && (!target || LS_PUSH(&state->written, target));
    }
    while (ok && state->written.count) {
        SpvId id = state->written.items[--state->written.count];
        for (size_t at = is_written[id] ? 0 : state->ids[id].first_origin; ok && at;
             at = state->origins.items[at - 1].next)
            ok = LS_PUSH(&state->written, state->origins.items[at - 1].id);
        is_written[id] = true;
    }
    return ok;
}

bool ls_reflect_stores(ls_reflector *reflector, ls_arena *scratch) {
    size_t count = reflector->shader->words[LS_SPIRV_BOUND_WORD];
    tracer state = {ls_arena_try_alloc(scratch, count, sizeof(known_id))};
    reflector->is_written = ls_arena_try_alloc(scratch, count, sizeof(bool));
    bool ok = state.ids && reflector->is_written &&
              trace(reflector->shader, &state, reflector->is_written);
    free(state.origins.items);
    free(state.written.items);
    return ok || LS_FAIL_MEMORY(reflector->error);
}
