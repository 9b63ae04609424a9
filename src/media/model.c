#include "media/model.h"

#include "media/mesh_build.h"

#include <assimp/cimport.h>
#include <stdlib.h>

static const model_format formats[] = {
    {".obj", model_prepare_obj, .needs_welding = true},
    {".gltf", model_prepare_gltf, .linear_colors = true},
    {".glb", model_prepare_gltf, .linear_colors = true},
    {".ply", model_prepare_ply},
    {".stl", model_prepare_stl, .needs_welding = true},
};

static const model_format *format_of(const char *path) {
    for (size_t i = 0; i < LS_COUNT(formats); i++)
        if (ls_path_has_extension(path, formats[i].extension))
            return &formats[i];
    return NULL;
}

bool media_is_model_path(const char *path) {
    return format_of(path) != NULL;
}

bool media_model_load(ls_files *files, const char *path, media_mesh *mesh, ls_warnings warnings,
                      ls_error *error) {
    *mesh = (media_mesh){0};
    model_job job = {files, path, warnings, error, format_of(path)};
    if (!job.format)
        return LS_FAIL_IN(error, path, "this is not a model format that Lockstep reads") ||
               LS_HINT(error, "a model's name ends in .obj, .gltf, .glb, .ply or .stl");

    const struct aiScene *scene = job.format->prepare(&job) ? model_import(&job) : NULL;
    free(job.prepared.data);
    free(job.materials.data);
    bool loaded = scene && model_flatten(&job, scene, mesh);
    aiReleaseImport(scene);
    if (loaded) {
        media_mesh_measure(mesh);
        loaded = media_mesh_fill_normals(mesh, error);
    }
    if (!loaded)
        media_mesh_finish(mesh);
    return loaded;
}
