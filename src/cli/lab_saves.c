// --save and -o. Every name and path is checked before the lab runs, so that a mistake in one
// costs no time and overwrites none of the others.
#include "base/file_set.h"
#include "base/output.h"
#include "cli/lab_job.h"

#include <string.h>
#include <unistd.h>

bool cli_prints_a_buffer(const cli_lab_job *job) {
    for (size_t i = 0; i < job->saves.count; i++)
        if (strcmp(job->saves.items[i].value, "-") == 0)
            return true;
    return false;
}

static bool is_file(lab_name name, const char *path) {
    return name.text && ls_same_file(name.text, path);
}

static bool fills_buffer(const lab_buffer *buffer, const char *path) {
    bool fills = is_file(buffer->contents.path, path);
    for (size_t i = 0; i < buffer->fields.count; i++)
        for (size_t k = 0; k < buffer->fields.items[i].contents.count; k++)
            fills |= is_file(buffer->fields.items[i].contents.items[k].path, path);
    return fills;
}

// Whether the file gives a buffer or an image its first contents.
static bool is_loaded(const wired_lab *wired, const char *path) {
    const lab_description *lab = wired->lab;
    bool loaded = false;
    for (size_t i = 0; i < wired->request->loads.count; i++)
        loaded |= ls_same_file(wired->request->loads.items[i].value, path);
    for (size_t i = 0; i < lab->buffers.count; i++)
        loaded |= fills_buffer(&lab->buffers.items[i], path);
    for (size_t i = 0; i < lab->images.count; i++)
        for (size_t k = 0; k < lab->images.items[i].paths.count; k++)
            loaded |= is_file(lab->images.items[i].paths.items[k], path);
    return loaded;
}

static bool is_expected_file(const lab_description *lab, const char *path) {
    for (size_t i = 0; i < lab->expectations.count; i++)
        for (runner_relation relation = 0; relation < RUNNER_RELATION_COUNT; relation++) {
            const lab_quantity *bound = &lab->expectations.items[i].bounds[relation];
            if (bound->kind == LAB_IN_FILE && is_file(bound->name, path))
                return true;
        }
    return false;
}

// The files that expectations compare with are read only in the last frame.
static bool guard_expected_files(const wired_lab *wired) {
    for (size_t i = 0; i < wired->lab->expectations.count; i++)
        for (runner_relation relation = 0; relation < RUNNER_RELATION_COUNT; relation++) {
            const lab_quantity *bound = &wired->lab->expectations.items[i].bounds[relation];
            if (bound->kind == LAB_IN_FILE && !ls_guard_input(bound->name.text, wired->error))
                return false;
        }
    return true;
}

// An array may be written back over one that was loaded, unless it is also what the lab expects.
static void release_if_written_back(const cli_lab_job *job, const wired_lab *wired,
                                    const char *path) {
    if (access(path, F_OK) == 0 && media_array_check_path(path, NULL) && is_loaded(wired, path) &&
        !(cli_judges(job) && is_expected_file(wired->lab, path)))
        ls_guard_release(path);
}

static bool check_save(const cli_lab_job *job, const wired_lab *wired, const cli_pair *save) {
    wired_resource found = wired_find_resource(wired, save->name);
    bool ok = found.id && (found.accessor ? media_array_check_path
                                          : media_image_check_path)(save->value, wired->error);
    const char *purpose = save->value == job->call->options[CLI_OUTPUT]
                              ? "-o"
                              : ls_xasprintf(&job->call->arena, "'%s'", save->name);
    char path[LS_PATH_MAX];
    for (int64_t frame = 0, is_film = true; ok && is_film && frame < wired->frames; frame++) {
        is_film = cli_number_path(save->value, frame, path);
        release_if_written_back(job, wired, path);
        ok = (frame ? ls_guard_reserve : ls_output_reserve)(path, purpose, media_text_kind(path),
                                                            wired->error);
    }
    return ok;
}

bool cli_check_saves(const cli_lab_job *job, const wired_lab *wired) {
    if (job->saves.count && cli_judges(job) && !guard_expected_files(wired))
        return false;
    for (size_t i = 0; i < job->saves.count; i++)
        if (!check_save(job, wired, &job->saves.items[i]))
            return false;
    return true;
}

bool cli_read_stages(lab_run *run, report_stages *pictures) {
    const wired_stages *stages = &run->planner.wired->stages;
    const results_run *results = run->runner.results;
    *pictures = (report_stages){results, &results->passes.items[stages->subject->result],
                                stages->subject->width, stages->subject->height};
    bool ok = true;
    for (results_stage stage = 0; ok && stage < RESULTS_STAGE_COUNT; stage++) {
        pictures->notes[stage] = stages->notes[stage];
        ok = !stages->images[stage] ||
             lab_run_read_image(run, stages->images[stage], &pictures->images[stage]);
    }
    return ok;
}

static bool write_stages(const cli_lab_job *job, const char *path, lab_run *run) {
    report_stages pictures;
    media_image picture = {0};
    bool ok = cli_read_stages(run, &pictures);
    bool all = job->stage == CLI_ALL_STAGES;
    if (!all && pictures.notes[job->stage])
        fprintf(stderr, "lockstep: note: %s\n", pictures.notes[job->stage]);
    ok = ok &&
         (all ? report_stage_sheet(&pictures, &picture, run->runner.error)
              : report_stage(&pictures, job->stage, &picture, run->runner.error)) &&
         media_image_save(path, &picture, run->runner.error);
    report_stages_finish(&pictures);
    media_image_finish(&picture);
    return ok;
}

bool cli_saves_every_frame(const cli_lab_job *job) {
    for (size_t i = 0; i < job->saves.count; i++)
        if (cli_number_path(job->saves.items[i].value, 0, (char[LS_PATH_MAX]){0}))
            return true;
    return false;
}

bool cli_write_saves(lab_run *run, bool is_last, void *user) {
    const cli_lab_job *job = user;
    for (size_t i = 0; i < job->saves.count; i++) {
        cli_pair save = job->saves.items[i];
        bool shows_stages =
            job->request.shows_stages && save.value == job->call->options[CLI_OUTPUT];
        char numbered[LS_PATH_MAX];
        bool is_film = cli_number_path(save.value, run->planner.scope.frame, numbered);
        save.value = numbered;
        if ((is_film || is_last) &&
            (shows_stages ? !write_stages(job, save.value, run)
                          : !lab_run_save(run, wired_find_resource(run->planner.wired, save.name),
                                          save.value)))
            return false;
    }
    return true;
}

void cli_list_saves(const cli_lab_job *job, FILE *to) {
    for (size_t i = 0; i < job->saves.count; i++)
        fprintf(to, "%ssaved %s\n", i ? "" : "\n", job->saves.items[i].value);
}
