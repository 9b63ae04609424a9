#define SPV_ENABLE_UTILITY_CODE
#include "shader/lookups.h"

#include "shader/spirv.h"

#include <stdlib.h>

// spirv.h defines this inline, and C wants one file to hold a copy.
// NOLINTNEXTLINE(readability-redundant-declaration)
extern void SpvHasResultAndType(SpvOp opcode, bool *hasResult, bool *hasResultType);

enum { MOST_ROUNDS = 16 };

// What is known of an id.
typedef struct value {
    const ls_varying *input; // on which it may depend; a function's is that of anything in it
    uint32_t variable;       // that a pointer points into
    bool is_2d;              // an image, or its type
} value;

typedef struct tracer {
    value *values;
    uint32_t bound, function;
    bool has_changed;
    const ls_varying *found;
} tracer;

static void flow(tracer *state, uint32_t from, uint32_t to) {
    if (from >= state->bound || !state->values[from].input || state->values[to].input)
        return;
    state->values[to].input = state->values[from].input;
    state->has_changed = true;
}

static void look_up(tracer *state, uint32_t image, uint32_t coordinate) {
    if (state->values[image].is_2d && !state->found)
        state->found = state->values[coordinate].input;
}

static void trace_result(tracer *state, const uint32_t *words) {
    SpvOp op = ls_spirv_opcode(words);
    value *values = state->values;
    uint32_t result = words[2];
    values[result].is_2d = values[words[1]].is_2d;
    values[result].variable = op == SpvOpAccessChain ? values[words[3]].variable : result;
    if (op == SpvOpFunction)
        state->function = result;
    if (op == SpvOpFunctionParameter)
        flow(state, state->function, result);
    if (!state->function || op == SpvOpFunction || op == SpvOpVariable)
        return;
    for (uint32_t i = op == SpvOpExtInst ? 5 : 3; i < ls_spirv_length(words); i++) {
        flow(state, words[i], result);
        if (op == SpvOpFunctionCall && values[words[i]].variable == words[i]) {
            flow(state, words[i], words[3]);
            flow(state, words[3], words[i]);
        }
    }
    flow(state, result, state->function);
    if (op >= SpvOpImageSampleImplicitLod && op <= SpvOpImageRead)
        look_up(state, words[3], words[4]);
}

static void trace(tracer *state, const uint32_t *words) {
    SpvOp op = ls_spirv_opcode(words);
    bool has_result = false, has_type = false;
    SpvHasResultAndType(op, &has_result, &has_type);
    if (op == SpvOpTypeImage)
        state->values[words[1]].is_2d = words[3] == SpvDim2D;
    else if (op == SpvOpTypeSampledImage)
        state->values[words[1]].is_2d = state->values[words[2]].is_2d;
    else if (op == SpvOpStore)
        flow(state, words[2], state->values[words[1]].variable);
    else if (op == SpvOpImageWrite)
        look_up(state, words[1], words[2]);
    else if (has_result && has_type)
        trace_result(state, words);
}

bool ls_find_coordinate_input(const ls_shader *shader, const ls_varying **input, ls_error *error) {
    uint32_t bound = shader->words[LS_SPIRV_BOUND_WORD];
    tracer state = {calloc(bound, sizeof *state.values), bound, .has_changed = true};
    if (!state.values)
        return LS_FAIL_MEMORY(error);
    for (size_t i = 0; i < shader->input_count; i++)
        state.values[shader->inputs[i].variable].input = &shader->inputs[i];
    for (int round = 0; state.has_changed && !state.found; round++) {
        state.has_changed = false;
        state.function = 0;
        LS_FOR_EACH_INSTRUCTION (words, shader)
            trace(&state, words);
        if (round == MOST_ROUNDS) // a chain as long as this is not worth following
            state.found = shader->inputs;
    }
    *input = state.found;
    free(state.values);
    return true;
}

// What the value was loaded from, if that is in the instructions before `use`.
static uint32_t variable_behind(const ls_shader *shader, const uint32_t *use, uint32_t id) {
    uint32_t variable = 0;
    for (const uint32_t *words = shader->words + LS_SPIRV_HEADER_WORDS; words < use && !variable;
         words += ls_spirv_length(words))
        if (ls_spirv_opcode(words) == SpvOpLoad && words[2] == id)
            variable = words[3];
    return variable;
}

const ls_slot *ls_image_of_sampler(const ls_shader *shader, const ls_slot *sampler) {
    enum { MOST_TRIED = 256 };
    size_t tried = 0;
    LS_FOR_EACH_INSTRUCTION (words, shader) {
        if (ls_spirv_opcode(words) != SpvOpSampledImage || tried++ > MOST_TRIED ||
            variable_behind(shader, words, words[4]) != sampler->variable)
            continue;
        uint32_t image = variable_behind(shader, words, words[3]);
        for (size_t i = 0; i < shader->slot_count; i++)
            if (shader->slots[i].variable == image)
                return &shader->slots[i];
    }
    return NULL;
}
