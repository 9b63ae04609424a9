#include "sim/observe/hazards/hlsl_terms.h"

#include "base/text.h"

#include <string.h>

// The first row that fits is taken. HLSL has one call for a fence with its barrier.
static const struct {
    const char *glsl, *hlsl;
} terms[] = {
    {"memoryBarrierBuffer() and barrier()", "DeviceMemoryBarrierWithGroupSync()"},
    {"memoryBarrierImage() and barrier()", "DeviceMemoryBarrierWithGroupSync()"},
    {"memoryBarrierBuffer() just before the barrier()", "AllMemoryBarrierWithGroupSync() instead"},
    {"memoryBarrierImage() just before the barrier()", "AllMemoryBarrierWithGroupSync() instead"},
    {"barrier(), or give it gl_ScopeWorkgroup, gl_StorageSemanticsShared and "
     "gl_SemanticsAcquireRelease",
     "AllMemoryBarrierWithGroupSync()"},
    {"this barrier()", "this barrier"},
    {"barrier()", "GroupMemoryBarrierWithGroupSync()"},
    {"memoryBarrierShared()", "GroupMemoryBarrier()"},
    {"memoryBarrierBuffer()", "DeviceMemoryBarrier()"},
    {"memoryBarrierImage()", "DeviceMemoryBarrier()"},
    {"memoryBarrier()", "AllMemoryBarrier()"},
    {"`coherent`", "`globallycoherent`"},
    {"imageSize() or textureSize()", "GetDimensions()"},
    {"atomicAdd(", "InterlockedAdd("},
    {"atomicExchange(", "InterlockedExchange("},
    {"atomicOr(", "InterlockedOr("},
};

const char *ls_sim_in_hlsl_terms(const char *text, char *to, size_t size) {
    if (!text)
        return NULL;
    for (*to = '\0'; *text;) {
        size_t row = 0;
        while (row < LS_COUNT(terms) &&
               strncmp(text, terms[row].glsl, strlen(terms[row].glsl)) != 0)
            row++;
        if (row < LS_COUNT(terms))
            ls_text_append(to, size, "%s", terms[row].hlsl);
        else
            ls_text_append(to, size, "%c", *text);
        text += row < LS_COUNT(terms) ? strlen(terms[row].glsl) : 1;
    }
    return to;
}
