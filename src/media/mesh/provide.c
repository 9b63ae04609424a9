// Makes the attributes that a shader asks for and a mesh lacks, without touching its vertices.
#include "media/mesh/build.h"

typedef struct triangle {
    size_t vertices[3];
    vec3 edges[2]; // from its first corner
} triangle;

static size_t triangle_count(const media_mesh *mesh) {
    size_t corners = mesh->indices ? mesh->main_index_count : mesh->vertex_count;
    return mesh->topology == LS_TOPOLOGY_TRIANGLES ? corners / 3 : 0;
}

static triangle triangle_at(const media_mesh *mesh, size_t index) {
    triangle face;
    for (size_t k = 0; k < 3; k++)
        face.vertices[k] = mesh->indices ? mesh->indices[3 * index + k] : 3 * index + k;
    for (size_t k = 0; k < 2; k++)
        glm_vec3_sub(media_vertex(mesh, MEDIA_POSITION, face.vertices[k + 1]),
                     media_vertex(mesh, MEDIA_POSITION, face.vertices[0]), face.edges[k]);
    return face;
}

static void add_to_corners(media_mesh *mesh, media_attribute attribute, const triangle *face,
                           vec3 value) {
    for (size_t k = 0; k < 3; k++) {
        float *sum = media_vertex(mesh, attribute, face->vertices[k]);
        glm_vec3_add(sum, value, sum);
    }
}

// Weighted by area, which is what the length of a cross product measures.
static void average_normals(media_mesh *mesh) {
    for (size_t i = 0; i < triangle_count(mesh); i++) {
        triangle face = triangle_at(mesh, i);
        vec3 normal;
        glm_vec3_cross(face.edges[0], face.edges[1], normal);
        add_to_corners(mesh, MEDIA_NORMAL, &face, normal);
    }
    for (size_t i = 0; i < mesh->vertex_count; i++)
        if (!media_normalize(media_vertex(mesh, MEDIA_NORMAL, i)))
            glm_vec3_copy(GLM_ZUP, media_vertex(mesh, MEDIA_NORMAL, i));
}

// Solves edge = du * tangent + dv * down for both edges. The determinant is negative where the
// texture is seen as painted, since v grows downward, and positive where it is mirrored.
static void add_face_tangent(media_mesh *mesh, triangle face) {
    vec2 steps[2];
    for (size_t k = 0; k < 2; k++)
        glm_vec2_sub(media_vertex(mesh, MEDIA_UV, face.vertices[k + 1]),
                     media_vertex(mesh, MEDIA_UV, face.vertices[0]), steps[k]);
    float sign = glm_signf(glm_vec2_cross(steps[0], steps[1]));
    vec3 tangent;
    glm_vec3_scale(face.edges[0], sign * steps[1][1], tangent);
    glm_vec3_muladds(face.edges[1], -sign * steps[0][1], tangent);
    media_normalize(tangent);
    add_to_corners(mesh, MEDIA_TANGENT, &face, tangent);

    vec3 front;
    glm_vec3_cross(face.edges[0], face.edges[1], front);
    for (size_t k = 0; k < 3; k++) {
        float facing = glm_vec3_dot(front, media_vertex(mesh, MEDIA_NORMAL, face.vertices[k]));
        media_vertex(mesh, MEDIA_TANGENT, face.vertices[k])[3] -= sign * glm_signf(facing);
    }
}

static void average_tangents(media_mesh *mesh) {
    for (size_t i = 0; mesh->attributes[MEDIA_UV] && i < triangle_count(mesh); i++)
        add_face_tangent(mesh, triangle_at(mesh, i));
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        float *tangent = media_vertex(mesh, MEDIA_TANGENT, i);
        float *normal = media_vertex(mesh, MEDIA_NORMAL, i);
        vec3 up;
        glm_vec3_cross(normal, tangent, up);
        if (glm_vec3_norm2(up) < 1e-8F) // the uvs say nothing, so any way along the surface will do
            glm_vec3_cross(normal, fabsf(normal[0]) < 0.9F ? GLM_XUP : GLM_ZUP, up);
        glm_vec3_cross(up, normal, tangent);
        media_normalize(tangent);
        tangent[3] = tangent[3] < 0 ? -1 : 1;
    }
}

bool media_mesh_provide(media_mesh *mesh, media_attribute attribute, ls_error *error) {
    if (mesh->attributes[attribute])
        return true;
    if (!mesh->attributes[MEDIA_POSITION])
        return LS_FAIL(error, LS_ERROR_INPUT, "this mesh has no positions");
    if (attribute == MEDIA_TANGENT && !media_mesh_provide(mesh, MEDIA_NORMAL, error))
        return false;
    if (!media_mesh_resize(mesh, attribute, mesh->vertex_count, error))
        return false;
    for (size_t i = 0; i < mesh->vertex_count * media_attributes[attribute].components; i++)
        mesh->attributes[attribute][i] = attribute == MEDIA_COLOR ? 1 : 0;
    if (attribute == MEDIA_NORMAL)
        average_normals(mesh);
    if (attribute == MEDIA_TANGENT)
        average_tangents(mesh);
    return true;
}
