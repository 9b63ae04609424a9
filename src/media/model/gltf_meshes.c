// A glTF's primitives, in the pose that the file gives them. A vertex is morphed by the default
// weights, and then moved by its joints or, if it has none, by its node.
#include "base/srgb.h"
#include "media/model/gltf.h"

#include <stdlib.h>
#include <string.h>

typedef enum gltf_mode {
    POINTS,
    LINES,
    LINE_LOOP,
    LINE_STRIP,
    TRIANGLES,
    TRIANGLE_STRIP,
    TRIANGLE_FAN,
} gltf_mode;

// The corners of one point, line or triangle, and how far on the next one starts.
static const struct {
    size_t corners, step;
} modes[] = {{1, 1}, {2, 2}, {2, 1}, {2, 1}, {3, 3}, {3, 1}, {3, 1}};

// The primitive's own attributes, or a morph target's.
typedef struct layer {
    const gltf_accessor *attributes[MEDIA_ATTRIBUTE_COUNT];
    double weight;
} layer;

// Four of the joints that move each vertex.
typedef struct influences {
    const gltf_accessor *joints, *weights;
} influences;

typedef struct primitive_reader {
    gltf_reader *gltf;
    const gltf_placement *placement;
    const json_t *json;
    gltf_surface surface;
    size_t mode, vertex_count;
    const gltf_accessor *indices;
    LS_VECTOR(layer) layers;
    LS_VECTOR(influences) skin;
} primitive_reader;

// A transform with what follows from it.
typedef struct vertex_transform {
    gltf_transform transform;
    double normal_axes[3][3];
    bool mirrors;
} vertex_transform;

static vertex_transform with_normal_matrix(const gltf_transform *transform) {
    vertex_transform made = {*transform};
    double determinant = 0, largest = DBL_MIN;
    // The inverse transpose but for its scale, which needs no division by the determinant.
    for (size_t i = 0; i < 9; i++) {
        const double *a = transform->columns[(i / 3 + 1) % 3],
                     *b = transform->columns[(i / 3 + 2) % 3];
        double cofactor = a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3];
        made.normal_axes[i / 3][i % 3] = cofactor;
        determinant += i < 3 ? transform->columns[0][i] * cofactor : 0;
        largest = LS_MAX(largest, fabs(cofactor));
    }
    made.mirrors = determinant < 0;
    for (size_t i = 0; i < 9; i++)
        made.normal_axes[i / 3][i % 3] /= made.mirrors ? -largest : largest;
    return made;
}

static const gltf_accessor *vertex_accessor(primitive_reader *from, const json_t *attributes,
                                            const char *name, size_t fewest, size_t most) {
    const gltf_accessor *found = gltf_accessor_of(from->gltf, attributes, name, fewest, most);
    if (found && found->count != from->vertex_count)
        gltf_fail(from->gltf, attributes, "'%s' has %zu vertices, and the positions have %zu", name,
                  found->count, from->vertex_count);
    return found;
}

static const gltf_accessor *uv_accessor(primitive_reader *from, const json_t *attributes,
                                        media_map_kind map) {
    const gltf_uvs *uvs = &from->surface.uvs[map];
    char name[32];
    snprintf(name, sizeof name, "TEXCOORD_%zu", uvs->set);
    const gltf_accessor *found =
        uvs->are_wanted ? vertex_accessor(from, attributes, name, 2, 2) : NULL;
    if (!found && uvs->set > 0 && from->layers.count == 0)
        gltf_fail(from->gltf, attributes, "'%s' is missing, which its material's texture uses",
                  name);
    return found;
}

static bool add_layer(primitive_reader *from, const json_t *attributes, double weight) {
    bool is_target = from->layers.count > 0;
    layer added = {.weight = weight};
    added.attributes[MEDIA_POSITION] = vertex_accessor(from, attributes, "POSITION", 3, 3);
    added.attributes[MEDIA_NORMAL] = vertex_accessor(from, attributes, "NORMAL", 3, 3);
    added.attributes[MEDIA_COLOR] = vertex_accessor(from, attributes, "COLOR_0", 3, 4);
    added.attributes[MEDIA_TANGENT] =
        vertex_accessor(from, attributes, "TANGENT", is_target ? 3 : 4, 4);
    added.attributes[MEDIA_UV] = uv_accessor(from, attributes, MEDIA_BASE_COLOR);
    added.attributes[MEDIA_EMISSIVE_UV] = uv_accessor(from, attributes, MEDIA_EMISSIVE);
    return !from->gltf->failed &&
           (LS_PUSH(&from->layers, added) || LS_FAIL_MEMORY(from->gltf->job->error));
}

static bool add_targets(primitive_reader *from, const json_t *mesh) {
    gltf_reader *gltf = from->gltf;
    const json_t *targets = gltf_array(gltf, from->json, "targets"),
                 *weights = gltf_array(gltf, from->placement->node, "weights");
    weights = weights ? weights : gltf_array(gltf, mesh, "weights");
    for (size_t i = 0; i < LS_MIN(json_array_size(targets), json_array_size(weights)); i++) {
        const json_t *weight = json_array_get(weights, i);
        if (!json_is_real(weight))
            return GLTF_FAIL(gltf, weights, "item %zu must be a number", i);
        if (json_real_value(weight) != 0 &&
            !add_layer(from, json_array_get(targets, i), json_real_value(weight)))
            return false;
    }
    return !gltf->failed;
}

static bool add_influences(primitive_reader *from, const json_t *attributes) {
    while (from->placement->joints) {
        char joints[32], weights[32];
        snprintf(joints, sizeof joints, "JOINTS_%zu", from->skin.count);
        snprintf(weights, sizeof weights, "WEIGHTS_%zu", from->skin.count);
        influences set = {vertex_accessor(from, attributes, joints, 4, 4),
                          vertex_accessor(from, attributes, weights, 4, 4)};
        if (!set.joints != !set.weights)
            return GLTF_FAIL(from->gltf, attributes, "'%s' and '%s' go together", joints, weights);
        if (!set.joints)
            break;
        if (!LS_PUSH(&from->skin, set))
            return LS_FAIL_MEMORY(from->gltf->job->error);
    }
    return !from->gltf->failed;
}

// The weights should add up to 1, and do so only roughly if they were stored in integers. A vertex
// that has none stays where it was bound.
static bool blend_joints(const primitive_reader *from, size_t vertex, vertex_transform *result) {
    gltf_transform sum = {0};
    double total = 0;
    for (size_t set = 0; set < from->skin.count; set++) {
        double joints[4], weights[4];
        gltf_read(from->skin.items[set].joints, vertex, joints);
        gltf_read(from->skin.items[set].weights, vertex, weights);
        for (size_t k = 0; k < 4; k++) {
            if (weights[k] == 0)
                continue;
            if (!(joints[k] >= 0 && joints[k] < (double)from->placement->joint_count))
                return GLTF_FAIL(from->gltf, from->json,
                                 "the joint %.0f of vertex %zu is out of range: the skin has %zu",
                                 joints[k], vertex, from->placement->joint_count);
            const gltf_transform *joint = &from->placement->joints[(size_t)joints[k]];
            for (size_t i = 0; i < 12; i++)
                sum.columns[i / 3][i % 3] += weights[k] * joint->columns[i / 3][i % 3];
            total += weights[k];
        }
    }
    for (size_t i = 0; i < 12; i++)
        sum.columns[i / 3][i % 3] = total != 0 ? sum.columns[i / 3][i % 3] / total : i % 4 == 0;
    *result = with_normal_matrix(&sum);
    return true;
}

// Leaves alone the numbers that the primitive itself has not got.
static void morph(const primitive_reader *from, media_attribute attribute, size_t vertex,
                  double value[4]) {
    const gltf_accessor *own = from->layers.items[0].attributes[attribute];
    if (!own)
        return;
    gltf_read(own, vertex, value);
    for (size_t i = 1; i < from->layers.count; i++) {
        const layer *target = &from->layers.items[i];
        double change[4] = {0};
        if (target->attributes[attribute])
            gltf_read(target->attributes[attribute], vertex, change);
        for (size_t k = 0; k < own->width; k++)
            value[k] += target->weight * change[k];
    }
}

static float encode_srgb(double linear) {
    return linear >= 1 ? 1 : (float)ls_srgb_encode(linear);
}

static void transform_uv(const gltf_uvs *by, const double *uv, float result[2]) {
    for (size_t row = 0; row < 2; row++)
        result[row] = (float)(by->transform[row][0] * uv[0] + by->transform[row][1] * uv[1] +
                              by->transform[row][2]);
}

static bool add_vertex(const primitive_reader *from, const vertex_transform *by, size_t index) {
    double values[MEDIA_ATTRIBUTE_COUNT][4] = {[MEDIA_COLOR] = {1, 1, 1, 1}};
    for (media_attribute attribute = 0; attribute < MEDIA_ATTRIBUTE_COUNT; attribute++)
        morph(from, attribute, index, values[attribute]);
    const double *position = values[MEDIA_POSITION], *normal = values[MEDIA_NORMAL],
                 *color = values[MEDIA_COLOR], *tangent = values[MEDIA_TANGENT];
    const gltf_surface *surface = &from->surface;
    bool is_opaque = surface->material.alpha_mode == MEDIA_ALPHA_OPAQUE;
    model_vertex vertex = {.color[3] = is_opaque ? 1 : (float)(color[3] * surface->color[3])};
    for (size_t row = 0; row < 3; row++) {
        vertex.position[row] = by->transform.columns[3][row];
        for (size_t k = 0; k < 3; k++) {
            vertex.position[row] += by->transform.columns[k][row] * position[k];
            vertex.normal[row] += (float)(by->normal_axes[k][row] * normal[k]);
            vertex.tangent[row] += (float)(by->transform.columns[k][row] * tangent[k]);
        }
        vertex.color[row] = encode_srgb(color[row] * surface->color[row]);
    }
    transform_uv(&surface->uvs[MEDIA_BASE_COLOR], values[MEDIA_UV], vertex.uv);
    transform_uv(&surface->uvs[MEDIA_EMISSIVE], values[MEDIA_EMISSIVE_UV], vertex.emissive_uv);
    if (tangent[3] != 0 && from->layers.items[0].attributes[MEDIA_NORMAL])
        vertex.tangent[3] = (tangent[3] < 0) != by->mirrors ? -1 : 1;
    if (!model_is_finite(vertex.position))
        return GLTF_FAIL(from->gltf, from->json,
                         "the position of vertex %zu is infinite or not a number", index);
    return model_add_vertex(&from->gltf->job->builder, &vertex);
}

// Where the corner of the nth point, line or triangle is in a list of `count`.
static size_t place_of(size_t mode, size_t nth, size_t corner, size_t count) {
    switch (mode) {
    case LINE_LOOP: return (nth + corner) % count;
    case TRIANGLE_STRIP: return nth + (nth % 2 && corner ? 3 - corner : corner);
    case TRIANGLE_FAN: return corner == 2 ? 0 : nth + corner + 1;
    default: return nth * modes[mode].step + corner;
    }
}

static bool add_faces(const primitive_reader *from, uint32_t first_vertex, bool mirrors) {
    size_t count = from->indices ? from->indices->count : from->vertex_count,
           corners = modes[from->mode].corners, step = modes[from->mode].step;
    if (count < corners || count % step != 0)
        return GLTF_FAIL(from->gltf, from->json,
                         "its %zu corner(s) make no whole number of lines or faces", count);
    size_t faces = from->mode == LINE_LOOP ? count : (count - corners) / step + 1;
    for (size_t nth = 0; nth < faces; nth++) {
        uint32_t vertices[3];
        for (size_t k = 0; k < corners; k++) {
            size_t place = place_of(from->mode, nth, k, count);
            double index = (double)place;
            if (from->indices)
                gltf_read(from->indices, place, &index);
            if (!(index >= 0 && index < (double)from->vertex_count))
                return GLTF_FAIL(from->gltf, from->json,
                                 "the index %.0f is out of range: there are %zu vertices, counted "
                                 "from 0",
                                 index, from->vertex_count);
            // A mirror would turn the faces inward.
            vertices[mirrors && corners == 3 && k ? 3 - k : k] = first_vertex + (uint32_t)index;
        }
        if (!model_add_primitive(&from->gltf->job->builder, vertices, corners))
            return false;
    }
    return true;
}

static bool add_instance(const primitive_reader *from, const gltf_transform *transform) {
    model_builder *builder = &from->gltf->job->builder;
    uint32_t first_vertex = model_next_vertex(builder);
    vertex_transform by = with_normal_matrix(transform);
    size_t mirrored = 0;
    for (size_t i = 0; i < from->vertex_count; i++) {
        if ((from->skin.count && !blend_joints(from, i, &by)) || !add_vertex(from, &by, i))
            return false;
        mirrored += by.mirrors;
    }
    model_use_material(builder, &from->surface.material);
    return add_faces(from, first_vertex, 2 * mirrored > from->vertex_count);
}

static bool add_primitive(primitive_reader *from, const json_t *mesh) {
    gltf_reader *gltf = from->gltf;
    const json_t *attributes = gltf_object(gltf, from->json, "attributes");
    if (!gltf_decompress(gltf, from->json))
        return false;
    const gltf_accessor *positions = gltf_accessor_of(gltf, attributes, "POSITION", 3, 3);
    if (!positions) // glTF asks that such a primitive be skipped
        return !gltf->failed;
    from->vertex_count = positions->count;
    from->indices = gltf_accessor_of(gltf, from->json, "indices", 1, 1);
    if (from->indices && (from->indices->component == GLTF_FLOAT || from->indices->is_normalized))
        return GLTF_FAIL(gltf, from->json, "'indices' must be integers");
    from->mode = gltf_integer(gltf, from->json, "mode", TRIANGLES);
    if (from->mode >= LS_COUNT(modes))
        return GLTF_FAIL(gltf, from->json, "'mode' cannot be %zu", from->mode);
    if (gltf_extension(gltf, from->json, GLTF_DRACO)) // it decodes strips to triangles too
        from->mode = TRIANGLES;
    if (!gltf_read_surface(gltf, from->json, &from->surface) || !add_layer(from, attributes, 1) ||
        !add_targets(from, mesh) || !add_influences(from, attributes))
        return false;
    from->surface.material.is_unlit |=
        from->mode < TRIANGLES && !from->layers.items[0].attributes[MEDIA_NORMAL];
    for (size_t i = 0; i < from->placement->instance_count; i++)
        if (!add_instance(from, &from->placement->instances[i]))
            return false;
    return true;
}

bool gltf_add_mesh(gltf_reader *gltf, const json_t *mesh, const gltf_placement *placement) {
    const json_t *primitives = gltf_array(gltf, mesh, "primitives");
    bool added = gltf_require(gltf, mesh, "primitives");
    for (size_t i = 0; added && i < json_array_size(primitives); i++) {
        primitive_reader from = {gltf, placement, json_array_get(primitives, i)};
        added = json_is_object(from.json)
                    ? add_primitive(&from, mesh)
                    : GLTF_FAIL(gltf, primitives, "item %zu must be an object", i);
        free(from.layers.items);
        free(from.skin.items);
    }
    return added;
}
