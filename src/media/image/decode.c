// Decodes a PNG with libpng, and other pictures with stb. Past the end of a file stb reads zeros
// and carries on, so it is fed through callbacks that notice.
#include "base/text.h"
#include "media/image/samples.h"
#include "media/image/texels.h"

#include <libexif/exif-data.h>
#include <limits.h>
#include <png.h>
#include <stb_image.h>
#include <stdlib.h>
#include <string.h>

// No format packs tighter than a PNG of one bit a pixel, which deflate shrinks 1,032 times at best.
enum { MOST_PIXELS_A_BYTE = 8 * 1032 };

typedef struct source {
    const char *at, *end;
    const char *buffer; // stb's own, which it fills without needing every byte
    bool is_hdr, ran_out;
    int orientation;
    char cause[100]; // of a failure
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

// stb takes further formats, and misreads some. A TGA has no signature, but 0 or 1 as its second
// byte.
static bool has_known_signature(const uint8_t *bytes, size_t size) {
    static const char *const signatures[] = {"\x89P", "\xFF\xD8", "BM", "#?"};
    for (size_t i = 0; size >= 2 && i < LS_COUNT(signatures); i++)
        if (memcmp(bytes, signatures[i], 2) == 0 || bytes[1] <= 1)
            return true;
    return false;
}

static bool check_header(const uint8_t *bytes, size_t size, const char *name, ls_error *error) {
    int width = 0, height = 0;
    if (size > INT_MAX || !has_known_signature(bytes, size) ||
        !stbi_info_from_memory(bytes, (int)size, &width, &height, NULL))
        return LS_FAIL_IN(error, name,
                          "this is not a PNG, JPEG, BMP, TGA or HDR picture, or its header is "
                          "damaged or declares too large a size") ||
               LS_HINT(error, "the limit is %d pixels a side", MEDIA_MAX_IMAGE_SIDE);
    // A BMP that is stored from the top gives a negative height.
    return media_image_check_size(name, (size_t)llabs(width), (size_t)llabs(height), error) &&
           ((size_t)llabs((long long)width * height) / MOST_PIXELS_A_BYTE <= size ||
            LS_FAIL_IN(error, name, "this picture is cut short: %zu bytes cannot hold %dx%d pixels",
                       size, abs(width), abs(height)));
}

static const char exif_word[] = "Exif\0"; // before a JPEG's EXIF data, and by mistake some PNGs'

// From 1 to 8, as EXIF numbers them.
static int read_orientation(const uint8_t *data, size_t size) {
    uint8_t block[UINT16_MAX]; // libexif reads no more
    size_t word_size = sizeof exif_word;
    if (size < word_size)
        return 1;
    size_t start = memcmp(data, exif_word, word_size) == 0 ? 0 : word_size;
    size = LS_MIN(start + size, sizeof block);
    memcpy(block, exif_word, word_size);
    memcpy(block + start, data, size - start);
    ExifData *exif = exif_data_new_from_data(block, (unsigned)size);
    const ExifEntry *entry =
        exif ? exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : NULL;
    int orientation = 1;
    if (entry && entry->format == EXIF_FORMAT_SHORT && entry->size >= 2)
        orientation = exif_get_short(entry->data, exif_data_get_byte_order(exif));
    exif_data_unref(exif);
    return orientation >= 1 && orientation <= 8 ? orientation : 1;
}

// A JPEG is segments of FF, a code and a length, up to its scan. libexif would stop at a comment.
static int jpeg_orientation(const uint8_t *file, size_t file_size) {
    enum { START = 0xD8, SCAN = 0xDA, APP1 = 0xE1 };
    for (size_t at = 2, size = 0;
         file[1] == START && at + 10 <= file_size && file[at] == 0xFF && file[at + 1] != SCAN;
         at += 2 + size) {
        size = LS_MIN((size_t)file[at + 2] << 8 | file[at + 3], file_size - at - 4);
        if (file[at + 1] == APP1 && memcmp(file + at + 4, exif_word, sizeof exif_word) == 0)
            return read_orientation(file + at + 4, size);
    }
    return 1;
}

static bool decode_with_stb(source *from, media_samples *samples) {
    static const stbi_io_callbacks callbacks = {read_bytes, skip_bytes, is_at_end};
    const uint8_t *bytes = (const uint8_t *)from->at;
    int size = (int)(from->end - from->at), width = 0, height = 0, channels = 0;
    from->orientation = jpeg_orientation(bytes, (size_t)size);
    from->is_hdr = stbi_is_hdr_from_memory(bytes, size);
    void *data =
        from->is_hdr
            ? (void *)stbi_loadf_from_callbacks(&callbacks, from, &width, &height, &channels, 0)
            : stbi_load_from_callbacks(&callbacks, from, &width, &height, &channels, 0);
    *samples = (media_samples){samples->name,
                               (uint32_t)width,
                               (uint32_t)height,
                               (uint32_t)channels,
                               from->is_hdr ? (media_element){MEDIA_FLOAT, 4}
                                            : (media_element){MEDIA_UNSIGNED, 1},
                               from->is_hdr ? 0 : UINT8_MAX,
                               .data = data};
    if (!data && stbi_failure_reason())
        ls_text_copy(from->cause, sizeof from->cause, stbi_failure_reason());
    return data && !from->ran_out;
}

static void read_png_bytes(png_structp png, png_bytep to, size_t wanted) {
    source *from = png_get_io_ptr(png);
    from->ran_out = (size_t)read_bytes(from, (char *)to, (int)wanted) < wanted;
    if (from->ran_out)
        png_longjmp(png, 1);
}

static void note_png_warning(png_structp png, const char *cause) {
    source *from = png_get_error_ptr(png);
    ls_text_copy(from->cause, sizeof from->cause, cause);
}

static void on_png_error(png_structp png, const char *cause) {
    note_png_warning(png, cause);
    png_longjmp(png, 1);
}

static bool read_png(png_structp png, png_infop info, bool wants_labels, media_samples *samples) {
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_read_info(png, info);
    size_t depth = png_get_bit_depth(png, info), size = depth == 16 ? 2 : 1;
    if (wants_labels && (depth < 8 || png_get_color_type(png, info) == PNG_COLOR_TYPE_PALETTE))
        png_set_packing(png); // a byte for each index or grey, with its number unchanged
    else
        png_set_expand(png);
    png_set_swap(png);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    size_t height = png_get_image_height(png, info), stride = png_get_rowbytes(png, info);
    *samples = (media_samples){samples->name,
                               png_get_image_width(png, info),
                               (uint32_t)height,
                               png_get_channels(png, info),
                               {MEDIA_UNSIGNED, size},
                               (1U << 8 * size) - 1,
                               .data = malloc(height * stride)};
    if (!samples->data)
        png_error(png, "out of memory");
    for (size_t row = 0; row < (size_t)passes * height; row++)
        png_read_row(png, (png_bytep)samples->data + row % height * stride, NULL);
    png_read_end(png, info);
    return true;
}

static bool decode_png(source *from, bool wants_labels, media_samples *samples) {
    png_structp png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, from, on_png_error, note_png_warning);
    png_infop info = png_create_info_struct(png);
    png_set_read_fn(png, from, read_png_bytes);
    // Kept as it is, since libpng would drop one that starts with the mistaken word.
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_ALWAYS, (png_const_bytep) "eXIf", 1);
    bool decoded = info && read_png(png, info, wants_labels, samples);
    png_unknown_chunkp exif = NULL;
    if (decoded && png_get_unknown_chunks(png, info, &exif))
        from->orientation = read_orientation(exif->data, exif->size);
    png_destroy_read_struct(&png, &info, NULL);
    return decoded;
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
    if (!check_header(bytes, size, name, error))
        return false;
    source from = {bytes, (const char *)bytes + size, .orientation = 1, .cause = "damaged"};
    if (png_sig_cmp(bytes, 0, size) == 0 ? decode_png(&from, how.wants_labels, samples)
                                         : decode_with_stb(&from, samples))
        return !how.turns_upright || turn_upright(samples, from.orientation, error);
    return from.ran_out ? LS_FAIL_IN(error, name, "this picture is cut short")
                        : LS_FAIL_IN(error, name, "cannot decode this picture: %s", from.cause);
}
