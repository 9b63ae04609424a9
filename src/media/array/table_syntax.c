#include "media/array/table_syntax.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <utf8proc.h>

#define DIGITS "0123456789"
#define GAPS " \t,;\""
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

// A spreadsheet's error is told by its form, since each language has its own words. It is # and a
// word that ends in ! or ? or is in capitals, or a row of #; or it is like LibreOffice's Err:502.
static bool is_error_cell(const char *text) {
    size_t length = strcspn(text, GAPS "\r\n");
    if (*text != '#') {
        const char *code = text + strcspn(text, ":#" DIGITS "\t,;\r\n");
        return starts_with(code, ":5") && strspn(code + 1, DIGITS) == 3 &&
               strchr(GAPS "\n", code[4]);
    }
    bool has_upper = false, has_lower = false;
    utf8proc_int32_t letter = 0;
    for (size_t i = 1; i < length; i++) {
        utf8proc_iterate((const uint8_t *)text + i, (utf8proc_ssize_t)(length - i), &letter);
        has_upper |= utf8proc_category(letter) == UTF8PROC_CATEGORY_LU;
        has_lower |= utf8proc_category(letter) == UTF8PROC_CATEGORY_LL;
    }
    return length > 1 && (strchr("!?", text[length - 1]) || (has_upper && !has_lower) ||
                          strspn(text, "#") == length);
}

static bool is_missing_value(const char *text) {
    return starts_with_word(text, (const char *const[]){"NA", "N/A", "null", "None", NULL}) ||
           is_error_cell(text);
}

static bool is_nan_or_infinity(const char *text) {
    return starts_with_word(text, (const char *const[]){"nan", "inf", "infinity", NULL});
}

// Taking an error cell for a comment would lose its row. A comment that starts like one, as in
// `#TODO tidy` or `#X,Y`, goes on in words.
static bool starts_comment(const char *text) {
    if (!is_error_cell(text))
        return true;
    const char *end = text + strcspn(text, GAPS "\r\n"), *next = end + strspn(end, GAPS);
    bool is_surely_error = starts_with(text, "#N/A") || (strchr("!?", end[-1]) && *end != ' ');
    return !is_surely_error && !strchr("#\r\n", *next) && !media_cell_is_value(next);
}

bool media_table_tidy(char *text) {
    char *to = text, previous = '\n'; // but for spaces
    bool quoted = false, comment = false, has_error = false, has_separator = false,
         has_comments = false;
    for (const char *from = text; *from; from++) {
        if (from[0] == '\r' && from[1] == '\n')
            continue;
        if (*from == '\r' || *from == '\n') {
            quoted = comment = has_error = has_separator = false;
            *to++ = previous = '\n';
            continue;
        }
        quoted ^= *from == '"';
        if (*from == '#' && !quoted && !comment && !has_error) {
            // Windows's C library once wrote NaN as -1.#IND.
            bool starts_cell = strchr("\n\t,;.", previous) || (!has_separator && to[-1] == ' ');
            comment = !starts_cell || starts_comment(from);
            has_comments |= comment;
            has_error = !comment;
        }
        has_separator |= strchr("\t,;", *from) != NULL;
        previous = (char)(*from == ' ' ? previous : *from);
        *to++ = (char)(comment ? ' ' : *from);
    }
    *to = '\0';
    return has_comments;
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

bool media_cell_has_mistyped_digit(const char *text) {
    size_t rest = *text && strchr("lIOo", *text) ? strspn(text + 1, DIGITS ".") : 0;
    return rest && !text[1 + rest];
}

bool media_cell_is_value(const char *cell) {
    const char *start = cell;
    while (symbol_size(start))
        start += symbol_size(start);
    return starts_with_digit(start) || is_nan_or_infinity(start) || is_missing_value(cell);
}

static const char *advice_for(const char *text) {
    if (*text == '#')
        return "mend this spreadsheet error, or write nan; start a comment with # and a space";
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
    if (whole && !digits[whole] && fabs(cell->number.real) <= 0x1p64 &&
        (cell->number.real == 0x1p64 ||
         strtoull(digits, NULL, 10) != (uint64_t)fabs(cell->number.real)))
        return "it is too large for i64, and f64 would round it; save it as uint64 in a .npy file";
    return NULL;
}
