// The stages of reading a model. assimp trusts its input: given a damaged or merely unusual file,
// it may misread it, hang or crash. So each format's file is first *prepared*: checked, with errors
// that name the line, and rewritten in the one spelling that assimp reads correctly. assimp then
// *imports* it as a tree of nodes, which is *flattened* into one mesh.
#pragma once

#include "media/mesh.h"

#include <assimp/scene.h>

typedef struct model_bytes {
    char *data; // from malloc
    size_t size;
} model_bytes;

typedef struct model_job {
    ls_files *files;
    const char *path;
    ls_warnings warnings;
    ls_error *error;
    const struct model_format *format;
    model_bytes prepared;
    model_bytes materials;     // an OBJ's MTL files in one, which `prepared` calls MODEL_MATERIALS
    bool is_bare_points;       // an OBJ without faces
    char texture[LS_PATH_MAX]; // that a PLY names in a comment
} model_job;

#define MODEL_MATERIALS "<materials>"

typedef struct model_format {
    const char *extension;
    bool (*prepare)(model_job *job);
    bool needs_welding; // assimp gives each corner of each face a vertex of its own
    bool linear_colors;
} model_format;

bool model_prepare_obj(model_job *job);
bool model_prepare_ply(model_job *job);
bool model_prepare_stl(model_job *job);
bool model_prepare_gltf(model_job *job);

// Every index is in range. End it with aiReleaseImport.
const struct aiScene *model_import(model_job *job);

// Leaves zeros for the normals that the file lacks.
bool model_flatten(model_job *job, const struct aiScene *scene, media_mesh *mesh);

typedef struct model_material {
    float color[4];
    int texture; // into the mesh's textures, or -1
    unsigned uv_set;
    bool is_read;
} model_material;

// One for each of the scene's materials, for the caller to free. Adds their textures to the mesh.
model_material *model_read_materials(model_job *job, const struct aiScene *scene, media_mesh *mesh);

// Finds the file that `referrer` calls `name`, forgiving the habits of other systems. If there is
// none, gives the path as written, so that opening it tells why.
bool model_find_file(char found[LS_PATH_MAX], const char *referrer, const char *name,
                     ls_error *error);
