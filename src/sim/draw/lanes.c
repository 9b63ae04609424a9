// What the three shader stages have in common: filling a warp, running it, and taking its outputs.
#include "sim/draw/draw.h"

#include "base/half.h"

#include <string.h>

enum { INVOCATION_LIMIT = 1 << 30 };

bool ls_sim_draw_fail_memory(sim_draw *draw) {
    ls_sim_fail_memory(&draw->machines[LS_STAGE_VERTEX]);
    draw->has_stopped = true;
    return false;
}

void ls_sim_check_invocations(sim_draw *draw, ls_stage stage, uint64_t count) {
    sim_machine *m = &draw->machines[stage];
    if (!draw->has_stopped && count > INVOCATION_LIMIT) {
        ls_error_set(m->error, LS_ERROR_UNSUPPORTED, m->program->lines.items[0],
                     "this draw runs the shader more than the simulator's limit of %d times",
                     INVOCATION_LIMIT);
        ls_sim_fail(m);
    }
}

static bool stores(const sim_draw *draw) {
    for (ls_stage stage = LS_STAGE_VERTEX; stage <= LS_STAGE_FRAGMENT; stage++)
        if (draw->pipeline->programs[stage].sharing.written)
            return true;
    return false;
}

sim_warp *ls_sim_begin_lanes(sim_draw *draw, ls_stage stage) {
    sim_machine *m = &draw->machines[stage];
    ls_sim_check_invocations(draw, stage, (uint64_t)m->turn * m->invocations);
    // Only through memory can an invocation meet one of an earlier warp.
    m->first_identity = stores(draw) ? 0 : m->turn * m->invocations;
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
    ls_sim_announce_workgroup(m);
    while (ls_sim_continue_workgroup(m))
        ;
    draw->has_stopped |= m->has_stopped;
    return !draw->has_stopped;
}

void ls_sim_give_input(sim_warp *warp, const sim_port *port, uint32_t row, uint64_t lane,
                       uint64_t bits) {
    if (port->scalar == LS_SCALAR_F16)
        bits = ls_half_bits((double)ls_sim_real_of((uint32_t)bits));
    ls_sim_set(warp, port->reg + row * ls_sim_words(port->width), port->width, lane,
               bits & ls_sim_all_bits(port->width));
}

uint64_t ls_sim_take_output(const sim_warp *warp, const sim_port *port, uint32_t row,
                            uint64_t lane) {
    uint64_t bits =
        ls_sim_get(warp, port->reg + row * ls_sim_words(port->width), port->width, lane);
    if (port->scalar == LS_SCALAR_F16)
        return ls_sim_word_of(ls_half_value((uint16_t)bits));
    return port->scalar == LS_SCALAR_I16 && bits >> 15 ? bits | 0xFFFF0000 : bits;
}

void ls_sim_take_vertex(sim_machine *m, const sim_warp *warp, uint64_t lane, uint32_t *vertex) {
    const sim_ports *outputs = &m->program->outputs;
    memset(vertex, 0, 4 * sizeof *vertex);
    for (const sim_port *port = outputs->items; port < outputs->items + outputs->count; port++)
        for (uint32_t row = 0; row < port->rows; row++) {
            uint32_t word = row * ls_sim_words(port->width);
            uint64_t bits = ls_sim_take_output(warp, port, row, lane);
            vertex[port->places[0] + word] = (uint32_t)bits;
            if (port->width == SIM_64)
                vertex[port->places[0] + word + 1] = (uint32_t)(bits >> 32);
        }
}

void ls_sim_check_outputs(sim_machine *m, const sim_warp *warp, uint32_t line, sim_mask lanes) {
    const sim_ports *outputs = &m->program->outputs;
    for (const sim_port *port = outputs->items; port < outputs->items + outputs->count; port++)
        for (uint32_t row = 0; port->is_needed && row < port->rows; row++) {
            sim_reg reg = port->reg + row * ls_sim_words(port->width);
            if (!(warp->states[reg].unset & lanes))
                continue;
            SIM_NOTIFY(m, unset_output, warp, port, reg, line, warp->states[reg].unset & lanes);
            break;
        }
}
