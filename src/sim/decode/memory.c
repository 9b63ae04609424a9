// Loads, stores and copies.
#include "sim/decode/decoder.h"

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

bool ls_sim_decode_memory(sim_decoder *d, const uint32_t *words) {
    sim_pointer pointer;
    switch (ls_spirv_opcode(words)) {
    case SpvOpVariable: ls_sim_declare(d, words); return true;
    case SpvOpLoad: load(d, words); return true;
    case SpvOpCopyMemory: copy_memory(d, words); return true;
    case SpvOpStore:
        pointer = pointer_for(d, words, 1, 3);
        ls_sim_store(d, &pointer, ls_sim_value(d, words[2]));
        return true;
    default: return false;
    }
}
