// Steps a pointer into a struct, an array, a matrix or a vector. A constant index only changes the
// pointer's offset; any other becomes an operation, which also checks its bounds.
#include "sim/decode/decoder.h"

#include "backend/probe.h"

void ls_sim_point(sim_decoder *d, const uint32_t *words, sim_pointer pointer) {
    sim_id *result = &d->ids[words[2]];
    result->pointer = ls_sim_scratch(d, 1, sizeof pointer);
    *result->pointer = pointer;
}

static sim_reg unsized_length(sim_decoder *d, const sim_pointer *array) {
    sim_index *index = ls_sim_keep(d, 1, sizeof *index);
    *index = (sim_index){*array, array->layout.stride};
    return ls_sim_emit_value(d, (sim_op){SIM_OP_LENGTH, .in = {array->slot}, .index = index});
}

// `*place` is the register that moves by `stride` for each element. A length of 0 is unsized.
static void step_by(sim_decoder *d, sim_pointer *pointer, sim_reg *place, uint32_t index,
                    uint32_t length, uint32_t stride) {
    sim_reg reg = d->ids[index].regs[0];
    sim_register known = d->registers.items[reg];
    bool is_negative = known.bits >> (ls_sim_bits(known.width) - 1);
    if (place == &pointer->moved && known.is_constant && known.bits < length && !is_negative) {
        pointer->offset += (uint32_t)known.bits * stride;
        return;
    }
    bool is_narrow = ls_sim_bits(known.width) < 32; // SPIR-V takes every index as signed
    reg = is_narrow ? ls_sim_convert(d, SpvOpSConvert, SIM_32, reg)
                    : ls_sim_resize_count(d, SIM_32, reg);
    ls_scalar scalar = ls_sim_type_of(d, index)->layout.scalar;
    sim_index *step = ls_sim_keep(d, 1, sizeof *step);
    *step = (sim_index){*pointer, stride, is_narrow || ls_scalar_is_signed(scalar)};
    sim_reg bound = length ? ls_sim_constant(d, SIM_32, length) : unsized_length(d, pointer);
    *place =
        ls_sim_emit_value(d, (sim_op){SIM_OP_INDEX, .in = {*place, reg, bound}, .index = step});
}

void ls_sim_check_component(sim_decoder *d, uint32_t vector, uint32_t index) {
    sim_variable *nameless = ls_sim_keep(d, 1, sizeof *nameless);
    *nameless = (sim_variable){"a vector", SIM_LOCAL, ls_sim_type_of(d, vector)->layout};
    sim_pointer pointer = {nameless, nameless->layout};
    step_by(d, &pointer, &pointer.moved, index, pointer.layout.rows, 0);
}

static void step_to_member(sim_decoder *d, sim_pointer *pointer, uint32_t member) {
    if (!pointer->depth && pointer->variable->space == SIM_BUFFER)
        ls_sim_follow_coherent(d, pointer, pointer->variable->block_type, (int)member);
    pointer->layout = pointer->layout.children[member];
    pointer->offset += pointer->layout.offset;
    pointer->depth++;
}

static void step(sim_decoder *d, sim_pointer *pointer, uint32_t index) {
    ls_layout *layout = &pointer->layout;
    if (layout->kind == LS_LAYOUT_STRUCT) {
        step_to_member(d, pointer, ls_sim_literal(d, index));
        return;
    }
    if (pointer->binding_dimensions) {
        uint32_t slots = 1;
        for (const ls_layout *inner = layout->children; inner->kind == LS_LAYOUT_ARRAY;
             inner = inner->children)
            slots *= inner->length;
        step_by(d, pointer, &pointer->slot, index, layout->length, slots);
        pointer->binding_dimensions--;
        *layout = *layout->children;
        return;
    }
    if (layout->kind == LS_LAYOUT_VALUE && !d->registers.items[d->ids[index].regs[0]].is_constant)
        pointer->variable->reached[0].has_others = pointer->variable->reached[1].has_others = true;
    if (layout->kind == LS_LAYOUT_ARRAY && !layout->length && pointer->variable->is_by_address) {
        // It must not be negative, and the access finds where the array ends.
        step_by(d, pointer, &pointer->moved, index, (uint32_t)INT32_MAX + 1, 0);
        ls_sim_move_address(d, pointer, index, layout->stride);
        *layout = *layout->children;
    } else if (layout->kind == LS_LAYOUT_ARRAY) {
        step_by(d, pointer, &pointer->moved, index, layout->length, layout->stride);
        *layout = *layout->children;
    } else if (layout->columns > 1) {
        step_by(d, pointer, &pointer->moved, index, layout->columns, layout->column_stride);
        layout->columns = 1;
        // glslang promises a column the alignment of its whole matrix.
        pointer->alignment = layout->column_stride & (0U - layout->column_stride);
    } else {
        step_by(d, pointer, &pointer->moved, index, layout->rows, layout->row_stride);
        layout->rows = 1;
    }
    pointer->depth++;
}

// An image may be declared non-uniform later, once it has its sampler.
static bool may_differ_by_lane(const sim_decoder *d, const uint32_t *chain, uint32_t index,
                               sim_space space) {
    if (space == SIM_IMAGE)
        return d->has_non_uniform;
    return ls_sim_decoration(d, chain[2], SIM_NO_MEMBER, SpvDecorationNonUniform) ||
           ls_sim_decoration(d, index, SIM_NO_MEMBER, SpvDecorationNonUniform);
}

static void follow_chain(sim_decoder *d, const uint32_t *words, sim_pointer pointer,
                         uint32_t first) {
    for (uint32_t i = first; i < ls_spirv_length(words); i++) {
        if (pointer.binding_dimensions &&
            !may_differ_by_lane(d, words, words[i], pointer.variable->space))
            ls_sim_check_uniform(d, SpvOpAccessChain, d->ids[words[i]].regs[0], LS_MAX_WARP_SIZE);
        step(d, &pointer, words[i]);
    }
    ls_sim_point(d, words, pointer);
}

bool ls_sim_decode_access_chain(sim_decoder *d, const uint32_t *words) {
    sim_pointer pointer;
    switch (ls_spirv_opcode(words)) {
    case SpvOpArrayLength:
        pointer = *ls_sim_pointer(d, words[3]);
        if (pointer.variable->is_by_address)
            ls_sim_refuse(d, "length() of an array behind a pointer, which knows no length");
        step_to_member(d, &pointer, words[4]);
        ls_sim_result(d, words)[0] = unsized_length(d, &pointer);
        return true;
    case SpvOpAccessChain:
    case SpvOpInBoundsAccessChain:
        follow_chain(d, words, *ls_sim_pointer(d, words[3]), 4);
        return true;
    case SpvOpPtrAccessChain:
        follow_chain(d, words, ls_sim_point_to_element(d, words[3], words[4]), 5);
        return true;
    default: return false;
    }
}
