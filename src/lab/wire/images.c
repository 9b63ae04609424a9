// The lab's named images: `screen`, blank ones, and those loaded from files.
#include "backend/formats.h"
#include "base/srgb.h"
#include "lab/wire/cache.h"
#include "lab/wire/internal.h"
#include "media/array/file.h"

#include <stdlib.h>
#include <string.h>

// The result is the caller's own.
static bool load_picture(wired_lab *wired, const char *path, ls_format format,
                         media_image *picture) {
    const lab_request *request = wired->request;
    if (!request->cache)
        return media_image_load_as(request->files, path, format, picture, request->warnings,
                                   wired->error);
    const media_image *kept = lab_cache_picture(request->cache, request->files, path, format,
                                                request->warnings, wired->error);
    if (!kept)
        return false;
    size_t size = (size_t)kept->width * kept->height * ls_formats[kept->format].size;
    *picture = (media_image){kept->width, kept->height, kept->format, malloc(size)};
    return picture->data ? memcpy(picture->data, kept->data, size) != NULL
                         : LS_FAIL_MEMORY(wired->error);
}

static bool add_face(wired_lab *wired, lab_name path, size_t index, const media_image *face,
                     ls_image_desc *desc) {
    if (index == 0) {
        desc->width = face->width;
        desc->height = face->height;
        desc->format = face->format;
        desc->data = wire_alloc(wired, ls_image_bytes(desc));
    }
    if (face->width != desc->width || face->height != desc->height)
        return LS_FAIL_AT(wired->error, path.place, "this face is %ux%u, and the first is %ux%u",
                          face->width, face->height, desc->width, desc->height);
    size_t size = ls_image_bytes(desc) / ls_image_layers(desc);
    return desc->data && memcpy((char *)desc->data + index * size, face->data, size);
}

// Without a format, the image takes that of its files.
static bool load_faces(wired_lab *wired, lab_names paths, ls_format format, ls_image_desc *desc) {
    if (paths.count != ls_image_layers(desc))
        return LS_FAIL_IN(wired->error, paths.items[0].text,
                          "'%s' is a cube map, which takes six files", desc->label);
    bool ok = true, are_alike = true;
    for (size_t i = 0; ok && are_alike && i < paths.count; i++) {
        media_image face = {0};
        ok = load_picture(wired, paths.items[i].text, format, &face);
        are_alike = !ok || i == 0 || face.format == desc->format;
        ok = wire_found(wired, paths.items[i], ok) && ok &&
             (!are_alike || add_face(wired, paths.items[i], i, &face, desc));
        media_image_finish(&face);
    }
    return are_alike ? ok : load_faces(wired, paths, LS_FORMAT_RGBA32F, desc);
}

static lab_names paths_of(wired_lab *wired, const lab_image *declared) {
    const char *loaded = wire_load_of(wired->request, declared->name.text);
    lab_names one = {0};
    LS_XAPPEND(&wired->arena, &one)->text = loaded;
    return loaded ? one : declared->paths;
}

static bool is_array_of_bytes(wired_lab *wired, const char *path) {
    media_reader reader = {0};
    bool is = ls_path_has_extension(path, ".npy") &&
              media_reader_open(&reader, wired->request->files, path, (ls_warnings){0}, NULL) &&
              media_element_is(reader.layout.element, MEDIA_UNSIGNED, 1);
    media_reader_close(&reader);
    return is;
}

// No sRGB format has 16 bits a channel, so such a picture is decoded here and not as it is sampled.
static void decode_srgb(const ls_image_desc *desc) {
    float *channels = (float *)desc->data;
    for (size_t i = 0; i < ls_image_bytes(desc) / sizeof *channels; i++)
        if (i % 4 != 3)
            channels[i] = (float)ls_srgb_decode((double)channels[i]);
}

static bool fill_image(wired_lab *wired, const lab_image *declared, ls_image_desc *desc) {
    lab_names paths = paths_of(wired, declared);
    const char *first = paths.count ? paths.items[0].text : "";
    ls_format format = declared->format;
    if (!format && (!paths.count || (declared->srgb && is_array_of_bytes(wired, first))))
        format = LS_FORMAT_RGBA8;
    desc->format = format;
    if (paths.count && !load_faces(wired, paths, format, desc))
        return false;
    if (!declared->srgb)
        return true;
    if (desc->format == LS_FORMAT_RGBA8 || desc->format == LS_FORMAT_RGBA8_SRGB)
        desc->format = LS_FORMAT_RGBA8_SRGB;
    else if (!format && ls_path_has_extension(first, ".png"))
        decode_srgb(desc);
    else
        return LS_FAIL_AT(wired->error, declared->name.place,
                          "only rgba8 can be sRGB, and '%s' is %s", desc->label,
                          ls_formats[desc->format].name);
    return true;
}

static bool wire_image(wired_lab *wired, const lab_image *declared) {
    const char *name = declared->name.text;
    ls_image_desc desc = {.label = name, .mipmaps = declared->mipmaps, .cube = declared->cube};
    int64_t size[2] = {wired->width, wired->height};
    if (!lab_evaluate_integers(&declared->size, &wired->params,
                               (lab_expected){"size", 2, 2, 1, MEDIA_MAX_IMAGE_SIDE}, size))
        return false;
    desc.width = (uint32_t)size[0];
    desc.height = (uint32_t)size[1];
    if (!fill_image(wired, declared, &desc))
        return false;

    *LS_XAPPEND(&wired->arena, &wired->images) =
        (wired_image){name,
                      wire_add_image(wired, desc, declared->name.place),
                      {name, declared->filter, declared->wrap},
                      declared->has_filter};
    return true;
}

bool wire_images(wired_lab *wired) {
    if (!wire_image(wired,
                    &(lab_image){.name = {"screen", {wired->lab->path}},
                                 .format = wired->lab->screen_format ? wired->lab->screen_format
                                                                     : LS_FORMAT_RGBA8,
                                 .wrap = LS_WRAP_CLAMP}))
        return false;
    const ls_image_desc *screen = wired_image_desc(wired, wired->images.items[0].id);
    wired->width = screen->width; // which --load may have changed
    wired->height = screen->height;
    uint64_t total = ls_image_bytes(screen);
    for (size_t i = 0; i < wired->lab->images.count; i++) {
        const lab_image *declared = &wired->lab->images.items[i];
        if (!wire_image(wired, declared))
            return false;
        total += ls_image_bytes(wired_image_desc(wired, wired->images.items[i + 1].id));
        if (total > (uint64_t)LAB_TOTAL_GIB << 30)
            return LS_FAIL_AT(wired->error, declared->name.place,
                              "with '%s', the images take more than the limit of %d GiB",
                              declared->name.text, LAB_TOTAL_GIB);
    }
    return true;
}

static bool is_bound(const wired_lab *wired, runner_id image) {
    for (size_t i = 0; i < wired->passes.count; i++)
        for (size_t k = 0; k < wired->passes.items[i]->bindings.count; k++)
            if (wired->passes.items[i]->bindings.items[k].binding.image == image)
                return true;
    return false;
}

bool wire_suit_image(wired_lab *wired, const wired_image *image, const ls_slot *slot) {
    const lab_image *declared = NULL;
    for (size_t i = 0; i < wired->lab->images.count; i++)
        if (wired->images.items[i + 1].id == image->id)
            declared = &wired->lab->images.items[i];
    ls_image_desc *desc = wired_image_desc(wired, image->id);
    if (!declared || declared->format || declared->srgb || !desc->data || slot->shadow ||
        ls_check_image_format(desc, slot, NULL) || is_bound(wired, image->id))
        return true;
    lab_names paths = paths_of(wired, declared);
    ls_format format =
        slot->has_format ? slot->texel_format
        : slot->texel_scalar == LS_SCALAR_F32 && is_array_of_bytes(wired, paths.items[0].text)
            ? LS_FORMAT_RGBA8
            : ls_format_of_vector(slot->texel_scalar, 4);
    return load_faces(wired, paths, format, desc);
}
