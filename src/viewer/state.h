// What the files of the viewer share.
#pragma once

#include "lab/catalog.h"
#include "lab/wire/cache.h"
#include "viewer/painter.h"
#include "viewer/probe.h"
#include "viewer/viewer.h"

enum { VIEWER_HISTORY = 120, VIEWER_SLIDER_NUMBERS = 4, VIEWER_SLIDER_LIMIT = 64 };

// What fills the window: one of the six stages, by its results_stage, or one of these.
enum { VIEWER_SHOWS_SCREEN = -1, VIEWER_SHOWS_INSPECTED = -2 };

// All that lasts through a reload, and is forgotten when another lab is opened.
typedef struct viewer_session {
    lab_loose_files source;
    lab_request request;
    lab_orbit orbit;
    lab_switches switches;
    double time;
    struct {
        char name[128], value[128];
    } sliders[VIEWER_SLIDER_LIMIT];
    size_t slider_count;
    int shown;
    char inspected[128];
    int inspected_as;
    struct {
        double first[2], last[2]; // the cursor's places while the left button was last held
        bool has_happened, is_new;
    } click;
} viewer_session;

typedef struct viewer {
    const viewer_options *options;
    ls_arena arena;
    struct GLFWwindow *window;
    ls_device *device;
    viewer_painter painter;
    uint32_t width, height; // in pixels; 0 while minimised
    float scale;
    bool vsync, shows_panels, shows_help, magnifies, paused;
    int windowed[4]; // where to go back to from full screen
    double cursor[2], pressed_at[2];
    enum { VIEWER_NO_DRAG, VIEWER_TURNS, VIEWER_PANS } drag;

    viewer_session session;
    viewer_scene *scene;
    lab_cache cache;
    ls_files watched;
    uint64_t watched_stamp;
    uint32_t loaded_width, loaded_height;
    const char *loaded_pass;
    bool scene_is_current; // the last reload did not fail
    float own_aspect;      // of the lab as it is written
    bool has_stages;
    ls_error problem; // shown over the last good picture
    bool is_stalled;  // the scene failed while running, and only a reload can help

    // What the next turn of the loop has to do.
    bool needs_reload, needs_frame, needs_step, needs_look, needs_screenshot, needs_history;
    int repaints; // widgets take a frame or two to settle after an event
    double last_look;

    viewer_probe inspected, magnified;
    bool probes_are_stale;
    char *history; // of the pixel that was clicked, while the picture stands still
    bool history_is_low;
    lab_paths built_in;
    float milliseconds[VIEWER_HISTORY];
    int64_t frames_shown;
} viewer;

// window.c
bool viewer_open_window(viewer *state, uint32_t width, uint32_t height, ls_error *error);
void viewer_close_window(viewer *state);
void viewer_handle_events(viewer *state, bool is_idle);
bool viewer_should_close(const viewer *state);
void viewer_set_title(viewer *state, const char *title);
ui_box viewer_window_box(const viewer *state);
extern const char viewer_help[];

// layout.c
typedef struct viewer_layout {
    ui_box side, strip, thumbnail;
    ui_box space, picture;  // what the panels leave, and the lab's part of that
    uint32_t width, height; // of the picture, in pixels
} viewer_layout;

viewer_layout viewer_layout_of(const viewer *state);
ui_box viewer_fit(ui_box space, float aspect);

// From the lab's size to the window's, with room for the panels.
void viewer_first_window_size(const viewer *state, uint32_t *width, uint32_t *height);

// session.c
void viewer_open(viewer *state, const char *const *paths, size_t count);
viewer_scene *viewer_load(viewer *state); // never NULL; check its error
void viewer_reload(viewer *state);
void viewer_run_frame(viewer *state, viewer_frame frame);
void viewer_set_parameter(viewer *state, const lab_variable *parameter, const double *values);
void viewer_report(viewer *state, const ls_error *problem);
void viewer_save_screenshot(viewer *state);

// history.c
void viewer_tell_history(viewer *state);
void viewer_forget_history(viewer *state);
void viewer_history_panel(viewer *state, ui_box space);

// panels.c and inspector.c
void viewer_lay_out(viewer *state);
void viewer_inspector(viewer *state);
void viewer_refresh_probes(viewer *state);
void viewer_magnify(const viewer *state, const viewer_probe *probe, float u, float v);
void viewer_choose_first_subject(viewer *state);
