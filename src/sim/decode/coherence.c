// Who may see a load or a store. Plain GLSL says so where a variable is declared, and the Vulkan
// memory model at each access. Both become a sim_coherence, by the mapping that glslang uses.
#include "sim/decode/decoder.h"

sim_scope ls_sim_scope(const sim_decoder *d, uint32_t constant) {
    switch (ls_sim_literal(d, constant)) {
    case SpvScopeInvocation: return SIM_INVOCATION;
    case SpvScopeSubgroup: return SIM_SUBGROUP;
    case SpvScopeWorkgroup: return SIM_WORKGROUP;
    default: return SIM_DEVICE;
    }
}

void ls_sim_follow_coherent(const sim_decoder *d, sim_pointer *pointer, uint32_t id, int member) {
    if (ls_sim_decoration(d, id, member, SpvDecorationCoherent) ||
        ls_sim_decoration(d, id, member, SpvDecorationVolatile))
        pointer->coherence = (sim_coherence){true, SIM_DEVICE};
}

void ls_sim_follow_access_mask(const sim_decoder *d, sim_pointer *pointer, const uint32_t *mask) {
    if (pointer->variable->space == SIM_SHARED && !d->program->has_vulkan_memory_model)
        pointer->coherence = (sim_coherence){true, SIM_WORKGROUP};
    if (!mask)
        return;
    pointer->coherence.is_non_private |= (*mask & SpvMemoryAccessNonPrivatePointerMask) != 0;
    if (*mask & (SpvMemoryAccessMakePointerAvailableMask | SpvMemoryAccessMakePointerVisibleMask))
        pointer->coherence.scope =
            (uint8_t)ls_sim_scope(d, mask[*mask & SpvMemoryAccessAlignedMask ? 2 : 1]);
}
