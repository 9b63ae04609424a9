// lockstep test
#include "base/folders.h"
#include "base/output.h"
#include "base/text.h"
#include "cli/lab_job.h"
#include "cli/watchdog.h"
#include "lab/search.h"
#include "report/findings.h"
#include "report/kinds.h"
#include "report/run.h"

#include <string.h>

typedef struct tester {
    cli_lab_job job;
    report_runs runs;
    bool several;
} tester;

static results_run *add_run(tester *state, const char *name) {
    results_run *results = LS_XNEW(&state->job.call->arena, results_run);
    results->name = name;
    *LS_XAPPEND(&state->job.call->arena, &state->runs) = results;
    return results;
}

// Shown as each lab ends, since a folder of them takes a while.
static void show(const tester *state, const results_run *results) {
    bool alone_and_broken = !state->several && results->error.status != LS_OK;
    if (state->several && results_outcome_of(results) == RESULTS_OUTCOME_BROKEN)
        ls_error_print(&results->error, stderr);
    if (state->job.call->options[CLI_JSON] || alone_and_broken)
        return;
    FILE *to = cli_prints_a_buffer(&state->job) ? stderr : stdout;
    report_prints(results, to);
    report_run_verdict(results, !state->several, to);
    report_answers(results, to);
    fflush(stdout);
    if (results_count_hazards(results, true) || results_count_hazards(results, false))
        report_hazards(results, stderr);
}

// The value that the parameter will have, or NULL if that takes the lab's other parameters to tell.
static const char *spell_setting(const cli_lab_job *job, const lab_setting *setting) {
    for (size_t i = job->request.sets.count; i-- > 0;)
        if (strcmp(job->request.sets.items[i].name, setting->name.text) == 0)
            return job->request.sets.items[i].value;
    ls_number number;
    return lab_value_length(&setting->value, &(lab_scope){0}) == 1 &&
                   lab_evaluate(&setting->value, &(lab_scope){0}, &number)
               ? ls_xstrdup(&job->call->arena, ls_number_format(LS_F64, number).text)
               : NULL;
}

static const char *name_case(const cli_lab_job *job, const char *name, const lab_description *lab,
                             size_t index) {
    char settings[256] = "";
    const lab_settings *chosen = &lab->cases.items[index];
    for (size_t i = 0; i < chosen->count; i++) {
        const char *key = chosen->items[i].name.text,
                   *value = spell_setting(job, &chosen->items[i]);
        // Left out if it does not fit, since half a number would be another number.
        if (value &&
            strlen(settings) + strlen(key) + strlen(value) + sizeof ", =" <= sizeof settings)
            ls_text_append(settings, sizeof settings, "%s%s=%s", settings[0] ? ", " : ": ", key,
                           value);
    }
    return ls_xasprintf(&job->call->arena, "%s (case %zu%s)", name, index + 1, settings);
}

static bool check_saves_are_for_one(const tester *state, ls_error *error) {
    return !state->several || !state->job.saves.count ||
           LS_FAIL(error, LS_ERROR_INPUT,
                   "several labs or cases would save over each other; use `run` to save");
}

// `path` is NULL if `name` must still be looked up.
static void test_lab(tester *state, const char *name, const char *path) {
    if (lab_is_script_path(name) && !ls_is_folder(name)) {
        results_run *results = add_run(state, name);
        if (check_saves_are_for_one(state, &results->error))
            cli_lab_job_run_script(&state->job, name, results);
        show(state, results);
        return;
    }
    ls_arena *arena = &state->job.call->arena;
    lab_description lab = {0};
    ls_error error;
    path = path ? path : lab_find(arena, name, &error);
    bool ok = path && lab_read(NULL, path, &lab, &error);
    state->several |= ok && lab.cases.count;
    ok = ok && check_saves_are_for_one(state, &error);
    for (size_t i = 0; i < (ok ? LS_MAX(lab.cases.count, 1) : 1); i++) {
        bool is_case = ok && lab.cases.count;
        results_run *results =
            add_run(state, is_case ? name_case(&state->job, name, &lab, i) : name);
        state->job.request.chosen_case = is_case ? &lab.cases.items[i] : NULL;
        if (ok)
            cli_lab_job_run_and_save(&state->job, &lab, results);
        else
            results->error = error;
        show(state, results);
    }
    lab_finish(&lab);
}

static bool search(tester *state, const char *folder, lab_paths *labs, ls_error *error) {
    ls_arena *arena = &state->job.call->arena;
    lab_paths found = {0};
    if (!lab_search(arena, folder, &found, error))
        return false;
    for (size_t i = 0; i < found.count; i++)
        if (lab_is_other_yaml(found.items[i]))
            fprintf(stderr, "lockstep: note: passed over %s, which has no 'passes'\n",
                    found.items[i]);
        else
            *LS_XAPPEND(arena, labs) = found.items[i];
    return labs->count ||
           LS_FAIL_IN(error, folder,
                      "there is no .yaml lab or .amber file in this folder or below it");
}

// Only one lab can save, so then a folder stands for its lab.yaml.
static void test_argument(tester *state, const char *argument) {
    bool is_lab = lab_is_lab_folder(argument);
    bool is_searched = ls_is_folder(argument) && !(is_lab && state->job.saves.count);
    lab_paths labs = {0};
    ls_error error;
    if (is_searched && !search(state, argument, &labs, &error)) {
        results_run *results = add_run(state, argument);
        results->error = error;
        show(state, results);
    } else if (!is_searched || (is_lab && labs.count == 1)) {
        test_lab(state, argument, NULL);
    } else {
        state->several = true;
        for (size_t i = 0; i < labs.count; i++)
            test_lab(state, labs.items[i], labs.items[i]);
    }
}

static int status_of(const report_runs *runs) {
    int status = CLI_OK;
    bool are_all_skipped = true;
    for (size_t i = 0; i < runs->count; i++) {
        results_outcome outcome = results_outcome_of(runs->items[i]);
        int own = outcome == RESULTS_OUTCOME_BROKEN ? cli_status_of(&runs->items[i]->error)
                                                    : outcome == RESULTS_OUTCOME_FAILED;
        status = LS_MAX(status, own);
        are_all_skipped &= outcome == RESULTS_OUTCOME_SKIPPED;
    }
    return are_all_skipped ? CLI_UNSUPPORTED : status;
}

static int conclude(const tester *state) {
    const cli_call *call = state->job.call;
    ls_output junit;
    ls_error error;
    if (call->options[CLI_JUNIT]) {
        if (!ls_output_open(&junit, call->options[CLI_JUNIT], &error))
            return cli_fail(call, &error);
        report_runs_junit(&state->runs, junit.file);
        if (!ls_output_commit(&junit, &error))
            return cli_fail(call, &error);
    }
    // A lone lab's error is the command's, and so is the lack of any device.
    if ((!state->several || !state->job.had_device) && state->runs.items[0]->error.status != LS_OK)
        return cli_fail(call, &state->runs.items[0]->error);
    if (call->options[CLI_JSON])
        report_runs_json(&state->runs, state->several, stdout);
    else if (state->several)
        report_run_totals(&state->runs, stdout);
    return status_of(&state->runs);
}

static int run(cli_call *call) {
    tester state = {.several = call->argument_count > 1};
    const char *junit = call->options[CLI_JUNIT];
    ls_error error;
    if (!cli_lab_job_init(&state.job, call, CLI_TESTS, &error) ||
        !check_saves_are_for_one(&state, &error) ||
        (junit && !ls_output_reserve(junit, "--junit", &report_junit_kind, &error)))
        return cli_fail(call, &error);
    cli_watchdog_keep_runs(&state.runs);
    for (size_t i = 0; i < call->argument_count; i++)
        test_argument(&state, call->arguments[i]);
    cli_lab_job_finish(&state.job);
    int status = conclude(&state);
    for (size_t i = 0; i < state.runs.count; i++)
        results_run_finish(state.runs.items[i]);
    return status;
}

const cli_command cli_test = {
    .name = "test",
    .usage = "LAB|FOLDER... [OPTIONS]",
    .summary = "Run labs and judge what they expect",
    .options =
        (CLI_LAB_OPTIONS & ~CLI_TAKES(CLI_ENTRY)) | CLI_TAKES(CLI_JUNIT) | CLI_TAKES(CLI_SCHEDULES),
    .fewest_arguments = 1,
    .most_arguments = SIZE_MAX,
    .run = run,
};
