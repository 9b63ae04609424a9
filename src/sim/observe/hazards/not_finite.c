// Blames the line that made a NaN or an infinity, once that reaches an output. One that came with
// the data or is written as a constant has no origin here, and so no blame.
//
// Following values takes a look at every operation. So the observer that does it joins a machine
// only when the other one has seen the first such value made.
#include "sim/observe/hazards/origins.h"

#include <math.h>
#include <stdlib.h>

typedef sim_blame_row row;

extern const sim_observer ls_sim_nan_follower;

// The lanes that hold such a value in the register. One that a shader turns into an integer's bits
// is no longer meant as a number, unless it is a half: those are stored so for want of the type.
static sim_mask guilty_lanes(const sim_origins *origins, const row *rows, const sim_warp *warp,
                             sim_reg reg, ls_scalar scalar, sim_mask lanes) {
    sim_width width = ls_sim_width_of(ls_scalar_size(scalar));
    bool is_real = scalar == ls_sim_at_width(LS_SCALAR_F32, width);
    sim_mask guilty = 0;
    SIM_FOR_EACH_LANE (lane, rows[reg].blamed & lanes & ~warp->helpers) {
        const sim_op *op = ls_sim_first_origin(origins, rows[reg].lanes[lane].origins[0])->op;
        if (is_real ? !isfinite(ls_sim_real_at(warp, reg, width, lane)) : op->width == SIM_16)
            guilty |= ls_sim_bit(lane);
    }
    return guilty;
}

// Where a value leaves the shader: `offset` is in bytes, and `line` is 0 if no one line does it.
typedef struct way_out {
    const sim_variable *variable;
    const sim_region *region;
    uint32_t offset, line;
} way_out;

static void accuse(const sim_origins *origins, sim_blame blame, way_out out) {
    sim_machine *m = origins->m;
    for (size_t i = 0; i < LS_COUNT(blame.origins) && blame.origins[i]; i++) {
        uint32_t line = ls_sim_first_origin(origins, blame.origins[i])->op->line;
        sim_hazard *hazard =
            ls_sim_note_hazard(m, RESULTS_NAN_OR_INFINITY, line, 0, SIM_WARNING, 1);
        if (!hazard)
            continue;
        ls_sim_tell_origin(origins, blame.origins[i], hazard);
        SIM_SAY(hazard, ", and it reaches %s",
                out.variable->space == SIM_IMAGE
                    ? out.variable->name
                    : ls_sim_name_element(m, out.variable, out.region, out.offset, SIM_ALL_THE_WAY)
                          .text);
        if (out.line && out.line != line)
            SIM_SAY(hazard, " on %s", ls_sim_name_line(m, out.line, line).text);
    }
}

static void check_outputs(sim_origins *origins, const row *rows, const sim_warp *warp,
                          sim_mask lanes) {
    const sim_ports *outputs = &origins->m->program->outputs;
    for (const sim_port *port = outputs->items; port < outputs->items + outputs->count; port++)
        for (uint32_t word = 0; port->is_needed && word < ls_sim_port_words(port); word++) {
            sim_reg reg = port->reg + word;
            SIM_FOR_EACH_LANE (lane, guilty_lanes(origins, rows, warp, reg, port->scalar, lanes))
                accuse(origins, rows[reg].lanes[lane],
                       (way_out){port->variable, .offset = port->offset + 4 * word});
        }
}

static void operation_ran(void *self, const sim_warp *warp, const sim_op *op) {
    sim_origins *origins = self;
    row *rows = ls_sim_blame_rows(origins, warp);
    if (!rows)
        return;
    ls_sim_follow_origins(origins, rows, warp, op);
    if (origins->m->program->stage == LS_STAGE_GEOMETRY
            ? op->kind == SIM_OP_EMIT && op->number == SpvOpEmitVertex
            : op->kind == SIM_OP_END)
        check_outputs(origins, rows, warp, warp->active);
}

static void memory_request(void *self, const sim_request *request) {
    sim_origins *origins = self;
    const sim_access *access = request->op->access;
    const sim_variable *variable = request->pointer->variable;
    row *rows = ls_sim_blame_rows(origins, request->warp);
    for (uint32_t i = 0; rows && i < access->part_count; i++) {
        const sim_part *part = &access->parts[i];
        if (variable->space == SIM_SHARED)
            ls_sim_follow_shared(origins, rows, request, part);
        else if (access->writes)
            SIM_FOR_EACH_LANE (lane, guilty_lanes(origins, rows, request->warp, part->reg,
                                                  part->scalar, request->lanes))
                accuse(origins, rows[part->reg].lanes[lane],
                       (way_out){variable, request->region, request->offsets[lane] + part->offset,
                                 request->op->line});
        else if (!access->atomic)
            rows[part->reg].blamed &= ~request->lanes;
    }
}

static void image_request(void *self, const sim_request *request) {
    sim_origins *origins = self;
    row *rows =
        request->op->image->verb == SIM_WRITE ? ls_sim_blame_rows(origins, request->warp) : NULL;
    if (!rows)
        return;
    sim_part parts[4];
    ls_sim_texel_parts(request, parts);
    for (size_t i = 0; i < ls_formats[request->region->image->desc.format].channels; i++)
        SIM_FOR_EACH_LANE (lane, guilty_lanes(origins, rows, request->warp, parts[i].reg,
                                              parts[i].scalar, request->lanes))
            accuse(origins, rows[parts[i].reg].lanes[lane],
                   (way_out){request->op->image->image.variable, .line = request->op->line});
}

static void workgroup_begins(void *self, uint32_t turn) {
    (void)turn;
    ls_sim_clear_blame(self);
}

static void not_finite(void *self, const sim_warp *warp, const sim_op *op) {
    (void)warp, (void)op;
    sim_origins *origins = self;
    sim_machine *m = origins->m;
    if (origins->tables)
        return;
    origins->tables =
        ls_sim_allocate(m, (size_t)m->seat_count * (m->warp_count + 1), sizeof(row *));
    if (origins->tables)
        ls_sim_join(m, &ls_sim_nan_follower, self);
}

static bool stay_out(void *self, sim_machine *m) {
    (void)self, (void)m;
    return false;
}

static void finish(void *self) {
    free(((sim_origins *)self)->made.items);
}

const sim_observer ls_sim_nan_finder = {
    .size = sizeof(sim_origins),
    .finish = finish,
    .on.not_finite = not_finite,
};

const sim_observer ls_sim_nan_follower = {
    .start = stay_out,
    .on.workgroup_begins = workgroup_begins,
    .on.operation_ran = operation_ran,
    .on.memory_request = memory_request,
    .on.image_request = image_request,
};
