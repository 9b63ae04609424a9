// Indexing, and the loads, stores and atomics of shared memory, buffers and uniforms. A lane that
// is out of bounds reads 0 and writes nothing.
#include "sim/machine/addresses.h"
#include "sim/machine/operations.h"
#include "sim/program/alu.h"

#include <string.h>

// An atomic after a fence is slow to simulate, so a loop of them must count as a runaway sooner.
enum { WORK_OF_A_RELEASE = 64 };

void ls_sim_index(sim_machine *m, sim_warp *warp, const sim_op *op) {
    const uint32_t *from = ls_sim_values(warp, op->in[0]), *index = ls_sim_values(warp, op->in[1]);
    const uint32_t *length = ls_sim_values(warp, op->in[2]);
    uint32_t *restrict to = ls_sim_values(warp, op->out);
    uint32_t stride = op->index->stride, is_beyond[LS_MAX_WARP_SIZE], any_beyond = 0;
    ls_sim_rely_on(m, warp, op, op->in[1]);
    for (size_t lane = 0; lane < m->warp_size; lane++) {
        uint32_t beyond = index[lane] >= length[lane], lost = from[lane] == SIM_NOWHERE;
        to[lane] = (from[lane] + index[lane] * stride) | (0U - (beyond | lost));
        any_beyond |= is_beyond[lane] = beyond & ~lost;
    }
    sim_mask beyond = any_beyond ? ls_sim_true_lanes(m, is_beyond) & warp->active : 0;
    if (beyond & ~warp->states[op->in[1]].unset)
        SIM_NOTIFY(m, index_out_of_bounds, warp, op, beyond & ~warp->states[op->in[1]].unset);
}

const sim_region *ls_sim_next_region(const sim_machine *m, const sim_warp *warp,
                                     const sim_pointer *pointer, sim_mask *left, sim_mask *lanes) {
    const sim_variable *variable = pointer->variable;
    const uint32_t *slots = ls_sim_values(warp, pointer->slot);
    uint32_t slot = slots[ls_sim_first_lane(*left)];
    *lanes = *left;
    SIM_FOR_EACH_LANE (lane, variable->binding_count > 1 ? *left : 0)
        if (slots[lane] != slot)
            *lanes &= ~ls_sim_bit(lane);
    *left &= ~*lanes;
    if (variable->space == SIM_SHARED || variable->space == SIM_PUSHED)
        return variable->space == SIM_SHARED ? &m->shared : &m->pushed;
    return slot - variable->first < variable->binding_count ? &m->slots[slot] : NULL;
}

void ls_sim_length(sim_machine *m, sim_warp *warp, const sim_op *op) {
    const sim_index *array = op->index;
    uint32_t *lengths = ls_sim_values(warp, op->out);
    size_t lane_count = m->warp_size;
    for (sim_mask left = warp->all, lanes = 0; left;) {
        const sim_region *region = ls_sim_next_region(m, warp, &array->from, &left, &lanes);
        uint32_t size = region ? region->size : UINT32_MAX, start = array->from.offset;
        uint32_t length = size > start ? (size - start) / array->stride : 0;
        if (lanes == warp->all)
            for (size_t lane = 0; lane < lane_count; lane++)
                lengths[lane] = length;
        else
            SIM_FOR_EACH_LANE (lane, lanes)
                lengths[lane] = length;
    }
}

// Works out each lane's offset, and drops those that are not within the region.
static void locate(sim_machine *m, sim_request *request) {
    const sim_access *access = request->op->access;
    const uint32_t *moved = ls_sim_values(request->warp, access->pointer.moved);
    const sim_variable *variable = access->pointer.variable;
    uint32_t start = access->pointer.offset + (variable->space == SIM_SHARED ? variable->first : 0);
    uint64_t reach = (uint64_t)start + access->extent;
    uint32_t room = reach > request->region->size ? 0 : request->region->size - (uint32_t)reach + 1;
    uint32_t is_outside[LS_MAX_WARP_SIZE], any_outside = 0;
    for (size_t lane = 0; lane < m->warp_size; lane++) {
        request->offsets[lane] = moved[lane] + start;
        any_outside |= is_outside[lane] = moved[lane] >= room;
    }
    sim_mask outside = any_outside ? ls_sim_true_lanes(m, is_outside) & request->lanes : 0,
             untold = 0;
    SIM_FOR_EACH_LANE (lane, outside)
        untold |= (sim_mask)(moved[lane] != SIM_NOWHERE) << lane;
    if (untold)
        SIM_NOTIFY(m, past_buffer, request, untold);
    request->lanes &= ~outside;
}

static bool next_bound(sim_machine *m, sim_request *request, sim_mask *left) {
    request->region = ls_sim_next_region(m, request->warp, request->pointer, left, &request->lanes);
    if (request->region)
        locate(m, request);
    return request->region;
}

// Shared memory may never have been written, or may have been given something unset. One byte of
// a scalar is enough.
static void take_unset(sim_machine *m, const sim_request *request, sim_reg into,
                       const sim_part *part) {
    if (request->region != &m->shared)
        return;
    sim_state *state = &request->warp->states[into];
    sim_mask unwritten = 0;
    uint32_t shift = m->program->shared_shift;
    for (uint32_t at = part->offset; at < part->offset + part->size; at += 1U << shift)
        SIM_FOR_EACH_LANE (lane, request->lanes) {
            sim_reg origin = m->shared_origins[(request->offsets[lane] + at) >> shift];
            if (origin == SIM_IS_SET)
                continue;
            unwritten |= (sim_mask)!origin << lane;
            state->unset |= ls_sim_bit(lane);
            state->origin = origin;
        }
    if (unwritten)
        ls_sim_read_unset(m, request->warp, request->op, into, unwritten, request->offsets,
                          part->offset);
}

static void leave_unset(sim_machine *m, const sim_request *request, const sim_part *part) {
    if (request->region != &m->shared)
        return;
    sim_state state = request->warp->states[part->reg];
    uint32_t shift = m->program->shared_shift;
    for (uint32_t at = part->offset; at < part->offset + part->size; at += 1U << shift)
        SIM_FOR_EACH_LANE (lane, request->lanes)
            m->shared_origins[(request->offsets[lane] + at) >> shift] =
                state.unset >> lane & 1 ? state.origin : SIM_IS_SET;
}

// Where `size` is a constant, each copy is one instruction.
static inline void move_lanes(const sim_request *request, const sim_part *part, bool writes,
                              size_t size) {
    char *bytes = request->region->bytes + part->offset;
    char *values = (char *)ls_sim_values(request->warp, part->reg);
    SIM_FOR_EACH_LANE (lane, request->lanes) {
        char *in_memory = bytes + request->offsets[lane],
             *in_lane = values + lane * LS_MAX(size, 4);
        memcpy(writes ? in_memory : in_lane, writes ? in_lane : in_memory, size);
    }
}

// A load of a narrow scalar finds zeros in the rest of its register.
static inline void move(const sim_request *request, const sim_part *part, bool writes) {
    switch (part->size) {
    case 1: move_lanes(request, part, writes, 1); break;
    case 2: move_lanes(request, part, writes, 2); break;
    case 4: move_lanes(request, part, writes, 4); break;
    default: move_lanes(request, part, writes, 8);
    }
}

static void load(sim_machine *m, const sim_request *request, const sim_part *part) {
    move(request, part, false);
    take_unset(m, request, part->reg, part);
}

// Lanes take turns, each seeing what the one before left. Returns those that changed something.
static sim_mask update(sim_machine *m, const sim_request *request) {
    const sim_op *op = request->op;
    const sim_access *access = op->access;
    sim_warp *warp = request->warp;
    sim_mask changes = 0;
    take_unset(m, request, op->out, access->parts);
    if (access->needs_old_value && warp->states[op->out].unset & request->lanes)
        SIM_NOTIFY(m, unset_use, warp, warp->states[op->out].origin,
                   warp->states[op->out].unset & request->lanes);
    SIM_FOR_EACH_LANE_IN_TURN (lane, m, request->lanes) {
        char *bytes = request->region->bytes + request->offsets[lane];
        uint64_t old = 0;
        memcpy(&old, bytes, access->bytes);
        uint64_t given = ls_sim_get(warp, access->parts[0].reg, op->width, lane), new = given;
        if (access->atomic == SIM_ATOMIC_COMBINE)
            ls_sim_run_kernel(op, access->combine, 1, &new, &old, &given, &given);
        uint64_t unflushed = new;
        if (access->flush)
            access->flush(1, &new, &unflushed, &unflushed, &unflushed);
        if (!access->writes || (access->atomic == SIM_ATOMIC_COMPARE &&
                                old != ls_sim_get(warp, op->in[2], op->width, lane)))
            new = old;
        memcpy(bytes, &new, access->bytes);
        changes |= (sim_mask)(new != old) << lane;
        ls_sim_set(warp, op->out, op->width, lane, old);
    }
    return changes;
}

static void serve(sim_machine *m, sim_request *request) {
    const sim_access *access = request->op->access;
    m->work += (uint64_t)ls_sim_lane_count(request->lanes) * access->part_count / 2;
    for (const sim_part *part = access->parts; part < access->parts + access->part_count; part++) {
        if (access->atomic)
            request->changes = update(m, request);
        else if (access->writes)
            move(request, part, true);
        else
            load(m, request, part);
        if (access->writes)
            leave_unset(m, request, part);
    }
    if (m->program->sharing.needs_history & m->program->sharing.written)
        m->work += (uint64_t)WORK_OF_A_RELEASE * ls_sim_lane_count(request->changes);
    SIM_NOTIFY(m, memory_request, request);
}

// Every result starts as 0, for the lanes that will read nothing.
static void begin_result(const sim_machine *m, sim_warp *warp, sim_reg reg, sim_width width,
                         uint32_t load) {
    ls_sim_copy(m, warp, reg, 0, width);
    warp->states[reg].load = load;
}

void ls_sim_access_memory(sim_machine *m, sim_warp *warp, const sim_op *op) {
    const sim_access *access = op->access;
    sim_space space = access->pointer.variable->space;
    for (uint32_t i = 0; access->writes && i < access->part_count; i++)
        (space == SIM_SHARED && !access->atomic ? ls_sim_await : ls_sim_rely_on)(
            m, warp, op, access->parts[i].reg);
    ls_sim_rely_on(m, warp, op, op->in[2]);
    if (access->pointer.variable->is_by_address)
        ls_sim_rely_on(m, warp, op, access->pointer.slot);
    bool is_slow =
        (space == SIM_BUFFER || space == SIM_IMAGE) && (access->atomic || !access->writes);
    uint32_t load = is_slow ? ++warp->loads_begun : 0;
    if (access->atomic)
        begin_result(m, warp, op->out, op->width, load);
    for (uint32_t i = 0; !access->atomic && !access->writes && i < access->part_count; i++)
        begin_result(m, warp, access->parts[i].reg, ls_sim_width_of(access->parts[i].size), load);
    sim_request request;
    request.op = op;
    request.warp = warp;
    request.pointer = &access->pointer;
    request.writes = access->writes;
    request.is_atomic = access->atomic;
    request.changes = 0;
    for (sim_mask left = warp->active & ~(access->writes ? warp->helpers : 0); left;)
        if (access->pointer.variable->is_by_address ? ls_sim_next_addressed(m, &request, &left)
                                                    : next_bound(m, &request, &left))
            serve(m, &request);
}
