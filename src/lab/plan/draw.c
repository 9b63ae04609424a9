// A draw pass in one frame: clears, a series of draws for each run of like objects, resolves.
#include "backend/formats.h"
#include "lab/plan/internal.h"

#include <string.h>

static void clear_if_due(lab_planner *planner, const wired_pass *pass, runner_id image, bool asked,
                         const double value[4]) {
    if (!asked && (planner->touched[image] ||
                   (pass->declared->draw.keeps_target && planner->scope.frame > 0)))
        return;
    runner_step *step = plan_add_step(planner, RUNNER_STEP_CLEAR, pass->declared->place);
    step->to = image;
    memcpy(step->value, value, sizeof step->value);
    planner->touched[image] = true;
}

// The colour is meant for the first target. One of 8 bits clamps it, as it does a shader's.
static bool check_clear(const wired_lab *wired, const wired_pass *pass, const double color[4]) {
    ls_format format = pass->colors[0] ? wired_image_desc(wired, pass->colors[0])->format : 0;
    const ls_format_info *info = &ls_formats[format];
    for (size_t c = 0; c < LS_MIN(info->channels, 4) && info->encoding != LS_ENCODING_UNORM; c++)
        if (!media_format_holds(format, color[c]))
            return LS_FAIL_AT(wired->error, pass->declared->draw.clear.place,
                              "the target is %s, which cannot hold %s", info->name,
                              ls_number_format(LS_F64, ls_real(color[c])).text);
    return true;
}

static bool plan_targets(lab_planner *planner, const wired_pass *pass, runner_work *work) {
    const lab_draw *draw = &pass->declared->draw;
    double color[4] = {0, 0, 0, 1}, depth[4] = {1};
    if (!lab_evaluate_floats(&draw->clear, &planner->scope, (lab_expected){"clear", 1, 4}, color) ||
        !lab_evaluate_floats(&draw->depth_clear, &planner->scope, (lab_expected){"clear", 1, 1},
                             depth))
        return false;
    if (lab_value_length(&draw->clear, &planner->scope) == 1) // a grey
        color[1] = color[2] = color[0];
    if (!check_clear(planner->wired, pass, color))
        return false;
    for (size_t i = 0; i < LS_MAX_COLOR_TARGETS && pass->colors[i]; i++) {
        runner_id named = planner->image_now[pass->colors[i]];
        work->colors[i] = pass->samples > 1 ? pass->multisampled[i] : named;
        if (planner->touched[named] && !planner->touched[work->colors[i]] && !draw->clear.given) {
            (void)LS_FAIL_AT(planner->error, pass->declared->place,
                             "this multisampled pass would erase what an earlier pass put in '%s'",
                             draw->targets.items[i].text);
            return LS_HINT(
                planner->error,
                "have that pass write another image and draw it here as a texture, or say 'clear'");
        }
        clear_if_due(planner, pass, work->colors[i], draw->clear.given, color);
    }
    work->depth = planner->image_now[pass->depth];
    clear_if_due(planner, pass, work->depth,
                 (draw->clear.given && !draw->keeps_depth) || draw->depth_clear.given ||
                     !planner->touched[work->depth],
                 depth);
    return true;
}

static bool evaluate_rectangle(lab_planner *planner, const lab_value *value, const char *key,
                               ls_rect *rect, bool *empty) {
    int64_t numbers[4] = {0};
    if (!lab_evaluate_integers(
            value, &planner->scope,
            (lab_expected){key, 4, 4, -MEDIA_MAX_IMAGE_SIDE, MEDIA_MAX_IMAGE_SIDE}, numbers))
        return false;
    if (numbers[2] < 0 || numbers[3] < 0)
        return LS_FAIL_AT(planner->error, value->place,
                          "'%s' is [x, y, width, height], with no negative size", key);
    *rect = (ls_rect){(int32_t)numbers[0], (int32_t)numbers[1], (uint32_t)numbers[2],
                      (uint32_t)numbers[3]};
    *empty |= value->given && (!rect->width || !rect->height);
    return true;
}

static bool plan_geometry(lab_planner *planner, const wired_pass *pass, const wired_input *input,
                          runner_geometry *mesh) {
    int64_t count = (int64_t)LS_MIN(input->count, UINT32_MAX);
    if (!lab_evaluate_integers(&pass->declared->draw.vertices, &planner->scope,
                               (lab_expected){"vertices", 1, 1, 0, count}, &count))
        return false;
    mesh->count = (uint32_t)count;
    mesh->indices = plan_at(planner, input->indices);
    for (size_t i = 0; i < LS_MAX_ATTRIBUTES; i++)
        mesh->attributes[i] = plan_at(planner, input->attributes[i]);
    return true;
}

static bool plan_series(lab_planner *planner, const wired_pass *pass, const wired_series *series,
                        const runner_work *shared, plan_blended_parts *blended) {
    const wired_input *first = series->objects->input;
    int64_t most = (int64_t)LS_MIN(first->instances, UINT32_MAX),
            instances = first->instances == SIZE_MAX ? 1 : most;
    runner_work *work = LS_XNEW(&planner->arena, runner_work);
    *work = *shared;
    if (!lab_evaluate_integers(&pass->declared->draw.instances, &planner->scope,
                               (lab_expected){"instances", 1, 1, 0, most}, &instances))
        return false;
    work->instances = (uint32_t)instances;
    work->mesh_of = series->input_of.items;
    work->meshes = ls_xalloc(&planner->arena, series->inputs.count, sizeof *work->meshes);
    for (; work->mesh_count < series->inputs.count; work->mesh_count++)
        if (!plan_geometry(planner, pass, series->inputs.items[work->mesh_count],
                           &work->meshes[work->mesh_count]))
            return false;
    if (instances && first->is_in_parts)
        return plan_parts(planner, pass, series, work, blended);
    if (!plan_pipeline(planner, pass, series->objects, &work->pipeline) ||
        !plan_arguments(planner, pass, series, work))
        return false;
    if (instances)
        plan_add_step(planner, RUNNER_STEP_DRAW, pass->declared->place)->work = work;
    return true;
}

bool plan_draw(lab_planner *planner, const wired_pass *pass) {
    const lab_draw *draw = &pass->declared->draw;
    runner_work shared = {.indirect = plan_at(planner, pass->indirect)};
    plan_blended_parts blended = {0};
    bool empty = false;
    if (!plan_targets(planner, pass, &shared) ||
        !evaluate_rectangle(planner, &draw->viewport, "viewport", &shared.viewport, &empty) ||
        !evaluate_rectangle(planner, &draw->scissor, "scissor", &shared.scissor, &empty))
        return false;
    for (size_t i = 0; !empty && i < pass->series.count; i++)
        if (!plan_series(planner, pass, &pass->series.items[i], &shared, &blended))
            return false;
    if (!plan_blended(planner, pass, &blended))
        return false;
    for (size_t i = 0; i < LS_MAX_COLOR_TARGETS && pass->multisampled[i]; i++) {
        runner_step *step = plan_add_step(planner, RUNNER_STEP_RESOLVE, pass->declared->place);
        step->from = pass->multisampled[i];
        step->to = planner->image_now[pass->colors[i]];
    }
    return true;
}
