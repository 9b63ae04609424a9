// lockstep explain
#include "report/explain.h"
#include "base/output.h"
#include "cli/lab_job.h"
#include "report/findings.h"
#include "report/json.h"
#include "report/kinds.h"
#include "report/pixel.h"

enum {
    PASSES_IN_DETAIL = 8,
    REGION_SIDE = 16, // a picture of up to twice this side has every pixel's history
    LATTICE = 20,     // pixels with a history along the longer side, outside the region
    VISITS_ON_A_PAGE = 48,
};

static bool read_pixel(cli_call *call, const ls_image_desc *draw, ls_rect *pixel, ls_error *error) {
    int64_t at[2] = {0};
    if (!draw) {
        (void)LS_FAIL(error, LS_ERROR_INPUT,
                      "--pixel follows a draw's fragments, and there is no draw");
        return LS_HINT(error,
                       "for an image that a compute pass writes, try `check --who screen[X,Y]`");
    }
    if (!cli_read_integers(call, call->options[CLI_PIXEL],
                           (lab_expected){"--pixel", 2, 2, 0, INT32_MAX}, at, error))
        return LS_HINT(error, "it is X,Y, counted from 0 at the top left");
    *pixel = (ls_rect){(int32_t)at[0], (int32_t)at[1], 1, 1};
    return (at[0] < draw->width && at[1] < draw->height) ||
           LS_FAIL(error, LS_ERROR_INPUT, "--pixel %s is outside the picture's %ux%u",
                   call->options[CLI_PIXEL], draw->width, draw->height);
}

static ls_pixels pixels_for_page(const ls_image_desc *draw, ls_rect centre) {
    uint32_t longer = LS_MAX(draw->width, draw->height);
    if (longer <= 2 * REGION_SIDE)
        return (ls_pixels){{0, 0, draw->width, draw->height}, 0, VISITS_ON_A_PAGE};
    uint32_t width = LS_MIN(draw->width, REGION_SIDE), height = LS_MIN(draw->height, REGION_SIDE);
    int32_t left = LS_MIN(LS_MAX(centre.x - REGION_SIDE / 2, 0), (int32_t)(draw->width - width));
    int32_t top = LS_MIN(LS_MAX(centre.y - REGION_SIDE / 2, 0), (int32_t)(draw->height - height));
    return (ls_pixels){
        {left, top, width, height}, (uint32_t)ls_ceil_div(longer, LATTICE), VISITS_ON_A_PAGE};
}

static const wired_pass *draw_of(const wired_pass *subject) {
    return subject && subject->declared->kind == LAB_DRAW ? subject : NULL;
}

bool cli_ask_about_passes(cli_lab_job *job, size_t count, size_t subject,
                          const ls_image_desc *target, ls_error *error) {
    cli_call *call = job->call;
    runner_pass_questions *of_pass = job->questions.of_pass =
        ls_xalloc(&call->arena, count, sizeof *of_pass);
    for (size_t i = 0; call->options[CLI_OUTPUT] && i < count; i++)
        of_pass[i].records = i == subject || (!call->options[CLI_PASS] && i < PASSES_IN_DETAIL);
    ls_pixels *pixels = &job->questions.pixels;
    if (call->options[CLI_PIXEL] && !read_pixel(call, target, &pixels->chosen, error))
        return false;
    if (target && call->options[CLI_OUTPUT]) {
        ls_rect middle = {(int32_t)target->width / 2, (int32_t)target->height / 2, 1, 1};
        ls_rect chosen = pixels->chosen.width ? pixels->chosen : middle;
        *pixels = pixels_for_page(target, chosen);
        pixels->chosen = chosen;
    }
    return true;
}

bool cli_ask_for_explanation(cli_lab_job *job, const wired_lab *wired) {
    const wired_pass *subject = wired->chosen, *draw = draw_of(subject);
    if (!cli_ask_about_passes(job, wired->measured.count, subject ? subject->result : 0,
                              draw ? &(ls_image_desc){.width = draw->width, .height = draw->height}
                                   : NULL,
                              wired->error))
        return false;
    if (draw)
        lab_ask_for_pixels(wired, draw, &job->questions);
    return true;
}

// A lab without a draw has a picture only if a kernel writes the screen.
static runner_id picture_of(const wired_lab *wired, const wired_pass *draw) {
    runner_id screen = wired->images.items[0].id;
    for (size_t i = 0; !draw && i < wired->passes.count; i++)
        for (size_t k = 0; k < wired->passes.items[i]->bindings.count; k++)
            if (wired->passes.items[i]->bindings.items[k].binding.image == screen)
                return screen;
    return draw ? wired_target_of(draw) : 0;
}

// The last pass of a compute lab often only finishes or verifies, so the busiest says more.
static size_t first_pass(const wired_lab *wired, const wired_pass *subject,
                         const results_run *results) {
    size_t first = subject ? subject->result : 0;
    uint64_t most = 0;
    for (size_t i = 0; !wired->request->pass && !draw_of(subject) && i < wired->passes.count; i++) {
        const wired_pass *pass = wired->passes.items[i];
        if (pass->declared->kind != LAB_COMPUTE || pass->declared->once ||
            pass->result >= PASSES_IN_DETAIL)
            continue;
        uint64_t work = results->passes.items[pass->result].counts[RESULTS_WARP_INSTRUCTIONS];
        first = work > most ? pass->result : first;
        most = LS_MAX(most, work);
    }
    return first;
}

// This command without what it writes, for the page to add to.
static json_t *command_words(cli_call *call) {
    const uint64_t left_out =
        CLI_TAKES(CLI_OUTPUT) | CLI_TAKES(CLI_SAVE) | CLI_TAKES(CLI_JSON) | CLI_TAKES(CLI_PIXEL);
    json_t *words = json_pack("[ss]", "lockstep", "explain");
    cli_words rest = cli_spell_call(call, ~left_out);
    for (size_t i = 0; i < rest.count; i++)
        json_array_append_new(words, report_json_text(rest.items[i]));
    return words;
}

bool cli_tell_explanation(const cli_lab_job *job, runner_state *runner, report_stages *stages,
                          media_image *picture, size_t first_pass) {
    const char *page = job->call->options[CLI_OUTPUT];
    ls_output output = {0};
    report_explanation explanation = {runner->results,
                                      stages,
                                      picture,
                                      job->quick_simulator ? (ls_rect){0}
                                                           : job->questions.pixels.region,
                                      job->questions.pixels.spacing,
                                      (uint32_t)job->call->probe.model[LS_MODEL_MULTIPROCESSORS],
                                      first_pass,
                                      command_words(job->call)};
    if (job->call->options[CLI_PIXEL])
        runner_note_pixel(runner, picture);
    bool ok = !page || (ls_output_open(&output, page, runner->error) &&
                        report_explain(&explanation, output.file, runner->error) &&
                        ls_output_commit(&output, runner->error));
    ls_output_discard(&output);
    json_decref(explanation.command);
    return ok;
}

bool cli_write_explanation(const cli_lab_job *job, lab_run *run) {
    const wired_lab *wired = run->planner.wired;
    media_image picture = {0};
    report_stages stages = {0};
    runner_id id = picture_of(wired, draw_of(wired->chosen));
    bool has_stages = wired->stages.subject;
    bool ok = (!id || lab_run_read_image(run, id, &picture)) &&
              (!has_stages || cli_read_stages(run, &stages)) &&
              cli_tell_explanation(job, &run->runner, has_stages ? &stages : NULL, &picture,
                                   first_pass(wired, wired->chosen, run->runner.results));
    report_stages_finish(&stages);
    media_image_finish(&picture);
    return ok;
}

static void print(const cli_lab_job *job, const results_run *results, FILE *to) {
    if (results->pixel.was_asked)
        report_pixel(results, to);
    if (job->call->options[CLI_OUTPUT])
        fprintf(to, "%ssaved %s\n", results->pixel.was_asked ? "\n" : "",
                job->call->options[CLI_OUTPUT]);
    cli_list_saves(job, to);
}

static bool check_options(const cli_call *call, ls_error *error) {
    const char *page = call->options[CLI_OUTPUT];
    if (!page && !call->options[CLI_PIXEL])
        return LS_FAIL(error, LS_ERROR_INPUT,
                       "`explain` needs -o FILE.html for the page, or --pixel X,Y");
    if (call->options[CLI_PIXEL] && call->options[CLI_QUICK])
        return LS_FAIL(error, LS_ERROR_INPUT,
                       "--quick does not simulate draws, so it has no --pixel");
    if (page && !ls_path_has_extension(page, ".html") && !ls_path_has_extension(page, ".htm"))
        return LS_FAIL_IN(error, page,
                          "`explain` writes a web page, so the name must end in .html");
    return !page || ls_output_reserve(page, "-o", &report_page_kind, error);
}

static int run(cli_call *call) {
    ls_error error;
    return check_options(call, &error) ? cli_run_one_lab(call, CLI_EXPLAINS, print)
                                       : cli_fail(call, &error);
}

const cli_command cli_explain = {
    .name = "explain",
    .usage = "LAB|FILE... -o FILE.html | --pixel X,Y [OPTIONS]",
    .summary =
        "Run on the simulator, and draw what happened in a page, or tell one pixel's history",
    .options = (CLI_LAB_OPTIONS & ~CLI_TAKES(CLI_STAGE)) | CLI_TAKES(CLI_THREADS) |
               CLI_TAKES(CLI_QUICK) | CLI_TAKES(CLI_PIXEL) | CLI_TAKES(CLI_SCHEDULES),
    .fewest_arguments = 1,
    .most_arguments = SIZE_MAX,
    .run = run,
};
