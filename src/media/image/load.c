// From a picture file or an array file, through its samples, to an image or to a buffer's numbers.
#include "media/array/file.h"
#include "media/image/samples.h"
#include "media/image/texels.h"

#include <stdlib.h>

static bool read_array(media_reader *reader, media_samples *samples, ls_error *error) {
    const media_layout *layout = &reader->layout;
    size_t channels = layout->rank == 3 ? layout->shape[2] : 1, size = layout->element.size;
    if (layout->rank < 2 || layout->rank > 3 || channels < 1 || channels > 4)
        return LS_FAIL_IN(error, reader->path,
                          "an image's array has the shape (height, width), or (height, width, "
                          "channels) with 1 to 4 channels");
    if (!media_image_check_size(reader->path, layout->shape[1], layout->shape[0], error))
        return false;
    bool is_as_in_png = layout->element.kind == MEDIA_UNSIGNED && size <= 2;
    *samples = (media_samples){reader->path,
                               (uint32_t)layout->shape[1],
                               (uint32_t)layout->shape[0],
                               (uint32_t)channels,
                               layout->element,
                               is_as_in_png ? (1U << 8 * size) - 1 : 0,
                               .is_array = true,
                               malloc(layout->count * size)};
    return samples->data ? media_reader_read(reader, 0, layout->count, samples->data, error)
                         : LS_FAIL_MEMORY(error);
}

static bool load_samples(ls_files *files, const char *path, bool wants_labels,
                         media_samples *samples, ls_warnings warnings, ls_error *error) {
    const media_format *array_format = media_format_of(path, NULL);
    if (array_format && array_format->extension[0]) {
        media_reader reader = {0};
        bool ok = media_reader_open(&reader, files, path, warnings, error) &&
                  read_array(&reader, samples, error);
        media_reader_close(&reader);
        return ok;
    }
    size_t size = 0;
    char *bytes = ls_files_read(files, path, MEDIA_MAX_PICTURE_MIB * LS_MIB, &size, error);
    media_decoding how = {.turns_upright = true, .wants_labels = wants_labels};
    bool ok = bytes && media_samples_decode(bytes, size, path, how, samples, error);
    free(bytes);
    return ok;
}

bool media_image_load_as(ls_files *files, const char *path, ls_format format, media_image *image,
                         ls_warnings warnings, ls_error *error) {
    media_samples samples = {0};
    *image = (media_image){0};
    bool ok = load_samples(files, path, media_holds_integers(&ls_formats[format]), &samples,
                           warnings, error) &&
              media_samples_to_image(&samples, format, image, error);
    free(samples.data);
    return ok;
}

bool media_image_load(ls_files *files, const char *path, media_image *image, ls_warnings warnings,
                      ls_error *error) {
    return media_image_load_as(files, path, LS_FORMAT_NONE, image, warnings, error);
}

bool media_image_decode(const void *bytes, size_t size, const char *name, media_image *image,
                        ls_error *error) {
    media_samples samples;
    *image = (media_image){0};
    bool ok = media_samples_decode(bytes, size, name, (media_decoding){0}, &samples, error) &&
              media_samples_to_image(&samples, LS_FORMAT_NONE, image, error);
    free(samples.data);
    return ok;
}

bool media_numbers_load(ls_files *files, const char *path, ls_type type, media_array *array,
                        ls_warnings warnings, ls_error *error) {
    if (!media_is_picture_path(path))
        return media_array_load(files, path, array, warnings, error);
    media_samples samples = {0};
    *array = (media_array){0};
    bool ok = load_samples(files, path, ls_types[type].is_integer, &samples, warnings, error) &&
              media_samples_to_array(&samples, type, array, error);
    free(samples.data);
    return ok;
}
