// Cuts a polygon, concave or not, into triangles.
#pragma once

#include "base/error.h"
#include "base/vector.h"

// Time grows with the corners times those of them that are not convex, hence a limit on those.
enum { MEDIA_MAX_CONCAVE_CORNERS = 16384 };

// Memory that is kept from one polygon to the next. Zeros are a ready one.
typedef struct media_triangulator {
    LS_VECTOR(struct media_corner) corners;
    LS_VECTOR(uint32_t) reflex; // the corners that are not convex
} media_triangulator;

// Writes count - 2 triangles that wind as the polygon does, even if it crosses itself. `indices`
// and `triangles` point into `positions`, which has three numbers a vertex.
bool media_triangulate(media_triangulator *triangulator, const double *positions,
                       const uint32_t *indices, uint32_t count, uint32_t *triangles,
                       ls_error *error);

void media_triangulator_finish(media_triangulator *triangulator);
