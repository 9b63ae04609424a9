// Takes a script's words one by one. After the first error nothing more is taken and every answer
// is a harmless one, so a reader need not check each call.
#pragma once

#include "base/error.h"
#include "base/number.h"
#include "base/xalloc.h"

typedef struct amber_scanner {
    ls_place place; // of the word that was last looked at; set its file, its text and line 1
    ls_arena *arena;
    ls_error *error;
    bool failed;
    size_t at, line_start;
    int lines_passed;
    uint64_t huge; // the last number exactly, if it was an integer of 2^63 or more; else 0
} amber_scanner;

// Both blame `scanner->place`. A refusal is of what is right, but not supported.
LS_PRINTF(2) void amber_fail(amber_scanner *scanner, const char *format, ...);
void amber_refuse(amber_scanner *scanner, const char *what);

bool amber_has_more(amber_scanner *scanner); // on this line
bool amber_has_number(amber_scanner *scanner);
void amber_end_line(amber_scanner *scanner);
bool amber_next_line(amber_scanner *scanner); // false at the end of the file

// Moves to a block's next line, or takes its END and is false.
bool amber_in_block(amber_scanner *scanner, ls_place opening);

// `words` are separated by spaces. These give the position among them of the next word, and take
// it. If it is none of them, the first gives -1, and the second fails and gives 0.
int amber_try(amber_scanner *scanner, const char *words);
int amber_pick(amber_scanner *scanner, const char *words);

static inline bool amber_accept(amber_scanner *scanner, const char *word) {
    return amber_try(scanner, word) == 0;
}

static inline bool amber_on_or_off(amber_scanner *scanner) {
    return amber_pick(scanner, "off on");
}

// Any word, or a text in quotes. `what` is for the error if the line has ended.
const char *amber_name(amber_scanner *scanner, const char *what);

// A % after the number is left to be taken.
ls_number amber_number(amber_scanner *scanner);
uint32_t amber_whole(amber_scanner *scanner, uint32_t least, uint32_t greatest);

static inline float amber_real(amber_scanner *scanner) {
    return (float)ls_number_real(amber_number(scanner));
}

// From the next line up to an END that closes a line, just as it stands.
const char *amber_text(amber_scanner *scanner, int *first_line);
