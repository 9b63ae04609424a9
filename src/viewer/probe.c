#include "viewer/probe.h"

#include "base/text.h"

#include <math.h>
#include <stdlib.h>

enum { LARGEST_SIDE = 4096 }; // that every device can show; what lies beyond is left to the table

void viewer_probe_finish(viewer_probe *probe) {
    media_array_finish(&probe->numbers);
    ls_image_destroy(probe->picture);
    *probe = (viewer_probe){0};
}

static ls_number number_at(const viewer_probe *probe, size_t scalar) {
    return ls_number_load(probe->numbers.type, (const char *)probe->numbers.data +
                                                   scalar * ls_types[probe->numbers.type].size);
}

static bool fetch(viewer_probe *probe, viewer_scene *scene, wired_resource subject) {
    const media_array *numbers = &probe->numbers;
    probe->is_image = !subject.accessor;
    bool ok =
        subject.accessor
            ? runner_read_buffer(&scene->run.runner, scene->run.planner.buffer_now[subject.id],
                                 subject.accessor, &probe->numbers)
            : runner_read_image_as_array(&scene->run.runner,
                                         scene->run.planner.image_now[subject.id], &probe->numbers);
    size_t last = numbers->rank > 1 ? numbers->shape[numbers->rank - 1] : 1;
    bool has_channels = last <= 4 && (numbers->rank > 2 || !probe->is_image);
    size_t axes = numbers->rank - (has_channels && numbers->rank > 1);
    probe->channels = has_channels ? (uint32_t)LS_MAX(last, 1) : 1;
    size_t cells = numbers->count / probe->channels, side = 1;
    while (side * side < cells)
        side *= 2;
    probe->width = (uint32_t)LS_MAX(axes > 1 ? numbers->shape[axes - 1] : LS_MIN(side, cells), 1);
    probe->height = (uint32_t)LS_MAX(ls_ceil_div(cells, probe->width), 1);
    return ok;
}

static void find_range(viewer_probe *probe) {
    probe->least = HUGE_VAL;
    probe->greatest = -HUGE_VAL;
    for (size_t i = 0; i < probe->numbers.count; i += probe->channels) {
        double value = ls_number_real(number_at(probe, i));
        probe->least = isfinite(value) ? fmin(probe->least, value) : probe->least;
        probe->greatest = isfinite(value) ? fmax(probe->greatest, value) : probe->greatest;
    }
}

static uint8_t byte_of(double share) {
    return (uint8_t)(255 * fmin(fmax(share, 0), 1) + 0.5);
}

// The heat map runs from dark blue through red to light yellow, always lighter. NaN is cyan.
static void color_cell(const viewer_probe *probe, size_t cell, bool as_heat, uint8_t rgba[4]) {
    double first = ls_number_real(number_at(probe, cell * probe->channels));
    double heat = probe->greatest > probe->least
                      ? (first - probe->least) / (probe->greatest - probe->least)
                      : 0;
    double ramp[3] = {2 * heat, 2 * heat * heat - 0.9 * heat,
                      heat < 0.5 ? 0.3 + 0.4 * heat : 0.5 - 1.2 * (heat - 0.5) * (1.1 - heat)};
    for (size_t c = 0; c < 3; c++) {
        double own = probe->channels == 1 ? first
                     : c < probe->channels
                         ? ls_number_real(number_at(probe, cell * probe->channels + c))
                         : 0;
        rgba[c] = byte_of(isnan(first) ? c > 0 : as_heat ? ramp[c] : own);
    }
}

bool viewer_probe_read(viewer_probe *probe, viewer_scene *scene, wired_resource subject,
                       bool as_heat) {
    viewer_probe_finish(probe);
    if (!fetch(probe, scene, subject))
        return false;
    find_range(probe);
    ls_image_desc desc = {"probe", LS_MIN(probe->width, LARGEST_SIDE),
                          LS_MIN(probe->height, LARGEST_SIDE)};
    uint8_t *pixels = calloc((size_t)desc.width * desc.height, 4);
    if (!pixels)
        return LS_FAIL_MEMORY(&scene->error);
    for (size_t y = 0; y < desc.height; y++)
        for (size_t x = 0;
             x < desc.width && (y * probe->width + x) * probe->channels < probe->numbers.count; x++)
            color_cell(probe, y * probe->width + x, as_heat, pixels + 4 * (y * desc.width + x));
    desc.data = pixels;
    probe->picture = ls_image_create(scene->run.runner.device, &desc, &scene->error);
    free(pixels);
    return probe->picture;
}

void viewer_probe_describe(const viewer_probe *probe, size_t cell, char *text, size_t size) {
    if (probe->is_image)
        snprintf(text, size, "(%zu, %zu):", cell % probe->width, cell / probe->width);
    else if (probe->numbers.rank > 1 && probe->channels == 1)
        snprintf(text, size, "[%zu][%zu]:", cell / probe->width, cell % probe->width);
    else
        snprintf(text, size, "[%zu]:", cell);
    for (size_t i = cell * probe->channels;
         i < LS_MIN((cell + 1) * probe->channels, probe->numbers.count); i++) {
        ls_number number = number_at(probe, i);
        if (probe->is_image && !number.is_integer)
            ls_text_append(text, size, " %.4g", number.real);
        else
            ls_text_append(text, size, " %s", ls_number_format(probe->numbers.type, number).text);
    }
}
