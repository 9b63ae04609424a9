// The hazards that the machine notices itself, since it cannot do what the shader asks: an index
// out of bounds, an undefined result, a barrier that some never reach, a loop that never ends.
// There is nothing to remember, so the observer's state is just the machine.
#include "sim/observe/hazards/log.h"
#include "sim/program/alu.h"

#include <math.h>

// Begins with the first lane's name. Helpers are left out: they stray past a primitive's edge.
static sim_hazard *note_lanes(sim_machine *m, results_hazard_kind kind, const sim_warp *warp,
                              const sim_op *op, sim_mask *guilty) {
    sim_mask lanes = *guilty &= ~warp->helpers;
    if (!lanes)
        return NULL;
    sim_hazard *hazard = ls_sim_note_hazard(m, kind, op->line, 0,
                                            kind == RESULTS_UNDEFINED ? SIM_WARNING : SIM_ERROR,
                                            ls_sim_lane_count(lanes));
    if (hazard)
        SIM_SAY(hazard, "%s ",
                ls_sim_name_invocation(m, ls_sim_who(m, warp, ls_sim_first_lane(lanes))).text);
    return hazard;
}

static const char *cure_for_index(const sim_machine *m, const sim_index *step, uint32_t index,
                                  uint32_t who) {
    const sim_pointer *array = &step->from;
    uint32_t id[3];
    ls_sim_global_id(m, who, id);
    if (index > INT32_MAX)
        return step->is_signed
                   ? "the index went below 0: test it or clamp it first"
                   : "the index went below 0, where a uint wraps round: test before subtracting";
    if (array->variable->space == SIM_SHARED && index >= m->invocations &&
        id[0] >= m->group_size[0] && index >= id[0])
        return "each workgroup has its own shared memory: index it by gl_LocalInvocationID, and "
               "check its size";
    if (array->variable->space != SIM_BUFFER || array->layout.length ||
        array->layout.kind != LS_LAYOUT_ARRAY)
        return "check the index against the size that is declared";
    if (m->draw)
        return "compare the index with the array's length() first; else check the buffer's size";
    return index == id[0]
               ? "a dispatch is whole workgroups, so guard the access with `if (i < n)`; else "
                 "check the index and the buffer's size"
               : "guard the access by this very index, as in `if (k < n)`, since it is not the "
                 "invocation's own number; else check the index and the buffer's size";
}

static void index_out_of_bounds(void *self, const sim_warp *warp, const sim_op *op,
                                sim_mask lanes) {
    sim_machine *m = self;
    sim_hazard *hazard = note_lanes(m, RESULTS_OUT_OF_BOUNDS, warp, op, &lanes);
    if (!hazard)
        return;
    const sim_pointer *array = &op->index->from;
    hazard->can_stop_a_driver = !array->variable->binding_count || array->binding_dimensions;
    uint32_t lane = ls_sim_first_lane(lanes), index = ls_sim_values(warp, op->in[1])[lane];
    uint32_t length = ls_sim_values(warp, op->in[2])[lane],
             slot = ls_sim_values(warp, array->slot)[lane];
    bool is_bound =
        array->variable->binding_count > 1 && !array->binding_dimensions && slot != SIM_NOWHERE;
    sim_text name =
        ls_sim_name_element(m, array->variable, is_bound ? &m->slots[slot] : NULL,
                            array->offset + ls_sim_values(warp, array->moved)[lane], array->depth);
    if (array->variable->is_by_address && !array->layout.length &&
        array->layout.kind == LS_LAYOUT_ARRAY) {
        SIM_SAY(hazard, "reaches %s[%d], before the start of that array", name.text,
                (int32_t)index);
        hazard->why = "a GPU may take the index as unsigned, and go 4 GiB astray, even if the "
                      "buffer begins earlier";
        hazard->cure = "test the index before subtracting; to step back, subtract from the address";
        return;
    }
    SIM_SAY(hazard, "reaches %s[%s], but %s has %u element%s", name.text,
            ls_sim_name_scalar(op->index->is_signed ? LS_SCALAR_I32 : LS_SCALAR_U32, index).text,
            name.text, length, length == 1 ? "" : "s");
    hazard->why = "a GPU may read garbage there, overwrite something else, or stop";
    hazard->cure = cure_for_index(m, op->index, index, ls_sim_who(m, warp, lane));
}

static void past_buffer(void *self, const sim_request *request, sim_mask lanes) {
    sim_machine *m = self;
    sim_hazard *hazard = note_lanes(m, RESULTS_OUT_OF_BOUNDS, request->warp, request->op, &lanes);
    if (!hazard)
        return;
    SIM_SAY(hazard, "%s %s, which is past the %u bytes of its buffer",
            request->writes ? "writes" : "reads",
            ls_sim_name_element(m, request->pointer->variable, request->region,
                                request->offsets[ls_sim_first_lane(lanes)], request->pointer->depth)
                .text,
            request->region->size);
    hazard->why = "the block is declared larger than the buffer that is bound to it";
    hazard->cure = "make the buffer larger, or leave the array's size out and guard the index";
}

static void outside_image(void *self, const sim_request *request, sim_mask lanes) {
    sim_machine *m = self;
    sim_hazard *hazard = note_lanes(m, RESULTS_OUT_OF_BOUNDS, request->warp, request->op, &lanes);
    if (!hazard)
        return;
    const sim_image_use *use = request->op->image;
    const ls_image *image = request->region->image;
    const ls_image_desc *desc = &image->desc;
    int32_t at[7];
    const sim_reg regs[] = {use->at[0], use->at[1], use->offsets[0], use->offsets[1],
                            use->level, use->at[2], use->offsets[2]};
    for (size_t i = 0; i < LS_COUNT(regs); i++)
        at[i] = (int32_t)ls_sim_values(request->warp, regs[i])[ls_sim_first_lane(lanes)];
    SIM_SAY(hazard, "reaches %s[%lld", use->image.variable->name, (long long)at[0] + at[2]);
    if (image->extras.dimensions > 1)
        SIM_SAY(hazard, ", %lld", (long long)at[1] + at[3]);
    if (image->extras.dimensions > 2)
        SIM_SAY(hazard, ", %lld", (long long)at[5] + at[6]);
    SIM_SAY(hazard, "]");
    if (at[4])
        SIM_SAY(hazard, " at level %d", at[4]);
    SIM_SAY(hazard, ", but the image is %ux%u", desc->width, desc->height);
    if (image->extras.dimensions > 2)
        SIM_SAY(hazard, "x%u", image->extras.depth);
    SIM_SAY(hazard, ", with %u level(s), %u face(s) and %u sample(s)", image->extras.levels,
            ls_image_layers(desc), desc->samples);
    hazard->why = "what a texel outside an image gives, or does, depends on the device";
    hazard->cure = "compare the coordinates with imageSize() or textureSize() first, or clamp them";
}

static void rule_broken(void *self, const sim_warp *warp, const sim_op *op, sim_mask lanes) {
    sim_machine *m = self;
    sim_hazard *hazard = note_lanes(m, RESULTS_UNDEFINED, warp, op, &lanes);
    if (!hazard)
        return;
    uint32_t lane = ls_sim_first_lane(lanes);
    uint64_t operands[3];
    for (size_t i = 0; i < LS_COUNT(operands); i++)
        operands[i] = ls_sim_get(warp, op->in[i], op->width, lane);
    const sim_rule *rule = ls_sim_particular_rule(op->rule, op->width, operands);
    SIM_SAY(hazard,
            rule->opcode == SpvOpUnreachable ? "comes to %s"
            : op->number                     ? "has an undefined result from %s"
                                             : "computes %s, whose result GLSL leaves undefined",
            ls_sim_name_operation(warp, op, rule->spelling, rule->scalar, lane).text);
    bool converts_nan =
        rule->opcode >= SIM_FITS_U &&
        isnan(ls_sim_number(ls_sim_at_width(rule->scalar, op->width), operands[0]).real);
    hazard->why = converts_nan ? "no integer stands for a NaN" : rule->why;
    hazard->cure = converts_nan ? "mend what made the NaN, or test with isnan() first" : rule->cure;
}

static void incomplete_quad(void *self, const sim_warp *warp, const sim_op *op, sim_mask lanes) {
    sim_machine *m = self;
    sim_hazard *hazard = note_lanes(m, RESULTS_UNDEFINED, warp, op, &lanes);
    if (!hazard)
        return;
    SIM_SAY(hazard, "%s, but not all of its 2x2 quad have come here",
            op->kind == SIM_OP_IMAGE ? "samples a texture with mipmaps" : "takes a derivative");
    hazard->why = "a derivative, which also picks the mipmap level, is the difference from a "
                  "neighbouring lane, and one that took another branch has no value to give";
    hazard->cure = op->kind == SIM_OP_IMAGE
                       ? "do it before the branch or the discard, or use textureLod()"
                       : "take it before the branch or the discard, and keep it in a variable";
}

static void extra_vertex(void *self, const sim_warp *warp, const sim_op *op, sim_mask lanes) {
    sim_machine *m = self;
    sim_hazard *hazard = note_lanes(m, RESULTS_UNDEFINED, warp, op, &lanes);
    if (!hazard)
        return;
    SIM_SAY(hazard, "emits more than its max_vertices of %u", m->program->most_vertices);
    hazard->why = "the GPU has set aside room for no more, and mostly drops the rest";
    hazard->cure = "raise max_vertices in the shader's `layout(...) out`";
}

static void barrier_opens(void *self, uint32_t line, sim_arrivals arrivals) {
    sim_machine *m = self;
    if (arrivals.count == m->invocations)
        return;
    sim_hazard *hazard = ls_sim_note_hazard(m, RESULTS_DIVERGENT_BARRIER, line, 0, SIM_ERROR, 1);
    if (!hazard)
        return;
    SIM_SAY(hazard,
            "only %u of %u invocations reach this barrier() together: %s does, and %s does not",
            arrivals.count, m->invocations, ls_sim_name_invocation(m, arrivals.present).text,
            ls_sim_name_invocation(m, arrivals.absent).text);
    hazard->why =
        "it waits for the whole workgroup, so a GPU may hang here, or let them through too soon";
    hazard->cure = "move it out of any `if` or loop that depends on the invocation, and let none "
                   "return before it: guard the work, not the barrier";
}

// For what others write, as far away as that scope or further.
static bool watches_memory(const sim_program *program, const sim_loop *loop, sim_scope scope) {
    for (uint32_t i = program->blocks.items[loop->first_block].first_op;
         i < program->blocks.items[loop->merge_block].first_op; i++) {
        const sim_op *op = &program->ops.items[i];
        if (op->kind == SIM_OP_MEMORY && op->access->pointer.coherence.scope >= scope &&
            (op->access->atomic || op->access->pointer.coherence.scope == SIM_DEVICE))
            return true;
    }
    return false;
}

static const char *cure_for_runaway(const sim_program *program, const sim_loop *loop) {
    return watches_memory(program, loop, SIM_WORKGROUP)
               ? "for a lock, write `while (!done) if (you get it) { work; release it; done = "
                 "true; }`; to wait for other workgroups, end the pass there; else see that its "
                 "condition can become false"
               : "see that its condition can become false, as `i >= 0` never does for a uint; if "
                 "it "
                 "is only long, raise `--model runaway`";
}

// The loop to blame is the one that has turned most: those inside it keep starting again.
static void runaway(void *self, const sim_warp *warp) {
    sim_machine *m = self;
    const uint32_t *turns = warp->file->turns;
    size_t loop = 0;
    for (size_t i = 0; i < m->program->loops.count; i++)
        loop = turns[i] > turns[loop] ? i : loop;
    const sim_loop *endless = &m->program->loops.items[loop];
    bool awaits_the_unrun = m->probe->ends_only && (m->group[0] || m->group[1] || m->group[2]) &&
                            watches_memory(m->program, endless, SIM_DEVICE);
    sim_hazard *hazard = ls_sim_note_hazard(m, RESULTS_RUNAWAY, endless->line, 0,
                                            awaits_the_unrun ? SIM_WARNING : SIM_ERROR, 1);
    if (!hazard)
        return;
    hazard->can_stop_a_driver = !awaits_the_unrun;
    SIM_SAY(hazard, "this loop has not ended after %u turns in %s, so the shader was stopped",
            turns[loop],
            ls_sim_name_invocation(m, ls_sim_who(m, warp, ls_sim_first_lane(warp->active))).text);
    hazard->why =
        "a loop that never ends hangs the GPU; so may one that waits for a lane of its own "
        "warp, or for a later workgroup";
    hazard->cure =
        awaits_the_unrun
            ? "it may only be waiting for a workgroup that --quick leaves out: check a smaller "
              "size without it"
            : cure_for_runaway(m->program, endless);
}

const sim_observer ls_sim_misuse_finder = {
    .on.barrier_opens = barrier_opens,
    .on.index_out_of_bounds = index_out_of_bounds,
    .on.past_buffer = past_buffer,
    .on.outside_image = outside_image,
    .on.rule_broken = rule_broken,
    .on.incomplete_quad = incomplete_quad,
    .on.extra_vertex = extra_vertex,
    .on.runaway = runaway,
};
