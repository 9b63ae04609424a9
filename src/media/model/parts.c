// Each part of a model costs a draw. So neighbours of one material are one part, and where there
// are still many, as in a scan that changes texture from face to face, they are sorted by material.
#include "media/model/builder.h"

#include <stdlib.h>
#include <string.h>

enum { MANY_PARTS = 4096 };

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static int first_order(const int *orders, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (orders[i])
            return orders[i];
    return 0;
}

static int compare_maps(const media_map *a, const media_map *b) {
    const int orders[] = {
        COMPARE(a->texture, b->texture),     COMPARE(a->magnify, b->magnify),
        COMPARE(a->minify, b->minify),       COMPARE(a->between_levels, b->between_levels),
        COMPARE(a->wraps[0], b->wraps[0]),   COMPARE(a->wraps[1], b->wraps[1]),
        a->lacks_mipmaps - b->lacks_mipmaps,
    };
    return first_order(orders, LS_COUNT(orders));
}

static int compare_materials(const media_material *a, const media_material *b) {
    const int orders[] = {
        compare_maps(&a->maps[MEDIA_BASE_COLOR], &b->maps[MEDIA_BASE_COLOR]),
        compare_maps(&a->maps[MEDIA_EMISSIVE], &b->maps[MEDIA_EMISSIVE]),
        COMPARE(a->emission[0], b->emission[0]),
        COMPARE(a->emission[1], b->emission[1]),
        COMPARE(a->emission[2], b->emission[2]),
        COMPARE(a->alpha_mode, b->alpha_mode),
        COMPARE(a->alpha_cutoff, b->alpha_cutoff),
        a->is_single_sided - b->is_single_sided,
        a->is_unlit - b->is_unlit,
    };
    return first_order(orders, LS_COUNT(orders));
}

// Things that blend stay apart while they are few, so that they can be drawn from far to near.
bool model_start_part(model_list *list, ls_topology topology, const media_material *material) {
    size_t count = list->parts.count;
    bool stays_apart = material->alpha_mode == MEDIA_ALPHA_BLEND && count < MANY_PARTS;
    list->has_material = true;
    return (count > 0 && !stays_apart &&
            compare_materials(&list->parts.items[count - 1].material, material) == 0) ||
           LS_PUSH(&list->parts,
                   (media_part){(uint32_t)list->indices.count, 0, topology, *material});
}

static int compare_parts(const void *first, const void *second) {
    const media_part *a = first, *b = second;
    int order = compare_materials(&a->material, &b->material);
    return order ? order : COMPARE(a->first_index, b->first_index);
}

// Puts values in the order of the parts, each standing for `step` indices.
static bool reorder(const model_list *list, uint32_t *values, size_t step) {
    size_t size = list->indices.count / step * sizeof *values;
    uint32_t *old = malloc(size);
    if (!old)
        return false;
    memcpy(old, values, size);
    for (size_t i = 0; i < list->parts.count; i++) {
        const media_part *part = &list->parts.items[i];
        memcpy(values, old + part->first_index / step, part->index_count / step * sizeof *values);
        values += part->index_count / step;
    }
    free(old);
    return true;
}

bool model_gather_parts(model_list *list, uint32_t *groups) {
    media_part *parts = list->parts.items;
    if (list->parts.count <= MANY_PARTS)
        return true;
    qsort(parts, list->parts.count, sizeof *parts, compare_parts);
    if (!reorder(list, list->indices.items, 1) || (groups && !reorder(list, groups, 3)))
        return false;
    media_part *last = parts;
    last->first_index = 0;
    for (size_t i = 1; i < list->parts.count; i++) {
        if (compare_materials(&last->material, &parts[i].material) == 0) {
            last->index_count += parts[i].index_count;
        } else {
            parts[i].first_index = last->first_index + last->index_count;
            *++last = parts[i];
        }
    }
    list->parts.count = (size_t)(last - parts) + 1;
    return true;
}
