// What lavapipe is known to get wrong comes out right, on it and on every other device.
#include "support/support.h"
#include "vulkan/faults/faults.h"

#include <math.h>
#include <stdio.h>

TEST(faults_go_by_version) {
    const uint32_t old = LS_VK_CUTS_LOOPS | LS_VK_CRASHES_ON_HELPERS,
                   always = LS_VK_MISCHOOSES | LS_VK_MISROUNDS_DOUBLES | LS_VK_MISREADS_PACKED;
    assert_int_equal(ls_vk_lavapipe_faults("Mesa 22.3.6 (LLVM 15.0.6)"), always | old);
    assert_int_equal(ls_vk_lavapipe_faults("Mesa 24.3.4-1ubuntu1 (LLVM 19.1.1)"), always | old);
    assert_int_equal(ls_vk_lavapipe_faults("Mesa 25.0.7-2 (LLVM 19.1.7)"), always);
    assert_int_equal(ls_vk_lavapipe_faults("Mesa 26.2.3 (LLVM 23.1.3)"),
                     always | LS_VK_LOSES_BOUNDED);
    assert_int_equal(ls_vk_lavapipe_faults("Mesa trunk"), always | old | LS_VK_LOSES_BOUNDED);
    assert_int_equal(ls_vk_lavapipe_faults(""), always | old | LS_VK_LOSES_BOUNDED);
}

// The expression makes a dvec4 of the dvec4 `x`. Each value is tried with both signs.
static void assert_rounds_as(const char *expression, double (*reference)(double), bool has_ties) {
    const double sizes[] = {INFINITY,      0,          0.25,         0.5 - 0x1p-54, 0.5 + 0x1p-53,
                            0.50000001,    7,          0x1p-1000,    0x1p24 + 1.75, 0x1p30 + 0.75,
                            0x1p40 + 0.25, 0x1p52 + 1, 0x1p53 + 2,   1e300,         0.5,
                            1.5,           2.5,        0x1p51 + 0.5, 0x1p52 - 0.5,  0x1p31 + 1.5};
    enum { WITHOUT_TIES = 14, COUNT = 2 * LS_COUNT(sizes) };
    double given[COUNT], got[COUNT];
    for (size_t i = 0; i < COUNT; i++)
        given[i] = sizes[i / 2] * (i % 2 ? -1 : 1);
    char source[512];
    snprintf(source, sizeof source,
             "layout(binding = 0) buffer X { dvec4 values[]; }; void main() {"
             "dvec4 x = values[gl_WorkGroupID.x]; values[gl_WorkGroupID.x] = %s; }",
             expression);
    ls_buffer *values = make_buffer(sizeof given, given);
    ls_dispatch(stream, &(ls_dispatch_desc){make_kernel(source),
                                            {&(ls_binding){.buffer = values}, 1},
                                            {COUNT / 4}});
    MUST(finish() && ls_buffer_read(values, 0, sizeof got, got, &error));
    for (size_t i = 0; i < (has_ties ? COUNT : 2 * WITHOUT_TIES); i++)
        if (got[i] != reference(given[i]))
            fail_msg("%s of %a is %a", expression, given[i], got[i]);
}

TEST(doubles_are_rounded_exactly) {
    need(LS_FEATURE_FLOAT64);
    assert_rounds_as("roundEven(x)", rint, true);
    assert_rounds_as("dvec4(roundEven(x.x), roundEven(x.yzw))", rint, true);
    assert_rounds_as("round(x)", rint, false);
    assert_rounds_as("dvec4(trunc(x.xy), trunc(x.z), trunc(x.w))", trunc, true);
    assert_rounds_as("floor(x)", floor, true);
    assert_rounds_as("ceil(x)", ceil, true);
}

// One pixel is drawn, so its neighbour is a helper, and the difference between them is 1.
TEST(a_helper_knows_that_it_is_one) {
    ls_shader *vertex =
        make_shader("test.vert", "void main() { int i = gl_VertexIndex;"
                                 "gl_Position = vec4(i % 2 * 4 - 1, i / 2 * 4 - 1, 0, 1); }");
    ls_shader *fragment = make_shader(
        "test.frag",
        "layout(location = 0) out vec2 seen; void main() {"
        "seen = vec2(gl_HelperInvocation ? 3 : 2, dFdxFine(float(gl_HelperInvocation))); }");
    ls_pipeline *pipeline = ls_graphics_pipeline_create(
        device,
        &(ls_graphics_desc){.vertex = vertex, .fragment = fragment, .colors = {{LS_FORMAT_RG32F}}},
        &error);
    ls_shader_destroy(vertex);
    ls_shader_destroy(fragment);
    ls_image *target =
        ls_image_create(device, &(ls_image_desc){NULL, 1, 1, LS_FORMAT_RG32F}, &error);
    MUST(pipeline && target);
    ls_draw(stream, &(ls_draw_desc){pipeline, .count = 3, .colors = {target}});
    float seen[2] = {0};
    MUST(finish() && ls_image_read(target, sizeof seen, seen, &error));
    assert_float_equal(seen[0], 2, 0);
    assert_float_equal(seen[1], 1, 0);
}

TEST(a_subgroups_least_and_greatest_pass_over_nan) {
    need(LS_FEATURE_SUBGROUP_OPERATIONS);
    if (ls_device_get_info(device)->subgroup_size < 4)
        skip();
    float values[] = {NAN, 5, -3, NAN};
    ls_buffer *buffer = make_buffer(sizeof values, values);
    ls_pipeline *kernel =
        make_kernel("#extension GL_KHR_shader_subgroup_arithmetic : require\n"
                    "layout(local_size_x = 4) in; layout(binding = 0) buffer X { float x[]; };"
                    "void main() { uint i = gl_LocalInvocationID.x;"
                    "x[i] = subgroupMin(x[i]) * 10 - subgroupMax(x[i]); }");
    ls_dispatch(stream, &(ls_dispatch_desc){kernel, {&(ls_binding){.buffer = buffer}, 1}, {1}});
    MUST(finish() && ls_buffer_read(buffer, 0, sizeof values, values, &error));
    for (size_t i = 0; i < LS_COUNT(values); i++)
        assert_true(values[i] == -35);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(faults_go_by_version),
        DEVICE_TEST(doubles_are_rounded_exactly),
        DEVICE_TEST(a_helper_knows_that_it_is_one),
        DEVICE_TEST(a_subgroups_least_and_greatest_pass_over_nan),
    };
    return RUN_DEVICE_TESTS(tests);
}
