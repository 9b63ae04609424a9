#include "media/model/mtl.h"

#include <stdlib.h>
#include <strings.h>

typedef struct mtl_material {
    model_word name;
    model_text lines;    // after its `newmtl`; no path if no file defines it
    const char *used_at; // in the OBJ
    bool is_read;
    mtl_surface surface;
} mtl_material;

const mtl_surface mtl_white = {{1, 1, 1, 1}, {{{1, 1}}}};

static bool fail_overfull(const model_text *text) {
    return MODEL_FAIL(text, text->at,
                      "this model has more than the limit of %d materials or MTL files", MTL_LIMIT);
}

// Adds the material that the rest of the line names, unless it is known.
static mtl_material *find_material(mtl_library *library, model_text *text) {
    model_word name = model_rest_of_line(text);
    for (size_t i = 0; i < library->materials.count; i++)
        if (model_same_word(library->materials.items[i].name, name))
            return &library->materials.items[i];
    bool added = library->materials.count == MTL_LIMIT
                     ? fail_overfull(text)
                     : LS_PUSH(&library->materials, (mtl_material){name, .surface = mtl_white}) ||
                           LS_FAIL_MEMORY(text->error);
    return added ? &library->materials.items[library->materials.count - 1] : NULL;
}

static bool index_file(mtl_library *library, model_text *mtl) {
    static const char *const other_maps[] = {"bump", "disp", "decal", "refl", "norm"};
    for (model_word keyword; (keyword = model_first_word(mtl)).length; model_next_line(mtl)) {
        if (model_word_is(keyword, "newmtl")) {
            mtl_material *material = find_material(library, mtl);
            if (!material)
                return false;
            material->lines = *mtl;
        } else if (strncasecmp(keyword.start, "map_", 4) == 0 ||
                   MODEL_WORD_AMONG(keyword, other_maps) < LS_COUNT(other_maps)) {
            mtl_map map;
            mtl_read_map(&(model_text){mtl->path, mtl->at, mtl->at}, &map);
            if (!model_note_file(library->job, mtl->path, map.file))
                return false;
        }
    }
    return true;
}

// Some exporters name the same file again before each object.
static bool add_file(mtl_library *library, const model_text *obj, model_word name) {
    model_job *job = library->job;
    for (size_t i = 0; i < library->files.count; i++)
        if (model_same_word(library->files.items[i], name))
            return true;
    if (library->files.count == MTL_LIMIT)
        return fail_overfull(obj);
    if (!LS_PUSH(&library->files, name))
        return LS_FAIL_MEMORY(job->error);
    ls_error cause;
    const char *path = model_find_file(job, job->path, name, &cause),
               *text = path ? model_read_file(job, path, NULL, &cause) : NULL;
    if (text)
        return index_file(library, &(model_text){path, text, text, job->error});
    ls_warn(job->warnings, (ls_place){cause.file}, "%s; its materials are left out", cause.message);
    library->is_incomplete = true;
    return true;
}

// The line may list several files, and a name may hold spaces, so each ends at a `.mtl`.
bool mtl_add_files(mtl_library *library, model_text *obj) {
    model_word rest = model_rest_of_line(obj);
    const char *start = rest.start, *end = rest.start + rest.length;
    for (const char *at = start; at <= end && start < end; at++) {
        if (at == end || (*start != '"' && at - start > 4 && (*at == ' ' || *at == '\t') &&
                          model_word_is((model_word){at - 4, 4}, ".mtl"))) {
            if (!add_file(library, obj, (model_word){start, (size_t)(at - start)}))
                return false;
            start = at + strspn(at, " \t");
        }
    }
    return true;
}

bool mtl_use(mtl_library *library, model_text *obj, uint16_t *material) {
    const char *at = obj->at;
    mtl_material *found = find_material(library, obj);
    if (!found)
        return false;
    found->used_at = found->used_at ? found->used_at : at + strspn(at, " \t");
    *material = (uint16_t)(found - library->materials.items + 1);
    return true;
}

// One number stands for all three, as in `Kd 0.5`.
static bool read_color(model_text *mtl, float color[3]) {
    model_word words[3];
    for (size_t i = 0; i < 3; i++)
        words[i] = model_next_word(mtl);
    if (model_word_is(words[0], "spectral") || model_word_is(words[0], "xyz"))
        return MODEL_FAIL(mtl, words[0].start, "a colour given as '%.*s' is not supported",
                          MODEL_QUOTE(words[0])) ||
               LS_HINT(mtl->error, "write its red, green and blue");
    for (size_t i = 0; i < 3; i++) {
        double value = 0;
        if (!model_read_number(mtl, words[words[1].length ? i : 0], false, &value))
            return false;
        color[i] = (float)value;
    }
    return true;
}

// The map alone stands for a `Ke` of 1. Like `Kd`, that is a colour for display, and so is decoded.
static bool apply_emission(mtl_library *library, const model_text *mtl, const mtl_map *map,
                           const float color[3], mtl_surface *surface) {
    bool is_dark = color[0] <= 0 && color[1] <= 0 && color[2] <= 0;
    if (!is_dark && !mtl_apply_maps(library, mtl, map, &(mtl_map){0}, MEDIA_EMISSIVE, surface))
        return false;
    bool emits =
        map->file.length ? surface->material.maps[MEDIA_EMISSIVE].texture != 0 : !isnan(color[0]);
    for (size_t c = 0; emits && c < 3; c++)
        surface->material.emission[c] =
            isnan(color[c]) ? 1 : fminf(powf(fmaxf(color[c], 0), 2.2F), FLT_MAX);
    return true;
}

static bool read_material(mtl_library *library, model_text mtl, mtl_surface *surface) {
    mtl_map color = {0}, opacity = {0}, emissive = {0};
    float emission[3] = {NAN, NAN, NAN};
    double dissolve = (double)NAN, transparency = 0;
    bool read = true;
    for (model_word keyword; read && model_next_line(&mtl) &&
                             !model_word_is(keyword = model_first_word(&mtl), "newmtl");) {
        if (model_word_is(keyword, "kd"))
            read = read_color(&mtl, surface->color);
        else if (model_word_is(keyword, "ke"))
            read = read_color(&mtl, emission);
        else if (model_word_is(keyword, "d"))
            read = model_read_number(&mtl, model_next_word(&mtl), false, &dissolve);
        else if (model_word_is(keyword, "tr"))
            model_parse_number(model_next_word(&mtl), &transparency);
        else if (model_word_is(keyword, "map_kd"))
            read = mtl_read_map(&mtl, &color);
        else if (model_word_is(keyword, "map_ke"))
            read = mtl_read_map(&mtl, &emissive);
        else if (model_word_is(keyword, "map_d"))
            read = mtl_read_map(&mtl, &opacity);
    }
    // `Tr` is 1 - d, but those exporters that take it for d itself write 1 for what is opaque.
    if (isnan(dissolve))
        dissolve = transparency < 1 ? 1 - transparency : 1;
    surface->color[3] = glm_clamp_zo((float)dissolve);
    if (surface->color[3] < 1)
        surface->material.alpha_mode = MEDIA_ALPHA_BLEND;
    return read && mtl_apply_maps(library, &mtl, &color, &opacity, MEDIA_BASE_COLOR, surface) &&
           apply_emission(library, &mtl, &emissive, emission, surface);
}

const mtl_surface *mtl_surface_of(mtl_library *library, const model_text *obj, uint16_t material) {
    if (material == 0)
        return &mtl_white;
    mtl_material *found = &library->materials.items[material - 1];
    if (!found->lines.path && found->name.length && !library->is_incomplete) {
        ls_warn(library->job->warnings, model_place(obj, found->used_at),
                "no MTL file defines the material '%.*s', so it is white",
                MODEL_QUOTE(found->name));
        library->is_incomplete = true;
    }
    if (found->lines.path && !found->is_read &&
        !read_material(library, found->lines, &found->surface))
        return NULL;
    found->is_read = true;
    return &found->surface;
}

void mtl_finish(mtl_library *library) {
    free(library->files.items);
    free(library->materials.items);
    free(library->mixtures.items);
}
