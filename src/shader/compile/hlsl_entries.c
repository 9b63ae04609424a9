#include "shader/compile/hlsl.h"

#include <stdlib.h>
#include <strings.h>

// What the words of a declaration show.
enum { HAS_POSITION = 1, HAS_TARGET = 2, HAS_THREADS = 4, HAS_VERTEX_COUNT = 8 };

typedef struct declared {
    ls_token name;
    unsigned shows;
} declared;

typedef struct scanner {
    ls_tokens tokens;
    LS_VECTOR(declared) structs, functions;
} scanner;

static bool begins(ls_token token, const char *text) {
    return token.length >= strlen(text) && strncasecmp(token.text, text, strlen(text)) == 0;
}

static unsigned shown_by(const scanner *state, ls_token token) {
    for (size_t i = 0; token.kind == LS_TOKEN_WORD && i < state->structs.count; i++)
        if (ls_tokens_equal(state->structs.items[i].name, token))
            return state->structs.items[i].shows;
    return begins(token, "SV_Position")                              ? HAS_POSITION
           : begins(token, "SV_Target") || begins(token, "SV_Depth") ? HAS_TARGET
                                                                     : 0;
}

static unsigned shown_between(const scanner *state, size_t first, size_t end) {
    unsigned shows = 0;
    for (size_t i = first; i < end; i++)
        shows |= shown_by(state, state->tokens.items[i]);
    return shows;
}

// The place of the bracket that closes the one at `at`, or else of the last token.
static size_t closing(const ls_tokens *tokens, size_t at) {
    for (int depth = 0; at + 1 < tokens->count; at++) {
        depth += ls_token_among(tokens->items[at], "( [ {");
        depth -= ls_token_among(tokens->items[at], ") ] }");
        if (depth <= 0)
            break;
    }
    return at;
}

// Only outputs count, since a pixel shader's inputs have a position too.
static unsigned shown_by_parameters(const scanner *state, size_t open, size_t close) {
    unsigned shows = 0;
    bool is_output = false;
    for (size_t i = open; i < close; i++) {
        ls_token token = state->tokens.items[i];
        is_output = ls_token_among(token, "out inout") || (is_output && !ls_token_is(token, ","));
        shows |= is_output ? shown_by(state, token) : 0;
    }
    return shows;
}

// What stands from `first` to the brace at `body`: a struct, a function or neither.
static bool declare(scanner *state, size_t first, size_t body) {
    const ls_token *tokens = state->tokens.items;
    unsigned shows = 0;
    for (; ls_token_is(tokens[first], "[");
         first = LS_MIN(closing(&state->tokens, first) + 1, body))
        shows |= begins(tokens[first + 1], "numthreads")       ? HAS_THREADS
                 : begins(tokens[first + 1], "maxvertexcount") ? HAS_VERTEX_COUNT
                                                               : 0;
    if (ls_token_is(tokens[first], "struct")) {
        shows = shown_between(state, first, closing(&state->tokens, body));
        return !shows || LS_PUSH(&state->structs, (declared){tokens[first + 1], shows});
    }
    size_t open = first;
    while (open < body && !ls_token_among(tokens[open], "( : ="))
        open++;
    if (open < first + 2 || !ls_token_is(tokens[open], "("))
        return true;
    size_t close = closing(&state->tokens, open);
    shows |= shown_between(state, first, open - 1) | shown_by_parameters(state, open, close) |
             shown_between(state, close, body);
    return LS_PUSH(&state->functions, (declared){tokens[open - 1], shows});
}

static bool scan(const char *text, scanner *state) {
    for (ls_token token = ls_first_token(text); token.kind;) {
        bool is_directive = ls_token_opens_directive(token);
        if (!is_directive && !LS_PUSH(&state->tokens, token))
            return false;
        token = is_directive ? ls_token_below(token) : ls_token_after(token);
    }
    for (size_t first = 0, at = 0; at < state->tokens.count; at++) {
        ls_token token = state->tokens.items[at];
        bool is_body = ls_token_is(token, "{");
        if (is_body && !declare(state, first, at))
            return false;
        at = is_body ? closing(&state->tokens, at) : at;
        first = is_body || ls_token_is(token, ";") ? at + 1 : first;
    }
    return true;
}

static bool is_called(const ls_tokens *tokens, ls_token name) {
    for (size_t i = 0; i + 1 < tokens->count; i++)
        if (tokens->items[i].text != name.text && ls_tokens_equal(tokens->items[i], name) &&
            ls_token_is(tokens->items[i + 1], "(") && i &&
            (tokens->items[i - 1].kind != LS_TOKEN_WORD || // else it is declared there
             ls_token_among(tokens->items[i - 1], "return else do")))
            return true;
    return false;
}

static ls_stage stage_shown(unsigned shows) {
    return shows & HAS_THREADS        ? LS_STAGE_COMPUTE
           : shows & HAS_VERTEX_COUNT ? LS_STAGE_GEOMETRY
           : shows & HAS_TARGET       ? LS_STAGE_FRAGMENT
           : shows & HAS_POSITION     ? LS_STAGE_VERTEX
                                      : LS_STAGE_FROM_PATH;
}

// A function that is asked for by its name need show no stage, if the file's name does.
static bool add_entry(const scanner *state, const declared *function, ls_stage of_file,
                      const ls_shader_names *wanted, ls_arena *arena, ls_entries *entries) {
    bool is_named = ls_token_is(function->name, "main");
    for (size_t i = 0; i < wanted->count; i++)
        is_named |= ls_token_is(function->name, wanted->items[i]);
    ls_stage stage = function->shows || !is_named ? stage_shown(function->shows) : of_file;
    if (!stage || (!is_named && is_called(&state->tokens, function->name)))
        return true;
    char *name = ls_arena_try_alloc(arena, function->name.length + 1, 1);
    return name &&
           LS_PUSH(entries,
                   (ls_entry){memcpy(name, function->name.text, function->name.length), stage});
}

bool ls_find_hlsl_entries(const char *text, const ls_shader_desc *desc,
                          const ls_shader_names *wanted, ls_arena *arena, ls_entries *entries,
                          ls_error *error) {
    scanner state = {0};
    ls_stage of_file = desc->stage ? desc->stage : ls_stage_of_path(desc->path);
    bool ok = scan(text, &state);
    for (size_t i = 0; ok && i < state.functions.count; i++)
        ok = add_entry(&state, &state.functions.items[i], of_file, wanted, arena, entries);
    free(state.tokens.items);
    free(state.structs.items);
    free(state.functions.items);
    return ok || LS_FAIL_MEMORY(error);
}

bool ls_find_declared_with(const char *text, const char *keywords, ls_tokens *names) {
    bool has_keyword = false;
    int depth = 0;
    LS_FOR_EACH_TOKEN (token, text) {
        depth += ls_token_among(token, "( {") - ls_token_among(token, ") }");
        has_keyword = !ls_token_among(token, "; {") &&
                      (has_keyword || (!depth && ls_token_among(token, keywords)));
        if (has_keyword && !depth && token.kind == LS_TOKEN_WORD && !LS_PUSH(names, token))
            return false;
    }
    return true;
}
