// How a table is spelt: its line ends, comments, separators and numbers.
#pragma once

#include "base/number.h"

// Makes every line end in LF and blanks out comments. What is left keeps its line and column.
// Returns whether there was a comment.
bool media_table_tidy(char *text);

// What stands between the numbers of tidy text: ';', '\t', ',' or, for runs of spaces, ' '.
char media_table_separator(const char *text);

// Drops the space around a cell, non-breaking space too.
char *media_cell_trim(char *cell);

// Whether a cell is meant as a value, even a mistyped or missing one, and so is no heading.
bool media_cell_is_value(const char *cell);

// Whether it is a number but for a first letter that looks like a digit, as in l0 and O.5.
bool media_cell_has_mistyped_digit(const char *cell);

typedef struct media_cell {
    ls_number number;
    char mark;          // the decimal point or comma, or 0
    bool maybe_grouped; // as in 1,234, the mark could be a thousands separator
} media_cell;

// Returns NULL for a number, else advice on how to make it one.
const char *media_cell_parse(const char *text, media_cell *cell);
