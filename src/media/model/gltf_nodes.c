// A glTF's scene: where each node lies, and so where its mesh's instances and its skin's joints do.
#include "media/model/gltf.h"

#include <string.h>

typedef struct node_state {
    const json_t *parent;
    size_t parent_number;
    bool is_root, is_placed;
    gltf_transform world;
} node_state;

typedef struct scene_reader {
    gltf_reader *gltf;
    const json_t *all_nodes;
    node_state *nodes;
    gltf_transform **joints; // by skin, once worked out
    double *corners;         // by mesh, likewise
    double total_corners;
} scene_reader;

static const gltf_transform identity = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

static gltf_transform multiply(const gltf_transform *outer, const gltf_transform *inner) {
    gltf_transform product = {0};
    memcpy(product.columns[3], outer->columns[3], sizeof product.columns[3]);
    for (size_t column = 0; column < 4; column++)
        for (size_t k = 0; k < 3; k++)
            for (size_t row = 0; row < 3; row++)
                product.columns[column][row] += outer->columns[k][row] * inner->columns[column][k];
    return product;
}

static gltf_transform transform_of_matrix(const double matrix[16]) {
    gltf_transform transform;
    for (size_t column = 0; column < 4; column++)
        memcpy(transform.columns[column], matrix + 4 * column, sizeof transform.columns[column]);
    return transform;
}

typedef struct pose {
    double translation[3], rotation[4], scale[3];
} pose;

static const pose rest = {.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};

// Dividing by the quaternion's length forgives the rounding of one that was stored in integers.
static gltf_transform transform_of_pose(const pose *from) {
    double x = from->rotation[0], y = from->rotation[1], z = from->rotation[2],
           w = from->rotation[3], norm = x * x + y * y + z * z + w * w, s = norm > 0 ? 2 / norm : 0;
    gltf_transform transform = {{
        {1 - s * (y * y + z * z), s * (x * y + w * z), s * (x * z - w * y)},
        {s * (x * y - w * z), 1 - s * (x * x + z * z), s * (y * z + w * x)},
        {s * (x * z + w * y), s * (y * z - w * x), 1 - s * (x * x + y * y)},
    }};
    for (size_t i = 0; i < 3; i++) {
        transform.columns[3][i] = from->translation[i];
        for (size_t row = 0; row < 3; row++)
            transform.columns[i][row] *= from->scale[i];
    }
    return transform;
}

static gltf_transform local_transform(gltf_reader *gltf, const json_t *node) {
    double matrix[16] = {0};
    pose own = rest;
    gltf_numbers(gltf, node, "matrix", 16, matrix);
    gltf_numbers(gltf, node, "translation", 3, own.translation);
    gltf_numbers(gltf, node, "rotation", 4, own.rotation);
    gltf_numbers(gltf, node, "scale", 3, own.scale);
    return gltf_array(gltf, node, "matrix") ? transform_of_matrix(matrix) : transform_of_pose(&own);
}

// The node must be known to lie at a finite depth.
static const gltf_transform *world_transform(scene_reader *scene, size_t number) {
    node_state *node = &scene->nodes[number];
    if (!node->is_placed) {
        gltf_transform local =
            local_transform(scene->gltf, json_array_get(scene->all_nodes, number));
        node->world = multiply(
            node->parent ? world_transform(scene, node->parent_number) : &identity, &local);
        node->is_placed = true;
    }
    return &node->world;
}

// `owner` is a node, or else the scene.
static bool link_children(scene_reader *scene, const json_t *owner, size_t owner_number,
                          bool is_scene) {
    gltf_reader *gltf = scene->gltf;
    const json_t *children = gltf_array(gltf, owner, is_scene ? "nodes" : "children");
    for (size_t i = 0, child = 0; i < json_array_size(children); i++) {
        if (!gltf_item(gltf, children, json_array_get(children, i), "nodes", &child))
            return GLTF_FAIL(gltf, children, "item %zu must be an index", i);
        if (scene->nodes[child].parent || scene->nodes[child].is_root)
            return GLTF_FAIL(gltf, owner,
                             "node %zu has two places in the scene, which glTF forbids", child);
        scene->nodes[child] = (node_state){is_scene ? NULL : owner, owner_number, is_scene};
    }
    return !gltf->failed;
}

static bool find_parents(scene_reader *scene, const json_t *shown) {
    size_t count = json_array_size(scene->all_nodes);
    bool ok = link_children(scene, shown, 0, true);
    for (size_t i = 0; ok && i < count; i++)
        ok = link_children(scene, json_array_get(scene->all_nodes, i), i, false);
    for (size_t i = 0; ok && i < count; i++)
        for (size_t at = i, depth = 1; scene->nodes[at].parent; at = scene->nodes[at].parent_number)
            if (++depth > GLTF_MAX_NODE_DEPTH)
                return GLTF_FAIL(scene->gltf, json_array_get(scene->all_nodes, i),
                                 "it lies inside itself, or deeper than the limit of %d levels",
                                 GLTF_MAX_NODE_DEPTH);
    return ok;
}

static bool find_joints(scene_reader *scene, gltf_placement *placement) {
    gltf_reader *gltf = scene->gltf;
    size_t number = 0;
    const json_t *skin = gltf_follow(gltf, placement->node, "skin", "skins", &number),
                 *nodes = gltf_array(gltf, skin, "joints");
    if (!skin)
        return !gltf->failed;
    placement->joint_count = json_array_size(nodes);
    placement->joints = scene->joints[number];
    if (placement->joints)
        return true;
    const gltf_accessor *unbind = gltf_accessor_of(gltf, skin, "inverseBindMatrices", 16, 16);
    if (unbind && (unbind->count < placement->joint_count || unbind->component != GLTF_FLOAT))
        return GLTF_FAIL(gltf, skin, "'inverseBindMatrices' needs floats for each of %zu joints",
                         placement->joint_count);
    gltf_transform *joints = gltf_alloc(gltf, placement->joint_count, sizeof *joints);
    for (size_t i = 0, node = 0; joints && i < placement->joint_count; i++) {
        if (!gltf_item(gltf, nodes, json_array_get(nodes, i), "nodes", &node))
            return GLTF_FAIL(gltf, nodes, "item %zu must be an index", i);
        double matrix[16] = {[0] = 1, [5] = 1, [10] = 1};
        if (unbind)
            gltf_read(unbind, i, matrix);
        gltf_transform to_joint = transform_of_matrix(matrix);
        joints[i] = multiply(world_transform(scene, node), &to_joint);
    }
    placement->joints = scene->joints[number] = joints;
    return !gltf->failed;
}

static const json_t *instance_attributes(gltf_reader *gltf, const json_t *node) {
    return gltf_object(gltf, gltf_extension(gltf, node, "EXT_mesh_gpu_instancing"), "attributes");
}

// As an accessor declares it, before its data is looked at.
static size_t declared_count(gltf_reader *gltf, const json_t *object, const char *key) {
    return gltf_integer(gltf, gltf_follow(gltf, object, key, "accessors", NULL), "count", 0);
}

static size_t count_instances(gltf_reader *gltf, const json_t *node) {
    const json_t *attributes = instance_attributes(gltf, node);
    const char *first = json_object_iter_key(json_object_iter((json_t *)attributes));
    return first ? declared_count(gltf, attributes, first) : 1;
}

static bool find_instances(scene_reader *scene, size_t number, gltf_placement *placement) {
    gltf_reader *gltf = scene->gltf;
    const json_t *attributes = instance_attributes(gltf, placement->node);
    const gltf_accessor *sources[] = {gltf_accessor_of(gltf, attributes, "TRANSLATION", 3, 3),
                                      gltf_accessor_of(gltf, attributes, "ROTATION", 4, 4),
                                      gltf_accessor_of(gltf, attributes, "SCALE", 3, 3)};
    placement->instance_count = count_instances(gltf, placement->node);
    for (size_t k = 0; k < LS_COUNT(sources); k++)
        if (sources[k] && sources[k]->count != placement->instance_count)
            return GLTF_FAIL(gltf, attributes, "they differ in their number of instances");
    gltf_transform *instances = gltf_alloc(gltf, placement->instance_count, sizeof *instances);
    for (size_t i = 0; instances && i < placement->instance_count; i++) {
        pose own = rest;
        double *targets[] = {own.translation, own.rotation, own.scale};
        for (size_t k = 0; k < LS_COUNT(sources); k++)
            if (sources[k])
                gltf_read(sources[k], i, targets[k]);
        gltf_transform local = transform_of_pose(&own);
        instances[i] = multiply(world_transform(scene, number), &local);
    }
    placement->instances = instances;
    return !gltf->failed;
}

// So that a small file which claims too much is refused before any work is done for it.
static bool count_node(scene_reader *scene, const json_t *node, size_t number) {
    (void)number;
    gltf_reader *gltf = scene->gltf;
    size_t index = 0;
    const json_t *mesh = gltf_follow(gltf, node, "mesh", "meshes", &index),
                 *primitives = gltf_array(gltf, mesh, "primitives");
    if (!mesh)
        return true;
    double *corners = &scene->corners[index];
    for (size_t i = *corners == 0 ? json_array_size(primitives) : 0; i-- > 0;) {
        const json_t *primitive = json_array_get(primitives, i);
        size_t indices = declared_count(gltf, primitive, "indices"),
               vertices =
                   declared_count(gltf, gltf_object(gltf, primitive, "attributes"), "POSITION");
        *corners += (double)LS_MAX(LS_MAX(indices, vertices), 1);
    }
    scene->total_corners += LS_MAX(*corners, 1) * (double)count_instances(gltf, node);
    return true;
}

static bool add_node(scene_reader *scene, const json_t *node, size_t number) {
    const json_t *mesh = gltf_follow(scene->gltf, node, "mesh", "meshes", NULL);
    gltf_placement placement = {node};
    return !mesh || (find_instances(scene, number, &placement) && find_joints(scene, &placement) &&
                     gltf_add_mesh(scene->gltf, mesh, &placement));
}

typedef bool node_visitor(scene_reader *scene, const json_t *node, size_t number);

static bool walk(scene_reader *scene, const json_t *children, node_visitor *visit) {
    gltf_reader *gltf = scene->gltf;
    for (size_t i = 0, number = 0; !gltf->failed && i < json_array_size(children); i++) {
        const json_t *node =
            gltf_item(gltf, children, json_array_get(children, i), "nodes", &number);
        if (gltf_flag(gltf, gltf_extension(gltf, node, "KHR_node_visibility"), "visible", true) &&
            !(visit(scene, node, number) && walk(scene, json_object_get(node, "children"), visit)))
            return false;
    }
    return !gltf->failed;
}

bool gltf_add_scene(gltf_reader *gltf) {
    const json_t *root = gltf->root, *shown = gltf_follow(gltf, root, "scene", "scenes", NULL);
    shown = shown ? shown : json_array_get(gltf_array(gltf, root, "scenes"), 0);
    if (!shown)
        return GLTF_FAIL(gltf, root, "this model has no scene, and so nothing to draw");
    scene_reader scene = {
        gltf,
        gltf_array(gltf, root, "nodes"),
        gltf_entry_for_each(gltf, "nodes", sizeof *scene.nodes),
        gltf_entry_for_each(gltf, "skins", sizeof *scene.joints),
        gltf_entry_for_each(gltf, "meshes", sizeof *scene.corners),
    };
    const json_t *roots = json_object_get(shown, "nodes");
    return !gltf->failed && find_parents(&scene, shown) && walk(&scene, roots, count_node) &&
           model_check_size(&gltf->job->builder, scene.total_corners) &&
           walk(&scene, roots, add_node);
}
