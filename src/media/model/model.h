// What the readers of models share. Each parses its format once, with errors that name the place,
// and hands vertices and primitives to the job's builder, which makes one mesh of them.
#pragma once

#include "base/arena.h"
#include "media/model/builder.h"

typedef struct model_word {
    const char *start;
    size_t length; // 0 at the end of a line
} model_word;

#define MODEL_QUOTE(word) (int)LS_MIN((word).length, 200), (word).start // for %.*s

typedef struct model_job {
    ls_files *files;
    const char *path;
    ls_warnings warnings;
    ls_error *error;
    model_builder builder;
    const char *file; // the model's own bytes, and a NUL
    size_t size;
    LS_VECTOR(struct model_texture_file) texture_files; // that were tried
    ls_arena arena; // this and `owned` last until the model is read
    LS_VECTOR(void *) owned;
} model_job;

bool model_read_obj(model_job *job);
bool model_read_ply(model_job *job);
bool model_read_stl(model_job *job);
bool model_read_gltf(model_job *job);

// files.c: has memory from malloc freed once the model is read, or at once if this fails.
bool model_own(model_job *job, void *memory);

// The job owns the result. Without `size`, the file must be text.
const char *model_read_file(model_job *job, const char *path, size_t *size, ls_error *error);

// Finds the file that `referrer` calls `name`, beside that or the model, forgiving the habits of
// other systems. If there is none, gives the path as written, so that opening it tells why.
const char *model_find_file(model_job *job, const char *referrer, model_word name, ls_error *error);

// Records such a file, if there is one, as a part of the model that may go unread.
bool model_note_file(model_job *job, const char *referrer, model_word name);

// textures.c. Each gives a number for a media_map, and is false only when memory is out or a path
// is past its limit. A picture that will not load is a warning and the number 0: the model's shape
// is still of use.
bool model_load_texture(model_job *job, const char *referrer, model_word name, uint32_t *texture);
bool model_decode_texture(model_job *job, const void *bytes, size_t size, const char *name,
                          uint32_t *texture);

// Gives the same texture, or else a copy, with an alpha of 1 throughout.
bool model_make_opaque(model_job *job, uint32_t *texture);

// Takes the image over, whatever the result.
bool model_add_texture(model_job *job, media_image *image, uint32_t *texture);
