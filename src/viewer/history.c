// A click on the picture: the frame on show runs once more on the simulator, which tells that
// pixel's history.
#include "report/findings.h"
#include "report/pixel.h"
#include "viewer/state.h"

#include <math.h>
#include <stdlib.h>

static const wired_pass *last_draw_on_screen(const wired_lab *wired) {
    const wired_pass *last = NULL;
    for (size_t i = 0; i < wired->passes.count; i++)
        if (wired->passes.items[i]->colors[0] == wired->images.items[0].id)
            last = wired->passes.items[i];
    return last;
}

static bool simulate(viewer_scene *scene, const wired_pass *draw, ls_rect pixel, FILE *to,
                     ls_error *error) {
    results_run results = {0};
    lab_list_passes(&scene->wired, &results);
    ls_device *simulator = ls_device_open(&(ls_device_desc){LS_SIM_NAME}, error);
    runner_state runner = {
        simulator, &scene->run.planner.resources, &results,
        error,     {.pixels.chosen = pixel},      .original = &scene->run.runner};
    runner.questions.of_pass =
        ls_xalloc(&results.arena, results.passes.count, sizeof *runner.questions.of_pass);
    lab_ask_for_pixels(&scene->wired, draw, &runner.questions);
    media_image picture = {0};
    scene->error.status = LS_OK;
    bool ok = simulator && runner_prepare(&runner, &scene->run.planner.frame) &&
              runner_share_all(&scene->run.runner, &runner) &&
              runner_run_frame(&runner, &scene->run.planner.frame, true) &&
              runner_read_image(&runner, scene->run.planner.image_now[draw->colors[0]], &picture);
    if (ok) {
        runner_note_pixel(&runner, &picture);
        report_pixel(&results, to);
        report_blanks(&results, to);
    } else if (scene->error.status != LS_OK) {
        *error = scene->error;
    }
    media_image_finish(&picture);
    runner_finish(&runner);
    ls_device_close(simulator);
    results_run_finish(&results);
    return ok;
}

void viewer_forget_history(viewer *state) {
    free(state->history);
    state->history = NULL;
}

void viewer_tell_history(viewer *state) {
    const wired_pass *draw = last_draw_on_screen(&state->scene->wired);
    ui_box box = viewer_layout_of(state).picture;
    double across = (state->cursor[0] - (double)box.x) / (double)box.width;
    double down = (state->cursor[1] - (double)box.y) / (double)box.height;
    if (!draw || state->is_stalled || state->session.shown != VIEWER_SHOWS_SCREEN ||
        fmin(across, down) < 0 || fmax(across, down) >= 1)
        return;
    // Drawn while paused, a frame leaves the buffers as it found them, ready for the simulator.
    state->paused = true;
    viewer_run_frame(state, (viewer_frame){0});
    viewer_forget_history(state);
    state->history_is_low = down < 0.5;
    size_t size = 0;
    ls_error error = {0};
    ls_rect pixel = {(int32_t)fmin(across * draw->width + 1e-3, draw->width - 1),
                     (int32_t)fmin(down * draw->height + 1e-3, draw->height - 1), 1, 1};
    FILE *text = state->is_stalled ? NULL : open_memstream(&state->history, &size);
    if (!text)
        return;
    bool ok = simulate(state->scene, draw, pixel, text, &error);
    if (fclose(text) == 0 && ok) {
        printf("%s\n", state->history);
        fflush(stdout);
    } else {
        viewer_forget_history(state);
    }
    if (!ok)
        viewer_report(state, &error);
}

void viewer_history_panel(viewer *state, ui_box space) {
    float height = 0.45F * space.height; // in the half that was not clicked
    ui_begin_panel("history",
                   (ui_box){space.x, space.y + (state->history_is_low ? space.height - height : 0),
                            space.width, height},
                   false);
    bool closes = ui_button("Close");
    ui_same_line();
    ui_faint_text("From the simulator. The terminal has a copy.");
    ui_text(state->history);
    ui_end_panel();
    if (closes)
        viewer_forget_history(state);
}
