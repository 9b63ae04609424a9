// OpenGL's GLSL through the public API, where nothing is wired by name but the varyings.
#include "support/support.h"

static ls_shader *compile(const char *path, const char *source) {
    return ls_shader_create(&(ls_shader_desc){.path = path, .source = source}, &error);
}

static const char lower_left_vertex[] = "\xEF\xBB\xBF#version 330 core\r"
                                        "out float red, green;\r"
                                        "void main() {\r"
                                        "    red = 1.0; green = 0.2;\r"
                                        "    gl_Position = vec4(gl_VertexID == 1 ? 0.5 : -1.0, "
                                        "gl_VertexID == 2 ? 0.5 : -1.0, -0.5, 1);\r"
                                        "}\r";

static const char tinted_fragment[] = "#version 330 core\n"
                                      "in float green, red;\n"
                                      "const float blue = 0.4;\n"
                                      "out vec4 color;\n"
                                      "void main() { color = vec4(red, green, blue, 1); }\n";

TEST(varyings_are_matched_by_name) {
    ls_shader *vertex = compile("a.vs", lower_left_vertex);
    MUST(vertex);
    ls_shader *fragment = compile("a.fs", tinted_fragment);
    MUST(fragment);
    ls_pipeline *pipeline = ls_graphics_pipeline_create(
        device,
        &(ls_graphics_desc){.vertex = vertex, .fragment = fragment, .colors = {{LS_FORMAT_RGBA8}}},
        &error);
    MUST(pipeline);
    ls_shader_destroy(vertex);
    ls_shader_destroy(fragment);
    ls_image *image = ls_image_create(device, &(ls_image_desc){.width = 2, .height = 2}, &error);
    MUST(image);
    ls_draw(stream, &(ls_draw_desc){.pipeline = pipeline, .count = 3, .colors = {image}});
    MUST(finish());
    uint8_t pixels[2][2][4];
    MUST(ls_image_read(image, sizeof pixels, pixels, &error));
    assert_memory_equal(pixels[1][0], ((uint8_t[]){255, 51, 102, 255}), 4);
    assert_int_equal(pixels[0][0][0] | pixels[0][1][0] | pixels[1][1][0], 0);
}

TEST(a_stage_that_could_be_either_is_refused_beside_opengl) {
    ls_shader *vertex =
                  compile("a.vs", "#version 460 core\nvoid main() { gl_Position = vec4(1); }"),
              *fragment = compile("a.fs", "out vec4 color; void main() { color = vec4(1); }");
    MUST(vertex && fragment);
    ls_graphics_desc desc = {.vertex = vertex, .fragment = fragment, .colors = {{LS_FORMAT_RGBA8}}};
    MUST_FAIL(ls_graphics_pipeline_create(device, &desc, &error), LS_ERROR_INPUT, "y points up");
    ls_shader_destroy(vertex);
    ls_shader_destroy(fragment);
}

TEST(what_only_a_lab_can_wire_is_refused_at_its_line) {
    static const char *const cases[][3] = {
        {"uniform float blue;", "vec4(blue)", "'blue'"},
        {"uniform sampler2D paint;", "texture(paint, vec2(0))", "'paint'"},
        {"uniform Tint { vec4 tint; };", "tint", "'Tint'"},
        {"vec4 at() { return gl_FragCoord; }", "at()", "'gl_FragCoord'"},
    };
    for (size_t i = 0; i < LS_COUNT(cases); i++) {
        char source[256];
        snprintf(source, sizeof source, "#version 330\n%s\nout vec4 c; void main() { c = %s; }",
                 cases[i][0], cases[i][1]);
        MUST_FAIL(compile("a.fs", source), LS_ERROR_INPUT, cases[i][2]);
        assert_int_equal(error.line, 2);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DEVICE_TEST(varyings_are_matched_by_name),
        cmocka_unit_test(what_only_a_lab_can_wire_is_refused_at_its_line),
        DEVICE_TEST(a_stage_that_could_be_either_is_refused_beside_opengl),
    };
    return RUN_DEVICE_TESTS(tests);
}
