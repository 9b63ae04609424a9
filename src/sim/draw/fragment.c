// The fragment shader. Quads wait until they fill a warp, whichever primitives they are of, and are
// merged in the order that they came. A lane outside its primitive runs too, as a helper.
#include "sim/draw/draw.h"

#include <string.h>

static void begin_fragment(const sim_quad *quad, uint32_t corner, sim_fragment *fragment) {
    fragment->shape = &quad->shape;
    fragment->x = quad->x + corner % 2;
    fragment->y = quad->y + corner / 2;
    fragment->coverage = quad->coverage[corner];
    fragment->replaces_depth = false;
    memset(fragment->channels, 0, sizeof fragment->channels);
}

static void take_outputs(const sim_machine *m, uint32_t lane, sim_fragment *fragment) {
    const sim_ports *outputs = &m->program->outputs;
    for (const sim_port *port = outputs->items; port < outputs->items + outputs->count; port++) {
        uint32_t location = port->key / 4, first = ls_sim_values(m->warps, port->reg)[lane];
        if (!port->is_needed)
            continue;
        if (port->key == SIM_BUILT_IN(SpvBuiltInFragDepth)) {
            fragment->replaces_depth = true;
            fragment->depth = ls_sim_real_of(first);
        }
        if (port->key == SIM_BUILT_IN(SpvBuiltInSampleMask))
            fragment->coverage &= first;
        if (location >= LS_MAX_COLOR_TARGETS)
            continue;
        double *color = fragment->colors[port->is_second_color ? LS_MAX_COLOR_TARGETS : location];
        for (uint32_t row = 0, c = port->key % 4; row < port->rows && c < 4; row++, c++) {
            uint32_t word = (uint32_t)ls_sim_take_output(m->warps, port, row, lane);
            color[c] = ls_scalar_is_real(port->scalar)     ? (double)ls_sim_real_of(word)
                       : ls_scalar_is_signed(port->scalar) ? (double)(int32_t)word
                                                           : (double)word;
            fragment->channels[location] |= (uint8_t)(port->is_second_color ? 0 : 1 << c);
        }
    }
}

static void merge(sim_draw *draw, uint32_t lane, sim_fragment *fragment) {
    const sim_machine *m = &draw->machines[LS_STAGE_FRAGMENT];
    const sim_quad *quad = &draw->quads[lane / SIM_QUAD];
    bool was_tested = m->program && m->program->tests_early;
    sim_verdict verdict = quad->verdicts[lane % SIM_QUAD];
    bool was_shaded = m->program && (!was_tested || verdict.passed);
    begin_fragment(quad, lane % SIM_QUAD, fragment);
    SIM_NOTIFY(ls_sim_merge_machine(draw), fragment_arrives, fragment, lane, was_shaded);
    if (was_shaded)
        take_outputs(m, lane, fragment);
    if (was_shaded && (m->warps->helpers >> lane & 1 || !fragment->coverage))
        verdict = (sim_verdict){RESULTS_DISCARDED};
    else if (!was_tested)
        ls_sim_test(draw, fragment, &verdict);
    verdict.passed &= fragment->coverage;
    if (verdict.passed)
        ls_sim_blend(draw, fragment, &verdict);
    draw->counts[LS_COUNTER_SAMPLES_PASSED] += ls_sim_lane_count(verdict.passed);
    draw->fates[verdict.fate]++;
    SIM_NOTIFY(ls_sim_merge_machine(draw), fragment_merged, &verdict);
}

static bool shade(sim_draw *draw, sim_machine *m, uint32_t lanes) {
    sim_warp *warp = ls_sim_begin_lanes(draw, LS_STAGE_FRAGMENT);
    if (!warp)
        return false;
    for (uint32_t lane = 0; lane < lanes; lane++) {
        const sim_quad *quad = &draw->quads[lane / SIM_QUAD];
        uint32_t corner = lane % SIM_QUAD, x = quad->x + corner % 2, y = quad->y + corner / 2;
        ls_sim_identify(m, lane, x, y);
        if (!(m->program->tests_early ? quad->verdicts[corner].passed : quad->coverage[corner]))
            warp->helpers |= ls_sim_bit(lane);
    }
    ls_sim_fill_fragments(draw, warp);
    draw->counts[LS_COUNTER_FRAGMENT_INVOCATIONS] += lanes - ls_sim_lane_count(warp->helpers);
    if (!ls_sim_run_lanes(draw, m, lanes))
        return false;
    ls_sim_check_outputs(m, warp, m->program->first_line, warp->all & ~warp->helpers);
    return true;
}

void ls_sim_flush_fragments(sim_draw *draw) {
    sim_machine *m = &draw->machines[LS_STAGE_FRAGMENT];
    uint32_t lanes = draw->quad_count * SIM_QUAD;
    if (lanes && (!m->program || shade(draw, m, lanes))) {
        sim_fragment fragment = {0};
        for (uint32_t lane = 0; lane < lanes; lane++)
            if (draw->quads[lane / SIM_QUAD].coverage[lane % SIM_QUAD])
                merge(draw, lane, &fragment);
        SIM_NOTIFY(ls_sim_merge_machine(draw), quads_merged, draw->quad_count);
        m->turn++;
    }
    draw->quad_count = 0;
}

static bool passes_early_tests(sim_draw *draw, sim_quad *quad) {
    bool goes_on = false;
    for (uint32_t corner = 0; corner < SIM_QUAD; corner++) {
        sim_fragment fragment;
        begin_fragment(quad, corner, &fragment);
        ls_sim_test(draw, &fragment, &quad->verdicts[corner]);
        goes_on |= quad->verdicts[corner].passed != 0;
    }
    for (uint32_t corner = 0; !goes_on && corner < SIM_QUAD; corner++)
        draw->fates[quad->verdicts[corner].fate] += quad->coverage[corner] != 0;
    if (!goes_on)
        SIM_NOTIFY(ls_sim_merge_machine(draw), quad_rejected, quad);
    return goes_on;
}

void ls_sim_add_quad(sim_draw *draw, const sim_quad *quad) {
    const sim_machine *m = &draw->machines[LS_STAGE_FRAGMENT];
    bool by_sample = draw->pipeline->shades_samples;
    for (uint32_t sample = 0; sample < (by_sample ? draw->state->samples : 1); sample++) {
        sim_quad *waiting = &draw->quads[draw->quad_count];
        uint32_t any = 0;
        *waiting = *quad;
        waiting->sample = sample;
        for (size_t corner = 0; corner < SIM_QUAD; corner++)
            any |= waiting->coverage[corner] &= (uint8_t)(by_sample ? 1U << sample : UINT8_MAX);
        if (!any || (m->program && m->program->tests_early && !passes_early_tests(draw, waiting)))
            continue;
        if (++draw->quad_count * SIM_QUAD >= m->warp_size)
            ls_sim_flush_fragments(draw);
    }
}
