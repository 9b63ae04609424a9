// Collects a model's vertices and primitives in any order, and makes a mesh of them. Its errors
// have no place: a reader may give them one.
#pragma once

#include "media/mesh/build.h"
#include "media/mesh/polygon.h"

// Zeros stand for a normal, uv or tangent that the file lacks.
typedef struct model_vertex {
    double position[3];
    float normal[3], uv[2], color[4], tangent[4], emissive_uv[2];
} model_vertex;

#define MODEL_WHITE_VERTEX ((model_vertex){.color = {1, 1, 1, 1}})

// The primitives of one topology.
typedef struct model_list {
    LS_VECTOR(uint32_t) indices;
    LS_VECTOR(media_part) parts;
    bool has_material; // its last part takes what comes next
} model_list;

// parts.c. Both are false when memory is out. `groups`, if given, has an entry for each
// triangle, and is put in their new order.
bool model_start_part(model_list *list, ls_topology topology, const media_material *material);
bool model_gather_parts(model_list *list, uint32_t *groups);

typedef struct model_builder {
    media_mesh *mesh;
    ls_error *error;
    uint32_t group; // the smoothing group of the faces that come next
    bool welds;     // vertices that are alike become one

    media_material material;
    LS_VECTOR(double) positions; // the other attributes go straight to the mesh
    size_t capacity;             // of those, in vertices
    bool lacks_tangents;         // at some vertex
    model_list lists[3];         // points, lines and triangles
    LS_VECTOR(uint32_t) groups;  // by triangle
    media_triangulator triangulator;
} model_builder;

static inline bool model_fits_float(double value) {
    return fabs(value) <= (double)FLT_MAX;
}

static inline bool model_is_finite(const double position[3]) {
    return model_fits_float(position[0]) && model_fits_float(position[1]) &&
           model_fits_float(position[2]);
}

// The number that the next vertex will have.
static inline uint32_t model_next_vertex(const model_builder *builder) {
    return (uint32_t)builder->mesh->vertex_count;
}

// Whether so many vertices, or indices, are within the limit.
bool model_check_size(const model_builder *builder, double count);

// The position must be finite. Any other attribute that is not counts as missing.
bool model_add_vertex(model_builder *builder, const model_vertex *vertex);

// For the primitives that come next, which are one thing when blended parts are put in order.
void model_use_material(model_builder *builder, const media_material *material);

// A point, a line or a polygon, by its number of vertices.
bool model_add_primitive(model_builder *builder, const uint32_t *vertices, size_t count);

// Fills the mesh, and makes the normals that it lacks.
bool model_complete(model_builder *builder, bool may_recenter);

void model_builder_finish(model_builder *builder);
