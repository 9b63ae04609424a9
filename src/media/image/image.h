// Pictures on the host, to and from files and arrays.
#pragma once

#include "media/array/array.h"

#include <lockstep/resources.h>

enum { MEDIA_MAX_IMAGE_SIDE = 16384, MEDIA_MAX_PICTURE_MIB = 1024 };

// Packed rows from the top. Zeros are an empty image.
typedef struct media_image {
    uint32_t width, height;
    ls_format format;
    void *data; // from malloc
} media_image;

// A picture file, upright, or an array file of the shape (height, width) or (height, width,
// channels). Stored integers stay so in an integer format; in any other, those of a picture, and an
// array's uint8 and uint16, run from 0 to 1. A value that the format cannot hold is an error.
bool media_image_load_as(ls_files *files, const char *path, ls_format format, media_image *image,
                         ls_warnings warnings, ls_error *error);

// The same in the file's own format, as LS_FORMAT_NONE gives: rgba8, or rgba32f for a 16-bit PNG or
// a Radiance .hdr. An array gives 32-bit channels of its kind; three are padded to four.
bool media_image_load(ls_files *files, const char *path, media_image *image, ls_warnings warnings,
                      ls_error *error);

// A picture file that is already in memory, in its own format. Its EXIF orientation is ignored, as
// a glTF texture's is. `name` is for errors.
bool media_image_decode(const void *bytes, size_t size, const char *name, media_image *image,
                        ls_error *error);

// Numbers for a buffer of `type`: an array file's as media_array_load gives them, or a picture's
// own channels in that type.
bool media_numbers_load(ls_files *files, const char *path, ls_type type, media_array *array,
                        ls_warnings warnings, ls_error *error);

// Whether the extension names a format for pictures, rather than one for arrays.
bool media_is_picture_path(const char *path);

// Whether media_image_save knows the format that the path's extension names.
bool media_image_check_path(const char *path, ls_error *error);

// Writes the file whole or not at all. An 8-bit file clamps to 0 to 1 and shows one channel as
// grey; a PNG gets an integer image's own numbers, and an array file media_image_to_array's.
bool media_image_save(const char *path, const media_image *image, ls_error *error);

bool media_image_write_png(const media_image *rgba8, FILE *to);

// The shape is (height, width, channels), or (height, width) for one channel. Integer formats give
// i32 or u32 and the rest f32, with 8-bit channels from 0 to 1, as stored: sRGB is not decoded.
bool media_image_to_array(const media_image *image, media_array *array, ls_error *error);

// In place. Missing channels become 0, and missing alpha 1.
bool media_image_convert(media_image *image, ls_format format, ls_error *error);

// Whether a channel of the format can be given `value` without clamping it, making it infinite or
// dropping its fraction.
bool media_format_holds(ls_format format, double value);

// What a channel of the format holds after `value` is written to it.
double media_round_to_format(ls_format format, double value);

void media_image_finish(media_image *image);
