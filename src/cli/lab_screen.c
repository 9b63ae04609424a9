// The screen has 8 bits a channel, and a lab's blending and expectations rely on that. A file that
// holds more is therefore saved from a run of its own, whose screen holds floats.
#include "cli/lab_job.h"

#include <string.h>

// A lab file states its screen's format, so its arrays give that. Loose shaders state none.
static bool wants_floats(const cli_lab_job *job, const lab_description *lab, cli_pair save) {
    bool shows_stages = job->request.shows_stages && save.value == job->call->options[CLI_OUTPUT];
    return strcmp(save.name, "screen") == 0 && !shows_stages &&
           (ls_path_has_extension(save.value, ".hdr") ||
            (!lab->text && !media_is_picture_path(save.value)));
}

// Not if a shader declares the screen as rgba8, or a pass swaps it with such an image.
static bool can_wire(cli_lab_job *job, const lab_description *lab) {
    wired_lab wired = {.error = &(ls_error){0}};
    bool can = cli_wire_and_choose(job, lab, false, &wired);
    wired_finish(&wired);
    return can;
}

// Says nothing, since the run that follows has the same warnings.
static bool save_floats(cli_lab_job *job, const lab_description *floating, cli_pairs saves,
                        results_run *results) {
    const cli_lab_job usual = *job;
    results_run apart = {.name = results->name};
    job->request.warnings = (ls_warnings){0};
    bool can = can_wire(job, floating);
    if (can) {
        job->saves = saves;
        job->budget.schedules = 0;
        job->purpose = job->purpose >= CLI_CHECKS ? CLI_CHECKS : CLI_RUNS;
        cli_lab_job_run(job, floating, &apart);
    }
    results->error = apart.error;
    results_run_finish(&apart);
    job->request.warnings = usual.request.warnings;
    job->saves = usual.saves;
    job->purpose = usual.purpose;
    job->budget = usual.budget;
    return can;
}

void cli_lab_job_run_and_save(cli_lab_job *job, const lab_description *lab, results_run *results) {
    const cli_pairs all = job->saves;
    cli_pairs floats = {0}, others = {0};
    for (size_t i = 0; i < all.count; i++) {
        cli_pairs *kind = wants_floats(job, lab, all.items[i]) ? &floats : &others;
        *LS_XAPPEND(&job->call->arena, kind) = all.items[i];
    }
    lab_description floating = *lab;
    floating.screen_format = LS_FORMAT_RGBA32F;
    if (floats.count && !lab->screen_format && !lab->text)
        lab = &floating;
    else if (floats.count && !lab->screen_format && save_floats(job, &floating, floats, results))
        job->saves = others;
    if (results->error.status == LS_OK)
        cli_lab_job_run(job, lab, results);
    job->saves = all;
}
