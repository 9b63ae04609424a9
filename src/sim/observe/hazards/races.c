// Finds races. Each scalar that a dispatch may write has a shadow: a short list of who reached it,
// when, and from which line. A new access races with any of them that it conflicts with and that
// happens_before.h does not put before it, whichever happened to run first.
#include "base/random.h"
#include "sim/observe/hazards/happens_before.h"
#include "sim/observe/hazards/race_message.h"

#include <stdlib.h>

// A site is a line, and these bits. A record is MIXED if it stands for writes of several values.
enum { WRITES = 1, ATOMIC = 2, COHERENT = 4, MIXED = 8, SITE_BITS = 4 };

typedef struct record {
    uint32_t who, time, site; // a time of 0 is an empty record
    uint32_t digest;
    uint32_t next; // in the overflow, from 1
} record;

typedef struct sim_shadow {
    record *cells;
    uint32_t shift; // a cell stands for 1 << shift bytes
} sim_shadow;

enum { SHARED_SLOT = LS_MAX_BINDINGS };

typedef struct sim_races {
    sim_order order; // first, so that it takes its own events, and begins with the machine
    sim_shadow shadows[SHARED_SLOT + 1];
    const sim_shadow *shadow_of[SHARED_SLOT + 1]; // by slot; those of one resource share one
    LS_VECTOR(record) overflow;
} sim_races;

static bool reaches(const sim_machine *m, const sim_variable *variable, const sim_region *region) {
    if (variable->space == SIM_SHARED)
        return region == &m->shared;
    for (uint32_t i = 0; region != &m->shared && i < variable->binding_count; i++)
        if (m->slots[variable->first + i].resource == region->resource)
            return true;
    return false;
}

// What nobody writes needs no shadow. One buffer may be bound several times. Returns whether it has
// one.
static bool give_shadow(sim_races *races, const sim_region *region, size_t slot) {
    sim_machine *m = races->order.m;
    sim_shadow *shadow = &races->shadows[slot];
    bool is_written = false;
    uint32_t sizes = 8;
    for (size_t i = 0; i < m->program->variables.count; i++) {
        const sim_variable *variable = m->program->variables.items[i];
        is_written |= variable->is_written && reaches(m, variable, region);
        sizes |= reaches(m, variable, region) ? variable->access_sizes : 0;
    }
    if (!is_written || races->shadow_of[slot])
        return is_written;
    size_t end = region->size;
    for (size_t twin = 0; slot != SHARED_SLOT && twin < LS_MAX_BINDINGS; twin++)
        if (m->slots[twin].resource == region->resource) {
            races->shadow_of[twin] = shadow;
            end = LS_MAX(end, m->slots[twin].start + m->slots[twin].size);
        }
    races->shadow_of[slot] = shadow;
    shadow->shift = (uint32_t)__builtin_ctz(
        region->image ? ls_formats[region->image->desc.format].size : sizes);
    shadow->cells = calloc((end >> shadow->shift) + 1, sizeof *shadow->cells);
    return SIM_HAD_MEMORY(m, shadow->cells);
}

static bool start(void *state, sim_machine *m) {
    sim_races *races = state;
    bool can_race = give_shadow(races, &m->shared, SHARED_SLOT);
    for (size_t i = 0; i < LS_MAX_BINDINGS; i++)
        can_race |= m->slots[i].resource && give_shadow(races, &m->slots[i], i);
    ls_sim_order_init(&races->order, m);
    return can_race;
}

static void finish(void *self) {
    sim_races *races = self;
    for (size_t i = 0; i < LS_COUNT(races->shadows); i++)
        free(races->shadows[i].cells);
    free(races->overflow.items);
    ls_sim_order_finish(&races->order);
}

// The access that is being looked at.
typedef struct visitor {
    sim_races *races;
    const sim_request *request;
    sim_space space;
    uint32_t oldest; // records before this are behind every access to come
    uint32_t site, time;
    uint32_t invocation, who, offset, digest;
} visitor;

static sim_past past_of(const record *earlier) {
    return (sim_past){earlier->who, earlier->time, earlier->site & ATOMIC};
}

static bool is_of_this_group(const visitor *v, const record *earlier) {
    return earlier->who >= v->who - v->invocation;
}

static bool was_acquired(const visitor *v, const record *earlier) {
    bool is_visible = is_of_this_group(v, earlier) || earlier->site & ATOMIC ||
                      earlier->site & v->site & COHERENT;
    return is_visible &&
           ls_sim_was_acquired(&v->races->order, past_of(earlier), v->space, v->invocation);
}

static void report(const visitor *v, const record *earlier) {
    sim_machine *m = v->races->order.m;
    bool is_near = is_of_this_group(v, earlier);
    sim_race race = {
        .request = v->request,
        .offset = v->offset,
        .is_within_group = is_near,
        .is_within_warp =
            is_near && ((earlier->who - (v->who - v->invocation)) ^ v->invocation) < m->warp_size,
        .has_barrier_between = is_near && earlier->time < v->races->order.last_barrier,
        .lacks_only_coherent = !is_near && ls_sim_was_acquired(&v->races->order, past_of(earlier),
                                                               v->space, v->invocation),
        .is_same_value = earlier->site & v->site & WRITES && earlier->digest == v->digest &&
                         !(earlier->site & MIXED) && !((earlier->site | v->site) & ATOMIC),
    };
    const uint32_t sites[2] = {earlier->site, v->site}, whos[2] = {earlier->who, v->who};
    for (size_t i = 0; i < 2; i++)
        race.sides[i] =
            (sim_side){whos[i], sites[i] >> SITE_BITS, sites[i] & WRITES, sites[i] & ATOMIC};
    ls_sim_report_race(m, &race);
}

// Two records of one site are enough: any later access is by another invocation than one of them.
// Of three, the one to drop is that nearest to the newest, since a barrier is likeliest to order
// it.
static record *nearer(const visitor *v, record *a, record *b) {
    return (a->who ^ v->who) < (b->who ^ v->who) && is_of_this_group(v, a) ? a : b;
}

static record *add_record(visitor *v, record *cell) {
    sim_races *races = v->races;
    if (!SIM_HAD_MEMORY(races->order.m, races->overflow.count < UINT32_MAX) ||
        !SIM_APPEND(races->order.m, &races->overflow, (record){.next = cell->next}))
        return cell;
    cell->next = (uint32_t)races->overflow.count;
    return &races->overflow.items[cell->next - 1];
}

static bool conflicts(const visitor *v, const record *earlier) {
    uint32_t both = earlier->site & v->site;
    return (earlier->site | v->site) & WRITES &&
           !(both & ATOMIC && (both & COHERENT || is_of_this_group(v, earlier)));
}

static inline void visit(visitor *v, record *cell) {
    record *spare = NULL, *twin = NULL, *replaced = NULL;
    for (record *earlier = cell;; earlier = &v->races->overflow.items[earlier->next - 1]) {
        bool is_twin = (earlier->site & ~(uint32_t)MIXED) == v->site,
             is_rival = conflicts(v, earlier);
        if (earlier->time < v->oldest) {
            spare = spare ? spare : earlier;
        } else if (is_twin || is_rival) {
            bool is_ordered =
                ls_sim_is_behind(&v->races->order, past_of(earlier), v->space, v->invocation) ||
                (is_rival && was_acquired(v, earlier));
            if (is_rival && !is_ordered)
                report(v, earlier);
            if (is_twin && (is_ordered || !replaced)) {
                replaced = is_ordered ? earlier : twin ? nearer(v, twin, earlier) : NULL;
                twin = earlier;
            }
        }
        if (!earlier->next)
            break;
    }
    bool is_mixed = replaced && (replaced->digest != v->digest || replaced->site & MIXED);
    record *own = replaced ? replaced : spare ? spare : add_record(v, cell);
    *own = (record){v->who, v->time, v->site | (is_mixed ? MIXED : 0), v->digest, own->next};
}

// Looks at `size` bytes, `further` into each lane's access. `digests` stand for what they wrote.
static void look(sim_races *races, const sim_shadow *shadow, const sim_request *request,
                 uint32_t further, uint32_t size, const uint32_t *digests) {
    sim_space space = request->pointer->variable->space;
    visitor v = {races,
                 request,
                 space == SIM_UNIFORM ? SIM_BUFFER : space,
                 .oldest = space == SIM_SHARED ? races->order.last_barrier : 1,
                 .site = request->op->line << SITE_BITS | (request->writes ? WRITES : 0) |
                         (request->is_atomic ? ATOMIC : 0) |
                         (request->pointer->coherence.scope == SIM_DEVICE ? COHERENT : 0),
                 .time = races->order.clock};
    uint32_t cells = size >> shadow->shift,
             first_who = ls_sim_who(races->order.m, request->warp, 0);
    SIM_FOR_EACH_LANE (lane, request->lanes & ~request->warp->helpers) {
        v.invocation = request->warp->first_invocation + (uint32_t)lane;
        v.who = first_who + (uint32_t)lane;
        v.offset = request->offsets[lane] + further;
        v.digest = request->writes && !request->is_atomic ? digests[lane] : 0;
        record *cell = &shadow->cells[(request->region->start + v.offset) >> shadow->shift];
        for (uint32_t i = 0; i < cells; i++)
            visit(&v, cell + i);
    }
}

static const sim_shadow *shadow_of(const sim_races *races, const sim_region *region) {
    const sim_machine *m = races->order.m;
    return region == &m->pushed
               ? NULL
               : races->shadow_of[region == &m->shared ? SHARED_SLOT : region - m->slots];
}

static void memory_request(void *self, const sim_request *request) {
    sim_races *races = self;
    const sim_shadow *shadow = shadow_of(races, request->region);
    const sim_access *access = request->op->access;
    for (uint32_t i = 0; shadow && i < access->part_count; i++) {
        const sim_part *part = &access->parts[i];
        uint32_t of_wide[LS_MAX_WARP_SIZE];
        SIM_FOR_EACH_LANE (lane, part->size == 8 && request->writes ? request->lanes : 0)
            of_wide[lane] =
                (uint32_t)ls_random_bits(ls_sim_get(request->warp, part->reg, SIM_64, lane), 0);
        look(races, shadow, request, part->offset, part->size,
             part->size == 8 ? of_wide : ls_sim_values(request->warp, part->reg));
    }
    if (request->is_atomic)
        ls_sim_order_atomic(&races->order, request);
}

static void image_request(void *self, const sim_request *request) {
    const sim_shadow *shadow = shadow_of(self, request->region);
    sim_image_verb verb = request->op->image->verb;
    if (shadow && (verb == SIM_READ || verb == SIM_WRITE))
        look(self, shadow, request, 0, ls_formats[request->region->image->desc.format].size,
             request->texels->digests);
}

const sim_observer ls_sim_race_finder = {
    .size = sizeof(sim_races),
    .start = start,
    .finish = finish,
    .on.workgroup_begins = ls_sim_order_begin_workgroup,
    .on.memory_request = memory_request,
    .on.image_request = image_request,
    .on.fence = ls_sim_order_fence,
    .on.warp_barrier = ls_sim_order_warp_barrier,
    .on.barrier_opens = ls_sim_order_barrier,
};
