// An image or a buffer of the lab brought to the host, to be shown as a picture, a heat map or
// numbers. A buffer of one dimension is folded into rows.
#pragma once

#include "viewer/scene.h"

typedef struct viewer_probe {
    media_array numbers;
    uint32_t width, height, channels; // the last row may be short
    bool is_image;
    double least, greatest; // of the first channel's finite numbers
    ls_image *picture;
} viewer_probe;

bool viewer_probe_read(viewer_probe *probe, viewer_scene *scene, wired_resource subject,
                       bool as_heat);
void viewer_probe_finish(viewer_probe *probe);

// The place and the value of one cell, such as `(3, 4): 0.5 0.2 0 1` or `[17]: 42`.
void viewer_probe_describe(const viewer_probe *probe, size_t cell, char *text, size_t size);
