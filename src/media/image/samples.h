// A picture's numbers as its file stores them, before they are given a meaning by the image or the
// buffer that they go to.
#pragma once

#include "media/array/layout.h"
#include "media/image/image.h"

typedef struct media_samples {
    const char *name; // for errors
    uint32_t width, height, channels;
    media_element element;
    // The stored integer that stands for 1, or 0 if the numbers stand for themselves. Where there
    // is one, one channel is grey, and two are grey and alpha.
    uint32_t white;
    bool is_array;
    void *data; // from malloc; packed rows from the top
} media_samples;

static inline size_t media_sample_count(const media_samples *samples) {
    return (size_t)samples->width * samples->height * samples->channels;
}

typedef struct media_decoding {
    bool turns_upright; // as the file's EXIF orientation says
    bool wants_labels;  // a palette's indices rather than its colours
} media_decoding;

// decode.c. A picture file that is in memory. The caller frees `data`, even after a failure.
bool media_samples_decode(const void *bytes, size_t size, const char *name, media_decoding how,
                          media_samples *samples, ls_error *error);

// LS_FORMAT_NONE asks for the narrowest format that keeps every bit.
bool media_samples_to_image(const media_samples *samples, ls_format format, media_image *image,
                            ls_error *error);
bool media_samples_to_array(const media_samples *samples, ls_type type, media_array *array,
                            ls_error *error);
