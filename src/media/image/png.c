// A PNG is a signature and then chunks: a length, four letters, the data and a checksum. Its
// numbers are big-endian.
#include "media/image/png.h"

#include "media/image/texels.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

static const char signature[] = "\x89PNG\r\n\x1A\n";
enum { SIGNATURE_SIZE = sizeof signature - 1, CHUNK_FRAME = 12 };

media_png_chunk media_png_find(const uint8_t *file, size_t size, const char *type) {
    if (size < SIGNATURE_SIZE || memcmp(file, signature, SIGNATURE_SIZE) != 0)
        return (media_png_chunk){0};
    for (size_t at = SIGNATURE_SIZE; size - at >= CHUNK_FRAME;) {
        size_t length = 0;
        for (size_t i = 0; i < 4; i++)
            length = length << 8 | file[at + i];
        if (length > size - at - CHUNK_FRAME)
            break;
        if (memcmp(file + at + 4, type, 4) == 0)
            return (media_png_chunk){at + 8, length};
        at += CHUNK_FRAME + length;
    }
    return (media_png_chunk){0};
}

// Returns the place after it.
static uint8_t *put(uint8_t *to, size_t value, size_t size) {
    while (size--)
        *to++ = (uint8_t)(value >> 8 * size);
    return to;
}

static void write_chunk(const char *type, const uint8_t *data, size_t size, FILE *to) {
    uint8_t length[4], checksum[4];
    put(length, size, 4);
    put(checksum, crc32_z(crc32_z(0, (const uint8_t *)type, 4), data, size), 4);
    fwrite(length, 1, 4, to);
    fwrite(type, 1, 4, to);
    fwrite(data, 1, size, to);
    fwrite(checksum, 1, 4, to);
}

static bool find_sample_size(const media_image *image, const char *path, size_t *size,
                             ls_error *error) {
    *size = 1;
    for (size_t i = 0; i < media_texel_count(image); i++) {
        double texel[4];
        media_texel_load(image, i, texel);
        for (size_t c = 0; c < 4; c++) {
            if (texel[c] < 0 || texel[c] > UINT16_MAX)
                return LS_FAIL_IN(error, path,
                                  "the pixel (%zu, %zu) has %.0f, and a PNG holds 0 to 65535",
                                  i % image->width, i / image->width, texel[c]) ||
                       LS_HINT(error, "save it as .npy");
            *size = texel[c] > UINT8_MAX ? 2 : *size;
        }
    }
    return true;
}

bool media_png_write_labels(const media_image *image, const char *path, FILE *to, ls_error *error) {
    static const uint8_t color_types[] = {
        [1] = MEDIA_PNG_GREY, [3] = MEDIA_PNG_RGB, MEDIA_PNG_RGBA};
    size_t channels = ls_formats[image->format].channels, size = 0;
    channels += channels == 2; // a PNG's two would be grey and alpha
    if (!find_sample_size(image, path, &size, error))
        return false;
    size_t rows_size = image->height + media_texel_count(image) * channels * size;
    uLong packed_size = compressBound(rows_size);
    uint8_t *rows = malloc(rows_size), *packed = malloc(packed_size), *at = rows;
    for (size_t i = 0; rows && i < media_texel_count(image); i++) {
        double texel[4];
        media_texel_load(image, i, texel);
        if (i % image->width == 0)
            *at++ = 0; // the row has no filter
        for (size_t c = 0; c < channels; c++)
            at = put(at, (size_t)texel[c], size);
    }
    bool ok = rows && packed && compress(packed, &packed_size, rows, rows_size) == Z_OK;
    if (ok) {
        uint8_t header[MEDIA_PNG_HEADER_SIZE] = {[MEDIA_PNG_DEPTH] = (uint8_t)(8 * size),
                                                 color_types[channels]};
        put(put(header, image->width, 4), image->height, 4);
        fwrite(signature, 1, SIGNATURE_SIZE, to);
        write_chunk("IHDR", header, sizeof header, to);
        write_chunk("IDAT", packed, packed_size, to);
        write_chunk("IEND", header, 0, to);
    }
    free(rows);
    free(packed);
    return ok || LS_FAIL_MEMORY(error);
}
