// Images to and from arrays of numbers.
#include "media/array_file.h"
#include "media/image_texels.h"

static ls_scalar scalar_for(ls_type type) {
    return type == LS_U32              ? LS_SCALAR_U32
           : ls_types[type].is_integer ? LS_SCALAR_I32
                                       : LS_SCALAR_F32;
}

static ls_type type_for(ls_scalar scalar) {
    return scalar == LS_SCALAR_U32 ? LS_U32 : scalar == LS_SCALAR_I32 ? LS_I32 : LS_F32;
}

static bool read_texels(media_reader *reader, media_image *image, ls_error *error) {
    const media_layout *layout = &reader->layout;
    size_t channels = layout->rank == 3 ? layout->shape[2] : 1;
    if (layout->rank < 2 || layout->rank > 3 || channels < 1 || channels > 4)
        return LS_FAIL_IN(error, reader->path,
                          "an image's array has the shape (height, width), or (height, width, "
                          "channels) with 1 to 4 channels");
    ls_scalar scalar = scalar_for(media_element_type(layout->element));
    return media_image_check_size(reader->path, layout->shape[1], layout->shape[0], error) &&
           media_image_init(image, (uint32_t)layout->shape[1], (uint32_t)layout->shape[0],
                            ls_format_of_vector(scalar, (uint32_t)channels), error) &&
           media_reader_read_as(reader, 0, media_texel_count(image) * channels, type_for(scalar),
                                image->data, error) &&
           (channels != 3 || media_image_convert(image, ls_format_of_vector(scalar, 4), error));
}

bool media_image_load_array(ls_files *files, const char *path, media_image *image,
                            ls_warnings warnings, ls_error *error) {
    media_reader reader = {0};
    bool loaded = media_reader_open(&reader, files, path, warnings, error) &&
                  read_texels(&reader, image, error);
    media_reader_close(&reader);
    if (!loaded)
        media_image_finish(image);
    return loaded;
}

bool media_image_to_array(const media_image *image, media_array *array, ls_error *error) {
    const ls_format_info *format = &ls_formats[image->format];
    media_image wide;
    *array = (media_array){0};
    if (!media_image_init(&wide, image->width, image->height,
                          ls_format_of_vector(format->scalar, format->channels), error))
        return false;
    for (size_t i = 0; i < media_texel_count(image); i++) {
        double texel[4];
        media_texel_load(image, i, texel);
        media_texel_store(&wide, i, texel);
    }
    *array = (media_array){.type = type_for(format->scalar),
                           .rank = format->channels == 1 ? 2 : 3,
                           .shape = {image->height, image->width, format->channels},
                           .count = media_texel_count(image) * format->channels,
                           .data = wide.data};
    return true;
}
