// Every shape is one or more patches: sheets of squares, bent by a function of uv. Seen from
// outside, u runs to the right and v downward, so a texture appears as it was painted.
#include "media/mesh/build.h"

#include <stdlib.h>

const char *const media_shape_names[MEDIA_SHAPE_COUNT] = {"cube", "sphere", "torus", "plane",
                                                          "grid"};

static const float torus_tube_radius = 0.3F;

// The normal of each side, and the way u runs on it. The first also serves as the plane.
static const vec3 cube_sides[6][2] = {
    {{0, 1, 0}, {1, 0, 0}},   {{0, -1, 0}, {1, 0, 0}}, {{0, 0, 1}, {1, 0, 0}},
    {{0, 0, -1}, {-1, 0, 0}}, {{1, 0, 0}, {0, 0, -1}}, {{-1, 0, 0}, {0, 0, 1}},
};

typedef struct sheet {
    media_shape shape;
    uint32_t patches, columns, rows;
} sheet;

static sheet sheet_of(media_shape shape, uint32_t detail) {
    switch (shape) {
    case MEDIA_CUBE: return (sheet){shape, 6, 1, 1};
    case MEDIA_SPHERE: return (sheet){shape, 1, LS_MAX(detail, 3), LS_MAX(detail / 2, 2)};
    case MEDIA_TORUS: return (sheet){shape, 1, LS_MAX(detail, 3), LS_MAX(detail / 2, 3)};
    case MEDIA_GRID: return (sheet){shape, 1, detail, detail};
    default: return (sheet){shape, 1, 1, 1};
    }
}

// Exactly 0 at half and whole turns, so that seams and poles close without a crack.
static float sine_of_turns(float turns) {
    return fmodf(turns, 0.5F) == 0 ? 0 : (float)sin(2 * GLM_PI * (double)turns);
}

static float cosine_of_turns(float turns) {
    return sine_of_turns(turns + 0.25F);
}

// The middle of the texture faces +z.
static void place_round(media_shape shape, const vec2 uv, vec3 position, vec3 normal) {
    vec3 outward = {-sine_of_turns(uv[0]), 0, -cosine_of_turns(uv[0])};
    float from_top = shape == MEDIA_SPHERE ? uv[1] / 2 : uv[1];
    float radius = shape == MEDIA_SPHERE ? 1 : torus_tube_radius;
    glm_vec3_scale(outward, sine_of_turns(from_top), normal);
    normal[1] = cosine_of_turns(from_top);
    glm_vec3_scale(normal, radius, position);
    glm_vec3_muladds(outward, 1 - radius, position);
}

static void place_flat(media_shape shape, uint32_t side, const vec2 uv, vec3 position,
                       vec3 normal) {
    vec3 right, down;
    glm_vec3_copy((float *)cube_sides[side][0], normal);
    glm_vec3_copy((float *)cube_sides[side][1], right);
    glm_vec3_cross(right, normal, down);
    glm_vec3_scale(normal, shape == MEDIA_CUBE ? 1 : 0, position);
    glm_vec3_muladds(right, 2 * uv[0] - 1, position);
    glm_vec3_muladds(down, 2 * uv[1] - 1, position);
}

static void add_triangle(media_mesh *mesh, uint32_t a, uint32_t b, uint32_t c) {
    mesh->indices[mesh->index_count++] = a;
    mesh->indices[mesh->index_count++] = b;
    mesh->indices[mesh->index_count++] = c;
}

static void add_patch(media_mesh *mesh, sheet plan, uint32_t patch) {
    bool has_poles = plan.shape == MEDIA_SPHERE; // where half of each square has no area
    for (uint32_t row = 0; row <= plan.rows; row++) {
        for (uint32_t column = 0; column <= plan.columns; column++) {
            uint32_t here = (uint32_t)mesh->vertex_count++, below = here + plan.columns + 1;
            float *uv = media_vertex(mesh, MEDIA_UV, here);
            float *position = media_vertex(mesh, MEDIA_POSITION, here);
            float *normal = media_vertex(mesh, MEDIA_NORMAL, here);
            uv[0] = (float)column / (float)plan.columns;
            uv[1] = (float)row / (float)plan.rows;
            if (plan.shape == MEDIA_SPHERE || plan.shape == MEDIA_TORUS)
                place_round(plan.shape, uv, position, normal);
            else
                place_flat(plan.shape, patch, uv, position, normal);
            glm_vec3_minv(mesh->low, position, mesh->low); // every shape holds the origin
            glm_vec3_maxv(mesh->high, position, mesh->high);

            if (row == plan.rows || column == plan.columns)
                continue;
            if (!has_poles || row + 1 < plan.rows)
                add_triangle(mesh, here, below, below + 1);
            if (!has_poles || row > 0)
                add_triangle(mesh, here, below + 1, here + 1);
        }
    }
}

static bool build(media_mesh *mesh, sheet plan, ls_error *error) {
    size_t vertices = (size_t)plan.patches * (plan.columns + 1) * (plan.rows + 1);
    for (media_attribute attribute = MEDIA_POSITION; attribute <= MEDIA_UV; attribute++)
        if (!media_mesh_resize(mesh, attribute, vertices, error))
            return false;
    mesh->indices = calloc((size_t)plan.patches * plan.columns * plan.rows * 6, sizeof(uint32_t));
    if (!mesh->indices)
        return LS_FAIL_MEMORY(error);
    for (uint32_t patch = 0; patch < plan.patches; patch++)
        add_patch(mesh, plan, patch);
    mesh->main_index_count = mesh->index_count;
    return LS_PUSH(&mesh->parts, (media_part){0, (uint32_t)mesh->index_count}) ||
           LS_FAIL_MEMORY(error);
}

bool media_shape_generate(media_shape shape, uint32_t detail, media_mesh *mesh, ls_error *error) {
    *mesh = (media_mesh){.topology = LS_TOPOLOGY_TRIANGLES};
    if (detail < 1 || detail > MEDIA_MAX_DETAIL)
        return LS_FAIL(error, LS_ERROR_INPUT, "a shape's detail must be from 1 to %d, not %u",
                       MEDIA_MAX_DETAIL, detail);
    if (build(mesh, sheet_of(shape, detail), error))
        return true;
    media_mesh_finish(mesh);
    return false;
}
