// Sums up how a decoded shader shares memory.
#include "sim/decode/decoder.h"

static void note_semantics(sim_sharing *sharing, sim_semantics semantics) {
    for (size_t i = 0; i < SIM_CLASSES; i++)
        sharing->scopes[i] |= (uint8_t)((semantics.classes >> i & 1) << semantics.scope);
    sharing->needs_history |= semantics.releases ? semantics.classes : 0;
    sharing->mixes_classes |= (semantics.makes_available || semantics.makes_visible) &&
                              semantics.classes & (semantics.classes - 1);
}

static void note_access(sim_sharing *sharing, const sim_pointer *pointer, bool writes,
                        bool is_atomic) {
    sim_space space = pointer->variable->space;
    sim_usage usage = {ls_sim_coherence_bit(pointer->coherence), is_atomic, !is_atomic};
    ls_sim_add_usage(&pointer->variable->usage, usage);
    if (space == SIM_SHARED)
        ls_sim_add_usage(&sharing->shared, usage);
    if (writes)
        sharing->written |= (uint8_t)(1U << space);
    if (is_atomic)
        sharing->atomic_scopes[space] |= (uint8_t)(1U << pointer->coherence.scope);
}

// If barrier() is all that can carry a release of shared memory, there is no more to know.
static bool has_only_settling_barriers(const sim_program *program) {
    for (const sim_op *op = program->ops.items; op < program->ops.items + program->ops.count; op++)
        if (op->kind == SIM_OP_WARP_BARRIER ||
            (op->kind == SIM_OP_BARRIER &&
             !ls_sim_settles_shared_memory(&program->sharing, op->semantics)))
            return false;
    return !program->sharing.mixes_classes;
}

void ls_sim_sum_up_sharing(sim_program *program) {
    sim_sharing *sharing = &program->sharing;
    bool has_atomics = false, fences_shared = false;
    for (const sim_op *op = program->ops.items; op < program->ops.items + program->ops.count; op++)
        if (op->kind == SIM_OP_MEMORY) {
            note_access(sharing, &op->access->pointer, op->access->writes, op->access->atomic);
            note_semantics(sharing, op->access->semantics);
            note_semantics(sharing, op->access->unequal);
            has_atomics |= op->access->atomic != SIM_NOT_ATOMIC;
            fences_shared |= op->access->semantics.classes >> SIM_SHARED & 1;
        } else if (op->kind == SIM_OP_IMAGE && op->image->verb <= SIM_WRITE) {
            note_access(sharing, &op->image->image, op->image->verb == SIM_WRITE, false);
        } else if (op->kind == SIM_OP_FENCE) {
            note_semantics(sharing, op->semantics);
            fences_shared |= op->semantics.classes >> SIM_SHARED & 1;
        } else if (op->kind == SIM_OP_BARRIER || op->kind == SIM_OP_WARP_BARRIER) {
            note_semantics(sharing, op->semantics);
            sharing->barrier_scopes |=
                1U << (op->kind == SIM_OP_BARRIER ? SIM_WORKGROUP : SIM_SUBGROUP);
        }
    if (!(has_atomics && fences_shared) && has_only_settling_barriers(program))
        sharing->needs_history &= (uint8_t) ~(1U << SIM_SHARED);
}
