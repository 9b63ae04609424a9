// The panel that shows any image or buffer of the lab, and the magnifier.
#include "base/text.h"
#include "viewer/state.h"

#include <math.h>
#include <string.h>

enum { AS_NOTHING, AS_PICTURE, AS_HEAT, AS_TABLE };

typedef LS_VECTOR(const char *) name_list;

static name_list list_subjects(const wired_lab *wired, ls_arena *arena) {
    name_list names = {0};
    for (size_t i = 0; i < wired->images.count; i++)
        if (!wired->images.items[i].shows_stage)
            *LS_XAPPEND(arena, &names) = wired->images.items[i].name;
    if (wired->stages.subject)
        *LS_XAPPEND(arena, &names) = "(depth)";
    for (const wired_buffer *buffer = wired->buffers.items;
         buffer < wired->buffers.items + wired->buffers.count; buffer++) {
        if (!buffer->fields.count)
            *LS_XAPPEND(arena, &names) = buffer->declared->name.text;
        for (size_t i = 0; i < buffer->fields.count; i++)
            *LS_XAPPEND(arena, &names) = ls_xasprintf(arena, "%s.%s", buffer->declared->name.text,
                                                      buffer->fields.items[i].name);
    }
    return names;
}

// The screen stands in for a name that the lab no longer has.
static wired_resource find_subject(const wired_lab *wired, const char *name) {
    if (wired->stages.subject && strcmp(name, "(depth)") == 0)
        return (wired_resource){wired->stages.images[RESULTS_STAGE_DEPTH]};
    wired_resource found = wired_find_resource(wired, name);
    return found.id ? found : (wired_resource){wired->images.items[0].id};
}

// A lab that never touches the screen opens on the last thing that it writes.
void viewer_choose_first_subject(viewer *state) {
    const wired_lab *wired = &state->scene->wired;
    viewer_session *session = &state->session;
    ls_arena arena = {0};
    name_list names = list_subjects(wired, &arena);
    const char *chosen = "screen";
    bool draws = false;
    for (size_t p = 0; p < wired->passes.count; p++) {
        const wired_pass *pass = wired->passes.items[p];
        draws |= pass->colors[0] != 0;
        for (const wired_binding *bound = pass->bindings.items;
             bound < pass->bindings.items + pass->bindings.count; bound++)
            for (size_t i = 0; bound->writes && i < names.count; i++) {
                wired_resource subject = find_subject(wired, names.items[i]);
                if (subject.id ==
                    (subject.accessor ? bound->binding.at.buffer : bound->binding.image)) {
                    chosen = names.items[i];
                    draws |= i == 0;
                }
            }
    }
    ls_text_copy(session->inspected, sizeof session->inspected, draws ? "screen" : chosen);
    session->inspected_as = draws ? AS_NOTHING : AS_HEAT;
    session->shown = draws ? session->shown : VIEWER_SHOWS_INSPECTED;
    ls_arena_finish(&arena);
}

void viewer_refresh_probes(viewer *state) {
    const viewer_session *session = &state->session;
    viewer_scene *scene = state->scene;
    if (!state->probes_are_stale)
        return;
    state->probes_are_stale = false;
    runner_id shown = session->shown >= 0 ? scene->wired.stages.images[session->shown]
                                          : scene->wired.images.items[0].id;
    bool inspects = session->inspected_as != AS_NOTHING &&
                    (state->shows_panels || session->shown == VIEWER_SHOWS_INSPECTED);
    viewer_probe_finish(&state->inspected);
    viewer_probe_finish(&state->magnified);
    if ((inspects && !viewer_probe_read(&state->inspected, scene,
                                        find_subject(&scene->wired, session->inspected),
                                        session->inspected_as != AS_PICTURE)) ||
        (state->magnifies && shown &&
         !viewer_probe_read(&state->magnified, scene, (wired_resource){shown},
                            session->shown == RESULTS_STAGE_RASTER)))
        viewer_report(state, &scene->error);
}

void viewer_magnify(const viewer *state, const viewer_probe *probe, float u, float v) {
    enum { REACH = 5, ZOOM = 14 };
    if (!probe->picture || u < 0 || v < 0 || u >= 1 || v >= 1)
        return;
    float width = (float)probe->width, height = (float)probe->height, x = floorf(u * width),
          y = floorf(v * height);
    float side = 2 * REACH + 1;
    char text[256];
    viewer_probe_describe(probe, (size_t)y * probe->width + (size_t)x, text, sizeof text);
    ui_begin_tooltip();
    ui_image((ui_picture){probe->picture, UI_OPAQUE}, side * ZOOM * state->scale,
             side * ZOOM * state->scale,
             (ui_box){(x - REACH) / width, (y - REACH) / height, side / width, side / height},
             false);
    ui_faint_text(text);
    ui_end_tooltip();
}

static void write_line(void *probe, size_t line, char *text, size_t size) {
    viewer_probe_describe(probe, line, text, size);
}

static void show_probe(viewer *state) {
    viewer_probe *probe = &state->inspected;
    viewer_session *session = &state->session;
    char range[96];
    snprintf(range, sizeof range, "%ux%u, from %.6g to %.6g", probe->width, probe->height,
             probe->least, probe->greatest);
    ui_faint_text(probe->least <= probe->greatest ? range : "no finite numbers");
    if (session->inspected_as == AS_TABLE) {
        ui_lines(180 * state->scale, probe->numbers.count / probe->channels, write_line, probe);
        return;
    }
    float width = ui_free_width(),
          height = fminf(fmaxf(width * (float)probe->height / (float)probe->width, 16), width),
          u = 0, v = 0;
    bool is_shown = session->shown == VIEWER_SHOWS_INSPECTED;
    if (ui_image((ui_picture){probe->picture, UI_OPAQUE}, width, height, (ui_box){0, 0, 1, 1},
                 is_shown))
        session->shown = is_shown ? VIEWER_SHOWS_SCREEN : VIEWER_SHOWS_INSPECTED;
    if (ui_hovered(&u, &v))
        viewer_magnify(state, probe, u, v);
}

void viewer_inspector(viewer *state) {
    static const char *const looks[] = {"nothing", "picture", "heat map", "table"};
    viewer_session *session = &state->session;
    ls_arena arena = {0};
    name_list names = list_subjects(&state->scene->wired, &arena);
    int chosen = 0;
    for (size_t i = 0; i < names.count; i++)
        chosen = strcmp(names.items[i], session->inspected) == 0 ? (int)i : chosen;
    if (ui_choice("look at", &chosen, names.items, (int)names.count) && names.items) {
        ls_text_copy(session->inspected, sizeof session->inspected, names.items[chosen]);
        session->inspected_as =
            session->inspected_as == AS_NOTHING ? AS_HEAT : session->inspected_as;
        state->probes_are_stale = true;
    }
    state->probes_are_stale |= ui_choice("as", &session->inspected_as, looks, LS_COUNT(looks));
    state->probes_are_stale |= ui_checkbox("magnifier on the picture", &state->magnifies);
    if (state->inspected.picture)
        show_probe(state);
    ls_arena_finish(&arena);
}
