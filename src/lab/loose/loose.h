// Makes a lab out of loose files: models, shaders and a texture, with no lab file.
#pragma once

#include "lab/wire/wire.h"

typedef struct lab_loose_files {
    char *const *paths;
    size_t count;
    lab_value threads;
    LS_VECTOR(const char *) saved; // the names given to --save
} lab_loose_files;

// Reads the one lab that is named, or makes one of loose files; the request's --set entries then
// become its pass's `set`. Finish the lab even if this fails.
bool lab_describe(const lab_loose_files *files, lab_request *request, lab_description *lab,
                  ls_error *error);
