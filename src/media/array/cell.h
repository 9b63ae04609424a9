// How one cell of a table is spelt.
#pragma once

#include "base/number.h"

enum { MEDIA_CELL_SIZE = 400 }; // %f of the largest double takes 316

// Whether the cell that starts the text is meant as a value, even a mistyped or missing one, and so
// is no heading.
bool media_cell_is_value(const char *text);

typedef struct media_cell {
    ls_number number;
    char mark;          // the decimal point or comma, or 0
    bool maybe_grouped; // as in 1,234, the mark could be a thousands separator
    bool is_too_long;   // it is an integer that a double would round
} media_cell;

// Returns NULL for a number, else advice on how to make it one.
const char *media_cell_parse(const char *text, media_cell *cell);
