// Runs an AmberScript file for `run`, `test`, `check` and `explain`.
#include "amber/plan/plan.h"
#include "backend/formats.h"
#include "base/output.h"
#include "base/text.h"
#include "cli/lab_job.h"
#include "cli/simulation.h"

#include <string.h>

static bool check_options(const cli_call *call, ls_error *error) {
    static const cli_option of_labs[] = {CLI_SET,   CLI_LOAD,   CLI_SAVE, CLI_SIZE,
                                         CLI_TIME,  CLI_FRAMES, CLI_SEED, CLI_THREADS,
                                         CLI_STAGE, CLI_QUICK,  CLI_WHO,  CLI_ENTRY};
    for (size_t i = 0; i < LS_COUNT(of_labs); i++)
        if (call->options[of_labs[i]])
            return LS_FAIL(error, LS_ERROR_INPUT, "--%s is for labs, not for AmberScript",
                           cli_options[of_labs[i]].name);
    return true;
}

// The RUN that `--pass` names; else the last draw, else the last of all. It may be NULL.
static bool find_subject(const amber_plan *plan, const char *name, const amber_pass **subject) {
    ls_suggestion suggestion = {name};
    for (const amber_pass *pass = plan->passes; pass < plan->passes + plan->script->pass_count;
         pass++) {
        if (name ? strcmp(name, pass->name) == 0 : pass->target || !*subject || !(*subject)->target)
            *subject = pass;
        if (name)
            ls_suggestion_offer(&suggestion, pass->name);
    }
    return *subject || !name ||
           LS_FAIL_SUGGESTING(&suggestion, plan->error, (ls_place){.file = plan->script->path},
                              "there is no pass '%s'", name);
}

static bool ask(cli_lab_job *job, const amber_plan *plan, const amber_pass *subject) {
    const char *output = job->call->options[CLI_OUTPUT];
    size_t count = plan->script->pass_count;
    runner_id target = subject ? subject->target : 0;
    job->questions =
        (runner_questions){.traced_pass = subject ? (size_t)(subject - plan->passes) : 0};
    if (!cli_read_trace(job->call, &job->questions, plan->error))
        return false;
    if (job->purpose != CLI_EXPLAINS)
        return !output ||
               ((target || LS_FAIL_IN(plan->error, plan->script->path,
                                      "-o saves the picture of a draw, and there is none")) &&
                media_image_check_path(output, plan->error) &&
                ls_output_reserve(output, "-o", media_text_kind(output), plan->error));
    if (!cli_ask_about_passes(job, count, job->questions.traced_pass,
                              target ? &plan->resources.images.items[target - 1].desc : NULL,
                              plan->error))
        return false;
    for (size_t i = 0; target && i < count; i++)
        job->questions.of_pass[i].tells_pixels = plan->passes[i].target == target;
    return true;
}

// Integers stay integers.
static ls_format widest_like(ls_format format) {
    ls_format same_kind = ls_format_of_vector(ls_formats[format].scalar, 4);
    return same_kind ? same_kind : LS_FORMAT_RGBA32F;
}

static bool show(const cli_lab_job *job, runner_state *runner, const amber_pass *subject) {
    const char *output = job->call->options[CLI_OUTPUT];
    bool explains = job->purpose == CLI_EXPLAINS;
    runner_id target = subject && (output || explains) ? subject->picture : 0;
    media_image picture = {0};
    if (explains && target && runner->resources->images.items[target - 1].desc.samples > 1 &&
        !job->call->options[CLI_PIXEL])
        target = 0; // the host cannot read it
    bool ok =
        !target || (runner_read_image(runner, target, &picture) &&
                    media_image_convert(&picture, widest_like(picture.format), runner->error));
    ok = ok &&
         (explains ? cli_tell_explanation(job, runner, NULL, &picture, job->questions.traced_pass)
                   : !output || media_image_save(output, &picture, runner->error));
    media_image_finish(&picture);
    return ok;
}

bool cli_run_script(cli_lab_job *job, bool on_simulator, results_run *results, ls_error *error) {
    results->hazards_fail_nothing = job->purpose == CLI_TESTS;
    if (!check_options(job->call, error) || !cli_choose_device(job, on_simulator, error))
        return false;
    results->device = *ls_device_get_info(job->device);
    results->traced = job->call->options[CLI_TRACE];
    amber_plan plan = {&job->script, job->device, error, !cli_judges(job)};
    runner_state runner = {job->device, &plan.resources, results, error};
    const amber_pass *subject = NULL;
    // Many scripts race on purpose, and `test` gives them a driver's verdict.
    bool searches = job->purpose != CLI_TESTS || job->call->options[CLI_SCHEDULES];
    bool ok = amber_make_plan(&plan, results) && find_subject(&plan, job->request.pass, &subject) &&
              ask(job, &plan, subject);
    runner.questions = job->questions;
    ok = ok && runner_run_frame(&runner, &plan.frame, true) &&
         (!searches || runner_search_frame(&runner, &plan.frame, job->budget)) &&
         (job->purpose < CLI_CHECKS || cli_list_script_statements(&plan, results)) &&
         show(job, &runner, subject);
    cli_clear_progress(job->call);
    runner_finish(&runner);
    amber_plan_finish(&plan);
    return ok;
}
