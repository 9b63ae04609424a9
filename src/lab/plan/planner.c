// Walks the passes of one frame: loops, `once` and `swap`, and compute passes.
#include "lab/plan/internal.h"

#include <stdlib.h>
#include <string.h>

static runner_id *identity(ls_arena *arena, size_t count) {
    runner_id *ids = ls_xalloc(arena, count + 1, sizeof *ids);
    for (runner_id id = 0; id <= count; id++)
        ids[id] = id;
    return ids;
}

static const lab_variable *copy_params(ls_arena *arena, const lab_variable *param) {
    if (!param)
        return NULL;
    size_t size = param->count * sizeof *param->numbers;
    lab_variable *copy = LS_XNEW(arena, lab_variable);
    *copy = (lab_variable){param->name, memcpy(ls_xalloc(arena, 1, size), param->numbers, size),
                           param->count, copy_params(arena, param->outer)};
    return copy;
}

bool lab_planner_init(lab_planner *planner, const wired_lab *wired) {
    *planner = (lab_planner){wired, wired->error, .resources = wired->resources};
    planner->params = copy_params(&planner->kept, wired->params.innermost);
    planner->buffer_now = identity(&planner->kept, wired->resources.buffers.count);
    planner->image_now = identity(&planner->kept, wired->resources.images.count);
    planner->pushes = ls_xalloc(&planner->kept, wired->series_count, sizeof *planner->pushes);
    return plan_find_bounds(planner);
}

void lab_planner_finish(lab_planner *planner) {
    for (size_t i = 0; i < planner->expected.count; i++)
        media_array_finish(&planner->expected.items[i]);
    ls_arena_finish(&planner->kept);
    ls_arena_finish(&planner->arena);
    free(planner->frame.uniforms.items);
}

runner_step *plan_add_step(lab_planner *planner, runner_step_kind kind, ls_place place) {
    runner_step *step = LS_XAPPEND(&planner->arena, &planner->frame.steps);
    step->kind = kind;
    step->place = place;
    return step;
}

runner_at plan_at(const lab_planner *planner, runner_at at) {
    return (runner_at){planner->buffer_now[at.buffer], at.offset};
}

static bool plan_dispatch(lab_planner *planner, const wired_pass *pass) {
    const lab_pass *declared = pass->declared;
    runner_work *work = LS_XNEW(&planner->arena, runner_work);
    bool by_threads = declared->threads.given;
    int64_t size[3] = {1, 1, 1};
    if (!plan_pipeline(planner, pass, NULL, &work->pipeline) ||
        !lab_evaluate_integers(
            by_threads ? &declared->threads : &declared->groups, &planner->scope,
            (lab_expected){by_threads ? "threads" : "groups", 1, 3, 0, UINT32_MAX}, size) ||
        !plan_arguments(planner, pass, NULL, work))
        return false;
    const uint32_t *workgroup =
        planner->resources.pipelines.items[work->pipeline - 1].workgroup_size;
    for (size_t axis = 0; axis < 3; axis++)
        work->groups[axis] = (uint32_t)ls_ceil_div((uint64_t)size[axis],
                                                   by_threads ? LS_MAX(workgroup[axis], 1) : 1);
    work->indirect = plan_at(planner, pass->indirect);
    if (size[0] && size[1] && size[2])
        plan_add_step(planner, RUNNER_STEP_DISPATCH, declared->place)->work = work;
    return true;
}

static void note_written(lab_planner *planner, runner_id named, ls_place place) {
    runner_id image = planner->image_now[named];
    planner->touched[image] = true;
    if (wired_image_desc(planner->wired, image)->mipmaps)
        plan_add_step(planner, RUNNER_STEP_MIPMAPS, place)->to = image;
}

static void plan_copy(lab_planner *planner, const wired_pass *pass, runner_id from, runner_id to) {
    runner_step *copy = plan_add_step(planner, RUNNER_STEP_COPY, pass->declared->place);
    copy->from = planner->buffer_now[from];
    copy->to = planner->buffer_now[to];
}

static void fill_stand_ins(lab_planner *planner, const wired_pass *pass) {
    for (size_t i = 0; i < pass->bindings.count; i++) {
        const wired_binding *bound = &pass->bindings.items[i];
        if (bound->copy_of)
            plan_copy(planner, pass, bound->copy_of, bound->binding.at.buffer);
        if (bound->backup)
            plan_copy(planner, pass, bound->binding.at.buffer, bound->backup);
    }
}

static void restore_backups(lab_planner *planner, const wired_pass *pass) {
    for (size_t i = 0; i < pass->bindings.count; i++) {
        const wired_binding *bound = &pass->bindings.items[i];
        if (bound->backup)
            plan_copy(planner, pass, bound->backup, bound->binding.at.buffer);
    }
}

static bool plan_work(lab_planner *planner, const wired_pass *pass) {
    ls_place place = pass->declared->place;
    runner_frame *frame = &planner->frame;
    // Turns of a loop that follow each other directly share one measurement.
    size_t count = frame->steps.count;
    if (count && frame->steps.items[count - 1].kind == RUNNER_STEP_END_PASS &&
        frame->steps.items[count - 1].pass == pass->result)
        frame->steps.count--;
    else
        plan_add_step(planner, RUNNER_STEP_BEGIN_PASS, place)->pass = pass->result;
    fill_stand_ins(planner, pass);
    if (!(pass->declared->kind == LAB_COMPUTE ? plan_dispatch : plan_draw)(planner, pass))
        return false;
    restore_backups(planner, pass);
    for (size_t i = 0; i < LS_MAX_COLOR_TARGETS && pass->colors[i]; i++)
        note_written(planner, pass->colors[i], place);
    for (size_t i = 0; i < pass->bindings.count; i++)
        if (pass->bindings.items[i].writes && pass->bindings.items[i].binding.image)
            note_written(planner, pass->bindings.items[i].binding.image, place);
    plan_add_step(planner, RUNNER_STEP_END_PASS, place)->pass = pass->result;
    return true;
}

static bool count_turn(lab_planner *planner, const wired_pass *pass) {
    if ((planner->objects += pass->objects.count) > LAB_OBJECT_LIMIT)
        return LS_FAIL_AT(planner->error, pass->declared->place,
                          "a frame draws more objects than the limit of %d", LAB_OBJECT_LIMIT) ||
               LS_HINT(planner->error, "'instances' draws any number of copies");
    return ++planner->turns <= LAB_TURN_LIMIT ||
           LS_FAIL_AT(planner->error, pass->declared->place,
                      "a frame runs more passes than the limit of %d", LAB_TURN_LIMIT);
}

bool plan_walk(lab_planner *planner, size_t first, size_t count, plan_visitor *visit) {
    for (size_t i = first; i < first + count;
         i += 1 + planner->wired->passes.items[i]->body_length) {
        const wired_pass *pass = planner->wired->passes.items[i];
        const lab_pass *declared = pass->declared;
        if (declared->once && planner->scope.frame > 0)
            continue;
        if (declared->kind != LAB_REPEAT && !visit(planner, pass))
            return false;
        int64_t turns = 0;
        if (!count_turn(planner, pass) ||
            !lab_evaluate_integers(&declared->repeat, &planner->scope,
                                   (lab_expected){"repeat", 1, 1, 0, LAB_TURN_LIMIT}, &turns))
            return false;
        ls_number turn = ls_integer(0);
        lab_variable index = {declared->index.text, &turn, 1, planner->scope.innermost};
        planner->scope.innermost = index.name ? &index : index.outer;
        bool ok = true;
        for (; ok && pass->body_length && turn.integer < turns; turn.integer++)
            ok = plan_walk(planner, i + 1, pass->body_length, visit);
        planner->scope.innermost = index.outer;
        if (!ok)
            return false;
    }
    return true;
}

static bool plan_stage_pictures(lab_planner *planner, const wired_pass *subject) {
    const wired_stages *stages = &planner->wired->stages;
    if (subject != stages->subject || planner->skips_stages)
        return true;
    for (size_t v = 0; v < stages->before.count; v++) {
        const wired_pass *picture = stages->before.items[v];
        fill_stand_ins(planner, picture);
        if (!plan_draw(planner, picture))
            return false;
        restore_backups(planner, picture);
    }
    return true;
}

static bool plan_pass(lab_planner *planner, const wired_pass *pass) {
    if (pass->declared->kind != LAB_SWAP &&
        (!plan_stage_pictures(planner, pass) || !plan_work(planner, pass)))
        return false;
    runner_id *now = pass->swaps_images ? planner->image_now : planner->buffer_now;
    runner_id first = now[pass->swap[0]];
    now[pass->swap[0]] = now[pass->swap[1]];
    now[pass->swap[1]] = first;
    if (planner->resources.opaque_screen) // whichever image has that name
        planner->resources.opaque_screen = planner->image_now[planner->wired->images.items[0].id];
    return true;
}

void plan_start_frame(lab_planner *planner, int64_t frame, double time) {
    const wired_lab *wired = planner->wired;
    ls_arena_reset(&planner->arena);
    planner->frame = (runner_frame){
        .uniforms = {planner->frame.uniforms.items, 0, planner->frame.uniforms.capacity}};
    planner->scope = (lab_scope){planner->params, planner->error, true, time, frame};
    planner->touched = ls_xalloc(&planner->arena, wired->resources.images.count + 1, sizeof(bool));
    planner->turns = planner->objects = 0;
}

bool lab_plan_frame_at(lab_planner *planner, int64_t frame, double time) {
    const wired_lab *wired = planner->wired;
    plan_start_frame(planner, frame, time);
    runner_id screen = wired->images.items[0].id;
    if (frame == 0 && !wired_image_desc(wired, screen)->data) {
        runner_step *black = plan_add_step(planner, RUNNER_STEP_CLEAR, (ls_place){0});
        black->to = screen;
        black->value[3] = 1;
    }
    return plan_walk(planner, 0, wired->passes.count, plan_pass) &&
           (!wired->stages.last || planner->skips_stages ||
            plan_dispatch(planner, wired->stages.last));
}

bool lab_plan_frame(lab_planner *planner, int64_t frame) {
    return lab_plan_frame_at(planner, frame,
                             planner->wired->request->time + (double)frame / LAB_FRAMES_A_SECOND);
}

bool lab_planner_set(lab_planner *planner, const lab_variable *parameter,
                     const ls_number *numbers) {
    if (*lab_find_variable(&planner->wired->params, parameter->name)->was_read)
        return false;
    memcpy((ls_number *)parameter->numbers, numbers, parameter->count * sizeof *numbers);
    planner->changes++;
    return true;
}
