// Follows single lanes from line to line, and notes what they read, write and decide.
#include "sim/machine/addresses.h"
#include "sim/observe/record/record.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

typedef struct tracer {
    sim_machine *m;
    sim_mask *traced; // by resident warp
    sim_trace traces[LS_MAX_WARP_SIZE];
} tracer;

static sim_mask *traced_in(const tracer *self, const sim_warp *warp) {
    return &self->traced[ls_sim_resident_warp(self->m, warp)];
}

// NULL once there are too many.
static sim_visit *visit_at(tracer *self, uint64_t lane, uint32_t line) {
    sim_trace *trace = &self->traces[lane];
    if (line != trace->line || trace->starts_new_visit) {
        trace->line = line;
        trace->has_tested = trace->starts_new_visit = false;
        if (trace->made++ < RESULTS_REMARK_LIMIT && !LS_PUSH(&trace->visits, (sim_visit){line}))
            ls_sim_fail_memory(self->m);
    }
    return trace->made && trace->made == trace->visits.count ? &trace->visits.items[trace->made - 1]
                                                             : NULL;
}

LS_PRINTF(4)
static void note(tracer *self, uint64_t lane, uint32_t line, const char *format, ...) {
    sim_visit *visit = visit_at(self, lane, line);
    if (!visit)
        return;
    SIM_WRITE_ON(visit->text, "%s", visit->text[0] ? "; " : "");
    size_t used = strlen(visit->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(visit->text + used, sizeof visit->text - used, format, arguments);
    va_end(arguments);
}

// Reads of local variables are left out: the trace has already shown what they were set to.
static void trace_access(tracer *self, const sim_warp *warp, const sim_op *op, uint64_t lane) {
    const sim_machine *m = self->m;
    const sim_access *access = op->access;
    const sim_pointer *pointer = &access->pointer;
    const sim_variable *variable = pointer->variable;
    uint32_t moved = ls_sim_values(warp, pointer->moved)[lane];
    if (variable->space == SIM_LOCAL && (!access->writes || !ls_sim_is_named(variable)))
        return;
    sim_mask left = ls_sim_bit(lane), lanes = 0;
    const sim_region *region =
        variable->binding_count ? ls_sim_next_region(m, warp, pointer, &left, &lanes) : NULL;
    uint32_t offset = pointer->offset + moved;
    if (variable->is_by_address) {
        sim_destination to = ls_sim_follow_address(m, warp, access, lane);
        moved = to.fault > SIM_ADDRESS_MISALIGNED ? SIM_NOWHERE : moved;
        region = to.region;
        offset = (uint32_t)to.offset;
    }
    if (moved == SIM_NOWHERE) {
        note(self, lane, op->line, "out of bounds");
        return;
    }
    sim_text name = ls_sim_name_element(m, variable, region, offset, pointer->depth);
    sim_part old = access->parts[0];
    old.reg = op->out;
    note(self, lane, op->line, "%s %s %s%s", name.text,
         access->atomic   ? "was"
         : access->writes ? "="
                          : "is",
         ls_sim_name_value(warp, access->atomic ? &old : access->parts, access->part_count, lane)
             .text,
         warp->states[access->atomic ? op->out : access->parts[0].reg].unset >> lane & 1
             ? " (unset)"
             : "");
}

static void trace_lane(tracer *self, const sim_warp *warp, const sim_op *op, uint64_t lane) {
    sim_trace *trace = &self->traces[lane];
    switch (op->kind) {
    case SIM_OP_JUMP: // back to the top of a loop, which may be all on one line
        trace->starts_new_visit |=
            trace->has_tested &&
            self->m->program->blocks.items[op->number].first_op < warp->next_op;
        break;
    case SIM_OP_LOCAL:
    case SIM_OP_MEMORY: trace_access(self, warp, op, lane); break;
    case SIM_OP_BRANCH:
        note(self, lane, op->line, "%s", ls_sim_values(warp, op->in[0])[lane] ? "true" : "false");
        trace->has_tested = true;
        break;
    case SIM_OP_SWITCH:
        note(self, lane, op->line, "switch on %s",
             ls_sim_name_scalar(ls_sim_at_width(LS_SCALAR_I32, op->width),
                                ls_sim_get(warp, op->in[0], op->width, lane))
                 .text);
        break;
    case SIM_OP_BARRIER: note(self, lane, op->line, "waits for its workgroup"); break;
    case SIM_OP_DISCARD: note(self, lane, op->line, "discarded"); break;
    case SIM_OP_COMPUTE:
    case SIM_OP_FENCE:
    case SIM_OP_WARP_BARRIER:
    case SIM_OP_PRINT: visit_at(self, lane, op->line); break;
    default: break;
    }
}

static void operation_ran(void *state, const sim_warp *warp, const sim_op *op) {
    tracer *self = state;
    SIM_FOR_EACH_LANE (lane, *traced_in(self, warp) & warp->active)
        trace_lane(self, warp, op, lane);
}

static void image_request(void *state, const sim_request *request) {
    tracer *self = state;
    const sim_image_use *use = request->op->image;
    sim_part parts[4];
    ls_sim_texel_parts(request, parts);
    SIM_FOR_EACH_LANE (
        lane, use->verb == SIM_LOCATE ? 0 : request->lanes & *traced_in(self, request->warp))
        note(self, lane, request->op->line, "%s %s %s",
             use->verb < SIM_READ ? use->image.variable->name
                                  : ls_sim_name_element(self->m, use->image.variable,
                                                        request->region, request->offsets[lane], 0)
                                        .text,
             use->verb == SIM_WRITE ? "=" : "gives",
             ls_sim_name_value(request->warp, parts, use->has_reference ? 1 : 4, lane).text);
}

// The invocation or the vertex of --trace, or each fragment whose pixel's history is kept.
static void workgroup_begins(void *state, uint32_t turn) {
    tracer *self = state;
    const sim_machine *m = self->m;
    (void)turn;
    for (const sim_warp *warp = m->warps; warp < m->warps + m->warp_count; warp++) {
        *traced_in(self, warp) = 0;
        SIM_FOR_EACH_LANE (lane, warp->all & ~warp->helpers) {
            uint32_t id[3];
            ls_sim_global_id(m, ls_sim_who(m, warp, lane), id);
            if (m->program->stage == LS_STAGE_FRAGMENT
                    ? ls_sim_keeps_history(&m->probe->pixels, id[0], id[1])
                    : memcmp(id, m->probe->traced, sizeof id) == 0)
                *traced_in(self, warp) |= ls_sim_bit(lane);
        }
    }
}

sim_trace *ls_sim_trace_of(const sim_machine *m, uint64_t lane) {
    return &((tracer *)ls_sim_observer_state(m, &ls_sim_lane_tracer))->traces[lane];
}

void ls_sim_restart_trace(sim_trace *trace) {
    *trace = (sim_trace){{trace->visits.items, 0, trace->visits.capacity}};
}

static bool start(void *state, sim_machine *m) {
    tracer *self = state;
    ls_stage stage = m->program->stage;
    if (stage == LS_STAGE_FRAGMENT ? ls_sim_keeps_any_history(&m->probe->pixels)
                                   : m->probe->traces && stage != LS_STAGE_GEOMETRY)
        self->traced =
            ls_sim_allocate(m, (size_t)m->seat_count * m->warp_count, sizeof *self->traced);
    return self->traced;
}

// A fragment's trace has gone into its pixel's history.
static void report(void *state) {
    const tracer *self = state;
    sim_machine *m = self->m;
    results_findings *findings = m->probe->findings;
    for (size_t lane = 0; m->program->stage != LS_STAGE_FRAGMENT && lane < m->warp_size; lane++) {
        const sim_trace *trace = &self->traces[lane];
        for (size_t i = 0; i < trace->visits.count; i++) {
            const sim_visit *visit = &trace->visits.items[i];
            results_remark kept = {m->probe->pass, m->program->lines.items[visit->line],
                                   .text = visit->text};
            memcpy(kept.invocation, m->probe->traced, sizeof kept.invocation);
            if (!results_add_remark(findings, RESULTS_TRACE, kept))
                ls_sim_fail_memory(m);
        }
        findings->omitted[RESULTS_TRACE] += trace->made - trace->visits.count;
    }
}

static void finish(void *self) {
    for (size_t lane = 0; lane < LS_MAX_WARP_SIZE; lane++)
        free(((tracer *)self)->traces[lane].visits.items);
}

const sim_observer ls_sim_lane_tracer = {
    .size = sizeof(tracer),
    .start = start,
    .report = report,
    .finish = finish,
    .on.workgroup_begins = workgroup_begins,
    .on.operation_ran = operation_ran,
    .on.image_request = image_request,
};
