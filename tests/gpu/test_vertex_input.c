// Where a draw's attributes may lie. Vulkan leaves the rest undefined, so it is refused.
#include "support/support.h"

enum { WIDEST_STRIDE = 2048, WORDS = 1024 };

static ls_pipeline *make_pipeline(ls_attribute attribute) {
    ls_shader *vertex = make_shader(
        "test.vert", "layout(location = 0) in float given; layout(location = 0) out float value;"
                     "void main() { value = given; gl_Position = vec4(0, 0, 0, 1);"
                     "gl_PointSize = 1; }");
    ls_shader *fragment = make_shader("test.frag", "layout(location = 0) in float value;"
                                                   "layout(location = 0) out float color;"
                                                   "void main() { color = value; }");
    ls_graphics_desc desc = {.attributes = {attribute},
                             .topology = LS_TOPOLOGY_POINTS,
                             .vertex = vertex,
                             .fragment = fragment,
                             .colors = {{LS_FORMAT_R32F}}};
    ls_pipeline *pipeline = ls_graphics_pipeline_create(device, &desc, &error);
    ls_shader_destroy(vertex);
    ls_shader_destroy(fragment);
    return pipeline;
}

// Draws vertex 1 alone, by its index, and gives the value that it read.
static bool read_second_vertex(ls_attribute attribute, ls_buffer_at at, float *value) {
    ls_image *target =
        ls_image_create(device, &(ls_image_desc){NULL, 1, 1, LS_FORMAT_R32F}, &error);
    ls_pipeline *pipeline = make_pipeline(attribute);
    MUST(target && pipeline);
    ls_draw(stream, &(ls_draw_desc){pipeline, .attributes = {at},
                                    .indices = {make_buffer(sizeof(uint32_t), &(uint32_t){1})},
                                    .count = 1, .colors = {target}});
    return finish() && ls_image_read(target, sizeof *value, value, &error);
}

static ls_buffer *make_counting_floats(void) {
    float words[WORDS];
    for (size_t i = 0; i < WORDS; i++)
        words[i] = (float)i;
    return make_buffer(sizeof words, words);
}

TEST(the_widest_stride_is_followed) {
    float value = 0;
    MUST(read_second_vertex((ls_attribute){LS_FORMAT_RG32F, WIDEST_STRIDE},
                            (ls_buffer_at){make_counting_floats(), 12}, &value));
    assert_float_equal(value, (12 + WIDEST_STRIDE) / 4.0, 0);
}

TEST(channels_of_a_byte_may_lie_anywhere) {
    const uint8_t bytes[16] = {[1 + 5] = 51};
    float value = 0;
    MUST(read_second_vertex((ls_attribute){LS_FORMAT_RGBA8, 5},
                            (ls_buffer_at){make_buffer(sizeof bytes, bytes), 1}, &value));
    assert_float_equal(value, 51 / 255.0, 1e-6);
}

TEST(a_stride_is_whole_channels_within_the_limit) {
    MUST_FAIL(make_pipeline((ls_attribute){LS_FORMAT_R32F, 6}), LS_ERROR_INPUT,
              "location 0 has a stride of 6 bytes, which must be a multiple of 4");
    MUST_FAIL(make_pipeline((ls_attribute){LS_FORMAT_RG16F, 5}), LS_ERROR_INPUT, "a multiple of 2");
    MUST_FAIL(make_pipeline((ls_attribute){LS_FORMAT_R32F, WIDEST_STRIDE + 4}), LS_ERROR_INPUT,
              "the limit of 2048");
}

TEST(an_offset_is_whole_channels) {
    float value = 0;
    MUST_FAIL(read_second_vertex((ls_attribute){LS_FORMAT_R32F},
                                 (ls_buffer_at){make_counting_floats(), 2}, &value),
              LS_ERROR_INPUT, "location 0 has an offset of 2 bytes, which must be a multiple of 4");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DEVICE_TEST(the_widest_stride_is_followed),
        DEVICE_TEST(channels_of_a_byte_may_lie_anywhere),
        DEVICE_TEST(a_stride_is_whole_channels_within_the_limit),
        DEVICE_TEST(an_offset_is_whole_channels),
    };
    return RUN_DEVICE_TESTS(tests);
}
