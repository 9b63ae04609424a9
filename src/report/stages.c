#include "report/stages.h"

#include "base/text.h"
#include "report/canvas.h"

#include <inttypes.h>
#include <math.h>

enum { PAPER = 0x1B1E26, INK = 0xF2F4F8, FAINT_INK = 0xA9B1C2, ACCENT = 0xFFB454 };

// By the number of fragments at a pixel. Each is lighter than the last, so they read without
// colour.
static const uint32_t overdraw_colors[] = {0x000000, 0x2A3A8C, 0x1F7FA8, 0x2FB58A,
                                           0xA8D44A, 0xFFE45C, 0xFFFFFF};

// Each panel, with what flows into it.
static const struct {
    const char *title, *caption, *inflow;
    ls_counter counter;
} panels[RESULTS_STAGE_COUNT] = {
    {"1  Input assembly", "The mesh, from a camera of its own. Back faces are orange.",
     "vertices fetched", LS_COUNTER_INPUT_VERTICES},
    {"2  Vertex shader", "Where it put each vertex", "vertices shaded",
     LS_COUNTER_VERTEX_INVOCATIONS},
    {"3  Geometry shader", "The primitives that it emitted", "primitives assembled",
     LS_COUNTER_INPUT_PRIMITIVES},
    {"4  Rasterization", "", "primitives to cull and fill", LS_COUNTER_GEOMETRY_PRIMITIVES},
    {"5  Fragment shader", "Before depth and blending: the last fragment covers the rest",
     "fragments shaded", LS_COUNTER_FRAGMENT_INVOCATIONS},
    {"6  Output merge", "The final image", "samples passed", LS_COUNTER_SAMPLES_PASSED},
    {"   ... and its depth", "", NULL, LS_COUNTER_SAMPLES_PASSED},
};

static void color_overdraw(const media_array *counts, media_image *picture, report_panel *words) {
    const float *count = counts->data;
    uint64_t covered = 0, fragments = 0, deepest = 0;
    for (size_t i = 0; i < counts->count; i++) {
        uint64_t depth = (uint64_t)count[i];
        covered += depth > 0;
        fragments += depth;
        deepest = LS_MAX(deepest, depth);
        report_fill(picture,
                    (report_box){(int)(i % picture->width), (int)(i / picture->width), 1, 1},
                    overdraw_colors[LS_MIN(depth, LS_COUNT(overdraw_colors) - 1)]);
    }
    snprintf(words->caption, sizeof words->caption,
             "%" PRIu64 " fragments on %" PRIu64 " pixels,\nup to %" PRIu64 " deep", fragments,
             covered, deepest);
}

// Perspective crowds depths near 1, so the greys are spread over just the range that was drawn.
static void color_depth(const media_array *depths, media_image *picture, report_panel *words) {
    const float *depth = depths->data;
    float nearest = 1, farthest = 0;
    for (size_t i = 0; i < depths->count; i++)
        if (depth[i] < 1) {
            nearest = fminf(nearest, depth[i]);
            farthest = fmaxf(farthest, depth[i]);
        }
    for (size_t i = 0; i < depths->count; i++) {
        float share = farthest > nearest ? (depth[i] - nearest) / (farthest - nearest) : 0;
        report_fill(picture,
                    (report_box){(int)(i % picture->width), (int)(i / picture->width), 1, 1},
                    depth[i] < 1 ? 0x010101 * (uint32_t)(255 - 205 * share) : 0);
    }
    // With every digit, or depths that crowd near 1 would all read as 1.
    ls_digits white = ls_number_format(LS_F32, ls_real((double)nearest)),
              dark = ls_number_format(LS_F32, ls_real((double)farthest));
    if (nearest == farthest)
        snprintf(words->caption, sizeof words->caption, "White is %s, and black 1", white.text);
    else if (nearest < 1)
        snprintf(words->caption, sizeof words->caption, "From %s, white, to %s, dark grey",
                 white.text, dark.text);
    else
        snprintf(words->caption, sizeof words->caption, "Nothing was written: 1 everywhere");
}

bool report_develop_stage(report_stages *stages, results_stage stage, report_panel *words,
                          ls_error *error) {
    ls_counter counter = panels[stage].counter;
    if (counter == LS_COUNTER_GEOMETRY_PRIMITIVES && !stages->pass->has_geometry_shader)
        counter = LS_COUNTER_INPUT_PRIMITIVES;
    *words = (report_panel){panels[stage].title, panels[stage].inflow, counter,
                            stages->images[stage].data};
    ls_text_copy(words->caption, sizeof words->caption, panels[stage].caption);
    media_image *image = &stages->images[stage], picture = {0};
    media_array numbers = {0};
    bool is_numbers = stage == RESULTS_STAGE_RASTER || stage == RESULTS_STAGE_DEPTH;
    bool ok = report_canvas_init(&picture, stages->width, stages->height, 0, error) &&
              (!image->data || (is_numbers ? media_image_to_array(image, &numbers, error)
                                           : media_image_convert(image, LS_FORMAT_RGBA8, error)));
    if (ok && numbers.data)
        (stage == RESULTS_STAGE_RASTER ? color_overdraw : color_depth)(&numbers, &picture, words);
    else if (ok && image->data)
        report_paste(&picture, (report_box){0, 0, (int)picture.width, (int)picture.height}, image);
    media_array_finish(&numbers);
    media_image_finish(image);
    *image = picture;
    if (stages->notes[stage])
        ls_text_copy(words->caption, sizeof words->caption, stages->notes[stage]);
    return ok;
}

static bool place_stage(report_stages *stages, results_stage stage, media_image *canvas,
                        report_box box, report_panel *words, ls_error *error) {
    if (!report_develop_stage(stages, stage, words, error))
        return false;
    report_paste(canvas, box, &stages->images[stage]);
    if (!words->has_picture)
        report_write(canvas, (report_box){box.x + 16, box.y + box.height / 3, box.width - 32},
                     box.width >= 200 ? 2 : 1, FAINT_INK, stages->notes[stage]);
    return true;
}

bool report_stage(report_stages *stages, results_stage stage, media_image *picture,
                  ls_error *error) {
    report_box box = {0, 0, (int)stages->width, (int)stages->height},
               beside = {box.width, 0, box.width, box.height};
    bool with_depth = stage == RESULTS_STAGE_MERGE;
    report_panel unused;
    return report_canvas_init(picture, stages->width * (with_depth ? 2 : 1), stages->height, 0,
                              error) &&
           place_stage(stages, stage, picture, box, &unused, error) &&
           (!with_depth ||
            place_stage(stages, RESULTS_STAGE_DEPTH, picture, beside, &unused, error));
}

enum { COLUMNS = 4, PANEL_SIDE = 440, GUTTER = 140, MARGIN = 24, HEADING = 34, FOOTING = 84 };

static void draw_inflow(media_image *sheet, const results_pass *pass, const report_panel *panel,
                        report_box gutter) {
    ls_counter counter = panel->counter;
    char count[32] = "uncounted";
    if (pass->counted[counter])
        snprintf(count, sizeof count, "%" PRIu64, pass->counts[counter]);
    int left = gutter.x + 14, width = gutter.width - 28, middle = gutter.y + gutter.height / 2;
    report_fill(sheet, (report_box){left, middle - 1, width - 4, 3}, ACCENT);
    for (int i = 0; i < 10; i++)
        report_fill(sheet, (report_box){left + width - 1 - i, middle - i, 1, 2 * i + 1}, ACCENT);
    report_write(sheet, (report_box){left, middle - 34, width}, 2, ACCENT, count);
    report_write(sheet, (report_box){left, middle + 16, width}, 2, FAINT_INK, panel->inflow);
}

static void draw_legend(media_image *sheet, int x, int y) {
    for (size_t i = 1; i < LS_COUNT(overdraw_colors); i++, x += 56) {
        char label[8];
        snprintf(label, sizeof label, "%zu%s", i, i + 1 == LS_COUNT(overdraw_colors) ? "+" : "");
        report_fill(sheet, (report_box){x, y, 18, 18}, overdraw_colors[i]);
        report_write(sheet, (report_box){x + 24, y + 2, 32}, 2, FAINT_INK, label);
    }
}

static void draw_title(media_image *sheet, const report_stages *stages, report_box box) {
    const results_run *run = stages->run;
    char title[100], details[512];
    ls_text_copy(title, sizeof title, run->title[0] ? run->title : ls_path_name(run->name));
    snprintf(details, sizeof details, "The draw '%.60s', %ux%u,\non %s", stages->pass->name,
             stages->width, stages->height, run->device.name);
    box.y += report_write(sheet, box, 3, INK, title) + 12;
    if (run->device.kind == LS_DEVICE_CPU)
        ls_text_append(
            details, sizeof details,
            "\nA CPU driver shades whole blocks of pixels, and counts them all as shaded.");
    report_write(sheet, box, 2, FAINT_INK, details);
}

bool report_stage_sheet(report_stages *stages, media_image *picture, ls_error *error) {
    double scale = (double)PANEL_SIDE / LS_MAX(stages->width, stages->height);
    int width = (int)ceil(stages->width * scale), height = (int)ceil(stages->height * scale);
    int row_height = HEADING + LS_MAX(height, 180) + FOOTING;
    if (!report_canvas_init(picture, COLUMNS * (GUTTER + PANEL_SIDE) + MARGIN,
                            (uint32_t)(2 * row_height + MARGIN), PAPER, error))
        return false;
    draw_title(picture, stages, (report_box){MARGIN, MARGIN, GUTTER + PANEL_SIDE - 2 * MARGIN});
    for (results_stage stage = 0; stage < RESULTS_STAGE_COUNT; stage++) {
        int cell = (int)stage + 1, x = cell % COLUMNS * (GUTTER + PANEL_SIDE) + GUTTER,
            y = cell / COLUMNS * row_height + MARGIN + HEADING;
        report_panel words;
        if (!place_stage(stages, stage, picture, (report_box){x, y, width, height}, &words, error))
            return false;
        report_write(picture, (report_box){x, y - HEADING, PANEL_SIDE}, 3, INK, words.title);
        int below = y + height + 10;
        below += report_write(picture, (report_box){x, below, PANEL_SIDE}, 2, FAINT_INK,
                              words.has_picture ? words.caption : "");
        if (stage == RESULTS_STAGE_RASTER)
            draw_legend(picture, x, below);
        if (words.inflow)
            draw_inflow(picture, stages->pass, &words, (report_box){x - GUTTER, y, GUTTER, height});
    }
    return true;
}

void report_stages_finish(report_stages *stages) {
    for (results_stage stage = 0; stage < RESULTS_STAGE_COUNT; stage++)
        media_image_finish(&stages->images[stage]);
}
