// The geometry shader: each lane takes one primitive, and emits any number. Lanes emit in step, but
// primitives must be drawn in order, so each lane's are kept apart until the warp has ended.
#include "sim/draw/draw.h"
#include "sim/machine/operations.h"

#include <string.h>

enum { EMITTED_WORDS = 1 << 22 }; // that may wait for the rasterizer

static void fill_lane(const sim_machine *m, uint32_t lane, const sim_primitive *primitive,
                      uint32_t invocation) {
    const sim_ports *inputs = &m->program->inputs;
    for (const sim_port *port = inputs->items; port < inputs->items + inputs->count; port++)
        for (uint32_t row = 0; row < port->rows; row++) {
            uint64_t bits = 0;
            if (port->key == SIM_BUILT_IN(SpvBuiltInPrimitiveId))
                bits = primitive->number;
            else if (port->key == SIM_BUILT_IN(SpvBuiltInInvocationId))
                bits = invocation;
            else if (port->places[row] != SIM_NOWHERE && port->vertex < primitive->corners)
                bits = ls_sim_read_word(primitive->vertices[port->vertex], port, row);
            ls_sim_give_input(m->warps, port, row, lane, bits);
        }
}

// Each vertex of a strip, once there are enough, ends a primitive.
static void emit(sim_machine *m, const sim_warp *warp, uint64_t lane) {
    struct sim_emitter *emitter = &m->draw->emitters[lane];
    uint32_t words = m->program->vertex_words, corners = m->program->emitted_corners;
    if (!SIM_HAD_MEMORY(m, LS_RESERVE(&emitter->words, emitter->words.count + words)))
        return;
    uint32_t newest = (uint32_t)emitter->words.count;
    ls_sim_take_vertex(m, warp, lane, emitter->words.items + newest);
    emitter->words.count += words;
    emitter->vertices++;
    if (++emitter->strip < corners)
        return;
    uint32_t oldest = newest - (corners - 1) * words;
    uint32_t turn = corners == 3 && emitter->strip % 2 == 0 ? words : 0; // as in any strip
    sim_emitted made = {
        {oldest, oldest + words + turn, newest - turn}, emitter->number, emitter->instance};
    if (turn && m->draw->command->desc.pipeline->provokes_last)
        memcpy(made.vertices, (uint32_t[]){oldest + words, oldest, newest}, sizeof made.vertices);
    (void)SIM_APPEND(m, &emitter->primitives, made);
}

void ls_sim_emit_vertex(sim_machine *m, sim_warp *warp, const sim_op *op) {
    struct sim_emitter *emitters = m->draw->emitters;
    sim_mask extra = 0;
    SIM_FOR_EACH_LANE (lane, warp->active)
        if (op->number == SpvOpEndPrimitive)
            emitters[lane].strip = 0;
        else if (emitters[lane].vertices == m->program->most_vertices)
            extra |= ls_sim_bit(lane);
        else
            emit(m, warp, lane);
    if (op->number == SpvOpEndPrimitive)
        return;
    if (extra)
        SIM_NOTIFY(m, extra_vertex, warp, op, extra);
    ls_sim_check_outputs(m, warp, op->line, warp->active);
    const sim_ports *outputs = &m->program->outputs;
    for (const sim_port *port = outputs->items; port < outputs->items + outputs->count; port++)
        for (uint32_t word = 0; word < ls_sim_port_words(port); word++) {
            ls_sim_await(m, warp, op, port->reg + word);
            warp->states[port->reg + word].unset |= warp->active;
            warp->states[port->reg + word].origin = 0;
        }
}

static bool gather(sim_draw *draw, const struct sim_emitter *lane) {
    struct sim_emitter *all = &draw->emitted;
    if (!SIM_DRAW_RESERVE(draw, &all->words, all->words.count + lane->words.count) ||
        !SIM_DRAW_RESERVE(draw, &all->primitives, all->primitives.count + lane->primitives.count))
        return false;
    for (size_t i = 0; i < lane->primitives.count; i++) {
        sim_emitted primitive = lane->primitives.items[i];
        for (size_t k = 0; k < LS_COUNT(primitive.vertices); k++)
            primitive.vertices[k] += (uint32_t)all->words.count;
        all->primitives.items[all->primitives.count++] = primitive;
    }
    if (lane->words.count)
        memcpy(all->words.items + all->words.count, lane->words.items,
               lane->words.count * sizeof *lane->words.items);
    all->words.count += lane->words.count;
    draw->counts[LS_COUNTER_GEOMETRY_PRIMITIVES] += lane->primitives.count;
    draw->fates[RESULTS_NOT_EMITTED] += !lane->primitives.count;
    return true;
}

static void run_warp(sim_draw *draw) {
    sim_machine *m = &draw->machines[LS_STAGE_GEOMETRY];
    uint32_t lanes = draw->geometry_lanes;
    draw->geometry_lanes = 0;
    if (!lanes || draw->has_stopped || !ls_sim_run_lanes(draw, m, lanes))
        return;
    for (uint32_t lane = 0; lane < lanes && gather(draw, &draw->emitters[lane]); lane++)
        SIM_NOTIFY(m, vertices_emitted, lane);
    draw->counts[LS_COUNTER_GEOMETRY_INVOCATIONS] += lanes;
    m->turn++;
}

void ls_sim_shade_primitive(sim_draw *draw, const sim_primitive *primitive) {
    sim_machine *m = &draw->machines[LS_STAGE_GEOMETRY];
    for (uint32_t invocation = 0; invocation < m->program->invocations; invocation++) {
        uint32_t lane = draw->geometry_lanes;
        if (!lane && !ls_sim_begin_lanes(draw, LS_STAGE_GEOMETRY))
            return;
        struct sim_emitter *emitter = &draw->emitters[lane];
        emitter->number = primitive->number;
        emitter->instance = primitive->instance;
        emitter->words.count = emitter->primitives.count = emitter->vertices = emitter->strip = 0;
        ls_sim_identify(m, lane, primitive->number, primitive->instance);
        fill_lane(m, lane, primitive, invocation);
        if (++draw->geometry_lanes == m->warp_size)
            run_warp(draw);
        if (draw->emitted.words.count > EMITTED_WORDS)
            ls_sim_flush_geometry(draw);
    }
}

void ls_sim_flush_geometry(sim_draw *draw) {
    struct sim_emitter *all = &draw->emitted;
    run_warp(draw);
    for (size_t i = 0; i < all->primitives.count && !draw->has_stopped; i++) {
        const sim_emitted *emitted = &all->primitives.items[i];
        sim_primitive primitive = {.corners =
                                       draw->pipeline->programs[LS_STAGE_GEOMETRY].emitted_corners,
                                   emitted->number,
                                   emitted->instance};
        for (uint32_t k = 0; k < primitive.corners; k++)
            primitive.vertices[k] = all->words.items + emitted->vertices[k];
        ls_sim_clip(draw, &primitive);
    }
    ls_sim_flush_fragments(draw); // they point at the vertices
    all->words.count = all->primitives.count = 0;
}
