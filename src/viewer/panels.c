// The panels: controls on the right, the six stages along the bottom, errors along the top.
#include "backend/formats.h"
#include "viewer/state.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

static void lab_picker(viewer *state, ls_arena *arena) {
    const char **names = ls_xalloc(arena, state->built_in.count + 1, sizeof *names);
    int count = 0, chosen = -1;
    for (; (size_t)count < state->built_in.count; count++) {
        names[count] = lab_built_in_name(arena, state->built_in.items[count]);
        chosen = strcmp(state->built_in.items[count], state->scene->lab.path) == 0 ? count : chosen;
    }
    if (chosen < 0) {
        chosen = count;
        const lab_description *lab = &state->scene->lab;
        names[count++] = lab->title[0] ? lab->title : ls_path_name(lab->path);
    }
    if (ui_choice("lab", &chosen, names, count) && (size_t)chosen < state->built_in.count)
        viewer_open(state, &state->built_in.items[chosen], 1);
}

static void time_controls(viewer *state) {
    double *time = &state->session.time;
    if (ui_button(state->paused ? "Play " : "Pause"))
        state->paused ^= true;
    ui_same_line();
    if (ui_button("Step"))
        state->paused = state->needs_step = true;
    ui_same_line();
    if (ui_button("Restart")) {
        *time = 0;
        state->session.slider_count = 0;
        state->needs_reload = true;
    }
    ui_same_line();
    if (ui_button("Keys"))
        state->shows_help ^= true;
    if (ui_slider("time", time, 1, 0, 20 * fmax(ceil(*time / 20), 1), false))
        state->paused = state->needs_frame = true;
}

// Without a `min` and a `max`, a slider reaches twice the default, either side of 0 for a vector.
static void slider(viewer *state, const lab_param *param, ls_arena *arena) {
    const lab_scope *params = &(lab_scope){state->scene->run.planner.params};
    const lab_variable *variable = lab_find_variable(params, param->name.text);
    double values[VIEWER_SLIDER_NUMBERS] = {0}, defaults[VIEWER_SLIDER_NUMBERS] = {0}, reach = 0,
           least = 0;
    lab_expected expected = {param->name.text, 1, VIEWER_SLIDER_NUMBERS};
    if (variable->count > VIEWER_SLIDER_NUMBERS ||
        !lab_evaluate_reals(&param->value, params, expected, defaults))
        return;
    for (size_t i = 0; i < variable->count; i++) {
        values[i] = ls_number_real(variable->numbers[i]);
        reach = fmax(reach, 2 * fabs(defaults[i]));
        least = fmin(least, defaults[i]);
    }
    double low[VIEWER_SLIDER_NUMBERS] = {least < 0 || variable->count > 1 ? -reach : 0},
           high[VIEWER_SLIDER_NUMBERS] = {reach > 0 ? reach : 1};
    lab_evaluate_reals(&param->least, params, expected, low);
    lab_evaluate_reals(&param->greatest, params, expected, high);
    // A widget is known by its label, and a parameter may be called `blend` too.
    const char *label = ls_xasprintf(arena, "%s##parameter", param->name.text);
    if (ui_slider(label, values, (int)variable->count, low[0], high[0],
                  variable->count == 1 && variable->numbers->is_integer))
        viewer_set_parameter(state, variable, values);
}

static void draw_picker(viewer *state, ls_arena *arena) {
    const wired_lab *wired = &state->scene->wired;
    const char **pass = &state->session.request.pass;
    const char **names = ls_xalloc(arena, wired->passes.count + 1, sizeof *names);
    int count = 1, chosen = 0;
    names[0] = "automatic";
    for (size_t i = 0; i < wired->passes.count; i++)
        if (wired->passes.items[i]->declared->kind == LAB_DRAW) {
            names[count] = wired->measured.items[wired->passes.items[i]->result].name;
            chosen = *pass && strcmp(*pass, names[count]) == 0 ? count : chosen;
            count++;
        }
    if (count > 2 && ui_choice("draw", &chosen, names, count))
        *pass = chosen ? ls_xstrdup(&state->arena, names[chosen]) : NULL;
}

static void switches(viewer *state) {
    static const char *const culls[] = {"as in the lab", "none", "back", "front"};
    static const char *const polygons[] = {"as in the lab", "fill", "line", "point"};
    static const char *const tests[] = {"as in the lab", "never",         "less",
                                        "equal",         "less_equal",    "greater",
                                        "not_equal",     "greater_equal", "always"};
    static const char *const blends[] = {"as in the lab", "none", "alpha", "add"};
    lab_switches *chosen = &state->session.switches;
    state->needs_frame |= ui_choice("cull", &chosen->cull, culls, LS_COUNT(culls));
    state->needs_frame |= ui_choice("polygon", &chosen->polygon, polygons, LS_COUNT(polygons));
    state->needs_frame |= ui_choice("depth test", &chosen->depth, tests, LS_COUNT(tests));
    state->needs_frame |= ui_choice("blend", &chosen->blend, blends, LS_COUNT(blends));
}

static void passes(viewer *state, ls_arena *arena) {
    const viewer_scene *scene = state->scene;
    for (size_t i = 0; i < scene->results.passes.count; i++) {
        const results_pass *pass = &scene->results.passes.items[i];
        ui_text(pass->timed ? ls_xasprintf(arena, "%-22s %9.3f ms", pass->name, pass->milliseconds)
                            : pass->name);
    }
    int next = (int)(state->frames_shown % VIEWER_HISTORY);
    double latest = (double)state->milliseconds[(next + VIEWER_HISTORY - 1) % VIEWER_HISTORY];
    ui_plot(ls_xasprintf(arena, "frame: %.1f ms", latest), state->milliseconds, VIEWER_HISTORY,
            next, 44 * state->scale);
    ui_checkbox("vsync", &state->vsync);
    ui_faint_text(ls_device_get_info(state->device)->name);
}

static void side_panel(viewer *state, ui_box box, ls_arena *arena) {
    const lab_description *lab = &state->scene->lab;
    const wired_pass *subject = state->scene->wired.stages.subject;
    ui_begin_panel("controls", box, false);
    lab_picker(state, arena);
    time_controls(state);
    if (lab->params.count && ui_section("Parameters", true))
        for (size_t i = 0; i < lab->params.count; i++)
            slider(state, &lab->params.items[i], arena);
    if ((lab->title[0] || lab->about[0]) && ui_section("About", true)) {
        ui_text(lab->title);
        ui_text(lab->about);
    }
    if (subject &&
        ui_section(ls_xasprintf(arena, "State of the draw '%s'###state",
                                state->scene->results.passes.items[subject->result].name),
                   true)) {
        draw_picker(state, arena);
        switches(state);
    }
    if (ui_section("Passes", true))
        passes(state, arena);
    if (ui_section("Images and buffers", true))
        viewer_inspector(state);
    ui_end_panel();
}

// NULL where the stage has only a note, or holds integers, which the inspector can show.
static ui_picture picture_of_stage(const viewer *state, results_stage stage) {
    const viewer_scene *scene = state->scene;
    runner_id id = scene->wired.stages.images[stage];
    bool can_show =
        id && ls_formats[wired_image_desc(&scene->wired, id)->format].scalar == LS_SCALAR_F32;
    return (ui_picture){can_show ? viewer_scene_image(scene, id) : NULL,
                        stage == RESULTS_STAGE_RASTER ? UI_OVERDRAW : UI_OPAQUE};
}

// Text wider than a thumbnail would push the others aside, and cutting it could cut a number.
static void caption(const viewer *state, float width, const char *number, const char *word,
                    ls_arena *arena) {
    size_t room = (size_t)(width / (7 * state->scale));
    const char *both = ls_xasprintf(arena, "%s %s", number, word);
    ui_faint_text(strlen(both) <= room ? both : strlen(number) <= room ? number : "");
}

static void thumbnail(viewer *state, results_stage stage, ui_box box, ls_arena *arena) {
    static const struct {
        const char *unit;
        ls_counter counter;
    } counts[] = {{"primitives", LS_COUNTER_INPUT_PRIMITIVES},
                  {"vertices", LS_COUNTER_VERTEX_INVOCATIONS},
                  {"emitted", LS_COUNTER_GEOMETRY_PRIMITIVES},
                  {"primitives", LS_COUNTER_GEOMETRY_PRIMITIVES},
                  {"fragments", LS_COUNTER_FRAGMENT_INVOCATIONS},
                  {"samples", LS_COUNTER_SAMPLES_PASSED}};
    const wired_stages *stages = &state->scene->wired.stages;
    const results_pass *pass = &state->scene->results.passes.items[stages->subject->result];
    ls_counter counter = stage == RESULTS_STAGE_RASTER && !pass->has_geometry_shader
                             ? LS_COUNTER_INPUT_PRIMITIVES
                             : counts[stage].counter;
    ui_picture picture = picture_of_stage(state, stage);
    // The part of the picture to show reaches past its edges, where it is black, to keep its shape.
    ui_box fitted = viewer_fit(box, (float)stages->subject->width / (float)stages->subject->height);
    ui_box part = {-fitted.x / fitted.width, -fitted.y / fitted.height, box.width / fitted.width,
                   box.height / fitted.height};
    float u = 0, v = 0, width = box.width;
    ui_begin_group();
    caption(state, width, ls_xasprintf(arena, "%d", stage + 1), results_stage_names[stage], arena);
    if (ui_image(picture, width, box.height, picture.image ? part : (ui_box){-1, -1},
                 state->session.shown == (int)stage)) {
        state->session.shown =
            state->session.shown == (int)stage ? VIEWER_SHOWS_SCREEN : (int)stage;
        state->needs_look = true;
    }
    if (ui_hovered(&u, &v) && stages->notes[stage]) {
        ui_begin_tooltip();
        ui_faint_text(stages->notes[stage]);
        ui_end_tooltip();
    }
    if (pass->counted[counter] && (stage != RESULTS_STAGE_GEOMETRY || pass->has_geometry_shader))
        caption(state, width, ls_xasprintf(arena, "%" PRIu64, pass->counts[counter]),
                counts[stage].unit, arena);
    ui_end_group();
}

static void stage_strip(viewer *state, const viewer_layout *layout, ls_arena *arena) {
    ui_begin_panel("stages", layout->strip, false);
    for (results_stage stage = 0; stage <= RESULTS_STAGE_MERGE; stage++) {
        if (stage > 0)
            ui_same_line();
        thumbnail(state, stage, layout->thumbnail, arena);
    }
    ui_end_panel();
}

static void problem_panel(const viewer *state, ui_box box, ls_arena *arena) {
    const ls_error *problem = &state->problem;
    ui_begin_panel("problem", box, true);
    ui_text(problem->line ? ls_xasprintf(arena, "%s:%d: %s", ls_path_name(problem->file),
                                         problem->line, problem->message)
                          : ls_xasprintf(arena, "%s%s%s", ls_path_name(problem->file),
                                         problem->file[0] ? ": " : "", problem->message));
    if (problem->source_line[0])
        ui_text(ls_xasprintf(arena, "%5d | %s", problem->line, problem->source_line));
    if (problem->hint[0])
        ui_text(ls_xasprintf(arena, "hint: %s", problem->hint));
    ui_end_panel();
}

// Fits what is on show into the space that the panels leave, without stretching it.
static void main_picture(viewer *state, ui_box space) {
    const viewer_scene *scene = state->scene;
    int shown = state->session.shown;
    ui_picture picture = {viewer_scene_image(scene, scene->wired.images.items[0].id), UI_OPAQUE};
    float aspect = (float)scene->wired.width / (float)scene->wired.height;
    const char *note = NULL;
    if (shown >= 0 && scene->wired.stages.subject) {
        picture = picture_of_stage(state, (results_stage)shown);
        note = scene->wired.stages.notes[shown];
        aspect =
            (float)scene->wired.stages.subject->width / (float)scene->wired.stages.subject->height;
    } else if (shown == VIEWER_SHOWS_INSPECTED && state->inspected.picture) {
        picture.image = state->inspected.picture;
        aspect = (float)state->inspected.width / (float)state->inspected.height;
    }
    ui_box box = viewer_fit(space, aspect);
    ui_backdrop(picture, picture.image ? box : (ui_box){0});
    if (note) {
        ui_begin_panel("note", (ui_box){space.width / 4, space.height / 8, space.width / 2}, false);
        ui_text(note);
        ui_end_panel();
    }
    if (state->magnifies && !ui_wants_mouse())
        viewer_magnify(state,
                       shown == VIEWER_SHOWS_INSPECTED ? &state->inspected : &state->magnified,
                       ((float)state->cursor[0] - box.x) / box.width,
                       ((float)state->cursor[1] - box.y) / box.height);
}

void viewer_lay_out(viewer *state) {
    viewer_layout layout = viewer_layout_of(state);
    ui_box space = layout.space;
    ls_arena arena = {0};
    bool has_problem = state->problem.status != LS_OK;
    if (state->shows_panels)
        side_panel(state, layout.side, &arena);
    if (state->shows_panels && state->scene->wired.stages.subject && layout.strip.height > 0)
        stage_strip(state, &layout, &arena);
    if (has_problem)
        problem_panel(state, (ui_box){0, 0, space.width}, &arena);
    if (state->history)
        viewer_history_panel(state, space);
    if (state->shows_help) {
        ui_begin_panel(
            "help", (ui_box){24, has_problem ? 110 * state->scale : 24, 400 * state->scale}, false);
        ui_text(viewer_help);
        ui_end_panel();
    }
    if (state->shows_panels || has_problem || state->shows_help || state->magnifies ||
        state->history || state->session.shown != VIEWER_SHOWS_SCREEN)
        main_picture(state, space);
    ls_arena_finish(&arena);
}
