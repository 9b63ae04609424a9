// Makes normals that are smooth except across creases. A corner is a place in the index list.
// Around one point of the surface, each corner is linked to the next if their faces share an edge
// that is no crease. Each chain of links is a smooth fan, whose corners share one normal. Points
// are told apart by position alone, so a seam in the uvs does not show. Every corner is visited a
// fixed number of times, however many faces meet at a point.
#include "media/mesh/build.h"

#include <meshoptimizer.h>
#include <stdlib.h>
#include <string.h>

#define NONE UINT32_MAX

// Just short of 60 degrees, so that rounding cannot make some edges of a hexagonal bolt smooth.
static const float crease_cosine = 0.505F;

typedef struct corner {
    uint32_t index;         // its place in the index list
    uint32_t before, after; // the points at its face's other corners
    uint32_t next;          // in the fan, or NONE
    bool has_previous, done;
} corner;

typedef struct split {
    uint32_t original;
    vec3 normal;
} split;

typedef struct face {
    vec3 normal, angles;
} face;

typedef struct smoother {
    media_mesh *mesh;
    const uint32_t *groups; // by face
    face *faces;
    uint32_t *point_of;     // by vertex
    uint32_t *latest;       // by vertex: itself or its newest copy, or NONE if it has a normal
    uint32_t *first_corner; // by point
    uint32_t *other_corner; // by corner: another at the same point
    uint32_t *leads_to;     // by point: the entry of `around` whose edge goes there
    LS_VECTOR(corner) around;
    LS_VECTOR(split) splits;
} smoother;

static bool is_zero(const float *normal) {
    return normal[0] == 0 && normal[1] == 0 && normal[2] == 0;
}

static face measure_face(const media_mesh *mesh, const uint32_t vertices[3]) {
    vec3 edges[3];
    for (size_t k = 0; k < 3; k++) {
        glm_vec3_sub(media_vertex(mesh, MEDIA_POSITION, vertices[(k + 1) % 3]),
                     media_vertex(mesh, MEDIA_POSITION, vertices[k]), edges[k]);
        media_normalize(edges[k]);
    }
    face result;
    glm_vec3_cross(edges[0], edges[1], result.normal);
    media_normalize(result.normal);
    result.angles[0] = acosf(glm_clamp(-glm_vec3_dot(edges[2], edges[0]), -1, 1));
    result.angles[1] = acosf(glm_clamp(-glm_vec3_dot(edges[0], edges[1]), -1, 1));
    result.angles[2] = GLM_PIf - result.angles[0] - result.angles[1];
    glm_vec3_adds(result.angles, 1e-6F, result.angles); // so that even a sliver has some weight
    return result;
}

// Leaves out faces without area, which have no normal to offer.
static void list_corners(smoother *job) {
    const media_mesh *mesh = job->mesh;
    for (uint32_t first = 0; first < mesh->main_index_count; first += 3) {
        job->faces[first / 3] = measure_face(mesh, mesh->indices + first);
        for (uint32_t i = first; i < first + 3 && !is_zero(job->faces[first / 3].normal); i++) {
            uint32_t point = job->point_of[mesh->indices[i]];
            job->other_corner[i] = job->first_corner[point];
            job->first_corner[point] = i;
        }
    }
}

static bool gather_corners(smoother *job, size_t point) {
    job->around.count = 0;
    for (uint32_t i = job->first_corner[point]; i != NONE; i = job->other_corner[i]) {
        const uint32_t *vertices = job->mesh->indices + (i - i % 3);
        corner found = {i, job->point_of[vertices[(i + 2) % 3]],
                        job->point_of[vertices[(i + 1) % 3]], NONE};
        job->leads_to[found.after] = (uint32_t)job->around.count;
        if (job->around.count == job->around.capacity &&
            !LS_RESERVE(&job->around, job->around.count + 1))
            return false;
        job->around.items[job->around.count++] = found;
    }
    return true;
}

// Even within a group, faces that lie back to back would cancel each other's normals.
static bool is_smooth_between(const smoother *job, uint32_t a, uint32_t b) {
    uint32_t group = job->groups[a];
    return group != MEDIA_GROUP_FLAT && group == job->groups[b] &&
           glm_vec3_dot(job->faces[a].normal, job->faces[b].normal) >
               (group == MEDIA_GROUP_BY_ANGLE ? crease_cosine : -0.999F);
}

static void link_corners(smoother *job) {
    for (size_t i = 0; i < job->around.count; i++) {
        corner *from = &job->around.items[i];
        uint32_t next = job->leads_to[from->before]; // may be left over from another point
        if (next >= job->around.count)
            continue;
        corner *to = &job->around.items[next];
        if (to->after == from->before && !to->has_previous &&
            is_smooth_between(job, from->index / 3, to->index / 3)) {
            from->next = next;
            to->has_previous = true;
        }
    }
}

// The first fan to reach a vertex takes it, and later ones get copies.
static bool assign_normal(smoother *job, uint32_t *index, vec3 normal) {
    media_mesh *mesh = job->mesh;
    uint32_t vertex = *index, latest = job->latest[vertex];
    if (latest == NONE)
        return true;
    float *held = latest == vertex ? media_vertex(mesh, MEDIA_NORMAL, vertex)
                                   : job->splits.items[latest - mesh->vertex_count].normal;
    if (is_zero(held))
        glm_vec3_copy(normal, held);
    if (!glm_vec3_eqv(held, normal)) {
        job->latest[vertex] = (uint32_t)(mesh->vertex_count + job->splits.count);
        if (!LS_PUSH(&job->splits, (split){vertex, {normal[0], normal[1], normal[2]}}))
            return false;
    }
    *index = job->latest[vertex];
    return true;
}

// Weighted by angle, so that it does not matter how a polygon was cut into triangles.
static bool smooth_fan(smoother *job, uint32_t start) {
    corner *around = job->around.items;
    vec3 normal = {0};
    size_t length = 0;
    for (uint32_t i = start; i != NONE && !around[i].done; i = around[i].next, length++) {
        face *owner = &job->faces[around[i].index / 3];
        glm_vec3_muladds(owner->normal, owner->angles[around[i].index % 3], normal);
        around[i].done = true;
    }
    media_normalize(normal);
    for (uint32_t i = start; length > 0; i = around[i].next, length--) {
        uint32_t *index = &job->mesh->indices[around[i].index];
        uint32_t point = job->point_of[*index];
        if (!assign_normal(job, index, normal))
            return false;
        job->point_of[*index] = point;
    }
    return true;
}

static bool smooth_point(smoother *job, size_t point) {
    if (!gather_corners(job, point))
        return false;
    link_corners(job);
    for (uint32_t i = 0; i < job->around.count; i++) // fans from crease to crease
        if (!job->around.items[i].has_previous && !smooth_fan(job, i))
            return false;
    for (uint32_t i = 0; i < job->around.count; i++) // full circles
        if (!job->around.items[i].done && !smooth_fan(job, i))
            return false;
    return true;
}

static bool append_splits(smoother *job) {
    media_mesh *mesh = job->mesh;
    for (media_attribute attribute = 0; attribute < MEDIA_ATTRIBUTE_COUNT; attribute++) {
        if (!mesh->attributes[attribute])
            continue;
        if (!media_mesh_resize(mesh, attribute, mesh->vertex_count + job->splits.count, NULL))
            return false;
        for (size_t i = 0; i < job->splits.count; i++) {
            const split *copy = &job->splits.items[i];
            memcpy(media_vertex(mesh, attribute, mesh->vertex_count + i),
                   attribute == MEDIA_NORMAL ? copy->normal
                                             : media_vertex(mesh, attribute, copy->original),
                   media_attributes[attribute].components * sizeof(float));
        }
    }
    mesh->vertex_count += job->splits.count;
    return true;
}

static bool smooth_points(smoother *job) {
    media_mesh *mesh = job->mesh;
    size_t points =
        meshopt_generateVertexRemap(job->point_of, NULL, mesh->vertex_count,
                                    mesh->attributes[MEDIA_POSITION], mesh->vertex_count, 12);
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        job->latest[i] = is_zero(media_vertex(mesh, MEDIA_NORMAL, i)) ? i : NONE;
        job->first_corner[i] = job->leads_to[i] = NONE;
    }
    list_corners(job);
    for (size_t point = 0; point < points; point++)
        if (!smooth_point(job, point))
            return false;
    return append_splits(job);
}

static bool smooth_triangles(media_mesh *mesh, const uint32_t *groups) {
    size_t vertices = mesh->vertex_count, corners = mesh->main_index_count;
    smoother job = {
        .mesh = mesh,
        .groups = groups,
        .faces = calloc(corners / 3, sizeof(face)),
        .point_of = calloc(vertices + corners, sizeof(uint32_t)), // each corner may split one off
        .latest = calloc(vertices, sizeof(uint32_t)),
        .first_corner = calloc(vertices, sizeof(uint32_t)),
        .other_corner = calloc(corners, sizeof(uint32_t)),
        .leads_to = calloc(vertices, sizeof(uint32_t)),
    };
    bool done = job.faces && job.point_of && job.latest && job.first_corner && job.other_corner &&
                job.leads_to && smooth_points(&job);
    void *scratch[] = {job.faces,        job.point_of, job.latest,       job.first_corner,
                       job.other_corner, job.leads_to, job.around.items, job.splits.items};
    for (size_t i = 0; i < LS_COUNT(scratch); i++)
        free(scratch[i]);
    return done;
}

bool media_mesh_fill_normals(media_mesh *mesh, const uint32_t *groups, ls_error *error) {
    size_t first = 0;
    while (first < mesh->vertex_count && !is_zero(media_vertex(mesh, MEDIA_NORMAL, first)))
        first++;
    if (first < mesh->vertex_count && mesh->topology == LS_TOPOLOGY_TRIANGLES &&
        !smooth_triangles(mesh, groups))
        return LS_FAIL_MEMORY(error);

    // What has no face to go by, such as a point cloud, is lit as if it were a ball.
    vec3 center;
    glm_vec3_center(mesh->low, mesh->high, center);
    for (size_t i = first; i < mesh->vertex_count; i++) {
        float *normal = media_vertex(mesh, MEDIA_NORMAL, i);
        if (!is_zero(normal))
            continue;
        glm_vec3_sub(media_vertex(mesh, MEDIA_POSITION, i), center, normal);
        if (!media_normalize(normal))
            glm_vec3_copy(GLM_ZUP, normal);
    }
    return true;
}
