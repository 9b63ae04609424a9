// Pictures through every file format and texel format, and files that are damaged.
#include "media/scratch.h"

#include "media/image/texels.h"

enum { WIDTH = 37, HEIGHT = 21 };

static double gradient(size_t index, size_t channel) {
    size_t x = index % WIDTH, y = index / WIDTH;
    return (double)(size_t[]){40 + 5 * x, 200 - 6 * y, 128, 255 - x}[channel] / 255;
}

static void save_gradient(const char *path, ls_format format) {
    media_image image;
    MUST(media_image_init(&image, WIDTH, HEIGHT, format, &error));
    for (size_t i = 0; i < media_texel_count(&image); i++)
        media_texel_store(
            &image, i, (double[]){gradient(i, 0), gradient(i, 1), gradient(i, 2), gradient(i, 3)});
    MUST(media_image_save(path, &image, &error));
    media_image_finish(&image);
}

static bool load_image(const char *path, media_image *image) {
    return media_image_load(NULL, path, image, (ls_warnings){0}, &error);
}

static void check_gradient(const char *path, ls_format format, size_t channels, double tolerance) {
    media_image image;
    MUST(load_image(path, &image));
    assert_true(image.width == WIDTH && image.height == HEIGHT && image.format == format);
    for (size_t i = 0; i < media_texel_count(&image); i++) {
        double texel[4];
        media_texel_load(&image, i, texel);
        for (size_t c = 0; c < 4; c++)
            ASSERT_NEAR(texel[c], c < channels ? gradient(i, c) : c == 3, tolerance);
    }
    media_image_finish(&image);
}

static const struct {
    const char *path;
    ls_format format;
    size_t channels;
    double tolerance;
} files[] = {
    {"a.png", LS_FORMAT_RGBA8, 4, 0},        {"a.BMP", LS_FORMAT_RGBA8, 4, 0},
    {"a.tga", LS_FORMAT_RGBA8, 4, 0},        {"a.jpg", LS_FORMAT_RGBA8, 3, 0.02},
    {"a.hdr", LS_FORMAT_RGBA32F, 3, 0x1p-8}, {"a.npy", LS_FORMAT_RGBA32F, 4, 1e-7},
};

TEST(every_file_format_round_trips) {
    for (size_t i = 0; i < LS_COUNT(files); i++) {
        for (size_t wide = 0; wide < 2; wide++) {
            save_gradient(files[i].path, wide ? LS_FORMAT_RGBA32F : LS_FORMAT_RGBA8);
            check_gradient(files[i].path, files[i].format, files[i].channels, files[i].tolerance);
        }
    }
    save_gradient("one.csv", LS_FORMAT_R32F);
    check_gradient("one.csv", LS_FORMAT_R32F, 1, 1e-7);
    save_gradient("three.npy", LS_FORMAT_RGB32F);
    check_gradient("three.npy", LS_FORMAT_RGBA32F, 3, 1e-7);
}

TEST(a_file_cut_anywhere_is_refused) {
    for (size_t i = 0; i < LS_COUNT(files); i++) {
        save_gradient(files[i].path, LS_FORMAT_RGBA8);
        size_t size = 0;
        char *bytes = ls_files_read(NULL, files[i].path, LS_MIB, &size, &error);
        for (size_t kept = 0; kept < size - 4; kept += 7) { // a PNG ends with an unused checksum
            write_bytes(files[i].path, bytes, kept);
            MUST_FAIL(load_image(files[i].path, &(media_image){0}), LS_ERROR_INPUT, "");
            assert_string_equal(error.file, files[i].path);
        }
        free(bytes);
    }
}

TEST(a_tga_is_read_from_the_top_and_its_size_checked_first) {
    uint8_t tga[] = {0, 0, 2, [12] = 1, 0, 2, 0, 24, 0, 255, 0, 0, 0, 0, 255}; // blue below red
    media_image image;
    MUST(media_image_decode(tga, sizeof tga, "tiny", &image, &error));
    assert_memory_equal(image.data, ((uint8_t[]){255, 0, 0, 255, 0, 0, 255, 255}), 8);
    media_image_finish(&image);
    MUST_FAIL(media_image_decode(tga, sizeof tga - 1, "tiny", &image, &error), LS_ERROR_INPUT,
              "cut short");
    tga[13] = 64;
    MUST_FAIL(media_image_decode(tga, sizeof tga, "tiny", &image, &error), LS_ERROR_INPUT,
              "16385x2");
}

TEST(one_channel_is_saved_as_clamped_grey) {
    media_image depth = {4, 1, LS_FORMAT_D32, (float[]){-1, 0.2F, 7, NAN}}, image;
    MUST(media_image_save("grey.png", &depth, &error));
    MUST(load_image("grey.png", &image));
    uint8_t want[] = {0, 0, 0, 255, 51, 51, 51, 255, 255, 255, 255, 255, 0, 0, 0, 255};
    assert_memory_equal(image.data, want, sizeof want);
    media_image_finish(&image);
}

TEST(integers_stay_exact_and_conversion_pads) {
    media_image words = {2, 1, LS_FORMAT_R32U, (uint32_t[]){UINT32_MAX, 1}}, image;
    MUST(media_image_save("words.npy", &words, &error));
    MUST(load_image("words.npy", &image));
    MUST(media_image_convert(&image, LS_FORMAT_RGBA32U, &error));
    assert_memory_equal(image.data, ((uint32_t[]){UINT32_MAX, 0, 0, 1, 1, 0, 0, 1}), 32);
    media_image_finish(&image);
}

TEST(rounding_follows_ieee_754) {
    for (uint32_t bits = 0; bits < 0x7BFF; bits++) { // each half, and the tie above it
        media_image pair = {1, 1, LS_FORMAT_RG16F, (uint16_t[]){bits, bits + 1}};
        double halves[4];
        media_texel_load(&pair, 0, halves);
        assert_true(media_round_to_format(LS_FORMAT_R16F, -halves[0]) == -halves[0]);
        assert_true(media_round_to_format(LS_FORMAT_R16F, (halves[0] + halves[1]) / 2) ==
                    halves[bits % 2]);
    }
    assert_true(media_round_to_format(LS_FORMAT_R16F, 65519) == 65504);
    assert_true(isinf(media_round_to_format(LS_FORMAT_R16F, 65520)));
    assert_true(isnan(media_round_to_format(LS_FORMAT_R16F, NAN)));
    assert_true(media_round_to_format(LS_FORMAT_RGBA8, 0.25) == 64 / 255.0);
    assert_true(media_round_to_format(LS_FORMAT_R32F, 0.1) == (double)0.1F);
}

TEST(bad_paths_and_shapes_are_errors) {
    media_image image = {1, 1, LS_FORMAT_RGBA8, (uint8_t[4]){0}};
    MUST_FAIL(media_image_save("a.gif", &image, &error), LS_ERROR_INPUT, "'.gif'");
    MUST_FAIL(media_image_save("absent/a.png", &image, &error), LS_ERROR_INPUT, "cannot write");
    MUST(media_array_save("row.npy", &(media_array){LS_F32, 1, {2}, 2, (float[2]){0}}, &error));
    MUST_FAIL(load_image("row.npy", &image), LS_ERROR_INPUT, "(height, width)");
}

TEST(a_full_disk_is_an_error) {
    if (access("/dev/full", W_OK) != 0)
        skip();
    media_image image = {1, 1, LS_FORMAT_RGBA8, (uint8_t[4]){0}};
    assert_int_equal(symlink("/dev/full", "full.png"), 0);
    MUST_FAIL(media_image_save("full.png", &image, &error), LS_ERROR_INPUT, "No space");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_file_format_round_trips),
        cmocka_unit_test(a_file_cut_anywhere_is_refused),
        cmocka_unit_test(a_tga_is_read_from_the_top_and_its_size_checked_first),
        cmocka_unit_test(one_channel_is_saved_as_clamped_grey),
        cmocka_unit_test(integers_stay_exact_and_conversion_pads),
        cmocka_unit_test(rounding_follows_ieee_754),
        cmocka_unit_test(bad_paths_and_shapes_are_errors),
        cmocka_unit_test(a_full_disk_is_an_error),
    };
    return RUN_IN_SCRATCH(tests);
}
