// Makes the attributes that a shader asks for and a mesh lacks, without touching its vertices.
#include "media/mesh/build.h"

// Solves edge = du * tangent + dv * down for both edges. The determinant is negative where the
// texture is seen as painted, since v grows downward, and positive where it is mirrored.
static void add_face_tangent(media_mesh *mesh, const uint32_t vertices[3]) {
    vec3 edges[2], tangent, front;
    vec2 steps[2];
    for (size_t k = 0; k < 2; k++) {
        glm_vec3_sub(media_vertex(mesh, MEDIA_POSITION, vertices[k + 1]),
                     media_vertex(mesh, MEDIA_POSITION, vertices[0]), edges[k]);
        glm_vec2_sub(media_vertex(mesh, MEDIA_UV, vertices[k + 1]),
                     media_vertex(mesh, MEDIA_UV, vertices[0]), steps[k]);
    }
    float sign = glm_signf(glm_vec2_cross(steps[0], steps[1]));
    glm_vec3_scale(edges[0], sign * steps[1][1], tangent);
    glm_vec3_muladds(edges[1], -sign * steps[0][1], tangent);
    media_normalize(tangent);
    glm_vec3_cross(edges[0], edges[1], front);
    for (size_t k = 0; k < 3; k++) {
        float *sum = media_vertex(mesh, MEDIA_TANGENT, vertices[k]);
        glm_vec3_add(sum, tangent, sum);
        sum[3] -=
            sign * glm_signf(glm_vec3_dot(front, media_vertex(mesh, MEDIA_NORMAL, vertices[k])));
    }
}

static void average_tangents(media_mesh *mesh) {
    bool has_faces = mesh->attributes[MEDIA_UV] && mesh->topology == LS_TOPOLOGY_TRIANGLES;
    for (size_t i = 0; has_faces && i < mesh->main_index_count; i += 3)
        add_face_tangent(mesh, mesh->indices + i);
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
    if (!media_mesh_resize(mesh, attribute, mesh->vertex_count, error))
        return false;
    for (size_t i = 0; i < mesh->vertex_count * media_attributes[attribute].components; i++)
        mesh->attributes[attribute][i] = attribute == MEDIA_COLOR ? 1 : 0;
    if (attribute == MEDIA_TANGENT)
        average_tangents(mesh);
    return true;
}
