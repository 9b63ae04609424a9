#include "report/explain.h"

#include "base/files.h"
#include "media/image/texels.h"
#include "report/json.h"
#include "report/page.h"
#include "report/picture.h"
#include "report/run.h"

#include <string.h>

enum { PICTURE_SIDE = 800, STAGE_SIDE = 300 }; // larger ones are scaled down
enum { DIGITS = 10 };                          // enough for any channel of 32 bits

static json_t *stages_json(report_stages *stages, ls_error *error) {
    json_t *panels = json_array();
    for (results_stage stage = 0; stage < RESULTS_STAGE_COUNT; stage++) {
        report_panel panel;
        if (!report_develop_stage(stages, stage, &panel, error) ||
            json_array_append_new(
                panels,
                json_pack("{s:s, s:s, s:s?, s:s?, s:o}", "title", panel.title, "caption",
                          panel.caption, "inflow", panel.inflow, "counter",
                          panel.inflow ? results_counter_names[panel.counter] : NULL, "picture",
                          panel.has_picture ? report_picture_url(&stages->images[stage], STAGE_SIDE)
                                            : json_null()))) {
            json_decref(panels);
            return NULL;
        }
    }
    return json_pack("{s:I, s:i, s:i, s:o}", "pass",
                     (json_int_t)(stages->pass - stages->run->passes.items), "width",
                     (int)stages->width, "height", (int)stages->height, "panels", panels);
}

static bool is_clamped(const media_image *picture) {
    for (size_t i = 0; picture->format != LS_FORMAT_RGBA8 && i < media_texel_count(picture); i++) {
        double texel[4];
        media_texel_load(picture, i, texel);
        for (size_t c = 0; c < 3; c++)
            if (!media_format_holds(LS_FORMAT_RGBA8, texel[c]))
                return true;
    }
    return false;
}

// The enlargement has the region's own pixels, which the whole may have been averaged out of.
static json_t *region_url(const media_image *picture, ls_rect region) {
    media_image part;
    if (!media_image_init(&part, region.width, region.height, LS_FORMAT_RGBA8, NULL))
        return NULL;
    for (size_t row = 0; row < region.height; row++)
        memcpy((uint32_t *)part.data + row * region.width,
               (uint32_t *)picture->data + ((size_t)region.y + row) * picture->width + region.x,
               region.width * sizeof(uint32_t));
    json_t *url = report_picture_url(&part, PICTURE_SIDE);
    media_image_finish(&part);
    return url;
}

static json_t *screen_json(const report_explanation *explanation, ls_error *error) {
    media_image *picture = explanation->picture;
    ls_rect region = explanation->region;
    bool clamps = is_clamped(picture);
    if (!media_image_convert(picture, LS_FORMAT_RGBA8, error))
        return NULL;
    return json_pack(
        "{s:o, s:i, s:i, s:b, s:b, s:[iiii], s:o, s:i}", "url",
        report_picture_url(picture, PICTURE_SIDE), "width", (int)picture->width, "height",
        (int)picture->height, "is_reduced", LS_MAX(picture->width, picture->height) > PICTURE_SIDE,
        "is_clamped", clamps, "region", region.x, region.y, (int)region.width, (int)region.height,
        "region_url",
        region.width && explanation->spacing ? region_url(picture, region) : json_null(), "spacing",
        (int)explanation->spacing);
}

// Nothing in a shader or a title may end the element that holds the data.
static int write_escaped(const char *bytes, size_t size, void *to) {
    for (size_t i = 0; i < size; i++)
        (void)(bytes[i] == '<' ? fputs("\\u003c", to) : fputc(bytes[i], to));
    return 0;
}

static bool write_data(const report_explanation *explanation, FILE *to, ls_error *error) {
    const results_run *run = explanation->run;
    json_t *data = json_pack(
        "{s:O, s:o, s:o, s:i, s:i, s:i, s:o, s:o}", "command", explanation->command, "run",
        report_run_json(run), "recording", report_recording_json(run), "first_pass",
        (int)explanation->first_pass, "warp_size", (int)run->device.subgroup_size,
        "multiprocessors", (int)explanation->multiprocessors, "stages",
        explanation->stages ? stages_json(explanation->stages, error) : json_null(), "picture",
        explanation->picture->data ? screen_json(explanation, error) : json_null());
    fputs("<script type=\"application/json\" id=\"data\">", to);
    bool ok = data && !json_dump_callback(data, write_escaped, to,
                                          JSON_COMPACT | JSON_REAL_PRECISION(DIGITS));
    fputs("</script>\n", to);
    json_decref(data);
    return ok || LS_FAIL_MEMORY(error);
}

bool report_explain(const report_explanation *explanation, FILE *to, ls_error *error) {
    static const char *const scripts[] = {
        "explain-kit.js",    "explain-source.js", "explain-stages.js",
        "explain-pixels.js", "explain-grid.js",   "explain-memory.js",
        "explain-lanes.js",  "explain-time.js",   "explain.js"};
    const results_run *run = explanation->run;
    bool ok = page_begin(run->title[0] ? run->title : ls_path_name(run->name), to, error) &&
              page_copy_asset("explain.css", "style", to, error) &&
              page_copy_asset("explain-figures.css", "style id=\"figure-style\"", to, error) &&
              write_data(explanation, to, error);
    page_element(to, "noscript",
                 "This page draws its figures with JavaScript, which is turned off.");
    for (size_t i = 0; ok && i < LS_COUNT(scripts); i++)
        ok = page_copy_asset(scripts[i], "script", to, error);
    return ok && page_end(to, error);
}
