// Takes a draw through its stages.
#include "sim/draw/draw.h"

#include <stdlib.h>

// Instances of a small mesh share warps, up to this many vertices at a time.
enum { VERTEX_BATCH = 1 << 16 };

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
    ls_sim_check_invocations(draw, LS_STAGE_VERTEX, distinct * (uint64_t)draw->instances);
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

static bool make_machines(sim_draw *draw, const sim_run *run) {
    for (ls_stage stage = LS_STAGE_VERTEX; stage <= LS_STAGE_FRAGMENT; stage++) {
        sim_machine *m = &draw->machines[stage];
        bool is_fragment = stage == LS_STAGE_FRAGMENT;
        uint32_t lanes = is_fragment ? LS_MAX(run->warp_size, SIM_QUAD) : run->warp_size;
        if (!draw->pipeline->programs[stage].ops.count)
            continue;
        *m = (sim_machine){.program = &draw->pipeline->programs[stage],
                           .probe = run->probe,
                           .error = run->error,
                           .audience = {run->observers},
                           .draw = draw,
                           .run_draw_operation =
                               is_fragment ? ls_sim_interpolate_elsewhere : ls_sim_emit_vertex,
                           .warp_size = lanes,
                           .group_size = {lanes, 1, 1},
                           .invocations = lanes};
        if (!ls_sim_machine_init(m, draw->command->desc.pipeline, &draw->command->arguments))
            return false;
    }
    return true;
}

static void finish(sim_draw *draw) {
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

bool ls_sim_draw(const ls_draw_command *command, const sim_run *run) {
    const ls_probe *probe = run->probe;
    sim_pipeline *pipeline = command->desc.pipeline->object.native;
    sim_draw *draw = malloc(sizeof *draw);
    if (!draw)
        return LS_FAIL_MEMORY(run->error);
    *draw = (sim_draw){command,
                       &command->desc.pipeline->graphics,
                       pipeline,
                       probe,
                       &command->desc.pipeline->extras,
                       .bounds = ls_overlap(command->desc.viewport, command->desc.scissor)};
    draw->counts = run->counts;
    bool has_run = make_machines(draw, run), ok = has_run;
    for (uint32_t i = 0; ok && i < command->series && !draw->has_stopped; i++) {
        bind_object(draw, i);
        if (ls_sim_read_mesh(draw, &command->meshes[command->mesh_of[i]]))
            draw_object(draw);
    }
    if (ok && probe->counts) {
        probe->counts[RESULTS_WAS_DRAWN] = !draw->has_stopped;
        for (size_t fate = 0; fate < RESULTS_FATES; fate++)
            probe->counts[RESULTS_FIRST_FATE + fate] += draw->fates[fate];
    }
    pipeline->has_run_away = false;
    for (sim_machine *m = draw->machines; m <= draw->machines + LS_STAGE_FRAGMENT; m++) {
        ok &= has_run && (!m->program || ls_sim_machine_report(m));
        pipeline->has_run_away |= m->has_run_away;
    }
    finish(draw);
    return ok;
}
