// An access is judged against what its pointer came from: the buffer or the variable that lies
// nearest to the address with which its access chain began. So no index can carry it into another,
// and neither can arithmetic on the address, short of half of SIM_ADDRESS_SPACING.
#include "sim/machine/addresses.h"

#define REACH (SIM_ADDRESS_SPACING / 2)

static uint64_t address_of(const sim_region *region) {
    return ((const ls_buffer *)region->resource)->address;
}

// Where the simulator has taken another device's addresses, buffers may lie side by side.
static sim_region *nearest_buffer(const sim_machine *m, uint64_t address) {
    sim_region *nearest = NULL;
    uint64_t least = REACH;
    for (size_t i = 0; least && i < m->addressed_count; i++) {
        uint64_t start = address_of(&m->addressed[i]), end = start + m->addressed[i].size;
        uint64_t distance = address < start ? start - address
                            : address < end ? 0
                                            : address - end + 1;
        if (distance < least) {
            nearest = &m->addressed[i];
            least = distance;
        }
    }
    return nearest;
}

// Fills in the region and the part of it, and returns the address at which that part begins.
static uint64_t find_origin(const sim_machine *m, const sim_variable *through, uint64_t origin,
                            sim_destination *found) {
    uint64_t number = (origin + REACH) / SIM_ADDRESS_SPACING - 1;
    const sim_program *program = m->program;
    if (through->space == SIM_SHARED) {
        if (number >= program->variables.count ||
            program->variables.items[number]->space != SIM_SHARED)
            return 0;
        found->region = (sim_region *)&m->shared;
        found->first = program->variables.items[number]->first;
        found->size = program->variables.items[number]->layout.size;
        return (number + 1) * SIM_ADDRESS_SPACING;
    }
    found->region = !through->is_logical       ? nearest_buffer(m, origin)
                    : number < LS_MAX_BINDINGS ? (sim_region *)&m->slots[number]
                                               : NULL;
    if (!found->region)
        return 0;
    found->size = found->region->size;
    return through->is_logical ? (number + 1) * SIM_ADDRESS_SPACING : address_of(found->region);
}

// Another device may put a buffer low in memory, but never this low.
enum { NEAR_NULL = 1 << 12 };

sim_destination ls_sim_follow_address(const sim_machine *m, const sim_warp *warp,
                                      const sim_access *access, uint64_t lane) {
    const sim_pointer *pointer = &access->pointer;
    uint32_t moved = ls_sim_values(warp, pointer->moved)[lane];
    uint64_t origin = ls_sim_get(warp, pointer->origin, SIM_64, lane);
    sim_destination found = {.address = ls_sim_get(warp, pointer->slot, SIM_64, lane) +
                                        pointer->offset + moved};
    if (moved == SIM_NOWHERE || origin < NEAR_NULL) {
        found.fault = moved == SIM_NOWHERE ? SIM_ADDRESS_LOST : SIM_ADDRESS_NULL;
        return found;
    }
    uint64_t within = found.address - find_origin(m, pointer->variable, origin, &found);
    found.offset = (int64_t)(within + found.first);
    if (!found.region)
        found.fault = SIM_ADDRESS_WILD;
    else if (within > found.size || found.size - within < access->extent)
        found.fault = SIM_ADDRESS_OUTSIDE;
    else if (within & (access->parts[0].size - 1U))
        found.fault = SIM_ADDRESS_SPLITS_SCALAR;
    else if (pointer->alignment && found.address & (pointer->alignment - 1))
        found.fault = SIM_ADDRESS_MISALIGNED;
    return found;
}

// Whether the reference sees the buffer as its type lays it out from the start, or as an array of
// such. Only then can an element be named by its offset alone.
static bool is_in_step(const sim_variable *through, uint64_t start) {
    const ls_layout *layout = &through->layout;
    if (!start)
        return true;
    if (!ls_layout_is_unsized(layout))
        return start % LS_MAX(through->stride, 1) == 0;
    const ls_layout *array = layout->kind == LS_LAYOUT_ARRAY ? layout : layout->children;
    return !layout->size && start % LS_MAX(array->stride, 1) == 0;
}

bool ls_sim_next_addressed(sim_machine *m, sim_request *request, sim_mask *left) {
    const sim_access *access = request->op->access;
    const sim_variable *through = access->pointer.variable;
    sim_mask faulty = 0;
    request->region = NULL;
    request->lanes = 0;
    SIM_FOR_EACH_LANE (lane, *left) {
        sim_destination to = ls_sim_follow_address(m, request->warp, access, lane);
        bool goes_ahead = to.fault <= SIM_ADDRESS_MISALIGNED;
        if (goes_ahead && request->region && to.region != request->region)
            continue;
        *left &= ~ls_sim_bit(lane);
        faulty |= (sim_mask)(to.fault && to.fault != SIM_ADDRESS_LOST) << lane;
        if (to.region && !through->is_logical)
            to.region->is_out_of_step |= !is_in_step(
                through, ls_sim_get(request->warp, access->pointer.origin, SIM_64, lane) -
                             address_of(to.region));
        if (!goes_ahead)
            continue;
        request->region = to.region;
        request->lanes |= ls_sim_bit(lane);
        request->offsets[lane] = (uint32_t)to.offset;
    }
    faulty &= ~request->warp->states[access->pointer.slot].unset;
    if (faulty)
        SIM_NOTIFY(m, bad_address, request->warp, request->op, faulty);
    return request->lanes;
}
