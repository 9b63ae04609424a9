// Where a picture's stored numbers get their meaning. Integers that go to integers are labels, and
// stay as they are. Going to anything else, a picture's run from 0 to 1.
#include "media/image/samples.h"

#include "media/image/texels.h"

#include <math.h>
#include <stdlib.h>

static const void *sample_at(const media_samples *samples, size_t index) {
    return (const char *)samples->data + index * samples->element.size;
}

static ls_number number_at(const media_samples *samples, size_t index, bool as_label) {
    ls_number number = media_element_load(samples->element, sample_at(samples, index));
    return as_label || !samples->white ? number : ls_real((double)number.integer / samples->white);
}

static bool fail_sample(const media_samples *samples, size_t index, const char *holder,
                        ls_error *error) {
    size_t pixel = index / samples->channels;
    return LS_FAIL_IN(
        error, samples->name, "channel %zu of the pixel (%zu, %zu) is %s, which %s cannot hold",
        index % samples->channels, pixel % samples->width, pixel / samples->width,
        media_element_format(samples->element, sample_at(samples, index)).text, holder);
}

static ls_format natural_format(const media_samples *samples) {
    if (!samples->is_array)
        return samples->element.size == 1 ? LS_FORMAT_RGBA8 : LS_FORMAT_RGBA32F;
    ls_type type = media_plain_type(media_element_type(samples->element));
    ls_scalar scalar = type == LS_U32              ? LS_SCALAR_U32
                       : ls_types[type].is_integer ? LS_SCALAR_I32
                                                   : LS_SCALAR_F32;
    return ls_format_of_vector(scalar, samples->channels == 3 ? 4 : samples->channels);
}

// For each channel of a texel, the file's that fills it, or -1.
static void find_sources(const media_samples *samples, const ls_format_info *format,
                         int sources[4]) {
    bool is_grey = samples->white && samples->channels <= 2 &&
                   (!samples->is_array || (format->channels > 2 && !media_holds_integers(format)));
    for (int c = 0; c < 4; c++) {
        int source = is_grey ? c == 3 : c;
        sources[c] = source < (int)samples->channels && c < (int)format->channels ? source : -1;
    }
}

// Most pictures are bytes and stay so, and are spared the arithmetic.
static void copy_bytes(const media_samples *samples, const int sources[4], media_image *image) {
    const uint8_t *from = samples->data;
    uint8_t *to = image->data;
    for (size_t i = media_texel_count(image); i-- > 0; from += samples->channels)
        for (size_t c = 0; c < 4; c++)
            *to++ = sources[c] >= 0 ? from[sources[c]] : c == 3 ? UINT8_MAX : 0;
}

static bool convert(const media_samples *samples, const int sources[4], media_image *image,
                    ls_error *error) {
    const ls_format_info *format = &ls_formats[image->format];
    for (size_t i = 0; i < media_texel_count(image); i++) {
        double texel[4] = {0, 0, 0, 1};
        for (size_t c = 0; c < 4; c++) {
            if (sources[c] < 0)
                continue;
            size_t index = i * samples->channels + (size_t)sources[c];
            texel[c] = ls_number_real(number_at(samples, index, media_holds_integers(format)));
            if (media_format_holds(image->format, texel[c]))
                continue;
            (void)fail_sample(samples, index, format->name, error);
            return format->encoding == LS_ENCODING_UNORM &&
                   LS_HINT(error, "its channels run from 0 to 1: scale the numbers, save them as "
                                  "uint8, or give the image a float format");
        }
        media_texel_store(image, i, texel);
    }
    return true;
}

bool media_samples_to_image(const media_samples *samples, ls_format format, media_image *image,
                            ls_error *error) {
    format = format ? format : natural_format(samples);
    int sources[4];
    find_sources(samples, &ls_formats[format], sources);
    if (!media_image_init(image, samples->width, samples->height, format, error))
        return false;
    if (samples->white == UINT8_MAX &&
        (format == LS_FORMAT_RGBA8 || format == LS_FORMAT_RGBA8_SRGB))
        copy_bytes(samples, sources, image);
    else if (!convert(samples, sources, image, error))
        media_image_finish(image);
    return image->data;
}

bool media_samples_to_array(const media_samples *samples, ls_type type, media_array *array,
                            ls_error *error) {
    size_t count = media_sample_count(samples), size = ls_types[type].size;
    *array = (media_array){type,
                           samples->channels == 1 ? 2 : 3,
                           {samples->height, samples->width, samples->channels},
                           count,
                           malloc(count * size)};
    if (!array->data)
        return LS_FAIL_MEMORY(error);
    for (size_t i = 0; i < count; i++)
        if (!ls_number_store(type, number_at(samples, i, ls_types[type].is_integer),
                             (char *)array->data + i * size)) {
            media_array_finish(array);
            return fail_sample(samples, i, ls_types[type].name, error);
        }
    return true;
}
