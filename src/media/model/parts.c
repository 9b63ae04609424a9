// Each part of a model costs a draw. So neighbours of one material are one part, and where there
// are still many, as in a scan that changes texture from face to face, they are sorted by material.
#include "media/model/builder.h"

#include <stdlib.h>
#include <string.h>

enum { MANY_PARTS = 4096 };

// Any order will do. A material has no padding, and -0 beside 0 costs only a draw.
static int compare_materials(const media_material *a, const media_material *b) {
    return memcmp(a, b, sizeof *a); // NOLINT(bugprone-suspicious-memory-comparison)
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
    return order ? order : (a->first_index > b->first_index) - (a->first_index < b->first_index);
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
