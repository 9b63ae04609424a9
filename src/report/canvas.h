// Just enough drawing on an rgba8 picture to label it. Everything is clipped to the picture.
#pragma once

#include "media/image/image.h"

typedef struct report_box {
    int x, y, width, height;
} report_box;

enum { REPORT_LINE_HEIGHT = 12 }; // at scale 1

// Colours are 0xRRGGBB.
bool report_canvas_init(media_image *canvas, uint32_t width, uint32_t height, uint32_t color,
                        ls_error *error);
void report_fill(media_image *canvas, report_box box, uint32_t color);

// Breaks lines between words to fit the box's width. Returns the height that it took.
int report_write(media_image *canvas, report_box box, int scale, uint32_t color, const char *text);

// Scales an rgba8 picture into the box, averaging where it shrinks.
void report_paste(media_image *canvas, report_box box, const media_image *picture);
