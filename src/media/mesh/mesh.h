// Meshes on the host: read from model files, or generated.
#pragma once

#include "media/image/image.h"

typedef enum media_attribute {
    MEDIA_POSITION,    // 3 floats
    MEDIA_NORMAL,      // 3, of length 1
    MEDIA_UV,          // 2; (0, 0) is the top left of a texture
    MEDIA_COLOR,       // 4: the vertex's colour times its material's base colour, for display as is
    MEDIA_TANGENT,     // 4: the way u grows, and a sign; cross(normal, tangent.xyz) * sign is "up"
    MEDIA_EMISSIVE_UV, // 2, as MEDIA_UV is for the base colour
    MEDIA_ATTRIBUTE_COUNT,
} media_attribute;

typedef struct media_attribute_info {
    const char *name;
    uint32_t components;
} media_attribute_info;

extern const media_attribute_info media_attributes[MEDIA_ATTRIBUTE_COUNT];

// Shaders see these numbers. Alpha is the colour's times the texture's.
typedef enum media_alpha_mode {
    MEDIA_ALPHA_UNSTATED, // opaque, but for holes where the texture is all but transparent
    MEDIA_ALPHA_OPAQUE,
    MEDIA_ALPHA_MASK, // opaque from the cutoff up, and absent below it
    MEDIA_ALPHA_BLEND,
} media_alpha_mode;

typedef enum media_map_kind { MEDIA_BASE_COLOR, MEDIA_EMISSIVE, MEDIA_MAP_COUNT } media_map_kind;

// A texture, and how it is sampled.
typedef struct media_map {
    uint32_t texture; // among the mesh's textures, from 1; 0 is none
    ls_filter magnify, minify, between_levels;
    ls_wrap wraps[2];
    uint32_t lacks_mipmaps;
} media_map;

// What the vertices cannot carry of a material. Zeros are a plain one. Materials are compared byte
// by byte, so every field here and in a map takes four.
typedef struct media_material {
    media_map maps[MEDIA_MAP_COUNT];
    float emission[3]; // linear; the emissive map multiplies it
    media_alpha_mode alpha_mode;
    float alpha_cutoff;
    uint32_t is_single_sided, is_unlit;
} media_material;

// A run of indices that one draw can take.
typedef struct media_part {
    uint32_t first_index, index_count;
    ls_topology topology; // triangles, lines or points
    media_material material;
    float center[3], greatest_alpha; // of the vertices of a part that blends
} media_part;

// One list of vertices, with node transforms applied. Zeros are an empty mesh.
typedef struct media_mesh {
    size_t vertex_count, index_count;
    float *attributes[MEDIA_ATTRIBUTE_COUNT]; // NULL where missing: see media_mesh_provide
    uint32_t *indices;                        // the triangles', then the lines', then the points'
    ls_topology topology;                     // the first of those that it has
    size_t main_index_count;                  // the indices of that topology
    LS_VECTOR(media_part) parts;              // at least one
    LS_VECTOR(media_image) textures;
    float low[3], high[3]; // the corners of its bounding box
    double origin[3];      // which the positions count from: zeros, unless it was recentred
} media_mesh;

// A model is far if it lies this many times its size from the origin. Floats are too coarse there
// to place a camera well, and may be too coarse to keep its shape.
enum { MEDIA_FAR = 1024 };

enum { MEDIA_MAX_MODEL_MIB = 1024 };        // of each file
enum { MEDIA_MAX_MODEL_CORNERS = 1 << 27 }; // vertices or indices, with every instance counted

// OBJ with MTL, glTF, GLB, PLY or STL. It always has positions and normals. A far model is
// recentred if `may_recenter`, and otherwise only if floats would lose its shape.
bool media_model_load(ls_files *files, const char *path, bool may_recenter, media_mesh *mesh,
                      ls_warnings warnings, ls_error *error);

// Whether the extension is one of those formats'.
bool media_is_model_path(const char *path);

// Makes an attribute if it is missing, and never changes the vertices or their number: tangents
// from the uvs, uvs of 0, a white colour.
bool media_mesh_provide(media_mesh *mesh, media_attribute attribute, ls_error *error);

typedef enum media_shape {
    MEDIA_CUBE,
    MEDIA_SPHERE,
    MEDIA_TORUS, // lies flat, around the y axis
    MEDIA_PLANE, // two triangles that face +y
    MEDIA_GRID,  // the plane, in detail x detail squares
    MEDIA_SHAPE_COUNT,
} media_shape;

extern const char *const media_shape_names[MEDIA_SHAPE_COUNT];

enum { MEDIA_DEFAULT_DETAIL = 32, MEDIA_MAX_DETAIL = 2048 };

// Spans -1 to 1, with positions, normals and uvs, and counter-clockwise faces outward. `detail`,
// from 1 to MEDIA_MAX_DETAIL, is the number of segments around or along it; the cube and the plane
// ignore it.
bool media_shape_generate(media_shape shape, uint32_t detail, media_mesh *mesh, ls_error *error);

void media_mesh_finish(media_mesh *mesh);
