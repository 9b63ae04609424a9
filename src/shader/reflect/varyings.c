// Reflection of a stage's inputs and outputs, flattened to one entry a location, so that a block
// in one stage can be matched with whatever the next stage declares.
#include "shader/reflect/reflect.h"
#include "shader/spirv.h"

enum { VARYING_LIMIT = 256 }; // far above any device's

typedef struct flattener {
    ls_reflector *reflector;
    ls_varying found[VARYING_LIMIT];
    size_t count;
    bool per_vertex;
    SpvId block;     // the variable being flattened, until its members are reached
    ls_varying next; // carries the name, the location and the flags down the recursion
} flattener;

static bool is_constant(const ls_shader *shader, SpvId id, uint32_t value) {
    LS_FOR_EACH_INSTRUCTION (word, shader)
        if (ls_spirv_opcode(word) == SpvOpConstant && word[2] == id)
            return word[3] == value;
    return value == 0; // a member's number can otherwise only be OpConstantNull
}

static bool takes_whole(const uint32_t *word, SpvId variable) {
    switch (ls_spirv_opcode(word)) {
    case SpvOpVariable: return word[2] == variable && ls_spirv_length(word) > 4; // initializes it
    case SpvOpStore: return word[1] == variable;
    case SpvOpCopyMemory: return word[1] == variable || word[2] == variable;
    case SpvOpLoad:
    case SpvOpCopyObject: return word[3] == variable;
    default: return false;
    }
}

// SPIRV-Cross cannot say: it counts every output as used.
bool ls_is_reached(const ls_shader *shader, SpvId variable, uint32_t depth, int member) {
    LS_FOR_EACH_INSTRUCTION (word, shader) {
        SpvOp op = ls_spirv_opcode(word);
        if (takes_whole(word, variable))
            return true;
        if ((op == SpvOpAccessChain || op == SpvOpInBoundsAccessChain) && word[3] == variable &&
            (member == LS_ANY_MEMBER || ls_spirv_length(word) <= 4 + depth ||
             is_constant(shader, word[4 + depth], (uint32_t)member)))
            return true;
        // As an argument, such as the second of modf.
        for (uint32_t i = op == SpvOpExtInst ? 5 : 4;
             (op == SpvOpExtInst || op == SpvOpFunctionCall) && i < ls_spirv_length(word); i++)
            if (word[i] == variable)
                return true;
    }
    return false;
}

static bool flatten(flattener *state, spvc_type type, unsigned dimensions);

static bool flatten_struct(flattener *state, spvc_type type) {
    spvc_compiler compiler = state->reflector->compiler;
    spvc_type_id id = spvc_type_get_base_type_id(type);
    SpvId block = state->block;
    state->block = 0;
    for (unsigned i = 0; i < spvc_type_get_num_member_types(type); i++) {
        if (block)
            state->next.used =
                ls_is_reached(state->reflector->shader, block, state->per_vertex, (int)i);
        spvc_type member =
            spvc_compiler_get_type_handle(compiler, spvc_type_get_member_type(type, i));
        if (spvc_compiler_has_member_decoration(compiler, id, i, SpvDecorationLocation))
            state->next.location =
                spvc_compiler_get_member_decoration(compiler, id, i, SpvDecorationLocation);
        state->next.name =
            ls_reflect_name(state->reflector, spvc_compiler_get_member_name(compiler, id, i));
        if (!state->next.name ||
            !flatten(state, member, spvc_type_get_num_array_dimensions(member)))
            return false;
    }
    return true;
}

static bool flatten(flattener *state, spvc_type type, unsigned dimensions) {
    uint32_t elements = 1;
    for (unsigned i = 0; i < dimensions; i++)
        elements *= ls_reflect_array_length(state->reflector, type, i);
    if (spvc_type_get_basetype(type) == SPVC_BASETYPE_STRUCT) {
        for (uint32_t i = 0; i < elements; i++)
            if (!flatten_struct(state, type))
                return false;
        return true;
    }
    ls_varying *next = &state->next;
    next->scalar = ls_reflect_scalar(type);
    next->rows = spvc_type_get_vector_size(type);
    next->part_count = elements * spvc_type_get_columns(type);
    for (next->part = 0; next->part < next->part_count; next->part++) {
        if (state->count == VARYING_LIMIT)
            return LS_FAIL_AT(
                state->reflector->error, ls_shader_place(state->reflector->shader, next->name),
                "there are more inputs or outputs than the limit of %d", VARYING_LIMIT);
        state->found[state->count++] = *next;
        next->location += ls_varying_width(next);
    }
    return true;
}

static ls_varying *reflect_side(ls_reflector *reflector, spvc_resource_type side, size_t *count) {
    spvc_compiler compiler = reflector->compiler;
    bool is_output = side == SPVC_RESOURCE_TYPE_STAGE_OUTPUT;
    // A geometry shader's inputs have an extra, outermost dimension: the primitive's vertices.
    bool per_vertex = reflector->shader->stage == LS_STAGE_GEOMETRY && !is_output;
    flattener state = {.reflector = reflector, .per_vertex = per_vertex};
    ls_resource_list list = ls_reflect_list(reflector->declared, side);
    for (size_t i = 0; i < list.count; i++) {
        SpvId id = list.items[i].id;
        spvc_type type = spvc_compiler_get_type_handle(compiler, list.items[i].type_id);
        state.next = (ls_varying){
            .name = ls_reflect_name(reflector, list.items[i].name),
            .location = spvc_compiler_get_decoration(compiler, id, SpvDecorationLocation),
            .component = spvc_compiler_get_decoration(compiler, id, SpvDecorationComponent),
            .blend_index = spvc_compiler_get_decoration(compiler, id, SpvDecorationIndex),
            .used = ls_is_reached(reflector->shader, id, 0, LS_ANY_MEMBER),
            .variable = id,
        };
        state.next.outer_name = state.next.name;
        unsigned dimensions = spvc_type_get_num_array_dimensions(type);
        state.block = dimensions == per_vertex ? id : 0;
        if (!state.next.name || !flatten(&state, type, dimensions - (per_vertex && dimensions)))
            return NULL;
    }
    ls_varying *varyings = ls_reflect_alloc(reflector, state.count, sizeof *varyings);
    for (*count = 0; varyings && *count < state.count; ++*count)
        varyings[*count] = state.found[*count];
    return varyings;
}

bool ls_reflect_varyings(ls_reflector *reflector) {
    ls_shader *shader = reflector->shader;
    shader->inputs = reflect_side(reflector, SPVC_RESOURCE_TYPE_STAGE_INPUT, &shader->input_count);
    shader->outputs =
        reflect_side(reflector, SPVC_RESOURCE_TYPE_STAGE_OUTPUT, &shader->output_count);
    return shader->inputs && shader->outputs;
}
