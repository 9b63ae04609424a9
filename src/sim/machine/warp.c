// Runs one warp: each operation once, for all its active lanes together.
//
// Where lanes disagree at a branch, the warp takes the arms one after the other. Lanes that are not
// running wait on a stack, with the place where they will go on, and the warp always continues with
// those that are earliest in the program. So both arms of an `if` end before what follows it
// begins, and lanes that leave a loop wait after it for the rest.
#include "sim/machine/operations.h"

#include "sim/program/alu.h"

#include <string.h>

// Instructions before the warp lets others run, in case it is waiting for one of them.
enum { TIME_SLICE = 1 << 14 };

static void send(const sim_machine *m, sim_warp *warp, uint32_t block, sim_mask lanes) {
    if (!lanes)
        return;
    uint32_t op = m->program->blocks.items[block].first_op, at = warp->depth;
    while (at && warp->stack[at - 1].op < op)
        at--;
    if (at && warp->stack[at - 1].op == op) {
        warp->stack[at - 1].lanes |= lanes;
        return;
    }
    for (uint32_t i = warp->depth++; i > at; i--)
        warp->stack[i] = warp->stack[i - 1];
    warp->stack[at] = (sim_waiting){op, lanes};
}

static void resume_earliest(sim_warp *warp) {
    if (!warp->depth) {
        warp->status = SIM_ENDED;
        return;
    }
    warp->depth--;
    warp->next_op = warp->stack[warp->depth].op;
    warp->active = warp->stack[warp->depth].lanes;
}

static void branch(sim_machine *m, sim_warp *warp, const sim_op *op) {
    ls_sim_rely_on(m, warp, op, op->in[0]);
    sim_mask taken = ls_sim_true_lanes(m, ls_sim_values(warp, op->in[0])) & warp->active;
    if (taken && taken != warp->active)
        SIM_NOTIFY(m, warp_diverges, op);
    send(m, warp, op->other_block, warp->active & ~taken);
    send(m, warp, op->number, taken);
}

static void switch_on(sim_machine *m, sim_warp *warp, const sim_op *op) {
    ls_sim_rely_on(m, warp, op, op->in[0]);
    uint32_t first_block = UINT32_MAX;
    bool diverges = false;
    SIM_FOR_EACH_LANE (lane, warp->active) {
        uint64_t selector = ls_sim_get(warp, op->in[0], op->width, lane);
        const sim_case *chosen = op->cases;
        while (chosen < op->cases + op->number && chosen->value != selector)
            chosen++;
        first_block = first_block == UINT32_MAX ? chosen->block : first_block;
        diverges |= chosen->block != first_block;
        send(m, warp, chosen->block, ls_sim_bit(lane));
    }
    if (diverges)
        SIM_NOTIFY(m, warp_diverges, op);
}

// Whether the warp should go on.
static bool begin_block(sim_machine *m, sim_warp *warp, uint32_t number, uint64_t slice_end) {
    const sim_block *block = &m->program->blocks.items[number];
    m->work += block->instructions + 1; // so that an empty loop is work too
    SIM_NOTIFY(m, block_begins, warp, number);
    if (block->ends_loop)
        warp->file->turns[block->ends_loop - 1] = 0;
    if (!block->begins_loop)
        return true;
    warp->file->turns[block->begins_loop - 1]++;
    if (m->work - m->work_before_group > ls_sim_work_limit(m, LS_MODEL_RUNAWAY)) {
        m->has_stopped = m->has_run_away = true;
        SIM_NOTIFY(m, runaway, warp);
    }
    if (m->work >= m->next_report)
        ls_sim_report_progress(m);
    return m->work < slice_end && !m->has_stopped;
}

static void watch_range(sim_machine *m, const sim_warp *warp, const sim_op *op) {
    if (op->may_overflow && ls_sim_lanes_not_finite(m, warp, op))
        SIM_NOTIFY(m, not_finite, warp, op);
}

static void compute(sim_machine *m, sim_warp *warp, const sim_op *op) {
    const sim_state *a = &warp->states[op->in[0]], *b = &warp->states[op->in[1]];
    const sim_state *c = &warp->states[op->in[2]];
    uint32_t load = LS_MAX(LS_MAX(a->load, b->load), c->load);
    if (load > warp->loads_arrived && !op->precedes_load)
        ls_sim_wait_for_loads(m, warp, op);
    ls_sim_run_kernel(op, op->kernel, m->warp_size, ls_sim_values(warp, op->out),
                      ls_sim_values(warp, op->in[0]), ls_sim_values(warp, op->in[1]),
                      ls_sim_values(warp, op->in[2]));
    sim_state *result = &warp->states[op->out];
    result->load = load;
    result->unset = a->unset | b->unset | c->unset;
    if (result->unset & warp->active)
        result->origin = (a->unset & warp->active ? a : b->unset & warp->active ? b : c)->origin;
    watch_range(m, warp, op);
}

// For a value that must be uniform: gives each lane that of the first in its group, to compare.
static void follow_leaders(sim_warp *warp, const sim_op *op) {
    sim_mask voters = warp->active & ~warp->states[op->in[0]].unset;
    SIM_FOR_EACH_LANE (lane, voters) {
        uint32_t leader = ls_sim_first_lane(voters & UINT64_MAX << lane / op->number * op->number);
        ls_sim_set(warp, op->in[1], op->width, lane,
                   ls_sim_get(warp, op->in[0], op->width, leader));
    }
}

static void check(sim_machine *m, sim_warp *warp, const sim_op *op) {
    if (op->number)
        follow_leaders(warp, op);
    uint32_t is_broken[LS_MAX_WARP_SIZE];
    op->rule->is_broken[op->width](m->warp_size, is_broken, ls_sim_values(warp, op->in[0]),
                                   ls_sim_values(warp, op->in[1]), ls_sim_values(warp, op->in[2]));
    sim_mask broken = ls_sim_true_lanes(m, is_broken) & warp->active;
    for (size_t i = 0; broken && i < LS_COUNT(op->in); i++)
        broken &= ~warp->states[op->in[i]].unset;
    if (broken)
        SIM_NOTIFY(m, rule_broken, warp, op, broken);
}

// This is where a call or a turn of a loop begins, so no other lane has anything in the variable.
static void forget(sim_warp *warp, const sim_op *op) {
    memset(ls_sim_values(warp, op->out), 0, op->number * warp->pitch * sizeof *warp->values);
    for (uint32_t i = 0; i < op->number; i++)
        warp->states[op->out + i] = (sim_state){.unset = warp->all};
}

static void tell_helpers(sim_warp *warp, const sim_op *op) {
    SIM_FOR_EACH_LANE (lane, warp->active)
        ls_sim_set(warp, op->out, SIM_32, lane, warp->helpers >> lane & 1);
}

// A loop may poll with a coherent load as well as with an atomic.
static bool may_switch_after(const sim_op *op) {
    return op->kind == SIM_OP_FENCE ||
           (op->kind == SIM_OP_MEMORY &&
            (op->access->atomic ||
             (!op->access->writes && op->access->pointer.coherence.scope == SIM_DEVICE)));
}

void ls_sim_run_warp(sim_machine *m, sim_warp *warp) {
    uint64_t slice_end = m->work + TIME_SLICE;
    while (warp->status == SIM_READY) {
        const sim_op *op = &m->program->ops.items[warp->next_op++];
        switch ((sim_op_kind)op->kind) {
        case SIM_OP_BLOCK:
            if (!begin_block(m, warp, op->number, slice_end))
                return;
            break;
        case SIM_OP_JUMP: send(m, warp, op->number, warp->active); break;
        case SIM_OP_BRANCH: branch(m, warp, op); break;
        case SIM_OP_SWITCH: switch_on(m, warp, op); break;
        case SIM_OP_END: break;
        case SIM_OP_COMPUTE: compute(m, warp, op); break;
        case SIM_OP_SELECT: ls_sim_choose(m, warp, op); break;
        case SIM_OP_MOVE: ls_sim_copy(m, warp, op->out, op->in[0], op->width); break;
        case SIM_OP_FORGET: forget(warp, op); break;
        case SIM_OP_NO_RESULT:
            ls_sim_read_unset(m, warp, op, op->out, warp->active, NULL, 0);
            break;
        case SIM_OP_CHECK: check(m, warp, op); break;
        case SIM_OP_INDEX: ls_sim_index(m, warp, op); break;
        case SIM_OP_LENGTH: ls_sim_length(m, warp, op); break;
        case SIM_OP_LOCAL: ls_sim_access_local(m, warp, op); break;
        case SIM_OP_MEMORY: ls_sim_access_memory(m, warp, op); break;
        case SIM_OP_IMAGE: ls_sim_use_image(m, warp, op); break;
        case SIM_OP_SUBGROUP:
            ls_sim_run_subgroup(m, warp, op);
            watch_range(m, warp, op);
            break;
        case SIM_OP_FENCE:
        case SIM_OP_WARP_BARRIER: SIM_NOTIFY(m, fence, warp, op); break;
        case SIM_OP_BARRIER: warp->status = SIM_AT_BARRIER; break;
        case SIM_OP_PRINT: SIM_NOTIFY(m, print, warp, op); break;
        case SIM_OP_EMIT:
        case SIM_OP_INTERPOLATE: m->run_draw_operation(m, warp, op); break;
        case SIM_OP_DERIVATIVE: ls_sim_differentiate(m, warp, op); break;
        case SIM_OP_DISCARD: warp->helpers |= warp->active; break;
        case SIM_OP_IS_HELPER: tell_helpers(warp, op); break;
        }
        SIM_NOTIFY(m, operation_ran, warp, op);
        if (op->kind >= SIM_OP_JUMP && op->kind <= SIM_OP_END)
            resume_earliest(warp);
        else if (warp->burst && may_switch_after(op) && !--warp->burst)
            return;
    }
}
