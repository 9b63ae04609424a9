#include "media/table_syntax.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define DIGITS "0123456789"
#define UNICODE_MINUS "\u2212"
#define NO_BREAK_SPACE "\u00A0"

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static bool starts_with_word(const char *text, const char *const *words) {
    for (; *words; words++)
        if (strncasecmp(text, *words, strlen(*words)) == 0 &&
            strchr(" \t\n,;\"", text[strlen(*words)]))
            return true;
    return false;
}

// Some of these start like a comment, and taking one for a comment would lose its row.
static bool is_missing_value(const char *text) {
    static const char *const words[] = {"NA",    "N/A",    "null",   "None",    "#N/A",    "#NUM!",
                                        "#REF!", "#NULL!", "#NAME?", "#VALUE!", "#DIV/0!", NULL};
    return starts_with_word(text, words);
}

static bool is_nan_or_infinity(const char *text) {
    return starts_with_word(text, (const char *const[]){"nan", "inf", "infinity", NULL});
}

void media_table_tidy(char *text) {
    char *to = text;
    bool quoted = false, comment = false;
    for (const char *from = text; *from; from++) {
        if (from[0] == '\r' && from[1] == '\n')
            continue;
        if (*from == '\r' || *from == '\n') {
            quoted = comment = false;
            *to++ = '\n';
            continue;
        }
        quoted ^= *from == '"';
        comment |= *from == '#' && !quoted && !is_missing_value(from);
        *to++ = (char)(comment ? ' ' : *from);
    }
    *to = '\0';
}

// Only lines that start with a value count, since a title may hold any punctuation. Beside a
// semicolon or a tab, a comma is a decimal comma.
char media_table_separator(const char *text) {
    char separator = ' ';
    for (const char *at = text; *at; at += strcspn(at, "\n")) {
        at += strspn(at, " \t\n");
        if (!media_cell_is_value(at + strspn(at, " \t,;\"")))
            continue;
        bool quoted = false, after_tab = false;
        for (char previous = ','; *at && *at != '\n'; at++) {
            quoted ^= *at == '"';
            after_tab |= *at == '\t' && !quoted;
            if (quoted || *at == ' ' || *at == '\t')
                continue;
            if (*at == ';')
                return ';';
            if (after_tab && previous != ',' && *at != ',')
                separator = '\t';
            else if (*at == ',' && separator == ' ')
                separator = ',';
            previous = *at;
            after_tab = false;
        }
    }
    return separator;
}

char *media_cell_trim(char *cell) {
    while (isspace((unsigned char)*cell) || starts_with(cell, NO_BREAK_SPACE))
        cell += isspace((unsigned char)*cell) ? 1 : 2;
    char *end = cell + strlen(cell);
    while (end > cell && (isspace((unsigned char)end[-1]) ||
                          (end - cell > 1 && starts_with(end - 2, NO_BREAK_SPACE))))
        end -= isspace((unsigned char)end[-1]) ? 1 : 2;
    *end = '\0';
    return cell;
}

// The size of a symbol that may stand before a number's digits, or 0.
static size_t symbol_size(const char *text) {
    static const char *const symbols[] = {UNICODE_MINUS, NO_BREAK_SPACE, "\u2013", "\u20AC",
                                          "\u00A3"};
    if (!((unsigned char)*text & 0x80))
        return *text && strchr("+-.,('[$<>~ ", *text);
    for (size_t i = 0; i < LS_COUNT(symbols); i++)
        if (starts_with(text, symbols[i]))
            return strlen(symbols[i]);
    return 0;
}

// ASCII's, or the full-width ones that East Asian keyboards type.
static bool starts_with_digit(const char *text) {
    return isdigit((unsigned char)*text) ||
           (strncmp(text, "\uFF10", 3) >= 0 && strncmp(text, "\uFF19", 3) <= 0);
}

bool media_cell_is_value(const char *cell) {
    const char *start = cell;
    while (symbol_size(start))
        start += symbol_size(start);
    return starts_with_digit(start) || is_nan_or_infinity(start) || is_missing_value(cell);
}

static const char *advice_for(const char *text) {
    if (is_missing_value(text))
        return "write nan for a missing value";
    const char *unsigned_text = text + (*text == '-' || *text == '+');
    if (!unsigned_text[strspn(unsigned_text, DIGITS ".,'_ " NO_BREAK_SPACE "\u202F\u2019")])
        return "write numbers without thousands separators, and use one separator between them";
    return "write a plain number such as -1.5e3; a line that starts with # is ignored";
}

// Copies the cell as strtod wants it, with an ASCII minus and a decimal point.
static bool respell(const char *text, char *plain, size_t size, char *mark) {
    size_t length = 0;
    for (; *text && length < size - 1; text++) {
        char c = *text;
        if (c == UNICODE_MINUS[0] && starts_with(text, UNICODE_MINUS)) {
            c = '-';
            text += strlen(UNICODE_MINUS) - 1;
        } else if (c == '.' || c == ',') {
            *mark = c;
            c = '.';
        }
        plain[length++] = c;
    }
    plain[length] = '\0';
    return !*text;
}

const char *media_cell_parse(const char *text, media_cell *cell) {
    char plain[512], *end; // %f of the largest double takes 316
    *cell = (media_cell){0};
    if (!respell(text, plain, sizeof plain, &cell->mark))
        return advice_for(text);
    const char *digits = plain + (plain[0] == '-' || plain[0] == '+');
    size_t whole = strspn(digits, DIGITS);
    cell->maybe_grouped = whole >= 1 && whole <= 3 && digits[0] != '0' && digits[whole] == '.' &&
                          strspn(digits + whole + 1, DIGITS) == 3 && !digits[whole + 4];
    errno = 0;
    if (whole && !digits[whole]) {
        cell->number = ls_integer(strtoll(plain, NULL, 10));
        if (!errno && (cell->number.integer || plain[0] != '-')) // only a float can be -0
            return NULL;
    }
    errno = 0;
    cell->number = ls_real(strtod(plain, &end));
    if (end == plain || *end || strpbrk(plain, "xX(")) // strtod also takes 0x1F and nan(1)
        return advice_for(text);
    if (isinf(cell->number.real) && errno == ERANGE)
        return "the largest double is about 1.8e308; write inf for infinity";
    return NULL;
}
