// Variables, pointers into them, loads and stores.
#include "sim/decode/decoder.h"

#include "backend/probe.h"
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

static void declare(sim_decoder *d, const uint32_t *words) {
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
        ls_sim_move_address(d, pointer, index, layout->stride); // the access finds the bounds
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

sim_access *ls_sim_access(sim_decoder *d, const sim_pointer *pointer, bool writes) {
    sim_access *access = ls_sim_keep(d, 1, sizeof *access);
    *access = (sim_access){*pointer, .writes = writes};
    access->parts = ls_sim_parts(d, &pointer->layout, &access->part_count);
    for (const sim_part *part = access->parts; part < access->parts + access->part_count; part++) {

        access->bytes += part->size;
        access->extent = LS_MAX(access->extent, part->offset + part->size);
        pointer->variable->access_sizes |= part->size;
        if (pointer->variable->space == SIM_SHARED)
            d->program->shared_shift =
                LS_MIN(d->program->shared_shift, (uint32_t)__builtin_ctz(part->size));
    }
    uint32_t *first = &pointer->variable->reached[writes].first;
    *first = *first ? *first : pointer->offset + 1;
    pointer->variable->reached[writes].has_others |= *first != pointer->offset + 1;
    pointer->variable->is_written |= writes;
    pointer->variable->is_read |= !writes;
    return access;
}

// A variable that is indexed as the shader runs needs all its registers at once.
static void touch_variable(sim_decoder *d, const sim_access *access) {
    const sim_variable *variable = access->pointer.variable;
    bool is_whole = access->pointer.moved;
    uint32_t first = variable->first + (is_whole ? 0 : access->pointer.offset / 4);
    uint32_t count = (is_whole ? variable->layout.size : access->extent) / 4;
    for (uint32_t i = 0;
         !variable->is_table && variable->layout.size <= SIM_SPILL_BYTES && i < count; i++)
        ls_sim_touch(d, first + i);
}

static void transfer(sim_decoder *d, const sim_pointer *pointer, const sim_reg *regs, bool writes) {
    sim_access *access = ls_sim_access(d, pointer, writes);
    bool is_local = pointer->variable->space == SIM_LOCAL;
    if (pointer->binding_dimensions)
        ls_sim_refuse(d, "a copy of a whole array of bindings");
    if (!access->part_count)
        return;
    for (uint32_t i = 0; i < access->part_count; i++)
        ls_sim_touch(d, access->parts[i].reg = regs[i]);
    if (is_local)
        touch_variable(d, access);
    ls_sim_emit(d, (sim_op){is_local ? SIM_OP_LOCAL : SIM_OP_MEMORY,
                            .in = {pointer->moved, pointer->slot}, .access = access});
}

void ls_sim_store(sim_decoder *d, const sim_pointer *pointer, const sim_reg *regs) {
    transfer(d, pointer, regs, true);
}

// Under the Vulkan memory model, `coherent` is said at each access, in a mask that may be absent.
static sim_pointer pointer_for(sim_decoder *d, const uint32_t *words, uint32_t pointer_word,
                               uint32_t mask_word) {
    sim_pointer pointer = *ls_sim_pointer(d, words[pointer_word]);
    ls_sim_follow_access_mask(d, &pointer,
                              ls_spirv_length(words) > mask_word ? words + mask_word : NULL);
    bool promises = ls_spirv_length(words) > mask_word &&
                    words[mask_word] & SpvMemoryAccessAlignedMask && !pointer.variable->is_logical;
    uint32_t most = pointer.alignment ? pointer.alignment : UINT32_MAX;
    pointer.alignment = promises ? LS_MIN(words[mask_word + 1], most) : 0;
    return pointer;
}

// The source has a mask of its own if one follows the target's and its operands.
static void copy_memory(sim_decoder *d, const uint32_t *words) {
    enum {
        WITH_OPERAND = SpvMemoryAccessAlignedMask | SpvMemoryAccessMakePointerAvailableMask |
                       SpvMemoryAccessMakePointerVisibleMask
    };
    uint32_t length = ls_spirv_length(words);
    uint32_t second = 4 + (length > 3 ? (uint32_t)__builtin_popcount(words[3] & WITH_OPERAND) : 0);
    sim_pointer target = pointer_for(d, words, 1, 3);
    sim_pointer source = pointer_for(d, words, 2, second < length ? second : 3);
    if (source.variable->space == SIM_IMAGE)
        ls_sim_refuse(d, "an image that is kept in a variable");
    const sim_reg *regs = ls_sim_fresh_value(d, ls_sim_type_of(d, words[2])->words[3]);
    transfer(d, &source, regs, false);
    transfer(d, &target, regs, true);
}

// `demote` makes a lane a helper, and the variable follows it if it is volatile: by a decoration
// or, under the Vulkan memory model, at each load.
static bool follows_demotion(const uint32_t *load, const sim_variable *variable) {
    return variable->is_helper_flag &&
           (variable->is_volatile ||
            (ls_spirv_length(load) > 4 && load[4] & SpvMemoryAccessVolatileMask));
}

static void load(sim_decoder *d, const uint32_t *words) {
    sim_pointer pointer = pointer_for(d, words, 3, 4);
    sim_id *result = &d->ids[words[2]];
    if (pointer.variable->space == SIM_IMAGE) {
        if (pointer.binding_dimensions)
            ls_sim_refuse(d, "a copy of a whole array of images or samplers");
        sim_reg *slots = ls_sim_result(d, words);
        slots[0] = slots[ls_sim_count(d, words[2]) - 1] = pointer.slot;
        result->pointer = d->ids[words[3]].pointer;
        return;
    }
    result->regs = ls_sim_fresh_value(d, words[1]);
    if (follows_demotion(words, pointer.variable))
        ls_sim_emit(d, (sim_op){SIM_OP_IS_HELPER, .out = result->regs[0]});
    else
        transfer(d, &pointer, result->regs, false);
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

bool ls_sim_decode_memory(sim_decoder *d, const uint32_t *words) {
    sim_pointer pointer;
    switch (ls_spirv_opcode(words)) {
    case SpvOpVariable: declare(d, words); return true;
    case SpvOpLoad: load(d, words); return true;
    case SpvOpCopyMemory: copy_memory(d, words); return true;
    case SpvOpStore:
        pointer = pointer_for(d, words, 1, 3);
        ls_sim_store(d, &pointer, ls_sim_value(d, words[2]));
        return true;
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

void ls_sim_point(sim_decoder *d, const uint32_t *words, sim_pointer pointer) {
    sim_id *result = &d->ids[words[2]];
    result->pointer = ls_sim_scratch(d, 1, sizeof pointer);
    *result->pointer = pointer;
}
