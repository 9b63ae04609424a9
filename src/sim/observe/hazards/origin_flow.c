// Carries the origin of each NaN and infinity along with it, from operation to operation.
#include "sim/machine/operations.h"
#include "sim/observe/hazards/origins.h"

#include <math.h>

typedef sim_blame_row row;

static double result_at(const sim_warp *warp, const sim_op *op, uint64_t lane) {
    return ls_sim_real_at(warp, op->out, op->width, lane);
}

static bool holds_such_a_half(uint64_t bits) {
    for (; bits; bits >>= 16)
        if ((bits & 0x7C00) == 0x7C00)
            return true;
    return false;
}

static bool is_constant(const sim_program *program, sim_reg reg) {
    size_t first = 0, count = program->constants.count; // they are in order
    for (size_t end = count; first < end;) {
        size_t middle = first + (end - first) / 2;
        if (program->constants.items[middle].reg < reg)
            first = middle + 1;
        else
            end = middle;
    }
    return first < count && program->constants.items[first].reg == reg;
}

// What has gone into one lane's result.
typedef struct mixture {
    bool has_nan, has_infinity;
    sim_blame of_nans, of_infinities;
} mixture;

static void mix_in(const sim_origins *origins, mixture *so_far, double value, sim_blame blame) {
    if (isfinite(value))
        return;
    sim_blame *kind = isnan(value) ? &so_far->of_nans : &so_far->of_infinities;
    *(isnan(value) ? &so_far->has_nan : &so_far->has_infinity) = true;
    *kind = ls_sim_join_blame(origins, *kind, blame);
}

static sim_blame blame_result(sim_origins *origins, mixture given, sim_origin here) {
    if (here.is_nan ? given.has_nan : given.has_infinity)
        return here.is_nan ? given.of_nans : given.of_infinities;
    here.earlier = given.of_infinities.origins[0];
    return (sim_blame){{ls_sim_add_origin(origins, here), given.of_infinities.origins[1]}};
}

static void follow_arithmetic(sim_origins *origins, row *rows, const sim_warp *warp,
                              const sim_op *op, sim_mask lanes) {
    const sim_machine *m = origins->m;
    if (is_constant(m->program, op->in[0]) && is_constant(m->program, op->in[1]) &&
        is_constant(m->program, op->in[2]))
        return;
    const sim_operation *how = ls_sim_operation(op->number);
    sim_width width = SIM_32; // of the operands
    while (how->kernels[width][op->width] != op->kernel)
        width++;
    ls_scalar scalar = ls_sim_at_width(how->takes_reals                 ? LS_SCALAR_F32
                                       : op->number == SpvOpConvertSToF ? LS_SCALAR_I32
                                                                        : LS_SCALAR_U32,
                                       width);
    for (size_t i = 0; i < LS_COUNT(op->in); i++)
        lanes &= ~warp->states[op->in[i]].unset;
    SIM_FOR_EACH_LANE (lane, lanes) {
        sim_origin here = {op, ls_sim_who(m, warp, lane),
                           .is_nan = isnan(result_at(warp, op, lane))};
        mixture given = {0};
        for (size_t i = 0; i < LS_COUNT(op->in); i++) {
            here.operands[i] =
                ls_number_real(ls_sim_number(scalar, ls_sim_get(warp, op->in[i], width, lane)));
            mix_in(origins, &given, here.operands[i], ls_sim_blame(&rows[op->in[i]], lane));
        }
        ls_sim_set_blame(origins, &rows[op->out], lane, blame_result(origins, given, here));
    }
}

// Halves are packed into integers, and unpacked again, by these.
static void follow_bits(sim_origins *origins, row *rows, const sim_warp *warp, const sim_op *op) {
    if (op->number != SpvOpBitFieldUExtract && op->number != SpvOpShiftLeftLogical &&
        op->number != SpvOpShiftRightLogical && op->number != SpvOpBitwiseOr &&
        op->number != SpvOpUConvert)
        return;
    const row *a = &rows[op->in[0]], *b = &rows[op->in[1]];
    SIM_FOR_EACH_LANE (lane, (a->blamed | b->blamed) & warp->active)
        if (holds_such_a_half(ls_sim_get(warp, op->out, op->width, lane)))
            ls_sim_set_blame(
                origins, &rows[op->out], lane,
                ls_sim_join_blame(origins, ls_sim_blame(a, lane), ls_sim_blame(b, lane)));
}

// The lanes whose values go into this one's result.
static sim_mask sources_of(const sim_machine *m, const sim_op *op, uint64_t lane) {
    if (op->kind == SIM_OP_DERIVATIVE)
        return (sim_mask)15 << lane / 4 * 4;
    const sim_subgroup *how = op->subgroup;
    uint32_t cluster = how->cluster ? LS_MIN(how->cluster, m->warp_size) : m->warp_size;
    return how->scan == SpvGroupOperationInclusiveScan ? ls_sim_first_lanes(lane + 1)
           : how->scan == SpvGroupOperationExclusiveScan
               ? ls_sim_first_lanes(lane)
               : ls_sim_first_lanes(cluster) << lane / cluster * cluster;
}

// Whatever its type, the value is another lane's, and so is the blame.
static void follow_exchange(sim_origins *origins, row *rows, const sim_warp *warp,
                            const sim_op *op) {
    const row *from = &rows[op->in[0]];
    SIM_FOR_EACH_LANE (lane, from->blamed & warp->active ? warp->active : 0) {
        uint32_t source = ls_sim_source_lane(warp, op, (uint32_t)lane);
        if (source < origins->m->warp_size && warp->active >> source & 1)
            ls_sim_set_blame(origins, &rows[op->out], lane, ls_sim_blame(from, source));
    }
}

static void follow_lanes(sim_origins *origins, row *rows, const sim_warp *warp, const sim_op *op) {
    const row *from = &rows[op->in[0]];
    if (!op->may_overflow && !(from->blamed & warp->active))
        return;
    SIM_FOR_EACH_LANE (lane, ls_sim_lanes_not_finite(origins->m, warp, op)) {
        mixture given = {0};
        SIM_FOR_EACH_LANE (source, sources_of(origins->m, op, lane) & warp->active)
            mix_in(origins, &given, ls_sim_real_at(warp, op->in[0], op->width, source),
                   ls_sim_blame(from, source));
        sim_origin here = {op, ls_sim_who(origins->m, warp, lane),
                           .is_nan = isnan(result_at(warp, op, lane))};
        ls_sim_set_blame(origins, &rows[op->out], lane,
                         op->may_overflow
                             ? blame_result(origins, given, here)
                             : ls_sim_join_blame(origins, given.of_nans, given.of_infinities));
    }
}

static void copy(sim_origins *origins, row *to, const row *from, sim_mask lanes) {
    to->blamed &= ~lanes;
    SIM_FOR_EACH_LANE (lane, from->blamed & lanes)
        ls_sim_set_blame(origins, to, lane, from->lanes[lane]);
}

static void transfer(sim_origins *origins, row *rows, const sim_access *access, uint32_t moved,
                     sim_mask lanes) {
    for (const sim_part *part = access->parts; part < access->parts + access->part_count; part++) {
        row *value = &rows[part->reg];
        if (moved == SIM_NOWHERE) {
            value->blamed &= access->writes ? UINT64_MAX : ~lanes;
            continue;
        }
        row *home = &rows[access->pointer.variable->first +
                          (moved + access->pointer.offset + part->offset) / 4];
        copy(origins, access->writes ? home : value, access->writes ? value : home, lanes);
    }
}

void ls_sim_follow_origins(sim_origins *origins, row *rows, const sim_warp *warp,
                           const sim_op *op) {
    row *result = &rows[op->out];
    switch (op->kind) {
    case SIM_OP_COMPUTE:
        result->blamed &= ~warp->active;
        if (!op->may_overflow) {
            follow_bits(origins, rows, warp, op);
        } else {
            sim_mask lanes = ls_sim_lanes_not_finite(origins->m, warp, op);
            if (lanes)
                follow_arithmetic(origins, rows, warp, op, lanes);
        }
        break;
    case SIM_OP_SUBGROUP:
    case SIM_OP_DERIVATIVE:
        result->blamed &= ~warp->active;
        if (op->kind == SIM_OP_SUBGROUP && op->subgroup->opcode)
            follow_exchange(origins, rows, warp, op);
        else
            follow_lanes(origins, rows, warp, op);
        break;
    case SIM_OP_SELECT: {
        sim_mask truth = ls_sim_true_lanes(origins->m, ls_sim_values(warp, op->in[0]));
        copy(origins, result, &rows[op->in[1]], warp->active & truth);
        copy(origins, result, &rows[op->in[2]], warp->active & ~truth);
        break;
    }
    case SIM_OP_MOVE: copy(origins, result, &rows[op->in[0]], warp->active); break;
    case SIM_OP_FORGET:
        for (uint32_t i = 0; i < op->number; i++)
            result[i].blamed = 0;
        break;
    case SIM_OP_LOCAL:
        if (!op->access->pointer.moved)
            transfer(origins, rows, op->access, 0, warp->active);
        SIM_FOR_EACH_LANE (lane, op->access->pointer.moved ? warp->active : 0)
            transfer(origins, rows, op->access,
                     ls_sim_values(warp, op->access->pointer.moved)[lane], ls_sim_bit(lane));
        break;
    default: break;
    }
}

// A row of the shared memory's table has a place for each of 64 halves.
void ls_sim_follow_shared(sim_origins *origins, row *rows, const sim_request *request,
                          const sim_part *part) {
    const sim_access *access = request->op->access;
    row *shared = ls_sim_blame_rows(origins, NULL);
    SIM_FOR_EACH_LANE (lane, shared ? request->lanes : 0) {
        uint32_t half = (request->offsets[lane] + part->offset) / 2;
        sim_blame held = ls_sim_blame(&shared[half / 64], half % 64);
        sim_blame given = ls_sim_blame(&rows[part->reg], lane);
        if (access->atomic || !access->writes)
            ls_sim_set_blame(origins, &rows[access->atomic ? request->op->out : part->reg], lane,
                             held);
        if (access->writes)
            ls_sim_set_blame(origins, &shared[half / 64], half % 64,
                             access->atomic == SIM_ATOMIC_COMBINE
                                 ? ls_sim_join_blame(origins, held, given)
                                 : given);
    }
}
