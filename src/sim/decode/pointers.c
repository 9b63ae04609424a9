// Pointers that are values: buffer references and variable pointers.
//
// Most pointers are traced to their variable while decoding, and cost nothing. One that is chosen,
// stored or computed becomes a 64-bit address in a register, which machine/addresses.c follows. A
// buffer reference holds its buffer's own address. A variable pointer has none that a shader could
// see, so it is given one: the number of its slot or its shared variable, times
// SIM_ADDRESS_SPACING.
#include "sim/decode/decoder.h"

static bool can_be_a_value(SpvStorageClass storage) {
    return storage == SpvStorageClassPhysicalStorageBuffer ||
           storage == SpvStorageClassStorageBuffer || storage == SpvStorageClassWorkgroup;
}

bool ls_sim_is_address_type(const uint32_t *type) {
    return type &&
           (ls_spirv_opcode(type) == SpvOpTypePointer ||
            ls_spirv_opcode(type) == SpvOpTypeForwardPointer) &&
           can_be_a_value(type[2]);
}

static sim_reg wide(sim_decoder *d, uint64_t bits) {
    return ls_sim_constant(d, SIM_64, bits);
}

static sim_reg add(sim_decoder *d, sim_reg a, sim_reg b) {
    return ls_sim_compute(d, SpvOpIAdd, a, b, 0);
}

static sim_reg widen(sim_decoder *d, SpvOp conversion, sim_reg reg) {
    return ls_sim_resize(d, conversion, SIM_64, reg);
}

// The variable may now be reached by any variable pointer of its space.
static sim_reg start_of_variable(sim_decoder *d, const sim_pointer *pointer) {
    sim_variable *variable = pointer->variable;
    if (pointer->binding_dimensions)
        ls_sim_refuse(d, "a variable pointer to a whole array of bindings");
    variable->is_read = variable->is_written = true;
    if (pointer->coherence.is_non_private && variable->space == SIM_BUFFER)
        d->chosen_coherence = pointer->coherence;
    if (variable->space == SIM_BUFFER)
        return ls_sim_compute(d, SpvOpIMul,
                              add(d, widen(d, SpvOpUConvert, pointer->slot), wide(d, 1)),
                              wide(d, SIM_ADDRESS_SPACING), 0);
    uint64_t number = 0;
    while (d->program->variables.items[number] != variable)
        number++;
    return wide(d, (number + 1) * SIM_ADDRESS_SPACING);
}

const sim_reg *ls_sim_value(sim_decoder *d, uint32_t id) {
    const sim_pointer *pointer = d->ids[id].pointer;
    if (!pointer || !ls_sim_is_address_type(ls_sim_type_of(d, id)->words))
        return d->ids[id].regs;
    sim_reg *address = ls_sim_scratch(d, 1, sizeof *address);
    *address = pointer->variable->is_by_address ? pointer->slot : start_of_variable(d, pointer);
    if (pointer->offset)
        *address = add(d, *address, wide(d, pointer->offset));
    if (pointer->moved)
        *address = add(d, *address, widen(d, SpvOpUConvert, pointer->moved));
    return address;
}

// From one element to the next, where a pointer of this type is used as an array.
static uint32_t stride_of(const sim_decoder *d, uint32_t type) {
    const uint32_t *given = ls_sim_decoration(d, type, SIM_NO_MEMBER, SpvDecorationArrayStride);
    const sim_id *element = &d->ids[d->ids[type].words[3]];
    return given ? *given : (uint32_t)ls_round_up(element->layout.size, element->alignment);
}

// All accesses through pointers of one type share a variable, which is named after what they see.
static sim_variable *variable_for(sim_decoder *d, uint32_t type) {
    sim_id *id = &d->ids[type];
    if (id->reached)
        return id->reached;
    const sim_id *seen = &d->ids[id->words[3]];
    sim_variable *variable = id->reached = ls_sim_keep(d, 1, sizeof *variable);
    *variable = (sim_variable){seen->name ? seen->name : "(pointer)",
                               id->words[2] == SpvStorageClassWorkgroup ? SIM_SHARED : SIM_BUFFER,
                               seen->layout,
                               .block_type = id->words[3],
                               .is_by_address = true,
                               .is_logical = id->words[2] != SpvStorageClassPhysicalStorageBuffer,
                               .stride = stride_of(d, type)};
    if (variable->space == SIM_BUFFER)
        SIM_PUSH(d, &d->program->variables, variable);
    return variable;
}

static sim_pointer pointer_at(sim_decoder *d, uint32_t type, sim_reg address) {
    sim_variable *variable = variable_for(d, type);
    sim_pointer pointer = {variable, variable->layout, .slot = address, .origin = address};
    if (variable->is_logical && variable->space == SIM_BUFFER)
        pointer.coherence = d->chosen_coherence;
    return pointer;
}

const sim_pointer *ls_sim_pointer(sim_decoder *d, uint32_t id) {
    const sim_id *value = &d->ids[id];
    if (value->pointer)
        return value->pointer;
    if (!value->regs || !ls_sim_is_address_type(d->ids[value->type].words))
        ls_sim_refuse(d, "a pointer that leads to no variable");
    sim_pointer *pointer = ls_sim_scratch(d, 1, sizeof *pointer);
    *pointer = pointer_at(d, value->type, value->regs[0]);
    return pointer;
}

void ls_sim_move_address(sim_decoder *d, sim_pointer *pointer, uint32_t index, uint32_t stride) {
    sim_reg elements = widen(d, SpvOpSConvert, d->ids[index].regs[0]);
    pointer->slot =
        add(d, pointer->slot, ls_sim_compute(d, SpvOpIMul, elements, wide(d, stride), 0));
}

static sim_reg address_in(sim_decoder *d, uint32_t id) {
    if (!ls_sim_is_address_type(ls_sim_type_of(d, id)->words))
        ls_sim_refuse(d, "arithmetic on a pointer to what is neither a buffer nor shared");
    return ls_sim_value(d, id)[0];
}

sim_pointer ls_sim_point_to_element(sim_decoder *d, uint32_t base, uint32_t element) {
    uint32_t type = d->ids[base].type;
    sim_pointer pointer = pointer_at(d, type, address_in(d, base));
    const sim_pointer *traced = d->ids[base].pointer;
    if (traced) {
        pointer.origin = traced->origin ? traced->origin : pointer.origin;
        pointer.coherence = traced->coherence;
    }
    ls_sim_move_address(d, &pointer, element, stride_of(d, type));
    return pointer;
}

static sim_reg difference(sim_decoder *d, const uint32_t *words) {
    sim_reg bytes =
        ls_sim_compute(d, SpvOpISub, address_in(d, words[3]), address_in(d, words[4]), 0);
    sim_reg elements =
        ls_sim_compute(d, SpvOpSDiv, bytes, wide(d, stride_of(d, d->ids[words[3]].type)), 0);
    return ls_sim_resize(d, SpvOpSConvert, ls_sim_value_width(d, words[2]), elements);
}

void ls_sim_take_addresses(sim_decoder *d, const uint32_t *words) {
    SpvOp opcode = ls_spirv_opcode(words);
    bool takes_values = opcode == SpvOpSelect || opcode == SpvOpBitcast ||
                        opcode == SpvOpConvertPtrToU || opcode == SpvOpCompositeConstruct;
    uint32_t end = takes_values ? ls_spirv_length(words) : opcode == SpvOpCompositeInsert ? 4 : 0;
    for (uint32_t i = 3; i < end; i++)
        d->ids[words[i]].regs = ls_sim_value(d, words[i]);
}

bool ls_sim_decode_pointer(sim_decoder *d, const uint32_t *words) {
    SpvOp opcode = ls_spirv_opcode(words);
    switch (opcode) {
    case SpvOpConvertPtrToU:
    case SpvOpConvertUToPtr: ls_sim_reinterpret(d, words, words[3]); return true;
    case SpvOpPtrDiff: ls_sim_result(d, words)[0] = difference(d, words); return true;
    case SpvOpPtrEqual:
    case SpvOpPtrNotEqual:
        ls_sim_result(d, words)[0] =
            ls_sim_compute(d, opcode == SpvOpPtrEqual ? SpvOpIEqual : SpvOpINotEqual,
                           address_in(d, words[3]), address_in(d, words[4]), 0);
        return true;
    default: return false;
    }
}
