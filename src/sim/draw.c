// Takes a draw through its stages, and does for each shader stage what all three have in common.
#include "sim/draw.h"

#include "sim/timing.h"

#include <stdlib.h>
#include <string.h>

// Instances of a small mesh share warps, up to this many vertices at a time.
enum { VERTEX_BATCH = 1 << 16, INVOCATION_LIMIT = 1 << 30 };

bool ls_sim_draw_fail_memory(sim_draw *draw) {
    ls_sim_fail_memory(&draw->machines[LS_STAGE_VERTEX]);
    draw->has_stopped = true;
    return false;
}

static void check_invocations(const sim_draw *draw, sim_machine *m, uint64_t count) {
    if (!draw->has_stopped && count > INVOCATION_LIMIT) {
        ls_error_set(m->error, LS_ERROR_UNSUPPORTED, m->program->lines.items[0],
                     "this draw runs the shader more than the simulator's limit of %d times",
                     INVOCATION_LIMIT);
        ls_sim_fail(m);
    }
}

sim_warp *ls_sim_begin_lanes(sim_draw *draw, ls_stage stage) {
    sim_machine *m = &draw->machines[stage];
    check_invocations(draw, m, (uint64_t)m->turn * m->invocations);
    // Only a race has to name an invocation of an earlier warp.
    m->first_identity = ls_sim_can_race(m) ? 0 : m->turn * m->invocations;
    m->identities.count = (m->turn + 1) * m->invocations - m->first_identity;
    ls_sim_begin_workgroup(m);
    draw->has_stopped |= m->has_stopped || !ls_sim_start_warp(m, m->warps) ||
                         !SIM_DRAW_RESERVE(draw, &m->identities, m->identities.count);
    return draw->has_stopped ? NULL : m->warps;
}

void ls_sim_identify(sim_machine *m, uint32_t lane, uint32_t first, uint32_t second) {
    m->identities.items[ls_sim_who(m, m->warps, lane) - m->first_identity] =
        (sim_identity){{first, second, m->draw->object}};
}

bool ls_sim_run_lanes(sim_draw *draw, sim_machine *m, uint32_t lanes) {
    m->warps->all = m->warps->active = ls_sim_first_lanes(lanes);
    m->done = draw->done;
    ls_sim_run_workgroup(m);
    draw->has_stopped |= m->has_stopped;
    return !draw->has_stopped;
}

void ls_sim_take_vertex(sim_machine *m, const sim_warp *warp, uint64_t lane, uint32_t *vertex) {
    const sim_ports *outputs = &m->program->outputs;
    memset(vertex, 0, 4 * sizeof *vertex);
    for (const sim_port *port = outputs->items; port < outputs->items + outputs->count; port++)
        for (uint32_t row = 0; row < port->rows; row++) {
            uint32_t word = row << port->is_wide;
            uint64_t bits = ls_sim_get(warp, port->reg + word, port->is_wide, lane);
            vertex[port->places[0] + word] = (uint32_t)bits;
            if (port->is_wide)
                vertex[port->places[0] + word + 1] = (uint32_t)(bits >> 32);
        }
}

void ls_sim_check_outputs(sim_machine *m, const sim_warp *warp, uint32_t line, sim_mask lanes) {
    const sim_ports *outputs = &m->program->outputs;
    for (const sim_port *port = outputs->items; port < outputs->items + outputs->count; port++)
        for (uint32_t row = 0; port->is_needed && row < port->rows; row++) {
            sim_reg reg = port->reg + (row << port->is_wide);
            if (!(warp->states[reg].unset & lanes))
                continue;
            ls_sim_report_unset_output(m, warp, port, reg, line, warp->states[reg].unset & lanes);
            break;
        }
}

// Each object of a series has its own push constants, and its own stretch of the uniforms.
static void bind_object(sim_draw *draw, uint32_t object) {
    const ls_draw_command *command = draw->command;
    const ls_pipeline *pipeline = command->desc.pipeline;
    draw->object = object;
    for (sim_machine *m = draw->machines; object && m <= draw->machines + LS_STAGE_FRAGMENT; m++) {
        if (!m->program)
            continue;
        m->pushed.bytes += pipeline->push_size;
        for (size_t i = 0; command->strided && i < pipeline->slot_count; i++)
            if (m->slots[i].resource == command->strided &&
                pipeline->slots[i].slot.kind == LS_SLOT_UNIFORM_BUFFER)
                m->slots[i].bytes += command->uniform_stride;
    }
}

static void draw_object(sim_draw *draw) {
    size_t distinct = draw->distinct.count;
    size_t words = distinct * draw->pipeline->programs[LS_STAGE_VERTEX].vertex_words;
    uint32_t batch = (uint32_t)LS_MAX(VERTEX_BATCH / LS_MAX(distinct, 1), 1);
    check_invocations(draw, &draw->machines[LS_STAGE_VERTEX], distinct * (uint64_t)draw->instances);
    for (uint64_t first = 0; distinct && first < draw->instances && !draw->has_stopped;
         first += batch) {
        uint32_t count = (uint32_t)LS_MIN(batch, draw->instances - first);
        if (!SIM_DRAW_RESERVE(draw, &draw->shaded, count * words))
            return;
        ls_sim_shade_vertices(draw, (uint32_t)first, count);
        for (uint32_t i = 0; i < count && !draw->has_stopped; i++)
            ls_sim_assemble(draw, draw->shaded.items + i * words, (uint32_t)first + i);
        ls_sim_flush_geometry(draw);
        ls_sim_flush_fragments(draw);
    }
}

// All stages share the vertex shader's timing model, as they share a GPU's multiprocessors.
static bool make_machines(sim_draw *draw, uint32_t warp_size, ls_error *error) {
    sim_machine *first = &draw->machines[LS_STAGE_VERTEX];
    for (ls_stage stage = LS_STAGE_VERTEX; stage <= LS_STAGE_FRAGMENT; stage++) {
        sim_machine *m = &draw->machines[stage];
        uint32_t lanes = stage == LS_STAGE_FRAGMENT ? LS_MAX(warp_size, SIM_QUAD) : warp_size;
        if (!draw->pipeline->programs[stage].ops.count)
            continue;
        *m = (sim_machine){
            &draw->pipeline->programs[stage], draw->probe,         error, draw, .warp_size = lanes,
            .group_size = {lanes, 1, 1},      .invocations = lanes};
        if (!ls_sim_machine_init(m, draw->command->desc.pipeline, &draw->command->arguments) ||
            (m == first && m->costs && !ls_sim_timing_init(m)))
            return false;
        m->timing = first->timing;
    }
    return true;
}

static void finish(sim_draw *draw) {
    ls_sim_timing_finish(&draw->machines[LS_STAGE_VERTEX]);
    for (ls_stage stage = LS_STAGE_VERTEX; stage <= LS_STAGE_FRAGMENT; stage++)
        ls_sim_machine_finish(&draw->machines[stage]);
    for (size_t lane = 0; lane <= LS_MAX_WARP_SIZE; lane++) {
        struct sim_emitter *each = lane < LS_MAX_WARP_SIZE ? &draw->emitters[lane] : &draw->emitted;
        free(each->words.items);
        free(each->primitives.items);
    }
    free(draw->distinct.items);
    free(draw->order.items);
    free(draw->shaded.items);
    free(draw);
}

bool ls_sim_draw(const ls_draw_command *command, const ls_probe *probe, uint32_t warp_size,
                 uint64_t *counts, ls_error *error) {
    sim_pipeline *pipeline = command->desc.pipeline->object.native;
    sim_draw *draw = malloc(sizeof *draw);
    if (!draw)
        return LS_FAIL_MEMORY(error);
    *draw = (sim_draw){command,
                       &command->desc.pipeline->graphics,
                       pipeline,
                       probe,
                       &command->desc.pipeline->extras,
                       .bounds = ls_overlap(command->desc.viewport, command->desc.scissor)};
    draw->counts = counts;
    bool ok = make_machines(draw, warp_size, error);
    for (uint32_t i = 0; ok && i < command->series && !draw->has_stopped; i++) {
        bind_object(draw, i);
        if (ls_sim_read_mesh(draw, &command->meshes[command->mesh_of[i]]))
            draw_object(draw);
    }
    if (ok && probe->counts) {
        ls_sim_hand_over_timing(&draw->machines[LS_STAGE_VERTEX], draw->has_stopped);
        probe->counts[RESULTS_WAS_DRAWN] = !draw->has_stopped;
        for (size_t fate = 0; fate < RESULTS_FATES; fate++)
            probe->counts[RESULTS_FIRST_FATE + fate] += draw->fates[fate];
    }
    pipeline->has_run_away = false;
    for (sim_machine *m = draw->machines; m <= draw->machines + LS_STAGE_FRAGMENT; m++) {
        ok = ok && (!m->program || ls_sim_hand_over(m));
        pipeline->has_run_away |= m->has_run_away;
    }
    finish(draw);
    return ok;
}
