// The window, and what the keys and the mouse do in it.
#include "viewer/state.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

const char viewer_help[] = "click           why is this pixel so?\n"
                           "drag            turn the camera\n"
                           "right drag      move it sideways (or Shift and drag)\n"
                           "wheel           zoom\n"
                           "R               reset the camera\n"
                           "Space           pause or play\n"
                           ".               one step\n"
                           "1 to 6          show a stage; 0 the picture\n"
                           "M               magnifier\n"
                           "S               save a screenshot\n"
                           "Tab             hide or show the panels\n"
                           "+ and -         their size\n"
                           "F               full screen\n"
                           "V               vsync\n"
                           "H               this help\n"
                           "Esc             close it, a history or an error\n"
                           "Q               quit\n\n"
                           "Save any of the lab's files to reload it.\n"
                           "Drop a lab, a model or shaders here to open them.";

bool viewer_has_display(ls_error *error) {
#ifdef GLFW_PLATFORM // from 3.4 it tries Wayland first, whose library complains where there is none
    const char *wayland = getenv("WAYLAND_DISPLAY");
    if (!(wayland && wayland[0]) && glfwPlatformSupported(GLFW_PLATFORM_X11))
        glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
#endif
    return glfwInit() ||
           LS_FAIL(error, LS_ERROR_UNSUPPORTED, "there is no display to open a window on");
}

static viewer *woken(GLFWwindow *window) {
    viewer *state = glfwGetWindowUserPointer(window);
    state->repaints = LS_MAX(state->repaints, 3);
    return state;
}

// Dear ImGui queues presses, and takes them in frames of their own, so each needs more repaints.
static viewer *pressed(GLFWwindow *window) {
    viewer *state = woken(window);
    state->repaints = LS_MIN(state->repaints + 2, 32);
    return state;
}

static void toggle_full_screen(viewer *state) {
    int *place = state->windowed;
    GLFWmonitor *monitor = glfwGetPrimaryMonitor();
    if (glfwGetWindowMonitor(state->window)) {
        glfwSetWindowMonitor(state->window, NULL, place[0], place[1], place[2], place[3],
                             GLFW_DONT_CARE);
    } else if (monitor) {
        const GLFWvidmode *mode = glfwGetVideoMode(monitor);
        glfwGetWindowPos(state->window, &place[0], &place[1]);
        glfwGetWindowSize(state->window, &place[2], &place[3]);
        glfwSetWindowMonitor(state->window, monitor, 0, 0, mode->width, mode->height,
                             GLFW_DONT_CARE);
    }
}

// By character rather than by key, so that the help is right for every keyboard.
static void on_character(GLFWwindow *window, unsigned character) {
    viewer *state = woken(window);
    if (ui_wants_keys())
        return;
    if (character >= '0' && character <= (state->has_stages ? '6' : '0')) {
        state->session.shown = (int)character - '1';
        state->needs_look = true;
        if (!state->has_stages)
            viewer_choose_first_subject(state);
    }
    switch (character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : character) {
    case 'r':
        state->session.orbit = (lab_orbit){0};
        state->needs_frame = true;
        break;
    case ' ': state->paused ^= true; break;
    case '.': state->paused = state->needs_step = true; break;
    case 'm':
        state->magnifies ^= true;
        state->probes_are_stale = true;
        break;
    case 's': state->needs_screenshot = true; break;
    case '+':
    case '=': state->scale = fminf(state->scale + 0.5F, 4); break;
    case '-': state->scale = fmaxf(state->scale - 0.5F, 1); break;
    case 'f': toggle_full_screen(state); break;
    case 'v': state->vsync ^= true; break;
    case 'h':
    case '?': state->shows_help ^= true; break;
    case 'q': glfwSetWindowShouldClose(window, GLFW_TRUE); break;
    default: break;
    }
}

static void on_key(GLFWwindow *window, int key, int scancode, int action, int modifiers) {
    (void)scancode;
    viewer *state = pressed(window);
    if (action == GLFW_PRESS && key == GLFW_KEY_ESCAPE && !ui_wants_keys()) {
        state->problem.status = LS_OK;
        state->shows_help = false;
        viewer_forget_history(state);
    }
    if (action == GLFW_PRESS && key == GLFW_KEY_TAB && !modifiers && !ui_wants_keys()) {
        state->shows_panels ^= true;
        state->needs_look = true;
    }
}

static void on_button(GLFWwindow *window, int button, int action, int modifiers) {
    viewer *state = pressed(window);
    bool pans = button != GLFW_MOUSE_BUTTON_LEFT || modifiers & GLFW_MOD_SHIFT;
    if (action == GLFW_PRESS)
        memcpy(state->pressed_at, state->cursor, sizeof state->cursor);
    state->needs_history =
        action == GLFW_RELEASE && state->drag == VIEWER_TURNS &&
        hypot(state->cursor[0] - state->pressed_at[0], state->cursor[1] - state->pressed_at[1]) < 2;
    state->drag = action != GLFW_PRESS || ui_wants_mouse() ? VIEWER_NO_DRAG
                  : pans                                   ? VIEWER_PANS
                                                           : VIEWER_TURNS;
    if (state->drag != VIEWER_TURNS)
        return;
    memcpy(state->session.click.first, state->cursor, sizeof state->cursor);
    memcpy(state->session.click.last, state->cursor, sizeof state->cursor);
    state->session.click.has_happened = state->session.click.is_new = true;
}

static void on_cursor(GLFWwindow *window, double x, double y) {
    viewer *state = woken(window);
    lab_orbit *orbit = &state->session.orbit;
    float height = viewer_window_box(state).height;
    float across = (float)(x - state->cursor[0]) / height,
          down = (float)(y - state->cursor[1]) / height;
    state->cursor[0] = x;
    state->cursor[1] = y;
    if (state->drag == VIEWER_TURNS) {
        memcpy(state->session.click.last, state->cursor, sizeof state->cursor);
        orbit->yaw -= 4 * across;
        orbit->pitch = fminf(fmaxf(orbit->pitch + 4 * down, -3), 3);
    } else if (state->drag == VIEWER_PANS) {
        orbit->pan[0] -= across * expf(-orbit->zoom);
        orbit->pan[1] += down * expf(-orbit->zoom);
    }
    state->needs_frame |= state->drag != VIEWER_NO_DRAG;
}

static void on_scroll(GLFWwindow *window, double x, double y) {
    (void)x;
    viewer *state = woken(window);
    if (ui_wants_mouse())
        return;
    state->session.orbit.zoom = fminf(fmaxf(state->session.orbit.zoom + 0.1F * (float)y, -3), 3);
    state->needs_frame = true;
}

static void on_drop(GLFWwindow *window, int count, const char **paths) {
    viewer_open(woken(window), paths, (size_t)count);
}

static void on_refresh(GLFWwindow *window) {
    woken(window);
}

static void read_size(viewer *state) {
    int width = 0, height = 0;
    if (!glfwGetWindowAttrib(state->window, GLFW_ICONIFIED))
        glfwGetFramebufferSize(state->window, &width, &height);
    state->width = (uint32_t)width;
    state->height = (uint32_t)height;
}

bool viewer_open_window(viewer *state, uint32_t width, uint32_t height, ls_error *error) {
    const char *why = NULL;
    int room[2] = {0};
    if (!state->options->request.width && glfwGetPrimaryMonitor())
        glfwGetMonitorWorkarea(glfwGetPrimaryMonitor(), NULL, NULL, &room[0], &room[1]);
    width = room[0] > 0 ? LS_MIN(width, (uint32_t)room[0]) : width;
    height = room[1] > 0 ? LS_MIN(height, (uint32_t)room[1]) : height;
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    GLFWwindow *window = state->window =
        glfwCreateWindow((int)width, (int)height, "Lockstep", NULL, NULL);
    if (!window) {
        glfwGetError(&why);
        return LS_FAIL(error, LS_ERROR_UNSUPPORTED, "cannot open a window: %s",
                       why ? why : "GLFW does not say why");
    }
    glfwSetWindowUserPointer(window, state);
    glfwSetCharCallback(window, on_character);
    glfwSetKeyCallback(window, on_key);
    glfwSetMouseButtonCallback(window, on_button);
    glfwSetCursorPosCallback(window, on_cursor);
    glfwSetScrollCallback(window, on_scroll);
    glfwSetDropCallback(window, on_drop);
    glfwSetWindowRefreshCallback(window, on_refresh);
    read_size(state);
    // X11 counts in pixels however fine they are; Wayland has already scaled the window's units.
    glfwGetWindowContentScale(window, &state->scale, NULL);
    state->scale = fmaxf(
        roundf(state->scale * viewer_window_box(state).width / (float)LS_MAX(state->width, 1)), 1);
    return true;
}

void viewer_close_window(viewer *state) {
    glfwDestroyWindow(state->window);
    glfwTerminate();
}

// An idle window sleeps, and wakes only often enough to notice a saved file at once.
void viewer_handle_events(viewer *state, bool is_idle) {
    if (is_idle)
        glfwWaitEventsTimeout(0.015);
    else
        glfwPollEvents();
    read_size(state);
}

bool viewer_should_close(const viewer *state) {
    return glfwWindowShouldClose(state->window);
}

void viewer_set_title(viewer *state, const char *title) {
    char text[256];
    snprintf(text, sizeof text, "%s - Lockstep", title);
    glfwSetWindowTitle(state->window, text);
}

ui_box viewer_window_box(const viewer *state) {
    int width = 0, height = 0;
    glfwGetWindowSize(state->window, &width, &height);
    return (ui_box){0, 0, (float)LS_MAX(width, 1), (float)LS_MAX(height, 1)};
}
