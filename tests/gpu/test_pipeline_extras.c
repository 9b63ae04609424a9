// The state that only the unstable API gives a pipeline, and what a device says that it offers.
#include "gpu/unstable.h"
#include "support/support.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { PIXELS = 4 };

// A draw onto two rows of two pixels. Its colour target is at location 1, after a gap.
typedef struct scene {
    const char *vertex; // code that may change `position` and `value`
    ls_graphics_desc state;
    ls_pipeline_extras extras;
    ls_draw_desc work;
    float colors[PIXELS], depths[PIXELS]; // that are expected; the depths start as 0.5
} scene;

static void need_offer(const char *name) {
    if (!ls_device_offers(device, name))
        skip();
}

static ls_image *make_target(ls_format format, double value) {
    ls_image *image = ls_image_create(device, &(ls_image_desc){NULL, 2, 2, format}, &error);
    ls_clear(stream, image, (double[4]){value});
    return image;
}

static void assert_holds(ls_image *image, const float want[PIXELS]) {
    float got[PIXELS];
    MUST(ls_image_read(image, sizeof got, got, &error));
    for (size_t i = 0; i < PIXELS; i++)
        if (!(fabsf(got[i] - want[i]) <= 1e-5F))
            fail_msg("pixel %zu holds %g, not %g", i, got[i], want[i]);
}

// Unless the scene moves them, vertices 0 to 2 cover the view at a depth of 0.25.
static void expect(scene given) {
    char source[1024];
    snprintf(source, sizeof source,
             "%s layout(location = 0) flat out float value; void main() { int i = gl_VertexIndex;"
             "vec4 position = vec4(i %% 3 %% 2 * 4 - 1, i %% 3 / 2 * 4 - 1, 0.25, 1); value = 1;"
             "%s; gl_Position = position; }",
             given.state.attributes[0].format ? "layout(location = 0) in float given;" : "",
             given.vertex ? given.vertex : "");
    ls_shader *vertex = make_shader("test.vert", source);
    ls_shader *fragment = make_shader("test.frag", "layout(location = 0) flat in float value;"
                                                   "layout(location = 1) out float color;"
                                                   "void main() { color = value; }");
    given.state.vertex = vertex;
    given.state.fragment = fragment;
    given.state.colors[1].format = LS_FORMAT_R32F;
    given.state.depth_format = LS_FORMAT_D32;
    given.state.depth.write = true;
    ls_draw_desc *work = &given.work;
    work->pipeline = ls_graphics_pipeline_create_with(device, &given.state, &given.extras, &error);
    ls_shader_destroy(vertex);
    ls_shader_destroy(fragment);
    MUST(work->pipeline);
    work->count = work->count ? work->count : 3;
    work->colors[1] = make_target(LS_FORMAT_R32F, 0);
    work->depth = make_target(LS_FORMAT_D32, 0.5);
    ls_draw(stream, work);
    MUST(finish());
    assert_holds(work->colors[1], given.colors);
    assert_holds(work->depth, given.depths);
}

#define ALL(value)                                                                                 \
    { value, value, value, value }

TEST(a_viewport_flips_and_maps_depths) {
    expect((scene){"position.xy = vec2(i == 1 ? 1 : -1, i == 2 ? -9 : 0)",
                   .extras = {.has_viewport = true, {0, 2, 1.25F, -2}, {1, 0.6F}},
                   .colors = {0, 0, 1, 0}, .depths = {0.5F, 0.5F, 0.9F, 0.5F}});
}

static void expect_left_column_alone(float width) {
    expect((scene){"position.xy = position.xy * 4 + 2",
                   .extras = {.has_viewport = true, {0, 0, width, 2}, {0, 1}},
                   .colors = {1, 0, 1, 0}, .depths = {0.25F, 0.5F, 0.25F, 0.5F}});
}

TEST(a_viewport_clips) {
    expect_left_column_alone(1);
}

TEST(a_viewport_clips_within_a_pixel) {
    expect_left_column_alone(1.25F);
    expect_left_column_alone(0.75F);
    expect((scene){"position.xy = position.xy * 4 + 2",
                   .extras = {.has_viewport = true, {0.75F, 0.25F, 1, 1}, {0, 1}},
                   .colors = {0, 1, 0, 0}, .depths = {0.5F, 0.25F, 0.5F, 0.5F}});
}

TEST(a_viewport_cannot_part_a_pixels_samples) {
    ls_shader *vertex = make_shader("test.vert", "void main() { gl_Position = vec4(1); }");
    ls_pipeline *pipeline = ls_graphics_pipeline_create_with(
        device, &(ls_graphics_desc){.vertex = vertex, .depth_format = LS_FORMAT_D32, .samples = 4},
        &(ls_pipeline_extras){.has_viewport = true, {0, 0, 1.25F, 2}, {0, 1}}, &error);
    ls_shader_destroy(vertex);
    ls_image *depth =
        ls_image_create(device, &(ls_image_desc){NULL, 2, 2, LS_FORMAT_D32, .samples = 4}, &error);
    MUST(pipeline && depth);
    ls_draw(stream, &(ls_draw_desc){pipeline, .count = 3, .depth = depth});
    MUST_FAIL(finish(), LS_ERROR_UNSUPPORTED, "a viewport's edges must be whole numbers");
}

TEST(depth_is_clamped_where_it_would_be_clipped) {
    need_offer("depthClamp");
    scene beyond = {"position.z = 2", .extras = {.has_viewport = true, {0, 0, 2, 2}, {0.1F, 0.8F}},
                    .depths = ALL(0.5F)};
    expect(beyond);
    beyond.extras.clamps_depth = true;
    expect((scene){beyond.vertex, .extras = beyond.extras, .colors = ALL(1), ALL(0.8F)});
}

TEST(the_bias_has_a_limit) {
    need_offer("depthBiasClamp");
    expect((scene){
        .state.depth.bias = 1e8F, .extras.bias_limit = 0.125F, .colors = ALL(1), ALL(0.375F)});
}

TEST(bounds_test_the_stored_depth) {
    need_offer("depthBounds");
    expect(
        (scene){.extras = {.has_depth_bounds = true, {0.4F, 0.5F}}, .colors = ALL(1), ALL(0.25F)});
    expect((scene){.extras = {.has_depth_bounds = true, {0, 0.4F}}, .depths = ALL(0.5F)});
}

// The greatest index of each width, 255 or 65535, is a multiple of 3, and so the first corner.
TEST(narrow_indices_restart_only_if_asked) {
    need_offer("VK_EXT_index_type_uint8");
    const void *indices[] = {(uint8_t[]){9, UINT8_MAX, 1, 2}, (uint16_t[]){9, UINT16_MAX, 1, 2}};
    for (uint32_t bytes = 1; bytes <= 2; bytes++) {
        scene strip = {.state.topology = LS_TOPOLOGY_TRIANGLE_STRIP,
                       .extras.index_bytes = bytes,
                       .work.indices = {make_buffer((size_t)4 * bytes, indices[bytes - 1]), bytes},
                       .depths = ALL(0.5F)};
        expect(strip);
        strip.extras.never_restarts = true;
        expect((scene){NULL, strip.state, strip.extras, strip.work, ALL(1), ALL(0.25F)});
    }
}

TEST(an_indirect_draw_has_a_first_instance) {
    need_offer("drawIndirectFirstInstance");
    const uint32_t counts[] = {3, 1, 0, 2};
    const float values[] = {10, 20, 30};
    expect((scene){"value = given + gl_InstanceIndex",
                   .state.attributes = {{LS_FORMAT_R32F, .per_instance = true}},
                   .work = {.attributes = {{make_buffer(sizeof values, values)}},
                            .indirect = {make_buffer(sizeof counts, counts)}},
                   .colors = ALL(32), ALL(0.25F)});
}

TEST(a_subgroup_size_can_be_required) {
    need_offer("subgroupSizeControl");
    uint32_t sizes[2], got = 0;
    ls_device_subgroup_sizes(device, sizes);
    ls_shader *shader = make_shader(
        "test.comp", "#extension GL_KHR_shader_subgroup_basic : require\n"
                     "layout(local_size_x_id = 0) in; layout(binding = 0) buffer B { uint size; };"
                     "void main() { if (subgroupElect()) size = gl_SubgroupSize; }");
    ls_compute_desc desc = {NULL, shader, &(ls_constant){0, sizes[0]}, 1};
    ls_pipeline_extras extras = {.subgroups[LS_STAGE_COMPUTE] = {2 * sizes[1], .are_full = true}};
    MUST_FAIL(ls_compute_pipeline_create_with(device, &desc, &extras, &error), LS_ERROR_UNSUPPORTED,
              "has subgroups of");
    extras.subgroups[LS_STAGE_COMPUTE].size = sizes[0];
    ls_pipeline *pipeline = ls_compute_pipeline_create_with(device, &desc, &extras, &error);
    ls_shader_destroy(shader);
    MUST(pipeline);
    ls_buffer *size = make_buffer(sizeof got, NULL);
    ls_dispatch(stream, &(ls_dispatch_desc){pipeline, {&(ls_binding){.buffer = size}, 1}, {1}});
    MUST(finish() && ls_buffer_read(size, 0, sizeof got, &got, &error));
    assert_int_equal(got, sizes[0]);
}

TEST(offers_go_by_vulkans_names) {
    assert_true(ls_device_offers(device, "robustBufferAccess"));
    assert_true(ls_device_offers(device, "subgroup.basic"));
    assert_true(ls_device_offers(device, "subgroup.compute"));
    assert_true(ls_device_offers(device, "VK_KHR_storage_buffer_storage_class"));
    assert_int_equal(ls_device_offers(device, "VK_KHR_16bit_storage"),
                     ls_device_offers(device, "storageBuffer16BitAccess"));
    assert_int_equal(ls_device_offers(device, "shaderFloat64"),
                     (ls_device_get_info(device)->features & LS_FEATURE_FLOAT64) != 0);
    assert_false(ls_device_offers(device, "tessellationShader"));
    assert_false(ls_device_offers(device, "subgroup.nothing"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DEVICE_TEST(a_viewport_flips_and_maps_depths),
        DEVICE_TEST(a_viewport_clips),
        DEVICE_TEST(a_viewport_clips_within_a_pixel),
        DEVICE_TEST(a_viewport_cannot_part_a_pixels_samples),
        DEVICE_TEST(depth_is_clamped_where_it_would_be_clipped),
        DEVICE_TEST(the_bias_has_a_limit),
        DEVICE_TEST(bounds_test_the_stored_depth),
        DEVICE_TEST(narrow_indices_restart_only_if_asked),
        DEVICE_TEST(an_indirect_draw_has_a_first_instance),
        DEVICE_TEST(a_subgroup_size_can_be_required),
        DEVICE_TEST(offers_go_by_vulkans_names),
    };
    return RUN_DEVICE_TESTS(tests);
}
