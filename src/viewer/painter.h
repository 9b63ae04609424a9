// Draws the panels' triangles through Lockstep's own API, and shows pictures in the window.
#pragma once

#include "viewer/ui.h"

#include <lockstep/stream.h>

typedef struct viewer_painter {
    ls_device *device; // which frees the rest when it closes
    ls_stream *stream;
    ls_pipeline *pipeline;
    ls_sampler *sampler;
    ls_image *font, *canvas;
    ls_buffer *vertices, *indices;
    uint32_t width, height; // of the canvas
    ls_ticket shown[2];     // the frames in flight
} viewer_painter;

bool viewer_painter_init(viewer_painter *painter, ls_device *device, const ls_image_desc *font,
                         ls_error *error);

// Draws the mesh on the canvas, which it makes this many pixels large.
bool viewer_paint(viewer_painter *painter, const ui_mesh *mesh, uint32_t width, uint32_t height,
                  ls_error *error);

// Waits only for the frame before the last, so the host works on one while the device draws
// another.
bool viewer_show(viewer_painter *painter, ls_image *picture, bool vsync, ls_error *error);
