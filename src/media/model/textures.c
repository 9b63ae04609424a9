// A model's pictures. A file is loaded once, however many materials name it.
#include "media/model/model.h"

#include "media/image/texels.h"

#include <stdlib.h>
#include <string.h>

typedef struct model_texture_file {
    const char *path;
    uint32_t texture;
} model_texture_file;

bool model_add_texture(model_job *job, media_image *image, uint32_t *texture) {
    media_mesh *mesh = job->builder.mesh;
    if (!LS_PUSH(&mesh->textures, *image)) {
        media_image_finish(image);
        return LS_FAIL_MEMORY(job->error);
    }
    *texture = (uint32_t)mesh->textures.count;
    return true;
}

static bool leave_out(const model_job *job, const char *name, const ls_error *cause) {
    if (cause->status == LS_ERROR_OUT_OF_MEMORY)
        return LS_FAIL_MEMORY(job->error);
    ls_warn(job->warnings, (ls_place){job->path}, "the texture '%s' is left out: %s", name,
            cause->message);
    return true;
}

bool model_decode_texture(model_job *job, const void *bytes, size_t size, const char *name,
                          uint32_t *texture) {
    media_image image;
    ls_error cause;
    *texture = 0;
    return media_image_decode(bytes, size, job->path, &image, &cause)
               ? model_add_texture(job, &image, texture)
               : leave_out(job, name, &cause);
}

// Uvs address a picture's texels as they are stored, so its EXIF orientation must not turn it.
static bool load_picture(const model_job *job, const char *path, media_image *image,
                         ls_error *error) {
    if (ls_path_has_extension(path, ".npy"))
        return media_image_load(job->files, path, image, job->warnings, error);
    size_t size = 0;
    char *bytes = ls_files_read(job->files, path, MEDIA_MAX_PICTURE_MIB * LS_MIB, &size, error);
    bool decoded = bytes && media_image_decode(bytes, size, path, image, error);
    free(bytes);
    return decoded;
}

bool model_load_texture(model_job *job, const char *referrer, model_word name, uint32_t *texture) {
    ls_error cause;
    *texture = 0;
    const char *path = name.length ? model_find_file(job, referrer, name, job->error) : NULL;
    if (!path)
        return !name.length;
    for (size_t i = 0; i < job->texture_files.count; i++) {
        if (strcmp(job->texture_files.items[i].path, path) == 0) {
            *texture = job->texture_files.items[i].texture;
            return true;
        }
    }
    media_image image;
    return (load_picture(job, path, &image, &cause) ? model_add_texture(job, &image, texture)
                                                    : leave_out(job, path, &cause)) &&
           (LS_PUSH(&job->texture_files, (model_texture_file){path, *texture}) ||
            LS_FAIL_MEMORY(job->error));
}

bool model_make_opaque(model_job *job, uint32_t *texture) {
    const media_image *image = *texture ? &job->builder.mesh->textures.items[*texture - 1] : NULL;
    media_image copy;
    if (!image || media_image_is_opaque(image))
        return true;
    if (!media_image_init(&copy, image->width, image->height, image->format, job->error))
        return false;
    for (size_t i = 0; i < media_texel_count(image); i++) {
        double texel[4];
        media_texel_load(image, i, texel);
        media_texel_store(&copy, i, (double[]){texel[0], texel[1], texel[2], 1});
    }
    return model_add_texture(job, &copy, texture);
}
