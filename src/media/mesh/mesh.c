#include "media/mesh/build.h"

#include <stdlib.h>

const media_attribute_info media_attributes[MEDIA_ATTRIBUTE_COUNT] = {
    [MEDIA_POSITION] = {"position", 3},
    [MEDIA_NORMAL] = {"normal", 3},
    [MEDIA_UV] = {"uv", 2},
    [MEDIA_COLOR] = {"color", 4},
    [MEDIA_TANGENT] = {"tangent", 4},
    [MEDIA_EMISSIVE_UV] = {"emissive_uv", 2},
};

bool media_mesh_resize(media_mesh *mesh, media_attribute attribute, size_t count, ls_error *error) {
    size_t size = LS_MAX(count, 1) * media_attributes[attribute].components * sizeof(float);
    float *values = realloc(mesh->attributes[attribute], size);
    if (!values)
        return LS_FAIL_MEMORY(error);
    mesh->attributes[attribute] = values;
    return true;
}

void media_mesh_finish(media_mesh *mesh) {
    for (size_t i = 0; i < MEDIA_ATTRIBUTE_COUNT; i++)
        free(mesh->attributes[i]);
    for (size_t i = 0; i < mesh->textures.count; i++)
        media_image_finish(&mesh->textures.items[i]);
    free(mesh->textures.items);
    free(mesh->parts.items);
    free(mesh->indices);
    *mesh = (media_mesh){0};
}
