// Offsets and strides are those of the std140 and std430 rules in the Vulkan specification.
#include "shader/reflect/footprint.h"
#include "support/support.h"

#include <lockstep/device.h>

#define MEMBERS                                                                                    \
    "float a; vec3 b; float c; mat3 d; float e[3]; layout(row_major) mat2x3 f; vec2 g[2][3];"

static const ls_slot *slot_at(const ls_shader *shader, uint32_t binding) {
    const ls_slot *slot = shader->slots;
    while (slot->binding != binding)
        slot++;
    return slot;
}

TEST(blocks_follow_their_layout_rules) {
    ls_shader *shader =
        make_shader("a.comp", "layout(binding = 0, std140) uniform U {" MEMBERS "} u;\n"
                              "layout(binding = 1, std430) readonly buffer S {" MEMBERS "};\n"
                              "void main() { float x = a; }");
    const uint32_t offsets[2][7] = {{0, 16, 28, 32, 80, 128, 176}, {0, 16, 28, 32, 80, 96, 120}};
    for (uint32_t binding = 0; binding < 2; binding++) {
        const ls_layout *members = slot_at(shader, binding)->block.children;
        for (size_t i = 0; i < 7; i++)
            assert_int_equal(members[i].offset, offsets[binding][i]);
        assert_int_equal(members[3].column_stride, 16);
        assert_int_equal(members[4].stride, binding ? 4 : 16);
        assert_int_equal(members[5].row_stride, binding ? 8 : 16);
        assert_int_equal(members[5].column_stride, 4);
        assert_int_equal(members[6].length, 2);
        assert_int_equal(members[6].stride, binding ? 24 : 48);
        assert_int_equal(members[6].children->stride, binding ? 8 : 16);
    }
    assert_string_equal(slot_at(shader, 0)->name, "u");
    assert_string_equal(slot_at(shader, 0)->block.name, "U");
    assert_false(slot_at(shader, 0)->used);
    assert_true(slot_at(shader, 1)->used && !slot_at(shader, 1)->writes);
    ls_shader_destroy(shader);
}

TEST(a_shader_says_what_it_needs) {
    ls_shader *doubles = make_shader(
        "a.comp", "layout(binding = 0) buffer B { double x; }; void main() { x *= 2; }");
    ls_shader *stores =
        make_shader("a.vert", "layout(binding = 0) buffer B { uint x; }; void main() { x = 1; }");
    assert_int_equal(doubles->needs, LS_FEATURE_FLOAT64);
    assert_int_equal(stores->needs, LS_FEATURE_GRAPHICS_STORES);
    ls_shader_destroy(doubles);
    ls_shader_destroy(stores);
}

TEST(the_footprint_follows_the_constants) {
    ls_shader *shader = make_shader("a.comp", "layout(local_size_x_id = 3, local_size_y = 4) in;\n"
                                              "shared float tile[gl_WorkGroupSize.x + 1][8];\n"
                                              "void main() { tile[0][0] = 1; }");
    ls_footprint footprint;
    MUST(ls_shader_footprint(shader, &(ls_constant){3, 16}, 1, &footprint, &error));
    assert_memory_equal(footprint.workgroup_size, ((uint32_t[3]){16, 4, 1}), 12);
    assert_int_equal(footprint.shared_bytes, 17 * 8 * 4);
    assert_string_equal(shader->constants[0].name, "local_size_x");
    ls_shader_destroy(shader);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blocks_follow_their_layout_rules),
        cmocka_unit_test(a_shader_says_what_it_needs),
        cmocka_unit_test(the_footprint_follows_the_constants),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
