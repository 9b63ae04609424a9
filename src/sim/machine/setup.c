// A machine's life: it gets its warps, the memory that is bound, and its observers.
#include "sim/machine/machine.h"

#include <stdlib.h>
#include <string.h>

// A budget also pays for setting a machine up, and for the stages between a draw's shaders.
enum { WORK_OF_STARTING = 1 << 10, WEIGHT_OF_A_DRAW = 4 };

static bool make_warps(sim_machine *m) {
    m->warp_count = (uint32_t)ls_ceil_div(m->invocations, m->warp_size);
    m->warps = ls_sim_allocate(m, m->warp_count, sizeof *m->warps);
    uint32_t lanes = m->warp_count * m->warp_size;
    for (size_t axis = 0; axis < 3; axis++)
        m->local_ids[axis] = ls_sim_allocate(m, lanes, sizeof(uint32_t));
    for (uint32_t lane = 0, id[3]; !m->has_stopped && lane < lanes; lane++) {
        ls_sim_local_id(m, lane, id);
        for (size_t axis = 0; axis < 3; axis++)
            m->local_ids[axis][lane] = id[axis];
    }
    return !m->has_stopped;
}

// A buffer that is bound as well is one memory, and so has one place in the cache.
static void add_addressed(sim_machine *m, const ls_bound_arguments *arguments,
                          uint64_t free_address) {
    m->addressed = ls_sim_allocate(m, arguments->addressed_count, sizeof *m->addressed);
    for (size_t i = 0; m->addressed && i < arguments->addressed_count; i++) {
        ls_buffer *buffer = arguments->addressed[i];
        sim_region *region = &m->addressed[m->addressed_count++];
        *region = (sim_region){ls_sim_bytes((ls_buffer_at){buffer}), (uint32_t)buffer->size,
                               .address = free_address, .resource = buffer, .is_buffer = true};
        for (const sim_region *bound = m->slots; bound < m->slots + LS_MAX_BINDINGS; bound++)
            if (bound->resource == buffer)
                region->address = bound->address - bound->start;
        free_address += region->address == free_address ? ls_round_up(buffer->size, 256) : 0;
    }
}

static bool bind_regions(sim_machine *m, const ls_pipeline *pipeline,
                         const ls_bound_arguments *arguments) {
    uint32_t shared_bytes = m->program->shared_bytes;
    m->shared = (sim_region){ls_sim_allocate(m, shared_bytes, 1), shared_bytes};
    m->shared_origins =
        ls_sim_allocate(m, shared_bytes >> m->program->shared_shift, sizeof *m->shared_origins);
    m->pushed = (sim_region){(char *)arguments->push, pipeline->push_size};

    uint64_t free_address = ls_round_up(shared_bytes, 256);
    for (size_t i = 0; i < pipeline->slot_count; i++) {
        const ls_binding *binding = &arguments->bindings[i];
        ls_slot_kind kind = pipeline->slots[i].slot.kind;
        sim_region *region = &m->slots[i];
        size_t whole = 0;
        if (ls_slot_is_buffer(kind)) {
            *region =
                (sim_region){ls_sim_bytes((ls_buffer_at){binding->buffer, binding->offset}),
                             (uint32_t)binding->size, binding->offset, .resource = binding->buffer};
            whole = binding->buffer->size;
        } else if (ls_slot_is_texel_buffer(kind)) {
            sim_texel_view *view = ls_sim_allocate(m, 1, sizeof *view);
            if (!view)
                return false;
            ls_sim_view_texels(view, binding->buffer);
            *region = (sim_region){view->native.bytes, (uint32_t)binding->size,
                                   .resource = binding->buffer, .image = &view->image};
            whole = binding->size;
        } else if (kind != LS_SLOT_SAMPLER) {
            sim_image *native = binding->image->object.native;
            *region = (sim_region){native->bytes, (uint32_t)native->size,
                                   .resource = binding->image, .image = binding->image};
            whole = 4 * native->size; // room for its tiles' padding
        }
        region->sampler = binding->sampler;
        region->is_buffer = ls_slot_is_buffer(kind) || ls_slot_is_texel_buffer(kind);
        const sim_region *twin = m->slots;
        while (twin->resource != region->resource)
            twin++;
        region->address =
            (twin < region ? twin->address - twin->start : free_address) + region->start;
        free_address += twin < region ? 0 : ls_round_up(whole, 256);
    }
    if (arguments->addressed_count)
        add_addressed(m, arguments, free_address);
    return !m->has_stopped;
}

static void listen(sim_audience *audience, size_t i, void *state) {
    audience->states[i] = state;
    sim_handler handlers[SIM_EVENT_COUNT];
    memcpy(handlers, &audience->observers[i]->on, sizeof handlers);
    for (size_t event = 0; event < SIM_EVENT_COUNT; event++)
        audience->listeners[event] |= (uint32_t)(handlers[event] != NULL) << i;
}

void ls_sim_join(sim_machine *m, const sim_observer *observer, void *state) {
    for (size_t i = 0; m->audience.observers[i]; i++)
        if (m->audience.observers[i] == observer)
            listen(&m->audience, i, state);
}

static bool start_observers(sim_machine *m) {
    sim_audience *audience = &m->audience;
    for (size_t i = 0; audience->observers[i] && !m->has_stopped; i++) {
        const sim_observer *observer = audience->observers[i];
        void *state = observer->size ? ls_sim_allocate(m, 1, observer->size) : m;
        if (state && observer->size)
            *(sim_machine **)state = m;
        if (state && (!observer->start || observer->start(state, m)))
            listen(audience, i, state);
    }
    return !m->has_stopped;
}

bool ls_sim_machine_init(sim_machine *m, const ls_pipeline *pipeline,
                         const ls_bound_arguments *arguments) {
    m->label = pipeline->object.label;
    m->next_report = SIM_WORK_BETWEEN_REPORTS;
    if (m->probe->work_left)
        m->next_report = LS_MIN(m->next_report, *m->probe->work_left + 1);
    ls_sim_choose_policy(m);
    return make_warps(m) && bind_regions(m, pipeline, arguments) && start_observers(m);
}

void *ls_sim_observer_state(const sim_machine *m, const sim_observer *observer) {
    for (size_t i = 0; m->audience.observers[i]; i++)
        if (m->audience.observers[i] == observer)
            return m->audience.states[i];
    return NULL;
}

bool ls_sim_machine_report(sim_machine *m) {
    const sim_audience *audience = &m->audience;
    for (size_t i = 0; audience->observers[i] && !m->is_out_of_memory; i++)
        if (audience->states[i] && audience->observers[i]->report)
            audience->observers[i]->report(audience->states[i]);
    return !m->has_failed;
}

void ls_sim_machine_finish(sim_machine *m) {
    const sim_audience *audience = &m->audience;
    uint64_t *left = m->probe ? m->probe->work_left : NULL;
    uint64_t work = m->work * (m->draw ? WEIGHT_OF_A_DRAW : 1) + WORK_OF_STARTING;
    if (m->probe)
        m->probe->findings->work += work;
    if (left)
        *left -= LS_MIN(*left, work);
    for (size_t i = 0; i < SIM_MOST_OBSERVERS; i++)
        if (audience->states[i] && audience->observers[i]->finish)
            audience->observers[i]->finish(audience->states[i]);
    free(m->identities.items);
    ls_arena_finish(&m->arena);
}
