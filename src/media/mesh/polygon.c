// Ear clipping: an ear is a convex corner whose triangle holds no other corner, and cutting it off
// leaves a smaller polygon. A corner that lies on the cut itself, as in a plain L, counts as held.
#include "media/mesh/polygon.h"

#include <math.h>
#include <stdlib.h>

typedef struct media_corner {
    double x, y; // seen from the polygon's front
    uint32_t previous, next;
    bool is_cut;
} corner;

// Positive if a, b, c run counter-clockwise.
static double turn(const corner *a, const corner *b, const corner *c) {
    return (b->x - a->x) * (c->y - a->y) - (b->y - a->y) * (c->x - a->x);
}

static bool coincide(const corner *a, const corner *b) {
    return a->x == b->x && a->y == b->y;
}

// Looks along the axis that shows the most area.
static void project(corner *corners, const double *positions, const uint32_t *indices,
                    uint32_t count) {
    double areas[3] = {0};
    for (uint32_t i = 0; i < count; i++) {
        const double *a = positions + 3 * (size_t)indices[i];
        const double *b = positions + 3 * (size_t)indices[(i + 1) % count];
        for (size_t axis = 0; axis < 3; axis++) {
            size_t x = (axis + 1) % 3, y = (axis + 2) % 3;
            areas[axis] += (a[x] - b[x]) * (a[y] + b[y]);
        }
    }
    size_t axis = fabs(areas[1]) > fabs(areas[0]) ? 1 : 0;
    axis = fabs(areas[2]) > fabs(areas[axis]) ? 2 : axis;
    for (uint32_t i = 0; i < count; i++) {
        const double *position = positions + 3 * (size_t)indices[i];
        corners[i] = (corner){position[(axis + 1) % 3] * (areas[axis] < 0 ? -1 : 1),
                              position[(axis + 2) % 3], (i + count - 1) % count, (i + 1) % count};
    }
}

// If any corner is inside the triangle then a reflex one is, so only those are tried. A polygon
// with a hole visits two of its points twice, and the twins do not block each other.
static bool is_ear(const media_triangulator *triangulator, const corner *b) {
    const corner *corners = triangulator->corners.items, *a = &corners[b->previous],
                 *c = &corners[b->next];
    if (!(turn(a, b, c) > 0))
        return false;
    for (size_t i = 0; i < triangulator->reflex.count; i++) {
        const corner *other = &corners[triangulator->reflex.items[i]];
        if (!other->is_cut && turn(c, a, other) >= 0 && turn(a, b, other) >= 0 &&
            turn(b, c, other) >= 0 && !coincide(other, a) && !coincide(other, b) &&
            !coincide(other, c))
            return false;
    }
    return true;
}

bool media_triangulate(media_triangulator *triangulator, const double *positions,
                       const uint32_t *indices, uint32_t count, uint32_t *triangles,
                       ls_error *error) {
    if (!LS_RESERVE(&triangulator->corners, count) || !LS_RESERVE(&triangulator->reflex, count))
        return LS_FAIL_MEMORY(error);
    corner *corners = triangulator->corners.items;
    project(corners, positions, indices, count);
    triangulator->reflex.count = 0;
    for (uint32_t i = 0; i < count; i++)
        if (turn(&corners[corners[i].previous], &corners[i], &corners[corners[i].next]) <= 0)
            triangulator->reflex.items[triangulator->reflex.count++] = i;
    if (triangulator->reflex.count > MEDIA_MAX_CONCAVE_CORNERS)
        return LS_FAIL(error, LS_ERROR_INPUT,
                       "a face has more than the limit of %d corners that are not convex",
                       MEDIA_MAX_CONCAVE_CORNERS);

    // A cut can make an ear only of its two neighbours, so the first miss steps back to the other.
    // After a whole round without an ear, what is left is flat or crosses itself: it becomes a fan.
    bool has_ears = true;
    for (uint32_t left = count, at = 1, misses = 0; left >= 3;) {
        corner *tip = &corners[at];
        if (left > 3 && has_ears && !is_ear(triangulator, tip)) {
            has_ears = ++misses <= left;
            at = misses == 1 ? tip->previous : tip->next;
            continue;
        }
        *triangles++ = indices[tip->previous];
        *triangles++ = indices[at];
        *triangles++ = indices[tip->next];
        corners[tip->previous].next = tip->next;
        corners[tip->next].previous = tip->previous;
        tip->is_cut = true;
        at = tip->next;
        misses = 0;
        left--;
    }
    return true;
}

void media_triangulator_finish(media_triangulator *triangulator) {
    free(triangulator->corners.items);
    free(triangulator->reflex.items);
    *triangulator = (media_triangulator){0};
}
