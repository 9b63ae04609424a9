// Moving values between registers under a mask, which is also how local variables are read and
// written.
#include "sim/machine/operations.h"

#include <string.h>

#define FOUR_BITS(first) 1U << (first), 2U << (first), 4U << (first), 8U << (first)

// A table rather than a shift, because every processor can do that for several lanes at once.
static const uint32_t lane_bits[32] = {FOUR_BITS(0),  FOUR_BITS(4),  FOUR_BITS(8),  FOUR_BITS(12),
                                       FOUR_BITS(16), FOUR_BITS(20), FOUR_BITS(24), FOUR_BITS(28)};

sim_mask ls_sim_true_lanes(const sim_machine *m, const uint32_t *bools) {
    sim_mask mask = 0;
    for (size_t first = 0; first < m->warp_size; first += 32) {
        uint32_t half = 0;
        for (size_t i = 0; i < LS_MIN(m->warp_size, 32); i++)
            half |= lane_bits[i] & (0U - (bools[first + i] != 0));
        mask |= (sim_mask)half << first;
    }
    return mask;
}

// Of the active ones, in the operation's result. Such a float has every bit of its exponent set.
sim_mask ls_sim_lanes_not_finite(const sim_machine *m, const sim_warp *warp, const sim_op *op) {
    const uint32_t *words = ls_sim_values(warp, op->out);
    uint32_t exponent = op->width == SIM_32   ? 0x7F800000
                        : op->width == SIM_64 ? 0x7FF00000
                                              : 0x7C00;
    size_t step = ls_sim_words(op->width), count = m->warp_size * step;
    uint32_t any = 0;
    for (size_t i = 0; i < count; i++) // a double's low word can only cause a closer look
        any |= 0U - ((words[i] & exponent) == exponent);
    sim_mask lanes = 0;
    SIM_FOR_EACH_LANE (lane, any ? warp->active : 0)
        lanes |= (sim_mask)((words[lane * step + step - 1] & exponent) == exponent) << lane;
    return lanes;
}

static void blend(size_t lanes, uint32_t *restrict to, const uint32_t *restrict from,
                  sim_mask mask) {
    for (size_t first = 0; first < lanes; first += 32) {
        uint32_t half = (uint32_t)(mask >> first);
        for (size_t i = 0; i < LS_MIN(lanes, 32); i++) {
            uint32_t taken = 0U - ((half & lane_bits[i]) != 0);
            to[first + i] = (from[first + i] & taken) | (to[first + i] & ~taken);
        }
    }
}

static void copy_lanes(const sim_machine *m, sim_warp *warp, sim_reg to, sim_reg from,
                       sim_width width, sim_mask mask) {
    if (mask == warp->all)
        memcpy(ls_sim_values(warp, to), ls_sim_values(warp, from),
               sizeof(uint32_t) * m->warp_size * ls_sim_words(width));
    else if (width != SIM_64)
        blend(m->warp_size, ls_sim_values(warp, to), ls_sim_values(warp, from), mask);
    else
        SIM_FOR_EACH_LANE (lane, mask)
            ls_sim_set(warp, to, SIM_64, lane, ls_sim_get(warp, from, SIM_64, lane));
}

void ls_sim_copy(const sim_machine *m, sim_warp *warp, sim_reg to, sim_reg from, sim_width width) {
    copy_lanes(m, warp, to, from, width, warp->active);
    ls_sim_define(warp, to, warp->states[from]);
}

void ls_sim_wait_for_loads(sim_machine *m, sim_warp *warp, const sim_op *op) {
    warp->loads_arrived = warp->loads_begun;
    SIM_NOTIFY(m, wait_for_loads, warp, op);
}

void ls_sim_read_unset(sim_machine *m, sim_warp *warp, const sim_op *op, sim_reg into,
                       sim_mask lanes, const uint32_t *places, uint32_t further) {
    warp->states[into].unset |= lanes;
    warp->states[into].origin = into;
    SIM_NOTIFY(m, unset_read, warp, op, into, lanes, places, further);
}

// The value that is passed over may be unset.
void ls_sim_choose(sim_machine *m, sim_warp *warp, const sim_op *op) {
    sim_mask truth = ls_sim_true_lanes(m, ls_sim_values(warp, op->in[0])) & warp->all;
    const sim_mask relevant[3] = {warp->all, truth, ~truth};
    sim_state result = {0};
    for (size_t i = 3; i-- > 0;) {
        sim_mask unset = warp->states[op->in[i]].unset & relevant[i];
        ls_sim_await(m, warp, op, op->in[i]);
        result.unset |= unset;
        result.origin = unset & warp->active ? warp->states[op->in[i]].origin : result.origin;
    }
    copy_lanes(m, warp, op->out, op->in[2], op->width, warp->all);
    copy_lanes(m, warp, op->out, op->in[1], op->width, truth);
    ls_sim_define(warp, op->out, result);
}

// For the active lanes, which all reach the same element.
static void transfer(sim_machine *m, sim_warp *warp, const sim_op *op, uint32_t moved) {
    const sim_access *access = op->access;
    for (const sim_part *part = access->parts; part < access->parts + access->part_count; part++) {
        uint32_t offset = moved + access->pointer.offset + part->offset;
        sim_reg home = access->pointer.variable->first + offset / 4;
        const sim_state *state = &warp->states[home];
        if (access->writes) {
            ls_sim_copy(m, warp, home, part->reg, ls_sim_width_of(part->size));
            continue;
        }
        ls_sim_copy(m, warp, part->reg, home, ls_sim_width_of(part->size));
        if (state->unset & warp->active && !state->origin)
            ls_sim_read_unset(m, warp, op, part->reg, state->unset & warp->active, NULL, offset);
    }
}

static void read_zeros(sim_warp *warp, const sim_access *access) {
    for (const sim_part *part = access->parts; part < access->parts + access->part_count; part++) {
        SIM_FOR_EACH_LANE (lane, warp->active)
            ls_sim_set(warp, part->reg, ls_sim_width_of(part->size), lane, 0);
        ls_sim_define(warp, part->reg, (sim_state){0});
    }
}

// Registers have no addresses, so a GPU keeps an array in memory if it is large, or if lanes index
// it differently.
void ls_sim_access_local(sim_machine *m, sim_warp *warp, const sim_op *op) {
    const sim_access *access = op->access;
    bool is_spilled = access->pointer.variable->layout.size > SIM_SPILL_BYTES;
    sim_mask active = warp->active;
    if (!access->pointer.moved)
        transfer(m, warp, op, 0);
    for (sim_mask left = access->pointer.moved ? active : 0; left; left &= ~warp->active) {
        const uint32_t *moved = ls_sim_values(warp, access->pointer.moved);
        uint32_t wanted = moved[ls_sim_first_lane(left)], alike[LS_MAX_WARP_SIZE];
        for (size_t lane = 0; lane < m->warp_size; lane++)
            alike[lane] = moved[lane] == wanted;
        warp->active = ls_sim_true_lanes(m, alike) & left;
        is_spilled |= warp->active != active;
        if (wanted != SIM_NOWHERE)
            transfer(m, warp, op, wanted);
        else if (!access->writes)
            read_zeros(warp, access);
    }
    warp->active = active;
    if (is_spilled && !access->pointer.variable->is_table)
        SIM_NOTIFY(m, spill, warp, op);
}
