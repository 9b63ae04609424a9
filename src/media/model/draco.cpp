#include "media/model/draco.h"

#include <cstdio>
#include <cstdlib>
#include <draco/compression/decode.h>

struct draco_mesh {
    std::unique_ptr<draco::Mesh> decoded;
};

static unsigned component_of(draco::DataType type) {
    switch (type) {
    case draco::DT_INT8: return 5120;
    case draco::DT_UINT8: return 5121;
    case draco::DT_INT16: return 5122;
    case draco::DT_UINT16: return 5123;
    case draco::DT_UINT32: return 5125;
    case draco::DT_FLOAT32: return 5126;
    default: return 0;
    }
}

draco_mesh *draco_decode(const void *bytes, size_t size, char *cause, size_t cause_size) {
    try {
        draco::DecoderBuffer buffer;
        buffer.Init(static_cast<const char *>(bytes), size);
        auto result = draco::Decoder().DecodeMeshFromBuffer(&buffer);
        if (result.ok())
            return new draco_mesh{std::move(result).value()};
        snprintf(cause, cause_size, "%s", result.status().error_msg());
    } catch (const std::exception &) {
        snprintf(cause, cause_size, "it asks for more memory than there is");
    }
    return nullptr;
}

draco_array draco_indices(const draco_mesh *mesh) {
    size_t count = 3 * size_t{mesh->decoded->num_faces()};
    auto *indices = static_cast<uint32_t *>(calloc(count + 1, sizeof(uint32_t)));
    for (size_t i = 0; indices && i < count; i++)
        indices[i] = mesh->decoded->face(draco::FaceIndex(uint32_t(i / 3)))[i % 3].value();
    return {indices, count, 1, component_of(draco::DT_UINT32)};
}

draco_array draco_attribute(const draco_mesh *mesh, uint32_t id) {
    const draco::PointAttribute *attribute = mesh->decoded->GetAttributeByUniqueId(id);
    if (!attribute || !component_of(attribute->data_type()))
        return {};
    uint32_t count = mesh->decoded->num_points();
    size_t width = attribute->num_components(),
           size = width * size_t(draco::DataTypeLength(attribute->data_type()));
    auto *data = static_cast<char *>(calloc(count + size_t{1}, size));
    for (uint32_t i = 0; data && i < count; i++)
        memcpy(data + i * size, attribute->GetAddressOfMappedIndex(draco::PointIndex(i)), size);
    return {data, count, width, component_of(attribute->data_type())};
}

void draco_destroy(draco_mesh *mesh) {
    delete mesh;
}
