// Counts what each source line costs, and gives the timing model each warp's waits.
#include "sim/draw/draw.h"
#include "sim/observe/costs/timing.h"
#include "sim/observe/costs/traffic.h"

#include <string.h>

extern const sim_observer ls_sim_cost_counter;

typedef struct sim_costs {
    sim_machine *m;
    uint64_t (*lines)[RESULTS_TALLIES];
    struct {
        uint64_t warps, lanes, absent;
    } * blocks;
    struct issued {
        uint64_t before_block, after_block;
    } * issued; // instructions, by each warp
    sim_cache cache;
    sim_timing *timing;
    bool owns_timing; // a draw's stages share the first one's, as they share the multiprocessors
} sim_costs;

static bool start(void *state, sim_machine *m) {
    sim_costs *costs = state;
    if (!m->probe->counts)
        return false;
    costs->lines = ls_sim_allocate(m, m->program->lines.count, sizeof *costs->lines);
    costs->blocks = ls_sim_allocate(m, m->program->blocks.count, sizeof *costs->blocks);
    costs->issued =
        ls_sim_allocate(m, (size_t)m->seat_count * m->warp_count, sizeof *costs->issued);
    ls_sim_cache_init(&costs->cache, m);
    const sim_costs *first =
        m->draw ? ls_sim_observer_state(&m->draw->machines[LS_STAGE_VERTEX], &ls_sim_cost_counter)
                : NULL;
    costs->owns_timing = !first;
    costs->timing = first ? first->timing : ls_sim_timing_create(m);
    return true;
}

static void add_delay(const sim_costs *costs, const sim_warp *warp, const sim_op *op,
                      sim_delay delay) {
    // An instruction that waits has not been issued yet.
    uint64_t issued = costs->issued[ls_sim_resident_warp(costs->m, warp)].before_block +
                      op->ordinal - (delay.kind == SIM_DELAY_WAIT && op->ordinal);
    ls_sim_timing_add(costs->timing, warp->index, issued, delay);
}

static void workgroup_begins(void *self, uint32_t turn) {
    sim_costs *costs = self;
    (void)turn;
    memset(costs->issued + (size_t)costs->m->seat * costs->m->warp_count, 0,
           costs->m->warp_count * sizeof *costs->issued);
    ls_sim_timing_begin_workgroup(costs->timing, costs->m);
}

static void block_begins(void *self, const sim_warp *warp, uint32_t block) {
    sim_costs *costs = self;
    costs->blocks[block].warps++;
    costs->blocks[block].lanes += ls_sim_lane_count(warp->active);
    struct issued *issued = &costs->issued[ls_sim_resident_warp(costs->m, warp)];
    issued->before_block = issued->after_block;
    issued->after_block += costs->m->program->blocks.items[block].instructions;
    if (warp->all != ls_sim_first_lanes(costs->m->warp_size))
        costs->blocks[block].absent += costs->m->warp_size - ls_sim_lane_count(warp->all);
}

static void warp_diverges(void *self, const sim_op *branch) {
    ((sim_costs *)self)->lines[branch->line][RESULTS_DIVERGENT_BRANCHES]++;
}

static void warp_stops(void *self, const sim_warp *warp, const sim_op *last) {
    sim_costs *costs = self;
    bool is_at_barrier = warp->status == SIM_AT_BARRIER;
    costs->lines[last->line][RESULTS_BARRIERS] += is_at_barrier;
    add_delay(costs, warp, last, (sim_delay){is_at_barrier ? SIM_DELAY_BARRIER : SIM_DELAY_END});
}

static void spill(void *self, const sim_warp *warp, const sim_op *op) {
    sim_costs *costs = self;
    costs->lines[op->line][RESULTS_SPILL_REQUESTS]++;
    costs->lines[op->line][RESULTS_LARGE_SPILLS] +=
        op->access->pointer.variable->layout.size > SIM_SPILL_BYTES;
    add_delay(costs, warp, op,
              (sim_delay){op->access->writes ? SIM_DELAY_STORE : SIM_DELAY_SPILL, 1});
}

static void wait_for_loads(void *self, const sim_warp *warp, const sim_op *op) {
    add_delay(self, warp, op, (sim_delay){SIM_DELAY_WAIT});
}

static sim_delay count_sectors(uint64_t *counts, sim_traffic traffic, bool is_store) {
    counts[RESULTS_CACHE_HITS] += traffic.cost - traffic.misses;
    counts[RESULTS_CACHE_MISSES] += traffic.misses;
    return (sim_delay){is_store ? SIM_DELAY_STORE : SIM_DELAY_LOAD,
                       (uint32_t)ls_ceil_div(traffic.cost, SIM_WAVEFRONT / SIM_SECTOR),
                       traffic.misses};
}

static void count_waste(uint64_t *counts, sim_space space, const sim_traffic *traffic) {
    size_t causes = space == SIM_SHARED ? RESULTS_BANK_CAUSES : RESULTS_SECTOR_CAUSES;
    counts[causes + traffic->cause] += traffic->cost - traffic->ideal;
    if (traffic->cause == RESULTS_BY_COMPONENT)
        counts[RESULTS_PARTED_TYPE] = (uint32_t)traffic->element->scalar << 16 |
                                      traffic->element->rows << 8 | traffic->element->columns;
}

static void memory_request(void *self, const sim_request *request) {
    sim_costs *costs = self;
    sim_space space = request->pointer->variable->space;
    uint64_t *counts = costs->lines[request->op->line];
    sim_traffic traffic = ls_sim_memory_traffic(costs->m, request, &costs->cache);
    if (space == SIM_UNIFORM || space == SIM_PUSHED) { // one address is broadcast; more take turns
        counts[RESULTS_UNIFORM_REQUESTS] += space == SIM_UNIFORM;
        counts[RESULTS_UNIFORM_ADDRESSES] += space == SIM_UNIFORM ? traffic.addresses : 0;
        if (traffic.addresses > 1)
            add_delay(costs, request->warp, request->op,
                      (sim_delay){SIM_DELAY_NEAR_LOAD, traffic.addresses});
        return;
    }
    bool is_store = request->writes && !request->is_atomic;
    sim_delay delay =
        space == SIM_SHARED
            ? (sim_delay){is_store ? SIM_DELAY_STORE : SIM_DELAY_NEAR_LOAD, traffic.cost}
            : count_sectors(counts, traffic, is_store);
    counts[RESULTS_BANK_WAYS] = LS_MAX(counts[RESULTS_BANK_WAYS], traffic.bank_ways);
    if (request->is_atomic) {
        counts[RESULTS_ATOMICS] += traffic.lanes;
        counts[RESULTS_ATOMIC_COLLISIONS] += traffic.lanes - traffic.addresses;
        counts[RESULTS_SHARED_COLLISIONS] +=
            space == SIM_SHARED ? traffic.lanes - traffic.addresses : 0;
        delay.busy += 2 * traffic.most_alike; // each reads and writes before the next can
    } else {
        if (traffic.cost > traffic.ideal)
            count_waste(counts, space, &traffic);
        counts += space == SIM_SHARED ? (is_store ? RESULTS_SHARED_STORES : RESULTS_SHARED_LOADS)
                                      : (is_store ? RESULTS_GLOBAL_STORES : RESULTS_GLOBAL_LOADS);
        counts[RESULTS_REQUESTS]++;
        counts[RESULTS_COST] += traffic.cost;
        counts[RESULTS_IDEAL] += traffic.ideal;
    }
    add_delay(costs, request->warp, request->op, delay);
}

static void image_request(void *self, const sim_request *request) {
    sim_costs *costs = self;
    if (request->op->image->verb == SIM_LOCATE) // the atomic that follows is the request
        return;
    uint64_t *counts = costs->lines[request->op->line];
    sim_traffic traffic = ls_sim_image_traffic(costs->m, request, &costs->cache);
    counts[RESULTS_TEXTURE_REQUESTS]++;
    counts[RESULTS_TEXTURE_SECTORS] += traffic.cost;
    add_delay(costs, request->warp, request->op, count_sectors(counts, traffic, request->writes));
}

static void report(void *self) {
    const sim_costs *costs = self;
    sim_machine *m = costs->m;
    const sim_program *program = m->program;
    if (costs->owns_timing)
        ls_sim_timing_report(costs->timing, m, m->draw ? m->draw->has_stopped : m->has_stopped);
    for (size_t i = 0; i < program->stretches.count; i++) {
        const sim_stretch *stretch = &program->stretches.items[i];
        uint64_t *counts = costs->lines[stretch->line], runs = costs->blocks[stretch->block].warps;
        counts[RESULTS_WARP_INSTRUCTIONS] += runs * stretch->instructions;
        counts[RESULTS_LANES] += runs * stretch->instructions * m->warp_size;
        counts[RESULTS_ABSENT_LANES] +=
            costs->blocks[stretch->block].absent * stretch->instructions;
        counts[RESULTS_LANE_EFFICIENCY] +=
            costs->blocks[stretch->block].lanes * stretch->instructions;
    }
    for (size_t i = 0; i < program->lines.count; i++) {
        results_line line = {m->probe->pass, program->lines.items[i]};
        memcpy(line.counts, costs->lines[i], sizeof line.counts);
        results_add_counts(m->probe->counts, line.counts);
        if (line.counts[RESULTS_WARP_INSTRUCTIONS] && !results_add_line(m->probe->findings, line))
            ls_sim_fail_memory(m);
    }
}

static void finish(void *self) {
    const sim_costs *costs = self;
    if (costs->owns_timing)
        ls_sim_timing_finish(costs->timing);
}

const sim_observer ls_sim_cost_counter = {
    .size = sizeof(sim_costs),
    .start = start,
    .report = report,
    .finish = finish,
    .on.workgroup_begins = workgroup_begins,
    .on.block_begins = block_begins,
    .on.warp_diverges = warp_diverges,
    .on.warp_stops = warp_stops,
    .on.memory_request = memory_request,
    .on.image_request = image_request,
    .on.spill = spill,
    .on.wait_for_loads = wait_for_loads,
};
