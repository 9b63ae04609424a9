// A machine's life: setting up its observers, its progress, and handing over what they found.
#include "sim/observers.h"
#include "sim/order.h"
#include "sim/recorder.h"

#include <stdlib.h>
#include <string.h>

enum { WORK_BETWEEN_REPORTS = 1 << 20, WORK_BEFORE_FORECAST = 1 << 26 };

// A budget also pays for setting a machine up, and for the stages between a draw's shaders.
enum { WORK_OF_STARTING = 1 << 10, WEIGHT_OF_A_DRAW = 4 };

void ls_sim_fail(sim_machine *m) {
    m->has_stopped = m->has_failed = true;
}

void ls_sim_fail_memory(sim_machine *m) {
    (void)LS_FAIL(m->error, LS_ERROR_OUT_OF_MEMORY, "%s: the simulator ran out of memory",
                  m->label);
    ls_error_hint(m->error, "%s", LS_SIM_TOO_LARGE);
    ls_sim_fail(m);
}

static void *allocate(sim_machine *m, ls_arena *arena, size_t count, size_t size) {
    void *memory = ls_arena_try_alloc(arena, count, size);
    if (!memory)
        ls_sim_fail_memory(m);
    return memory;
}

void *ls_sim_allocate(sim_machine *m, size_t count, size_t size) {
    return allocate(m, &m->arena, count, size);
}

void *ls_sim_lasting(sim_machine *m, size_t count, size_t size) {
    return allocate(m, &m->probe->findings->arena, count, size);
}

const char *ls_sim_lasting_text(sim_machine *m, const char *text) {
    size_t size = strlen(text) + 1;
    char *copy = ls_sim_lasting(m, size, 1);
    return copy ? memcpy(copy, text, size) : "";
}

ls_place ls_sim_lasting_place(sim_machine *m, uint32_t line) {
    ls_place place = m->program->lines.items[line];
    if (!results_keep_place(m->probe->findings, &place))
        ls_sim_fail_memory(m);
    return place;
}

// A draw's work is too uneven to forecast: one triangle may cover the screen.
void ls_sim_report_progress(sim_machine *m) {
    const ls_probe *probe = m->probe;
    double limit = (double)ls_sim_work_limit(m, LS_MODEL_WORK);
    uint64_t sample = WORK_BEFORE_FORECAST;
    if (probe->work_left) {
        limit = LS_MIN(limit, (double)*probe->work_left);
        sample = LS_MIN(sample, *probe->work_left / 32);
    }
    bool forecasts = !m->draw && m->work_before_group > sample;
    double work = forecasts ? (double)m->work_before_group / m->done : (double)m->work;
    m->next_report = m->work + WORK_BETWEEN_REPORTS;
    if (work > limit) {
        (void)LS_FAIL(m->error, LS_ERROR_UNSUPPORTED,
                      "%s: this would take %s %.2g warp instructions, past the simulator's "
                      "limit of %.2g",
                      m->label, forecasts ? "about" : "over", work, limit);
        ls_error_hint(m->error, "%s", LS_SIM_TOO_LARGE);
        ls_sim_fail(m);
    } else if (probe->progress && !probe->progress(m->label, m->done, probe->user)) {
        (void)LS_FAIL(m->error, LS_ERROR_UNSUPPORTED, "%s: cancelled", m->label);
        ls_sim_fail(m);
    }
}

static bool make_warps(sim_machine *m) {
    m->warp_count = (uint32_t)ls_ceil_div(m->invocations, m->warp_size);
    m->warps = ls_sim_allocate(m, m->warp_count, sizeof *m->warps);
    uint32_t lanes = m->warp_count * m->warp_size;
    for (size_t axis = 0; axis < 3; axis++)
        m->local_ids[axis] = ls_sim_allocate(m, lanes, sizeof(uint32_t));
    for (uint32_t lane = 0, id[3]; !m->has_stopped && lane < lanes; lane++) {
        ls_sim_local_id(m, lane, id);
        for (size_t axis = 0; axis < 3; axis++)
            m->local_ids[axis][lane] = id[axis];
    }
    return !m->has_stopped;
}

bool ls_sim_machine_init(sim_machine *m, const ls_pipeline *pipeline,
                         const ls_bound_arguments *arguments) {
    m->label = pipeline->object.label;
    m->next_report = WORK_BETWEEN_REPORTS;
    if (m->probe->work_left)
        m->next_report = LS_MIN(m->next_report, *m->probe->work_left + 1);
    return make_warps(m) && ls_sim_bind_regions(m, pipeline, arguments) && ls_sim_order_init(m) &&
           ls_sim_races_init(m) && ls_sim_debug_init(m) &&
           (!m->probe->counts || ls_sim_costs_init(m)) &&
           (!ls_sim_is_recorded(m) || ls_sim_recorder_init(m));
}

bool ls_sim_hand_over(sim_machine *m) {
    if (m->recorder)
        ls_sim_hand_over_recording(m);
    return !m->has_failed && ((ls_sim_hand_over_hazards(m) && ls_sim_hand_over_remarks(m) &&
                               (!m->costs || ls_sim_hand_over_costs(m))) ||
                              LS_FAIL_MEMORY(m->error));
}

void ls_sim_machine_finish(sim_machine *m) {
    uint64_t *left = m->probe ? m->probe->work_left : NULL;
    if (left)
        *left -= LS_MIN(*left, m->work * (m->draw ? WEIGHT_OF_A_DRAW : 1) + WORK_OF_STARTING);
    ls_sim_recorder_finish(m);
    ls_sim_debug_finish(m);
    ls_sim_races_finish(m);
    ls_sim_order_finish(m);
    for (size_t lane = 0; lane < LS_MAX_WARP_SIZE; lane++)
        free(m->traces[lane].visits.items);
    free(m->identities.items);
    free(m->hazards.items);
    ls_arena_finish(&m->arena);
}
