#include "media/model_text.h"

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

model_word model_next_word(model_text *text) {
    const char *start = skip_blanks(text->at), *end = start;
    while ((unsigned char)*end > ' ' && *end != '#' &&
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

static const char *skip_sign(const char *at) {
    return at + (*at == '-' || *at == '+');
}

static const char *skip_digits(const char *at) {
    while (is_digit(*at))
        at++;
    return at;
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

static bool is_decimal(model_word word) {
    const char *digits = skip_sign(word.start), *at = skip_digits(digits);
    if (at - digits > 19) // assimp would read 0
        return false;
    if (at == digits && !(at[0] == '.' && is_digit(at[1])))
        return false;
    if (*at == '.')
        at = skip_digits(at + 1);
    if ((*at == 'e' || *at == 'E') && is_digit(*skip_sign(at + 1)))
        at = skip_digits(skip_sign(at + 1));
    return at == word.start + word.length;
}

bool model_copy_number(model_text *text, model_word word, bool may_be_nan, model_copy *copy) {
    const char *digits = skip_sign(word.start);
    model_word magnitude = {digits, word.length - (size_t)(digits - word.start)};
    if (is_decimal(word)) {
        model_write(copy, " -", *word.start == '-' ? 2 : 1);
        if (*digits == '.')
            model_write_text(copy, "0");
        model_write(copy, magnitude.start, magnitude.length);
        return true;
    }
    if (may_be_nan && (model_word_is(magnitude, "nan") || model_word_is(magnitude, "inf") ||
                       model_word_is(magnitude, "nan(ind)"))) {
        model_write_text(copy, " nan");
        return true;
    }
    if (word.length == 0)
        return MODEL_FAIL(text, word.start, "%s where a number should be",
                          *word.start ? "the line ends" : "the file is cut short");
    (void)MODEL_FAIL(text, word.start, "expected a number, not '%.*s'", MODEL_QUOTE(word));
    if (memchr(word.start, ',', word.length))
        ls_error_hint(text->error, "write decimals with a point, and put spaces between numbers");
    return false;
}

bool model_copy_finish(model_copy *copy, model_bytes *bytes, ls_error *error) {
    *bytes = (model_bytes){copy->bytes.items, copy->bytes.count};
    return !copy->out_of_memory || LS_FAIL_MEMORY(error);
}
