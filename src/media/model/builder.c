#include "media/model/builder.h"

#include <meshoptimizer.h>
#include <stdlib.h>
#include <string.h>

static const ls_topology topologies[3] = {LS_TOPOLOGY_POINTS, LS_TOPOLOGY_LINES,
                                          LS_TOPOLOGY_TRIANGLES};

bool model_check_size(const model_builder *builder, double count) {
    return count <= MEDIA_MAX_MODEL_CORNERS ||
           LS_FAIL(builder->error, LS_ERROR_INPUT,
                   "this model has more than the limit of %d vertices or indices",
                   MEDIA_MAX_MODEL_CORNERS);
}

static bool grow(model_builder *builder) {
    media_mesh *mesh = builder->mesh;
    if (!model_check_size(builder, (double)mesh->vertex_count + 1))
        return false;
    builder->capacity = LS_MAX(2 * builder->capacity, 256);
    for (media_attribute attribute = MEDIA_NORMAL; attribute < MEDIA_ATTRIBUTE_COUNT; attribute++)
        if ((attribute == MEDIA_NORMAL || mesh->attributes[attribute]) &&
            !media_mesh_resize(mesh, attribute, builder->capacity, builder->error))
            return false;
    return LS_RESERVE(&builder->positions, 3 * builder->capacity) || LS_FAIL_MEMORY(builder->error);
}

// An attribute takes no memory until some vertex differs from `usual`.
static inline bool store(model_builder *builder, media_attribute attribute, const float *values,
                         size_t count, float usual) {
    media_mesh *mesh = builder->mesh;
    if (!mesh->attributes[attribute]) {
        bool differs = false;
        for (size_t i = 0; i < count; i++)
            differs |= values[i] != usual;
        if (!differs)
            return true;
        if (!media_mesh_resize(mesh, attribute, builder->capacity, builder->error))
            return false;
        for (size_t i = 0; i < mesh->vertex_count * count; i++)
            mesh->attributes[attribute][i] = usual;
    }
    float *to = mesh->attributes[attribute] + mesh->vertex_count * count;
    for (size_t i = 0; i < count; i++)
        to[i] = isfinite(values[i]) ? values[i] : usual;
    return true;
}

bool model_add_vertex(model_builder *builder, const model_vertex *vertex) {
    media_mesh *mesh = builder->mesh;
    if (mesh->vertex_count == builder->capacity && !grow(builder))
        return false;
    memcpy(builder->positions.items + 3 * mesh->vertex_count, vertex->position,
           sizeof vertex->position);
    float *normal = media_vertex(mesh, MEDIA_NORMAL, mesh->vertex_count), tangent[4];
    memcpy(normal, vertex->normal, sizeof vertex->normal);
    memcpy(tangent, vertex->tangent, sizeof tangent);
    media_normalize(normal);
    builder->lacks_tangents = builder->lacks_tangents || tangent[3] == 0;
    if (!builder->lacks_tangents)
        media_normalize(tangent);
    bool stored = store(builder, MEDIA_UV, vertex->uv, 2, 0) &&
                  store(builder, MEDIA_EMISSIVE_UV, vertex->emissive_uv, 2, 0) &&
                  store(builder, MEDIA_COLOR, vertex->color, 4, 1) &&
                  (builder->lacks_tangents || store(builder, MEDIA_TANGENT, tangent, 4, 0));
    mesh->vertex_count++;
    return stored;
}

void model_use_material(model_builder *builder, const media_material *material) {
    builder->material = *material;
    for (size_t i = 0; i < LS_COUNT(builder->lists); i++)
        builder->lists[i].has_material = false;
}

bool model_add_primitive(model_builder *builder, const uint32_t *vertices, size_t count) {
    size_t kind = LS_MIN(count, 3) - 1, triangles = count < 3 ? 0 : count - 2;
    size_t added = triangles ? 3 * triangles : count;
    model_list *list = &builder->lists[kind];
    if (!model_check_size(builder, (double)list->indices.count + (double)added))
        return false;
    if ((!list->has_material && !model_start_part(list, topologies[kind], &builder->material)) ||
        !LS_RESERVE(&list->indices, list->indices.count + added) ||
        !LS_RESERVE(&builder->groups, builder->groups.count + triangles))
        return LS_FAIL_MEMORY(builder->error);

    uint32_t *indices = list->indices.items + list->indices.count;
    if (count <= 3)
        memcpy(indices, vertices, count * sizeof *vertices);
    else if (!media_triangulate(&builder->triangulator, builder->positions.items, vertices,
                                (uint32_t)count, indices, builder->error))
        return false;
    list->indices.count += added;
    list->parts.items[list->parts.count - 1].index_count += (uint32_t)added;
    for (size_t i = 0; i < triangles; i++)
        builder->groups.items[builder->groups.count++] = builder->group;
    return true;
}

// Appends the lines and the points to the triangles, whose indices stay where they are.
static bool join_lists(model_builder *builder) {
    media_mesh *mesh = builder->mesh;
    model_list *whole = &builder->lists[2];
    size_t total =
        builder->lists[0].indices.count + builder->lists[1].indices.count + whole->indices.count;
    if (total == 0)
        return LS_FAIL(builder->error, LS_ERROR_INPUT, "this model has nothing to draw");
    if (!model_check_size(builder, (double)total))
        return false;
    if (!model_gather_parts(&builder->lists[0], NULL) ||
        !model_gather_parts(&builder->lists[1], NULL) ||
        !model_gather_parts(whole, builder->groups.items) ||
        !LS_RESERVE(&whole->indices, total + 2)) // see weld
        return LS_FAIL_MEMORY(builder->error);
    mesh->indices = whole->indices.items;
    whole->indices.items = NULL;
    for (size_t kind = LS_COUNT(builder->lists); kind-- > 0;) {
        const model_list *list = &builder->lists[kind];
        if (mesh->index_count == 0) {
            mesh->topology = topologies[kind];
            mesh->main_index_count = list->indices.count;
        }
        for (size_t i = 0; i < list->parts.count; i++) {
            list->parts.items[i].first_index += (uint32_t)mesh->index_count;
            if (!LS_PUSH(&mesh->parts, list->parts.items[i]))
                return LS_FAIL_MEMORY(builder->error);
        }
        if (list->indices.items)
            memcpy(mesh->indices + mesh->index_count, list->indices.items,
                   list->indices.count * sizeof *mesh->indices);
        mesh->index_count += list->indices.count;
    }
    return true;
}

typedef struct box {
    double low[3], high[3];
} box;

static box box_of(const model_builder *builder, size_t first_index, size_t count) {
    box found = {{HUGE_VAL, HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL, -HUGE_VAL}};
    for (size_t i = first_index; i < first_index + count; i++) {
        const double *position = builder->positions.items + 3 * (size_t)builder->mesh->indices[i];
        for (size_t axis = 0; axis < 3; axis++) {
            found.low[axis] = LS_MIN(found.low[axis], position[axis]);
            found.high[axis] = LS_MAX(found.high[axis], position[axis]);
        }
    }
    return found;
}

static void measure_part(const model_builder *builder, media_part *part) {
    const media_mesh *mesh = builder->mesh;
    box own = box_of(builder, part->first_index, part->index_count);
    for (size_t axis = 0; axis < 3; axis++)
        part->center[axis] = (float)((own.low[axis] + own.high[axis]) / 2 - mesh->origin[axis]);
    part->greatest_alpha = mesh->attributes[MEDIA_COLOR] ? 0 : 1;
    for (size_t i = 0; mesh->attributes[MEDIA_COLOR] && i < part->index_count; i++) {
        const float *color = media_vertex(mesh, MEDIA_COLOR, mesh->indices[part->first_index + i]);
        part->greatest_alpha = LS_MAX(part->greatest_alpha, color[3]);
    }
}

// Whether rounding would move a vertex visibly: by a pixel, in a picture 256 across.
static bool floats_lose_shape(const model_builder *builder, double size) {
    for (size_t i = 0; i < 3 * builder->mesh->index_count; i++) {
        double exact = builder->positions.items[3 * (size_t)builder->mesh->indices[i / 3] + i % 3];
        if (fabs(exact - (double)(float)exact) > size / 256)
            return true;
    }
    return false;
}

// Rounds the positions to floats, which for a far model may count from its centre.
static bool place_vertices(model_builder *builder, bool may_recenter) {
    media_mesh *mesh = builder->mesh;
    box all = box_of(builder, 0, mesh->index_count);
    double size = 0, distance = 0;
    for (size_t axis = 0; axis < 3; axis++) {
        size = fmax(size, all.high[axis] - all.low[axis]);
        distance = fmax(distance, fabs(all.low[axis] + all.high[axis]) / 2);
    }
    bool recenters = size > 0 && distance > MEDIA_FAR * size &&
                     (may_recenter || floats_lose_shape(builder, size));
    for (size_t axis = 0; axis < 3; axis++) {
        mesh->origin[axis] = recenters ? (all.low[axis] + all.high[axis]) / 2 : 0;
        mesh->low[axis] = (float)(all.low[axis] - mesh->origin[axis]);
        mesh->high[axis] = (float)(all.high[axis] - mesh->origin[axis]);
    }
    for (size_t i = 0; i < mesh->parts.count; i++)
        if (mesh->parts.items[i].material.alpha_mode == MEDIA_ALPHA_BLEND)
            measure_part(builder, &mesh->parts.items[i]);
    if (!media_mesh_resize(mesh, MEDIA_POSITION, mesh->vertex_count, builder->error))
        return false;
    for (size_t i = 0; i < 3 * mesh->vertex_count; i++) // adding 0 makes -0 weld with 0
        mesh->attributes[MEDIA_POSITION][i] =
            (float)(builder->positions.items[i] - mesh->origin[i % 3]) + 0.0F;
    return true;
}

// Numbers the distinct vertices in the order of their first use.
static bool weld(media_mesh *mesh, ls_error *error) {
    struct meshopt_Stream streams[MEDIA_ATTRIBUTE_COUNT];
    size_t stream_count = 0, padded = mesh->index_count;
    for (size_t i = 0; i < MEDIA_ATTRIBUTE_COUNT; i++) {
        size_t size = media_attributes[i].components * sizeof(float);
        if (mesh->attributes[i])
            streams[stream_count++] = (struct meshopt_Stream){mesh->attributes[i], size, size};
    }
    while (padded % 3 != 0) // meshoptimizer insists on triangles
        mesh->indices[padded++] = mesh->indices[0];
    uint32_t *renumbered = malloc(mesh->vertex_count * sizeof *renumbered);
    if (!renumbered)
        return LS_FAIL_MEMORY(error);
    size_t distinct = meshopt_generateVertexRemapMulti(renumbered, mesh->indices, padded,
                                                       mesh->vertex_count, streams, stream_count);
    meshopt_remapIndexBuffer(mesh->indices, mesh->indices, padded, renumbered);
    for (size_t i = 0; i < stream_count; i++)
        meshopt_remapVertexBuffer((void *)streams[i].data, streams[i].data, mesh->vertex_count,
                                  streams[i].size, renumbered);
    mesh->vertex_count = distinct;
    free(renumbered);
    return true;
}

bool model_complete(model_builder *builder, bool may_recenter) {
    media_mesh *mesh = builder->mesh;
    if (builder->lacks_tangents) {
        free(mesh->attributes[MEDIA_TANGENT]);
        mesh->attributes[MEDIA_TANGENT] = NULL;
    }
    return join_lists(builder) && place_vertices(builder, may_recenter) &&
           (!builder->welds || weld(mesh, builder->error)) &&
           media_mesh_fill_normals(mesh, builder->groups.items, builder->error);
}

void model_builder_finish(model_builder *builder) {
    for (size_t i = 0; i < LS_COUNT(builder->lists); i++) {
        free(builder->lists[i].indices.items);
        free(builder->lists[i].parts.items);
    }
    free(builder->positions.items);
    free(builder->groups.items);
    media_triangulator_finish(&builder->triangulator);
}
