// Generated shapes against the formulas for their areas and volumes, and made attributes.
#include "media/scratch.h"

static measures generate(media_shape shape, uint32_t detail) {
    media_mesh_finish(&mesh);
    MUST(media_shape_generate(shape, detail, &mesh, &error));
    assert_int_equal(mesh.parts.count, 1);
    assert_int_equal(mesh.parts.items[0].index_count, mesh.index_count);
    return measure();
}

TEST(areas_and_volumes_follow_the_formulas) {
    const double ring = 0.7, tube = 0.3;
    const struct {
        measures want;
        float height;
        size_t triangles;
    } shapes[MEDIA_SHAPE_COUNT] = {
        [MEDIA_CUBE] = {{24, 8}, 1, 12},
        [MEDIA_SPHERE] = {{4 * M_PI, 4 * M_PI / 3}, 1, 65024}, // 2 * 256 * (128 - 1)
        [MEDIA_TORUS] = {{4 * M_PI * M_PI * ring * tube, 2 * M_PI * M_PI * ring * tube * tube},
                         0.3F,
                         65536},
        [MEDIA_PLANE] = {{4, 0}, 0, 2},
        [MEDIA_GRID] = {{4, 0}, 0, 131072},
    };
    for (media_shape shape = 0; shape < MEDIA_SHAPE_COUNT; shape++) {
        measures got = generate(shape, 256);
        ASSERT_NEAR(got.area, shapes[shape].want.area, 0.003);
        ASSERT_NEAR(got.volume, shapes[shape].want.volume, 0.003);
        assert_int_equal(mesh.index_count, 3 * shapes[shape].triangles);
        assert_vector(mesh.low, -1, -shapes[shape].height, -1);
        assert_vector(mesh.high, 1, shapes[shape].height, 1);
    }
}

TEST(the_coarsest_shapes_are_still_solid) {
    assert_true(generate(MEDIA_SPHERE, 1).volume > 0);
    assert_true(generate(MEDIA_TORUS, 1).volume > 0);
    ASSERT_NEAR(generate(MEDIA_SPHERE, 4).volume, 4.0 / 3, 1e-5); // an octahedron
    media_mesh other;
    MUST_FAIL(media_shape_generate(MEDIA_GRID, 0, &other, &error), LS_ERROR_INPUT, "from 1 to");
    MUST_FAIL(media_shape_generate(MEDIA_GRID, MEDIA_MAX_DETAIL + 1, &other, &error),
              LS_ERROR_INPUT, "not 2049");
}

// Along each edge, a step with the tangent raises u and a step "up" lowers v.
static void check_tangents(float sign) {
    MUST(media_mesh_provide(&mesh, MEDIA_TANGENT, &error));
    for (size_t i = 0; i < mesh.index_count; i++) {
        size_t next = i - i % 3 + (i + 1) % 3;
        float *tangent = at_corner(MEDIA_TANGENT, i), *normal = at_corner(MEDIA_NORMAL, i);
        ASSERT_NEAR(glm_vec3_norm(tangent), 1, 1e-5);
        ASSERT_NEAR(glm_vec3_dot(tangent, normal), 0, 1e-5);
        vec3 edge, up;
        vec2 step;
        glm_vec3_sub(at_corner(MEDIA_POSITION, next), at_corner(MEDIA_POSITION, i), edge);
        glm_vec3_normalize(edge);
        glm_vec2_sub(at_corner(MEDIA_UV, next), at_corner(MEDIA_UV, i), step);
        glm_vec3_cross(normal, tangent, up);
        ASSERT_NEAR(tangent[3], sign, 0);
        if (step[1] == 0)
            assert_true(glm_vec3_dot(edge, tangent) * glm_signf(step[0]) > 0.95F);
        if (step[0] == 0)
            assert_true(glm_vec3_dot(edge, up) * sign * glm_signf(step[1]) < -0.95F);
    }
}

TEST(tangents_run_along_u_even_when_mirrored) {
    for (media_shape shape = 0; shape < MEDIA_SHAPE_COUNT; shape++) {
        generate(shape, MEDIA_DEFAULT_DETAIL);
        check_tangents(1);
        generate(shape, MEDIA_DEFAULT_DETAIL);
        for (size_t i = 0; i < mesh.vertex_count; i++)
            media_vertex(&mesh, MEDIA_UV, i)[0] *= -1;
        check_tangents(-1);
    }
}

TEST(missing_attributes_get_defaults) {
    generate(MEDIA_PLANE, 1);
    free(mesh.attributes[MEDIA_UV]);
    mesh.attributes[MEDIA_UV] = NULL;
    for (media_attribute attribute = MEDIA_TANGENT; attribute > MEDIA_POSITION; attribute--)
        MUST(media_mesh_provide(&mesh, attribute, &error));
    assert_int_equal(mesh.vertex_count, 4);
    for (size_t i = 0; i < mesh.index_count; i++) {
        assert_vector(at_corner(MEDIA_NORMAL, i), 0, 1, 0);
        assert_vector(at_corner(MEDIA_TANGENT, i), 1, 0, 0);
        assert_vector(at_corner(MEDIA_COLOR, i) + 1, 1, 1, 1);
        ASSERT_NEAR(glm_vec2_norm(at_corner(MEDIA_UV, i)), 0, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(areas_and_volumes_follow_the_formulas),
        cmocka_unit_test(the_coarsest_shapes_are_still_solid),
        cmocka_unit_test(tangents_run_along_u_even_when_mirrored),
        cmocka_unit_test(missing_attributes_get_defaults),
    };
    return RUN_IN_SCRATCH(tests);
}
