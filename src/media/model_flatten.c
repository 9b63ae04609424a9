// Turns assimp's tree of nodes into one list of vertices: every mesh is copied once for each node
// that shows it, with the node's transform and the material's colour applied.
#include "media/mesh_build.h"
#include "media/model.h"
#include "media/polygon.h"

#include <meshoptimizer.h>
#include <stdlib.h>
#include <string.h>

typedef struct instance {
    const struct aiMesh *source;
    const model_material *material;
    vec3 axes[3], origin;
    vec3 normal_axes[3];
    bool mirrors;
    bool has_alpha; // in its vertices' colours
    float full_color;
} instance;

typedef struct flattener {
    model_job *job;
    const struct aiScene *scene;
    media_mesh *mesh;
    model_material *materials;
    LS_VECTOR(instance) instances;
    unsigned corners; // of the faces that are kept: 3, 2 or 1
    size_t dropped;   // faces with fewer
    media_cutter cutter;
} flattener;

static instance make_instance(const flattener *flat, const struct aiMesh *source, mat4 transform) {
    instance made = {source, &flat->materials[source->mMaterialIndex]};
    for (size_t i = 0; i < 3; i++)
        glm_vec3(transform[i], made.axes[i]);
    glm_vec3(transform[3], made.origin);
    // The inverse transpose but for its scale, which needs no division.
    for (size_t i = 0; i < 3; i++)
        glm_vec3_cross(made.axes[(i + 1) % 3], made.axes[(i + 2) % 3], made.normal_axes[i]);
    made.mirrors = glm_vec3_dot(made.axes[0], made.normal_axes[0]) < 0;
    if (made.mirrors)
        glm_mat3_scale(made.normal_axes, -1);
    return made;
}

static bool collect_instances(flattener *flat, const struct aiNode *node, mat4 parent) {
    mat4 transform;
    memcpy(transform, &node->mTransformation, sizeof transform);
    glm_mat4_transpose(transform); // assimp stores rows
    glm_mat4_mul(parent, transform, transform);
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        const struct aiMesh *source = flat->scene->mMeshes[node->mMeshes[i]];
        if (source->mNumVertices > 0 &&
            !LS_PUSH(&flat->instances, make_instance(flat, source, transform)))
            return LS_FAIL_MEMORY(flat->job->error);
    }
    for (unsigned i = 0; i < node->mNumChildren; i++)
        if (!collect_instances(flat, node->mChildren[i], transform))
            return false;
    return true;
}

static unsigned most_corners(const struct aiMesh *source) {
    if (source->mNumFaces > 0 &&
        source->mPrimitiveTypes & (aiPrimitiveType_TRIANGLE | aiPrimitiveType_POLYGON))
        return 3;
    return source->mNumFaces > 0 && source->mPrimitiveTypes & aiPrimitiveType_LINE ? 2 : 1;
}

// Once its polygons are cut into triangles. Without faces, each vertex is a point.
static size_t count_faces(const struct aiMesh *source) {
    size_t count = source->mNumFaces ? source->mNumFaces : source->mNumVertices;
    for (size_t f = 0; source->mPrimitiveTypes & aiPrimitiveType_POLYGON && f < source->mNumFaces;
         f++)
        count += LS_MAX(source->mFaces[f].mNumIndices, 3) - 3;
    return count;
}

static bool allocate(flattener *flat) {
    bool wanted[MEDIA_ATTRIBUTE_COUNT] = {[MEDIA_POSITION] = 1, [MEDIA_NORMAL] = 1};
    size_t vertices = 0, faces = 0, with_tangents = 0;
    for (size_t i = 0; i < flat->instances.count; i++) {
        const struct aiMesh *source = flat->instances.items[i].source;
        const model_material *material = flat->instances.items[i].material;
        vertices += source->mNumVertices;
        faces += count_faces(source);
        flat->corners = LS_MAX(flat->corners, most_corners(source));
        with_tangents += source->mTangents && source->mNormals;
        wanted[MEDIA_UV] |= source->mTextureCoords[material->uv_set] != NULL;
        for (size_t c = 0; c < 4; c++)
            wanted[MEDIA_COLOR] |= source->mColors[0] || material->color[c] != 1;
    }
    wanted[MEDIA_TANGENT] = with_tangents == flat->instances.count;

    const model_job *job = flat->job;
    if (faces == 0 || flat->corners == 0)
        return LS_FAIL_IN(job->error, job->path, "this model has nothing to draw");
    if (LS_MAX(vertices, faces * flat->corners) > MEDIA_MAX_MODEL_CORNERS)
        return LS_FAIL_IN(job->error, job->path,
                          "this model has more than the limit of %d vertices or indices",
                          MEDIA_MAX_MODEL_CORNERS);
    for (media_attribute attribute = 0; attribute < MEDIA_ATTRIBUTE_COUNT; attribute++)
        if (wanted[attribute] && !media_mesh_resize(flat->mesh, attribute, vertices, job->error))
            return false;
    flat->mesh->indices = malloc(faces * flat->corners * sizeof(uint32_t));
    return flat->mesh->indices || LS_FAIL_MEMORY(job->error);
}

static void turn(vec3 axes[3], const struct aiVector3D *vectors, size_t index, vec3 turned) {
    struct aiVector3D vector = vectors ? vectors[index] : (struct aiVector3D){0};
    glm_mat3_mulv(axes, (vec3){vector.x, vector.y, vector.z}, turned);
}

static float encode_srgb(float linear) {
    return linear <= 0.0031308F ? 12.92F * linear : 1.055F * powf(linear, 1 / 2.4F) - 0.055F;
}

// assimp gives an alpha of 0 to a glTF's colours that have none, and some OBJs count to 255.
static void survey_colors(instance *from, bool linear) {
    const struct aiColor4D *colors = from->source->mColors[0];
    float brightest = 0;
    for (size_t i = 0; colors && i < from->source->mNumVertices; i++) {
        from->has_alpha |= colors[i].a != 0;
        brightest = glm_max(brightest, glm_vec3_max((vec3){colors[i].r, colors[i].g, colors[i].b}));
    }
    from->full_color = brightest > 2 && !linear ? 255 : 1;
}

static void mix_color(const instance *from, size_t index, bool linear, float *color) {
    const struct aiColor4D *colors = from->source->mColors[0];
    struct aiColor4D own = colors ? colors[index] : (struct aiColor4D){1, 1, 1, 1};
    float channels[4] = {own.r, own.g, own.b, from->has_alpha ? own.a : 1};
    glm_vec3_divs(channels, from->full_color, channels);
    for (size_t c = 0; c < 4; c++) {
        color[c] = (isfinite(channels[c]) ? channels[c] : 1) * from->material->color[c];
        if (linear && c < 3 && color[c] != 1)
            color[c] = encode_srgb(color[c]);
    }
}

static void turn_tangent(instance *from, size_t index, float *normal, float *tangent) {
    vec3 up, expected_up;
    turn(from->axes, from->source->mTangents, index, tangent);
    turn(from->axes, from->source->mBitangents, index, up);
    media_normalize(tangent);
    glm_vec3_cross(normal, tangent, expected_up);
    tangent[3] = glm_vec3_dot(up, expected_up) < 0 ? -1 : 1;
}

static bool add_vertex(flattener *flat, instance *from, size_t index) {
    media_mesh *mesh = flat->mesh;
    size_t vertex = mesh->vertex_count++;
    float *position = media_vertex(mesh, MEDIA_POSITION, vertex);
    float *normal = media_vertex(mesh, MEDIA_NORMAL, vertex);
    turn(from->axes, from->source->mVertices, index, position);
    glm_vec3_add(position, from->origin, position);
    turn(from->normal_axes, from->source->mNormals, index, normal);
    media_normalize(normal);
    if (mesh->attributes[MEDIA_UV]) {
        const struct aiVector3D *uvs = from->source->mTextureCoords[from->material->uv_set];
        bool known = uvs && isfinite(uvs[index].x + uvs[index].y);
        float *uv = media_vertex(mesh, MEDIA_UV, vertex);
        uv[0] = known ? uvs[index].x : 0;
        uv[1] = known ? 1 - uvs[index].y : 0; // assimp's v runs upward
    }
    if (mesh->attributes[MEDIA_COLOR])
        mix_color(from, index, flat->job->format->linear_colors,
                  media_vertex(mesh, MEDIA_COLOR, vertex));
    if (mesh->attributes[MEDIA_TANGENT])
        turn_tangent(from, index, normal, media_vertex(mesh, MEDIA_TANGENT, vertex));
    return glm_vec3_isvalid(position) ||
           LS_FAIL_IN(flat->job->error, flat->job->path,
                      "the position of a vertex is infinite or not a number");
}

// Numbers the distinct vertices in the order of their first appearance.
static void weld(const struct aiMesh *source, uint32_t *renumbered) {
    struct meshopt_Stream streams[4];
    const void *vectors[] = {source->mVertices, source->mNormals, source->mTextureCoords[0]};
    size_t count = 0, size = sizeof(struct aiVector3D);
    for (size_t i = 0; i < LS_COUNT(vectors); i++)
        if (vectors[i])
            streams[count++] = (struct meshopt_Stream){vectors[i], size, size};
    size = sizeof(struct aiColor4D);
    if (source->mColors[0])
        streams[count++] = (struct meshopt_Stream){source->mColors[0], size, size};
    size_t whole = source->mNumVertices - source->mNumVertices % 3; // it insists on triangles
    size_t distinct =
        meshopt_generateVertexRemapMulti(renumbered, NULL, whole, whole, streams, count);
    for (size_t i = whole; i < source->mNumVertices; i++)
        renumbered[i] = (uint32_t)distinct++;
}

static bool add_vertices(flattener *flat, instance *from, const uint32_t *renumbered) {
    const struct aiMesh *source = from->source;
    survey_colors(from, flat->job->format->linear_colors);
    for (size_t i = 0, added = 0; i < source->mNumVertices; i++) {
        if (renumbered && renumbered[i] != added)
            continue;
        if (!add_vertex(flat, from, i))
            return false;
        added++;
    }
    return true;
}

// With the source's own indices.
static bool add_faces(flattener *flat, const struct aiMesh *source) {
    media_mesh *mesh = flat->mesh;
    unsigned count = source->mNumFaces ? source->mNumFaces : source->mNumVertices;
    for (unsigned f = 0; f < count; f++) {
        struct aiFace face = source->mNumFaces ? source->mFaces[f] : (struct aiFace){1, &f};
        if (face.mNumIndices < flat->corners) {
            flat->dropped++;
        } else if (face.mNumIndices == flat->corners) {
            for (unsigned k = 0; k < face.mNumIndices; k++)
                mesh->indices[mesh->index_count++] = face.mIndices[k];
        } else if (media_cut_polygon(&flat->cutter, (const float *)source->mVertices, face.mIndices,
                                     face.mNumIndices, mesh->indices + mesh->index_count,
                                     flat->job->error)) {
            mesh->index_count += 3 * (size_t)(face.mNumIndices - 2);
        } else {
            ls_error_locate(flat->job->error, (ls_place){flat->job->path});
            return false;
        }
    }
    return true;
}

// Makes the indices from `first` on point at the vertices that are about to be added.
static void renumber(media_mesh *mesh, size_t first, const uint32_t *renumbered) {
    uint32_t base = (uint32_t)mesh->vertex_count;
    for (size_t i = first; i < mesh->index_count; i++)
        mesh->indices[i] = base + (renumbered ? renumbered[mesh->indices[i]] : mesh->indices[i]);
}

static void reverse_winding(media_mesh *mesh, size_t first) {
    for (size_t i = first; i < mesh->index_count; i += 3) {
        uint32_t second = mesh->indices[i + 1];
        mesh->indices[i + 1] = mesh->indices[i + 2];
        mesh->indices[i + 2] = second;
    }
}

static bool extend_parts(media_mesh *mesh, size_t first_index, int texture) {
    uint32_t count = (uint32_t)(mesh->index_count - first_index);
    media_part *last = mesh->parts.count ? &mesh->parts.items[mesh->parts.count - 1] : NULL;
    if (last && last->texture == texture)
        last->index_count += count;
    else if (count > 0)
        return LS_PUSH(&mesh->parts, (media_part){(uint32_t)first_index, count, texture});
    return true;
}

static bool add_instance(flattener *flat, instance *from) {
    media_mesh *mesh = flat->mesh;
    size_t first_index = mesh->index_count;
    if (!add_faces(flat, from->source))
        return false;
    if (from->mirrors && flat->corners == 3) // a mirror would turn the faces inward
        reverse_winding(mesh, first_index);

    uint32_t *renumbered = NULL;
    if (flat->job->format->needs_welding && from->source->mNumFaces > 0) {
        renumbered = malloc(from->source->mNumVertices * sizeof *renumbered);
        if (!renumbered)
            return LS_FAIL_MEMORY(flat->job->error);
        weld(from->source, renumbered);
    }
    renumber(mesh, first_index, renumbered);
    bool added = add_vertices(flat, from, renumbered);
    free(renumbered);
    return added && (extend_parts(mesh, first_index, from->material->texture) ||
                     LS_FAIL_MEMORY(flat->job->error));
}

static bool add_instances(flattener *flat) {
    static const ls_topology by_corners[] = {
        [1] = LS_TOPOLOGY_POINTS, [2] = LS_TOPOLOGY_LINES, [3] = LS_TOPOLOGY_TRIANGLES};
    const model_job *job = flat->job;
    flat->mesh->topology = by_corners[flat->corners];
    for (size_t i = 0; i < flat->instances.count; i++)
        if (!add_instance(flat, &flat->instances.items[i]))
            return false;
    if (flat->dropped > 0)
        ls_warn(job->warnings, (ls_place){job->path},
                "%zu %s left out, since a mesh has one topology", flat->dropped,
                flat->corners == 3 ? "lines or points are" : "points are");
    return flat->mesh->index_count > 0 ||
           LS_FAIL_IN(job->error, job->path, "this model has nothing to draw");
}

bool model_flatten(model_job *job, const struct aiScene *scene, media_mesh *mesh) {
    flattener flat = {job, scene, mesh, model_read_materials(job, scene, mesh)};
    bool done =
        flat.materials &&
        (!scene->mRootNode || collect_instances(&flat, scene->mRootNode, GLM_MAT4_IDENTITY)) &&
        allocate(&flat) && add_instances(&flat);
    free(flat.instances.items);
    free(flat.materials);
    media_cutter_finish(&flat.cutter);
    return done;
}
