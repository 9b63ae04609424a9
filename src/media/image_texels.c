#include "media/image_texels.h"

#include "media/array_layout.h"

#include <math.h>
#include <stdlib.h>

// Rounds to the nearest, ties to even. A fraction that rounds up to 2 carries into the exponent.
static uint16_t half_bits(double value) {
    unsigned sign = signbit(value) ? 0x8000 : 0;
    double magnitude = fabs(value);
    if (!(magnitude < 65520))
        return (uint16_t)(sign | (isnan(value) ? 0x7E00 : 0x7C00));
    int exponent = magnitude < 0x1p-14 ? -14 : ilogb(magnitude);
    unsigned fraction = (unsigned)nearbyint(ldexp(magnitude, 10 - exponent));
    return (uint16_t)(sign | (((unsigned)(exponent + 14) << 10) + fraction));
}

// NaN becomes 0, as on a GPU.
static double round_within(double value, double least, double greatest) {
    return isnan(value) ? 0 : round(LS_MAX(least, LS_MIN(value, greatest)));
}

static double load_channel(ls_encoding encoding, const void *channels, size_t index) {
    switch (encoding) {
    case LS_ENCODING_UNORM8: return ((const uint8_t *)channels)[index] / 255.0;
    case LS_ENCODING_FLOAT16:
        return media_element_load((media_element){MEDIA_FLOAT, 2},
                                  (const uint16_t *)channels + index)
            .real;
    case LS_ENCODING_FLOAT32: return (double)((const float *)channels)[index];
    case LS_ENCODING_UINT32: return ((const uint32_t *)channels)[index];
    default: return ((const int32_t *)channels)[index];
    }
}

static void store_channel(ls_encoding encoding, void *channels, size_t index, double value) {
    switch (encoding) {
    case LS_ENCODING_UNORM8:
        ((uint8_t *)channels)[index] = (uint8_t)round_within(value * 255, 0, 255);
        break;
    case LS_ENCODING_FLOAT16: ((uint16_t *)channels)[index] = half_bits(value); break;
    case LS_ENCODING_FLOAT32: ((float *)channels)[index] = (float)value; break;
    case LS_ENCODING_UINT32:
        ((uint32_t *)channels)[index] = (uint32_t)round_within(value, 0, UINT32_MAX);
        break;
    default: ((int32_t *)channels)[index] = (int32_t)round_within(value, INT32_MIN, INT32_MAX);
    }
}

void media_texel_load(const media_image *image, size_t index, double texel[4]) {
    const ls_format_info *format = &ls_formats[image->format];
    for (size_t c = 0; c < 4; c++)
        texel[c] = c < format->channels
                       ? load_channel(format->encoding, image->data, index * format->channels + c)
                       : c == 3;
}

void media_texel_store(media_image *image, size_t index, const double texel[4]) {
    const ls_format_info *format = &ls_formats[image->format];
    for (size_t c = 0; c < LS_MIN(format->channels, 4); c++)
        store_channel(format->encoding, image->data, index * format->channels + c, texel[c]);
}

double media_round_to_format(ls_format format, double value) {
    union {
        uint16_t half;
        uint32_t integer;
        float real;
    } channel;
    store_channel(ls_formats[format].encoding, &channel, 0, value);
    return load_channel(ls_formats[format].encoding, &channel, 0);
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

bool media_image_convert(media_image *image, ls_format format, ls_error *error) {
    const ls_format_info *from = &ls_formats[image->format], *to = &ls_formats[format];
    if (from->encoding == to->encoding && from->channels == to->channels) {
        image->format = format;
        return true;
    }
    media_image converted;
    if (!media_image_init(&converted, image->width, image->height, format, error))
        return false;
    for (size_t i = 0; i < media_texel_count(image); i++) {
        double texel[4];
        media_texel_load(image, i, texel);
        media_texel_store(&converted, i, texel);
    }
    free(image->data);
    *image = converted;
    return true;
}

void media_image_finish(media_image *image) {
    free(image->data);
    *image = (media_image){0};
}
