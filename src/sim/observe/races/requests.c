// Takes a warp's request apart into visits to the shadow: by scalar, by texel, or for an atomic by
// lane. Each visit is put down to a site.
#include "base/random.h"
#include "sim/observe/races/shadow.h"

#include <string.h>

enum { SITE_LIMIT = 1 << 22 };

static sim_site site_of(const sim_machine *m, const sim_request *request) {
    sim_space space = request->pointer->variable->space;
    const sim_region *region = request->region;
    bool is_bound = region >= m->slots && region < m->slots + LS_MAX_BINDINGS;
    return (sim_site){request->op->line,
                      (uint8_t)m->program->stage,
                      space == SIM_UNIFORM ? SIM_BUFFER : (uint8_t)space,
                      is_bound ? (uint8_t)(region - m->slots) : LS_MAX_BINDINGS,
                      .coherence = request->pointer->coherence,
                      .reads = !request->writes,
                      .writes = request->writes,
                      .is_plain_glsl = !m->program->has_vulkan_memory_model};
}

// If memory is out, the machine has stopped.
static uint32_t number_of(sim_races *races, sim_site site) {
    sim_machine *m = races->order.m;
    uint32_t *of_line = races->recent_sites[site.stage][site.line];
    uint32_t *recent = &of_line[2 * site.writes + (site.size || site.is_unused)];
    if (*recent < races->sites.count && !memcmp(&races->sites.items[*recent], &site, sizeof site))
        return *recent;
    sim_key key;
    _Static_assert(sizeof key == sizeof site, "a site is its own key");
    memcpy(&key, &site, sizeof key);
    uint32_t *number = ls_sim_table_insert(&races->site_numbers, key, m);
    if (number && !*number && SIM_HAD_MEMORY(m, races->sites.count < SITE_LIMIT) &&
        SIM_APPEND(m, &races->sites, site))
        *number = (uint32_t)races->sites.count;
    return *recent = number && *number ? *number - 1 : 0;
}

static sim_visitor visitor_of(const sim_site *site, const sim_request *request, uint32_t further,
                              uint64_t lane) {
    return (sim_visitor){site, request->warp, (uint32_t)lane,
                         request->region->address + request->offsets[lane] + further};
}

// A coherent access also serves those before or after it, at its place, that are less so.
static bool relays(const sim_shadow *shadow, const sim_site *site) {
    return site->coherence.is_non_private &&
           shadow->usage.coherences & (ls_sim_coherence_bit(site->coherence) - 2);
}

static void access_plainly(sim_races *races, sim_shadow *shadow, sim_site site, sim_slice slice) {
    sim_order *order = &races->order;
    slice.site = number_of(races, site);
    slice.lanes = slice.request->lanes & ~slice.request->warp->helpers;
    if (order->m->is_out_of_memory)
        return;
    ls_sim_shadow_visit(races, shadow, slice);
    bool cuts = site.writes && shadow->usage.has_atomics && order->sequences.count;
    bool is_relay = order->classes && relays(shadow, &site);
    SIM_FOR_EACH_LANE (lane, cuts || is_relay ? slice.lanes : 0) {
        sim_visitor v = visitor_of(&site, slice.request, slice.further, lane);
        if (cuts)
            ls_sim_cut_sequence(order, &v);
        if (is_relay)
            ls_sim_note_coherent(order, &v, site.reads);
    }
}

// A comparison that fails only reads.
static sim_mask failed_comparisons(const sim_request *request) {
    const sim_op *op = request->op;
    sim_mask failed = 0;
    SIM_FOR_EACH_LANE (lane, op->access->atomic == SIM_ATOMIC_COMPARE ? request->lanes : 0)
        if (ls_sim_get(request->warp, op->out, op->width, lane) !=
            ls_sim_get(request->warp, op->in[2], op->width, lane))
            failed |= ls_sim_bit(lane);
    return failed;
}

// Lanes take turns, since each may acquire what the one before it released.
static void access_atomically(sim_races *races, sim_shadow *shadow, sim_site site,
                              const sim_request *request) {
    sim_order *order = &races->order;
    const sim_access *access = request->op->access;
    sim_mask lanes = request->lanes & ~request->warp->helpers, failed = failed_comparisons(request);
    bool must_remember = site.space != SIM_SHARED && shadow->usage.has_others;
    site.size = (uint8_t)access->bytes;
    site.reads = !access->only_stores;
    if (!order->classes && !must_remember && !failed) {
        sim_slice slice = {request, lanes, number_of(races, site), .size = site.size};
        if (!order->m->is_out_of_memory)
            ls_sim_shadow_visit(races, shadow, slice);
        return;
    }
    SIM_FOR_EACH_LANE_IN_TURN (lane, order->m, lanes) {
        sim_semantics semantics = failed >> lane & 1 ? access->unequal : access->semantics;
        site.writes = request->writes && !(failed >> lane & 1);
        sim_slice slice = {request, ls_sim_bit(lane), number_of(races, site), .size = site.size};
        sim_visitor v = visitor_of(&site, request, 0, lane);
        if (order->m->is_out_of_memory)
            return;
        ls_sim_note_semantics(order, v.warp, slice.lanes, semantics, false);
        if (site.reads)
            ls_sim_atomic_reads(order, &v, semantics);
        ls_sim_shadow_visit(races, shadow, slice);
        for (int is_visibility = !site.writes;
             order->classes && relays(shadow, &site) && is_visibility <= site.reads;
             is_visibility++)
            ls_sim_note_coherent(order, &v, is_visibility);
        if (site.writes)
            ls_sim_atomic_writes(order, &v, semantics, request->changes >> lane & 1, must_remember);
        ls_sim_note_semantics(order, v.warp, slice.lanes, semantics, true);
    }
}

void ls_sim_visit_memory(sim_races *races, sim_shadow *shadow, const sim_request *request) {
    const sim_access *access = request->op->access;
    sim_site site = site_of(races->order.m, request);
    if (request->is_atomic) {
        access_atomically(races, shadow, site, request);
        return;
    }
    bool is_any_used = false; // else the load was meant whole, though it is in vain
    for (uint32_t i = 0; i < access->part_count; i++)
        is_any_used |= !access->parts[i].is_unused;
    for (uint32_t i = 0; i < access->part_count; i++) {
        const sim_part *part = &access->parts[i];
        uint32_t of_wide[LS_MAX_WARP_SIZE];
        SIM_FOR_EACH_LANE (lane, part->size == 8 && request->writes ? request->lanes : 0)
            of_wide[lane] =
                (uint32_t)ls_random_bits(ls_sim_get(request->warp, part->reg, SIM_64, lane), 0);
        site.is_unused = part->is_unused && is_any_used;
        access_plainly(
            races, shadow, site,
            (sim_slice){request, .further = part->offset, part->size,
                        part->size == 8 ? of_wide : ls_sim_values(request->warp, part->reg)});
    }
}

// A filter reads several texels for each lane, so they are taken one by one.
void ls_sim_visit_image(sim_races *races, sim_shadow *shadow, const sim_request *request) {
    const sim_region *region = request->region;
    sim_site site = site_of(races->order.m, request);
    sim_slice slice = {request, .size = ls_formats[region->image->desc.format].size,
                       request->texels->digests};
    if (request->op->image->verb >= SIM_FETCH) {
        access_plainly(races, shadow, site, slice);
        return;
    }
    sim_request single = *request;
    slice.request = &single;
    size_t at = 0;
    SIM_FOR_EACH_LANE (lane, request->lanes)
        for (single.lanes = ls_sim_bit(lane); at < request->texels->ends[lane]; at++) {
            single.offsets[lane] =
                (uint32_t)(ls_sim_texel(region->image, request->texels->touched[at]) -
                           region->bytes);
            access_plainly(races, shadow, site, slice);
        }
}
