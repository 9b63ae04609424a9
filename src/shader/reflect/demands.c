// SPIR-V has its decorations first, then each type before its uses, so one pass learns it all.
#include "shader/reflect/demands.h"

#include "shader/reflect/constants.h"
#include "shader/reflect/reflect.h"
#include "shader/spirv.h"

#include <spirv/unified1/GLSL.std.450.h>
#include <string.h>

// What is known of one id. The sizes are a type's.
typedef struct fact {
    const uint32_t *type; // the instruction that declares it
    double components, locations;
    const uint32_t *built_in, *location; // the operand of that decoration
    bool has_built_in_members, is_glsl;
} fact;

typedef struct surveyor {
    const ls_shader *shader;
    const ls_folded *values;
    fact *ids;
    ls_demands *demands;
} surveyor;

static void measure_type(const surveyor *state, const uint32_t *word) {
    SpvOp op = ls_spirv_opcode(word);
    fact *own = &state->ids[word[1]];
    own->type = word;
    if (op == SpvOpTypeBool || op == SpvOpTypeInt || op == SpvOpTypeFloat) {
        own->components = op != SpvOpTypeBool && word[2] == 64 ? 2 : 1;
        own->locations = 1;
    } else if (op == SpvOpTypeVector) {
        own->components = state->ids[word[2]].components * word[3];
        own->locations = own->components > 4 ? 2 : 1;
    } else if (op == SpvOpTypeMatrix || op == SpvOpTypeArray) {
        double count = op == SpvOpTypeArray ? (double)state->values[word[3]].bits : word[3];
        own->components = state->ids[word[2]].components * count;
        own->locations = state->ids[word[2]].locations * count;
    }
    for (uint32_t i = 2; op == SpvOpTypeStruct && i < ls_spirv_length(word); i++) {
        own->components += state->ids[word[i]].components;
        own->locations += state->ids[word[i]].locations;
    }
}

static void add_built_in(ls_demands *demands, ls_interface_size *side, uint32_t kind,
                         double components) {
    double *most = kind == SpvBuiltInClipDistance   ? &demands->clip_distances
                   : kind == SpvBuiltInCullDistance ? &demands->cull_distances
                   : kind == SpvBuiltInSampleMask   ? &demands->sample_mask_words
                                                    : NULL;
    if (most)
        *most = LS_MAX(*most, components);
    // The rest are not passed from stage to stage, and take no room.
    if (kind <= SpvBuiltInViewportIndex && kind != SpvBuiltInInvocationId)
        side->built_in += components;
}

static void add_built_in_members(const surveyor *state, ls_interface_size *side, uint32_t variable,
                                 bool is_by_vertex, const uint32_t *block) {
    LS_FOR_EACH_INSTRUCTION (word, state->shader)
        if (ls_spirv_opcode(word) == SpvOpMemberDecorate && word[1] == block[1] &&
            word[3] == SpvDecorationBuiltIn &&
            ls_is_reached(state->shader, variable, is_by_vertex, (int)word[2]))
            add_built_in(state->demands, side, word[4], state->ids[block[2 + word[2]]].components);
}

static void reach_to(ls_interface_size *side, double end, const char *name) {
    if (end > side->reach)
        side->reach = end, side->last = name;
}

// Reflection has a varying for each location, but knows an array only by its default length.
static void add_varyings(const surveyor *state, bool is_input, uint32_t variable,
                         const fact *type) {
    const ls_shader *shader = state->shader;
    ls_interface_size *side = is_input ? &state->demands->inputs : &state->demands->outputs;
    const ls_varying *varyings = is_input ? shader->inputs : shader->outputs;
    const uint32_t *location = state->ids[variable].location;
    double unused = 0;
    bool is_used = false;
    for (size_t i = 0; i < (is_input ? shader->input_count : shader->output_count); i++) {
        const ls_varying *varying = &varyings[i];
        if (varying->variable != variable)
            continue;
        uint32_t components = varying->rows * (ls_scalar_size(varying->scalar) == 8 ? 2 : 1);
        reach_to(side, 4.0 * varying->location + varying->component + components, varying->name);
        if (location)
            reach_to(side, 4 * (*location + type->locations - 1) + 1, varying->name);
        unused += varying->used ? 0 : components;
        is_used |= varying->used;
    }
    side->used += is_used ? type->components - unused : 0;
}

static void add_port(const surveyor *state, bool is_input, uint32_t variable, const fact *type) {
    ls_interface_size *side = is_input ? &state->demands->inputs : &state->demands->outputs;
    const uint32_t *built_in = state->ids[variable].built_in;
    bool is_by_vertex = is_input && state->shader->stage == LS_STAGE_GEOMETRY &&
                        ls_spirv_opcode(type->type) == SpvOpTypeArray;
    type = is_by_vertex ? &state->ids[type->type[2]] : type;
    if (type->has_built_in_members)
        add_built_in_members(state, side, variable, is_by_vertex, type->type);
    else if (!built_in)
        add_varyings(state, is_input, variable, type);
    else if (ls_is_reached(state->shader, variable, 0, LS_ANY_MEMBER))
        add_built_in(state->demands, side, *built_in, type->components);
}

static void add_variable(const surveyor *state, const uint32_t *word) {
    if (word[3] == SpvStorageClassFunction || word[3] == SpvStorageClassPrivate)
        return;
    const fact *type = &state->ids[state->ids[word[1]].type[3]];
    if (type->type && (word[3] == SpvStorageClassInput || word[3] == SpvStorageClassOutput))
        add_port(state, word[3] == SpvStorageClassInput, word[2], type);
}

// What is no constant has been folded to 0.
static void note_offsets(const surveyor *state, ls_offset_kind kind, ls_folded value,
                         const uint32_t *word) {
    for (uint32_t i = 0; value.parts && i < value.count; i++)
        note_offsets(state, kind, value.parts[i], word);
    uint32_t bits = (uint32_t)value.bits;
    float real;
    memcpy(&real, &bits, sizeof real);
    double offset = kind == LS_OFFSET_INTERPOLATION ? (double)real : (double)(int32_t)bits;
    ls_extreme *extremes = state->demands->offsets[kind];
    if (value.width == 32 && (offset < extremes[0].value || offset > extremes[1].value))
        extremes[offset > 0] = (ls_extreme){offset, word};
}

static void note_image_operands(const surveyor *state, const uint32_t *word, uint32_t mask_word,
                                ls_offset_kind kind) {
    uint32_t mask = mask_word < ls_spirv_length(word) ? word[mask_word] : 0;
    if (mask & (SpvImageOperandsConstOffsetMask | SpvImageOperandsOffsetMask |
                SpvImageOperandsConstOffsetsMask))
        note_offsets(state, kind, state->values[word[mask_word + ls_spirv_offset_operand(mask)]],
                     word);
}

static void learn(const surveyor *state, const uint32_t *word) {
    SpvOp op = ls_spirv_opcode(word);
    switch (op) {
    case SpvOpExtInstImport:
        state->ids[word[1]].is_glsl = strcmp((const char *)&word[2], "GLSL.std.450") == 0;
        break;
    case SpvOpExecutionMode:
        if (word[2] == SpvExecutionModeOutputVertices)
            state->demands->vertices = word[3];
        if (word[2] == SpvExecutionModeInvocations)
            state->demands->invocations = word[3];
        break;
    case SpvOpDecorate:
        if (word[2] == SpvDecorationBuiltIn)
            state->ids[word[1]].built_in = &word[3];
        if (word[2] == SpvDecorationLocation)
            state->ids[word[1]].location = &word[3];
        break;
    case SpvOpMemberDecorate:
        state->ids[word[1]].has_built_in_members |= word[3] == SpvDecorationBuiltIn;
        break;
    case SpvOpVariable: add_variable(state, word); break;
    case SpvOpExtInst:
        if (state->ids[word[3]].is_glsl && word[4] == GLSLstd450InterpolateAtOffset)
            note_offsets(state, LS_OFFSET_INTERPOLATION, state->values[word[6]], word);
        break;
    case SpvOpImageGather:
    case SpvOpImageDrefGather: note_image_operands(state, word, 6, LS_OFFSET_GATHER); break;
    case SpvOpImageSampleDrefImplicitLod:
    case SpvOpImageSampleDrefExplicitLod:
    case SpvOpImageSampleProjDrefImplicitLod:
    case SpvOpImageSampleProjDrefExplicitLod:
        note_image_operands(state, word, 6, LS_OFFSET_TEXEL);
        break;
    default:
        if (op >= SpvOpImageSampleImplicitLod && op <= SpvOpImageFetch)
            note_image_operands(state, word, 5, LS_OFFSET_TEXEL);
        else if (op >= SpvOpTypeVoid && op <= SpvOpTypePointer)
            measure_type(state, word);
    }
}

bool ls_shader_demands(const ls_shader *shader, const ls_constant *constants, size_t constant_count,
                       ls_demands *demands, ls_error *error) {
    ls_arena arena = {0};
    *demands = (ls_demands){0};
    surveyor state = {shader, ls_fold_constants(shader, constants, constant_count, &arena),
                      ls_arena_try_alloc(&arena, shader->words[LS_SPIRV_BOUND_WORD], sizeof(fact)),
                      demands};
    bool ok = state.values && state.ids;
    if (ok)
        LS_FOR_EACH_INSTRUCTION (word, shader)
            learn(&state, word);
    ls_arena_finish(&arena);
    return ok || LS_FAIL_MEMORY(error);
}
