// A glTF's numbers. A buffer holds bytes, a view is a range of those, and an accessor says what
// they mean. Each is checked against the one below it, so reading an element needs no check.
#include "base/base64.h"
#include "media/model/draco.h"
#include "media/model/gltf.h"

#include <string.h>
#include <strings.h>

bool gltf_is_embedded(const char *uri) {
    return strncasecmp(uri, "data:", 5) == 0;
}

bool gltf_embedded_bytes(gltf_reader *gltf, const json_t *owner, const char *uri,
                         gltf_bytes *bytes) {
    static const char mark[] = ";base64,";
    const char *text = strstr(uri, mark);
    uint8_t *data = gltf_alloc(gltf, strlen(uri), 1);
    bytes->data = data;
    return data && ((text && ls_base64_decode(text + strlen(mark), data, &bytes->size)) ||
                    GLTF_FAIL(gltf, owner, "the data of its 'uri' is not base64"));
}

static bool read_buffer_file(model_job *job, const char *uri, size_t declared, gltf_bytes *bytes) {
    const char *path = model_find_file(job, job->path, (model_word){uri, strlen(uri)}, job->error);
    bytes->data = path ? (const void *)model_read_file(job, path, &bytes->size, job->error) : NULL;
    if (!bytes->data)
        return LS_HINT(job->error, "%s keeps its vertices there", job->path);
    return bytes->size >= declared ||
           LS_FAIL_IN(job->error, path,
                      "the file is cut short: %s declares %zu bytes, and it holds %zu", job->path,
                      declared, bytes->size);
}

static bool read_buffer(gltf_reader *gltf, const json_t *buffer, size_t number, gltf_bytes *bytes) {
    const char *uri = gltf_string(gltf, buffer, "uri");
    size_t declared = gltf_integer(gltf, buffer, "byteLength", 0);
    if (gltf->failed)
        return false;
    if (!uri && number == 0 && gltf->binary_chunk.data)
        *bytes = gltf->binary_chunk;
    else if (!uri)
        return GLTF_FAIL(gltf, buffer, "it has no 'uri', and no binary chunk of a GLB holds it");
    else if (gltf_is_embedded(uri))
        gltf_embedded_bytes(gltf, buffer, uri, bytes);
    else
        gltf->failed = !read_buffer_file(gltf->job, uri, declared, bytes);
    if (bytes->size < declared)
        gltf_fail(gltf, buffer, "it is cut short: it declares %zu bytes, and holds %zu", declared,
                  bytes->size);
    return !gltf->failed;
}

bool gltf_view_bytes(gltf_reader *gltf, const json_t *view, gltf_bytes *bytes) {
    size_t number = 0, offset = gltf_integer(gltf, view, "byteOffset", 0),
           size = gltf_integer(gltf, view, "byteLength", 0);
    const json_t *buffer = gltf_follow(gltf, view, "buffer", "buffers", &number);
    if (!buffer || !gltf_require(gltf, view, "byteLength"))
        return GLTF_FAIL(gltf, view, "'buffer' is missing");
    gltf_bytes *whole = &gltf->buffers[number];
    if (gltf->failed || (!whole->data && !read_buffer(gltf, buffer, number, whole)))
        return false;
    if (offset > whole->size || size > whole->size - offset)
        return GLTF_FAIL(gltf, view, "%zu bytes from %zu on are out of range of its buffer's %zu",
                         size, offset, whole->size);
    *bytes = (gltf_bytes){whole->data + offset, size};
    return true;
}

// 0 for what is no type.
static size_t size_of(size_t component) {
    static const uint8_t sizes[] = {1, 1, 2, 2, 0, 4, 4};
    return component - GLTF_BYTE < LS_COUNT(sizes) ? sizes[component - GLTF_BYTE] : 0;
}

#define READ_NUMBERS(type, full)                                                                   \
    for (size_t i = 0; i < accessor->width; i++) {                                                 \
        type value;                                                                                \
        memcpy(&value, from + i * sizeof value, sizeof value);                                     \
        numbers[i] = accessor->is_normalized ? fmax((double)value / (full), -1) : (double)value;   \
    }

void gltf_read(const gltf_accessor *accessor, size_t element, double *numbers) {
    const uint8_t *from = accessor->data + element * accessor->stride;
    switch (accessor->component) {
    case GLTF_BYTE: READ_NUMBERS(int8_t, INT8_MAX) break;
    case GLTF_UNSIGNED_BYTE: READ_NUMBERS(uint8_t, UINT8_MAX) break;
    case GLTF_SHORT: READ_NUMBERS(int16_t, INT16_MAX) break;
    case GLTF_UNSIGNED_SHORT: READ_NUMBERS(uint16_t, UINT16_MAX) break;
    case GLTF_UNSIGNED_INT: READ_NUMBERS(uint32_t, UINT32_MAX) break;
    case GLTF_FLOAT: READ_NUMBERS(float, 1) break;
    }
}

static bool read_component(gltf_reader *gltf, const json_t *owner, gltf_accessor *accessor) {
    size_t component = gltf_integer(gltf, owner, "componentType", 0);
    accessor->component = (gltf_component)component;
    return size_of(component) ||
           GLTF_FAIL(gltf, owner, "its 'componentType' is missing, or is none that glTF has");
}

// Points the accessor at the view that `owner` names.
static bool find_elements(gltf_reader *gltf, const json_t *owner, gltf_accessor *accessor) {
    const json_t *view = gltf_follow(gltf, owner, "bufferView", "bufferViews", NULL);
    size_t size = accessor->width * size_of(accessor->component),
           offset = gltf_integer(gltf, owner, "byteOffset", 0),
           stride = gltf_integer(gltf, view, "byteStride", 0);
    gltf_bytes bytes;
    if (!view)
        return GLTF_FAIL(gltf, owner, "'bufferView' is missing");
    if (!gltf_view_bytes(gltf, view, &bytes))
        return false;
    if (stride && stride < size)
        return GLTF_FAIL(gltf, owner, "its elements of %zu bytes overlap at a stride of %zu", size,
                         stride);
    accessor->stride = stride ? stride : size;
    if (accessor->count > 0 &&
        (double)offset + (double)(accessor->count - 1) * (double)accessor->stride + (double)size >
            (double)bytes.size)
        return GLTF_FAIL(gltf, owner, "its %zu elements are out of range of its view's %zu bytes",
                         accessor->count, bytes.size);
    accessor->data = bytes.data + LS_MIN(offset, bytes.size);
    return true;
}

// A sparse accessor is a copy of its elements with some of them replaced.
static bool apply_sparse(gltf_reader *gltf, const json_t *sparse, gltf_accessor *accessor) {
    const json_t *where = gltf_object(gltf, sparse, "indices"),
                 *what = gltf_object(gltf, sparse, "values");
    gltf_accessor indices = {.count = gltf_integer(gltf, sparse, "count", 0), .width = 1},
                  values = *accessor;
    values.count = indices.count;
    if (!where || !what)
        return GLTF_FAIL(gltf, sparse, "it needs 'indices' and 'values'");
    if (!read_component(gltf, where, &indices) || !find_elements(gltf, where, &indices) ||
        !find_elements(gltf, what, &values))
        return false;
    size_t size = accessor->width * size_of(accessor->component);
    uint8_t *copy = gltf_alloc(gltf, accessor->count, size);
    for (size_t i = 0; copy && accessor->stride && i < accessor->count; i++)
        memcpy(copy + i * size, accessor->data + i * accessor->stride, size);
    for (size_t i = 0; copy && i < indices.count; i++) {
        double index = 0;
        gltf_read(&indices, i, &index);
        if (!(index >= 0 && index < (double)accessor->count))
            return GLTF_FAIL(gltf, sparse, "the index %.0f is out of range of its %zu elements",
                             index, accessor->count);
        memcpy(copy + (size_t)index * size, values.data + i * values.stride, size);
    }
    accessor->data = copy;
    accessor->stride = size;
    return copy;
}

static bool read_accessor(gltf_reader *gltf, const json_t *json, gltf_accessor *accessor) {
    static const char *const types[] = {
        [1] = "SCALAR", [2] = "VEC2", [3] = "VEC3", [4] = "VEC4", [16] = "MAT4"};
    static const uint8_t zeros[16 * sizeof(float)]; // for every element of one that has no view
    const char *type = gltf_string(gltf, json, "type");
    *accessor = (gltf_accessor){zeros, gltf_integer(gltf, json, "count", 0)};
    for (size_t width = 0; type && width < LS_COUNT(types); width++)
        accessor->width = types[width] && strcmp(type, types[width]) == 0 ? width : accessor->width;
    if (!gltf_require(gltf, json, "count") || !read_component(gltf, json, accessor))
        return false;
    if (accessor->width == 0)
        return GLTF_FAIL(gltf, json, "its 'type' is missing, or is none that a mesh can use");
    if (accessor->count > MEDIA_MAX_MODEL_CORNERS)
        return GLTF_FAIL(gltf, json, "it has more than the limit of %d vertices or indices",
                         MEDIA_MAX_MODEL_CORNERS);
    accessor->is_normalized =
        gltf_flag(gltf, json, "normalized", false) && accessor->component != GLTF_FLOAT;
    const json_t *sparse = gltf_object(gltf, json, "sparse");
    return (!json_object_get(json, "bufferView") || find_elements(gltf, json, accessor)) &&
           (!sparse || apply_sparse(gltf, sparse, accessor)) && !gltf->failed;
}

const gltf_accessor *gltf_accessor_of(gltf_reader *gltf, const json_t *object, const char *key,
                                      size_t fewest, size_t most) {
    size_t number = 0;
    const json_t *json = gltf_follow(gltf, object, key, "accessors", &number);
    if (!json || gltf->failed)
        return NULL;
    gltf_accessor *accessor = &gltf->accessors[number];
    if (!accessor->data && !read_accessor(gltf, json, accessor))
        return NULL;
    if (accessor->width >= fewest && accessor->width <= most)
        return accessor;
    gltf_fail(gltf, object, "'%s' cannot have elements of %zu number(s)", key, accessor->width);
    return NULL;
}

// The accessor that `key` names gets the array, and has only to say whether it is normalized.
static bool use_decoded(gltf_reader *gltf, const json_t *object, const char *key,
                        draco_array array) {
    size_t number = 0;
    const json_t *json = gltf_follow(gltf, object, key, "accessors", &number);
    gltf->failed |= !model_own(gltf->job, array.data);
    if (json && !array.data)
        return GLTF_FAIL(gltf, object, "its Draco data holds no usable '%s'", key);
    if (json && !gltf->failed)
        gltf->accessors[number] = (gltf_accessor){array.data,
                                                  array.count,
                                                  array.width * size_of(array.component),
                                                  array.width,
                                                  array.component,
                                                  gltf_flag(gltf, json, "normalized", false) &&
                                                      array.component != GLTF_FLOAT};
    return !gltf->failed;
}

bool gltf_decompress(gltf_reader *gltf, const json_t *primitive) {
    const json_t *extension = gltf_extension(gltf, primitive, GLTF_DRACO),
                 *attributes = gltf_object(gltf, primitive, "attributes"),
                 *ids = gltf_object(gltf, extension, "attributes"),
                 *view = gltf_follow(gltf, extension, "bufferView", "bufferViews", NULL),
                 *id = NULL;
    if (!extension)
        return !gltf->failed;
    if (!view)
        return GLTF_FAIL(gltf, extension, "'bufferView' is missing");
    gltf_bytes bytes;
    if (!gltf_require(gltf, primitive, "indices") || !gltf_view_bytes(gltf, view, &bytes))
        return false;
    char cause[200];
    draco_mesh *mesh = draco_decode(bytes.data, bytes.size, cause, sizeof cause);
    if (!mesh)
        return GLTF_FAIL(gltf, extension, "cannot decode it: %s", cause);
    const char *name = NULL;
    bool ok = use_decoded(gltf, primitive, "indices", draco_indices(mesh));
    json_object_foreach((json_t *)ids, name, id) {
        ok = ok && use_decoded(gltf, attributes, name,
                               draco_attribute(mesh, (uint32_t)gltf_integer(gltf, ids, name, 0)));
    }
    draco_destroy(mesh);
    return ok;
}
