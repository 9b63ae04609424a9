// Decodes pictures with stb. Past the end of a file stb reads zeros and carries on, so it is fed
// through callbacks that notice.
#include "media/image/png.h"
#include "media/image/texels.h"

#include <libexif/exif-data.h>
#include <limits.h>
#include <stb_image.h>
#include <stdlib.h>
#include <string.h>

// No format packs tighter than a PNG of one bit a pixel, which deflate shrinks 1,032 times at best.
enum { MOST_PIXELS_A_BYTE = 8 * 1032 };

typedef struct source {
    const char *at, *end;
    const char *buffer; // stb's own, which it fills without needing every byte
    bool is_hdr, ran_out;
} source;

static int read_bytes(void *user, char *to, int wanted) {
    source *from = user;
    int count = (int)LS_MIN(wanted, from->end - from->at);
    from->buffer = from->buffer ? from->buffer : to;
    from->ran_out |= count < (to == from->buffer ? 1 : wanted);
    memcpy(to, from->at, (size_t)count);
    from->at += count;
    if (count == 0 && wanted > 0 && from->is_hdr) // on zeros, this decoder would never end
        to[count++] = 1;
    return count;
}

static void skip_bytes(void *user, int count) {
    source *from = user;
    from->at += LS_MIN(count, from->end - from->at);
}

static int is_at_end(void *user) {
    const source *from = user;
    return from->at == from->end;
}

static bool decode(const void *bytes, size_t size, media_samples *samples, ls_error *error) {
    static const stbi_io_callbacks callbacks = {read_bytes, skip_bytes, is_at_end};
    const char *name = samples->name;
    int width = 0, height = 0, channels = 0;
    if (size > INT_MAX || !stbi_info_from_memory(bytes, (int)size, &width, &height, &channels))
        return LS_FAIL_IN(error, name,
                          "this is not a PNG, JPEG, BMP, TGA or HDR picture, or its header is "
                          "damaged or declares too large a size") ||
               LS_HINT(error, "the limit is %d pixels a side", MEDIA_MAX_IMAGE_SIDE);
    // A BMP that is stored from the top gives a negative height.
    if (!media_image_check_size(name, (size_t)llabs(width), (size_t)llabs(height), error))
        return false;
    if ((size_t)llabs((long long)width * height) / MOST_PIXELS_A_BYTE > size)
        return LS_FAIL_IN(error, name,
                          "this picture is cut short: %zu bytes cannot hold %dx%d pixels", size,
                          abs(width), abs(height));

    source from = {bytes, (const char *)bytes + size,
                   .is_hdr = stbi_is_hdr_from_memory(bytes, (int)size)};
    if (from.is_hdr) {
        samples->element = (media_element){MEDIA_FLOAT, 4};
        samples->data = stbi_loadf_from_callbacks(&callbacks, &from, &width, &height, &channels, 0);
    } else if (media_png_find(bytes, size, "IHDR").size &&
               stbi_is_16_bit_from_memory(bytes, (int)size)) {
        samples->element = (media_element){MEDIA_UNSIGNED, 2};
        samples->white = UINT16_MAX;
        samples->data =
            stbi_load_16_from_callbacks(&callbacks, &from, &width, &height, &channels, 0);
    } else {
        samples->element = (media_element){MEDIA_UNSIGNED, 1};
        samples->white = UINT8_MAX;
        samples->data = stbi_load_from_callbacks(&callbacks, &from, &width, &height, &channels, 0);
    }
    if (from.ran_out || !samples->data) {
        const char *reason = stbi_failure_reason();
        if (from.ran_out)
            return LS_FAIL_IN(error, name, "this picture is cut short");
        return LS_FAIL_IN(error, name, "cannot decode this picture: %s",
                          reason ? reason : "damaged");
    }
    samples->width = (uint32_t)width;
    samples->height = (uint32_t)height;
    samples->channels = (uint32_t)channels;
    return true;
}

// stb looks up a palette's colours, so it is given a palette in which each colour is its index.
static bool decode_indices(const uint8_t *bytes, size_t size, media_samples *samples,
                           ls_error *error) {
    uint8_t *copy = malloc(size);
    if (!copy)
        return LS_FAIL_MEMORY(error);
    memcpy(copy, bytes, size);
    media_png_chunk palette = media_png_find(copy, size, "PLTE");
    for (size_t i = 0; i < palette.size; i++)
        copy[palette.start + i] = (uint8_t)(i / 3);
    bool ok = decode(copy, size, samples, error);
    free(copy);
    uint8_t *indices = samples->data;
    for (size_t i = 0; ok && i < (size_t)samples->width * samples->height; i++)
        indices[i] = indices[i * samples->channels];
    samples->channels = 1;
    return ok;
}

static bool decode_labels(const uint8_t *bytes, size_t size, media_samples *samples,
                          ls_error *error) {
    media_png_chunk chunk = media_png_find(bytes, size, "IHDR");
    const uint8_t *header = chunk.size == MEDIA_PNG_HEADER_SIZE ? bytes + chunk.start : NULL;
    if (header && header[MEDIA_PNG_COLOR_TYPE] == MEDIA_PNG_PALETTE)
        return decode_indices(bytes, size, samples, error);
    if (!decode(bytes, size, samples, error))
        return false;
    // stb stretches greys of 1, 2 or 4 bits over a byte, by repeating their bits.
    uint8_t *greys = samples->data, depth = header ? header[MEDIA_PNG_DEPTH] : 8;
    for (size_t i = 0; depth < 8 && i < media_sample_count(samples); i++)
        greys[i] >>= 8 - depth;
    return true;
}

static const char exif_word[] = "Exif\0"; // before a JPEG's EXIF data, and by mistake some PNGs'

// A JPEG is segments of FF, a code and a length, up to its scan. libexif would stop at a comment.
static const uint8_t *find_exif(const uint8_t *file, size_t file_size, size_t *size) {
    enum { START = 0xD8, SCAN = 0xDA, APP1 = 0xE1 };
    for (size_t at = 2;
         file[1] == START && at + 10 <= file_size && file[at] == 0xFF && file[at + 1] != SCAN;
         at += 2 + *size) {
        *size = LS_MIN((size_t)file[at + 2] << 8 | file[at + 3], file_size - at - 4);
        if (file[at + 1] == APP1 && memcmp(file + at + 4, exif_word, sizeof exif_word) == 0)
            return file + at + 4;
    }
    media_png_chunk chunk = media_png_find(file, file_size, "eXIf");
    *size = chunk.size;
    return file + chunk.start;
}

// From 1 to 8, as EXIF numbers them.
static int read_orientation(const uint8_t *file, size_t file_size) {
    uint8_t block[UINT16_MAX]; // libexif reads no more
    size_t size = 0, word_size = sizeof exif_word;
    const uint8_t *found = find_exif(file, file_size, &size);
    if (size < word_size)
        return 1;
    size_t start = memcmp(found, exif_word, word_size) == 0 ? 0 : word_size;
    size = LS_MIN(start + size, sizeof block);
    memcpy(block, exif_word, word_size);
    memcpy(block + start, found, size - start);
    ExifData *exif = exif_data_new_from_data(block, (unsigned)size);
    const ExifEntry *entry =
        exif ? exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : NULL;
    int orientation = 1;
    if (entry && entry->format == EXIF_FORMAT_SHORT && entry->size >= 2)
        orientation = exif_get_short(entry->data, exif_data_get_byte_order(exif));
    exif_data_unref(exif);
    return orientation >= 1 && orientation <= 8 ? orientation : 1;
}

static bool turn_upright(media_samples *samples, int orientation, ls_error *error) {
    // The stored rows and columns may each be backward, and from 5 on rows are shown as columns.
    static const struct {
        bool columns_backward, rows_backward;
    } turns[] = {[2] = {true, false}, {true, true}, {false, true}, {false, false},
                 {false, true},       {true, true}, {true, false}};
    if (orientation == 1)
        return true;
    uint32_t width = samples->width, height = samples->height;
    size_t size = samples->channels * samples->element.size;
    char *upright = malloc(size * width * height);
    if (!upright)
        return LS_FAIL_MEMORY(error);
    const char *from = samples->data;
    for (size_t row = 0; row < height; row++)
        for (size_t column = 0; column < width; column++, from += size) {
            size_t x = turns[orientation].columns_backward ? width - 1 - column : column;
            size_t y = turns[orientation].rows_backward ? height - 1 - row : row;
            memcpy(upright + size * (orientation >= 5 ? x * height + y : y * width + x), from,
                   size);
        }
    free(samples->data);
    samples->data = upright;
    samples->width = orientation >= 5 ? height : width;
    samples->height = orientation >= 5 ? width : height;
    return true;
}

bool media_samples_decode(const void *bytes, size_t size, const char *name, media_decoding how,
                          media_samples *samples, ls_error *error) {
    *samples = (media_samples){name};
    return (how.wants_labels ? decode_labels(bytes, size, samples, error)
                             : decode(bytes, size, samples, error)) &&
           (!how.turns_upright || turn_upright(samples, read_orientation(bytes, size), error));
}
