// What a draw pass feeds to input assembly: meshes, objects, instances and the topology.
#include "lab/read/reader.h"

#include <string.h>

static bool read_attribute(lab_reader *reader, const lab_node *key, const lab_node *node,
                           lab_attribute *attribute) {
    attribute->name = lab_name_of(key);
    if (node->kind != LAB_MAP)
        return lab_read_value(reader, node, &attribute->value);
    return lab_check_map(reader, node, "an attribute", "buffer field") &&
           lab_read_name(reader, lab_get(node, "buffer"), &attribute->buffer) &&
           lab_read_name(reader, lab_get(node, "field"), &attribute->field) &&
           (attribute->buffer.text ||
            LS_FAIL_AT(reader->error, node->place, "'%s' needs a 'buffer', or a list", key->text));
}

static bool read_written_mesh(lab_reader *reader, const lab_node *node, lab_mesh *mesh) {
    for (size_t i = 0; i < node->items.count; i++) {
        const lab_node *key = node->keys.items[i], *value = node->items.items[i];
        if (value->kind == LAB_TEXT) // most likely a misspelt `shape`
            return lab_check_map(reader, node, "a generated mesh", "shape detail") &&
                   LS_FAIL_AT(reader->error, node->place, "a generated mesh needs a 'shape'");
        bool is_indices = strcmp(key->text, "indices") == 0;
        if (!read_attribute(reader, key, value,
                            is_indices ? &mesh->indices
                                       : LS_XAPPEND(reader->arena, &mesh->attributes)))
            return false;
    }
    return node->items.count || LS_FAIL_AT(reader->error, node->place, "this mesh is empty");
}

static bool read_mesh(lab_reader *reader, const lab_node *node, const lab_mesh **result) {
    lab_mesh *mesh = LS_XNEW(reader->arena, lab_mesh);
    *result = mesh;
    mesh->place = node->place;
    for (size_t i = 0; i < MEDIA_SHAPE_COUNT; i++)
        if (strcmp(node->text, media_shape_names[i]) == 0)
            return LS_FAIL_AT(reader->error, node->place, "a generated mesh is written {shape: %s}",
                              node->text);
    if (node->kind != LAB_MAP)
        return lab_read_path(reader, node, &mesh->path);
    mesh->has_shape = lab_get(node, "shape");
    if (!mesh->has_shape)
        return read_written_mesh(reader, node, mesh);
    return lab_check_map(reader, node, "a generated mesh", "shape detail") &&
           lab_read_listed_word(reader, lab_get(node, "shape"), media_shape_names,
                                MEDIA_SHAPE_COUNT, &mesh->shape) &&
           lab_read_value(reader, lab_get(node, "detail"), &mesh->detail);
}

static bool read_objects(lab_reader *reader, const lab_node *list, lab_draw *draw) {
    const lab_node *previous_mesh = NULL;
    if (!lab_check_list(reader, list, "'objects'"))
        return false;
    for (size_t i = 0; i < list->items.count; i++) {
        const lab_node *node = list->items.items[i], *mesh = lab_get(node, "mesh");
        lab_object *object = LS_XAPPEND(reader->arena, &draw->objects);
        if (!lab_check_map(reader, node, "an object", "mesh translate rotate scale set"))
            return false;
        if (!mesh)
            return LS_FAIL_AT(reader->error, node->place, "an object needs a 'mesh'");
        if (mesh == previous_mesh) // by an alias
            object->mesh = object[-1].mesh;
        else if (!read_mesh(reader, mesh, &object->mesh))
            return false;
        previous_mesh = mesh;
        if (!lab_read_value(reader, lab_get(node, "translate"), &object->translate) ||
            !lab_read_value(reader, lab_get(node, "rotate"), &object->rotate) ||
            !lab_read_value(reader, lab_get(node, "scale"), &object->scale) ||
            !lab_read_settings(reader, lab_get(node, "set"), &object->settings))
            return false;
    }
    return true;
}

static bool read_counts(lab_reader *reader, const lab_node *pass, lab_draw *draw) {
    const lab_node *indirect = lab_get(pass, "indirect"), *unused = NULL;
    const lab_node *per_instance = lab_get(pass, "per_instance");
    int picked = 0;
    if (!lab_pick_key(reader, pass, "indirect vertices", &picked, &unused) ||
        !lab_pick_key(reader, pass, "indirect instances", &picked, &unused) ||
        !lab_read_value(reader, lab_get(pass, "vertices"), &draw->vertices) ||
        !lab_read_value(reader, lab_get(pass, "instances"), &draw->instances) ||
        !lab_check_map(reader, indirect, "'indirect'", "buffer") ||
        !lab_read_name(reader, lab_get(indirect, "buffer"), &draw->indirect) ||
        !lab_check_map(reader, per_instance, "'per_instance'", NULL))
        return false;
    if (indirect && !draw->indirect.text)
        return LS_FAIL_AT(reader->error, indirect->place, "'indirect' needs a 'buffer'");
    for (size_t i = 0; i < lab_length(per_instance); i++)
        if (!read_attribute(reader, per_instance->keys.items[i], per_instance->items.items[i],
                            LS_XAPPEND(reader->arena, &draw->per_instance)))
            return false;
    return true;
}

bool lab_read_geometry(lab_reader *reader, const lab_node *pass, lab_draw *draw) {
    const lab_node *source = NULL;
    int picked = 0;
    draw->has_topology = lab_get(pass, "topology");
    if (!lab_pick_key(reader, pass, "mesh objects", &picked, &source) ||
        !read_counts(reader, pass, draw) ||
        !lab_read_word(reader, lab_get(pass, "topology"),
                       "triangles triangle_strip triangle_fan lines line_strip points "
                       "triangles_adjacency triangle_strip_adjacency lines_adjacency "
                       "line_strip_adjacency",
                       &draw->state.topology))
        return false;
    if (picked == 2)
        return read_objects(reader, source, draw);
    lab_object *object = LS_XAPPEND(reader->arena, &draw->objects);
    if (source)
        return read_mesh(reader, source, &object->mesh);
    return draw->vertices.given || draw->indirect.text ||
           LS_FAIL_AT(reader->error, pass->place,
                      "a draw pass needs 'mesh', 'objects' or 'vertices'");
}
