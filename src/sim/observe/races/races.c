// Finds races. This file brings the machine's events to the rest, and an access goes through:
//
//   regions.c        which shadow stands for the memory
//   requests.c       one visit for each scalar or texel
//   shadow.c         the earlier accesses to that place which conflict with it
//   order.h          whether two are ordered, whichever happened to run first
//   race_message.c   the words, with a cure from race_advice.c
#include "sim/draw/draw.h"
#include "sim/observe/races/shadow.h"

#include <stdlib.h>

extern const sim_observer ls_sim_race_finder;

// A draw's stages race with each other, so all use what the first one owns.
typedef struct race_finder {
    sim_machine *m;
    sim_races *races, own;
} race_finder;

static sim_races *races_of(const race_finder *self) {
    ls_sim_order_follow(&self->races->order, self->m);
    return self->races;
}

// Searching is cheap beside running, unless a shader races at every turn.
static void mind_the_work(sim_races *races, sim_machine *m) {
    uint64_t steps = races->steps;
    for (size_t i = 0; i < SIM_CLASSES; i++)
        steps += races->order.histories[i].steps;
    races->is_thrifty |= steps > 16 * m->work + SIM_WORK_BETWEEN_REPORTS;
    if (races->is_thrifty && steps > ls_sim_work_limit(m, LS_MODEL_WORK) && !m->has_failed) {
        (void)LS_FAIL(m->error, LS_ERROR_UNSUPPORTED,
                      "%s: following its fences and atomics would take more than the simulator's "
                      "limit of work",
                      m->label);
        ls_error_hint(m->error, "%s", LS_SIM_TOO_LARGE);
        ls_sim_fail(m);
    }
}

// NULL if the request cannot race.
static sim_shadow *shadow_for(const race_finder *self, const sim_request *request) {
    sim_races *races = races_of(self);
    if (races->order.classes || races->steps)
        mind_the_work(races, self->m);
    return ls_sim_shadow_of(races, request->region);
}

static void memory_request(void *self, const sim_request *request) {
    sim_shadow *shadow = shadow_for(self, request);
    if (shadow)
        ls_sim_visit_memory(races_of(self), shadow, request);
}

static void image_request(void *self, const sim_request *request) {
    sim_shadow *shadow = request->op->image->verb <= SIM_WRITE ? shadow_for(self, request) : NULL;
    if (shadow)
        ls_sim_visit_image(races_of(self), shadow, request);
}

static void workgroup_begins(void *self, uint32_t turn) {
    (void)turn;
    ls_sim_order_begin_workgroup(&races_of(self)->order);
}

static void workgroup_ends(void *self, uint32_t turn) {
    (void)turn;
    ls_sim_order_end_workgroup(&races_of(self)->order);
}

static void fence(void *self, const sim_warp *warp, const sim_op *op) {
    if (op->kind == SIM_OP_WARP_BARRIER)
        ls_sim_order_warp_barrier(&races_of(self)->order, warp, op->semantics);
    else
        ls_sim_order_fence(&races_of(self)->order, warp, op->semantics);
}

static void barrier_opens(void *self, uint32_t line, sim_arrivals arrivals) {
    (void)line;
    ls_sim_order_barrier(&races_of(self)->order, arrivals.semantics);
}

static bool start(void *state, sim_machine *m) {
    race_finder *self = state;
    race_finder *first =
        m->draw && m->program->stage != LS_STAGE_VERTEX
            ? ls_sim_observer_state(&m->draw->machines[LS_STAGE_VERTEX], &ls_sim_race_finder)
            : self;
    if (first == self)
        ls_sim_order_init(&self->own.order, m);
    if (!first || !first->own.order.sharing.written)
        return false;
    self->races = &first->own;
    self->races->site_numbers.value_size = sizeof(uint32_t);
    self->races->recent_sites[m->program->stage] =
        ls_sim_allocate(m, m->program->lines.count, sizeof(sim_recent_sites));
    return true;
}

static void finish(void *self) {
    sim_races *races = &((race_finder *)self)->own;
    for (size_t i = 0; i < races->shadows.count; i++)
        ls_sim_shadow_finish(&races->shadows.items[i]);
    for (size_t i = 0; i < LS_COUNT(races->shared); i++)
        ls_sim_shadow_finish(&races->shared[i]);
    free(races->shadows.items);
    free(races->site_numbers.entries);
    free(races->sites.items);
    free(races->racing_sites.entries);
    ls_sim_order_finish(&races->order);
}

const sim_observer ls_sim_race_finder = {
    .size = sizeof(race_finder),
    .start = start,
    .finish = finish,
    .on.workgroup_begins = workgroup_begins,
    .on.workgroup_ends = workgroup_ends,
    .on.memory_request = memory_request,
    .on.image_request = image_request,
    .on.fence = fence,
    .on.barrier_opens = barrier_opens,
};
