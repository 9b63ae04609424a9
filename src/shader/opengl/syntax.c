// Finds the brackets and declarations among the preprocessor's tokens, and prints them again.
#include "base/text.h"
#include "shader/opengl/translator.h"

#include <stdarg.h>
#include <stdlib.h>

// The preprocessor names files only if there are several.
static const gl_token nowhere = {.file = {""}, .line = 1};

void gl_run_out_of_memory(gl_translator *t) {
    if (!t->failed)
        (void)LS_FAIL_MEMORY(t->error);
    t->failed = true;
}

ls_place gl_place(gl_translator *t, size_t at) {
    const gl_token *token = gl_at(t, at);
    ls_token file = token->file;
    const ls_source *source =
        file.length ? ls_sources_labelled(t->sources, file.text + 1, file.length - 2) : NULL;
    source = source ? source : t->sources->items;
    return (ls_place){source->path, token->line, 0, source->text};
}

void gl_refuse(gl_translator *t, size_t at, const char *hint, const char *format, ...) {
    ls_place place = gl_place(t, at);
    if (t->failed)
        return;
    char message[sizeof t->error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    (void)LS_FAIL_AT(t->error, place, "%s", message);
    ls_error_hint(t->error, "%s", hint);
    t->failed = true;
}

const char *gl_format(gl_translator *t, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = t->failed ? NULL : ls_arena_try_alloc(&t->arena, size, 1);
    if (!text) {
        gl_run_out_of_memory(t);
        return "";
    }
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

void gl_wrap(gl_translator *t, gl_span span, const char *before, const char *after) {
    gl_token *first = gl_at(t, span.first), *last = gl_at(t, span.end - 1);
    if (span.first >= span.end)
        return;
    first->before = gl_format(t, "%s%s", first->before ? first->before : "", before);
    last->after = gl_format(t, "%s%s", last->after ? last->after : "", after);
}

void gl_read(gl_translator *t, const char *text) {
    gl_token next = nowhere;
    int64_t shift = 0; // from a line of the text to the line that #line gives it
    LS_FOR_EACH_TOKEN (token, text) {
        next.line = (int)LS_MIN(token.line + shift, INT32_MAX);
        bool is_dropped = ls_token_opens(token, "line version");
        if (ls_token_opens(token, "line")) {
            ls_token number = ls_token_after(ls_token_after(token)), file = ls_token_after(number);
            shift = LS_MIN(strtol(number.text, NULL, 10), INT32_MAX) - (token.line + 1);
            next.file = file.kind == LS_TOKEN_STRING && file.length > 1 ? file : next.file;
        }
        if (ls_token_opens_directive(token))
            token.length = (uint32_t)strcspn(token.text, "\n");
        next.is = token;
        if (!is_dropped)
            GL_PUSH(t, &t->tokens, next);
    }
}

// While a bracket is open, its `partner` is the open one around it. One that is never closed ends
// with the text, and the compiler will say so.
void gl_finish_reading(gl_translator *t) {
    gl_token end = t->tokens.count ? t->tokens.items[t->tokens.count - 1] : nowhere;
    end.is = ls_first_token("");
    GL_PUSH(t, &t->tokens, end);
    size_t open = SIZE_MAX;
    for (size_t i = 0; !t->failed && i < t->tokens.count; i++) {
        bool opens = gl_is(t, i, "( [ {"), is_last = i + 1 == t->tokens.count;
        gl_at(t, i)->partner = opens ? open : i;
        open = opens ? i : open;
        for (bool closes = is_last || gl_is(t, i, ") ] }"); closes && open != SIZE_MAX;
             closes = is_last) {
            gl_token *bracket = gl_at(t, open);
            open = bracket->partner;
            bracket->partner = i;
        }
    }
}

size_t gl_find(const gl_translator *t, gl_span span, ls_token word) {
    while (span.first < span.end && !ls_tokens_equal(gl_at(t, span.first)->is, word))
        span.first++;
    return span.first;
}

static void read_qualifiers(const gl_translator *t, gl_item *item) {
    size_t at = item->first;
    for (; at < item->end; at++) {
        if (gl_is(t, at, "layout")) {
            for (size_t end = gl_skip(t, at + 1) - 1; at < end; at++) {
                item->has_binding |= gl_is(t, at, "binding");
                item->has_set |= gl_is(t, at, "set");
            }
        } else if (gl_is(t, at, "uniform buffer in out attribute varying")) {
            item->storage = at;
            item->has_storage = true;
        } else if (!gl_is(t, at,
                          "flat smooth noperspective centroid sample invariant precise highp "
                          "mediump lowp coherent volatile restrict readonly writeonly")) {
            break;
        }
    }
    item->type = at;
    item->is_block = item->has_storage && !gl_is(t, at, "struct") && gl_is(t, at + 1, "{");
    at += gl_is(t, at, "struct") && !gl_is(t, at + 1, "{") ? 2 : 1;
    while (gl_is(t, at, "{ ["))
        at = gl_skip(t, at);
    item->names = at;
}

bool gl_next_item(const gl_translator *t, gl_item *item) {
    size_t at = item->end, last = t->tokens.count - 1;
    *item = (gl_item){at, at + 1, .type = at};
    if (t->failed || at >= last)
        return false;
    if (*gl_at(t, at)->is.text == '#')
        return true;
    while (at < last && !gl_is(t, at, ";") && !item->body) {
        item->body = gl_is(t, at, "{") && gl_is(t, at - 1, ")") ? at : 0;
        at = gl_skip(t, at);
    }
    item->end = LS_MIN(at + !item->body, last);
    if (!item->body && at < last)
        read_qualifiers(t, item);
    return true;
}

bool gl_next_declarator(const gl_translator *t, size_t first, gl_declarator *next) {
    if (t->failed || (next->end && !gl_is(t, next->end, ",")))
        return false;
    size_t at = next->end ? next->end + 1 : first;
    *next = (gl_declarator){at};
    for (; gl_at(t, at)->is.kind && !gl_is(t, at, ", ; }"); at = gl_skip(t, at))
        next->equals = !next->equals && gl_is(t, at, "=") ? at : next->equals;
    next->end = at;
    next->equals = next->equals ? next->equals : at;
    return true;
}

static void put(gl_translator *t, const char *text, size_t length) {
    if (t->failed || !LS_RESERVE(&t->text, t->text.count + length + 1)) {
        gl_run_out_of_memory(t);
        return;
    }
    memcpy(t->text.items + t->text.count, text, length);
    t->text.count += length;
    t->text.items[t->text.count] = '\0';
}

void gl_put(gl_translator *t, const char *text) {
    if (text)
        put(t, text, strlen(text));
}

static void put_token(gl_translator *t, const gl_token *token) {
    put(t, " ", token->is.is_spaced);
    gl_put(t, token->before);
    put(t, token->is.text, token->instead ? 0 : token->is.length);
    gl_put(t, token->instead);
    gl_put(t, token->after);
}

const char *gl_take_piece(gl_translator *t, size_t start) {
    gl_put(t, "");
    if (t->failed)
        return "";
    const char *piece = gl_format(t, "%s", t->text.items + start);
    t->text.items[t->text.count = start] = '\0';
    return piece;
}

const char *gl_spell(gl_translator *t, gl_span span) {
    size_t start = t->text.count;
    for (size_t i = span.first; i < span.end; i++)
        put_token(t, gl_at(t, i));
    const char *text = gl_take_piece(t, start);
    return text + (*text == ' ');
}

static void move_to(gl_translator *t, const gl_token *token) {
    const gl_token *last = t->printed_at;
    bool same_file = last && last->file.text == token->file.text;
    t->printed_at = token;
    if (same_file && last->line == token->line && *last->is.text != '#' && *token->is.text != '#')
        return;
    gl_put(t, gl_format(t, "\n#line %d %.*s\n", token->line,
                        same_file ? 0 : (int)token->file.length, token->file.text));
}

void gl_print(gl_translator *t, gl_span span) {
    gl_put(t, " ");
    for (size_t i = span.first; i < span.end && !t->failed; i++) {
        if (gl_at(t, i)->is_left_out)
            continue;
        move_to(t, gl_at(t, i));
        put_token(t, gl_at(t, i));
    }
}

void gl_print_text(gl_translator *t, size_t beside, const char *text) {
    if (t->text.count)
        move_to(t, gl_at(t, beside));
    put(t, " ", t->text.count > 0);
    gl_put(t, text);
}
