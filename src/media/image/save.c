// Encodes pictures with stb, and those of integers with libpng, which has 16 bits. The bytes go
// through our own output, since stb's files hide a full disk.
#include "media/array/file.h"
#include "media/image/texels.h"

#include <png.h>
#include <stb_image_write.h>
#include <string.h>

enum { JPEG_QUALITY = 95 };

static void write_bytes(void *file, void *bytes, int size) {
    fwrite(bytes, 1, (size_t)size, file);
}

bool media_image_write_png(const media_image *rgba8, FILE *to) {
    return stbi_write_png_to_func(write_bytes, to, (int)rgba8->width, (int)rgba8->height, 4,
                                  rgba8->data, 0);
}

typedef enum picture_format { PNG, JPG, JPEG, BMP, TGA, HDR, NO_PICTURE } picture_format;

static picture_format format_of(const char *path) {
    static const char *const extensions[] = {".png", ".jpg", ".jpeg", ".bmp", ".tga", ".hdr"};
    picture_format format = 0;
    while (format < NO_PICTURE && !ls_path_has_extension(path, extensions[format]))
        format++;
    return format;
}

bool media_is_picture_path(const char *path) {
    return format_of(path) != NO_PICTURE;
}

bool media_image_check_path(const char *path, ls_error *error) {
    return media_is_picture_path(path) || media_format_of(path, NULL) ||
           LS_FAIL_IN(error, path, "'%s' is not a format for images", strrchr(path, '.')) ||
           LS_HINT(error, "use .png, .jpg, .bmp, .tga or .hdr, or for the numbers .npy or .csv");
}

// No picture file holds a negative number, an infinity or NaN.
static bool make_showable(const media_image *image, ls_format format, media_image *shown,
                          ls_error *error) {
    if (!media_image_init(shown, image->width, image->height, format, error))
        return false;
    for (size_t i = 0; i < media_texel_count(image); i++) {
        double texel[4];
        media_texel_load(image, i, texel);
        if (ls_formats[image->format].channels == 1)
            texel[1] = texel[2] = texel[0];
        for (size_t c = 0; c < 4; c++)
            texel[c] = texel[c] > 0 ? LS_MIN(texel[c], 1e38) : 0;
        media_texel_store(shown, i, texel);
    }
    return true;
}

static bool encode(picture_format format, const media_image *image, FILE *to) {
    int width = (int)image->width, height = (int)image->height;
    switch (format) {
    case PNG: return media_image_write_png(image, to);
    case BMP: return stbi_write_bmp_to_func(write_bytes, to, width, height, 4, image->data);
    case TGA: return stbi_write_tga_to_func(write_bytes, to, width, height, 4, image->data);
    case HDR: return stbi_write_hdr_to_func(write_bytes, to, width, height, 4, image->data);
    default:
        return stbi_write_jpg_to_func(write_bytes, to, width, height, 4, image->data, JPEG_QUALITY);
    }
}

static bool write_colors(picture_format format, const media_image *image, FILE *to,
                         ls_error *error) {
    media_image shown = {0};
    bool is_showable = image->format == LS_FORMAT_RGBA8 && format != HDR;
    bool written =
        (is_showable || make_showable(image, format == HDR ? LS_FORMAT_RGBA32F : LS_FORMAT_RGBA8,
                                      &shown, error)) &&
        (encode(format, is_showable ? image : &shown, to) || LS_FAIL_MEMORY(error));
    media_image_finish(&shown);
    return written;
}

static void write_png_bytes(png_structp png, png_bytep bytes, size_t size) {
    fwrite(bytes, 1, size, png_get_io_ptr(png));
}

// Two channels are written as three, since a PNG's two would be grey and alpha.
static bool encode_labels(png_structp png, png_infop info, const media_image *image, int depth) {
    static const int types[] = {
        [1] = PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_RGB, PNG_COLOR_TYPE_RGB, PNG_COLOR_TYPE_RGBA};
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_set_IHDR(png, info, image->width, image->height, depth,
                 types[ls_formats[image->format].channels], 0, 0, 0);
    png_write_info(png, info);
    for (size_t y = 0; y < image->height; y++) {
        png_byte row[8 * MEDIA_MAX_IMAGE_SIDE], *to = row;
        for (size_t x = 0; x < image->width; x++) {
            double texel[4];
            media_texel_load(image, y * image->width + x, texel);
            for (size_t c = 0; c < png_get_channels(png, info); c++)
                for (int shift = depth - 8; shift >= 0; shift -= 8)
                    *to++ = (png_byte)((unsigned)texel[c] >> shift);
        }
        png_write_row(png, row);
    }
    png_write_end(png, info);
    return true;
}

// Writes an integer image's own numbers, in 8 bits each if all fit and else in 16.
static bool write_labels(const char *path, const media_image *image, FILE *to, ls_error *error) {
    if (format_of(path) != PNG)
        return LS_FAIL_IN(error, path, "this format would not keep the integers of an image of %s",
                          ls_formats[image->format].name) ||
               LS_HINT(error, "use .png or .npy");
    int depth = 8;
    for (size_t i = 0; i < media_texel_count(image); i++) {
        double texel[4];
        media_texel_load(image, i, texel);
        for (size_t c = 0; c < 4; c++) {
            if (texel[c] < 0 || texel[c] > UINT16_MAX)
                return LS_FAIL_IN(error, path,
                                  "the pixel (%zu, %zu) has %.0f, and a PNG holds 0 to 65535",
                                  i % image->width, i / image->width, texel[c]) ||
                       LS_HINT(error, "save it as .npy");
            depth = texel[c] > UINT8_MAX ? 16 : depth;
        }
    }
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, to, write_png_bytes, NULL);
    bool written = info && encode_labels(png, info, image, depth);
    png_destroy_write_struct(&png, &info);
    return written || LS_FAIL_MEMORY(error);
}

static bool save_numbers(const char *path, const media_image *image, ls_error *error) {
    media_array array;
    bool saved =
        media_image_to_array(image, &array, error) && media_array_save(path, &array, error);
    media_array_finish(&array);
    return saved;
}

bool media_image_save(const char *path, const media_image *image, ls_error *error) {
    if (!media_is_picture_path(path))
        return media_image_check_path(path, error) && save_numbers(path, image, error);
    ls_output output = {0};
    bool saved = media_image_check_size(path, image->width, image->height, error) &&
                 ls_output_open(&output, path, error) &&
                 (media_holds_integers(&ls_formats[image->format])
                      ? write_labels(path, image, output.file, error)
                      : write_colors(format_of(path), image, output.file, error)) &&
                 ls_output_commit(&output, error);
    ls_output_discard(&output);
    return saved;
}
