// An OBJ's materials. An MTL file is only indexed at first, and a material is read when a face asks
// for it, so a fault in one that nothing uses does no harm.
#pragma once

#include "media/model/text.h"

enum { MTL_LIMIT = 8192 }; // of materials, and of files: each is searched for among the others

typedef struct mtl_placement {
    double scale[3], offset[3];
} mtl_placement;

// What a material makes of the faces that use it.
typedef struct mtl_surface {
    float color[4];
    mtl_placement placements[MEDIA_MAP_COUNT];
    media_material material;
} mtl_surface;

extern const mtl_surface mtl_white;

// Zeros, and a job, are an empty library.
typedef struct mtl_library {
    model_job *job;
    LS_VECTOR(struct mtl_material) materials;
    LS_VECTOR(model_word) files;
    LS_VECTOR(struct mtl_mixture) mixtures;
    bool is_incomplete; // and a warning has said so
} mtl_library;

// Each takes the rest of its line of the OBJ. Materials count from 1, and 0 is none.
bool mtl_add_files(mtl_library *library, model_text *obj);
bool mtl_use(mtl_library *library, model_text *obj, uint16_t *material);

// Once every file has been added. NULL with the error set.
const mtl_surface *mtl_surface_of(mtl_library *library, const model_text *obj, uint16_t material);

void mtl_finish(mtl_library *library);

// mtl_maps.c: a line such as `map_Kd -s 4 4 1 wood.png`.
typedef struct mtl_map {
    model_word file; // empty if the material has no such line
    mtl_placement placement;
    double range[2]; // a base, and a gain
    char channel;    // of a map of one number; 0 if it names none
    bool clamps;
} mtl_map;

// Takes the rest of the line, and finds the file's name even if an option is at fault.
bool mtl_read_map(model_text *mtl, mtl_map *map);

// Gives the surface the one texture that stands for a map of colour and a map of opacity.
bool mtl_apply_maps(mtl_library *library, const model_text *mtl, const mtl_map *color,
                    const mtl_map *opacity, media_map_kind kind, mtl_surface *surface);
