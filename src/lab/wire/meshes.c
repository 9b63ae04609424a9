// Models and generated shapes: each is loaded once, and only what a shader asks for is uploaded.
#include "lab/wire/cache.h"
#include "lab/wire/internal.h"

#include <string.h>

const char *const wire_map_names[MEDIA_MAP_COUNT] = {WIRE_MODEL_TEXTURE, "emissive_color"};

static bool load_model(wired_lab *wired, const char *path, wired_mesh *mesh) {
    const lab_request *request = wired->request;
    if (!request->cache)
        return media_model_load(request->files, path, wired->may_move_world, &mesh->data,
                                request->warnings, wired->error);
    const media_mesh *kept =
        lab_cache_model(request->cache, request->files, path, wired->may_move_world,
                        request->warnings, wired->error);
    mesh->data = kept ? *kept : mesh->data;
    mesh->is_borrowed = true;
    return kept;
}

wired_mesh *wire_mesh(wired_lab *wired, const lab_mesh *declared) {
    int64_t detail = MEDIA_DEFAULT_DETAIL;
    char shape_key[64];
    if (!lab_evaluate_integers(&declared->detail, &wired->params,
                               (lab_expected){"detail", 1, 1, 1, MEDIA_MAX_DETAIL}, &detail))
        return NULL;
    snprintf(shape_key, sizeof shape_key, "%s of detail %d", media_shape_names[declared->shape],
             (int)detail);
    const char *key = declared->has_shape ? shape_key : declared->path.text;
    for (size_t i = 0; i < wired->meshes.count; i++)
        if (strcmp(wired->meshes.items[i]->key, key) == 0)
            return wired->meshes.items[i];

    wired_mesh *mesh = LS_XNEW(&wired->arena, wired_mesh);
    mesh->key = ls_xstrdup(&wired->arena, key);
    *LS_XAPPEND(&wired->arena, &wired->meshes) = mesh;
    if (declared->has_shape
            ? !media_shape_generate(declared->shape, (uint32_t)detail, &mesh->data, wired->error)
            : !wire_found(wired, declared->path, load_model(wired, key, mesh)))
        return NULL;
    mesh->indices = wire_add_buffer(
        wired,
        (ls_buffer_desc){"indices", mesh->data.index_count * sizeof(uint32_t), mesh->data.indices},
        declared->place);
    return mesh;
}

runner_id wire_mesh_attribute(wired_lab *wired, wired_mesh *mesh, media_attribute attribute,
                              ls_place place) {
    if (!mesh->attributes[attribute] && media_mesh_provide(&mesh->data, attribute, wired->error)) {
        size_t size =
            mesh->data.vertex_count * media_attributes[attribute].components * sizeof(float);
        mesh->attributes[attribute] =
            wire_add_buffer(wired,
                            (ls_buffer_desc){media_attributes[attribute].name, size,
                                             mesh->data.attributes[attribute]},
                            place);
    }
    return mesh->attributes[attribute];
}

runner_id wire_mesh_upward_uv(wired_lab *wired, wired_mesh *mesh, media_attribute attribute,
                              ls_place place) {
    runner_id *buffer = &mesh->upward_uvs[attribute];
    if (*buffer || !media_mesh_provide(&mesh->data, attribute, wired->error))
        return *buffer;
    const float *downward = mesh->data.attributes[attribute];
    size_t count = 2 * mesh->data.vertex_count;
    float *upward = wire_alloc(wired, count * sizeof *upward);
    if (!upward)
        return 0;
    for (size_t i = 0; i < count; i++)
        upward[i] = i % 2 ? 1 - downward[i] : downward[i];
    *buffer = wire_add_buffer(wired, (ls_buffer_desc){"uv", count * sizeof *upward, upward}, place);
    return *buffer;
}

static ls_sampler_state sampler_of(const media_map *map) {
    return (ls_sampler_state){
        map->magnify,
        map->minify,
        map->between_levels,
        {map->wraps[0], map->wraps[1]},
        // A quarter keeps to the first level, and still tells minifying apart.
        .greatest_level = map->lacks_mipmaps ? 0.25F : MEDIA_MAX_IMAGE_SIDE};
}

static runner_id find_sampler(wired_lab *wired, const media_map *map, ls_place place) {
    ls_sampler_state wanted = sampler_of(map);
    for (size_t i = 0; i < wired->resources.samplers.count; i++) {
        const ls_sampler_state *known = wired->resources.samplers.items[i].state;
        if (known && known->magnify == wanted.magnify && known->minify == wanted.minify &&
            known->between_levels == wanted.between_levels && known->wraps[0] == wanted.wraps[0] &&
            known->wraps[1] == wanted.wraps[1] && known->greatest_level == wanted.greatest_level)
            return (runner_id)i + 1;
    }
    ls_sampler_state *state = LS_XNEW(&wired->arena, ls_sampler_state);
    *state = wanted;
    *LS_XAPPEND(&wired->arena, &wired->resources.samplers) =
        (runner_sampler_resource){{WIRE_MODEL_TEXTURE}, state, place};
    return (runner_id)wired->resources.samplers.count;
}

void wire_mesh_textures(wired_lab *wired, wired_mesh *mesh, media_map_kind kind, ls_place place) {
    if (mesh->maps[kind])
        return;
    runner_id *images = ls_xalloc(&wired->arena, mesh->data.textures.count, sizeof *images);
    mesh->maps[kind] = ls_xalloc(&wired->arena, mesh->data.parts.count, sizeof(wired_texture));
    for (size_t i = 0; i < mesh->data.parts.count; i++) {
        const media_map *map = &mesh->data.parts.items[i].material.maps[kind];
        if (!map->texture)
            continue;
        const media_image *texture = &mesh->data.textures.items[map->texture - 1];
        runner_id *image = &images[map->texture - 1];
        if (!*image)
            *image = wire_add_image(wired,
                                    (ls_image_desc){wire_map_names[kind], texture->width,
                                                    texture->height, texture->format,
                                                    .mipmaps = true, .data = texture->data},
                                    place);
        mesh->maps[kind][i] = (wired_texture){*image, find_sampler(wired, map, place)};
    }
}
