// Traces a pixel's NaN to the operation that made it. hazards/origins.h does that within a shader,
// but this must follow it from stage to stage, and through buffers and images into later passes. A
// NaN has bits to spare, so each new one is given the number of its origin there. This is the one
// observer that writes to a register: only when pixels are explained, and only those bits, which
// Vulkan leaves to the device.
#include "sim/observe/hazards/origins.h"
#include "sim/observe/record/record.h"

#include <math.h>
#include <string.h>

enum { TAG = 0x7FD50000, NUMBER = 0xFFFF, WIDER_BY = 29 }; // a double's fraction is 29 bits longer

typedef struct nan_tracer {
    sim_machine *m;
    uint32_t *example_of_line; // the latest made there, in the recording, from 1
} nan_tracer;

static bool is_nan(uint64_t bits, bool is_wide) {
    return is_wide ? (bits & INT64_MAX) > (uint64_t)0x7FF << 52 : (bits & INT32_MAX) > 0xFFU << 23;
}

static uint32_t narrowed(uint64_t nan, bool is_wide) {
    return is_wide ? 0xFFU << 23 | ((uint32_t)(nan >> WIDER_BY) & 0x7FFFFF) : (uint32_t)nan;
}

static uint64_t widened(uint32_t nan, bool is_wide) {
    return is_wide ? (uint64_t)0x7FF << 52 | (uint64_t)(nan & 0x7FFFFF) << WIDER_BY : nan;
}

// There are too few numbers for all, so most lanes share one example of their line.
static uint32_t note_origin(const nan_tracer *self, const sim_warp *warp, const sim_op *op,
                            uint64_t lane) {
    sim_machine *m = self->m;
    results_recording *recording = &m->probe->findings->recording;
    uint32_t *example = &self->example_of_line[op->line], id[3];
    ls_sim_global_id(m, ls_sim_who(m, warp, lane), id);
    bool is_own = m->program->stage == LS_STAGE_FRAGMENT
                      ? ls_sim_keeps_history(&m->probe->pixels, id[0], id[1])
                      : recording->nans.count < NUMBER / 8;
    if ((*example && !is_own) || recording->nans.count == NUMBER)
        return *example;
    char what[1024];
    snprintf(what, sizeof what, "%s%s computes %s%s", is_own ? "" : "for example ",
             ls_sim_name_invocation(m, ls_sim_who(m, warp, lane)).text,
             ls_sim_name_operation(warp, op, ls_sim_spelling(op), LS_SCALAR_F32, lane).text,
             ls_sim_normalizes(op) ? ", as normalize() does when it is given a zero vector" : "");
    results_nan origin = {ls_sim_keep_place(m, op->line), ls_sim_keep_text(m, what)};
    uint32_t number = SIM_APPEND(m, &recording->nans, origin) ? (uint32_t)recording->nans.count : 0;
    *example = is_own ? *example : number;
    return number;
}

static void operation_ran(void *self, const sim_warp *warp, const sim_op *op) {
    if (op->kind != SIM_OP_COMPUTE || !op->is_real || op->width == SIM_16)
        return;
    sim_machine *m = ((nan_tracer *)self)->m;
    const uint32_t *results = ls_sim_values(warp, op->out);
    bool is_wide = op->width == SIM_64, may_have_any = is_wide;
    for (size_t lane = 0; lane < m->warp_size; lane++)
        may_have_any |= is_nan(results[lane], false);
    SIM_FOR_EACH_LANE (lane, may_have_any ? warp->active & ~warp->helpers : 0) {
        if (!is_nan(ls_sim_get(warp, op->out, op->width, lane), is_wide))
            continue;
        uint32_t nan = 0;
        for (size_t i = LS_COUNT(op->in); i-- > 0;) {
            uint64_t bits = ls_sim_get(warp, op->in[i], op->width, lane);
            nan = is_nan(bits, is_wide) ? narrowed(bits, is_wide) : nan;
        }
        nan = nan ? nan : TAG | note_origin(self, warp, op, lane);
        ls_sim_set(&m->warps[warp->index], op->out, op->width, lane, widened(nan, is_wide));
    }
}

results_nan ls_sim_nan_origin(const sim_machine *m, uint32_t bits) {
    const results_recording *recording = &m->probe->findings->recording;
    uint32_t number = (bits & INT32_MAX) - TAG;
    if (number && number <= recording->nans.count)
        return recording->nans.items[number - 1];
    if (m->program->has_halves && is_nan(bits, false))
        return (results_nan){
            .what = "it may have come through a half, which has too few bits to carry its origin"};
    return (results_nan){
        .what = is_nan(bits, false)
                    ? "no arithmetic made it: it was in a constant, the mesh, a buffer or an "
                      "image, or an infinity was interpolated or differentiated"
                    : NULL};
}

static bool start(void *state, sim_machine *m) {
    nan_tracer *self = state;
    if (m->probe->follows_nans)
        self->example_of_line = ls_sim_allocate(m, m->program->lines.count, sizeof(uint32_t));
    return m->probe->follows_nans;
}

const sim_observer ls_sim_nan_tracer = {
    .size = sizeof(nan_tracer),
    .start = start,
    .on.operation_ran = operation_ran,
};
