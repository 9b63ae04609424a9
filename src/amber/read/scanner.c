#include "amber/read/scanner.h"

#include "base/text.h"

#include <ctype.h>
#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#define BLANKS " \t\r"

enum { QUOTED = 60 }; // bytes of a word, in a message

void amber_fail(amber_scanner *scanner, const char *format, ...) {
    char message[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    if (!scanner->failed)
        (void)LS_FAIL_AT(scanner->error, scanner->place, "%s", message);
    scanner->failed = true;
}

void amber_refuse(amber_scanner *scanner, const char *what) {
    if (!scanner->failed)
        ls_error_set(scanner->error, LS_ERROR_UNSUPPORTED, scanner->place, "%s is not supported",
                     what);
    scanner->failed = true;
}

static const char *here(const amber_scanner *scanner) {
    return scanner->place.text + scanner->at;
}

static void pass_line_end(amber_scanner *scanner) {
    scanner->at += strcspn(here(scanner), "\n");
    if (*here(scanner)) {
        scanner->line_start = ++scanner->at;
        scanner->lines_passed++;
    }
}

// Moves to the next word, and gives its length: 0 at the end of a line.
static size_t look(amber_scanner *scanner) {
    if (scanner->failed)
        return 0;
    scanner->at += strspn(here(scanner), BLANKS);
    while (*here(scanner) == '\\' && here(scanner)[1 + strspn(here(scanner) + 1, BLANKS)] == '\n') {
        pass_line_end(scanner);
        scanner->at += strspn(here(scanner), BLANKS);
    }
    scanner->place.line = scanner->lines_passed + 1;
    scanner->place.column = (int)(scanner->at - scanner->line_start) + 1;
    return strcspn(here(scanner), BLANKS "\n#");
}

static void fail_wanting(amber_scanner *scanner, const char *wanted) {
    size_t length = look(scanner);
    if (length)
        amber_fail(scanner, "expected %s, not '%.*s'", wanted, (int)LS_MIN(length, QUOTED),
                   here(scanner));
    else
        amber_fail(scanner, "expected %s before the end of the line", wanted);
    for (size_t i = 0; i < length; i++)
        if (!isascii(here(scanner)[i]))
            ls_error_hint(scanner->error, "this holds a character that is not ASCII, such as a "
                                          "non-breaking space or a typeset minus");
}

bool amber_has_more(amber_scanner *scanner) {
    return look(scanner);
}

bool amber_has_number(amber_scanner *scanner) {
    return look(scanner) && strchr("0123456789+-.", *here(scanner));
}

void amber_end_line(amber_scanner *scanner) {
    if (look(scanner))
        fail_wanting(scanner, "the end of the line");
}

bool amber_next_line(amber_scanner *scanner) {
    while (!scanner->failed && !look(scanner) && *here(scanner))
        pass_line_end(scanner);
    return look(scanner);
}

bool amber_in_block(amber_scanner *scanner, ls_place opening) {
    if (amber_next_line(scanner))
        return !amber_accept(scanner, "END");
    scanner->place = opening;
    amber_fail(scanner, "this has no END");
    return false;
}

static const char *after(const char *word) {
    word += strcspn(word, " ");
    return word + (*word != '\0');
}

int amber_try(amber_scanner *scanner, const char *words) {
    size_t length = look(scanner);
    for (int index = 0; length && *words; index++, words = after(words))
        if (strcspn(words, " ") == length && strncmp(words, here(scanner), length) == 0) {
            scanner->at += length;
            return index;
        }
    return -1;
}

int amber_pick(amber_scanner *scanner, const char *words) {
    int index = amber_try(scanner, words);
    if (index >= 0 || scanner->failed)
        return LS_MAX(index, 0);
    ls_suggestion suggestion = {
        ls_xasprintf(scanner->arena, "%.*s", (int)LS_MIN(look(scanner), QUOTED), here(scanner))};
    fail_wanting(scanner, strchr(words, ' ') ? "a keyword" : words);
    for (const char *word = words; *word; word = after(word))
        ls_suggestion_offer(&suggestion,
                            ls_xasprintf(scanner->arena, "%.*s", (int)strcspn(word, " "), word));
    if (strchr(words, ' ') && !scanner->error->hint[0])
        ls_suggestion_hint(&suggestion, scanner->error);
    return 0;
}

const char *amber_name(amber_scanner *scanner, const char *what) {
    size_t length = look(scanner), quotes = length && *here(scanner) == '"';
    const char *start = here(scanner) + quotes;
    if (!length)
        fail_wanting(scanner, what);
    if (quotes && start[length = strcspn(start, "\"\n")] != '"')
        amber_fail(scanner, "this quote is not closed");
    if (scanner->failed)
        return "";
    scanner->at += length + 2 * quotes;
    return ls_xasprintf(scanner->arena, "%.*s", (int)length, start);
}

ls_number amber_number(amber_scanner *scanner) {
    size_t length = look(scanner);
    const char *start = here(scanner);
    char *end = NULL;
    length -= length > 1 && start[length - 1] == '%';
    if (length) {
        int base = memchr(start, 'x', length) ? 16 : 10;
        errno = 0;
        ls_number number = ls_integer(*start == '-' ? strtoll(start, &end, base)
                                                    : (int64_t)strtoull(start, &end, base));
        bool is_whole = !errno && end == start + length;
        scanner->huge =
            is_whole && *start != '-' && number.integer < 0 ? (uint64_t)number.integer : 0;
        if (!is_whole || scanner->huge)
            number = ls_real(strtod(start, &end));
        if (end == start + length) {
            scanner->at += length;
            return number;
        }
    }
    fail_wanting(scanner, "a number");
    return ls_integer(0);
}

uint32_t amber_whole(amber_scanner *scanner, uint32_t least, uint32_t greatest) {
    int64_t whole = 0;
    if (!ls_number_whole(amber_number(scanner), &whole) || whole < least || whole > greatest)
        amber_fail(scanner, "this must be a whole number from %u to %u", least, greatest);
    return scanner->failed ? least : (uint32_t)whole;
}

// Where the word END closes the line, outside any comment of GLSL or of assembly; else NULL.
static const char *find_end(const char *line) {
    const char *first = line + strspn(line, BLANKS);
    for (const char *at = first; !strchr("#;", *first) && !strchr("\n", *at); at++) {
        if (strncmp(at, "//", 2) == 0)
            break;
        bool begins_word = at == first || !(isalnum((unsigned char)at[-1]) || at[-1] == '_');
        if (begins_word && strncmp(at, "END", 3) == 0 &&
            (at == first ? strchr(BLANKS "\n#", at[3])
                         : strchr("\n#", at[3 + strspn(at + 3, BLANKS)])))
            return at;
    }
    return NULL;
}

const char *amber_text(amber_scanner *scanner, int *first_line) {
    ls_place opening = scanner->place;
    amber_end_line(scanner);
    if (scanner->failed)
        return "";
    pass_line_end(scanner);
    const char *start = here(scanner), *end = NULL;
    *first_line = scanner->lines_passed + 1;
    while (*here(scanner) && !(end = find_end(here(scanner))))
        pass_line_end(scanner);
    if (end)
        scanner->at = (size_t)(end - scanner->place.text);
    amber_in_block(scanner, opening);
    return end ? ls_xasprintf(scanner->arena, "%.*s", (int)(end - start), start) : "";
}
