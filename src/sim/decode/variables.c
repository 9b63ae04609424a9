// Gives each variable its place: in registers, in shared memory, or at a binding.
#include "sim/decode/decoder.h"

#include "shader/spirv_names.h"

#include <string.h>

static uint32_t decoration_or_zero(const sim_decoder *d, uint32_t id, SpvDecoration kind) {
    const uint32_t *operands = ls_sim_decoration(d, id, SIM_NO_MEMBER, kind);
    return operands ? *operands : 0;
}

// Peels off the arrays of bindings, and finds the first among the pipeline's slots.
static void bind(sim_decoder *d, uint32_t id, uint32_t type, sim_pointer *pointer) {
    sim_variable *variable = pointer->variable;
    for (; d->ids[type].layout.kind == LS_LAYOUT_ARRAY; type = d->ids[type].words[2])
        pointer->binding_dimensions++;
    variable->layout = d->ids[type].layout;
    variable->block_type = type;
    if (ls_sim_decoration(d, type, SIM_NO_MEMBER, SpvDecorationBufferBlock))
        variable->space = SIM_BUFFER;
    for (size_t i = d->pipeline->slot_count; i-- > 0;) {
        const ls_slot *slot = &d->pipeline->slots[i].slot;
        if (slot->set == decoration_or_zero(d, id, SpvDecorationDescriptorSet) &&
            slot->binding == decoration_or_zero(d, id, SpvDecorationBinding)) {
            variable->first = (uint32_t)i;
            variable->binding_count++;
        }
    }
    pointer->slot =
        ls_sim_constant(d, SIM_32, variable->binding_count ? variable->first : SIM_NOWHERE);
    SIM_PUSH(d, &d->program->variables, variable);
}

static void place_in_registers(sim_decoder *d, uint32_t id, uint32_t type, sim_variable *variable,
                               SpvStorageClass storage) {
    variable->layout = d->ids[id].pointer->layout = ls_sim_in_registers(d, type)->layout;
    uint32_t count = variable->layout.size / 4;
    bool is_input = storage == SpvStorageClassInput;
    variable->first = ls_sim_registers(d, count);
    bool is_port = (is_input || storage == SpvStorageClassOutput) &&
                   ls_sim_declare_ports(d, id, type, variable, is_input);
    if (!is_input)
        ls_sim_emit(d, (sim_op){SIM_OP_FORGET, .out = variable->first, .number = count});
    else if (!is_port)
        SIM_PUSH(d, &d->program->built_ins,
                 (sim_built_in){decoration_or_zero(d, id, SpvDecorationBuiltIn), variable});
}

// Blocks all begin at the start, and so lie over each other. A shader that has one has only those.
static void place_in_shared_memory(sim_decoder *d, const sim_id *type, sim_variable *variable) {
    sim_program *program = d->program;
    if (!ls_sim_decoration(d, (uint32_t)(type - d->ids), SIM_NO_MEMBER, SpvDecorationBlock))
        variable->first = (uint32_t)ls_round_up(program->shared_bytes, type->alignment);
    program->shared_bytes = LS_MAX(program->shared_bytes, variable->first + type->layout.size);
    SIM_PUSH(d, &program->variables, variable);
}

// Among named variables, one without a name is the compiler's own, and is best not spoken of.
static const char *name_of(sim_decoder *d, uint32_t id) {
    if (d->ids[id].name || (d->has_names && !d->listed_lines))
        return d->ids[id].name ? d->ids[id].name : "";
    char name[16];
    snprintf(name, sizeof name, "%%%u", id);
    return ls_sim_program_text(d, name);
}

void ls_sim_declare(sim_decoder *d, const uint32_t *words) {
    uint32_t type = d->ids[words[1]].words[3], storage = words[3];
    sim_id *id = &d->ids[words[2]];
    sim_variable *variable = ls_sim_keep(d, 1, sizeof *variable);
    *variable = (sim_variable){name_of(d, words[2]), SIM_LOCAL, d->ids[type].layout};
    variable->is_table = strcmp(variable->name, "indexable") == 0;
    variable->name = variable->is_table ? "(constant array)" : variable->name;
    variable->is_helper_flag =
        decoration_or_zero(d, words[2], SpvDecorationBuiltIn) == SpvBuiltInHelperInvocation;
    variable->is_volatile = ls_sim_decoration(d, words[2], SIM_NO_MEMBER, SpvDecorationVolatile);
    ls_sim_point(d, words, (sim_pointer){variable, variable->layout});
    ls_sim_follow_coherent(d, id->pointer, words[2], SIM_NO_MEMBER);
    const sim_reg *initial = ls_spirv_length(words) > 4 ? ls_sim_value(d, words[4]) : NULL;
    switch (storage) {
    case SpvStorageClassFunction:
    case SpvStorageClassPrivate:
    case SpvStorageClassInput:
    case SpvStorageClassOutput:
        place_in_registers(d, words[2], type, variable, storage);
        if (initial)
            ls_sim_store(d, id->pointer, initial);
        break;
    case SpvStorageClassWorkgroup:
        variable->space = SIM_SHARED;
        variable->starts_as_zeros = initial;
        place_in_shared_memory(d, &d->ids[type], variable);
        break;
    case SpvStorageClassPushConstant: variable->space = SIM_PUSHED; break;
    case SpvStorageClassStorageBuffer:
    case SpvStorageClassUniform:
    case SpvStorageClassUniformConstant:
        variable->space = storage == SpvStorageClassStorageBuffer ? SIM_BUFFER
                          : storage == SpvStorageClassUniform     ? SIM_UNIFORM
                                                                  : SIM_IMAGE;
        bind(d, words[2], type, id->pointer);
        break;
    default:
        ls_sim_refuse(d, "'%s', which is in the storage class %s", variable->name,
                      ls_name_in_spirv(LS_SPIRV_STORAGE_CLASS, storage).text);
    }
}
