// Availability and visibility. Happening before a read is not enough for a write: it may still sit
// in a cache that the reader does not share. It must be made *available* in a scope that includes
// both, and then be made *visible* from there.
//
// A `coherent` access does that for itself, and needs none of this file. Other accesses rely on
// semantics with MakeAvailable and MakeVisible, perhaps in a chain: one invocation's operation
// brings a write as far as its workgroup, and another's from there to the device.
#include "sim/observe/races/order.h"

// One such operation, by some lanes of a warp.
typedef struct sim_link {
    sim_moment moment;
    sim_set known[SIM_CLASSES]; // what happens before it
    uint32_t earlier;           // in its list, from 1
    uint8_t scope, classes;
    uint8_t reference; // of a coherent access
} sim_link;

// Each workgroup has a list of each kind for its semantics, and one for each address.
static sim_key list_of(const sim_order *order, uint32_t warp, bool is_visibility,
                       const sim_visitor *access) {
    return (sim_key){access ? (access->address + 1) << 1 | (access->site->space == SIM_SHARED) : 0,
                     (uint64_t)(warp / order->m->warp_count) << 1 | is_visibility};
}

static sim_link here(const sim_order *order, const sim_warp *warp, uint64_t lane, uint8_t scope,
                     uint8_t classes) {
    sim_link operation = {ls_sim_now(order, warp, ls_sim_bit(lane)), .scope = scope,
                          .classes = classes};
    SIM_FOR_EACH_BIT (storage, classes)
        operation.known[storage] = ls_sim_known(order, storage, warp, lane);
    return operation;
}

static bool know_the_same(const sim_link *a, const sim_link *b) {
    return a->known[0] == b->known[0] && a->known[1] == b->known[1] && a->known[2] == b->known[2];
}

// It has a time of its own, between the accesses before and after it.
static void note(sim_order *order, const sim_warp *warp, sim_mask lanes, sim_link like,
                 sim_key list) {
    uint32_t *newest = ls_sim_table_insert(&order->newest_links, list, order->m);
    order->resident->times[warp->index] = ls_sim_tick(order);
    sim_link *last = NULL;
    SIM_FOR_EACH_LANE (lane, newest ? lanes : 0) {
        sim_link operation = here(order, warp, lane, like.scope, like.classes);
        operation.reference = like.reference;
        operation.earlier = *newest;
        if (last && know_the_same(last, &operation)) {
            last->moment.lanes |= ls_sim_bit(lane);
        } else if (SIM_APPEND(order->m, &order->links, operation)) {
            *newest = (uint32_t)order->links.count;
            last = &order->links.items[*newest - 1];
        }
    }
    order->resident->times[warp->index] = ls_sim_tick(order);
}

void ls_sim_note_semantics(sim_order *order, const sim_warp *warp, sim_mask lanes,
                           sim_semantics semantics, bool is_visibility) {
    if ((is_visibility ? semantics.makes_visible : semantics.makes_available) &&
        semantics.classes & order->classes)
        note(order, warp, lanes, (sim_link){.scope = semantics.scope, .classes = semantics.classes},
             list_of(order, ls_sim_warp_number(order, warp), is_visibility, NULL));
}

void ls_sim_note_coherent(sim_order *order, const sim_visitor *v, bool is_visibility) {
    note(order, v->warp, ls_sim_bit(v->lane),
         (sim_link){.scope = v->site->coherence.scope,
                    .classes = (uint8_t)(1U << v->site->space),
                    .reference = v->site->reference},
         list_of(order, ls_sim_warp_number(order, v->warp), is_visibility, v));
}

// The search for a chain from one lane's write to one access.
typedef struct quest {
    sim_order *order;
    const sim_visitor *v;
    sim_link write, access;
    sim_scope distance;
} quest;

// Each is of one lane.
static bool happens_before(sim_order *order, const sim_link *a, const sim_link *b) {
    if (a->moment.warp == b->moment.warp && a->moment.lanes == b->moment.lanes)
        return a->moment.time < b->moment.time;
    SIM_FOR_EACH_BIT (storage, a->classes & b->classes & order->classes)
        if (!ls_sim_set_lacks(&order->histories[storage], b->known[storage], a->moment,
                              SIM_BY_VULKAN))
            return true;
    return false;
}

// Of two lanes in one workgroup.
static uint32_t distance_between(const sim_link *a, const sim_link *b) {
    return a->moment.warp != b->moment.warp     ? SIM_WORKGROUP
           : a->moment.lanes != b->moment.lanes ? SIM_SUBGROUP
                                                : SIM_INVOCATION;
}

static sim_mask lanes_within(const sim_link *link, uint32_t scope, const sim_link *of) {
    if (of->moment.warp != link->moment.warp)
        return scope >= SIM_WORKGROUP ? of->moment.lanes : 0;
    return of->moment.lanes & (scope ? UINT64_MAX : link->moment.lanes);
}

static bool serves(const sim_link *operation, const sim_visitor *v, bool by_address) {
    return operation->classes >> v->site->space & 1 &&
           (!by_address || operation->reference == v->site->reference);
}

// Follows the availability chain forward from the write, until it happens before `visibility`. If
// that is NULL, follows the visibility chain back from the access, and then tries the write.
//
// Each link hands on within a wider scope than the one before, so within `least` or wider. An
// operation also counts as one of any narrower scope than its own.
static bool follow(const quest *q, const sim_link *link, uint32_t least,
                   const sim_link *visibility) {
    sim_order *order = q->order;
    if (link->scope >= q->distance && (visibility ? happens_before(order, link, visibility)
                                                  : follow(q, &q->write, SIM_INVOCATION, link)))
        return true;
    uint32_t widest = LS_MIN(link->scope, q->distance - 1);
    if (least > widest || (!visibility && q->v->site->writes))
        return false;
    for (int by_address = 0; by_address < 2; by_address++) {
        sim_key list = list_of(order, link->moment.warp, !visibility, by_address ? q->v : NULL);
        const uint32_t *newest = ls_sim_table_find(&order->newest_links, list);
        for (uint32_t at = newest ? *newest : 0; at; order->histories[0].steps++) {
            sim_link next = order->links.items[at - 1];
            if (next.moment.time < (visibility ? link : &q->write)->moment.time)
                break;
            at = next.earlier;
            SIM_FOR_EACH_LANE (
                lane, serves(&next, q->v, by_address) ? lanes_within(link, widest, &next) : 0) {
                next.moment.lanes = ls_sim_bit(lane);
                uint32_t scope = LS_MAX(least, distance_between(link, &next));
                if (next.scope > scope &&
                    (visibility ? happens_before(order, link, &next)
                                : happens_before(order, &next, link)) &&
                    follow(q, &next, scope + 1, visibility))
                    return true;
            }
        }
    }
    return false;
}

// A second write needs no visibility.
sim_mask ls_sim_lacks_chain(sim_order *order, const sim_site *site, sim_moment write,
                            const sim_visitor *v) {
    uint8_t classes = (uint8_t)(1U << site->space);
    quest q = {order,
               v,
               {write, .scope = site->coherence.scope, .classes = classes},
               here(order, v->warp, v->lane,
                    v->site->writes ? SIM_DEVICE : v->site->coherence.scope, classes)};
    q.distance = ls_sim_distance(order, write.warp, q.access.moment.warp);
    SIM_FOR_EACH_LANE (lane,
                       order->links.count && !ls_sim_is_orphan(order, write) ? write.lanes : 0) {
        q.write.moment.lanes = ls_sim_bit(lane);
        if (follow(&q, &q.access, SIM_INVOCATION, NULL))
            write.lanes &= ~ls_sim_bit(lane);
    }
    return write.lanes;
}
