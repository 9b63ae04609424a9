// A glTF's material: its base colour and its emission, their textures, and what its alpha means.
#include "media/model/gltf.h"

#include <string.h>

static bool load_image(gltf_reader *gltf, const json_t *image, size_t number, uint32_t *texture) {
    const char *uri = gltf_string(gltf, image, "uri");
    const json_t *view = gltf_follow(gltf, image, "bufferView", "bufferViews", NULL);
    if (gltf->failed || (!uri && !view))
        return GLTF_FAIL(gltf, image, "it needs a 'uri' or a 'bufferView'");
    if (!view && !gltf_is_embedded(uri))
        return model_load_texture(gltf->job, gltf->job->path, (model_word){uri, strlen(uri)},
                                  texture);
    gltf_bytes bytes;
    char name[32];
    snprintf(name, sizeof name, "images[%zu]", number);
    return (view ? gltf_view_bytes(gltf, view, &bytes)
                 : gltf_embedded_bytes(gltf, image, uri, &bytes)) &&
           model_decode_texture(gltf->job, bytes.data, bytes.size, name, texture);
}

// glTF has OpenGL's numbers. This gives the place of the value among `choices`; 0 if it is absent.
static size_t choose(gltf_reader *gltf, const json_t *sampler, const char *key,
                     const size_t *choices, size_t count) {
    size_t value = gltf_integer(gltf, sampler, key, choices[0]);
    for (size_t i = 0; i < count; i++)
        if (choices[i] == value)
            return i;
    gltf_fail(gltf, sampler, "'%s' cannot be %zu", key, value);
    return 0;
}

static void read_sampler(gltf_reader *gltf, const json_t *sampler, media_map *map) {
    static const size_t wraps[] = {
        [LS_WRAP_REPEAT] = 10497, [LS_WRAP_CLAMP] = 33071, [LS_WRAP_MIRROR] = 33648};
    // Linear and nearest within a level: with linear between levels, with nearest, and with none.
    static const size_t minifiers[] = {9987, 9986, 9985, 9984, 9729, 9728};
    size_t minifier = choose(gltf, sampler, "minFilter", minifiers, LS_COUNT(minifiers));
    map->magnify =
        choose(gltf, sampler, "magFilter", minifiers + 4, 2) ? LS_FILTER_NEAREST : LS_FILTER_LINEAR;
    map->minify = minifier % 2 ? LS_FILTER_NEAREST : LS_FILTER_LINEAR;
    map->between_levels = minifier >= 2 ? LS_FILTER_NEAREST : LS_FILTER_LINEAR;
    map->lacks_mipmaps = minifier >= 4;
    map->wraps[0] = (ls_wrap)choose(gltf, sampler, "wrapS", wraps, LS_COUNT(wraps));
    map->wraps[1] = (ls_wrap)choose(gltf, sampler, "wrapT", wraps, LS_COUNT(wraps));
}

static bool read_map(gltf_reader *gltf, const json_t *info, bool is_opaque, media_map *map) {
    const json_t *texture = gltf_follow(gltf, info, "index", "textures", NULL);
    if (!texture)
        return !info || GLTF_FAIL(gltf, info, "'index' is missing");
    read_sampler(gltf, gltf_follow(gltf, texture, "sampler", "samplers", NULL), map);
    size_t number = 0;
    const json_t *image = gltf_follow(gltf, texture, "source", "images", &number);
    const char *extension =
        json_object_iter_key(json_object_iter((json_t *)gltf_object(gltf, texture, "extensions")));
    if (!image && extension)
        return GLTF_FAIL(gltf, texture, "its only picture is in '%s', which is not supported",
                         extension);
    if (!image) // glTF lets a texture have no picture
        return !gltf->failed;
    struct gltf_image *known = &gltf->images[number];
    if (!known->is_read && !load_image(gltf, image, number, &known->texture))
        return false;
    known->is_read = true;
    if (is_opaque && !known->has_opaque) {
        known->opaque = known->texture;
        known->has_opaque = true;
        if (!model_make_opaque(gltf->job, &known->opaque))
            return false;
    }
    map->texture = is_opaque ? known->opaque : known->texture;
    return true;
}

// Scaled, turned and then moved. It turns counter-clockwise as the picture is seen, with v down.
static void read_uvs(gltf_reader *gltf, const json_t *info, gltf_uvs *uvs) {
    const json_t *transform = gltf_extension(gltf, info, "KHR_texture_transform");
    double offset[2] = {0, 0}, scale[2] = {1, 1},
           angle = gltf_number(gltf, transform, "rotation", 0);
    gltf_numbers(gltf, transform, "offset", 2, offset);
    gltf_numbers(gltf, transform, "scale", 2, scale);
    const double rows[2][3] = {{cos(angle) * scale[0], sin(angle) * scale[1], offset[0]},
                               {-sin(angle) * scale[0], cos(angle) * scale[1], offset[1]}};
    memcpy(uvs->transform, rows, sizeof rows);
    uvs->set = gltf_integer(gltf, transform, "texCoord", gltf_integer(gltf, info, "texCoord", 0));
    uvs->are_wanted = true;
}

static bool read_emission(gltf_reader *gltf, const json_t *material, gltf_surface *surface) {
    const json_t *info = gltf_object(gltf, material, "emissiveTexture"),
                 *more = gltf_extension(gltf, material, "KHR_materials_emissive_strength");
    double factor[3] = {0}, strength = gltf_number(gltf, more, "emissiveStrength", 1);
    gltf_numbers(gltf, material, "emissiveFactor", 3, factor);
    media_map *map = &surface->material.maps[MEDIA_EMISSIVE];
    if (info && factor[0] + factor[1] + factor[2] > 0) {
        read_uvs(gltf, info, &surface->uvs[MEDIA_EMISSIVE]);
        if (!read_map(gltf, info, false, map))
            return false;
        strength = map->texture ? strength : 0; // white in its place would drown the base colour
    }
    for (size_t c = 0; c < 3; c++)
        surface->material.emission[c] = (float)fmin(fmax(factor[c] * strength, 0), (double)FLT_MAX);
    return true;
}

static void read_alpha(gltf_reader *gltf, const json_t *json, media_material *material) {
    const char *mode = gltf_string(gltf, json, "alphaMode");
    material->alpha_mode = MEDIA_ALPHA_OPAQUE;
    if (mode && strcmp(mode, "MASK") == 0) {
        material->alpha_mode = MEDIA_ALPHA_MASK;
        material->alpha_cutoff = (float)gltf_number(gltf, json, "alphaCutoff", 0.5);
    } else if (mode && strcmp(mode, "BLEND") == 0) {
        material->alpha_mode = MEDIA_ALPHA_BLEND;
    } else if (mode && strcmp(mode, "OPAQUE") != 0) {
        gltf_fail(gltf, json, "'alphaMode' is OPAQUE, MASK or BLEND, not '%s'", mode);
    }
}

bool gltf_read_surface(gltf_reader *gltf, const json_t *primitive, gltf_surface *surface) {
    const json_t *material = gltf_follow(gltf, primitive, "material", "materials", NULL),
                 *glossy = gltf_extension(gltf, material, "KHR_materials_pbrSpecularGlossiness"),
                 *colors = glossy ? glossy : gltf_object(gltf, material, "pbrMetallicRoughness"),
                 *info = gltf_object(gltf, colors, glossy ? "diffuseTexture" : "baseColorTexture");
    *surface = (gltf_surface){.color = {1, 1, 1, 1}};
    gltf_numbers(gltf, colors, glossy ? "diffuseFactor" : "baseColorFactor", 4, surface->color);
    read_uvs(gltf, info, &surface->uvs[MEDIA_BASE_COLOR]);
    read_alpha(gltf, material, &surface->material);
    surface->material.is_single_sided = !gltf_flag(gltf, material, "doubleSided", false);
    surface->material.is_unlit = gltf_extension(gltf, material, "KHR_materials_unlit") != NULL;
    return read_map(gltf, info, surface->material.alpha_mode == MEDIA_ALPHA_OPAQUE,
                    &surface->material.maps[MEDIA_BASE_COLOR]) &&
           (surface->material.is_unlit || read_emission(gltf, material, surface)) && !gltf->failed;
}
