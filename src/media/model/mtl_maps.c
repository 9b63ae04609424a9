// An MTL's maps and their options. Those that move a map go into the uvs. Those that change its
// values, and a map of opacity, are mixed into one texture.
#include "media/model/mtl.h"

#include "media/image/texels.h"

#include <ctype.h>

// How one texture is made from up to two.
typedef struct mtl_mixture {
    uint32_t color, opacity;
    double ranges[2][2];
    char channel;
    uint32_t result;
} mtl_mixture;

static bool has_more(model_text text) {
    return model_next_word(&text).length > 0;
}

// All but the first may be left out, and the line's last word is the file, whatever it looks like.
static bool read_numbers(model_text *mtl, size_t most, double *numbers) {
    if (!model_read_number(mtl, model_next_word(mtl), false, &numbers[0]))
        return false;
    for (size_t i = 1; i < most; i++) {
        model_text ahead = *mtl;
        double number = 0;
        if (!model_parse_number(model_next_word(&ahead), &number) || !has_more(ahead))
            break;
        numbers[i] = number;
        *mtl = ahead;
    }
    return true;
}

static bool read_option(model_text *mtl, model_word option, mtl_map *map) {
    // These take one word. -bm is for bump maps, and the rest tune only the sampling.
    static const char *const ignored[] = {"-bm",     "-boost", "-texres", "-blendu",
                                          "-blendv", "-cc",    "-type",   "-colorspace"};
    double turbulence[3] = {0};
    if (model_word_is(option, "-s"))
        return read_numbers(mtl, 3, map->placement.scale);
    if (model_word_is(option, "-o"))
        return read_numbers(mtl, 3, map->placement.offset);
    if (model_word_is(option, "-mm"))
        return read_numbers(mtl, 2, map->range);
    if (model_word_is(option, "-t"))
        return read_numbers(mtl, 3, turbulence) &&
               ((turbulence[0] == 0 && turbulence[1] == 0) ||
                MODEL_FAIL(mtl, option.start, "the option '-t', turbulence, is not supported"));
    model_word value = model_next_word(mtl);
    if (model_word_is(option, "-clamp")) {
        map->clamps = model_word_is(value, "on");
        return map->clamps || model_word_is(value, "off") ||
               MODEL_FAIL(mtl, value.start, "'-clamp' is on or off");
    }
    if (model_word_is(option, "-imfchan")) {
        map->channel = (char)tolower((unsigned char)*value.start);
        return (value.length == 1 && strchr("rgbml", map->channel)) ||
               MODEL_FAIL(mtl, value.start, "'-imfchan' is supported with r, g, b, m or l");
    }
    return MODEL_WORD_AMONG(option, ignored) < LS_COUNT(ignored) ||
           MODEL_FAIL(mtl, option.start, "'%.*s' is not an option of a map", MODEL_QUOTE(option));
}

bool mtl_read_map(model_text *mtl, mtl_map *map) {
    *map = (mtl_map){.placement.scale = {1, 1, 1}, .range = {0, 1}};
    bool sound = true;
    for (;;) {
        model_text ahead = *mtl;
        model_word option = model_next_word(&ahead);
        if (*option.start != '-' || !has_more(ahead))
            break;
        *mtl = ahead;
        if (sound && !read_option(mtl, option, map))
            sound = false;
    }
    while (!sound && has_more(*mtl)) // then the best guess is the last word
        map->file = model_next_word(mtl);
    if (sound)
        map->file = model_rest_of_line(mtl);
    return sound;
}

// The texel of a picture that lies under the nth of one that may be larger.
static void load_under(const media_image *image, const media_image *other, size_t nth,
                       double texel[4]) {
    size_t row = nth / other->width * image->height / other->height,
           column = nth % other->width * image->width / other->width;
    media_texel_load(image, row * image->width + column, texel);
}

static double in_range(const double range[2], double value) {
    return fmin(fmax(range[0] + range[1] * value, 0), 1);
}

static double channel_of(const double texel[4], char channel) {
    static const char channels[] = "rgbm";
    return channel == 'l' ? 0.2126 * texel[0] + 0.7152 * texel[1] + 0.0722 * texel[2]
                          : texel[strchr(channels, channel) - channels];
}

// The result is as large and as deep as either picture.
static bool mix(model_job *job, mtl_mixture *mixture) {
    uint32_t color = mixture->color, opacity = mixture->opacity;
    const media_image *all = job->builder.mesh->textures.items,
                      *a = &all[(color ? color : opacity) - 1],
                      *b = &all[(opacity ? opacity : color) - 1];
    bool has_bytes = a->format == LS_FORMAT_RGBA8 && b->format == LS_FORMAT_RGBA8;
    media_image mixed;
    if (!media_image_init(&mixed, LS_MAX(a->width, b->width), LS_MAX(a->height, b->height),
                          has_bytes ? LS_FORMAT_RGBA8 : LS_FORMAT_RGBA32F, job->error))
        return false;
    // Exporters name a picture with alpha for its alpha, and any other for its brightness.
    char channel = mixture->channel;
    if (opacity && !channel)
        channel = opacity == color || !media_image_is_opaque(b) ? 'm' : 'l';
    for (size_t i = 0; i < media_texel_count(&mixed); i++) {
        double texel[4], cover[4];
        load_under(a, &mixed, i, texel);
        for (size_t c = 0; c < 3; c++)
            texel[c] = color ? in_range(mixture->ranges[0], texel[c]) : 1;
        if (opacity) {
            load_under(b, &mixed, i, cover);
            texel[3] = in_range(mixture->ranges[1], channel_of(cover, channel));
        }
        media_texel_store(&mixed, i, texel);
    }
    return model_add_texture(job, &mixed, &mixture->result);
}

static bool same_pair(const double a[2], const double b[2]) {
    return a[0] == b[0] && a[1] == b[1];
}

static bool find_mixture(mtl_library *library, mtl_mixture wanted, uint32_t *texture) {
    static const double unchanged[2] = {0, 1};
    *texture = wanted.color;
    bool keeps_alpha = !wanted.opacity || (wanted.opacity == wanted.color && !wanted.channel &&
                                           same_pair(wanted.ranges[1], unchanged));
    if (keeps_alpha && (!wanted.color || same_pair(wanted.ranges[0], unchanged)))
        return true;
    for (size_t i = 0; i < library->mixtures.count; i++) {
        const mtl_mixture *made = &library->mixtures.items[i];
        *texture = made->result;
        if (made->color == wanted.color && made->opacity == wanted.opacity &&
            made->channel == wanted.channel && same_pair(made->ranges[0], wanted.ranges[0]) &&
            same_pair(made->ranges[1], wanted.ranges[1]))
            return true;
    }
    if (!mix(library->job, &wanted))
        return false;
    *texture = wanted.result;
    return LS_PUSH(&library->mixtures, wanted) || LS_FAIL_MEMORY(library->job->error);
}

bool mtl_apply_maps(mtl_library *library, const model_text *mtl, const mtl_map *color,
                    const mtl_map *opacity, media_map_kind kind, mtl_surface *surface) {
    mtl_mixture wanted = {
        .ranges = {{color->range[0], color->range[1]}, {opacity->range[0], opacity->range[1]}},
        .channel = opacity->channel};
    if (!model_load_texture(library->job, mtl->path, color->file, &wanted.color) ||
        !model_load_texture(library->job, mtl->path, opacity->file, &wanted.opacity))
        return false;
    // Blender names the colour's picture again for its alpha, and may leave the options out.
    if (wanted.color && wanted.opacity && wanted.color != wanted.opacity &&
        !(same_pair(color->placement.scale, opacity->placement.scale) &&
          same_pair(color->placement.offset, opacity->placement.offset)))
        return MODEL_FAIL(mtl, opacity->file.start,
                          "a 'map_d' whose '-s' or '-o' differs from its material's 'map_Kd' is "
                          "not supported");
    const mtl_map *placed = color->file.length ? color : opacity;
    media_map *map = &surface->material.maps[kind];
    if (placed->file.length)
        surface->placements[kind] = placed->placement;
    map->wraps[0] = map->wraps[1] =
        placed->file.length && placed->clamps ? LS_WRAP_CLAMP : LS_WRAP_REPEAT;
    if (wanted.opacity)
        surface->material.alpha_mode = MEDIA_ALPHA_BLEND;
    return find_mixture(library, wanted, &map->texture);
}
