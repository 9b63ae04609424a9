// A PLY is a list of tables, which it calls elements. ply.c reads those that make a model,
// and ply_mesh.c builds it from them.
#pragma once

#include "media/array/layout.h"
#include "media/model/text.h"

enum { PLY_MAX_DECLARATIONS = 1024 };

typedef struct ply_type {
    const char *name, *other_name;
    media_element element;
    uint32_t greatest; // of an integer type; else 0
} ply_type;

#define PLY_END_OF_STRIP UINT32_MAX

typedef enum ply_kind {
    PLY_VERTEX,
    PLY_FACE,
    PLY_STRIPS,
    PLY_EDGE,
    PLY_MATERIAL,
    PLY_KIND_COUNT,
} ply_kind;

// What a property means.
typedef enum ply_role {
    PLY_X,
    PLY_Y,
    PLY_Z,
    PLY_NX,
    PLY_NY,
    PLY_NZ,
    PLY_U,
    PLY_V,
    PLY_RED,
    PLY_GREEN,
    PLY_BLUE,
    PLY_ALPHA,
    PLY_TEXTURE_NUMBER,
    PLY_MATERIAL_INDEX,
    PLY_PACKED_COLOR, // 0xAARRGGBB, as the Point Cloud Library writes it
    PLY_VERTEX_1,
    PLY_VERTEX_2,
    PLY_INDICES, // these two are lists, and their columns hold the lengths
    PLY_UVS,
    PLY_ROLE_COUNT,
} ply_role;

typedef struct ply_table {
    size_t row_count, width;
    const ply_type *types[PLY_ROLE_COUNT]; // NULL for a role that it lacks
    uint8_t columns[PLY_ROLE_COUNT];
    LS_VECTOR(double) cells;     // row by row
    LS_VECTOR(uint32_t) indices; // each row's in turn, all in range or PLY_END_OF_STRIP
    LS_VECTOR(float) uvs;        // likewise: two for each index of a row, or none
} ply_table;

typedef struct ply_tables {
    ply_table of[PLY_KIND_COUNT];
    LS_VECTOR(model_word) textures; // that comments name
} ply_tables;

static inline double ply_cell(const ply_table *table, size_t row, ply_role role, double fallback) {
    return table->types[role] ? table->cells.items[row * table->width + table->columns[role]]
                              : fallback;
}

bool ply_build(model_job *job, const ply_tables *tables);
