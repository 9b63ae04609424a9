// What `check` and `explain` find out about the limits of their own verdict.
#include "cli/lab_job.h"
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
        const lab_names *given = &pass->declared->shaders;
        for (size_t stage = 0; !pass->shows_stage && stage < LS_COUNT(pass->shaders); stage++)
            for (size_t k = 0; pass->shaders[stage] && k < given->count; k++)
                if (strcmp(pass->shaders[stage]->path, given->items[k].text) == 0)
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
