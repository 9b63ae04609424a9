#include "media/model/model.h"

#include <stdlib.h>

typedef struct model_format {
    const char *extension;
    bool (*read)(model_job *job);
    bool is_text; // always
} model_format;

static const model_format formats[] = {
    {".obj", model_read_obj, true}, {".gltf", model_read_gltf, true}, {".glb", model_read_gltf},
    {".ply", model_read_ply},       {".stl", model_read_stl},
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

bool media_model_load(ls_files *files, const char *path, bool may_recenter, media_mesh *mesh,
                      ls_warnings warnings, ls_error *error) {
    *mesh = (media_mesh){0};
    const model_format *format = format_of(path);
    if (!format)
        return LS_FAIL_IN(error, path, "this is not a model format that Lockstep reads") ||
               LS_HINT(error, "a model's name ends in .obj, .gltf, .glb, .ply or .stl");

    model_job job = {files, path, warnings, error, {mesh, error, .group = MEDIA_GROUP_BY_ANGLE}};
    job.file = model_read_file(&job, path, format->is_text ? NULL : &job.size, error);
    bool loaded = job.file && format->read(&job);
    for (size_t i = 0; i < job.owned.count; i++)
        free(job.owned.items[i]);
    free(job.owned.items);
    free(job.texture_files.items);
    ls_arena_finish(&job.arena);
    loaded = loaded && model_complete(&job.builder, may_recenter);
    model_builder_finish(&job.builder);
    if (!loaded) {
        ls_error_locate(error, (ls_place){path});
        media_mesh_finish(mesh);
    }
    return loaded;
}
