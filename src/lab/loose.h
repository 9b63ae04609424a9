// Makes a lab out of loose files: models, shaders and a texture, with no lab file.
#pragma once

#include "lab/wired.h"

typedef struct lab_loose_files {
    char *const *paths;
    size_t count;
    lab_value threads;
    LS_VECTOR(const char *) saved; // the names given to --save
} lab_loose_files;

// Whether the extension is a shader's or a model's.
bool lab_is_loose_path(const char *path);

// The request's --set entries become the pass's `set`. Finish the lab even if this fails.
bool lab_from_loose_files(const lab_loose_files *files, lab_request *request, lab_description *lab,
                          ls_error *error);
