// What the readers of models share. Each parses its format once, with errors that name the place,
// and hands vertices and primitives to the job's builder, which makes one mesh of them.
#pragma once

#include "base/arena.h"
#include "media/model/builder.h"

typedef struct model_job {
    ls_files *files;
    const char *path;
    ls_warnings warnings;
    ls_error *error;
    model_builder builder;
    LS_VECTOR(struct model_texture_file) texture_files; // that were tried
    ls_arena arena;                                     // lasts until the model is read
} model_job;

bool model_read_obj(model_job *job);
bool model_read_ply(model_job *job);
bool model_read_stl(model_job *job);
bool model_read_gltf(model_job *job);

// paths.c: finds the file that `referrer` calls `name`, beside that or the model, forgiving
// the habits of other systems. If there is none, gives the path as written, so that opening it
// tells why.
bool model_find_file(const model_job *job, const char *referrer, const char *name,
                     char found[LS_PATH_MAX], ls_error *error);

// Records such a file, if there is one, as a part of the model that may go unread.
bool model_note_file(const model_job *job, const char *referrer, const char *name);

// textures.c. Each gives a number for a media_map, and is false only when memory is out. A
// picture that will not load is a warning and the number 0: the model's shape is still of use.
bool model_load_texture(model_job *job, const char *referrer, const char *name, uint32_t *texture);
bool model_decode_texture(model_job *job, const void *bytes, size_t size, const char *name,
                          uint32_t *texture);

// Takes the image over, whatever the result.
bool model_add_texture(model_job *job, media_image *image, uint32_t *texture);
