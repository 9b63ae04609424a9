// PLY, STL, glTF and GLB. Each holds the tetrahedron at the corner of the unit cube.
#include "media/scratch.h"

static const float points[4][3] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
static const uint32_t faces[4][3] = {{0, 2, 1}, {0, 1, 3}, {0, 3, 2}, {1, 2, 3}};

static void check_tetrahedron(const char *path) {
    MUST(load(path));
    assert_int_equal(mesh.index_count, 12);
    ASSERT_NEAR(measure().volume, 1.0 / 6, 1e-6);
    ASSERT_NEAR(measure().area, 1.5 + sqrt(3) / 2, 1e-6);
    assert_string_equal(warned, "");
}

// Cuts `part` of `model` at every length that loses more than the last `spare` bytes.
static void check_cuts(const char *model, const char *part, size_t spare) {
    size_t size = 0;
    char *bytes = ls_files_read(NULL, part, LS_MIB, &size, &error);
    MUST(bytes);
    for (size_t kept = 0; kept + spare < size; kept++) {
        write_bytes(part, bytes, kept);
        MUST_FAIL(load(model), LS_ERROR_INPUT, kept == size * 9 / 10 ? "cut short" : "");
        assert_true(error.file[0] && !mesh.indices);
    }
    free(bytes);
}

#define PLY_VERTICES "element vertex 4\nproperty float x\nproperty float y\nproperty float z\n"
#define PLY_HEADER                                                                                 \
    "ply\nformat ascii 1.0\n" PLY_VERTICES                                                         \
    "element face 4\nproperty list uchar int vertex_indices\nend_header\n"
#define PLY_POINTS "0 0 0\n1 0 0\n0 1 0\n0 0 1\n"
#define PLY_THREE_FACES "3 0 2 1\n3 0 1 3\n3 0 3 2\n"

TEST(text_ply) {
    write_text("a.ply", PLY_HEADER PLY_POINTS PLY_THREE_FACES "3 1 2 3\n");
    check_tetrahedron("a.ply");
    assert_null(mesh.attributes[MEDIA_COLOR]);
    check_cuts("a.ply", "a.ply", 1);

    write_text("a.ply",
               "\xEF\xBB\xBFply\r\ncomment early\r\nformat ascii 1.0\r\nelement vertex 4\r\n"
               "property float x\r\ncomment between\r\nproperty float32 Y\r\n"
               "property double z\r\nelement camera 1\r\nproperty float focus\r\n"
               "element face 4\r\nproperty list uint8 int32 vertex_index\r\nend_header\r\n"
               "\r\n 0\t0 0\r\n1. .0 0\r\n\r\n0 1 0 \r\n0 0 1\r\n9\r\n" PLY_THREE_FACES
               "3 1 2 3\r\n");
    check_tetrahedron("a.ply");

#define PLY_ENDING(last) load_text("a.ply", PLY_HEADER PLY_POINTS PLY_THREE_FACES last)
    MUST_FAIL_AT(PLY_ENDING("3 1 2 4\n"), 17, "index 4 of face 3 is out of range");
    MUST_FAIL_AT(PLY_ENDING("3 1 2 -1\n"), 17, "index -1");
    MUST_FAIL_AT(PLY_ENDING("3 1 2\n"), 17, "line ends");
    MUST_FAIL_AT(PLY_ENDING("3 1 2 3 0\n"), 17, "fewer values");
    MUST_FAIL_AT(PLY_ENDING("3 1 2 3\n3 1 2 3\n"), 18, "more rows");
    MUST_FAIL_AT(PLY_ENDING(""), 17, "holds 3 of its 4 'face' rows");
}

TEST(a_ply_without_faces_is_points) {
    MUST(load_text("a.ply",
                   "ply\nformat ascii 1.0\n" PLY_VERTICES
                   "property uchar diffuse_red\nproperty uchar green\nproperty uchar blue\n"
                   "element face 0\nend_header\n"
                   "0 0 0 255 51 0\n1 0 0 0 0 0\n0 1 0 0 0 0\n0 0 1 0 0 0\n"));
    assert_true(mesh.topology == LS_TOPOLOGY_POINTS && mesh.index_count == 4);
    assert_vector(at_corner(MEDIA_COLOR, 0), 1, 0.2F, 0);
}

TEST(a_ply_names_its_texture_in_a_comment) {
    MUST(media_image_save("skin.png", &(media_image){1, 1, LS_FORMAT_RGBA8, (uint8_t[4]){9}},
                          &error));
    MUST(load_text("a.ply", "ply\nformat ascii 1.0\ncomment TextureFile Skin.png\r\n" PLY_VERTICES
                            "property float s\nproperty float t\nend_header\n"
                            "0 0 0 0.5 0.25\n1 0 0 0 0\n0 1 0 0 0\n0 0 1 0 0\n"));
    assert_int_equal(mesh.parts.items[0].material.maps[MEDIA_BASE_COLOR].texture, 1);
    assert_true(at_corner(MEDIA_UV, 0)[0] == 0.5F && at_corner(MEDIA_UV, 0)[1] == 0.75F);
}

static void write_word(FILE *file, const void *value, bool big_endian) {
    for (size_t i = 0; i < 4; i++)
        fputc(((const uint8_t *)value)[big_endian ? 3 - i : i], file);
}

// The data starts with a byte that looks like the end of the header's last line.
static void write_binary_ply(const char *end, bool big_endian, uint32_t shift) {
    FILE *file = fopen("a.ply", "wb");
    const char *lines[] = {"ply",
                           big_endian ? "format binary_big_endian 1.0"
                                      : "format binary_little_endian 1.0",
                           "element vertex 4\nproperty uchar quality",
                           "property float x\nproperty float y\nproperty float z",
                           "element face 4\nproperty list uchar uint vertex_indices",
                           "end_header"};
    for (size_t i = 0; i < LS_COUNT(lines); i++)
        fprintf(file, "%s%s", lines[i], end);
    for (size_t row = 0; row < 8; row++) {
        fputc(row < 4 ? '\n' : 3, file);
        for (size_t k = 0; k < 3; k++) {
            uint32_t index = faces[row % 4][k] + shift;
            write_word(file, row < 4 ? (const void *)&points[row][k] : &index, big_endian);
        }
    }
    fclose(file);
}

TEST(binary_ply) {
    for (int variant = 0; variant < 4; variant++) {
        write_binary_ply(variant & 1 ? "\r\n" : "\n", variant & 2, 0);
        check_tetrahedron("a.ply");
    }
    check_cuts("a.ply", "a.ply", 0);
    write_binary_ply("\n", false, 1);
    MUST_FAIL_AT(load("a.ply"), 0, "index 4 of face 1 is out of range");
}

TEST(text_stl) {
    FILE *file = fopen("a.stl", "w");
    fputs("solid empty\nendsolid\nSOLID my part\r\n", file);
    for (size_t f = 0; f < 4; f++) {
        fputs("  FACET NORMAL 0 0 0\n\touter loop\n", file);
        for (size_t k = 0; k < 3; k++) {
            const float *point = points[faces[f][k]];
            fprintf(file, "vertex %e %e %e\n", point[0], point[1], point[2]);
        }
        fputs("endloop\nendfacet\n", file);
    }
    fputs("endsolid", file);
    fclose(file);
    check_tetrahedron("a.stl");
    check_cuts("a.stl", "a.stl", 0);
    MUST_FAIL_AT(
        load_text("a.stl", "solid\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nendloop\n"), 5,
        "expected 'vertex'");
}

TEST(binary_stl_whose_header_says_solid) {
    FILE *file = fopen("a.stl", "wb");
    fprintf(file, "%-80s", "solid, but binary");
    write_word(file, &(uint32_t){4}, false);
    for (size_t f = 0; f < 4; f++) {
        fwrite((float[3]){0}, 12, 1, file);
        for (size_t k = 0; k < 3; k++)
            fwrite(points[faces[f][k]], 12, 1, file);
        fwrite(&(uint16_t){0}, 2, 1, file);
    }
    fclose(file);
    check_tetrahedron("a.stl");
    assert_null(mesh.attributes[MEDIA_COLOR]);
    check_cuts("a.stl", "a.stl", 0);
}

static void load_colored_stl(const char *title, uint16_t first, uint16_t second) {
    FILE *file = fopen("a.stl", "wb");
    fprintf(file, "%-80s", title);
    write_word(file, &(uint32_t){2}, false);
    for (size_t f = 0; f < 2; f++) {
        fwrite((float[3]){0}, 12, 1, file);
        fwrite(points + f, 12, 3, file);
        fwrite(f ? &second : &first, 2, 1, file);
    }
    fclose(file);
    MUST(load("a.stl"));
}

TEST(binary_stl_has_two_ways_with_colour) {
    load_colored_stl("VisCAM", 0x8000 | 31, 31);
    assert_vector(at_corner(MEDIA_COLOR, 0), 0, 0, 1);
    assert_vector(at_corner(MEDIA_COLOR, 3), 1, 1, 1);
    load_colored_stl("COLOR=\x33\x66\xFF\xFF", 31, 0x8000);
    assert_vector(at_corner(MEDIA_COLOR, 0), 1, 0, 0);
    assert_vector(at_corner(MEDIA_COLOR, 3), 0.2F, 0.4F, 1);
    load_colored_stl("COLOR=\x33\x66\xFF\xFF", 0, 0);
    assert_vector(at_corner(MEDIA_COLOR, 0), 0.2F, 0.4F, 1);
}

typedef struct gltf {
    const char *nodes, *attributes, *primitive, *more;
    uint32_t shift; // added to every index
    bool unpadded;
} gltf;

// Accessor 0 holds the points, 1 the indices, and 2 the points' x and y.
static void write_gltf(const char *path, gltf parts) {
    bool is_binary = ls_path_has_extension(path, ".glb");
    char json[2048];
    uint32_t size = (uint32_t)snprintf(
        json, sizeof json,
        "{'asset':{'version':'2.0'},'scene':0,'scenes':[{'nodes':[0]}],'nodes':[%s],\n"
        "'meshes':[{'primitives':[{'attributes':{'POSITION':0%s},'indices':1%s}]}]%s,\n"
        "'accessors':[{'bufferView':0,'componentType':5126,'count':4,'type':'VEC3'},\n"
        "{'bufferView':1,'componentType':5125,'count':12,'type':'SCALAR'},\n"
        "{'bufferView':0,'componentType':5126,'count':4,'type':'VEC2'}],\n"
        "'bufferViews':[{'buffer':0,'byteLength':48,'byteStride':12},\n"
        "{'buffer':0,'byteOffset':48,'byteLength':48}],'buffers':[{%s'byteLength':96}]}   ",
        parts.nodes ? parts.nodes : "{'mesh':0}", parts.attributes ? parts.attributes : "",
        parts.primitive ? parts.primitive : "", parts.more ? parts.more : "",
        is_binary ? "" : "'uri':'my%20data.bin',");
    size -= parts.unpadded ? size % 4 == 0 : size % 4;
    for (char *quote = json; (quote = strchr(quote, '\''));)
        *quote = '"';
    FILE *file = fopen(is_binary ? path : "my data.bin", "wb");
    if (is_binary) {
        fwrite((uint32_t[]){0x46546C67, 2, 28 + size + 96, size, 0x4E4F534A}, 4, 5, file);
        fwrite(json, 1, size, file);
        fwrite((uint32_t[]){96, 0x004E4942}, 4, 2, file);
    } else {
        write_bytes(path, json, size);
    }
    fwrite(points, sizeof points, 1, file);
    for (size_t i = 0; i < 12; i++)
        write_word(file, &(uint32_t){faces[i / 3][i % 3] + parts.shift}, false);
    fclose(file);
}

TEST(gltf_and_glb_whole_and_damaged) {
    const char *paths[] = {"a.gltf", "a.glb"};
    for (size_t i = 0; i < LS_COUNT(paths); i++) {
        write_gltf(paths[i], (gltf){0});
        check_tetrahedron(paths[i]);
        assert_null(mesh.attributes[MEDIA_COLOR]);
        check_cuts(paths[i], paths[i], i == 0 ? 3 : 0);
        write_gltf(paths[i], (gltf){.shift = 1});
        MUST_FAIL(load(paths[i]), LS_ERROR_INPUT, "out of range");
    }
    write_gltf("a.glb", (gltf){.unpadded = true});
    check_tetrahedron("a.glb");
    write_gltf("a.gltf", (gltf){0});
    check_cuts("a.gltf", "my data.bin", 0);
    unlink("my data.bin");
    MUST_FAIL(load("a.gltf"), LS_ERROR_INPUT, "No such file");
    write_gltf("a.gltf", (gltf){.primitive = ",,"});
    MUST_FAIL_AT(load("a.gltf"), 2, "not valid JSON");
}

TEST(nodes_repeat_move_and_mirror) {
    write_gltf("a.glb", (gltf){.nodes = "{'translation':[10,0,0],'children':[1,2]},"
                                        "{'mesh':0,'scale':[-2,3,1]},"
                                        "{'mesh':0,'rotation':[0.70710678,0,0,0.70710678]}"});
    MUST(load("a.glb"));
    assert_int_equal(mesh.index_count, 24);
    ASSERT_NEAR(measure().volume, (2 * 3 + 1) / 6.0, 1e-4);
    assert_vector(mesh.low, 8, -1, 0);
    assert_vector(mesh.high, 11, 3, 1);
}

TEST(given_normals_follow_the_inverse_transpose) {
    write_gltf("a.glb", (gltf){.nodes = "{'children':[1],'scale':[-2,1,1]},"
                                        "{'mesh':0,'rotation':[0,0,0.38268343,0.92387953]}",
                               .attributes = ",'NORMAL':0"});
    MUST(load("a.glb"));
    float length = sqrtf(0.5F * 0.5F + 1); // +x turns to (1, 1, 0), and its x is divided by -2
    assert_vector(media_vertex(&mesh, MEDIA_NORMAL, 1), -0.5F / length, 1 / length, 0);
}

TEST(gltf_colours_are_encoded_and_embedded_textures_kept) {
    write_gltf(
        "a.gltf",
        (gltf){.attributes = ",'COLOR_0':0,'TEXCOORD_0':2",
               .primitive = ",'material':0",
               .more =
                   ",'materials':[{'alphaMode':'BLEND','pbrMetallicRoughness':{'baseColorFactor':"
                   "[0.21404114,1,1,0.25],'baseColorTexture':{'index':0}}}],"
                   "'textures':[{'source':0}],'images':[{'uri':" // a red TGA of one texel
                   "'data:image/tga;base64,AAACAAAAAAAAAAAAAQABABgAAAD/'}]"});
    MUST(load("a.gltf"));
    const float *color = media_vertex(&mesh, MEDIA_COLOR, 1);
    assert_vector(color, 0.5F, 0, 0);
    ASSERT_NEAR(color[3], 0.25, 0);
    ASSERT_NEAR(media_vertex(&mesh, MEDIA_UV, 2)[1], 1, 0);
    assert_int_equal(mesh.parts.items[0].material.maps[MEDIA_BASE_COLOR].texture, 1);
    assert_memory_equal(mesh.textures.items[0].data, ((uint8_t[]){255, 0, 0, 255}), 4);
}

// Other people's models, which are not part of the project.
TEST(the_shared_models_come_out_whole) {
    static const struct {
        const char *name;
        size_t triangles, textures;
    } models[] = {{"spot_triangulated.obj", 5856},
                  {"spot_quadrangulated.obj", 5856},
                  {"BoxTextured.glb", 12, 1},
                  {"Spider_binary.stl", 1368},
                  {"cube_binary.ply", 12}};
    const char *shared = getenv("LOCKSTEP_SHARED");
    for (size_t i = 0; i < LS_COUNT(models); i++) {
        char path[LS_PATH_MAX];
        snprintf(path, sizeof path, "%s/models/%s",
                 shared ? shared : LOCKSTEP_CHECKOUT "/../shared", models[i].name);
        if (access(path, R_OK) != 0) {
            print_message("%s is absent; LOCKSTEP_SHARED names its folder\n", path);
            skip();
        }
        MUST(load(path));
        assert_int_equal(mesh.index_count, 3 * models[i].triangles);
        assert_int_equal(mesh.textures.count, models[i].textures);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_ply),
        cmocka_unit_test(a_ply_without_faces_is_points),
        cmocka_unit_test(a_ply_names_its_texture_in_a_comment),
        cmocka_unit_test(binary_ply),
        cmocka_unit_test(text_stl),
        cmocka_unit_test(binary_stl_whose_header_says_solid),
        cmocka_unit_test(binary_stl_has_two_ways_with_colour),
        cmocka_unit_test(gltf_and_glb_whole_and_damaged),
        cmocka_unit_test(nodes_repeat_move_and_mirror),
        cmocka_unit_test(given_normals_follow_the_inverse_transpose),
        cmocka_unit_test(gltf_colours_are_encoded_and_embedded_textures_kept),
        cmocka_unit_test(the_shared_models_come_out_whole),
    };
    return RUN_IN_SCRATCH(tests);
}
