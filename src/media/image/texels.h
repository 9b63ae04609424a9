// One texel of any format, as four numbers. A double holds every channel exactly.
#pragma once

#include "backend/formats.h"
#include "media/image/image.h"

// Missing channels read as 0, and missing alpha as 1.
void media_texel_load(const media_image *image, size_t index, double texel[4]);

// Rounds, and clamps to what the format holds.
void media_texel_store(media_image *image, size_t index, const double texel[4]);

static inline bool media_holds_integers(const ls_format_info *format) {
    return format->encoding == LS_ENCODING_UINT || format->encoding == LS_ENCODING_SINT;
}

static inline size_t media_texel_count(const media_image *image) {
    return (size_t)image->width * image->height;
}

bool media_image_is_opaque(const media_image *image);

// The texels are undefined.
bool media_image_init(media_image *image, uint32_t width, uint32_t height, ls_format format,
                      ls_error *error);

// Whether an image in the file `path` has at least one texel, and is within the limit.
bool media_image_check_size(const char *path, size_t width, size_t height, ls_error *error);
