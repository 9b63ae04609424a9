// Barriers, fences and atomics.
#include "sim/decode/decoder.h"

enum {
    BOTH_WAYS = SpvMemorySemanticsAcquireReleaseMask | SpvMemorySemanticsSequentiallyConsistentMask
};

// Storage that invocations do not share is left out, and with none left the rest means nothing.
static sim_semantics semantics_of(sim_decoder *d, uint32_t scope_id, uint32_t semantics_id) {
    uint32_t mask = ls_sim_literal(d, semantics_id);
    sim_semantics semantics = {
        (uint8_t)ls_sim_scope(d, scope_id),
        (uint8_t)((mask & SpvMemorySemanticsWorkgroupMemoryMask ? 1 << SIM_SHARED : 0) |
                  (mask & SpvMemorySemanticsUniformMemoryMask ? 1 << SIM_BUFFER : 0) |
                  (mask & SpvMemorySemanticsImageMemoryMask ? 1 << SIM_IMAGE : 0)),
        .acquires = mask & (SpvMemorySemanticsAcquireMask | BOTH_WAYS),
        .releases = mask & (SpvMemorySemanticsReleaseMask | BOTH_WAYS),
        .makes_available = mask & SpvMemorySemanticsMakeAvailableMask,
        .makes_visible = mask & SpvMemorySemanticsMakeVisibleMask};
    bool orders =
        semantics.scope && semantics.classes && (semantics.acquires || semantics.releases);
    return orders ? semantics : (sim_semantics){0};
}

static void control_barrier(sim_decoder *d, const uint32_t *words) {
    bool is_warp = ls_sim_scope(d, words[1]) <= SIM_SUBGROUP;
    ls_sim_emit(d, (sim_op){is_warp ? SIM_OP_WARP_BARRIER : SIM_OP_BARRIER,
                            .semantics = semantics_of(d, words[2], words[3])});
}

static const struct atomic_row {
    SpvOp opcode;
    sim_atomic kind;
    uint32_t combine;
} atomics[] = {
    {SpvOpAtomicLoad, SIM_ATOMIC_LOAD},
    {SpvOpAtomicStore, SIM_ATOMIC_EXCHANGE},
    {SpvOpAtomicExchange, SIM_ATOMIC_EXCHANGE},
    {SpvOpAtomicCompareExchange, SIM_ATOMIC_COMPARE},
    {SpvOpAtomicIIncrement, SIM_ATOMIC_COMBINE, SpvOpIAdd},
    {SpvOpAtomicIDecrement, SIM_ATOMIC_COMBINE, SpvOpISub},
    {SpvOpAtomicIAdd, SIM_ATOMIC_COMBINE, SpvOpIAdd},
    {SpvOpAtomicISub, SIM_ATOMIC_COMBINE, SpvOpISub},
    {SpvOpAtomicSMin, SIM_ATOMIC_COMBINE, SIM_GLSL(SMin)},
    {SpvOpAtomicUMin, SIM_ATOMIC_COMBINE, SIM_GLSL(UMin)},
    {SpvOpAtomicSMax, SIM_ATOMIC_COMBINE, SIM_GLSL(SMax)},
    {SpvOpAtomicUMax, SIM_ATOMIC_COMBINE, SIM_GLSL(UMax)},
    {SpvOpAtomicAnd, SIM_ATOMIC_COMBINE, SpvOpBitwiseAnd},
    {SpvOpAtomicOr, SIM_ATOMIC_COMBINE, SpvOpBitwiseOr},
    {SpvOpAtomicXor, SIM_ATOMIC_COMBINE, SpvOpBitwiseXor},
    {SpvOpAtomicFAddEXT, SIM_ATOMIC_COMBINE, SpvOpFAdd},
    {SpvOpAtomicFMinEXT, SIM_ATOMIC_COMBINE, SIM_GLSL(FMin)},
    {SpvOpAtomicFMaxEXT, SIM_ATOMIC_COMBINE, SIM_GLSL(FMax)},
};

static void atomic(sim_decoder *d, const uint32_t *words, const struct atomic_row *row) {
    bool has_result = row->opcode != SpvOpAtomicStore;
    const uint32_t *operands = words + (has_result ? 3 : 1), *end = words + ls_spirv_length(words);
    const sim_pointer *pointer = ls_sim_pointer(d, operands[0]);
    if (pointer->variable->space > SIM_IMAGE)
        ls_sim_refuse(d, "an atomic on '%s', which no other invocation can reach",
                      pointer->variable->name);
    sim_access *access = ls_sim_access(d, pointer, row->kind != SIM_ATOMIC_LOAD);
    sim_width width = ls_sim_width_of(access->bytes);
    bool compares = row->kind == SIM_ATOMIC_COMPARE;
    access->atomic = row->kind;
    access->pointer.coherence =
        (sim_coherence){true, (uint8_t)LS_MIN(ls_sim_scope(d, operands[1]),
                                              ls_sim_widest_scope(pointer->variable->space))};
    access->semantics = semantics_of(d, operands[1], operands[2]);
    access->unequal = compares ? semantics_of(d, operands[1], operands[3]) : (sim_semantics){0};
    access->only_stores = !has_result;
    access->needs_old_value = has_result && row->kind != SIM_ATOMIC_EXCHANGE;
    access->combine = ls_sim_kernel(row->combine, width, width);
    bool is_real = access->combine && ls_sim_operation(row->combine)->gives_real;
    access->flush = is_real && d->flushes[width] ? ls_sim_kernel(SIM_FLUSH, width, width) : NULL;
    access->parts[0].reg =
        operands + 3 < end ? d->ids[operands[3 + compares]].regs[0] : ls_sim_constant(d, width, 1);
    sim_op op = {SIM_OP_MEMORY,
                 width,
                 .truncates = is_real && d->truncates[width],
                 .out = ls_sim_register(d, width),
                 .in = {pointer->moved, pointer->slot, compares ? d->ids[operands[5]].regs[0] : 0},
                 .number = row->combine,
                 .access = access};
    ls_sim_touch(d, access->parts[0].reg);
    ls_sim_emit(d, op);
    if (has_result)
        ls_sim_result(d, words)[0] = op.out;
}

bool ls_sim_decode_synchronization(sim_decoder *d, const uint32_t *words) {
    SpvOp opcode = ls_spirv_opcode(words);
    for (size_t i = 0; i < LS_COUNT(atomics); i++)
        if (atomics[i].opcode == opcode) {
            atomic(d, words, &atomics[i]);
            return true;
        }
    if (opcode == SpvOpControlBarrier)
        control_barrier(d, words);
    if (opcode == SpvOpMemoryBarrier)
        ls_sim_emit(d, (sim_op){SIM_OP_FENCE, .semantics = semantics_of(d, words[1], words[2])});
    return opcode == SpvOpControlBarrier || opcode == SpvOpMemoryBarrier;
}
