#include "vulkan/faults.h"

#include "vulkan/query_helpers.h"
#include "vulkan/round_doubles.h"
#include "vulkan/split_selects.h"

#include <stdlib.h>
#include <string.h>

#define MESA(major, minor) ((major)*100UL + (minor))
#define EVER MESA(1000, 0)

// Measured on lavapipe 22.3, 25.0 and 26.2. A version between two that differ counts as faulty,
// and so do those after the last that is.
static const struct {
    ls_vk_fault fault;
    unsigned long from, until; // the second is the first version without it
    bool (*mend)(const ls_shader *shader, ls_spirv_writer *writer);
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

bool ls_vk_mend_shader(uint32_t faults, ls_shader *shader, ls_spirv_writer *mended) {
    for (size_t i = 0; i < LS_COUNT(known); i++) {
        if (!known[i].mend || !(faults & known[i].fault))
            continue;
        ls_spirv_writer edited = {0};
        bool ok = known[i].mend(shader, &edited);
        if (!ok || edited.words.count) {
            free(mended->words.items);
            *mended = edited;
            ls_spirv_adopt(shader, mended);
        }
        if (!ok)
            return false;
    }
    return true;
}
