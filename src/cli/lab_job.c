#include "cli/lab_job.h"

#include "base/system.h"
#include "base/text.h"
#include "cli/simulation.h"
#include "cli/watchdog.h"
#include "gpu/unstable.h"
#include "lab/loose/made_up.h"

#include <ctype.h>
#include <string.h>

// 800x600 is a list of two.
static const char *with_commas(cli_call *call, const char *given) {
    char *text = given ? ls_xstrdup(&call->arena, given) : NULL;
    for (char *c = text; c && *c; c++)
        if (c > text && (*c == 'x' || *c == 'X') && isdigit((unsigned char)c[-1]))
            *c = ',';
    return text;
}

// A vector may be typed as in a lab file.
static const char *without_brackets(cli_call *call, const char *text) {
    size_t length = strlen(text);
    return text[0] == '[' && text[length - 1] == ']'
               ? ls_xasprintf(&call->arena, "%.*s", (int)length - 2, text + 1)
               : text;
}

static bool read_size(cli_call *call, lab_request *request, ls_error *error) {
    const char *given = call->options[CLI_SIZE];
    int64_t size[2] = {0};
    if (!cli_read_integers(call, with_commas(call, given),
                           (lab_expected){"--size", 2, 2, 1, MEDIA_MAX_IMAGE_SIDE}, size, error))
        return LS_HINT(error, "it is WxH, such as 800x600");
    request->width = (uint32_t)size[0];
    request->height = (uint32_t)size[1];
    return true;
}

static bool read_stage(cli_lab_job *job, ls_error *error) {
    const char *given = job->call->options[CLI_STAGE];
    ls_suggestion suggestion = {.wanted = given};
    job->request.pass = job->call->options[CLI_PASS];
    job->request.may_lack_stages = job->purpose == CLI_EXPLAINS;
    job->request.shows_stages =
        given || (job->purpose == CLI_EXPLAINS && job->call->options[CLI_OUTPUT]);
    if (!given)
        return true;
    if (!job->call->options[CLI_OUTPUT])
        return LS_FAIL(error, LS_ERROR_INPUT, "--stage makes a picture, so it needs -o FILE.png");
    for (job->stage = 0; job->stage <= CLI_ALL_STAGES; job->stage++) {
        const char *name = job->stage == CLI_ALL_STAGES ? "all" : results_stage_names[job->stage];
        if (strcmp(name, given) == 0)
            return true;
        ls_suggestion_offer(&suggestion, name);
    }
    return LS_FAIL_SUGGESTING(&suggestion, error, (ls_place){0}, "there is no stage '%s'", given);
}

bool cli_lab_job_init(cli_lab_job *job, cli_call *call, cli_purpose purpose, ls_error *error) {
    *job =
        (cli_lab_job){call, {.warnings = cli_warnings}, call->pairs[CLI_SAVE], .purpose = purpose};
    lab_request *request = &job->request;
    request->skips_resized_checks =
        purpose == CLI_CHECKS; // a smaller size is how one checks large work
    const cli_pairs *sets = &call->pairs[CLI_SET], *loads = &call->pairs[CLI_LOAD];
    for (size_t i = 0; i < sets->count; i++)
        *LS_XAPPEND(&call->arena, &request->sets) =
            (lab_override){sets->items[i].name, without_brackets(call, sets->items[i].value)};
    for (size_t i = 0; i < loads->count; i++)
        *LS_XAPPEND(&call->arena, &request->loads) =
            (lab_override){loads->items[i].name, loads->items[i].value};
    for (size_t i = 0; i < call->pairs[CLI_ENTRY].count; i++)
        *LS_XAPPEND(&call->arena, &request->entries) = call->pairs[CLI_ENTRY].items[i].value;
    if (call->options[CLI_OUTPUT] && purpose != CLI_EXPLAINS)
        *LS_XAPPEND(&call->arena, &job->saves) = (cli_pair){"screen", call->options[CLI_OUTPUT]};
    if (call->options[CLI_JSON] && cli_prints_a_buffer(job))
        return LS_FAIL(error, LS_ERROR_INPUT,
                       "--json needs standard output to itself, so save to a file instead of -");

    int64_t seed = 0;
    lab_value time = {0};
    bool ok = read_size(call, request, error) && read_stage(job, error) &&
              (purpose == CLI_RUNS || cli_read_budget(call, &job->budget, error)) &&
              cli_read_compiler_options(call, &request->compiler, error) &&
              cli_parse_value(call, "--threads", with_commas(call, call->options[CLI_THREADS]),
                              &job->threads, error) &&
              cli_read_integers(call, call->options[CLI_FRAMES],
                                (lab_expected){"--frames", 1, 1, 1, LAB_FRAME_LIMIT},
                                &request->frames, error) &&
              cli_read_integers(call, call->options[CLI_SEED],
                                (lab_expected){"--seed", 1, 1, 0, INT64_MAX}, &seed, error) &&
              cli_parse_value(call, "--time", call->options[CLI_TIME], &time, error) &&
              lab_evaluate_reals(&time, &(lab_scope){.error = error},
                                 (lab_expected){"--time", 1, 1}, &request->time);
    request->seed = (uint64_t)seed;
    return ok;
}

bool cli_search_orders(const cli_lab_job *job, lab_run *run) {
    const char **kept = ls_xalloc(&job->call->arena, job->saves.count + 1, sizeof *kept);
    for (size_t i = 0; i < job->saves.count; i++)
        kept[i] = job->saves.items[i].name;
    if (job->quick_simulator)
        run->runner.results->search = (results_search){1, .why_stopped = "--quick tries no others"};
    return lab_search_orders(
        run, &(lab_order_search){job->budget, .kept = kept, .kept_count = job->saves.count});
}

static bool run_frames(cli_lab_job *job, ls_device *device, wired_lab *wired,
                       results_run *results) {
    job->request.device = ls_device_get_info(device);
    results->device = *ls_device_get_info(job->quick_simulator ? job->quick_simulator : device);
    results->data_device =
        job->quick_simulator ? ls_xstrdup(&results->arena, job->request.device->name) : NULL;
    results->traced = job->call->options[CLI_TRACE];
    results->watched = job->call->options[CLI_WHO];
    bool checks = job->purpose >= CLI_CHECKS;
    if (checks && !loose_make_up_data(wired, LOOSE_VARIED, results))
        return false;
    lab_run run;
    bool ok = lab_run_init(&run, wired, device, results);
    runner_state simulator = {job->quick_simulator, run.runner.resources, results, wired->error};
    run.runner.simulator = job->quick_simulator ? &simulator : NULL;
    run.questions = job->questions;
    run.planner.skips_checks = !cli_judges(job);
    ok = ok &&
         lab_run_frames(&run, (lab_onlooker){cli_write_saves, job, cli_saves_every_frame(job)}) &&
         cli_search_orders(job, &run);
    ok = ok && (!checks || (cli_list_statements(wired, results) &&
                            cli_weigh_made_up_data(job, wired, results)));
    ok = ok && (job->purpose != CLI_EXPLAINS || cli_write_explanation(job, &run));
    cli_clear_progress(job->call);
    runner_finish(&simulator);
    lab_run_finish(&run);
    return ok;
}

static bool run_lab(cli_lab_job *job, wired_lab *wired, results_run *results) {
    results->wants_examining = job->purpose == CLI_TESTS && !cli_names_a_device(job->call);
    if (!results->wants_examining || ls_device_probe(job->device))
        return run_frames(job, job->device, wired, results);
    results_run examined = {.name = results->name, .is_a_test = true, .wants_examining = true};
    examined.title = ls_xstrdup(&examined.arena, results->title);
    bool ok = cli_examine(job, wired, &examined);
    if (ok && cli_must_spare_driver(&examined)) {
        fprintf(stderr,
                "lockstep: note: used the simulator, since a hazard could hang or crash %s\n",
                job->request.device->name);
        if (cli_saves_every_frame(job)) { // which nobody knew to keep
            ok = run_frames(job, job->test_simulator, wired, results);
        } else {
            results_run unused = *results;
            *results = examined;
            examined = unused;
        }
    } else if (ok) {
        ok = run_frames(job, job->device, wired, results);
        if (ok || examined.error.status == LS_OK)
            cli_take_examination(&examined, results);
    }
    results_run_finish(&examined);
    return ok;
}

// Returns whether another device might do what one that nobody named could not.
static bool attempt(cli_lab_job *job, const lab_description *lab, bool on_simulator,
                    results_run *results) {
    ls_error error = {0};
    wired_lab wired = {.error = &error};
    results->is_a_test = job->purpose == CLI_TESTS;
    results->title = ls_xstrdup(&results->arena, lab ? lab->title : "");
    if (lab ? !cli_wire_and_choose(job, lab, on_simulator, &wired) || !run_lab(job, &wired, results)
            : !cli_run_script(job, on_simulator, results, &error))
        results->error = error;
    bool is_worth_another = results->error.status == LS_ERROR_UNSUPPORTED &&
                            !results->was_cut_short && results->device.name[0] &&
                            results->device.kind != LS_DEVICE_SIM && !cli_names_a_device(job->call);
    wired_finish(&wired);
    return is_worth_another;
}

// Tries `other`, or else the simulator. If that does the work, its results replace the refusal.
static bool fall_to(ls_device *other, cli_lab_job *job, const lab_description *lab,
                    results_run *results) {
    if (other) {
        ls_device_close(job->device);
        job->device = other;
        job->is_only_for_one_lab = false;
    }
    results_run again = {.name = results->name};
    attempt(job, lab, !other, &again);
    job->is_only_for_one_lab = true;
    if (again.error.status != LS_OK) {
        results_run_finish(&again);
        return false;
    }
    fprintf(stderr, "lockstep: note: used %s, since on %s: %s\n",
            again.device.kind == LS_DEVICE_SIM ? "the simulator" : again.device.name,
            results->device.name, results->error.message);
    results_run_finish(results);
    *results = again;
    return true;
}

void cli_lab_job_run(cli_lab_job *job, const lab_description *lab, results_run *results) {
    double start = ls_seconds_now();
    size_t earlier_messages = job->call->validation_messages;
    cli_watchdog_subject(job->call, results->name);
    bool goes_on = attempt(job, lab, false, results);
    for (size_t index = 1; goes_on; index++) {
        ls_device *other = cli_open_other(index, job->call);
        goes_on = !fall_to(other, job, lab, results) && other;
    }
    results->validation_messages = job->call->validation_messages - earlier_messages;
    results->seconds = ls_seconds_now() - start;
}

void cli_lab_job_run_script(cli_lab_job *job, const char *path, results_run *results) {
    if (amber_read(path, &job->script, &results->error)) {
        job->script.compiler = job->request.compiler;
        cli_lab_job_run(job, NULL, results);
    }
    amber_finish(&job->script);
}
