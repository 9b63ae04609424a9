// A cell has one footprint for each site that has reached it. Where several invocations of a site
// must be remembered, that one heads a *crowd*: a list of them, newest first. A read passes over a
// crowd of readers in one step.
//
// A footprint is dropped only if another is as good a witness: one that comes after it, or an
// orphan, which races with all that is to come.
#include "sim/observe/races/shadow.h"

#include "sim/observe/races/race.h"

#include <stdlib.h>

// A plain store is of one lane, and keeps a digest. It is MIXED if it stands for several values.
enum { WRITES = 1, STORES = 2, MIXED = 4, CROWD = 8, LANE_SHIFT = 4, SITE_SHIFT = 10 };

enum {
    KEPT_BEHIND_A_STORE = 8, // of a site, so that its races are still told by its own line
    CROWD_TO_THIN = 64,
};

typedef struct sim_footprint {
    uint32_t warp; // of a crowd: how many have joined it
    uint32_t time;
    uint32_t what;  // the site, the first lane, and the bits above
    uint32_t value; // a digest; a bit for each lane from the first; or the newest of a crowd
    uint32_t next;  // in the pool, where 0 is none
} footprint;

bool ls_sim_shadow_init(sim_shadow *shadow, size_t bytes) {
    shadow->settled = 1;
    shadow->cells = calloc((bytes >> shadow->shift) + 1, sizeof *shadow->cells);
    return shadow->cells && LS_PUSH(&shadow->pool, (footprint){0});
}

void ls_sim_shadow_settle(sim_shadow *shadow, uint32_t time) {
    shadow->settled = time;
    shadow->pool.count = 1;
    shadow->first_free = 0;
}

void ls_sim_shadow_finish(sim_shadow *shadow) {
    free(shadow->cells);
    free(shadow->pool.items);
}

static sim_moment moment_of(const footprint *f) {
    uint32_t lane = f->what >> LANE_SHIFT & (LS_MAX_WARP_SIZE - 1);
    return (sim_moment){f->warp, f->time, (sim_mask)(f->what & STORES ? 1 : f->value) << lane};
}

// There is room: `visit` has seen to that.
static uint32_t add_to_pool(sim_shadow *shadow, footprint f, uint32_t next) {
    uint32_t at = shadow->first_free ? shadow->first_free : (uint32_t)shadow->pool.count++;
    shadow->first_free = shadow->first_free ? shadow->pool.items[at].next : 0;
    f.next = next;
    shadow->pool.items[at] = f;
    return at;
}

static void unlink_footprint(sim_shadow *shadow, uint32_t *link) {
    uint32_t at = *link;
    *link = shadow->pool.items[at].next;
    shadow->pool.items[at].next = shadow->first_free;
    shadow->first_free = at;
}

typedef struct visitor {
    sim_races *races;
    sim_shadow *shadow;
    const sim_request *request;
    sim_visitor access;
    uint32_t offset;
    footprint own;
} visitor;

typedef enum outcome { IS_BEHIND, IS_BESIDE, RACES } outcome; // the second for two atomics

static bool is_own(const visitor *v, const footprint *f) {
    return f->warp == v->own.warp && !(f->what & CROWD) &&
           moment_of(f).lanes == ls_sim_bit(v->access.lane);
}

static outcome judge(visitor *v, const footprint *earlier) {
    sim_races *races = v->races;
    const sim_site *x = &races->sites.items[earlier->what >> SITE_SHIFT], *y = v->access.site;
    sim_key pair = {earlier->what >> SITE_SHIFT, v->own.what >> SITE_SHIFT};
    if (is_own(v, earlier) && x->reference == y->reference)
        return IS_BEHIND;
    if (races->is_thrifty && ls_sim_table_find(&races->racing_sites, pair))
        return RACES;
    sim_race race = {.request = v->request, v->offset, x, moment_of(earlier), &v->access};
    race.ruling = ls_sim_rule_on(&races->order, x, race.moment, &v->access);
    if (race.ruling.cause) {
        race.distance = ls_sim_distance(&races->order, earlier->warp, v->own.warp);
        race.is_same_value = earlier->what & v->own.what & STORES && !(earlier->what & MIXED) &&
                             earlier->value == v->own.value;
        ls_sim_report_race(&races->order, &race);
    }
    if (!race.ruling.cause || race.ruling.works_anyway)
        return x->size && y->size ? IS_BESIDE : IS_BEHIND;
    if (races->is_thrifty && !race.is_same_value)
        ls_sim_table_insert(&races->racing_sites, pair, races->order.m);
    return RACES;
}

static void take_over_from(visitor *v, const footprint *f) {
    bool differs = !(f->what & STORES) || f->what & MIXED || f->value != v->own.value;
    v->own.what |= v->own.what & STORES && differs ? MIXED : 0;
}

static bool are_twins(const footprint *a, const footprint *b) {
    return a->what >> SITE_SHIFT == b->what >> SITE_SHIFT;
}

// What comes after this access comes after those behind it too, unless some accesses are less
// coherent than others: an invocation sees its own store without being coherent, but not theirs.
// Likewise, it sees its own through another binding.
static bool stands_for_those_behind(const visitor *v) {
    uint32_t coherences = v->shadow->usage.coherences;
    return !(coherences & (coherences - 1)) && !v->shadow->has_aliases;
}

static void judge_crowd(visitor *v, footprint *head) {
    uint32_t kept =
        are_twins(head, &v->own) && stands_for_those_behind(v) ? KEPT_BEHIND_A_STORE : 0;
    for (uint32_t *link = &head->value; *link; v->races->steps++) {
        footprint *earlier = &v->shadow->pool.items[*link];
        outcome found = judge(v, earlier);
        if (found == RACES)
            return;
        if (found == IS_BEHIND && v->own.what & STORES && kept++ >= KEPT_BEHIND_A_STORE) {
            if (are_twins(head, &v->own))
                take_over_from(v, earlier);
            unlink_footprint(v->shadow, link);
        } else {
            link = &earlier->next;
        }
    }
}

// Atomics of the widest scope that the memory has never conflict with each other.
static bool conflicts(const visitor *v, const footprint *head) {
    if (!((head->what | v->own.what) & WRITES))
        return false;
    const sim_site *x = &v->races->sites.items[head->what >> SITE_SHIFT], *y = v->access.site;
    return !y->size || x->size != y->size || x->reference != y->reference ||
           LS_MIN(x->coherence.scope, y->coherence.scope) < ls_sim_widest_scope(y->space);
}

// Drops each lane's older footprints, as far as a small table finds them.
static void thin_out(visitor *v, footprint *head) {
    sim_moment newer[32] = {0};
    head->warp = 0;
    for (uint32_t *link = &head->value; *link;) {
        footprint *f = &v->shadow->pool.items[*link];
        sim_moment moment = moment_of(f), *known = &newer[moment.warp % LS_COUNT(newer)];
        if (known->warp != moment.warp)
            *known = (sim_moment){moment.warp};
        bool is_needed = moment.lanes & ~known->lanes;
        known->lanes |= moment.lanes;
        head->warp += is_needed;
        if (is_needed)
            link = &f->next;
        else
            unlink_footprint(v->shadow, link);
    }
    // The next time is when it has about doubled.
    head->warp = head->warp < CROWD_TO_THIN ? 0 : 1U << (31 - __builtin_clz(head->warp));
}

static void join_twins(visitor *v, footprint *head) {
    sim_shadow *shadow = v->shadow;
    bool is_crowd = head->what & CROWD;
    footprint *newest = is_crowd ? &shadow->pool.items[head->value] : head;
    if (newest->warp == v->own.warp && newest->time == v->own.time && newest->what == v->own.what &&
        !(v->own.what & STORES)) {
        newest->value |= v->own.value;
    } else if (newest != shadow->pool.items &&
               ls_sim_is_orphan(&v->races->order, moment_of(newest))) {
        footprint witness = *newest;
        while (is_crowd && head->value)
            unlink_footprint(shadow, &head->value);
        witness.next = head->next;
        *head = witness;
    } else {
        if (!is_crowd)
            *head = (footprint){1, head->time, head->what | CROWD, add_to_pool(shadow, *head, 0),
                                head->next};
        head->value = add_to_pool(shadow, v->own, head->value);
        head->warp++;
        if (head->warp >= CROWD_TO_THIN && !(head->warp & (head->warp - 1)))
            thin_out(v, head);
    }
}

// As in `y[i] += 1`: whatever races with the load also races with the store, on the same line.
static bool is_its_own_load(const visitor *v, const footprint *f) {
    const sim_site *x = &v->races->sites.items[f->what >> SITE_SHIFT], *y = v->access.site;
    return v->own.what & STORES && x->line == y->line && !x->writes && !x->size && is_own(v, f) &&
           x->reference == y->reference &&
           x->coherence.is_non_private == y->coherence.is_non_private;
}

static inline void visit(visitor *v, footprint *cell) {
    sim_shadow *shadow = v->shadow;
    if (cell->time < shadow->settled) {
        *cell = v->own;
        return;
    }
    if (shadow->pool.count + 2 > shadow->pool.capacity &&
        !SIM_HAD_MEMORY(v->races->order.m, shadow->pool.count < INT32_MAX &&
                                               LS_RESERVE(&shadow->pool, shadow->pool.count + 2)))
        return;
    footprint *twin = NULL, *replaced = NULL;
    for (footprint *head = cell;; head = &shadow->pool.items[head->next]) {
        bool is_behind = false;
        if (conflicts(v, head) && head->what & CROWD)
            judge_crowd(v, head);
        else if (conflicts(v, head))
            is_behind = judge(v, head) == IS_BEHIND;
        if (are_twins(head, &v->own)) {
            twin = head;
            replaced = (is_behind && stands_for_those_behind(v)) || is_own(v, head) ? head : NULL;
        } else if (is_behind && !twin && !replaced && is_its_own_load(v, head)) {
            replaced = head;
        }
        if (!head->next)
            break;
    }
    if (replaced) {
        take_over_from(v, replaced);
        v->own.next = replaced->next;
        *replaced = v->own;
    } else if (twin) {
        join_twins(v, twin);
    } else {
        cell->next = add_to_pool(shadow, v->own, cell->next);
    }
}

void ls_sim_shadow_visit(sim_races *races, sim_shadow *shadow, sim_slice slice) {
    const sim_request *request = slice.request;
    const sim_site *site = &races->sites.items[slice.site];
    sim_moment now = ls_sim_now(&races->order, request->warp, slice.lanes);
    bool stores = site->writes && !site->size;
    uint32_t what = slice.site << SITE_SHIFT | (site->writes ? WRITES : 0) | (stores ? STORES : 0);
    uint32_t of_a_cell = UINT32_MAX >> (32 - (8 << LS_MIN(shadow->shift, 2)));
    visitor v = {races, shadow, request, {site, request->warp}};
    SIM_FOR_EACH_LANE (lane, slice.lanes) {
        uint32_t first_lane = stores ? (uint32_t)lane : (uint32_t)lane & 32;
        v.access.lane = (uint32_t)lane;
        v.offset = request->offsets[lane] + slice.further;
        v.access.address = request->region->address + v.offset;
        footprint *cell = &shadow->cells[(request->region->start + v.offset) >> shadow->shift];
        for (uint32_t byte = 0; byte < slice.size; byte += 1U << shadow->shift) {
            v.own = (footprint){now.warp, now.time, what | first_lane << LANE_SHIFT,
                                stores ? slice.digests[lane] >> 8 * (byte % 4) & of_a_cell
                                       : 1U << (lane - first_lane)};
            visit(&v, cell++);
        }
    }
}
