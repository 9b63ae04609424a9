// The one seam between the machine and those who watch it. The machine says what happens, and does
// not know who listens; an observer keeps its own state, and has no say in what runs next.
//
// To add one, fill in a sim_observer in a file of its own, and name it in sim/observers.c.
#pragma once

#include "sim/machine/request.h"

#include <stddef.h>

struct sim_machine;
struct sim_quad;
struct sim_fragment;
struct sim_verdict;

// Who has come to a barrier. Invocations are numbered as by ls_sim_who.
typedef struct sim_arrivals {
    uint32_t count;
    uint32_t present, absent; // one of each, if any is absent
    sim_semantics semantics;
} sim_arrivals;

// `self` is the observer's state. Leave out what it does not care for, and that costs nothing.
typedef struct sim_events {
    // The course of a workgroup. `turn` counts those that began before it. Several may be resident,
    // so keep whatever belongs to one by the machine's `seat`.
    void (*workgroup_begins)(void *self, uint32_t turn);
    void (*workgroup_ends)(void *self, uint32_t turn);
    void (*block_begins)(void *self, const sim_warp *warp, uint32_t block);
    void (*operation_ran)(void *self, const sim_warp *warp, const sim_op *op);
    void (*warp_diverges)(void *self, const sim_op *branch);
    void (*warp_stops)(void *self, const sim_warp *warp, const sim_op *last); // barrier or end
    void (*print)(void *self, const sim_warp *warp, const sim_op *op);

    // Memory. A request is told once its bytes have moved.
    void (*memory_request)(void *self, const sim_request *request);
    void (*image_request)(void *self, const sim_request *request);
    void (*spill)(void *self, const sim_warp *warp, const sim_op *op);
    void (*wait_for_loads)(void *self, const sim_warp *warp, const sim_op *op);

    // Synchronization.
    void (*fence)(void *self, const sim_warp *warp, const sim_op *op); // or a subgroup's barrier
    void (*barrier_opens)(void *self, uint32_t line, sim_arrivals arrivals);

    // What a shader must not do. The machine goes on after all but a runaway.
    void (*index_out_of_bounds)(void *self, const sim_warp *warp, const sim_op *op, sim_mask lanes);
    void (*past_buffer)(void *self, const sim_request *request, sim_mask lanes);
    void (*bad_address)(void *self, const sim_warp *warp, const sim_op *op, sim_mask lanes);
    void (*outside_image)(void *self, const sim_request *request, sim_mask lanes);
    void (*rule_broken)(void *self, const sim_warp *warp, const sim_op *op, sim_mask lanes);
    void (*not_finite)(void *self, const sim_warp *warp,
                       const sim_op *op); // its result, in some lane
    void (*incomplete_quad)(void *self, const sim_warp *warp, const sim_op *op, sim_mask lanes);
    void (*extra_vertex)(void *self, const sim_warp *warp, const sim_op *op, sim_mask lanes);
    void (*runaway)(void *self, const sim_warp *warp);
    void (*starves)(void *self, const sim_warp *warps); // for a workgroup that has not started

    // Values that were never set. A read puts one `into` a register, from each lane's place plus
    // `further`: an offset, or a shuffle's source lane. It does harm only once it is used.
    void (*unset_read)(void *self, const sim_warp *warp, const sim_op *op, sim_reg into,
                       sim_mask lanes, const uint32_t *places, uint32_t further);
    void (*unset_use)(void *self, const sim_warp *warp, sim_reg origin, sim_mask lanes);
    void (*unset_output)(void *self, const sim_warp *warp, const sim_port *port, sim_reg reg,
                         uint32_t line, sim_mask lanes);

    // A draw's stages. The last four come through the machine of ls_sim_merge_machine.
    void (*vertex_shaded)(void *self, uint32_t lane);
    void (*vertices_emitted)(void *self, uint32_t lane);
    void (*quad_rejected)(void *self, const struct sim_quad *quad); // by early tests, so unshaded
    void (*fragment_arrives)(void *self, const struct sim_fragment *fragment, uint32_t lane,
                             bool was_shaded);
    void (*fragment_merged)(void *self, const struct sim_verdict *verdict);
    void (*quads_merged)(void *self, uint32_t count); // all that were waiting
} sim_events;

// The machine makes its state: `size` bytes that begin with a pointer to the machine, and then
// zeros. With no size, the state is the machine itself. Each function is optional.
typedef struct sim_observer {
    size_t size;
    bool (*start)(void *self, struct sim_machine *m); // false if it has no interest in this machine
    void (*report)(void *self); // adds to the probe's findings, also of work that was stopped
    void (*finish)(void *self); // frees whatever it has from malloc
    sim_events on;
} sim_observer;

typedef void (*sim_handler)(void);

enum { SIM_MOST_OBSERVERS = 32, SIM_EVENT_COUNT = sizeof(sim_events) / sizeof(sim_handler) };

typedef struct sim_audience {
    const sim_observer *const *observers; // ends in NULL
    void *states[SIM_MOST_OBSERVERS];
    uint32_t listeners[SIM_EVENT_COUNT]; // a bit for each observer that started and has a handler
} sim_audience;

#define SIM_NOTIFY(m, event, ...)                                                                  \
    SIM_FOR_EACH_LANE (listener,                                                                   \
                       (m)->audience.listeners[offsetof(sim_events, event) / sizeof(sim_handler)]) \
    (m)->audience.observers[listener]->on.event((m)->audience.states[listener], __VA_ARGS__)
