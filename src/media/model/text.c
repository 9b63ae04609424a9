#include "media/model/text.h"

#include <stdlib.h>

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static bool ends_line(char c) {
    return c == '\n' || c == '\r' || c == '\0';
}

// The length of the line break at `at`, or 0.
static size_t line_break(const char *at) {
    return at[0] == '\r' && at[1] == '\n' ? 2 : at[0] == '\r' || at[0] == '\n';
}

static const char *skip_blanks(const char *at) {
    for (;;) {
        if ((unsigned char)*at <= ' ' && !ends_line(*at))
            at++;
        else if (*at == '\\' && line_break(at + 1))
            at += 1 + line_break(at + 1);
        else if (at[0] == '\xC2' && at[1] == '\xA0') // a non-breaking space, from a web page
            at += 2;
        else
            return at;
    }
}

static const char *skip_sign(const char *at) {
    return at + (*at == '-' || *at == '+');
}

// Windows's C library once wrote NaN and infinity as 1.#QNAN, -1.#IND and 1.#INF.
static bool is_windows_nan(const char *word, const char *hash) {
    return strncmp(skip_sign(word), "1.#", 3) == 0 && hash[1] >= 'A' && hash[1] <= 'Z';
}

model_word model_next_word(model_text *text) {
    const char *start = skip_blanks(text->at), *end = start;
    while ((unsigned char)*end > ' ' && (*end != '#' || is_windows_nan(start, end)) &&
           ((*end != '\\' && *end != '\xC2') || skip_blanks(end) == end))
        end++;
    text->at = end;
    return (model_word){start, (size_t)(end - start)};
}

model_word model_rest_of_line(model_text *text) {
    const char *start = skip_blanks(text->at), *end = start;
    for (text->at = start; !ends_line(*text->at); text->at++) {
        if (*text->at == '#' && text->at > end) // after a space; a name may hold one
            break;
        if ((unsigned char)*text->at > ' ')
            end = text->at + 1;
    }
    return (model_word){start, (size_t)(end - start)};
}

bool model_next_line(model_text *text) {
    while (!ends_line(*text->at))
        text->at++;
    size_t length = line_break(text->at);
    text->at += length;
    return length > 0;
}

model_word model_first_word(model_text *text) {
    model_word word = model_next_word(text);
    while (word.length == 0 && model_next_line(text))
        word = model_next_word(text);
    return word;
}

bool model_take_integer(model_word *word, int64_t *value) {
    const char *digits = skip_sign(word->start), *at = digits;
    int64_t magnitude = 0;
    for (; is_digit(*at) && at - digits < 18; at++)
        magnitude = magnitude * 10 + (*at - '0');
    if (at == digits)
        return false;
    *value = *word->start == '-' ? -magnitude : magnitude;
    *word = (model_word){at, word->length - (size_t)(at - word->start)};
    return true;
}

// Most numbers are an integer that a double holds over such a power of ten. One division rounds
// those as strtod does, in a fraction of its time.
bool model_parse_number(model_word word, double *value) {
    const char *at = skip_sign(word.start), *end = word.start + word.length;
    double digits = 0, divisor = 1;
    size_t count = 0;
    for (; at < end && is_digit(*at); at++, count++)
        digits = digits * 10 + (*at - '0');
    if (at < end && *at == '.')
        for (at++; at < end && is_digit(*at); at++, count++) {
            digits = digits * 10 + (*at - '0');
            divisor *= 10;
        }
    if (count == 0)
        return false;
    if (at == end && count <= DBL_DIG) {
        *value = (*word.start == '-' ? -digits : digits) / divisor;
        return true;
    }
    char *stop = NULL;
    *value = strtod(word.start, &stop);
    return stop == end && (at == end || *at == 'e' || *at == 'E');
}

bool model_read_number(const model_text *text, model_word word, bool may_be_nan, double *value) {
    if (model_parse_number(word, value))
        return may_be_nan || model_fits_float(*value) ||
               MODEL_FAIL(text, word.start, "'%.*s' is too large: as a float it is infinite",
                          MODEL_QUOTE(word));
    if (word.length == 0)
        return MODEL_FAIL(text, word.start, "%s where a number should be",
                          *word.start ? "the line ends" : "the file is cut short");
    char *stop = NULL;
    bool is_nan = !isfinite(strtod(word.start, &stop)) && stop == word.start + word.length;
    *value = (double)NAN;
    if (may_be_nan && (is_nan || memchr(word.start, '#', word.length)))
        return true;
    (void)MODEL_FAIL(text, word.start, "expected a number, not '%.*s'", MODEL_QUOTE(word));
    if (memchr(word.start, ',', word.length))
        ls_error_hint(text->error, "write decimals with a point, and put spaces between numbers");
    return false;
}
