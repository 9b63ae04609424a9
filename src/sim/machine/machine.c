// What stops a machine: a failure, a lack of memory, or more work than it may do.
#include "sim/machine/machine.h"

enum { WORK_BEFORE_FORECAST = 1 << 26 };

void ls_sim_fail(sim_machine *m) {
    m->has_stopped = m->has_failed = true;
}

void ls_sim_fail_memory(sim_machine *m) {
    (void)LS_FAIL(m->error, LS_ERROR_OUT_OF_MEMORY, "%s: the simulator ran out of memory",
                  m->label);
    ls_error_hint(m->error, "%s", LS_SIM_TOO_LARGE);
    m->is_out_of_memory = true;
    ls_sim_fail(m);
}

void *ls_sim_allocate(sim_machine *m, size_t count, size_t size) {
    void *memory = ls_arena_try_alloc(&m->arena, count, size);
    return SIM_HAD_MEMORY(m, memory) ? memory : NULL;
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
    m->next_report = m->work + SIM_WORK_BETWEEN_REPORTS;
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
