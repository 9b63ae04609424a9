// Cuts GLSL into words, numbers, strings and single marks, leaving out spaces and comments.
#pragma once

#include "base/vector.h"

#include <string.h>

typedef enum ls_token_kind {
    LS_TOKEN_END,
    LS_TOKEN_WORD,
    LS_TOKEN_NUMBER,
    LS_TOKEN_STRING,
    LS_TOKEN_MARK, // one byte, so `+=` is two
} ls_token_kind;

typedef struct ls_token {
    const char *text;
    uint32_t length;
    uint8_t kind;
    bool is_spaced, starts_line;
    int line; // counted from 1
} ls_token;

typedef LS_VECTOR(ls_token) ls_tokens;

ls_token ls_first_token(const char *text);
ls_token ls_token_after(ls_token token);

// The first token of the next line that has one.
ls_token ls_token_below(ls_token token);

#define LS_FOR_EACH_TOKEN(token, text)                                                             \
    for (ls_token token = ls_first_token(text); (token).kind; (token) = ls_token_after(token))

static inline bool ls_tokens_equal(ls_token a, ls_token b) {
    return a.length == b.length && memcmp(a.text, b.text, a.length) == 0;
}

static inline bool ls_token_is(ls_token token, const char *text) {
    return ls_tokens_equal(token, (ls_token){text, (uint32_t)strlen(text)});
}

// `list` has spaces between its entries.
bool ls_token_among(ls_token token, const char *list);

// Whether this is the # that opens a directive, and whether that is one of those listed.
static inline bool ls_token_opens_directive(ls_token token) {
    return token.starts_line && ls_token_is(token, "#");
}

static inline bool ls_token_opens(ls_token token, const char *directives) {
    return ls_token_opens_directive(token) && ls_token_among(ls_token_after(token), directives);
}
