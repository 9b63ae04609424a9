// Release sequences. What an atomic write carries hangs on its address for whoever reads it.
// Read-modify-writes add to that, and any other write begins afresh.
//
// A release of less than device scope is only for its own workgroup or subgroup, so each of those
// has a sequence of its own at the address.
#include "sim/observe/races/order.h"

#include <string.h>

static sim_key key_of(const sim_order *order, const sim_visitor *v, uint64_t scope) {
    uint64_t first = order->resident->first_warp;
    bool is_everyones = scope == SIM_DEVICE && v->site->space != SIM_SHARED;
    return (sim_key){
        v->address << 1 | (v->site->space == SIM_SHARED),
        is_everyones ? 0 : scope << 32 | (first + (scope == SIM_SUBGROUP ? v->warp->index : 0))};
}

const sim_sequence *ls_sim_find_sequence(const sim_order *order, const sim_visitor *v) {
    return ls_sim_table_find(&order->sequences, key_of(order, v, SIM_DEVICE));
}

void ls_sim_cut_sequence(sim_order *order, const sim_visitor *v) {
    sim_sequence *whole = ls_sim_table_find(&order->sequences, key_of(order, v, SIM_DEVICE));
    if (whole)
        whole->began = 0;
}

// It is only for advice, so a sample of the sequences will do.
bool ls_sim_was_offered(sim_order *order, sim_space space, sim_moment moment) {
    enum { MOST_ASKED = 64 };
    for (size_t place = 0, asked = 0; place < order->sequences.capacity && asked < MOST_ASKED;
         place++) {
        uint64_t owner = 0;
        const sim_sequence *whole = ls_sim_table_at(&order->sequences, place, &owner);
        if (!whole || owner || !whole->sets[space])
            continue;
        asked++;
        if (!ls_sim_set_lacks(&order->histories[space], whole->sets[space], moment, SIM_BY_CUSTOM))
            return true;
    }
    return false;
}

// With the last atomic that wrote there.
static bool is_mutually_ordered(const sim_order *order, const sim_visitor *v,
                                const sim_sequence *whole) {
    return whole && whole->began && whole->reference == v->site->reference &&
           ls_sim_distance(order, whole->warp, ls_sim_warp_number(order, v->warp)) <=
               LS_MIN(whole->scope, v->site->coherence.scope);
}

static uint32_t scopes_of(const sim_order *order, const sim_visitor *v, size_t storage) {
    return (order->sharing.scopes[storage] | order->sharing.atomic_scopes[v->site->space]) &
           ls_sim_scopes_within(v->site->coherence.scope);
}

void ls_sim_atomic_reads(sim_order *order, const sim_visitor *v, sim_semantics semantics) {
    const sim_sequence *whole = order->classes ? ls_sim_find_sequence(order, v) : NULL;
    SIM_FOR_EACH_BIT (storage, is_mutually_ordered(order, v, whole) ? order->classes : 0)
        SIM_FOR_EACH_BIT (scope,
                          scopes_of(order, v, storage) & ls_sim_scopes_within(whole->scope)) {
            const sim_sequence *part =
                scope == SIM_DEVICE ? whole
                                    : ls_sim_table_find(&order->sequences, key_of(order, v, scope));
            if (!part || part->began != whole->began || !part->sets[storage])
                continue;
            sim_knowledge *own = &ls_sim_knowledge(order, storage, v->warp)[v->lane];
            bool acquires = semantics.acquires && semantics.classes >> storage & 1;
            sim_set *to = acquires ? &own->known : &own->seen[scope][v->site->space];
            *to = ls_sim_set_union(&order->histories[storage], *to, part->sets[storage]);
            order->resident->seen_classes |= (uint32_t)!acquires << storage;
            order->resident->has_met_others |= scope == SIM_DEVICE;
        }
}

// NULL if memory is out.
static sim_sequence *open_sequence(sim_order *order, const sim_visitor *v, uint64_t scope,
                                   uint32_t began) {
    sim_sequence *part = ls_sim_table_insert(&order->sequences, key_of(order, v, scope), order->m);
    if (part && part->began != began) {
        memset(part->sets, 0, sizeof part->sets);
        part->began = began;
    }
    return part;
}

// Returns whether the atomic carries anything of this class.
static bool publish(sim_order *order, const sim_visitor *v, size_t storage, bool releases,
                    uint32_t began) {
    if (!releases && !(order->resident->dirty_classes >> storage & 1))
        return false;
    sim_history *history = &order->histories[storage];
    const sim_knowledge *own = &ls_sim_knowledge(order, storage, v->warp)[v->lane];
    bool has_published = false;
    SIM_FOR_EACH_BIT (scope, scopes_of(order, v, storage)) {
        struct sim_release offer = releases ? (struct sim_release){order->clock, own->known}
                                            : own->released[scope][v->site->space];
        bool borrows = own->lent && scope == v->site->coherence.scope;
        sim_sequence *part = offer.time || borrows ? open_sequence(order, v, scope, began) : NULL;
        if (!part)
            continue;
        sim_moment before = {ls_sim_warp_number(order, v->warp), offer.time, ls_sim_bit(v->lane)};
        if (borrows)
            part->sets[storage] = ls_sim_set_union(history, part->sets[storage], own->lent);
        if (offer.time)
            part->sets[storage] = ls_sim_set_add(history, offer.known, part->sets[storage], before);
        order->resident->has_met_others |= scope == SIM_DEVICE;
        has_published = true;
    }
    return has_published;
}

// Nobody can tell whether a read-modify-write that changed nothing has run yet. So it releases
// nothing: otherwise, trying a lock in vain could hide a race.
void ls_sim_atomic_writes(sim_order *order, const sim_visitor *v, sim_semantics semantics,
                          bool has_changed, bool must_remember) {
    if (!order->classes && !must_remember)
        return;
    sim_moment now = ls_sim_now(order, v->warp, 0);
    const sim_sequence *found = ls_sim_find_sequence(order, v);
    uint32_t began = v->site->reads && found && found->began ? found->began : ls_sim_tick(order);
    must_remember |= found != NULL;
    uint32_t released = semantics.releases ? semantics.classes & order->classes : 0;
    if (released)
        order->resident->times[v->warp->index] = ls_sim_tick(order);
    SIM_FOR_EACH_BIT (storage, has_changed || !v->site->reads ? order->classes : 0)
        must_remember |= publish(order, v, storage, released >> storage & 1, began);
    sim_sequence *whole = must_remember ? open_sequence(order, v, SIM_DEVICE, began) : NULL;
    if (!whole)
        return;
    whole->warp = now.warp;
    whole->time = now.time;
    whole->lane = (uint8_t)v->lane;
    whole->scope = v->site->coherence.scope;
    whole->reference = v->site->reference;
}
