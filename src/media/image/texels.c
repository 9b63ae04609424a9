#include "media/image/texels.h"

#include "backend/texels.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static char *texel_at(const media_image *image, size_t index) {
    return (char *)image->data + index * ls_formats[image->format].size;
}

void media_texel_load(const media_image *image, size_t index, double texel[4]) {
    ls_texel_load(image->format, texel_at(image, index), texel);
}

void media_texel_store(media_image *image, size_t index, const double texel[4]) {
    ls_texel_store(image->format, texel_at(image, index), texel);
}

bool media_image_is_opaque(const media_image *image) {
    double texel[4] = {0, 0, 0, 1};
    for (size_t i = 0; texel[3] >= 1 && i < media_texel_count(image); i++)
        if (image->format != LS_FORMAT_RGBA8 || ((const uint8_t *)image->data)[4 * i + 3] != 255)
            media_texel_load(image, i, texel);
    return texel[3] >= 1;
}

double media_round_to_format(ls_format format, double value) {
    double stored[4], texel[4] = {value}; // room for a texel of any format
    ls_texel_store(format, stored, texel);
    ls_texel_load(format, stored, texel);
    return texel[0];
}

bool media_format_holds(ls_format format, double value) {
    const ls_format_info *info = &ls_formats[format];
    if (info->encoding == LS_ENCODING_UNORM) // within half a step of either end
        return fabs(value - 0.5) < 0.5 + 0.5 / (double)((1ULL << info->fields[0].bits) - 1);
    if (info->encoding == LS_ENCODING_SFLOAT && info->fields[0].bits == 32)
        return ls_number_fits(LS_F32, ls_real(value));
    double held = media_round_to_format(format, value);
    return media_holds_integers(info) ? held == value : !isinf(held) || isinf(value);
}

bool media_image_init(media_image *image, uint32_t width, uint32_t height, ls_format format,
                      ls_error *error) {
    size_t size = (size_t)width * height * ls_formats[format].size;
    *image = (media_image){width, height, format, malloc(LS_MAX(size, 1))};
    return image->data || LS_FAIL_MEMORY(error);
}

bool media_image_check_size(const char *path, size_t width, size_t height, ls_error *error) {
    return (LS_MIN(width, height) >= 1 && LS_MAX(width, height) <= MEDIA_MAX_IMAGE_SIDE) ||
           LS_FAIL_IN(error, path, "this image is %zux%zu, but each side must be from 1 to %d",
                      width, height, MEDIA_MAX_IMAGE_SIDE);
}

static bool copy_as(const media_image *image, ls_format format, media_image *copy,
                    ls_error *error) {
    if (!media_image_init(copy, image->width, image->height, format, error))
        return false;
    for (size_t i = 0; i < media_texel_count(image); i++) {
        double texel[4];
        media_texel_load(image, i, texel);
        media_texel_store(copy, i, texel);
    }
    return true;
}

bool media_image_convert(media_image *image, ls_format format, ls_error *error) {
    const ls_format_info *from = &ls_formats[image->format], *to = &ls_formats[format];
    if (from->encoding == to->encoding && from->channels == to->channels &&
        memcmp(from->fields, to->fields, sizeof to->fields) == 0) {
        image->format = format;
        return true;
    }
    media_image converted;
    if (!copy_as(image, format, &converted, error))
        return false;
    free(image->data);
    *image = converted;
    return true;
}

bool media_image_to_array(const media_image *image, media_array *array, ls_error *error) {
    const ls_format_info *format = &ls_formats[image->format];
    media_image wide;
    *array = (media_array){0};
    if (!copy_as(image, ls_format_of_vector(format->scalar, format->channels), &wide, error))
        return false;
    *array = (media_array){.type = format->scalar == LS_SCALAR_U32   ? LS_U32
                                   : format->scalar == LS_SCALAR_I32 ? LS_I32
                                                                     : LS_F32,
                           .rank = format->channels == 1 ? 2 : 3,
                           .shape = {image->height, image->width, format->channels},
                           .count = media_texel_count(image) * format->channels,
                           .data = wide.data};
    return true;
}

void media_image_finish(media_image *image) {
    free(image->data);
    *image = (media_image){0};
}
