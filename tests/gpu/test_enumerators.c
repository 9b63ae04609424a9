// A number that is none of a field's enumerators, such as a constant of OpenGL's, is refused.
#include "support/support.h"

#include <string.h>

enum { GL_LESS = 0x0201 };

// Leaves `owner` as it found it.
#define REFUSED(call, owner, field, value, type)                                                   \
    do {                                                                                           \
        type before = (owner).field;                                                               \
        (owner).field = (type)(value);                                                             \
        MUST_FAIL(call, LS_ERROR_INPUT, "which is not an " #type);                                 \
        assert_non_null(strstr(error.message, "`" #field "`"));                                    \
        (owner).field = before;                                                                    \
    } while (0)

#define PIPELINE ls_graphics_pipeline_create(device, &desc, &error)
#define SAMPLER ls_sampler_create(device, &desc, &error)

TEST(a_pipeline_takes_only_its_own_enumerators) {
    ls_shader *vertex = make_shader("test.vert", "void main() { gl_Position = vec4(0); }");
    ls_graphics_desc desc = {.vertex = vertex, .depth_format = LS_FORMAT_D32_S8};
    REFUSED(PIPELINE, desc, topology, LS_TOPOLOGY_LINE_STRIP_ADJACENCY + 1, ls_topology);
    REFUSED(PIPELINE, desc, cull, LS_CULL_FRONT + 1, ls_cull);
    REFUSED(PIPELINE, desc, front, LS_WINDING_CW + 1, ls_winding);
    REFUSED(PIPELINE, desc, polygon, -1, ls_polygon);
    REFUSED(PIPELINE, desc, depth_format, GL_LESS, ls_format);
    REFUSED(PIPELINE, desc, depth.test, GL_LESS, ls_compare);
    REFUSED(PIPELINE, desc.attributes[LS_MAX_ATTRIBUTES - 1], format, -1, ls_format);
    REFUSED(PIPELINE, desc.front_stencil, test, LS_COMPARE_ALWAYS + 1, ls_compare);
    REFUSED(PIPELINE, desc.front_stencil, fail, LS_STENCIL_DECREMENT_WRAP + 1, ls_stencil_op);
    REFUSED(PIPELINE, desc.back_stencil, depth_fail, GL_LESS, ls_stencil_op);
    REFUSED(PIPELINE, desc.back_stencil, pass, -1, ls_stencil_op);
    REFUSED(PIPELINE, desc.colors[0], format, GL_LESS, ls_format);
    REFUSED(PIPELINE, desc.colors[0], color.src, GL_LESS, ls_blend_factor);
    REFUSED(PIPELINE, desc.colors[1], color.dst, -1, ls_blend_factor);
    REFUSED(PIPELINE, desc.colors[2], color.op, LS_BLEND_MAX + 1, ls_blend_op);
    REFUSED(PIPELINE, desc.colors[3], alpha.src, GL_LESS, ls_blend_factor);
    REFUSED(PIPELINE, desc.colors[4], alpha.dst, GL_LESS, ls_blend_factor);
    REFUSED(PIPELINE, desc.colors[LS_MAX_COLOR_TARGETS - 1], alpha.op, -1, ls_blend_op);
    MUST(PIPELINE);
    ls_shader_destroy(vertex);
}

TEST(a_sampler_takes_only_its_own_enumerators) {
    ls_sampler_desc desc = {NULL, LS_FILTER_NEAREST, LS_WRAP_BORDER, LS_COMPARE_ALWAYS};
    REFUSED(SAMPLER, desc, filter, LS_FILTER_NEAREST + 1, ls_filter);
    REFUSED(SAMPLER, desc, wrap, LS_WRAP_BORDER + 1, ls_wrap);
    REFUSED(SAMPLER, desc, compare, GL_LESS, ls_compare);
    REFUSED(SAMPLER, desc, format, -1, ls_format);
    MUST(SAMPLER);
}

TEST(a_span_measures_only_what_can_be_measured) {
    ls_measure_begin(stream, (ls_measure)(LS_MEASURE_TIME_AND_COUNTERS + 1));
    ls_measure_end(stream);
    MUST_FAIL(finish(), LS_ERROR_INPUT, "2 is not an ls_measure");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DEVICE_TEST(a_pipeline_takes_only_its_own_enumerators),
        DEVICE_TEST(a_sampler_takes_only_its_own_enumerators),
        DEVICE_TEST(a_span_measures_only_what_can_be_measured),
    };
    return RUN_DEVICE_TESTS(tests);
}
