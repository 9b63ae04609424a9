// Where the panels and the picture go. The lab is drawn at just the size at which it is shown.
#include "viewer/state.h"

#include <math.h>

enum { SIDE_WIDTH = 310, STRIP_TEXT_HEIGHT = 52, GAP = 8 };

static const float THUMBNAIL_ASPECT = 1.6F;

static float strip_height(const viewer *state, float width) {
    float thumbnail_width = fmaxf((width - 7 * GAP * state->scale) / 6, 1);
    return state->has_stages
               ? floorf(thumbnail_width / THUMBNAIL_ASPECT + STRIP_TEXT_HEIGHT * state->scale)
               : 0;
}

void viewer_first_window_size(const viewer *state, uint32_t *width, uint32_t *height) {
    enum { LEAST_HEIGHT = 720 }; // for the side panel
    if (!state->shows_panels || state->options->request.width)
        return;
    *height = LS_MAX(*height + (uint32_t)strip_height(state, (float)*width), LEAST_HEIGHT);
    *width += (uint32_t)(SIDE_WIDTH * state->scale);
}

ui_box viewer_fit(ui_box space, float aspect) {
    float width = fmaxf(roundf(fminf(space.width, space.height * aspect)), 1),
          height = fmaxf(roundf(width / aspect), 1);
    return (ui_box){space.x + floorf((space.width - width) / 2),
                    space.y + floorf((space.height - height) / 2), width, height};
}

viewer_layout viewer_layout_of(const viewer *state) {
    ui_box window = viewer_window_box(state);
    viewer_layout layout = {.space = window, .picture = window};
    if (state->shows_panels) {
        float side = floorf(fminf(SIDE_WIDTH * state->scale, window.width / 2)),
              rest = window.width - side;
        float strip = fminf(strip_height(state, rest), floorf(window.height / 2));
        layout.side = (ui_box){rest, 0, side, window.height};
        layout.strip = (ui_box){0, window.height - strip, rest, strip};
        layout.space = (ui_box){0, 0, rest, window.height - strip};
        layout.picture = viewer_fit(layout.space, state->own_aspect);
        layout.thumbnail = (ui_box){0, 0, fmaxf((rest - 7 * GAP * state->scale) / 6, 1),
                                    fmaxf(strip - STRIP_TEXT_HEIGHT * state->scale, 1)};
    }
    layout.width = (uint32_t)lroundf(layout.picture.width * (float)state->width / window.width);
    layout.height = (uint32_t)lroundf(layout.picture.height * (float)state->height / window.height);
    return layout;
}
