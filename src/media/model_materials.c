// Takes each material's base colour, and loads its texture unless another material already has.
#include "media/model.h"

#include "base/arena.h"

#include <assimp/material.h>
#include <stdlib.h>
#include <string.h>

typedef struct tried_texture {
    const char *path;
    int index; // into the mesh's textures, or -1 if it would not load
} tried_texture;

typedef struct reader {
    model_job *job;
    const struct aiScene *scene;
    media_mesh *mesh;
    LS_VECTOR(tried_texture) tried;
    ls_arena paths;
} reader;

// assimp calls the pictures inside a model *0, *1 and so on.
static const struct aiTexture *find_embedded(const struct aiScene *scene, const char *name) {
    unsigned long index = name[0] == '*' ? strtoul(name + 1, NULL, 10) : scene->mNumTextures;
    return index < scene->mNumTextures ? scene->mTextures[index] : NULL;
}

static bool load_image(const reader *read, const char *path, media_image *image, ls_error *error) {
    const model_job *job = read->job;
    const struct aiTexture *embedded = find_embedded(read->scene, path);
    if (embedded) // still encoded, and `mWidth` bytes long
        return media_image_decode(embedded->pcData, embedded->mWidth, job->path, image, error);
    return media_image_load(job->files, path, image, job->warnings, error);
}

// False only when memory is out: a model is still worth seeing without its texture.
static bool find_texture(reader *read, const char *name, int *index) {
    char found[LS_PATH_MAX];
    const char *path = name;
    if (!find_embedded(read->scene, name) && model_find_file(found, read->job->path, name, NULL))
        path = found;
    for (size_t i = 0; i < read->tried.count; i++) {
        if (strcmp(read->tried.items[i].path, path) == 0) {
            *index = read->tried.items[i].index;
            return true;
        }
    }

    media_image image;
    ls_error cause;
    if (!load_image(read, path, &image, &cause)) {
        ls_warn(read->job->warnings, (ls_place){read->job->path},
                "the texture '%s' is left out: %s", path, cause.message);
    } else if (LS_PUSH(&read->mesh->textures, image)) {
        *index = (int)read->mesh->textures.count - 1;
    } else {
        media_image_finish(&image);
        return false;
    }
    tried_texture tried = {ls_arena_try_copy(&read->paths, path, strlen(path) + 1), *index};
    return tried.path && LS_PUSH(&read->tried, tried);
}

static bool read_material(reader *read, const struct aiMaterial *from, model_material *to) {
    struct aiColor4D color = {1, 1, 1, 1};
    aiGetMaterialColor(from, AI_MATKEY_COLOR_DIFFUSE, &color);
    aiGetMaterialFloatArray(from, AI_MATKEY_OPACITY, &color.a, NULL);
    *to = (model_material){{color.r, color.g, color.b, color.a}, .texture = -1};

    if (read->job->texture[0])
        return find_texture(read, read->job->texture, &to->texture);
    struct aiString name;
    if (aiGetMaterialTexture(from, aiTextureType_DIFFUSE, 0, &name, NULL, &to->uv_set, NULL, NULL,
                             NULL, NULL) != aiReturn_SUCCESS)
        return true;
    if (to->uv_set >= AI_MAX_NUMBER_OF_TEXTURECOORDS)
        to->uv_set = 0;
    return find_texture(read, name.data, &to->texture);
}

model_material *model_read_materials(model_job *job, const struct aiScene *scene,
                                     media_mesh *mesh) {
    reader read = {job, scene, mesh};
    model_material *materials = calloc(scene->mNumMaterials + 1, sizeof *materials);
    bool whole = materials != NULL;
    for (unsigned m = 0; whole && m < scene->mNumMeshes; m++) { // only those in use
        unsigned index = scene->mMeshes[m]->mMaterialIndex;
        if (materials[index].is_read)
            continue;
        if (job->is_bare_points) // for which assimp makes up a grey material
            materials[index] = (model_material){{1, 1, 1, 1}, .texture = -1};
        else
            whole = read_material(&read, scene->mMaterials[index], &materials[index]);
        materials[index].is_read = true;
    }
    free(read.tried.items);
    ls_arena_finish(&read.paths);
    if (whole)
        return materials;
    free(materials);
    (void)LS_FAIL_MEMORY(job->error);
    return NULL;
}
