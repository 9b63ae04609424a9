#include "shader/tokens.h"

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static bool is_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
}

// A backslash at the end of a line joins the next to it.
static const char *end_of_line(const char *at) {
    while (*at && *at != '\n')
        at += at[0] == '\\' && at[1] == '\n' ? 2 : 1;
    return at;
}

static const char *skip_space(const char *at, bool *passed_line) {
    for (;;) {
        if (at[0] == '/' && at[1] == '/') {
            at = end_of_line(at);
        } else if (at[0] == '/' && at[1] == '*') {
            const char *end = strstr(at + 2, "*/");
            at = end ? end + 2 : at + strlen(at);
        } else if (at[0] == '\\' && at[1] == '\n') {
            at += 2;
        } else if (*at && strchr(" \t\v\f\r\n", *at)) {
            *passed_line |= *at++ == '\n';
        } else {
            return at;
        }
    }
}

static ls_token read_token(const char *from, bool starts_line, int line) {
    const char *start = skip_space(from, &starts_line), *end = start + (*start != '\0');
    for (const char *at = from; at < start; at++)
        line += *at == '\n';
    ls_token_kind kind = *start ? LS_TOKEN_MARK : LS_TOKEN_END;
    if (is_letter(*start)) {
        kind = LS_TOKEN_WORD;
        while (is_letter(*end) || is_digit(*end))
            end++;
    } else if (is_digit(*start) || (*start == '.' && is_digit(*end))) {
        kind = LS_TOKEN_NUMBER;
        while (is_letter(*end) || is_digit(*end) || *end == '.')
            end++;
    } else if (*start == '"') {
        kind = LS_TOKEN_STRING;
        end += strcspn(end, "\"\n");
        end += *end == '"';
    }
    return (ls_token){start,
                      (uint32_t)(end - start),
                      (uint8_t)kind,
                      start > from,
                      starts_line || kind == LS_TOKEN_END,
                      line};
}

ls_token ls_first_token(const char *text) {
    return read_token(text, true, 1);
}

ls_token ls_token_after(ls_token token) {
    return read_token(token.text + token.length, false, token.line);
}

ls_token ls_token_below(ls_token token) {
    do
        token = ls_token_after(token);
    while (!token.starts_line);
    return token;
}

bool ls_token_among(ls_token token, const char *list) {
    while (*list) {
        ls_token entry = {list};
        while (*list && *list != ' ')
            entry.length++, list++;
        if (ls_tokens_equal(token, entry))
            return true;
        list += *list == ' ';
    }
    return false;
}
