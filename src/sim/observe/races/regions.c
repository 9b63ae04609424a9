// Finds the shadow of a buffer, an image or the shared memory, and makes it at its first access.
#include "sim/draw/draw.h"
#include "sim/observe/races/shadow.h"

static bool may_reach(const sim_machine *m, const sim_variable *variable,
                      const sim_region *region) {
    if (variable->is_by_address)
        return region->is_buffer;
    for (uint32_t i = 0; i < variable->binding_count; i++)
        if (m->slots[variable->first + i].resource == region->resource)
            return true;
    return false;
}

// What nobody writes needs no cells. A cell is as large as the smallest access allows.
static void make_shadow(sim_machine *m, const sim_region *region, sim_shadow *shadow) {
    *shadow = (sim_shadow){region->resource};
    bool is_written = false, is_addressed = false;
    uint32_t sizes = 16, bindings = 0;
    for (size_t stage = 0; stage < (m->draw ? LS_COUNT(m->draw->machines) : 1); stage++) {
        const sim_program *program = m->draw ? &m->draw->pipeline->programs[stage] : m->program;
        for (size_t i = 0; i < program->variables.count; i++) {
            const sim_variable *variable = program->variables.items[i];
            if (!may_reach(m, variable, region))
                continue;
            is_written |= variable->is_written;
            is_addressed |= variable->is_by_address && !variable->is_logical;
            sizes |= variable->access_sizes;
            ls_sim_add_usage(&shadow->usage, variable->usage);
        }
    }
    for (const sim_region *view = m->slots; view < m->slots + LS_MAX_BINDINGS; view++)
        if (view->resource == region->resource) {
            bindings++;
            sizes |= view->image ? ls_formats[view->image->desc.format].size : 0;
        }
    shadow->has_aliases = bindings + is_addressed > 1;
    shadow->shift = (uint32_t)__builtin_ctz(sizes);
    size_t bytes = region->is_buffer ? ((const ls_buffer *)region->resource)->size : region->size;
    (void)SIM_HAD_MEMORY(m, !is_written || ls_sim_shadow_init(shadow, bytes));
}

// One buffer may be reached through several regions.
sim_shadow *ls_sim_shadow_of(sim_races *races, const sim_region *region) {
    sim_machine *m = races->order.m;
    sim_shadow *shadow = &races->shared[m->seat];
    if (region == &m->shared) {
        if (!shadow->cells && m->program->sharing.written >> SIM_SHARED & 1) {
            *shadow = (sim_shadow){.shift = m->program->shared_shift,
                                   .usage = m->program->sharing.shared};
            (void)SIM_HAD_MEMORY(m, ls_sim_shadow_init(shadow, region->size));
        }
        if (shadow->settled != races->order.resident->settled)
            ls_sim_shadow_settle(shadow, races->order.resident->settled);
    } else {
        size_t at = 0;
        while (at < races->shadows.count && races->shadows.items[at].resource != region->resource)
            at++;
        bool is_new = at == races->shadows.count;
        if (region == &m->pushed || (is_new && !SIM_APPEND(m, &races->shadows, (sim_shadow){0})))
            return NULL;
        shadow = &races->shadows.items[at];
        if (is_new)
            make_shadow(m, region, shadow);
    }
    return shadow->cells && !m->is_out_of_memory ? shadow : NULL;
}
