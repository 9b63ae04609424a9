#include "lab/wire/cache.h"

#include <stdlib.h>
#include <string.h>

// How a file was asked for.
typedef struct cache_key {
    bool is_model, may_recenter;
    ls_format format; // of a picture
} cache_key;

typedef struct lab_cached {
    ls_files files; // the first is its own
    uint64_t stamp;
    cache_key key;
    bool is_used;
    media_mesh mesh;
    media_image picture;
} lab_cached;

static void destroy(lab_cached *entry) {
    ls_files_finish(&entry->files);
    media_mesh_finish(&entry->mesh);
    media_image_finish(&entry->picture);
    free(entry);
}

static bool load(lab_cached *entry, const char *path, ls_warnings warnings, ls_error *error) {
    if (!entry->key.is_model)
        return media_image_load_as(&entry->files, path, entry->key.format, &entry->picture,
                                   warnings, error);
    bool ok = media_model_load(&entry->files, path, entry->key.may_recenter, &entry->mesh, warnings,
                               error);
    for (media_attribute attribute = 0; ok && attribute < MEDIA_ATTRIBUTE_COUNT; attribute++)
        ok = media_mesh_provide(&entry->mesh, attribute, error);
    return ok;
}

static bool note_files(const lab_cached *entry, ls_files *files, ls_error *error) {
    for (size_t i = 0; i < entry->files.paths.count; i++)
        if (!ls_files_note(files, entry->files.paths.items[i], error))
            return false;
    return true;
}

static lab_cached *find(lab_cache *cache, ls_files *files, const char *path, cache_key key,
                        ls_warnings warnings, ls_error *error) {
    for (size_t i = 0; i < cache->entries.count; i++) {
        lab_cached *entry = cache->entries.items[i];
        if (entry->key.is_model == key.is_model && entry->key.may_recenter == key.may_recenter &&
            entry->key.format == key.format && strcmp(entry->files.paths.items[0], path) == 0 &&
            entry->stamp == ls_files_stamp(&entry->files)) {
            entry->is_used = true;
            return note_files(entry, files, error) ? entry : NULL;
        }
    }
    lab_cached *entry = calloc(1, sizeof *entry);
    if (!entry) {
        (void)LS_FAIL_MEMORY(error);
        return NULL;
    }
    entry->key = key;
    entry->is_used = true;
    bool ok = ls_files_note(&entry->files, path, error) && load(entry, path, warnings, error);
    entry->stamp = ls_files_stamp(&entry->files);
    // A broken file is watched too, for the save that mends it.
    if (note_files(entry, files, ok ? error : NULL) && ok &&
        (LS_PUSH(&cache->entries, entry) || LS_FAIL_MEMORY(error)))
        return entry;
    destroy(entry);
    return NULL;
}

const media_mesh *lab_cache_model(lab_cache *cache, ls_files *files, const char *path,
                                  bool may_recenter, ls_warnings warnings, ls_error *error) {
    const lab_cached *entry =
        find(cache, files, path, (cache_key){true, may_recenter}, warnings, error);
    return entry ? &entry->mesh : NULL;
}

const media_image *lab_cache_picture(lab_cache *cache, ls_files *files, const char *path,
                                     ls_format format, ls_warnings warnings, ls_error *error) {
    const lab_cached *entry =
        find(cache, files, path, (cache_key){.format = format}, warnings, error);
    return entry ? &entry->picture : NULL;
}

void lab_cache_begin(lab_cache *cache) {
    for (size_t i = 0; i < cache->entries.count; i++)
        cache->entries.items[i]->is_used = false;
}

void lab_cache_trim(lab_cache *cache) {
    size_t kept = 0;
    for (size_t i = 0; i < cache->entries.count; i++) {
        lab_cached *entry = cache->entries.items[i];
        if (entry->is_used)
            cache->entries.items[kept++] = entry;
        else
            destroy(entry);
    }
    cache->entries.count = kept;
}

void lab_cache_finish(lab_cache *cache) {
    lab_cache_begin(cache);
    lab_cache_trim(cache);
    free(cache->entries.items);
}
