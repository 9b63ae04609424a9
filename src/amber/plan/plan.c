#include "amber/plan/plan.h"

#include "gpu/unstable.h"

#include <string.h>

void amber_add_step(amber_plan *plan, runner_step step) {
    step.place = plan->place;
    *LS_XAPPEND(&plan->arena, &plan->frame.steps) = step;
}

static bool check_requirements(const amber_plan *plan) {
    for (size_t i = 0; i < plan->script->requirements.count; i++) {
        const amber_named *requirement = &plan->script->requirements.items[i];
        if (ls_device_offers(plan->device, requirement->name))
            continue;
        ls_error_set(plan->error, LS_ERROR_UNSUPPORTED, requirement->place,
                     "the device '%s' does not offer %s", ls_device_get_info(plan->device)->name,
                     requirement->name);
        return false;
    }
    return true;
}

// A pipeline's later RUNs are NAME.2, NAME.3 and so on.
static void list_passes(amber_plan *plan, results_run *results) {
    const amber_script *script = plan->script;
    size_t *runs = ls_xalloc(&plan->arena, script->pipelines.count + 1, sizeof *runs);
    plan->passes = ls_xalloc(&plan->arena, script->pass_count + 1, sizeof *plan->passes);
    for (size_t i = 0; i < script->commands.count; i++) {
        const amber_command *command = &script->commands.items[i];
        const amber_pipeline *pipeline = command->pipeline;
        if (command->action > AMBER_DRAW_ARRAY)
            continue;
        size_t run = ++runs[pipeline->named.index];
        const char *name = run > 1
                               ? ls_xasprintf(&results->arena, "%s.%zu", pipeline->named.name, run)
                               : ls_xstrdup(&results->arena, pipeline->named.name);
        plan->passes[command->pass] = (amber_pass){name, pipeline};
        *LS_XAPPEND(&results->arena, &results->passes) =
            (results_pass){name, !pipeline->is_compute, pipeline->stages[LS_STAGE_GEOMETRY].shader};
    }
}

// Findings keep the first text that they meet for a file, and a shader knows only its own part.
static bool list_sources(amber_plan *plan, results_findings *findings) {
    const amber_script *script = plan->script;
    bool ok = results_keep_place(findings, &(ls_place){script->path, .text = script->text});
    for (size_t i = 0; ok && i < script->shaders.count; i++)
        ok = results_keep_place(findings, &(ls_place){plan->modules[i].place.file,
                                                      .text = plan->modules[i].place.text});
    return ok || LS_FAIL_MEMORY(plan->error);
}

static bool plan_expectation(amber_plan *plan, const amber_expectation *expectation) {
    runner_check *check = LS_XNEW(&plan->arena, runner_check);
    if (!amber_make_check(expectation, plan->place, check, plan->error))
        return false;
    check->got.resource = amber_use_as_buffer(plan, expectation->buffer);
    if (expectation->other)
        check->want.resource = amber_use_as_buffer(plan, expectation->other);
    if (!plan->skips_checks)
        amber_add_step(plan, (runner_step){RUNNER_STEP_EXPECT, .check = check});
    return true;
}

static void plan_copy(amber_plan *plan, const amber_buffer *from, const amber_buffer *to) {
    runner_id source = amber_use_as_buffer(plan, from), destination = amber_use_as_buffer(plan, to);
    amber_add_step(plan, (runner_step){RUNNER_STEP_COPY, .from = source, .to = destination});
    amber_note_write(plan, to, 0);
}

static bool plan_command(amber_plan *plan, const amber_command *command) {
    amber_prepared *prepared =
        &plan->prepared[command->pipeline ? command->pipeline->named.index : 0];
    plan->place = command->place;
    switch (command->action) {
    case AMBER_CLEAR: return amber_plan_clear(plan, command->pipeline);
    case AMBER_CLEAR_COLOR:
        memcpy(prepared->clear_color, command->clear, sizeof command->clear);
        break;
    case AMBER_CLEAR_DEPTH: prepared->clear_depth[0] = command->clear[0]; break;
    case AMBER_CLEAR_STENCIL: prepared->clear_depth[1] = command->clear[0]; break;
    case AMBER_COPY: plan_copy(plan, command->copy.from, command->copy.to); break;
    case AMBER_EXPECT: return plan_expectation(plan, command->expectation);
    default: return amber_plan_run(plan, command);
    }
    return true;
}

static bool plan_commands(amber_plan *plan) {
    const amber_command *next = plan->script->commands.items;
    for (size_t left = plan->script->commands.count; left;) {
        bool repeats = next->action == AMBER_REPEAT;
        size_t length = repeats ? next->repeat.length : 1, times = repeats ? next->repeat.times : 1;
        next += repeats;
        for (size_t i = 0; i < length * times; i++)
            if (!plan_command(plan, &next[i % length]))
                return false;
        next += length;
        left -= length + repeats;
    }
    return true;
}

bool amber_make_plan(amber_plan *plan, results_run *results) {
    const amber_script *script = plan->script;
    ls_arena *arena = &plan->arena;
    plan->modules = ls_xalloc(arena, script->shaders.count + 1, sizeof *plan->modules);
    plan->prepared = ls_xalloc(arena, script->pipelines.count + 1, sizeof *plan->prepared);
    bool ok = check_requirements(plan) && amber_declare_buffers(plan);
    for (size_t i = 0; ok && i < script->pipelines.count; i++)
        ok = amber_prepare_pipeline(plan, script->pipelines.items[i]);
    for (size_t i = 0; i < script->samplers.count; i++) {
        const amber_sampler *sampler = script->samplers.items[i];
        *LS_XAPPEND(arena, &plan->resources.samplers) =
            (runner_sampler_resource){{sampler->named.name}, &sampler->state, sampler->named.place};
    }
    list_passes(plan, results);
    return ok && list_sources(plan, &results->findings) && plan_commands(plan);
}

void amber_plan_finish(amber_plan *plan) {
    for (size_t i = 0; plan->prepared && i < plan->script->pipelines.count; i++)
        for (size_t stage = 0; stage <= LS_STAGE_COMPUTE; stage++)
            ls_shader_destroy(plan->prepared[i].shaders[stage]);
    ls_arena_finish(&plan->arena);
}
