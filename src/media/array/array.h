// Arrays of numbers, to and from `.npy`, CSV and plain text files.
#pragma once

#include "base/files.h"
#include "base/guard.h"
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

// What stands in for a type where only f32, f64, i32, u32 and i64 will do. For u64, i64.
ls_type media_plain_type(ls_type type);

// Reads a whole file, in the type that it declares. Text gives i64 or else u64 if every number
// is written as an integer of that type, and otherwise f64; one row or column of it is 1-D.
bool media_array_load(ls_files *files, const char *path, media_array *array, ls_warnings warnings,
                      ls_error *error);

// Whether media_array_save knows the format that the path's extension names.
bool media_array_check_path(const char *path, ls_error *error);

// For ls_output_reserve, since a name like `notes.txt` or `Makefile` does not say what the file
// holds. NULL unless an array would be saved there as text.
const ls_report_kind *media_text_kind(const char *path);

// Writes the file whole or not at all. The path `-` prints plain text to standard output.
bool media_array_save(const char *path, const media_array *array, ls_error *error);

void media_array_finish(media_array *array);
