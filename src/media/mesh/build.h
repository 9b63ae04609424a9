// What the makers of meshes share.
#pragma once

#include "media/mesh/mesh.h"

#include <cglm/cglm.h>

static inline float *media_vertex(const media_mesh *mesh, media_attribute attribute, size_t index) {
    return mesh->attributes[attribute] + index * media_attributes[attribute].components;
}

// Gives an attribute, present or not, room for `count` vertices. New values are undefined.
bool media_mesh_resize(media_mesh *mesh, media_attribute attribute, size_t count, ls_error *error);

// Scales to length 1, or to zeros if the vector has no direction. Unlike glm_vec3_normalize, it
// copes with the faces of a model that is measured in microns or in light years.
static inline bool media_normalize(vec3 vector) {
    double x = (double)vector[0], y = (double)vector[1], z = (double)vector[2];
    double scale = 1 / sqrt(x * x + y * y + z * z);
    bool has_direction = isnormal(scale);
    for (int i = 0; i < 3; i++)
        vector[i] = has_direction ? (float)((double)vector[i] * scale) : 0;
    return has_direction;
}

// Neighbouring triangles of one smoothing group are smooth across their edge, but for these two.
#define MEDIA_GROUP_FLAT 0U
#define MEDIA_GROUP_BY_ANGLE UINT32_MAX // smooth where they meet at less than 60 degrees

// Replaces each normal that is zero. A vertex on a crease is split, so their number may grow.
// `groups` has a smoothing group for each triangle.
bool media_mesh_fill_normals(media_mesh *mesh, const uint32_t *groups, ls_error *error);
