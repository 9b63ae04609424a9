// Reads a model's text word by word. Lines end in LF, CRLF or CR, a backslash joins two of them,
// and `#` starts a comment.
#pragma once

#include "base/text.h"
#include "media/model/model.h"

#include <string.h>

typedef struct model_text {
    const char *path;
    const char *start, *at; // the text ends at a NUL
    ls_error *error;
} model_text;

// The model's own file, less any byte-order mark.
static inline model_text model_text_of(const model_job *job) {
    const char *file = job->file + (strncmp(job->file, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0);
    return (model_text){job->path, file, file, job->error};
}

// Counts the lines before `at`, so it is for errors only.
static inline ls_place model_place(const model_text *text, const char *at) {
    return ls_text_place(text->path, text->start, at);
}

#define MODEL_FAIL(text, at, ...) LS_FAIL_AT((text)->error, model_place(text, at), __VA_ARGS__)

model_word model_next_word(model_text *text);

// The rest of the line, for a name that may hold spaces and backslashes.
model_word model_rest_of_line(model_text *text);

// Skips the rest of the line. False if the text ends before the line does.
bool model_next_line(model_text *text);

// The first word of this line or, if it is blank, of a later one. Empty at the end of the text.
model_word model_first_word(model_text *text);

// Ignores case. `keyword` is in lower case.
static inline bool model_word_is(model_word word, const char *keyword) {
    size_t i = 0;
    while (i < word.length && keyword[i] && (word.start[i] | 0x20) == (keyword[i] | 0x20))
        i++;
    return i == word.length && !keyword[i];
}

// The word's place among the keywords, which may end early in NULL; or `count`.
static inline size_t model_word_among(model_word word, const char *const *keywords, size_t count) {
    for (size_t i = 0; i < count && keywords[i]; i++)
        if (model_word_is(word, keywords[i]))
            return i;
    return count;
}

#define MODEL_WORD_AMONG(word, keywords) model_word_among(word, keywords, LS_COUNT(keywords))

// Reads an integer at the start of the word, and removes it from the word.
bool model_take_integer(model_word *word, int64_t *value);

static inline bool model_same_word(model_word a, model_word b) {
    return a.length == b.length && memcmp(a.start, b.start, a.length) == 0;
}

// Whether the word is a number in decimal.
bool model_parse_number(model_word word, double *value);

// The same with an error. NaN and infinity pass only if `may_be_nan`: exporters write them for
// normals and uvs that they could not work out.
bool model_read_number(const model_text *text, model_word word, bool may_be_nan, double *value);
