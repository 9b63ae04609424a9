// Encodes pictures with stb, but writes the bytes itself: stb's own files hide a full disk.
#include "media/array/file.h"
#include "media/image/png.h"
#include "media/image/texels.h"

#include <stb_image_write.h>
#include <string.h>

enum { JPEG_QUALITY = 95 };

static void write_bytes(void *file, void *bytes, int size) {
    fwrite(bytes, 1, (size_t)size, file);
}

static int encode_png(FILE *file, int width, int height, const void *texels) {
    return stbi_write_png_to_func(write_bytes, file, width, height, 4, texels, 0);
}

bool media_image_write_png(const media_image *rgba8, FILE *to) {
    return encode_png(to, (int)rgba8->width, (int)rgba8->height, rgba8->data);
}

static int encode_jpeg(FILE *file, int width, int height, const void *texels) {
    return stbi_write_jpg_to_func(write_bytes, file, width, height, 4, texels, JPEG_QUALITY);
}

static int encode_bmp(FILE *file, int width, int height, const void *texels) {
    return stbi_write_bmp_to_func(write_bytes, file, width, height, 4, texels);
}

static int encode_tga(FILE *file, int width, int height, const void *texels) {
    return stbi_write_tga_to_func(write_bytes, file, width, height, 4, texels);
}

static int encode_hdr(FILE *file, int width, int height, const void *texels) {
    return stbi_write_hdr_to_func(write_bytes, file, width, height, 4, texels);
}

typedef struct picture_format {
    const char *extension;
    int (*encode)(FILE *file, int width, int height, const void *texels);
    ls_format texels;
} picture_format;

static const picture_format formats[] = {
    {".png", encode_png, LS_FORMAT_RGBA8},   {".jpg", encode_jpeg, LS_FORMAT_RGBA8},
    {".jpeg", encode_jpeg, LS_FORMAT_RGBA8}, {".bmp", encode_bmp, LS_FORMAT_RGBA8},
    {".tga", encode_tga, LS_FORMAT_RGBA8},   {".hdr", encode_hdr, LS_FORMAT_RGBA32F},
};

static const picture_format *format_of(const char *path) {
    for (size_t i = 0; i < LS_COUNT(formats); i++)
        if (ls_path_has_extension(path, formats[i].extension))
            return &formats[i];
    return NULL;
}

bool media_is_picture_path(const char *path) {
    return format_of(path);
}

bool media_image_check_path(const char *path, ls_error *error) {
    return format_of(path) || media_format_of(path, NULL) ||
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

static bool write_picture(const char *path, const picture_format *format, const media_image *image,
                          ls_error *error) {
    ls_output output;
    if (!ls_output_open(&output, path, error))
        return false;
    if (format->encode(output.file, (int)image->width, (int)image->height, image->data))
        return ls_output_commit(&output, error);
    ls_output_discard(&output);
    return LS_FAIL_MEMORY(error);
}

static bool save_labels(const char *path, const media_image *image, ls_error *error) {
    if (!ls_path_has_extension(path, ".png"))
        return LS_FAIL_IN(error, path, "this format would not keep the integers of an image of %s",
                          ls_formats[image->format].name) ||
               LS_HINT(error, "use .png or .npy");
    ls_output output = {0};
    bool saved = ls_output_open(&output, path, error) &&
                 media_png_write_labels(image, path, output.file, error) &&
                 ls_output_commit(&output, error);
    ls_output_discard(&output);
    return saved;
}

static bool save_numbers(const char *path, const media_image *image, ls_error *error) {
    media_array array;
    bool saved =
        media_image_to_array(image, &array, error) && media_array_save(path, &array, error);
    media_array_finish(&array);
    return saved;
}

bool media_image_save(const char *path, const media_image *image, ls_error *error) {
    const picture_format *format = format_of(path);
    if (!format)
        return media_image_check_path(path, error) && save_numbers(path, image, error);
    if (!media_image_check_size(path, image->width, image->height, error))
        return false;
    if (media_holds_integers(&ls_formats[image->format]))
        return save_labels(path, image, error);
    if (image->format == LS_FORMAT_RGBA8 && format->texels == LS_FORMAT_RGBA8)
        return write_picture(path, format, image, error);
    media_image shown;
    bool saved = make_showable(image, format->texels, &shown, error) &&
                 write_picture(path, format, &shown, error);
    media_image_finish(&shown);
    return saved;
}
