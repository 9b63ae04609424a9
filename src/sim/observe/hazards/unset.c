// Reads of values that were never set. A register carries which of its lanes are unset, and into
// which register the unset value was first read; this file knows what that read was. A read
// is harmless until its result matters, so it is blamed only when a value that comes of it is used.
#include "sim/observe/hazards/log.h"
#include "sim/program/declarations.h"

// The latest such read into one register.
typedef struct sim_unset_read {
    const sim_op *op;
    uint32_t first_who;
    sim_mask lanes;
    uint32_t places[LS_MAX_WARP_SIZE];
} sim_unset_read;

typedef struct unset_finder {
    sim_machine *m;
    sim_unset_read **reads; // by register
} unset_finder;

static void unset_read(void *self, const sim_warp *warp, const sim_op *op, sim_reg into,
                       sim_mask lanes, const uint32_t *places, uint32_t further) {
    unset_finder *finder = self;
    sim_machine *m = finder->m;
    if (!finder->reads)
        finder->reads = ls_sim_allocate(m, m->program->register_count, sizeof *finder->reads);
    if (finder->reads && !finder->reads[into])
        finder->reads[into] = ls_sim_allocate(m, 1, sizeof **finder->reads);
    sim_unset_read *read = finder->reads ? finder->reads[into] : NULL;
    if (!read)
        return;
    read->op = op;
    read->first_who = ls_sim_who(m, warp, 0);
    read->lanes = lanes;
    SIM_FOR_EACH_LANE (lane, lanes)
        read->places[lane] = (places ? places[lane] : 0) + further;
}

static void say_where_declared(const sim_machine *m, sim_hazard *hazard,
                               const sim_variable *variable) {
    const ls_place *lines = m->program->lines.items, *read = &lines[hazard->line];
    int line = ls_sim_find_declaration(read->text, 1, variable->name, read->line).line;
    const char *file = NULL;
    for (size_t i = 1; !line && i < m->program->lines.count; i++)
        if (lines[i].file != file && lines[i].file != read->file)
            line = ls_sim_find_declaration(lines[i].text, 1, variable->name, INT32_MAX).line,
            file = lines[i].file;
    if (line)
        SIM_SAY(hazard, "; %s is declared on line %d%s%s", variable->name, line, file ? " of " : "",
                file ? ls_path_name(file) : "");
}

// `place` is the cluster's size, the ballot's bit or the source lane that was asked for.
static void tell_of_subgroup(const sim_machine *m, sim_hazard *hazard, SpvOp opcode,
                             uint32_t place) {
    if (!opcode) {
        SIM_SAY(hazard, "the result of a cluster of %u, in a subgroup of %u", place, m->warp_size);
        hazard->why = "a cluster's size must be a power of two, and no more than the subgroup's";
        hazard->cure = "use a smaller cluster, or test gl_SubgroupSize first";
    } else if (opcode == SpvOpGroupNonUniformBallotBitExtract) {
        SIM_SAY(hazard, "bit %u of a ballot, in a subgroup of %u", place, m->warp_size);
        hazard->why = "a ballot has no bits past the subgroup's size";
        hazard->cure = "compare the index with gl_SubgroupSize first";
    } else if (opcode == SpvOpGroupNonUniformBallotFindLSB ||
               opcode == SpvOpGroupNonUniformBallotFindMSB) {
        SIM_SAY(hazard, "the %s lane of a ballot that is empty",
                opcode == SpvOpGroupNonUniformBallotFindLSB ? "first" : "last");
        hazard->why = "there is no such lane, and unlike findLSB() this need not give -1";
        hazard->cure = "test subgroupAny() or subgroupBallotBitCount() first";
    } else if (opcode == SpvOpGroupNonUniformQuadBroadcast && place == UINT32_MAX) {
        SIM_SAY(hazard, "a value from a lane past its quad");
        hazard->why = "a quad has the lanes 0 to 3";
        hazard->cure = "give the lane's place in the quad, not in the subgroup";
    } else {
        SIM_SAY(hazard, "a value from lane %d, which is not active in its subgroup of %u",
                (int32_t)place, m->warp_size);
        hazard->why = "a lane that is absent or inactive has no value to give";
        hazard->cure =
            place < m->warp_size
                ? "call it where every lane does, and use the result only where the source lane "
                  "exists"
                : "keep the source lane below gl_SubgroupSize, or use the result only where it is";
    }
}

// OpUndef has no line of its own, so the use is blamed.
static void use_undefined(sim_machine *m, const sim_warp *warp, sim_mask lanes) {
    sim_hazard *hazard =
        ls_sim_note_hazard(m, RESULTS_UNDEFINED, m->program->ops.items[warp->next_op - 1].line, 0,
                           SIM_WARNING, ls_sim_lane_count(lanes));
    if (!hazard)
        return;
    SIM_SAY(hazard, "%s uses a value that comes of OpUndef",
            ls_sim_name_invocation(m, ls_sim_who(m, warp, ls_sim_first_lane(lanes))).text);
    hazard->why = "it may be anything; an optimiser leaves it where a variable was never set";
    hazard->cure = "set the variable on every path; a module that is not optimised shows which";
}

static void unset_use(void *self, const sim_warp *warp, sim_reg origin, sim_mask lanes) {
    const unset_finder *finder = self;
    sim_machine *m = finder->m;
    const sim_unset_read *read = finder->reads ? finder->reads[origin] : NULL;
    lanes &= ~warp->helpers;
    if (!read || !lanes)
        return;
    if (read->op->kind == SIM_OP_NO_RESULT && read->op->number == SpvOpUndef) {
        use_undefined(m, warp, lanes);
        return;
    }
    bool is_of_subgroup = read->op->kind == SIM_OP_SUBGROUP;
    sim_hazard *hazard = ls_sim_note_hazard(
        m, is_of_subgroup ? RESULTS_UNDEFINED : RESULTS_UNINITIALIZED, read->op->line, 0,
        is_of_subgroup ? SIM_WARNING : SIM_ERROR, ls_sim_lane_count(lanes));
    if (!hazard)
        return;
    bool is_ours = read->first_who == ls_sim_who(m, warp, 0) && read->lanes & lanes;
    uint32_t lane = ls_sim_first_lane(is_ours ? read->lanes & lanes : read->lanes);
    sim_text who = ls_sim_name_invocation(m, read->first_who + lane);
    if (is_of_subgroup) {
        SIM_SAY(hazard, "%s, in lane %u, uses ", who.text, lane);
        tell_of_subgroup(m, hazard, read->op->subgroup->opcode, read->places[lane]);
        return;
    }
    if (read->op->kind == SIM_OP_NO_RESULT) {
        SIM_SAY(hazard, "%s leaves the function here without a `return`, and the result is used",
                who.text);
        hazard->why = "the function then gives anything, not 0";
        hazard->cure = "return a value on every path";
        return;
    }
    const sim_variable *variable = hazard->variable = read->op->access->pointer.variable;
    hazard->is_unset_shared = variable->space == SIM_SHARED;
    SIM_SAY(hazard, "%s reads %s, which nothing has set", who.text,
            ls_sim_name_element(m, variable, hazard->is_unset_shared ? &m->shared : NULL,
                                read->places[lane], SIM_ALL_THE_WAY)
                .text);
    say_where_declared(m, hazard, variable);
    hazard->why = hazard->is_unset_shared
                      ? "shared memory starts with whatever an earlier workgroup left there"
                      : "a variable without an initial value holds anything, not 0";
    hazard->cure = hazard->is_unset_shared && variable->layout.kind != LS_LAYOUT_ARRAY
                       ? "let one invocation set it, and then call barrier()"
                   : hazard->is_unset_shared
                       ? "set every element that is read, also past the end of "
                         "the data, and then call barrier()"
                   : variable->is_argument
                       ? "an `out` parameter starts unset: set it on every path, or make it `inout`"
                       : "give it a value where it is declared";
}

// An output that was never written has no read to blame.
static void unset_output(void *self, const sim_warp *warp, const sim_port *port, sim_reg reg,
                         uint32_t line, sim_mask lanes) {
    sim_machine *m = ((unset_finder *)self)->m;
    if (warp->states[reg].origin) {
        unset_use(self, warp, warp->states[reg].origin, lanes);
        return;
    }
    sim_hazard *hazard =
        ls_sim_note_hazard(m, RESULTS_UNINITIALIZED, line, 0, SIM_ERROR, ls_sim_lane_count(lanes));
    if (!hazard)
        return;
    bool emits = m->program->stage == LS_STAGE_GEOMETRY;
    SIM_SAY(hazard, "%s %s without having set the output %s",
            ls_sim_name_invocation(m, ls_sim_who(m, warp, ls_sim_first_lane(lanes))).text,
            emits ? "emits a vertex" : "ends",
            ls_sim_name_element(m, port->variable, NULL, port->offset + 4 * (reg - port->reg),
                                reg == port->reg ? port->depth : SIM_ALL_THE_WAY)
                .text);
    hazard->why = emits
                      ? "EmitVertex() leaves every output undefined, though many drivers keep them"
                      : "what comes next then receives anything, not 0";
    hazard->cure = emits ? "set each output again before every EmitVertex()"
                         : "give all of it a value on every path";
}

const sim_observer ls_sim_unset_finder = {
    .size = sizeof(unset_finder),
    .on.unset_read = unset_read,
    .on.unset_use = unset_use,
    .on.unset_output = unset_output,
};
