// Whether two conflicting accesses race: the appendix's "Location-Ordered" and "Data Race". If they
// do, this also finds the cause, and whether it is one that no GPU minds.
#include "sim/observe/races/order.h"

static bool are_atomic_together(const sim_site *x, const sim_site *y, sim_scope distance) {
    return x->size && x->size == y->size &&
           distance <= LS_MIN(x->coherence.scope, y->coherence.scope);
}

static bool are_non_private(const sim_site *x, const sim_site *y) {
    return x->coherence.is_non_private && y->coherence.is_non_private;
}

// Whether it is enough that x happens before y, references aside. A read leaves nothing in a cache.
static bool are_coherent(const sim_site *x, const sim_site *y, sim_scope distance) {
    return are_non_private(x, y) && (x->reads || (x->coherence.scope >= distance &&
                                                  (y->writes || y->coherence.scope >= distance)));
}

static sim_mask not_before(sim_order *order, sim_moment earlier, const sim_visitor *v,
                           sim_standard standard) {
    return ls_sim_set_lacks(&order->histories[v->site->space],
                            ls_sim_known(order, v->site->space, v->warp, v->lane), earlier,
                            standard);
}

// As when the last workgroup to count itself sets the counter back to 0.
static bool follows_last_atomic(sim_order *order, const sim_visitor *v) {
    const sim_sequence *last = ls_sim_find_sequence(order, v);
    if (!last || v->site->size || !(v->site->writes || v->site->coherence.is_non_private))
        return false;
    return (last->warp == ls_sim_warp_number(order, v->warp) && last->lane == v->lane) ||
           !not_before(order, (sim_moment){last->warp, last->time, ls_sim_bit(last->lane)}, v,
                       SIM_BY_CUSTOM);
}

// `racing` are the lanes that race, and `unordered` those that do not even happen before.
static sim_ruling find_cause(sim_order *order, const sim_site *x, sim_moment racing,
                             sim_mask unordered, const sim_visitor *v) {
    const sim_site *y = v->site;
    sim_scope distance = ls_sim_distance(order, racing.warp, ls_sim_warp_number(order, v->warp));
    uint32_t lane = ls_sim_first_lane(racing.lanes);
    if (are_atomic_together(x, y, distance))
        return (sim_ruling){SIM_TWO_REFERENCES, true, lane};
    racing.lanes &= unordered;
    sim_mask by_custom = not_before(order, racing, v, SIM_BY_CUSTOM);
    if (by_custom) {
        bool follows = x->size && x->coherence.scope >= distance && follows_last_atomic(order, v);
        return (sim_ruling){follows ? SIM_AFTER_LAST_ATOMIC : SIM_UNORDERED, follows,
                            ls_sim_first_lane(by_custom)};
    }
    if (are_coherent(x, y, distance))
        return racing.lanes
                   ? (sim_ruling){SIM_FENCE_IS_ANOTHERS, true, ls_sim_first_lane(racing.lanes)}
                   : (sim_ruling){SIM_TWO_REFERENCES, true, lane};
    // A workgroup runs on one multiprocessor, behind one cache.
    return (sim_ruling){are_non_private(x, y) ? SIM_NARROWLY_COHERENT : SIM_PRIVATE,
                        distance <= SIM_WORKGROUP || !x->writes, lane};
}

sim_ruling ls_sim_rule_on(sim_order *order, const sim_site *site, sim_moment earlier,
                          const sim_visitor *v) {
    const sim_site *x = site, *y = v->site;
    uint32_t own_warp = ls_sim_warp_number(order, v->warp);
    bool is_one_reference = x->reference == y->reference;
    if (earlier.warp == own_warp && earlier.lanes >> v->lane & 1) {
        // GLSL promises that two bindings may alias, unless they say `restrict`.
        if (!is_one_reference && !y->is_plain_glsl && !(x->reads && are_non_private(x, y)))
            return (sim_ruling){SIM_TWO_REFERENCES, true, v->lane};
        earlier.lanes &= ~ls_sim_bit(v->lane);
    }
    sim_scope distance = ls_sim_distance(order, earlier.warp, own_warp);
    if (!earlier.lanes || (is_one_reference && are_atomic_together(x, y, distance)))
        return (sim_ruling){SIM_NO_RACE};
    sim_mask unordered = not_before(order, earlier, v, SIM_BY_VULKAN);
    if (are_coherent(x, y, distance) && (x->reads || is_one_reference))
        earlier.lanes = unordered;
    if (earlier.lanes && x->writes && is_one_reference && are_non_private(x, y))
        earlier.lanes = ls_sim_lacks_chain(order, x, earlier, v);
    return earlier.lanes ? find_cause(order, x, earlier, unordered, v) : (sim_ruling){SIM_NO_RACE};
}
