// --save and -o. Every name and path is checked before the lab runs, so that a mistake in one
// costs no time and overwrites none of the others.
#include "base/output.h"
#include "cli/lab_job.h"

#include <string.h>

bool cli_prints_a_buffer(const cli_lab_job *job) {
    for (size_t i = 0; i < job->saves.count; i++)
        if (strcmp(job->saves.items[i].value, "-") == 0)
            return true;
    return false;
}

bool cli_check_saves(const cli_lab_job *job, const wired_lab *wired) {
    for (const cli_pair *save = job->saves.items; save < job->saves.items + job->saves.count;
         save++) {
        lab_id id = 0;
        bool known = wired_image_named(wired, save->name)
                         ? media_image_check_path(save->value, wired->error)
                         : wired_view_named(wired, save->name, &id) &&
                               media_array_check_path(save->value, wired->error);
        if (!known || !ls_output_check(save->value, wired->error))
            return false;
    }
    return true;
}

static bool write_save(const cli_pair *save, const lab_planner *planner, lab_runner *runner) {
    const wired_image *named = wired_image_named(planner->wired, save->name);
    media_image image = {0};
    media_array array = {0};
    lab_id id = 0;
    const lab_view *view = named ? NULL : wired_view_named(planner->wired, save->name, &id);
    bool ok = named
                  ? lab_runner_read_image(runner, planner->image_now[named->id], &image) &&
                        media_image_save(save->value, &image, runner->error)
                  : view && lab_runner_read_buffer(runner, planner->buffer_now[id], view, &array) &&
                        media_array_save(save->value, &array, runner->error);
    media_image_finish(&image);
    media_array_finish(&array);
    return ok;
}

bool cli_write_saves(const cli_lab_job *job, const lab_planner *planner, lab_runner *runner) {
    for (size_t i = 0; i < job->saves.count; i++)
        if (!write_save(&job->saves.items[i], planner, runner))
            return false;
    return true;
}
