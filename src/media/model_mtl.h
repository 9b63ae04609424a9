// Gathers an OBJ's MTL files into one tidy text. Whatever is wrong with them is only a warning.
#pragma once

#include "base/arena.h"
#include "media/model_text.h"

typedef struct mtl_library {
    model_job *job;
    model_copy copy;
    LS_VECTOR(model_word) names;
    ls_arena arena;
    bool is_incomplete; // a file was missing, so its materials will be too
} mtl_library;

// The material of faces that name none.
#define MTL_DEFAULT "<none>"

void mtl_init(mtl_library *library, model_job *job);

// Each takes the rest of its line of the OBJ.
void mtl_add_files(mtl_library *library, model_text *obj);
model_word mtl_use(mtl_library *library, model_text *obj);

// Gives the text to the job.
bool mtl_finish(mtl_library *library);
