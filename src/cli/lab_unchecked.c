// What `check` and `explain` find out about the limits of their own verdict.
#include "cli/lab_job.h"
#include "gpu/unstable.h"
#include "lab/loose/made_up.h"
#include "sim/statements.h"

#include <string.h>

typedef LS_VECTOR(const ls_shader *) shader_list;

static void add_shader(ls_arena *arena, shader_list *list, const ls_shader *shader) {
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i] == shader)
            return;
    if (shader)
        *LS_XAPPEND(arena, list) = shader;
}

static bool list_statements(const shader_list *list, results_run *results, ls_error *error) {
    results->tells_unreached = true;
    return ls_sim_list_statements(list->items, list->count, &results->findings) ||
           LS_FAIL_MEMORY(error);
}

bool cli_list_statements(const wired_lab *wired, results_run *results) {
    shader_list list = {0};
    for (size_t i = 0; i < wired->passes.count; i++) {
        const wired_pass *pass = wired->passes.items[i];
        for (size_t stage = 0; !pass->shows_stage && stage < LS_COUNT(pass->shaders); stage++)
            if (wire_lists_shader(pass->declared, pass->shaders[stage]))
                add_shader(&results->arena, &list, pass->shaders[stage]);
    }
    return list_statements(&list, results, wired->error);
}

bool cli_list_script_statements(const amber_plan *plan, results_run *results) {
    shader_list list = {0};
    for (size_t i = 0; i < plan->script->pipelines.count; i++)
        for (size_t stage = 0; stage < LS_COUNT(plan->prepared[i].shaders); stage++)
            add_shader(&results->arena, &list, plan->prepared[i].shaders[stage]);
    return list_statements(&list, results, plan->error);
}

static bool is_same_place(ls_place a, ls_place b) {
    return a.line == b.line && (a.file && b.file ? !strcmp(a.file, b.file) : a.file == b.file);
}

static bool has_hazard(const results_findings *findings, const results_hazard *wanted) {
    for (size_t i = 0; i < findings->hazards.count; i++) {
        const results_hazard *hazard = &findings->hazards.items[i];
        if (hazard->kind == wanted->kind && is_same_place(hazard->place, wanted->place) &&
            is_same_place(hazard->other, wanted->other))
            return true;
    }
    return false;
}

static bool is_any_in_doubt(const results_findings *first, const results_findings *other) {
    for (size_t i = 0; i < first->hazards.count; i++)
        if (!first->hazards.items[i].rests_on_made_up_data &&
            !has_hazard(other, &first->hazards.items[i]))
            return true;
    return false;
}

// Other data may make far more work, or an endless loop. A run that is cut short proves nothing.
static void try_other_data(const cli_lab_job *job, const wired_lab *wired,
                           results_findings *first) {
    enum { MORE_WORK = 4, LEAST_WORK = 1 << 22 };
    ls_device *simulator = job->quick_simulator ? job->quick_simulator : job->device;
    ls_probe *probe = ls_device_probe(simulator);
    uint64_t left = MORE_WORK * first->work + LEAST_WORK;
    results_run other = {0};
    lab_rerun again;
    probe->work_left = &left;
    bool is_whole = lab_rerun_init(&again, wired, simulator, &other) &&
                    lab_run_frames(&again.run, (lab_onlooker){.needs_no_counters = true});
    probe->work_left = NULL;
    if (is_whole && is_any_in_doubt(first, &other.findings))
        is_whole = cli_search_orders(job, &again.run);
    for (size_t i = 0; is_whole && i < first->hazards.count; i++)
        first->hazards.items[i].rests_on_made_up_data |=
            !has_hazard(&other.findings, &first->hazards.items[i]);
    lab_run_finish(&again.run);
    results_run_finish(&other);
    *wired->error = (ls_error){0};
}

bool cli_weigh_made_up_data(const cli_lab_job *job, wired_lab *wired, results_run *results) {
    for (loose_data kind = LOOSE_ZEROS; results->made_up.count && kind <= LOOSE_ASCENDING &&
                                        is_any_in_doubt(&results->findings, &(results_findings){0});
         kind++) {
        if (!loose_make_up_data(wired, kind, NULL))
            return false;
        try_other_data(job, wired, &results->findings);
    }
    return true;
}
