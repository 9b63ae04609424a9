#include "cli/lab_job.h"

#include "base/system.h"
#include "base/text.h"
#include "shader/features.h"

#include <ctype.h>
#include <string.h>

// Numbers on the command line are expressions too, so `--frames 1e4` and `--time pi/2` work.
static bool parse_option(cli_call *call, const char *name, const char *text, lab_value *value,
                         ls_error *error) {
    return !text || lab_value_parse(&call->arena, text, (ls_place){0}, value, error) ||
           LS_FAIL(error, LS_ERROR_INPUT, "%s: %s", name, error->message);
}

static bool read_integers(cli_call *call, const char *text, lab_expected expected,
                          int64_t *integers, ls_error *error) {
    lab_value value = {0};
    return parse_option(call, expected.key, text, &value, error) &&
           lab_evaluate_integers(&value, &(lab_scope){0}, expected, integers, error);
}

// 800x600 is a list of two.
static const char *with_commas(cli_call *call, const char *given) {
    char *text = given ? ls_note_text(&call->arena, given) : NULL;
    for (char *c = text; c && *c; c++)
        if (c > text && (*c == 'x' || *c == 'X') && isdigit((unsigned char)c[-1]))
            *c = ',';
    return text;
}

// A vector may be typed as in a lab file.
static const char *without_brackets(cli_call *call, const char *text) {
    size_t length = strlen(text);
    return text[0] == '[' && text[length - 1] == ']'
               ? ls_note_format(&call->arena, "%.*s", (int)length - 2, text + 1)
               : text;
}

static bool read_size(cli_call *call, lab_request *request, ls_error *error) {
    const char *given = call->options[CLI_SIZE];
    int64_t size[2] = {0};
    if (!read_integers(call, with_commas(call, given),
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
    job->request.views_stages = given;
    if (!given)
        return true;
    if (!job->call->options[CLI_OUTPUT])
        return LS_FAIL(error, LS_ERROR_INPUT, "--stage makes a picture, so it needs -o FILE.png");
    for (job->stage = 0; job->stage <= CLI_ALL_STAGES; job->stage++) {
        const char *name = job->stage == CLI_ALL_STAGES ? "all" : results_view_names[job->stage];
        if (strcmp(name, given) == 0)
            return true;
        ls_suggestion_offer(&suggestion, name);
    }
    (void)LS_FAIL(error, LS_ERROR_INPUT, "there is no stage '%s'", given);
    ls_suggestion_hint(&suggestion, error);
    return false;
}

bool cli_lab_job_init(cli_lab_job *job, cli_call *call, bool judges, ls_error *error) {
    *job = (cli_lab_job){call, {.warnings = cli_warnings}, call->pairs[CLI_SAVE], .judges = judges};
    lab_request *request = &job->request;
    const cli_pairs *sets = &call->pairs[CLI_SET], *loads = &call->pairs[CLI_LOAD];
    for (size_t i = 0; i < sets->count; i++)
        *LS_NOTE_APPEND(&call->arena, &request->sets) =
            (lab_override){sets->items[i].name, without_brackets(call, sets->items[i].value)};
    for (size_t i = 0; i < loads->count; i++)
        *LS_NOTE_APPEND(&call->arena, &request->loads) =
            (lab_override){loads->items[i].name, loads->items[i].value};
    if (call->options[CLI_OUTPUT])
        *LS_NOTE_APPEND(&call->arena, &job->saves) =
            (cli_pair){"screen", call->options[CLI_OUTPUT]};
    if (call->options[CLI_JSON] && cli_prints_a_buffer(job))
        return LS_FAIL(error, LS_ERROR_INPUT,
                       "--json needs standard output to itself, so save to a file instead of -");

    int64_t seed = 0;
    lab_value time = {0};
    bool ok = read_size(call, request, error) && read_stage(job, error) &&
              parse_option(call, "--threads", with_commas(call, call->options[CLI_THREADS]),
                           &job->threads, error) &&
              read_integers(call, call->options[CLI_FRAMES],
                            (lab_expected){"--frames", 1, 1, 1, LAB_FRAME_LIMIT}, &request->frames,
                            error) &&
              read_integers(call, call->options[CLI_SEED],
                            (lab_expected){"--seed", 1, 1, 0, INT64_MAX}, &seed, error) &&
              parse_option(call, "--time", call->options[CLI_TIME], &time, error) &&
              lab_evaluate_reals(&time, &(lab_scope){0}, (lab_expected){"--time", 1, 1},
                                 &request->time, error);
    request->seed = (uint64_t)seed;
    return ok;
}

void cli_lab_job_finish(cli_lab_job *job) {
    ls_device_close(job->device);
    job->device = NULL;
}

static bool wire_for_device(cli_lab_job *job, const lab_description *lab, wired_lab *wired,
                            ls_error *error) {
    job->request.device = job->device ? ls_device_get_info(job->device) : NULL;
    return lab_wire(lab, &job->request, wired, error) && cli_check_saves(job, wired);
}

// A shader may adapt to the device through its macros, so the lab is wired for the best device
// first. Only if that one lacks something is another sought, and the lab wired again.
static bool wire_and_choose(cli_lab_job *job, const lab_description *lab, wired_lab *wired,
                            ls_error *error) {
    ls_error no_device;
    if (!job->device || job->settled_for_less) {
        cli_lab_job_finish(job);
        job->device = cli_open_device(job->call, 0, &no_device);
        job->settled_for_less = false;
        job->had_device |= job->device != NULL;
    }
    if (!wire_for_device(job, lab, wired, error)) // a mistake in the lab outranks a missing device
        return false;
    if (!job->device) {
        *error = no_device;
        return false;
    }
    if (lab->device.text && !job->call->options[CLI_DEVICE]) {
        ls_error_set(error, LS_ERROR_UNSUPPORTED, lab->device.place,
                     "this lab asks for the device '%s', and there is none", lab->device.text);
        return LS_HINT(error, "--device runs it on another");
    }
    uint32_t needs = wired->needs;
    if (ls_require_features(job->request.device, needs, NULL))
        return true;
    ls_device *other = cli_open_device(job->call, needs, error);
    if (!other) {
        ls_error_locate(error, (ls_place){.file = lab->path});
        return false;
    }
    wired_finish(wired);
    cli_lab_job_finish(job);
    job->device = other;
    job->settled_for_less = true;
    return wire_for_device(job, lab, wired, error);
}

static bool run_frames(cli_lab_job *job, wired_lab *wired, results_run *results) {
    results->device = *job->request.device;
    for (size_t i = 0; i < wired->measured.count; i++) {
        results_pass *pass = LS_NOTE_APPEND(&results->arena, &results->passes);
        *pass = wired->measured.items[i];
        pass->name = ls_note_text(&results->arena, pass->name);
    }
    lab_planner planner;
    lab_runner runner = {job->device, &wired->resources, results, wired->error};
    bool ok = lab_planner_init(&planner, wired);
    for (int64_t frame = 0; ok && frame < wired->frames; frame++) {
        bool last = frame + 1 == wired->frames;
        bool is_seen = last || cli_saves_every_frame(job);
        planner.skips_views = !is_seen && frame > 0;
        for (size_t i = 0; is_seen && i < results->passes.count; i++) {
            results_pass *pass = &results->passes.items[i];
            *pass = (results_pass){pass->name, pass->is_draw, pass->has_geometry_shader};
        }
        ok = lab_plan_frame(&planner, frame) &&
             (!last || !job->judges || lab_plan_expectations(&planner)) &&
             lab_run_frame(&runner, &planner.frame, is_seen) &&
             (!is_seen || cli_write_saves(job, &planner, &runner, last));
    }
    lab_runner_finish(&runner);
    lab_planner_finish(&planner);
    return ok;
}

void cli_lab_job_run(cli_lab_job *job, const lab_description *lab, results_run *results) {
    double start = ls_seconds_now();
    size_t earlier_messages = job->call->validation_messages;
    wired_lab wired = {0};
    ls_error error = {0};
    results->title = ls_note_text(&results->arena, lab->title);
    if (!wire_and_choose(job, lab, &wired, &error) || !run_frames(job, &wired, results))
        results->error = error;
    wired_finish(&wired);
    results->validation_messages = job->call->validation_messages - earlier_messages;
    results->seconds = ls_seconds_now() - start;
}
