// What the files that read a glTF share. The document is read where it is needed, straight from its
// JSON, so what the scene does not use does no harm.
#pragma once

#include "media/model/model.h"

#include <jansson.h>

enum { GLTF_MAX_NODE_DEPTH = 1024 };

#define GLTF_DRACO "KHR_draco_mesh_compression"

typedef enum gltf_component {
    GLTF_BYTE = 5120,
    GLTF_UNSIGNED_BYTE,
    GLTF_SHORT,
    GLTF_UNSIGNED_SHORT,
    GLTF_UNSIGNED_INT = 5125,
    GLTF_FLOAT,
} gltf_component;

typedef struct gltf_bytes {
    const uint8_t *data;
    size_t size;
} gltf_bytes;

// All of its elements lie within its bytes.
typedef struct gltf_accessor {
    const uint8_t *data;
    size_t count, stride, width; // elements, bytes from one to the next, and numbers in each
    gltf_component component;
    bool is_normalized;
} gltf_accessor;

typedef struct gltf_reader {
    model_job *job;
    const json_t *root;
    bool failed; // the job's error has the first cause
    gltf_bytes binary_chunk;

    // Each has an entry for every item of the document's list, filled when first wanted.
    gltf_bytes *buffers;
    gltf_accessor *accessors;
    struct gltf_image {
        bool is_read, has_opaque;
        uint32_t texture, opaque; // the second is for materials that ignore alpha
    } * images;
} gltf_reader;

// gltf_json.c. Each of these reads `key` of an object that may be NULL. A value of the wrong
// kind fails the reader and counts as absent, so a caller reads several and then asks once.
const json_t *gltf_object(gltf_reader *gltf, const json_t *object, const char *key);
const json_t *gltf_array(gltf_reader *gltf, const json_t *object, const char *key);
const char *gltf_string(gltf_reader *gltf, const json_t *object, const char *key);
bool gltf_flag(gltf_reader *gltf, const json_t *object, const char *key, bool fallback);
double gltf_number(gltf_reader *gltf, const json_t *object, const char *key, double fallback);
size_t gltf_integer(gltf_reader *gltf, const json_t *object, const char *key, size_t fallback);
const json_t *gltf_extension(gltf_reader *gltf, const json_t *object, const char *name);

// Leaves `numbers` alone if there are none.
void gltf_numbers(gltf_reader *gltf, const json_t *object, const char *key, size_t count,
                  double *numbers);

// The item of one of the document's lists, such as "nodes", that `index` names. NULL if `index` is.
// Its number, if that is wanted, goes to `number`.
const json_t *gltf_item(gltf_reader *gltf, const json_t *owner, const json_t *index,
                        const char *list, size_t *number);

// The same for the index under `key`.
const json_t *gltf_follow(gltf_reader *gltf, const json_t *object, const char *key,
                          const char *list, size_t *number);

// Both fail the reader. The message starts with the way to `at`, such as meshes[0].primitives[2].
LS_PRINTF(3) void gltf_fail(gltf_reader *gltf, const json_t *at, const char *format, ...);
bool gltf_require(gltf_reader *gltf, const json_t *object, const char *key);

#define GLTF_FAIL(...) (gltf_fail(__VA_ARGS__), false)

// Zeroed, and kept until the model is read. NULL, with the reader failed, if memory is out.
void *gltf_alloc(gltf_reader *gltf, size_t count, size_t size);
void *gltf_entry_for_each(gltf_reader *gltf, const char *list, size_t size);

// gltf_data.c: the bytes of a buffer view, or those that a `data:` URI holds.
bool gltf_view_bytes(gltf_reader *gltf, const json_t *view, gltf_bytes *bytes);
bool gltf_embedded_bytes(gltf_reader *gltf, const json_t *owner, const char *uri,
                         gltf_bytes *bytes);
bool gltf_is_embedded(const char *uri);

// The accessor that `key` names, whose elements have from `fewest` to `most` numbers. NULL if there
// is none, or on failure.
const gltf_accessor *gltf_accessor_of(gltf_reader *gltf, const json_t *object, const char *key,
                                      size_t fewest, size_t most);

// Writes as many numbers as the accessor's width.
void gltf_read(const gltf_accessor *accessor, size_t element, double *numbers);

// Fills the accessors of a primitive that KHR_draco_mesh_compression holds.
bool gltf_decompress(gltf_reader *gltf, const json_t *primitive);

// gltf_materials.c
typedef struct gltf_uvs {
    bool are_wanted;
    size_t set;
    double transform[2][3]; // the rows of a matrix that takes (u, v, 1)
} gltf_uvs;

typedef struct gltf_surface {
    double color[4]; // linear
    gltf_uvs uvs[MEDIA_MAP_COUNT];
    media_material material;
} gltf_surface;

bool gltf_read_surface(gltf_reader *gltf, const json_t *primitive, gltf_surface *surface);

// gltf_meshes.c. Doubles, since a node may put a small mesh anywhere on Earth.
typedef struct gltf_transform {
    double columns[4][3]; // the axes, and then the origin
} gltf_transform;

// One node's use of its mesh.
typedef struct gltf_placement {
    const json_t *node;
    const gltf_transform *instances;
    size_t instance_count;
    const gltf_transform *joints; // from the bind pose to the scene; NULL without a skin
    size_t joint_count;
} gltf_placement;

bool gltf_add_mesh(gltf_reader *gltf, const json_t *mesh, const gltf_placement *placement);

// gltf_nodes.c
bool gltf_add_scene(gltf_reader *gltf);
