// Arrays of numbers, to and from `.npy`, CSV and plain text files.
#pragma once

#include "base/files.h"
#include "base/number.h"

enum { MEDIA_MAX_RANK = 8 };

// Row-major, in the host's byte order. Zeros are an empty array.
typedef struct media_array {
    ls_type type;
    size_t rank; // 0 for a single number
    size_t shape[MEDIA_MAX_RANK];
    size_t count; // the product of the shape
    void *data;   // from malloc
} media_array;

// Reads a whole file, in the narrowest of the five types that holds what the file declares. Text
// gives i64 if every number is written as an integer, else f64; one row or column of it is 1-D.
bool media_array_load(ls_files *files, const char *path, media_array *array, ls_warnings warnings,
                      ls_error *error);

// Whether media_array_save knows the format that the path's extension names.
bool media_array_check_path(const char *path, ls_error *error);

// Writes the file whole or not at all. The path `-` prints plain text to standard output.
bool media_array_save(const char *path, const media_array *array, ls_error *error);

void media_array_finish(media_array *array);
