// A bridge to Draco, the library that decodes compressed meshes, which has no C interface.
#pragma once

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct draco_mesh draco_mesh;

// Packed elements, for the caller to free. No data means that there are none to be had.
typedef struct draco_array {
    void *data;
    size_t count, width;
    unsigned component; // as glTF numbers the types
} draco_array;

// NULL, with the cause, if it cannot.
draco_mesh *draco_decode(const void *bytes, size_t size, char *cause, size_t cause_size);

draco_array draco_indices(const draco_mesh *mesh);
draco_array draco_attribute(const draco_mesh *mesh, uint32_t id);

void draco_destroy(draco_mesh *mesh);

#ifdef __cplusplus
}
#endif
