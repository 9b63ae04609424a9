#include "report/canvas.h"

#include "base/text.h"

#include <stb_easy_font.h>
#include <stdlib.h>
#include <string.h>

static uint8_t *pixel_at(const media_image *image, int x, int y) {
    return (uint8_t *)image->data + 4 * ((size_t)y * image->width + (size_t)x);
}

bool report_canvas_init(media_image *canvas, uint32_t width, uint32_t height, uint32_t color,
                        ls_error *error) {
    *canvas = (media_image){width, height, LS_FORMAT_RGBA8, calloc((size_t)width * height, 4)};
    if (!canvas->data)
        return LS_FAIL_MEMORY(error);
    report_fill(canvas, (report_box){0, 0, (int)width, (int)height}, color);
    return true;
}

void report_fill(media_image *canvas, report_box box, uint32_t color) {
    const uint8_t bytes[4] = {(uint8_t)(color >> 16), (uint8_t)(color >> 8), (uint8_t)color, 255};
    for (int y = LS_MAX(box.y, 0); y < LS_MIN(box.y + box.height, (int)canvas->height); y++)
        for (int x = LS_MAX(box.x, 0); x < LS_MIN(box.x + box.width, (int)canvas->width); x++)
            memcpy(pixel_at(canvas, x, y), bytes, sizeof bytes);
}

// The font gives each character as a few rectangles.
static void write_line(media_image *canvas, int x, int y, int scale, uint32_t color, char *line) {
    struct {
        float x, y, z;
        uint8_t color[4];
    } corners[4096][4];
    int count = stb_easy_font_print(0, 0, line, NULL, corners, sizeof corners);
    for (int i = 0; i < count; i++)
        report_fill(canvas,
                    (report_box){x + scale * (int)corners[i][0].x, y + scale * (int)corners[i][0].y,
                                 scale * (int)(corners[i][2].x - corners[i][0].x),
                                 scale * (int)(corners[i][2].y - corners[i][0].y)},
                    color);
}

int report_write(media_image *canvas, report_box box, int scale, uint32_t color, const char *text) {
    int height = 0;
    while (*text) {
        char line[256] = "";
        size_t length = 0, whole_words = 0;
        const char *after_words = NULL;
        for (; *text && *text != '\n' && length + 1 < sizeof line; text++) {
            if (*text == ' ') {
                whole_words = length;
                after_words = text;
            }
            if (!ls_is_utf8_continuation(*text)) // the font has only ASCII
                line[length++] = (char)(*text >= ' ' && *text <= '~' ? *text : '?');
            if (after_words && scale * stb_easy_font_width(line) > box.width) {
                line[whole_words] = '\0';
                text = after_words;
                break;
            }
        }
        text += *text == ' ' || *text == '\n';
        write_line(canvas, box.x, box.y + height, scale, color, line);
        height += scale * REPORT_LINE_HEIGHT;
    }
    return height;
}

static uint32_t average(const media_image *picture, int left, int top, int right, int bottom) {
    uint64_t sums[3] = {0}, count = 0;
    for (int y = top; y == top || y < bottom; y++)
        for (int x = left; x == left || x < right; x++, count++)
            for (size_t channel = 0; channel < 3; channel++)
                sums[channel] += pixel_at(picture, x, y)[channel];
    return (uint32_t)(sums[0] / count << 16 | sums[1] / count << 8 | sums[2] / count);
}

void report_paste(media_image *canvas, report_box box, const media_image *picture) {
    int width = (int)picture->width, height = (int)picture->height;
    for (int y = 0; y < box.height; y++)
        for (int x = 0; x < box.width; x++)
            report_fill(canvas, (report_box){box.x + x, box.y + y, 1, 1},
                        average(picture, x * width / box.width, y * height / box.height,
                                (x + 1) * width / box.width, (y + 1) * height / box.height));
}
