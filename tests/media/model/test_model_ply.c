// What a PLY's properties mean.
#include "media/scratch.h"

#define XYZ "property float x\nproperty float y\nproperty float z\n"
#define RGB "property uchar red\nproperty uchar green\nproperty uchar blue\n"
#define INDICES "property list uchar int vertex_indices\n"
#define SQUARE "0 0 0\n1 0 0\n1 1 0\n0 1 0\n"
#define PLY(header, rows) load_text("a.ply", "ply\nformat ascii 1.0\n" header "end_header\n" rows)

TEST(integers_run_to_255_unless_one_is_larger) {
    static const struct {
        const char *type, *values;
        float color[3];
    } cases[] = {
        {"char", "-1 51 0", {1, 0.2F}},
        {"short", "255 51 0", {1, 0.2F}},
        {"ushort", "204 51 0", {0.8F, 0.2F}},
        {"uint", "204 51 0", {0.8F, 0.2F}},
        {"int", "1 0 0", {1.0F / 255}},
        {"ushort", "51 13107 0", {51.0F / 65535, 0.2F}},
        {"int", "65535 13107 0", {1, 0.2F}},
        {"short", "32767 0 0", {1}},
        {"uint", "4294967295 858993459 0", {1, 0.2F}},
        {"float", "1 0.2 0", {1, 0.2F}},
        {"float", "2.5 0.2 0", {2.5F, 0.2F}},
        {"float", "65535 13107 0", {1, 0.2F}},
        {"double", "204 51 0", {0.8F, 0.2F}},
    };
    for (size_t i = 0; i < LS_COUNT(cases); i++) {
        char text[512];
        const char *type = cases[i].type;
        snprintf(text, sizeof text,
                 "ply\nformat ascii 1.0\nelement vertex 1\n" XYZ
                 "property %s red\nproperty %s green\nproperty %s blue\nend_header\n0 0 0 %s\n",
                 type, type, type, cases[i].values);
        MUST(load_text("a.ply", text));
        assert_vector(at_corner(MEDIA_COLOR, 0), cases[i].color[0], cases[i].color[1], 0);
    }
}

TEST(alpha_blends_unless_it_says_nothing) {
#define WITH_ALPHA(a, b)                                                                           \
    PLY("element vertex 2\n" XYZ RGB "property uchar alpha\n",                                     \
        "0 0 0 9 9 9 " #a "\n1 0 0 9 9 9 " #b "\n")
    MUST(WITH_ALPHA(51, 255));
    ASSERT_NEAR(at_corner(MEDIA_COLOR, 0)[3], 0.2, 1e-6);
    assert_int_equal(material_of(0).alpha_mode, MEDIA_ALPHA_BLEND);
    MUST(WITH_ALPHA(0, 0));
    assert_true(at_corner(MEDIA_COLOR, 0)[3] == 1 && !material_of(0).alpha_mode);
}

TEST(alpha_has_a_range_of_its_own) {
#define ONE_RGBA(type, values)                                                                     \
    PLY("element vertex 1\n" XYZ "property " type " red\nproperty " type " green\nproperty " type  \
        " blue\nproperty " type " alpha\n",                                                        \
        "0 0 0 " values "\n")
    MUST(ONE_RGBA("float", "1 0.2 0 255"));
    assert_vector(at_corner(MEDIA_COLOR, 0), 1, 0.2F, 0);
    MUST(ONE_RGBA("ushort", "255 51 0 65535"));
    assert_vector(at_corner(MEDIA_COLOR, 0), 1, 0.2F, 0);
    assert_true(at_corner(MEDIA_COLOR, 0)[3] == 1);
}

TEST(a_packed_colour_is_read_or_refused) {
    MUST(PLY("element vertex 1\n" XYZ "property uint rgba\n", "0 0 0 1727984384\n")); // 66FEF300
    assert_vector(at_corner(MEDIA_COLOR, 0), 254.0F / 255, 243.0F / 255, 0);
    ASSERT_NEAR(at_corner(MEDIA_COLOR, 0)[3], 0.4, 1e-6);
    MUST(PLY("element vertex 1\n" XYZ "property int rgb\n", "0 0 0 51\n"));
    assert_vector(at_corner(MEDIA_COLOR, 0), 0, 0, 0.2F);
    assert_true(at_corner(MEDIA_COLOR, 0)[3] == 1);
    MUST_FAIL_AT(PLY("element vertex 1\n" XYZ "property float rgb\n", "0 0 0 4e-39\n"), 7,
                 "packed");
}

TEST(faces_have_colours_of_their_own) {
    MUST(PLY("element face 2\n" RGB INDICES "element vertex 4\n" XYZ,
             "255 0 0 3 0 1 2\n0 0 255 3 0 2 3\n" SQUARE));
    for (size_t i = 0; i < 6; i++)
        assert_vector(at_corner(MEDIA_COLOR, i), i < 3 ? 1.0F : 0, 0, i < 3 ? 0 : 1.0F);
    MUST(PLY("element vertex 4\n" XYZ "element face 1\n" INDICES
             "property int material_index\nelement material 2\n" RGB,
             SQUARE "4 0 1 2 3 1\n0 0 0\n0 51 0\n"));
    assert_vector(at_corner(MEDIA_COLOR, 5), 0, 0.2F, 0);
    MUST(PLY("element vertex 3\n" XYZ RGB "element face 1\n" INDICES RGB,
             "0 0 0 255 0 0\n1 0 0 0 0 0\n0 1 0 0 0 0\n3 0 1 2 192 192 192\n"));
    assert_vector(at_corner(MEDIA_COLOR, 0), 1, 0, 0);
}

TEST(faces_have_uvs_and_textures_of_their_own) {
    write_picture("a.png", 1, (uint8_t[4]){1});
    write_picture("b.png", 1, (uint8_t[4]){2});
#define TEXTURED                                                                                   \
    "comment TextureFile a.png\ncomment TextureFile b.png\nelement vertex 4\n" XYZ                 \
    "element face 2\n" INDICES "property list uchar float texcoord\nproperty int texnumber\n"
    MUST(PLY(TEXTURED, SQUARE "3 0 1 2 6 0 0 1 0 1 1 1\n3 0 2 3 6 0.5 0.25 1 1 0 1 0\n"));
    assert_uv(0, 0, 1);
    assert_uv(3, 0.5F, 0.75F);
    assert_int_equal(mesh.vertex_count, 5);
    for (size_t i = 0; i < 2; i++)
        assert_int_equal(
            *(uint8_t *)mesh.textures.items[material_of(i).maps[MEDIA_BASE_COLOR].texture - 1].data,
            2 - i);
    assert_string_equal(warned, "");
    MUST_FAIL_AT(PLY(TEXTURED, SQUARE "3 0 1 2 2 0 0 0\n"), 18, "a list of length 2");
}

TEST(strips_and_edges) {
    MUST(PLY("element vertex 4\n" XYZ "element tristrips 1\nproperty list int int vertex_indices\n"
             "element edge 1\nproperty int vertex1\nproperty int vertex2\n",
             SQUARE "8 0 1 3 2 -1 0 1 2\n3 1\n"));
    assert_int_equal(mesh.index_count, 11);
    assert_memory_equal(mesh.indices, ((uint32_t[]){0, 1, 3, 3, 1, 2, 0, 1, 2, 3, 1}), 44);
    assert_int_equal(mesh.parts.items[1].topology, LS_TOPOLOGY_LINES);
}

TEST(what_has_no_position_is_nowhere) {
    MUST(PLY("element vertex 4\n" XYZ, "0 0 0\nNaN 1.#QNAN -nan(ind)\n-1.#IND -inf 0\n0 2 0\n"));
    assert_int_equal(mesh.index_count, 2);
    assert_vector(mesh.high, 0, 2, 0);
    MUST(PLY("element vertex 5\n" XYZ "element face 2\n" INDICES,
             SQUARE "nan 0 0\n3 0 4 1\n4 0 1 2 3\n"));
    ASSERT_NEAR(measure().area, 1, 1e-6);
    assert_non_null(strstr(warned, "1 point(s), edge(s) or face(s)"));
    MUST_FAIL(PLY("element vertex 1\n" XYZ, "nan nan nan\n"), LS_ERROR_INPUT, "nothing to draw");
}

TEST(binary_doubles_keep_their_digits) {
    FILE *file = fopen("a.ply", "wb");
    fputs("ply\nformat binary_little_endian 1.0\nelement vertex 3\nproperty double x\n"
          "property double y\nproperty short z\nend_header\n",
          file);
    const double rows[3][2] = {{6e6, 1}, {NAN, 0}, {6e6 + 0.002, 1}};
    for (size_t i = 0; i < 3; i++) {
        fwrite(rows[i], sizeof rows[i], 1, file);
        fwrite(&(int16_t){-300}, 2, 1, file);
    }
    fclose(file);
    MUST(load("a.ply"));
    assert_true(mesh.index_count == 2 && mesh.origin[2] == -300);
    ASSERT_NEAR(at_corner(MEDIA_POSITION, 1)[0], 0.001, 1e-8);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(integers_run_to_255_unless_one_is_larger),
        cmocka_unit_test(alpha_blends_unless_it_says_nothing),
        cmocka_unit_test(alpha_has_a_range_of_its_own),
        cmocka_unit_test(a_packed_colour_is_read_or_refused),
        cmocka_unit_test(faces_have_colours_of_their_own),
        cmocka_unit_test(faces_have_uvs_and_textures_of_their_own),
        cmocka_unit_test(strips_and_edges),
        cmocka_unit_test(what_has_no_position_is_nowhere),
        cmocka_unit_test(binary_doubles_keep_their_digits),
    };
    return RUN_IN_SCRATCH(tests);
}
