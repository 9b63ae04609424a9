// Finds races. shadow.h remembers the accesses to each place, and order.h says whether two of them
// are ordered, whichever happened to run first. This file brings the machine's events to them.
#include "base/random.h"
#include "sim/draw/draw.h"
#include "sim/observe/races/shadow.h"

#include <stdlib.h>
#include <string.h>

extern const sim_observer ls_sim_race_finder;

typedef struct race_finder {
    sim_machine *m;
    struct race_finder *first;   // a draw's stages race with each other, so they share what follows
    uint32_t (*recent_sites)[4]; // by line

    sim_races races;
    LS_VECTOR(sim_shadow) shadows; // of buffers and images
    sim_shadow shared[SIM_MOST_RESIDENTS];
    sim_table site_numbers;
} race_finder;

enum { SITE_LIMIT = 1 << 22 };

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
    bool is_written = false;
    uint32_t sizes = 16;
    for (size_t stage = 0; stage < (m->draw ? LS_COUNT(m->draw->machines) : 1); stage++) {
        const sim_program *program = m->draw ? &m->draw->pipeline->programs[stage] : m->program;
        for (size_t i = 0; i < program->variables.count; i++) {
            const sim_variable *variable = program->variables.items[i];
            if (!may_reach(m, variable, region))
                continue;
            is_written |= variable->is_written;
            sizes |= variable->access_sizes;
            ls_sim_add_usage(&shadow->usage, variable->usage);
        }
    }
    for (const sim_region *view = m->slots; view < m->slots + LS_MAX_BINDINGS; view++)
        if (view->image && view->resource == region->resource)
            sizes |= ls_formats[view->image->desc.format].size;
    shadow->shift = (uint32_t)__builtin_ctz(sizes);
    size_t bytes = region->is_buffer ? ((const ls_buffer *)region->resource)->size : region->size;
    (void)SIM_HAD_MEMORY(m, !is_written || ls_sim_shadow_init(shadow, bytes));
}

// NULL if there can be no race. One buffer may be reached through several regions.
static sim_shadow *shadow_of(race_finder *finder, sim_machine *m, const sim_region *region) {
    sim_shadow *shadow = &finder->shared[m->seat];
    if (region == &m->shared) {
        if (!shadow->cells && m->program->sharing.written >> SIM_SHARED & 1) {
            *shadow = (sim_shadow){.shift = m->program->shared_shift,
                                   .usage = m->program->sharing.shared};
            (void)SIM_HAD_MEMORY(m, ls_sim_shadow_init(shadow, region->size));
        }
        if (shadow->settled != finder->races.order.resident->settled)
            ls_sim_shadow_settle(shadow, finder->races.order.resident->settled);
    } else {
        size_t at = 0;
        while (at < finder->shadows.count && finder->shadows.items[at].resource != region->resource)
            at++;
        bool is_new = at == finder->shadows.count;
        if (region == &m->pushed || (is_new && !SIM_APPEND(m, &finder->shadows, (sim_shadow){0})))
            return NULL;
        shadow = &finder->shadows.items[at];
        if (is_new)
            make_shadow(m, region, shadow);
    }
    return shadow->cells && !m->is_out_of_memory ? shadow : NULL;
}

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
static uint32_t number_of(const race_finder *self, sim_site site) {
    sim_races *races = &self->first->races;
    uint32_t *recent =
        &self->recent_sites[site.line][2 * site.writes + (site.size || site.is_unused)];
    if (*recent < races->sites.count && !memcmp(&races->sites.items[*recent], &site, sizeof site))
        return *recent;
    sim_key key;
    _Static_assert(sizeof key == sizeof site, "a site is its own key");
    memcpy(&key, &site, sizeof key);
    uint32_t *number = ls_sim_table_insert(&self->first->site_numbers, key, self->m);
    if (number && !*number && SIM_HAD_MEMORY(self->m, races->sites.count < SITE_LIMIT) &&
        SIM_APPEND(self->m, &races->sites, site))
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

static void access_plainly(const race_finder *self, sim_shadow *shadow, sim_site site,
                           sim_visit_to to) {
    sim_order *order = &self->first->races.order;
    to.site = number_of(self, site);
    to.lanes = to.request->lanes & ~to.request->warp->helpers;
    if (self->m->is_out_of_memory)
        return;
    ls_sim_shadow_visit(&self->first->races, shadow, to);
    bool cuts = site.writes && shadow->usage.has_atomics && order->sequences.count;
    bool is_relay = order->classes && relays(shadow, &site);
    SIM_FOR_EACH_LANE (lane, cuts || is_relay ? to.lanes : 0) {
        sim_visitor v = visitor_of(&site, to.request, to.further, lane);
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
static void access_atomically(const race_finder *self, sim_shadow *shadow, sim_site site,
                              const sim_request *request) {
    sim_races *races = &self->first->races;
    sim_order *order = &races->order;
    const sim_access *access = request->op->access;
    sim_mask lanes = request->lanes & ~request->warp->helpers, failed = failed_comparisons(request);
    bool must_remember = site.space != SIM_SHARED && shadow->usage.has_others;
    site.size = (uint8_t)access->bytes;
    site.reads = !access->only_stores;
    if (!order->classes && !must_remember && !failed) {
        sim_visit_to to = {request, lanes, number_of(self, site), .size = site.size};
        if (!self->m->is_out_of_memory)
            ls_sim_shadow_visit(races, shadow, to);
        return;
    }
    SIM_FOR_EACH_LANE_IN_TURN (lane, self->m, lanes) {
        sim_semantics semantics = failed >> lane & 1 ? access->unequal : access->semantics;
        site.writes = request->writes && !(failed >> lane & 1);
        sim_visit_to to = {request, ls_sim_bit(lane), number_of(self, site), .size = site.size};
        sim_visitor v = visitor_of(&site, request, 0, lane);
        if (self->m->is_out_of_memory)
            return;
        ls_sim_note_semantics(order, v.warp, to.lanes, semantics, false);
        if (site.reads)
            ls_sim_atomic_reads(order, &v, semantics);
        ls_sim_shadow_visit(races, shadow, to);
        for (int is_visibility = !site.writes;
             order->classes && relays(shadow, &site) && is_visibility <= site.reads;
             is_visibility++)
            ls_sim_note_coherent(order, &v, is_visibility);
        if (site.writes)
            ls_sim_atomic_writes(order, &v, semantics, request->changes >> lane & 1, must_remember);
        ls_sim_note_semantics(order, v.warp, to.lanes, semantics, true);
    }
}

// Searching is cheap beside running, unless a shader races at every turn.
static void mind_the_work(sim_races *races, sim_machine *m) {
    uint64_t steps = races->steps;
    for (size_t i = 0; i < SIM_CLASSES; i++)
        steps += races->order.histories[i].steps;
    races->is_thrifty |= steps > 16 * m->work + SIM_WORK_BETWEEN_REPORTS;
    if (races->is_thrifty && steps > ls_sim_work_limit(m, LS_MODEL_WORK) && !m->has_failed) {
        (void)LS_FAIL(m->error, LS_ERROR_UNSUPPORTED,
                      "%s: following its fences and atomics would take more than the simulator's "
                      "limit of work",
                      m->label);
        ls_error_hint(m->error, "%s", LS_SIM_TOO_LARGE);
        ls_sim_fail(m);
    }
}

static sim_order *order_of(const race_finder *self) {
    ls_sim_order_follow(&self->first->races.order, self->m);
    return &self->first->races.order;
}

// NULL if the request cannot race.
static sim_shadow *begin_request(const race_finder *self, const sim_request *request) {
    if (order_of(self)->classes || self->first->races.steps)
        mind_the_work(&self->first->races, self->m);
    return shadow_of(self->first, self->m, request->region);
}

static void memory_request(void *self, const sim_request *request) {
    sim_shadow *shadow = begin_request(self, request);
    if (!shadow)
        return;
    const sim_access *access = request->op->access;
    sim_site site = site_of(((race_finder *)self)->m, request);
    if (request->is_atomic)
        access_atomically(self, shadow, site, request);
    for (uint32_t i = 0; !request->is_atomic && i < access->part_count; i++) {
        const sim_part *part = &access->parts[i];
        uint32_t of_wide[LS_MAX_WARP_SIZE];
        SIM_FOR_EACH_LANE (lane, part->size == 8 && request->writes ? request->lanes : 0)
            of_wide[lane] =
                (uint32_t)ls_random_bits(ls_sim_get(request->warp, part->reg, SIM_64, lane), 0);
        site.is_unused = part->is_unused && access->part_count > 1;
        access_plainly(
            self, shadow, site,
            (sim_visit_to){request, .further = part->offset, part->size,
                           part->size == 8 ? of_wide : ls_sim_values(request->warp, part->reg)});
    }
}

// A filter reads several texels for each lane, so they are taken one by one.
static void image_request(void *self, const sim_request *request) {
    sim_shadow *shadow =
        request->op->image->verb <= SIM_WRITE ? begin_request(self, request) : NULL;
    if (!shadow)
        return;
    const sim_region *region = request->region;
    sim_site site = site_of(((race_finder *)self)->m, request);
    sim_visit_to to = {request, .size = ls_formats[region->image->desc.format].size,
                       request->texels->digests};
    if (request->op->image->verb >= SIM_FETCH) {
        access_plainly(self, shadow, site, to);
        return;
    }
    sim_request single = *request;
    to.request = &single;
    size_t at = 0;
    SIM_FOR_EACH_LANE (lane, request->lanes)
        for (single.lanes = ls_sim_bit(lane); at < request->texels->ends[lane]; at++) {
            single.offsets[lane] =
                (uint32_t)(ls_sim_texel(region->image, request->texels->touched[at]) -
                           region->bytes);
            access_plainly(self, shadow, site, to);
        }
}

static void workgroup_begins(void *self, uint32_t turn) {
    (void)turn;
    ls_sim_order_begin_workgroup(order_of(self));
}

static void workgroup_ends(void *self, uint32_t turn) {
    (void)turn;
    ls_sim_order_end_workgroup(order_of(self));
}

static void fence(void *self, const sim_warp *warp, const sim_op *op) {
    if (op->kind == SIM_OP_WARP_BARRIER)
        ls_sim_order_warp_barrier(order_of(self), warp, op->semantics);
    else
        ls_sim_order_fence(order_of(self), warp, op->semantics);
}

static void barrier_opens(void *self, uint32_t line, sim_arrivals arrivals) {
    (void)line;
    ls_sim_order_barrier(order_of(self), arrivals.semantics);
}

static bool start(void *state, sim_machine *m) {
    race_finder *self = state;
    self->first =
        m->draw && m->program->stage != LS_STAGE_VERTEX
            ? ls_sim_observer_state(&m->draw->machines[LS_STAGE_VERTEX], &ls_sim_race_finder)
            : self;
    if (self->first == self)
        ls_sim_order_init(&self->races.order, m);
    if (!self->first || !self->first->races.order.sharing.written)
        return false;
    self->site_numbers.value_size = sizeof(uint32_t);
    self->recent_sites = ls_sim_allocate(m, m->program->lines.count, sizeof *self->recent_sites);
    return true;
}

static void finish(void *state) {
    race_finder *self = state;
    for (size_t i = 0; i < self->shadows.count; i++)
        ls_sim_shadow_finish(&self->shadows.items[i]);
    for (size_t i = 0; i < LS_COUNT(self->shared); i++)
        ls_sim_shadow_finish(&self->shared[i]);
    free(self->shadows.items);
    free(self->site_numbers.entries);
    free(self->races.sites.items);
    free(self->races.racing_sites.entries);
    ls_sim_order_finish(&self->races.order);
}

const sim_observer ls_sim_race_finder = {
    .size = sizeof(race_finder),
    .start = start,
    .finish = finish,
    .on.workgroup_begins = workgroup_begins,
    .on.workgroup_ends = workgroup_ends,
    .on.memory_request = memory_request,
    .on.image_request = image_request,
    .on.fence = fence,
    .on.barrier_opens = barrier_opens,
};
