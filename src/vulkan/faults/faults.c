#include "vulkan/faults/faults.h"

#include <stdlib.h>
#include <string.h>

#define MESA(major, minor) ((major)*100UL + (minor))
#define EVER MESA(1000, 0)

// Measured on lavapipe 22.3, 25.0 and 26.2. A version between two that differ counts as faulty,
// and so do those after the last that is.
static const struct {
    ls_vk_fault fault;
    unsigned long from, until; // the second is the first version without it
    ls_vk_mend *mend;
} known[] = {
    {LS_VK_CUTS_LOOPS, 0, MESA(25, 0)}, // whose release notes say so
    {LS_VK_CRASHES_ON_HELPERS, 0, MESA(25, 0), ls_vk_query_helpers},
    {LS_VK_MISCHOOSES, 0, EVER, ls_vk_split_selects},
    {LS_VK_MISROUNDS_DOUBLES, 0, EVER, ls_vk_round_doubles},
    {LS_VK_MISREADS_PACKED, 0, EVER},
    {LS_VK_LOSES_BOUNDED, MESA(25, 1), EVER}, // 25.0 has no such test
};

// From the text, since lavapipe 22.3's driverVersion is 0.0.1. Returns 0 if it is not there,
// and such a driver may have any fault.
static unsigned long mesa_version(const char *info) {
    const char *name = strstr(info, "Mesa ");
    char *end = NULL;
    unsigned long major = name ? strtoul(name + strlen("Mesa "), &end, 10) : 0;
    return major && *end == '.' ? MESA(major, strtoul(end + 1, NULL, 10)) : 0;
}

uint32_t ls_vk_lavapipe_faults(const char *info) {
    unsigned long version = mesa_version(info);
    uint32_t faults = 0;
    for (size_t i = 0; i < LS_COUNT(known); i++)
        if (!version || (known[i].from <= version && version < known[i].until))
            faults |= known[i].fault;
    return faults;
}

static void mend_instruction(uint32_t faults, ls_vk_mender *state, const uint32_t *word) {
    SpvOp op = ls_spirv_opcode(word);
    if (op >= SpvOpTypeVoid && op <= SpvOpTypeFunction)
        state->declared[word[1]] = word;
    if (op >= SpvOpConstantTrue && op <= SpvOpSpecConstantOp)
        state->declared[word[2]] = word;
    for (size_t i = 0; i < LS_COUNT(known); i++)
        if (faults & known[i].fault && known[i].mend && known[i].mend(state, word))
            return;
    ls_spirv_put(state->writer, word, ls_spirv_length(word));
}

bool ls_vk_mend_shader(uint32_t faults, ls_shader *shader, ls_spirv_writer *mended) {
    if (!faults)
        return true;
    ls_spirv_begin(mended, shader);
    ls_vk_mender state = {shader, mended, calloc(mended->next_id, sizeof(const uint32_t *)),
                          calloc(mended->next_id, sizeof(uint32_t))};
    bool ok = state.declared && state.half_of;
    LS_FOR_EACH_INSTRUCTION (word, shader) {
        if (ok)
            mend_instruction(faults, &state, word);
        state.previous = ls_spirv_opcode(word);
    }
    free(state.declared);
    free(state.half_of);
    ls_spirv_adopt(shader, mended);
    return ok && ls_spirv_end(mended);
}
