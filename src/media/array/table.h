// Tables of numbers in text, as programs, spreadsheets and people write them.
#pragma once

#include "media/array/layout.h"

#define MEDIA_TABLE_LIMIT (512 * LS_MIB)

// Gives rows and columns of i64 if every number is written as an integer, else of f64. The caller
// frees `*elements`, even after a failure.
bool media_table_read(ls_files *files, const char *path, media_layout *layout, char **elements,
                      ls_warnings warnings, ls_error *error);
