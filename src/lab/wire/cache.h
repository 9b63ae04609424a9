// Models and pictures kept from one wiring to the next, so that a reload reads only what changed.
#pragma once

#include "media/mesh/mesh.h"

// Zeros are an empty cache.
typedef struct lab_cache {
    LS_VECTOR(struct lab_cached *) entries;
} lab_cache;

// Both lend what the cache owns, and note its files in `files` even if they are not read again.
// A model comes with every attribute.
const media_mesh *lab_cache_model(lab_cache *cache, ls_files *files, const char *path,
                                  bool may_recenter, ls_warnings warnings, ls_error *error);
const media_image *lab_cache_picture(lab_cache *cache, ls_files *files, const char *path,
                                     ls_format format, ls_warnings warnings, ls_error *error);

// Call before a wiring. Once that has replaced the one before, lab_cache_trim frees what it did not
// use.
void lab_cache_begin(lab_cache *cache);
void lab_cache_trim(lab_cache *cache);
void lab_cache_finish(lab_cache *cache);
