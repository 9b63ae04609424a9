// What an MTL's statements and the options of its maps make of a face.
#include "media/scratch.h"

static bool load_material(const char *lines) {
    char text[512];
    snprintf(text, sizeof text, "newmtl unused\nKd oops\nnewmtl a\n%s\n", lines);
    write_text("m.mtl", text);
    write_picture("2 tiles.png", 1, (uint8_t[]){100, 200, 50, 255});
    write_picture("grey.png", 2, (uint8_t[]){0, 0, 0, 255, 90, 90, 90, 255});
    write_picture("holes.png", 2, (uint8_t[]){10, 20, 30, 0, 40, 50, 60, 70});
    return load_text("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0.5 0.25\nusemtl a\nf 1/1 2/1 3/1\n"
                              "mtllib m.mtl\n");
}

static const uint8_t *texels(void) {
    uint32_t texture = material_of(0).maps[MEDIA_BASE_COLOR].texture;
    assert_int_not_equal(texture, 0);
    return mesh.textures.items[texture - 1].data;
}

TEST(options_scale_move_and_clamp) {
    static const struct {
        const char *line;
        float u, upward_v;
        ls_wrap wrap;
    } cases[] = {
        {"map_Kd -s 4 2 1 2 tiles.png", 2, 0.5F},
        {"map_Kd -s 4 -clamp off 2 tiles.png", 2, 0.25F},
        {"map_Kd -o -0.25 1e-1 -s -2 2 -clamp on 2 tiles.png", -1.25F, 0.6F, LS_WRAP_CLAMP},
        {"map_Kd -blendu off -blendv on -cc on -bm 2 -boost 1.5 -texres 512 -t 0 0 0 -imfchan r "
         "-mm 0 1 \"2 tiles.png\"",
         0.5F, 0.25F},
    };
    for (size_t i = 0; i < LS_COUNT(cases); i++) {
        MUST(load_material(cases[i].line));
        assert_uv(0, cases[i].u, 1 - cases[i].upward_v);
        assert_int_equal(material_of(0).maps[MEDIA_BASE_COLOR].wraps[1], cases[i].wrap);
        assert_memory_equal(texels(), ((uint8_t[]){100, 200, 50, 255}), 4);
        assert_string_equal(warned, "");
    }
}

TEST(a_range_and_a_map_of_opacity_go_into_the_texture) {
    static const struct {
        const char *lines;
        uint8_t texels[8];
    } cases[] = {
        {"map_Kd -mm 0.2 2 holes.png", {71, 91, 111, 0, 131, 151, 171, 70}},
        {"map_Kd 2 tiles.png\nmap_d grey.png", {100, 200, 50, 0, 100, 200, 50, 90}},
        {"map_Kd grey.png\nmap_d holes.png", {0, 0, 0, 0, 90, 90, 90, 70}},
        {"map_d -imfchan g holes.png", {255, 255, 255, 20, 255, 255, 255, 50}},
        {"map_Kd holes.png\nmap_d holes.png", {10, 20, 30, 0, 40, 50, 60, 70}},
    };
    for (size_t i = 0; i < LS_COUNT(cases); i++) {
        MUST(load_material(cases[i].lines));
        assert_memory_equal(texels(), cases[i].texels, 8);
        assert_int_equal(material_of(0).alpha_mode, i ? MEDIA_ALPHA_BLEND : MEDIA_ALPHA_UNSTATED);
    }
}

TEST(a_mixture_keeps_16_bits) {
    MUST(media_image_save("deep.png", &(media_image){1, 1, LS_FORMAT_R32U, &(uint32_t){1001}},
                          &error));
    MUST(load_material("map_Kd deep.png\nmap_d grey.png"));
    const float *mixed = (const void *)texels();
    ASSERT_NEAR(mixed[4], 1001.0 / 65535, 1e-7);
    ASSERT_NEAR(mixed[7], 90.0 / 255, 1e-7);
    assert_int_equal(mesh.textures.items[0].format, LS_FORMAT_RGBA32F);
}

TEST(emission_has_a_colour_and_a_map) {
    MUST(load_material("Ke 1 0.5 0"));
    assert_vector(material_of(0).emission, 1, powf(0.5F, 2.2F), 0);
    MUST(load_material("map_Ke -s 4 2 grey.png"));
    assert_vector(material_of(0).emission, 1, 1, 1);
    assert_true(material_of(0).maps[MEDIA_EMISSIVE].texture == 1 &&
                at_corner(MEDIA_EMISSIVE_UV, 0)[0] == 2);
    MUST(load_material("Ke 1 1 1\nmap_Ke gone.png"));
    assert_vector(material_of(0).emission, 0, 0, 0);
}

TEST(dissolve_and_transparency_blend) {
    static const struct {
        const char *lines;
        float alpha;
    } cases[] = {{"d 0.25", 0.25F}, {"Tr 0.25", 0.75F}, {"d 1\nTr 0.5", 1}, {"Tr 1", 1}};
    for (size_t i = 0; i < LS_COUNT(cases); i++) {
        MUST(load_material(cases[i].lines) && media_mesh_provide(&mesh, MEDIA_COLOR, &error));
        ASSERT_NEAR(at_corner(MEDIA_COLOR, 0)[3], cases[i].alpha, 0);
        assert_int_equal(material_of(0).alpha_mode == MEDIA_ALPHA_BLEND, cases[i].alpha < 1);
    }
}

TEST(what_cannot_be_honoured_is_refused_by_name) {
    static const char *const cases[][2] = {
        {"map_Kd -t 1 1 grey.png", "'-t'"},
        {"map_Kd -twist 3 grey.png", "'-twist'"},
        {"map_Kd -clamp yes grey.png", "on or off"},
        {"map_d -imfchan z grey.png", "'-imfchan'"},
        {"map_d -s 2 grey.png\nmap_Kd holes.png", "differs"},
        {"Kd spectral ident.rfl", "'spectral'"},
        {"Kd 0,5 0,5 0,5", "'0,5'"},
        {"d -halo 0.5", "'-halo'"},
    };
    for (size_t i = 0; i < LS_COUNT(cases); i++) {
        MUST_FAIL_AT(load_material(cases[i][0]), 4, cases[i][1]);
        assert_string_equal(error.file, "m.mtl");
    }
}

// Each face keeps its smoothing group too: those of `b` are flat, and lean either way.
TEST(many_changes_of_material_make_few_parts) {
    MUST(load_material("map_Kd grey.png\nnewmtl b"));
    FILE *file = fopen("a.obj", "w");
    fputs("mtllib m.mtl\n", file);
    for (int i = 0; i < 6000; i++)
        fprintf(file,
                "v %d 0 0\nv %d 1 0\nv %d.25 0 1\nv %d.25 0 -1\nusemtl %s\n"
                "f -4 -3 -2\nf -3 -4 -1\n",
                i, i, i, i, i % 2 ? "a\ns 1" : "b\ns off");
    fclose(file);
    MUST(load("a.obj"));
    assert_true(mesh.parts.count == 2 && mesh.parts.items[1].first_index == 18000);
    for (size_t i = 0; i < mesh.index_count; i += 6) {
        size_t part = i / 18000;
        assert_int_equal(material_of(part).maps[MEDIA_BASE_COLOR].texture, part);
        assert_vector(at_corner(MEDIA_POSITION, i), (float)(i % 18000) / 3 + (float)part, 0, 0);
        assert_int_equal(fabsf(at_corner(MEDIA_NORMAL, i)[2]) < 0.01F, part);
    }
}

TEST(maps_that_go_unread_are_recorded) {
    MUST(load_material("bump -bm 2 grey.png\nmap_Ks gone.png\nnewmtl b\nmap_Kd -t 1 holes.png"));
    assert_true(records("a.obj", "grey.png") && records("a.obj", "holes.png"));
    assert_false(records("a.obj", "gone.png"));
    assert_int_equal(mesh.textures.count, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(options_scale_move_and_clamp),
        cmocka_unit_test(a_range_and_a_map_of_opacity_go_into_the_texture),
        cmocka_unit_test(a_mixture_keeps_16_bits),
        cmocka_unit_test(emission_has_a_colour_and_a_map),
        cmocka_unit_test(dissolve_and_transparency_blend),
        cmocka_unit_test(what_cannot_be_honoured_is_refused_by_name),
        cmocka_unit_test(many_changes_of_material_make_few_parts),
        cmocka_unit_test(maps_that_go_unread_are_recorded),
    };
    return RUN_IN_SCRATCH(tests);
}
