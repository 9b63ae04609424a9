// What the parts of a glTF mean. Each model is a variation on one square.
#include "media/scratch.h"

#include "base/base64.h"

#include <jansson.h>

enum { BYTE = 5120, UNSIGNED_BYTE, SHORT, UNSIGNED_SHORT, UNSIGNED_INT = 5125, FLOAT };

static json_t *document;

// Written with single quotes.
static json_t *parse(const char *text) {
    char copy[1024];
    ls_text_copy(copy, sizeof copy, text);
    for (char *quote = copy; (quote = strchr(quote, '\''));)
        *quote = '"';
    json_t *value = json_loads(copy, 0, NULL);
    assert_non_null(value);
    return value;
}

static void merge(json_t *into, const char *text) {
    json_t *more = parse(text);
    assert_int_equal(json_object_update_recursive(into, more), 0);
    json_decref(more);
}

static json_t *item(const char *list, size_t index) {
    return json_array_get(json_object_get(document, list), index);
}

static json_t *primitive(void) {
    return json_array_get(json_object_get(item("meshes", 0), "primitives"), 0);
}

// Adds a buffer, a view and an accessor, all of the next number.
static json_t *add(const char *type, int component, bool is_normalized, size_t count,
                   const void *data, size_t size) {
    int number = (int)json_array_size(json_object_get(document, "accessors"));
    char *text = ls_base64(data, size);
    json_t *accessor =
        json_pack("{si,si,si,ss,sb}", "bufferView", number, "componentType", component, "count",
                  (int)count, "type", type, "normalized", is_normalized);
    json_array_append_new(json_object_get(document, "buffers"),
                          json_pack("{si,ss+}", "byteLength", (int)size, "uri",
                                    "data:application/octet-stream;base64,", text));
    json_array_append_new(json_object_get(document, "bufferViews"),
                          json_pack("{si,si}", "buffer", number, "byteLength", (int)size));
    json_array_append_new(json_object_get(document, "accessors"), accessor);
    free(text);
    return accessor;
}

#define ADD(type, component, is_normalized, count, c_type, ...)                                    \
    add(type, component, is_normalized, count, (c_type[]){__VA_ARGS__},                            \
        sizeof((c_type[]){__VA_ARGS__}))

// Accessor 0 has the square's corners, which are drawn as a fan: 1 2 0, and 2 3 0.
static void start(const char *more, const char *more_of_primitive) {
    json_decref(document);
    document = parse("{'asset':{'version':'2.0'},'scenes':[{'nodes':[0]}],'nodes':[{'mesh':0}],"
                     "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'mode':6,'material':0}"
                     "]}],'materials':[{}],'textures':[{'source':0}],'images':[{'uri':'t.png'}],"
                     "'buffers':[],'bufferViews':[],'accessors':[]}");
    write_picture("t.png", 1, (uint8_t[4]){9});
    ADD("VEC3", FLOAT, false, 4, float, 0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0);
    merge(document, more);
    merge(primitive(), more_of_primitive);
}

static bool load_document(void) {
    assert_int_equal(json_dump_file(document, "a.gltf", 0), 0);
    return load("a.gltf");
}

TEST(every_mode_lists_its_corners_as_specified) {
    static const char *const corners[] = {"012345", "012345",       "011223344550", "0112233445",
                                          "012345", "012132234354", "120230340450"};
    for (int mode = 0; mode < 7; mode++) {
        start("{}", "{'attributes':{'POSITION':1,'NORMAL':2}}");
        json_object_set_new(primitive(), "mode", json_integer(mode));
        add("VEC3", FLOAT, false, 6, (float[18]){1, 2, 3}, 72);
        add("VEC3", FLOAT, false, 6, (float[18]){1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1},
            72);
        MUST(load_document());
        assert_int_equal(mesh.index_count, strlen(corners[mode]));
        assert_int_equal(mesh.topology, mode == 0  ? LS_TOPOLOGY_POINTS
                                        : mode < 4 ? LS_TOPOLOGY_LINES
                                                   : LS_TOPOLOGY_TRIANGLES);
        for (size_t i = 0; i < mesh.index_count; i++)
            assert_int_equal(mesh.indices[i], corners[mode][i] - '0');
    }
}

TEST(integers_are_normalized_or_not) {
    start("{'materials':[{'alphaMode':'BLEND'}]}",
          "{'attributes':{'POSITION':1,'NORMAL':2,'TEXCOORD_0':3,'COLOR_0':4},'indices':5}");
    ADD("VEC3", SHORT, false, 3, int16_t, -300, 2, 3, 99, 7, 0, 0, 99, 0, 7, 0, 99);
    merge(item("bufferViews", 1), "{'byteStride':8}");
    ADD("VEC3", BYTE, true, 3, int8_t, -128, 127, 0, 0, 0, 127, 0, 0, 127);
    ADD("VEC2", UNSIGNED_SHORT, true, 3, uint16_t, 65535, 13107, 0, 0, 0, 0);
    ADD("VEC4", UNSIGNED_BYTE, true, 3, uint8_t, 255, 0, 0, 51, [11] = 0);
    ADD("SCALAR", UNSIGNED_BYTE, false, 3, uint8_t, 2, 0, 1);
    MUST(load_document());
    assert_vector(at_corner(MEDIA_POSITION, 0), -300, 2, 3);
    assert_vector(at_corner(MEDIA_POSITION, 1), 7, 0, 0);
    assert_vector(at_corner(MEDIA_NORMAL, 0), -sqrtf(0.5F), sqrtf(0.5F), 0);
    assert_uv(0, 1, 0.2F);
    assert_vector(at_corner(MEDIA_COLOR, 0) + 1, 0, 0, 0.2F);
}

TEST(a_sparse_accessor_replaces_some_elements) {
    start("{}", "{}");
    ADD("SCALAR", UNSIGNED_SHORT, false, 1, uint16_t, 2);
    ADD("VEC3", FLOAT, false, 1, float, 5, 6, 7);
    merge(item("accessors", 0), "{'sparse':{'count':1,'values':{'bufferView':2},"
                                "'indices':{'bufferView':1,'componentType':5123}}}");
    for (int has_view = 1; has_view >= 0; has_view--) {
        MUST(load_document());
        assert_vector(at_corner(MEDIA_POSITION, 0), (float)has_view, 0, 0);
        assert_vector(at_corner(MEDIA_POSITION, 1), 5, 6, 7);
        json_object_del(item("accessors", 0), "bufferView");
    }
    merge(item("accessors", 0), "{'count':2}");
    MUST_FAIL(load_document(), LS_ERROR_INPUT, "accessors[0].sparse: the index 2 is out of range");
}

TEST(a_texture_picks_its_uv_set_and_transforms_it) {
    start("{'materials':[{'pbrMetallicRoughness':{'baseColorTexture':{'index':0,'texCoord':9}}}]}",
          "{'attributes':{'TEXCOORD_0':1,'TEXCOORD_9':2}}");
    ADD("VEC2", FLOAT, false, 4, float, 0, 0, 1, 0.5F, 0, 0, 0, 0);
    ADD("VEC2", FLOAT, false, 4, float, 0, 0, 3, 4, 0, 0, 0, 0);
    MUST(load_document());
    assert_uv(0, 3, 4);
    // A quarter turn keeps this within the lower left of the picture.
    merge(item("materials", 0),
          "{'pbrMetallicRoughness':{'baseColorTexture':{'extensions':{'KHR_texture_transform':"
          "{'texCoord':0,'offset':[0,1],'rotation':1.57079633,'scale':[0.5,0.2]}}}}}");
    MUST(load_document());
    assert_uv(0, 0.1F, 0.5F);
}

TEST(samplers_and_materials_reach_the_part) {
    start("{'textures':[{'source':0,'sampler':0}],'samplers':[{'magFilter':9728,'minFilter':9985,"
          "'wrapS':33648,'wrapT':33071}],'materials':[{'alphaMode':'MASK','doubleSided':true,"
          "'extensions':{'KHR_materials_unlit':{},'KHR_materials_pbrSpecularGlossiness':"
          "{'diffuseFactor':[0,1,0,1],'diffuseTexture':{'index':0}}}}]}",
          "{}");
    MUST(load_document());
    media_material material = material_of(0);
    media_map map = material.maps[MEDIA_BASE_COLOR];
    assert_true(map.texture == 1 && map.wraps[0] == LS_WRAP_MIRROR &&
                map.wraps[1] == LS_WRAP_CLAMP);
    assert_true(map.magnify == LS_FILTER_NEAREST && map.minify == LS_FILTER_LINEAR &&
                map.between_levels == LS_FILTER_NEAREST && !map.lacks_mipmaps);
    assert_true(material.alpha_mode == MEDIA_ALPHA_MASK && material.alpha_cutoff == 0.5F &&
                material.is_unlit && !material.is_single_sided);
    assert_vector(at_corner(MEDIA_COLOR, 0), 0, 1, 0);
    merge(item("samplers", 0), "{'minFilter':9728}");
    MUST(load_document());
    map = material_of(0).maps[MEDIA_BASE_COLOR];
    assert_true(map.minify == LS_FILTER_NEAREST && map.lacks_mipmaps);
}

TEST(a_texture_may_have_no_picture) {
    start(
        "{'textures':[{}],'materials':[{'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}}]}",
        "{}");
    MUST(load_document());
    assert_int_equal(material_of(0).maps[MEDIA_BASE_COLOR].texture, 0);
}

TEST(instances_are_moved_before_their_node_is) {
    start("{'nodes':[{'mesh':0,'scale':[1,1,10],'extensions':{'EXT_mesh_gpu_instancing':"
          "{'attributes':{'TRANSLATION':1,'ROTATION':2,'SCALE':3}}}}]}",
          "{}");
    ADD("VEC3", FLOAT, false, 2, float, 0, 0, 1, 5, 0, 0);
    ADD("VEC4", SHORT, true, 2, int16_t, 0, 0, 0, 32767, 0, 0, 23170, 23170);
    ADD("VEC3", FLOAT, false, 2, float, -1, 1, 1, 3, 1, 1);
    MUST(load_document());
    assert_true(mesh.index_count == 12 && mesh.parts.count == 1);
    assert_vector(at_corner(MEDIA_POSITION, 0), -1, 0, 10);
    assert_vector(at_corner(MEDIA_NORMAL, 0), 0, 0, 1); // though it is mirrored
    assert_vector(at_corner(MEDIA_POSITION, 6), 5, 3, 0);
}

TEST(joints_place_a_skinned_mesh_and_its_node_does_not) {
    start("{'scenes':[{'nodes':[0,1]}],'nodes':[{'mesh':0,'skin':0,'scale':[9,9,9]},"
          "{'translation':[0,0,4],'children':[2]},{'scale':[3,1,1]}],"
          "'skins':[{'joints':[1,2],'inverseBindMatrices':1}]}",
          "{'attributes':{'JOINTS_0':2,'WEIGHTS_0':3}}");
    ADD("MAT4", FLOAT, false, 2, float, 1, [5] = 1, [10] = 1, [15] = 1,
        1, [21] = 1, [26] = 1, [28] = 1, [31] = 1);
    ADD("VEC4", UNSIGNED_BYTE, false, 4, uint8_t, [4] = 0, 1, [8] = 1, 200, [15] = 0);
    ADD("VEC4", UNSIGNED_BYTE, true, 4, uint8_t, 255, [4] = 204, 51, [8] = 255, [12] = 255, 0, 0,
        0);
    MUST(load_document());
    assert_vector(at_corner(MEDIA_POSITION, 0), 0.8F * 1 + 0.2F * 3 * (1 + 1), 0, 4);
    assert_vector(at_corner(MEDIA_POSITION, 1), 6, 1, 4);
    assert_vector(at_corner(MEDIA_POSITION, 2), 0, 0, 4);
    merge(item("skins", 0), "{'joints':[1]}");
    MUST_FAIL(load_document(), LS_ERROR_INPUT, "the joint 1 of vertex 1 is out of range");
}

TEST(default_weights_morph_and_a_nodes_outrank_its_meshs) {
    start("{}", "{'targets':[{'POSITION':0},{'POSITION':1}]}");
    ADD("VEC3", FLOAT, false, 4, float, [5] = 8, [11] = 0);
    merge(item("meshes", 0), "{'weights':[1,0.5]}");
    MUST(load_document());
    assert_vector(at_corner(MEDIA_POSITION, 0), 2, 0, 4);
    merge(item("nodes", 0), "{'weights':[0,0.25]}");
    MUST(load_document());
    assert_vector(at_corner(MEDIA_POSITION, 0), 1, 0, 2);
}

TEST(faces_without_normals_are_flat) {
    start("{}", "{'attributes':{'POSITION':1}}");
    ADD("VEC3", FLOAT, false, 4, float, 0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0.1F);
    MUST(load_document());
    assert_int_equal(mesh.vertex_count, 6);
    assert_vector(at_corner(MEDIA_NORMAL, 1), 0, 0, 1);
}

TEST(a_node_far_away_keeps_its_mesh_whole_and_a_hidden_one_is_absent) {
    start("{'scenes':[{'nodes':[0,1]}],'nodes':[{'mesh':0,'translation':[6378137.1,0,0],"
          "'scale':[0.01,0.01,1]},{'children':[2],'extensions':{'KHR_node_visibility':"
          "{'visible':false}}},{'mesh':0}]}",
          "{}");
    MUST(load_document());
    ASSERT_NEAR(mesh.origin[0], 6378137.105, 1e-7);
    ASSERT_NEAR(measure().area, 1e-4, 1e-9);
}

// Draco's encoding of the triangle (0, 0), (2, 0), (0, 3), with a green of three bytes as its
// second attribute.
TEST(draco_data_stands_in_for_the_accessors) {
    static const char text[] =
        "RFJBQ08CAgEAAAABAwEAAQIBAgAJAwAAAgIDAAEAAQAAAAAAAAAAAAAAAAAAAEAAAAAAAAAAAAAAAAAAAEBA"
        "AAAAAAABAQACAwFAAQACAAAAAAD/AAAA";
    uint8_t bytes[sizeof text];
    size_t size = 0;
    assert_true(ls_base64_decode(text, bytes, &size));
    start(
        "{'extensionsRequired':['KHR_draco_mesh_compression']}",
        "{'mode':4,'indices':1,'attributes':{'COLOR_0':2},'extensions':{"
        "'KHR_draco_mesh_compression':{'bufferView':1,'attributes':{'POSITION':0,'COLOR_0':1}}}}");
    json_object_del(add("SCALAR", UNSIGNED_SHORT, false, 3, bytes, size), "bufferView");
    json_object_del(add("VEC3", UNSIGNED_BYTE, true, 3, bytes, size), "bufferView");
    MUST(load_document());
    ASSERT_NEAR(measure().area, 3, 1e-6);
    assert_vector(at_corner(MEDIA_COLOR, 2), 0, 1, 0);
}

TEST(pictures_that_go_unread_are_recorded) {
    start("{}", "{}");
    MUST(load_document());
    assert_true(records("a.gltf", "t.png") && mesh.textures.count == 0);
}

TEST(errors_name_their_place_and_cause) {
    static const char *const cases[][3] = {
        {"{'extensionsRequired':['KHR_mesh_quantization','EXT_made_up']}", "{}", ": 'EXT_made_up'"},
        {"{'asset':{'minVersion':'2.1'}}", "{}", "needs glTF 2.1"},
        {"{'scenes':[]}", "{}", "no scene"},
        {"{'nodes':[{'mesh':1}]}", "{}", "nodes[0]: the index 1 is out of range: 'meshes' has 1"},
        {"{'nodes':[{'mesh':0,'scale':[1,1]}]}", "{}", "nodes[0]: 'scale' must have 3"},
        {"{'materials':[{'alphaMode':'blend'}]}", "{}", "materials[0]: 'alphaMode'"},
        {"{'materials':[{'pbrMetallicRoughness':{'baseColorTexture':{'index':0,'texCoord':1}}}]}",
         "{}", "'TEXCOORD_1' is missing"},
        {"{}", "{'mode':4}", "meshes[0].primitives[0]: its 4 corner(s)"},
        {"{}", "{'mode':7}", "'mode' cannot be 7"},
        {"{}", "{'indices':0}", "'indices' cannot have elements of 3"},
        {"{}", "{'attributes':{'NORMAL':1}}", "'NORMAL' has 1 vertices"},
        {"{}", "{'attributes':{'NORMAL':2}}", "accessors[2]: its 4 elements are out of range"},
        {"{}", "{'indices':1,'extensions':{'KHR_draco_mesh_compression':{'bufferView':0}}}",
         "cannot decode"},
    };
    for (size_t i = 0; i < LS_COUNT(cases); i++) {
        start(cases[i][0], cases[i][1]);
        ADD("VEC3", FLOAT, false, 1, float, 0, 0, 1);
        ADD("VEC3", FLOAT, false, 4, float, 0, 0, 1);
        MUST_FAIL(load_document(), LS_ERROR_INPUT, cases[i][2]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_mode_lists_its_corners_as_specified),
        cmocka_unit_test(integers_are_normalized_or_not),
        cmocka_unit_test(a_sparse_accessor_replaces_some_elements),
        cmocka_unit_test(a_texture_picks_its_uv_set_and_transforms_it),
        cmocka_unit_test(samplers_and_materials_reach_the_part),
        cmocka_unit_test(a_texture_may_have_no_picture),
        cmocka_unit_test(instances_are_moved_before_their_node_is),
        cmocka_unit_test(joints_place_a_skinned_mesh_and_its_node_does_not),
        cmocka_unit_test(default_weights_morph_and_a_nodes_outrank_its_meshs),
        cmocka_unit_test(faces_without_normals_are_flat),
        cmocka_unit_test(a_node_far_away_keeps_its_mesh_whole_and_a_hidden_one_is_absent),
        cmocka_unit_test(draco_data_stands_in_for_the_accessors),
        cmocka_unit_test(pictures_that_go_unread_are_recorded),
        cmocka_unit_test(errors_name_their_place_and_cause),
    };
    return RUN_IN_SCRATCH(tests);
}
