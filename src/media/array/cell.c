#include "media/array/cell.h"

#include <errno.h>
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <utf8proc.h>

#define DIGITS "0123456789"
#define CELL_ENDS " \t\n,;\""
#define UNICODE_MINUS "\u2212"

static bool is_special_value(const char *text) {
    static const char *const words[] = {"nan", "inf", "infinity", "NA", "N/A", "null", "None"};
    size_t length = strcspn(text, CELL_ENDS);
    for (size_t i = 0; i < LS_COUNT(words); i++)
        if (length == strlen(words[i]) && strncasecmp(text, words[i], length) == 0)
            return true;
    // LibreOffice's errors are a word, which differs by language, and a code: Err:502.
    const char *code = text + strcspn(text, ":" DIGITS CELL_ENDS);
    return strncmp(code, ":5", 2) == 0 && strcspn(code, CELL_ENDS) == 4 &&
           strspn(code + 1, DIGITS) == 3;
}

// A value comes to a digit before any letter, of whatever script: -1.5, (3), $4.
bool media_cell_is_value(const char *text) {
    utf8proc_int32_t character = 0;
    for (utf8proc_ssize_t size; !strchr("#;\t\n", *text); text += size) {
        size = utf8proc_iterate((const uint8_t *)text, -1, &character);
        utf8proc_category_t category = utf8proc_category(character);
        if (size < 0 || category <= UTF8PROC_CATEGORY_LO || category == UTF8PROC_CATEGORY_ND)
            return category == UTF8PROC_CATEGORY_ND || is_special_value(text);
    }
    return false;
}

static const char *advice_for(const char *text) {
    if (*text == '#')
        return "mend this spreadsheet error, or write nan; start a comment with # and a space";
    if (!text[strspn(text, DIGITS "+-.,'_ \u00A0\u202F\u2019")] && strpbrk(text, DIGITS))
        return "write numbers without thousands separators, and use one separator between them";
    return "write a plain number such as -1.5e3, or write nan for a missing value; start a "
           "comment with # and a space";
}

const char *media_cell_parse(const char *text, media_cell *cell) {
    char plain[MEDIA_CELL_SIZE], *end; // as strtod wants it, with an ASCII minus and a point
    *cell = (media_cell){0};
    if (strlen(text) + 1 >= sizeof plain)
        return advice_for(text);
    bool has_minus = strncmp(text, UNICODE_MINUS, strlen(UNICODE_MINUS)) == 0;
    plain[0] = '-';
    stpcpy(plain + has_minus, text + has_minus * strlen(UNICODE_MINUS));
    char *digits = plain + (plain[0] == '-' || plain[0] == '+');
    size_t whole = strspn(digits, DIGITS);
    if (digits[whole] == '.' || digits[whole] == ',') {
        cell->mark = digits[whole];
        cell->maybe_grouped = whole >= 1 && whole <= 3 && digits[0] != '0' &&
                              strspn(digits + whole + 1, DIGITS) == 3 && !digits[whole + 4];
        digits[whole] = '.';
    } else if (whole && !digits[whole]) {
        char rounded[MEDIA_CELL_SIZE];
        digits += strspn(digits, "0");
        cell->is_too_long = strlen(digits) > DBL_DIG &&
                            snprintf(rounded, sizeof rounded, "%.0f", strtod(digits, NULL)) &&
                            strcmp(rounded, digits) != 0;
        errno = 0;
        cell->number = ls_integer(strtoll(plain, NULL, 10));
        if (!errno && (cell->number.integer || plain[0] != '-')) // only a float can be -0
            return NULL;
        errno = 0;
        cell->number = ls_unsigned(strtoull(plain, NULL, 10));
        if (!errno && plain[0] != '-')
            return NULL;
    }
    errno = 0;
    cell->number = ls_real(strtod(plain, &end));
    if (end == plain || *end || strpbrk(plain, "xX(")) // strtod also takes 0x1F and nan(1)
        return advice_for(text);
    return isinf(cell->number.real) && errno == ERANGE
               ? "the largest double is about 1.8e308; write inf for infinity"
               : NULL;
}
