// An MTL's maps and their options. Those that move a map go into the uvs. Those that change its
// values, and a map of opacity, are mixed into one texture.
#include "media/model/mtl.h"

#include <ctype.h>
#include <stddef.h>
#include <stdlib.h>

// How one texture is made from up to two.
typedef struct mtl_mixture {
    uint32_t color, opacity;
    double ranges[2][2];
    char channel;
    uint32_t result;
} mtl_mixture;

// Those that take numbers. -bm is for bump maps, and -boost and -texres tune only the sampling.
static const struct {
    const char *name;
    size_t most, offset; // an offset of 0 keeps nothing
} numeric_options[] = {
    {"-s", 3, offsetof(mtl_map, scale)},
    {"-o", 3, offsetof(mtl_map, offset)},
    {"-t", 3, offsetof(mtl_map, turbulence)},
    {"-mm", 2, offsetof(mtl_map, range)},
    {"-bm", 1},
    {"-boost", 1},
    {"-texres", 1},
};

// Those that take one word.
static const char *const word_options[] = {"-clamp", "-imfchan", "-blendu",    "-blendv",
                                           "-cc",    "-type",    "-colorspace"};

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
    for (size_t i = 0; i < LS_COUNT(numeric_options); i++) {
        size_t offset = numeric_options[i].offset;
        if (model_word_is(option, numeric_options[i].name))
            return read_numbers(mtl, numeric_options[i].most,
                                offset ? (void *)((char *)map + offset) : &(double){0}) &&
                   ((map->turbulence[0] == 0 && map->turbulence[1] == 0) ||
                    MODEL_FAIL(mtl, option.start, "the option '-t', turbulence, is not supported"));
    }
    size_t known = 0;
    while (known < LS_COUNT(word_options) && !model_word_is(option, word_options[known]))
        known++;
    if (known == LS_COUNT(word_options))
        return MODEL_FAIL(mtl, option.start, "'%.*s' is not an option of a map",
                          MODEL_QUOTE(option));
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
    return true;
}

bool mtl_read_map(model_text *mtl, mtl_map *map) {
    *map = (mtl_map){.scale = {1, 1, 1}, .range = {0, 1}};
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

// The texel of an rgba8 picture that lies under one of another size; white if there is no picture.
static const uint8_t *texel_under(const media_image *image, const media_image *other, size_t x,
                                  size_t y) {
    static const uint8_t white[4] = {255, 255, 255, 255};
    if (!image)
        return white;
    size_t row = y * image->height / other->height, column = x * image->width / other->width;
    return (const uint8_t *)image->data + 4 * (row * image->width + column);
}

static uint8_t in_range(const double range[2], double value) {
    return (uint8_t)(fmin(fmax(255 * range[0] + range[1] * value, 0), 255) + 0.5);
}

static double channel_of(const uint8_t *texel, char channel) {
    static const char channels[] = "rgbm";
    return channel == 'l' ? 0.2126 * texel[0] + 0.7152 * texel[1] + 0.0722 * texel[2]
                          : texel[strchr(channels, channel) - channels];
}

// Exporters name a picture with alpha for its alpha, and any other for its brightness.
static char usual_channel(const media_image *image) {
    for (size_t i = 0; i < (size_t)image->width * image->height; i++)
        if (((const uint8_t *)image->data)[4 * i + 3] != 255)
            return 'm';
    return 'l';
}

static bool mix(model_job *job, mtl_mixture *mixture) {
    media_image *sources[2] = {0}, mixed = {1, 1, LS_FORMAT_RGBA8};
    const uint32_t numbers[2] = {mixture->color, mixture->opacity};
    for (size_t i = 0; i < 2; i++) {
        if (!numbers[i])
            continue;
        sources[i] = &job->builder.mesh->textures.items[numbers[i] - 1];
        if (!media_image_convert(sources[i], LS_FORMAT_RGBA8, job->error))
            return false;
        mixed.width = LS_MAX(mixed.width, sources[i]->width);
        mixed.height = LS_MAX(mixed.height, sources[i]->height);
    }
    char channel = mixture->channel;
    if (sources[1] && !channel && sources[0] == sources[1])
        channel = 'm';
    else if (sources[1] && !channel)
        channel = usual_channel(sources[1]);
    uint8_t *to = mixed.data = malloc(4 * (size_t)mixed.width * mixed.height);
    if (!to)
        return LS_FAIL_MEMORY(job->error);
    for (size_t y = 0; y < mixed.height; y++) {
        for (size_t x = 0; x < mixed.width; x++, to += 4) {
            const uint8_t *color = texel_under(sources[0], &mixed, x, y);
            for (size_t c = 0; c < 3; c++)
                to[c] = sources[0] ? in_range(mixture->ranges[0], color[c]) : 255;
            to[3] = sources[1]
                        ? in_range(mixture->ranges[1],
                                   channel_of(texel_under(sources[1], &mixed, x, y), channel))
                        : color[3];
        }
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

static bool load(model_job *job, const model_text *mtl, const mtl_map *map, uint32_t *texture) {
    char name[LS_PATH_MAX];
    if (map->file.length == 0)
        return true;
    model_copy_name(name, map->file);
    return model_load_texture(job, mtl->path, name, texture);
}

bool mtl_apply_maps(mtl_library *library, const model_text *mtl, const mtl_map *color,
                    const mtl_map *opacity, mtl_look *look) {
    mtl_mixture wanted = {
        .ranges = {{color->range[0], color->range[1]}, {opacity->range[0], opacity->range[1]}},
        .channel = opacity->channel};
    if (!load(library->job, mtl, color, &wanted.color) ||
        !load(library->job, mtl, opacity, &wanted.opacity))
        return false;
    // Blender names the colour's picture again for its alpha, and may leave the options out.
    if (wanted.color && wanted.opacity && wanted.color != wanted.opacity &&
        !(same_pair(color->scale, opacity->scale) && same_pair(color->offset, opacity->offset)))
        return MODEL_FAIL(mtl, opacity->file.start,
                          "a 'map_d' whose '-s' or '-o' differs from its material's 'map_Kd' is "
                          "not supported");
    const mtl_map *placed = color->file.length ? color : opacity;
    media_map *map = &look->material.maps[MEDIA_BASE_COLOR];
    for (size_t i = 0; placed->file.length && i < 2; i++) {
        look->uv_scale[i] = placed->scale[i];
        look->uv_offset[i] = placed->offset[i];
        map->wraps[i] = placed->clamps ? LS_WRAP_CLAMP : LS_WRAP_REPEAT;
    }
    if (wanted.opacity)
        look->material.alpha_mode = MEDIA_ALPHA_BLEND;
    return find_mixture(library, wanted, &map->texture);
}
