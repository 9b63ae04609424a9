// OBJ and MTL: unusual spellings, materials, made normals, and errors.
#include "media/scratch.h"

#include "base/random.h"
#include "media/model/text.h"

#include <sys/stat.h>

#define CORNERS "v 0 0 0\nv 1 0 0\nv 0 1 0\n"
#define FACE "f 1 2 3\n"

TEST(every_spelling_gives_the_same_triangle) {
    static const char *const spellings[] = {
        "\xEF\xBB\xBFv 0.5 0 0\nv 2 0 0\nv 0.5 2 0\nf 1 2 3\n",
        "  v 0.5 0 0\n\tv\t2\t0\t0\t\n v 0.5 2 0\n  f\t1 2 3 \n",
        "v .5 -.0 0\nv +2. 0 0\nv 5e-1 .2E+1 0\nf +1 02 003\n",
        "v 0.5 0\nv 2 0\nv 0.5 2\nf 1 2 3 # comment\n",
        "v 0.5 0 0 # 1 2\nv 2 0 0#\nv 0.5 2 0\nf 1 2 3#4\n",
        "v 0.5 0 0 1 0 0 1\nv 2 0 0 0 1 0\nv 0.5 2 0\nf 1 2 3\n",
        "v 1 0 0 2\nv 2 0 0 1\nv 0.5 2 0\nf -3 -2 -1\n",
        "v 0.5 \\\n0 0\r\nv 2 0\\\r\n 0\r\nv 0.5 2 0\r\nf 1 \\\n2 3\r\n",
        "v 0.5 0 0\rv 2 0 0\rv 0.5 2 0\rf 1 2 3\r",
        "# C:\\models\\\nv 0.5\u00A00 0\nV 2 0 0\nv 0.5 2 0\nF 1 2 3\n",
        "f 1/1/1 2/1/1 3/1/1\nv 0.5 0 0\nv 2 0 0\nv 0.5 2 0\nvt .5\nvn nan nan nan\n",
        "o a\nv 0.5 0 0\no b\nv 2 0 0\no a\ng\ns off\nv 0.5 2 0\nvn 0 0 9\nf 1//1 2//1 3//1\n",
    };
    for (size_t i = 0; i < LS_COUNT(spellings); i++) {
        MUST(load_text("a.obj", spellings[i]));
        assert_int_equal(mesh.index_count, 3);
        assert_vector(at_corner(MEDIA_POSITION, 0), 0.5F, 0, 0);
        assert_vector(at_corner(MEDIA_POSITION, 1), 2, 0, 0);
        assert_vector(at_corner(MEDIA_POSITION, 2), 0.5F, 2, 0);
        assert_vector(at_corner(MEDIA_NORMAL, 0), 0, 0, 1);
        assert_string_equal(warned, "");
    }
}

TEST(errors_name_their_line) {
    static const struct {
        const char *text, *words;
        int line;
    } cases[] = {
        {CORNERS "f 1 2 4\n" FACE, "index 4 is out of range: there are 3 'v'", 4},
        {CORNERS "f 0 1 2\n", "index 0", 4},
        {CORNERS "f -4 1 2\n", "index -4", 4},
        {CORNERS "f 1 2 4294967299\n", "index 4294967299", 4},
        {CORNERS "vt 0 0\nf 1/1 2/1 3/2\n", "1 'vt'", 5},
        {CORNERS "f 1//1 2//1 3//1\n", "0 'vn'", 4},
        {CORNERS "f 1 2 3.5\n", "'3.5'", 4},
        {CORNERS "f 1 2\n", "at least 3", 4},
        {CORNERS FACE "f 1 2", "cut short", 5},
        {CORNERS "vt 0 0\nf 1/1 2/1 3", "cut short", 5},
        {CORNERS "v 1 1 1\nf 1 2 3", "cut short", 5},
        {CORNERS "v 1 1", "cut short", 4},
        {CORNERS "vt 0 0\n", "cut short", 5},
        {"\nv 0,5 0 0\n", "'0,5'", 2},
        {"v nan 0 0\n", "'nan'", 1},
        {"v 1\n", "line ends", 1},
        {"v 1 2 3 4 5\n", "5 numbers", 1},
        {"v1 2 3\n", "'v1'", 1},
        {"<html>\n", "'<html>'", 1},
        {"v 1e39 0 0\n" CORNERS FACE, "infinite", 1},
        {CORNERS "curv 0 1 1 2 3\n", "curves are not supported", 4},
        {"", "no vertices", 0},
    };
    for (size_t i = 0; i < LS_COUNT(cases); i++)
        MUST_FAIL_AT(load_text("bad.obj", cases[i].text), cases[i].line, cases[i].words);
    MUST_FAIL(load("absent.obj"), LS_ERROR_INPUT, "No such file");
    MUST_FAIL(load_text("a.fbx", ""), LS_ERROR_INPUT, "not a model format");
}

TEST(concave_faces_keep_their_area_from_any_first_corner) {
    const char *shapes[] = {
        // a dart, a U, an L with corners in its sides, and a frame
        "v 0 0\nv 2 1\nv 4 0\nv 2 4\n",
        "v 0 0\nv 3 0\nv 3 3\nv 2 3\nv 2 1\nv 1 1\nv 1 3\nv 0 3\n",
        "v 0 0\nv 1 0\nv 2 0\nv 2 1\nv 1 1\nv 1 2\nv 0 2\nv 0 1\n",
        "v 0 0\nv 3 0\nv 3 3\nv 0 3\nv 0 0\nv 1 1\nv 1 2\nv 2 2\nv 2 1\nv 1 1\n",
    };
    const size_t corners[] = {4, 8, 8, 10};
    const double areas[] = {6, 7, 3, 8};
    for (size_t s = 0; s < LS_COUNT(shapes); s++) {
        for (size_t first = 0; first < corners[s]; first++) {
            char text[256] = "";
            ls_text_append(text, sizeof text, "%sf", shapes[s]);
            for (size_t k = 0; k < corners[s]; k++)
                ls_text_append(text, sizeof text, " %zu", (first + k) % corners[s] + 1);
            ls_text_append(text, sizeof text, "\n");
            MUST(load_text("a.obj", text));
            assert_int_equal(mesh.index_count, 3 * (corners[s] - 2));
            double area = 0;
            for (size_t i = 0; i < mesh.index_count; i += 3) {
                vec3 front;
                area_vector(i, front);
                assert_true(front[2] >= 0);
                area += front[2];
            }
            ASSERT_NEAR(area, areas[s], 1e-6);
        }
    }
}

// A winding band has ears only at its two ends. Its area is the shoelace formula's.
TEST(a_spiral_face_keeps_its_area) {
    enum { SIDE = 300, COUNT = 2 * SIDE };
    double x[COUNT], y[COUNT], area = 0;
    FILE *file = fopen("spiral.obj", "w");
    for (int i = 0; i < COUNT; i++) {
        double angle = (i < SIDE ? i : COUNT - 1 - i) / 10.0, radius = angle + (i < SIDE ? 2 : 1);
        x[i] = radius * cos(angle);
        y[i] = radius * sin(angle);
        fprintf(file, "v %.9f %.9f 0\n", x[i], y[i]);
    }
    fputs("f", file);
    for (int i = 0; i < COUNT; i++) {
        area += (x[i] * y[(i + 1) % COUNT] - x[(i + 1) % COUNT] * y[i]) / 2;
        fprintf(file, " %d", i + 1);
    }
    fputs("\n", file);
    fclose(file);
    MUST(load("spiral.obj"));
    ASSERT_NEAR(measure().area, area, 1e-2);
}

TEST(a_face_that_crosses_itself_or_is_flat_loses_no_triangle) {
    MUST(load_text("a.obj", "v 0 0\nv 2 2\nv 2 0\nv 0 2\nv 1 1\nf 1 2 3 4 5\nf 1 5 2 5\n"));
    assert_int_equal(mesh.index_count, 3 * (3 + 2));
}

TEST(points_and_lines_keep_their_topology) {
    MUST(load_text("a.obj", CORNERS "v 0 0 1\n"));
    assert_true(mesh.topology == LS_TOPOLOGY_POINTS && mesh.index_count == 4);
    assert_null(mesh.attributes[MEDIA_COLOR]);
    ASSERT_NEAR(glm_vec3_norm(at_corner(MEDIA_NORMAL, 3)), 1, 1e-6);
    MUST(load_text("a.obj", CORNERS "l 1 2 3\n"));
    assert_true(mesh.topology == LS_TOPOLOGY_LINES && mesh.index_count == 4);
    MUST(load_text("a.obj", CORNERS "v 9 9 9\np 2\nl 1 4\n" FACE));
    assert_true(mesh.topology == LS_TOPOLOGY_TRIANGLES && mesh.main_index_count == 3);
    assert_true(mesh.index_count == 6 && mesh.parts.count == 3);
    const media_part *parts = mesh.parts.items;
    assert_true(parts[1].topology == LS_TOPOLOGY_LINES && parts[1].first_index == 3);
    assert_true(parts[2].topology == LS_TOPOLOGY_POINTS && parts[2].first_index == 5);
    assert_vector(at_corner(MEDIA_POSITION, 4), 9, 9, 9);
    assert_vector(at_corner(MEDIA_POSITION, 5), 1, 0, 0);
    assert_vector(mesh.high, 9, 9, 9);
    assert_string_equal(warned, "");
}

TEST(colours_stay_with_their_vertices) {
    MUST(load_text("a.obj", "v 0 0 0\nv 1 0 0 0 0.5 0\nv 0 1 0\n" FACE));
    assert_vector(at_corner(MEDIA_COLOR, 0), 1, 1, 1);
    assert_vector(at_corner(MEDIA_COLOR, 1), 0, 0.5F, 0);
    MUST(load_text("a.obj", "v 0 0 0 255 51 0\nv 1 0 0 0 0 0\nv 0 1 0 0 0 0\n" FACE));
    assert_vector(at_corner(MEDIA_COLOR, 0), 1, 0.2F, 0);
}

TEST(materials_and_textures_are_found_however_they_are_spelt) {
    assert_true(mkdir("Look", 0700) == 0 && mkdir("Look/Maps", 0700) == 0);
    media_image texel = {1, 1, LS_FORMAT_RGBA8, (uint8_t[]){1, 2, 3, 4}};
    MUST(media_image_save("Look/Maps/Old Wood.png", &texel, &error));
    write_text("Look/my paints.mtl",
               "\xEF\xBB\xBFmap_Kd stray.png\r\nnewmtl red paint\r\n\tKd 1 .25 0\r\n\td 0.5\r\n"
               "newmtl wood\nmap_Kd -s 1 1 1 -clamp on maps\\old wood.PNG\n"
               "newmtl oak\nKd 0.5\nmap_Kd Maps/Old Wood.png\n");
    write_text("a.obj", "mtllib look\\My Paints.mtl\n" CORNERS "vt 0.25 1\n" FACE
                        "usemtl red paint\n" FACE "usemtl wood\nf 1/1 2/1 3/1\nusemtl oak\n" FACE);
    ls_files files = {0};
    media_mesh_finish(&mesh);
    MUST(media_model_load(&files, "a.obj", true, &mesh, (ls_warnings){0}, &error));
    assert_int_equal(files.paths.count, 3);
    assert_string_equal(files.paths.items[2], "Look/Maps/Old Wood.png");
    ls_files_finish(&files);

    assert_int_equal(mesh.textures.count, 1);
    assert_memory_equal(mesh.textures.items[0].data, texel.data, 4);
    assert_int_equal(mesh.parts.count, 4);
    for (size_t i = 0; i < 4; i++)
        assert_int_equal(mesh.parts.items[i].material.maps[MEDIA_BASE_COLOR].texture, i >= 2);
    assert_vector(at_corner(MEDIA_COLOR, 0), 1, 1, 1);
    assert_vector(at_corner(MEDIA_COLOR, 3) + 1, 0.25F, 0, 0.5F);
    assert_vector(at_corner(MEDIA_COLOR, 6), 1, 1, 1);
    assert_vector(at_corner(MEDIA_COLOR, 9), 0.5F, 0.5F, 0.5F);
    assert_true(at_corner(MEDIA_UV, 6)[0] == 0.25F && at_corner(MEDIA_UV, 6)[1] == 0);
}

TEST(missing_materials_are_warnings) {
    write_text("broken.png", "not a picture");
    static const char *const cases[][2] = {
        {"newmtl a\nmap_Kd absent.png\n", "'absent.png' is left out: cannot read"},
        {"newmtl a\nmap_Kd broken.png\n", "'broken.png' is left out: this is not"},
        {"newmtl b\n", "a.obj:5: no MTL file defines the material 'a'"},
        {NULL, "m.mtl:0: cannot read"},
    };
    for (size_t i = 0; i < LS_COUNT(cases); i++) {
        unlink("m.mtl");
        if (cases[i][0])
            write_text("m.mtl", cases[i][0]);
        MUST(load_text("a.obj", "mtllib m.mtl\n" CORNERS "usemtl a\n" FACE));
        assert_non_null(strstr(warned, cases[i][1]));
        assert_string_equal(strchr(warned, '\n'), "\n");
        assert_true(!mesh.parts.items[0].material.maps[MEDIA_BASE_COLOR].texture &&
                    !mesh.attributes[MEDIA_COLOR]);
    }
}

// Without its normals, and scaled.
static void reload_shape(media_shape shape, uint32_t detail, double scale) {
    media_mesh_finish(&mesh);
    MUST(media_shape_generate(shape, detail, &mesh, &error));
    FILE *file = fopen("shape.obj", "w");
    for (size_t i = 0; i < mesh.index_count; i++) {
        const float *p = at_corner(MEDIA_POSITION, i), *uv = at_corner(MEDIA_UV, i);
        fprintf(file, "v %.9g %.9g %.9g\nvt %g %g\n%s", p[0] * scale, p[1] * scale, p[2] * scale,
                uv[0], uv[1], i % 3 == 2 ? "f -3/-3 -2/-2 -1/-1\n" : "");
    }
    fclose(file);
    MUST(load("shape.obj"));
}

TEST(made_normals_are_smooth_across_seams_at_any_scale) {
    for (int exponent = -12; exponent <= 12; exponent += 12) {
        reload_shape(MEDIA_SPHERE, 32, pow(10, exponent));
        assert_int_equal(mesh.vertex_count, 33 * 17 - 2);
        for (size_t i = 0; i < mesh.index_count; i++) {
            vec3 outward;
            glm_vec3_divs(at_corner(MEDIA_POSITION, i), powf(10, (float)exponent), outward);
            assert_true(glm_vec3_distance(outward, at_corner(MEDIA_NORMAL, i)) < 0.01F);
        }
    }
}

TEST(made_normals_are_sharp_beyond_sixty_degrees) {
    for (int degrees = 55; degrees <= 65; degrees += 10) {
        float angle = glm_rad((float)degrees), leaning = degrees < 60 ? angle / 2 : 0;
        char text[256];
        snprintf(text, sizeof text, "v 0 0 0\nv 0 1 0\nv -1 0 0\nv %f 0 %f\nf 1 2 3\nf 2 1 4\n",
                 cosf(angle), -sinf(angle));
        MUST(load_text("fold.obj", text));
        assert_int_equal(mesh.vertex_count, degrees < 60 ? 4 : 6);
        assert_vector(at_corner(MEDIA_NORMAL, 0), sinf(leaning), 0, cosf(leaning));
    }
    reload_shape(MEDIA_CUBE, 1, 1);
    assert_int_equal(mesh.vertex_count, 24);
    ASSERT_NEAR(measure().volume, 8, 1e-5);
}

TEST(smoothing_groups_outrank_the_angle) {
    static const struct {
        const char *first, *second;
        float degrees, leaning;
    } cases[] = {{"1", "1", 90, 45},    {"on", "on", 90, 45}, {"1", "2", 10, 0},
                 {"off", "off", 10, 0}, {"0", "0", 10, 0},    {"7", "off", 10, 0}};
    for (size_t i = 0; i < LS_COUNT(cases); i++) {
        float angle = glm_rad(cases[i].degrees), leaning = glm_rad(cases[i].leaning);
        char text[256];
        snprintf(text, sizeof text,
                 "v 0 0 0\nv 0 1 0\nv -1 0 0\nv %f 0 %f\ns %s\nf 1 2 3\ns %s\nf 2 1 4\n",
                 cosf(angle), -sinf(angle), cases[i].first, cases[i].second);
        MUST(load_text("fold.obj", text));
        assert_vector(at_corner(MEDIA_NORMAL, 0), sinf(leaning), 0, cosf(leaning));
    }
}

TEST(a_far_model_counts_from_its_centre) {
    MUST(load_text("a.obj", "v 512345.01 5412347.01 7\nv 512345.03 5412347.01 7\n"
                            "v 512345.01 5412347.05 7\n" FACE));
    ASSERT_NEAR(mesh.origin[1], 5412347.03, 1e-8);
    assert_vector(at_corner(MEDIA_POSITION, 2), -0.01F, 0.02F, 0);
    MUST(load_text("a.obj", "v 1000 0 0\nv 1001 0 0\nv 1000 1 0\n" FACE));
    assert_true(mesh.origin[0] == 0 && mesh.low[0] == 1000);
}

TEST(numbers_round_as_strtod_does) {
    for (uint64_t i = 0; i < 100000; i++) {
        char text[64];
        uint64_t bits = ls_random_bits(1, i);
        snprintf(text, sizeof text, i % 8 ? "%.*f" : "%.*e", (int)(i % 19),
                 (double)(int64_t)bits / pow(10, (double)(10 + i % 11)));
        double value = 0;
        assert_true(model_parse_number((model_word){text, strlen(text)}, &value));
        assert_true(value == strtod(text, NULL));
    }
}

TEST(a_huge_fan_keeps_its_hub) {
    enum { SPOKES = 100000 };
    FILE *file = fopen("fan.obj", "w");
    fputs("v 0 0 0\n", file);
    for (int i = 0; i < SPOKES; i++)
        fprintf(file, "v %.9f %.9f 0\nf 1 %d %d\n", cos(2 * M_PI * i / SPOKES),
                sin(2 * M_PI * i / SPOKES), i + 2, (i + 1) % SPOKES + 2);
    fclose(file);
    MUST(load("fan.obj"));
    assert_int_equal(mesh.vertex_count, SPOKES + 1);
    ASSERT_NEAR(measure().area, M_PI, 1e-3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_spelling_gives_the_same_triangle),
        cmocka_unit_test(errors_name_their_line),
        cmocka_unit_test(concave_faces_keep_their_area_from_any_first_corner),
        cmocka_unit_test(a_spiral_face_keeps_its_area),
        cmocka_unit_test(a_face_that_crosses_itself_or_is_flat_loses_no_triangle),
        cmocka_unit_test(points_and_lines_keep_their_topology),
        cmocka_unit_test(colours_stay_with_their_vertices),
        cmocka_unit_test(materials_and_textures_are_found_however_they_are_spelt),
        cmocka_unit_test(missing_materials_are_warnings),
        cmocka_unit_test(made_normals_are_smooth_across_seams_at_any_scale),
        cmocka_unit_test(made_normals_are_sharp_beyond_sixty_degrees),
        cmocka_unit_test(smoothing_groups_outrank_the_angle),
        cmocka_unit_test(a_far_model_counts_from_its_centre),
        cmocka_unit_test(numbers_round_as_strtod_does),
        cmocka_unit_test(a_huge_fan_keeps_its_hub),
    };
    return RUN_IN_SCRATCH(tests);
}
