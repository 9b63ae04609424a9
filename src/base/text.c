#include "base/text.h"

#include <ctype.h>
#include <stdarg.h>
#include <string.h>
#include <strings.h>

void ls_text_copy(char *to, size_t size, const char *from) {
    size_t length = strnlen(from, size - 1);
    memcpy(to, from, length);
    to[length] = '\0';
}

void ls_text_append(char *to, size_t size, const char *format, ...) {
    size_t used = strlen(to);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(to + used, size - used, format, arguments);
    va_end(arguments);
}

const char *ls_text_line(const char *text, int line) {
    if (line < 1)
        return NULL;
    while (text && --line > 0) {
        text = strchr(text, '\n');
        text = text ? text + 1 : NULL;
    }
    return text;
}

ls_place ls_text_place(const char *file, const char *text, const char *at) {
    ls_place place = {.file = file, .line = 1, .column = 1, .text = text};
    for (const char *c = text; c < at; c++) {
        if (*c == '\n') {
            place.line++;
            place.column = 1;
        } else if (!ls_is_utf8_continuation(*c)) {
            place.column++;
        }
    }
    return place;
}

bool ls_text_contains_ignoring_case(const char *text, const char *part) {
    for (size_t length = strlen(part); *text; text++)
        if (strncasecmp(text, part, length) == 0)
            return true;
    return false;
}

// Levenshtein distance, ignoring case, over the first characters of each name.
static size_t edit_distance(const char *a, const char *b) {
    enum { LONGEST = 64 };
    size_t a_length = strnlen(a, LONGEST), b_length = strnlen(b, LONGEST);
    size_t row[LONGEST + 1];
    for (size_t j = 0; j <= LONGEST; j++)
        row[j] = j;
    for (size_t i = 1; i <= a_length; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= b_length; j++) {
            bool differ = tolower((unsigned char)a[i - 1]) != tolower((unsigned char)b[j - 1]);
            size_t replace = diagonal + differ, insert_or_drop = LS_MIN(row[j], row[j - 1]) + 1;
            diagonal = row[j];
            row[j] = LS_MIN(replace, insert_or_drop);
        }
    }
    return row[b_length];
}

void ls_suggestion_offer(ls_suggestion *suggestion, const char *name) {
    size_t distance = edit_distance(suggestion->wanted, name);
    if (!suggestion->nearest[0] || distance < suggestion->distance) {
        ls_text_copy(suggestion->nearest, sizeof suggestion->nearest, name);
        suggestion->distance = distance;
    }
    ls_text_append(suggestion->offered, sizeof suggestion->offered, "%s%s",
                   suggestion->offered[0] ? ", " : "", name);
}

void ls_suggestion_hint(const ls_suggestion *suggestion, ls_error *error) {
    if (!suggestion->nearest[0])
        ls_error_hint(error, "there are none on offer");
    else if (suggestion->distance <= LS_MAX(2, strlen(suggestion->wanted) / 2) &&
             suggestion->distance < LS_MAX(2, strlen(suggestion->wanted)))
        ls_error_hint(error, "did you mean '%s'? On offer: %s", suggestion->nearest,
                      suggestion->offered);
    else
        ls_error_hint(error, "on offer: %s", suggestion->offered);
}
