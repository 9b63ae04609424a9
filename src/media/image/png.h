// What stb leaves undone of PNG: finding a chunk, and writing 16 bits a sample.
#pragma once

#include "media/image/samples.h"

// The header's chunk, IHDR, has these after the width and the height.
enum { MEDIA_PNG_DEPTH = 8, MEDIA_PNG_COLOR_TYPE, MEDIA_PNG_HEADER_SIZE = 13 };
enum { MEDIA_PNG_GREY = 0, MEDIA_PNG_RGB = 2, MEDIA_PNG_PALETTE = 3, MEDIA_PNG_RGBA = 6 };

typedef struct media_png_chunk {
    size_t start, size; // of its data
} media_png_chunk;

// The first of its type. Zeros if there is none, or if the file is no PNG.
media_png_chunk media_png_find(const uint8_t *file, size_t size, const char *type);

// Writes an integer image's own numbers, in 8 bits each if all fit and else in 16.
bool media_png_write_labels(const media_image *image, const char *path, FILE *to, ls_error *error);
