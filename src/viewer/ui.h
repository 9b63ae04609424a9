// The few widgets of Dear ImGui that the panels use, for C. Sizes are in the window's units.
#pragma once

#include <lockstep/resources.h>

#ifdef __cplusplus
extern "C" {
#endif

struct GLFWwindow;

typedef enum ui_look { UI_GLYPHS, UI_OPAQUE, UI_OVERDRAW } ui_look;

// An image, and how to colour it. NULL is the font.
typedef struct ui_picture {
    ls_image *image;
    ui_look look;
} ui_picture;

typedef struct ui_box {
    float x, y, width, height;
} ui_box;

typedef struct ui_vertex {
    float x, y, u, v;
    uint32_t color;
} ui_vertex;

typedef struct ui_draw {
    ui_picture picture;
    ui_box clip;
    uint32_t first, count;
} ui_draw;

// What a frame of widgets comes to. It lasts until the next frame begins.
typedef struct ui_mesh {
    float width, height;
    const ui_vertex *vertices;
    const uint32_t *indices;
    const ui_draw *draws;
    size_t vertex_count, index_count, draw_count;
} ui_mesh;

// Callbacks already set on the window still get their events. The font is rgba8.
void ui_init(struct GLFWwindow *window, const void **font, uint32_t *width, uint32_t *height);
void ui_finish(void);
void ui_begin_frame(float scale);
ui_mesh ui_end_frame(void);
bool ui_wants_mouse(void);
bool ui_wants_keys(void);

// A height of 0 fits the contents. End it whatever happens.
void ui_begin_panel(const char *name, ui_box box, bool alarming);
void ui_end_panel(void);
void ui_begin_tooltip(void);
void ui_end_tooltip(void);
bool ui_section(const char *title, bool open_at_first);
void ui_same_line(void);
void ui_begin_group(void);
void ui_end_group(void);
float ui_free_width(void);

// Text is never taken for a format. Widgets return whether they were used.
void ui_text(const char *text);
void ui_faint_text(const char *text);
bool ui_button(const char *label);
bool ui_checkbox(const char *label, bool *value);
bool ui_slider(const char *label, double *values, int count, double least, double greatest,
               bool whole);
bool ui_choice(const char *label, int *chosen, const char *const *choices, int count);
void ui_plot(const char *caption, const float *values, int count, int first, float height);

// `part` is in uv. Returns whether it was clicked.
bool ui_image(ui_picture picture, float width, float height, ui_box part, bool framed);
void ui_backdrop(ui_picture picture, ui_box box);

// Whether the cursor is over the last widget, and where, from 0 to 1.
bool ui_hovered(float *u, float *v);

// Scrolls through any number of lines, asking only for those in view.
void ui_lines(float height, size_t count,
              void (*write_line)(void *user, size_t line, char *text, size_t size), void *user);

#ifdef __cplusplus
}
#endif
