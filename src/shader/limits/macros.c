#include "shader/limits/macros.h"

#include <stdlib.h>

// What waits to be read, the next token last. One of the kind LS_TOKEN_END closes a macro, whose
// place in the table is its length.
typedef ls_tokens backlog;

// Tokens go to a list or, at the outermost level, to the count of nesting.
typedef struct outlet {
    ls_tokens *tokens;
    ls_nesting *nesting;
} outlet;

typedef LS_VECTOR(ls_tokens) argument_list;

bool ls_fail_token_limit(ls_error *error) {
    (void)LS_FAIL(error, LS_ERROR_INPUT,
                  "with its macros and includes written out, the shader is past the limit of %d "
                  "tokens",
                  LS_TOKEN_LIMIT);
    return LS_HINT(error, "use functions for macros that repeat each other, and a buffer for data");
}

static bool spend(ls_macros *macros, size_t count) {
    macros->spent += count;
    return macros->spent <= LS_TOKEN_LIMIT || ls_fail_token_limit(macros->error);
}

static bool append(ls_macros *macros, ls_tokens *tokens, ls_token token) {
    return LS_PUSH(tokens, token) || LS_FAIL_MEMORY(macros->error);
}

// A long name counts as several.
static bool keep(ls_macros *macros, ls_tokens *tokens, ls_token token) {
    return spend(macros, 1 + token.length / 32) && append(macros, tokens, token);
}

bool ls_macros_define(ls_macros *macros, ls_token name) {
    ls_token token = ls_token_after(name);
    ls_macro macro = {name, macros->words.count,
                      .takes_arguments = !token.is_spaced && ls_token_is(token, "(")};
    macros->at = name.text;
    for (bool more = macro.takes_arguments; more && !token.starts_line;
         token = ls_token_after(token)) {
        more = !ls_token_is(token, ")");
        if (token.kind == LS_TOKEN_WORD && !keep(macros, &macros->words, token))
            return false;
    }
    macro.body = macros->words.count;
    for (; !token.starts_line; token = ls_token_after(token))
        if (!keep(macros, &macros->words, token))
            return false;
    macro.end = macros->words.count;
    return spend(macros, 1) && (LS_PUSH(&macros->table, macro) || LS_FAIL_MEMORY(macros->error));
}

static int compare_names(const void *left, const void *right) {
    ls_token a = ((const ls_macro *)left)->name, b = ((const ls_macro *)right)->name;
    return a.length != b.length ? (a.length < b.length ? -1 : 1) : memcmp(a.text, b.text, a.length);
}

void ls_macros_sort(ls_macros *macros) {
    if (macros->table.count)
        qsort(macros->table.items, macros->table.count, sizeof(ls_macro), compare_names);
}

// The first of a name's definitions, which stands for them all.
static ls_macro *find(const ls_macros *macros, ls_token name) {
    size_t low = 0, high = name.kind == LS_TOKEN_WORD ? macros->table.count : 0, end = high;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (compare_names(&macros->table.items[middle], &(ls_macro){name}) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low < end && ls_tokens_equal(macros->table.items[low].name, name)
               ? &macros->table.items[low]
               : NULL;
}

// Closes the macros that have been read to their end, and tells whether a token is left.
static bool has_next(ls_macros *macros, backlog *input) {
    while (input->count && input->items[input->count - 1].kind == LS_TOKEN_END) {
        macros->table.items[input->items[--input->count].length].is_open = false;
        macros->open_count--;
    }
    return input->count;
}

static bool put_back(ls_macros *macros, backlog *input, const ls_tokens *tokens) {
    for (size_t i = tokens->count; i-- > 0;)
        if (!append(macros, input, tokens->items[i]))
            return false;
    return true;
}

static bool open_level(ls_macros *macros) {
    return ++macros->open_count <= LS_NESTING_LIMIT ||
           LS_FAIL(macros->error, LS_ERROR_INPUT, "macros nest deeper than the limit of %d",
                   LS_NESTING_LIMIT);
}

static bool expand(ls_macros *macros, const ls_tokens *tokens, outlet to);

// Reads from the opening parenthesis to the closing one. Each argument is written out by itself.
static bool read_arguments(ls_macros *macros, backlog *input, argument_list *arguments) {
    ls_tokens raw = {0};
    bool ok = open_level(macros);
    input->count--;
    for (size_t depth = 1; ok && depth && has_next(macros, input);) {
        ls_token token = input->items[--input->count];
        depth = depth + ls_token_is(token, "(") - ls_token_is(token, ")");
        if (depth > 1 || (depth == 1 && !ls_token_is(token, ","))) {
            ok = keep(macros, &raw, token);
            continue;
        }
        ok = (LS_PUSH(arguments, (ls_tokens){0}) || LS_FAIL_MEMORY(macros->error)) &&
             expand(macros, &raw, (outlet){&arguments->items[arguments->count - 1]});
        raw.count = 0;
    }
    macros->open_count--;
    free(raw.items);
    return ok;
}

// Adds a token of a macro's body, which `##` joins to the one before.
static bool add_or_paste(ls_macros *macros, ls_tokens *body, ls_token token) {
    if (body->count < 3 || !ls_token_is(body->items[body->count - 1], "#") ||
        !ls_token_is(body->items[body->count - 2], "#"))
        return keep(macros, body, token);
    body->count -= 2;
    ls_token *left = &body->items[body->count - 1];
    if (!spend(macros, left->length + token.length))
        return false;
    char *joined = ls_arena_try_alloc(&macros->pasted, left->length + token.length, 1);
    if (!joined)
        return LS_FAIL_MEMORY(macros->error);
    memcpy(joined, left->text, left->length);
    memcpy(joined + left->length, token.text, token.length);
    *left = (ls_token){joined, left->length + token.length, left->kind};
    return true;
}

static bool substitute(ls_macros *macros, const ls_macro *macro, const argument_list *arguments,
                       ls_tokens *body) {
    size_t count = LS_MIN(macro->body - macro->first, arguments->count);
    bool ok = spend(macros, 1);
    for (size_t at = macro->body; ok && at < macro->end; at++) {
        ls_token word = macros->words.items[at];
        size_t k = 0;
        while (k < count && !ls_tokens_equal(macros->words.items[macro->first + k], word))
            k++;
        ls_tokens value = k < count ? arguments->items[k] : (ls_tokens){&word, 1};
        ok = spend(macros, k / 64 + !value.count); // a long search is work too
        for (size_t i = 0; ok && i < value.count; i++)
            ok = add_or_paste(macros, body, value.items[i]);
    }
    return ok;
}

// Puts what the macro stands for back on the input, to be read again. Without its parentheses, one
// that takes arguments is an ordinary word.
static bool replace(ls_macros *macros, ls_macro *first, backlog *input, bool *replaced) {
    const ls_macro *end = macros->table.items + macros->table.count;
    argument_list arguments = {0};
    ls_tokens body = {0};
    bool ok = true;
    for (const ls_macro *macro = first;
         ok && macro < end && ls_tokens_equal(macro->name, first->name); macro++) {
        if (macro->takes_arguments && !arguments.count && has_next(macros, input) &&
            ls_token_is(input->items[input->count - 1], "("))
            ok = read_arguments(macros, input, &arguments);
        bool applies = !macro->takes_arguments || arguments.count;
        ok = ok && (applies ? substitute(macros, macro, &arguments, &body) : spend(macros, 1));
        *replaced |= applies;
    }
    first->is_open = *replaced;
    ls_token closing = {"", (uint32_t)(first - macros->table.items), LS_TOKEN_END};
    if (ok && *replaced)
        ok = open_level(macros) && append(macros, input, closing) && put_back(macros, input, &body);
    for (size_t i = 0; i < arguments.count; i++)
        free(arguments.items[i].items);
    free(arguments.items);
    free(body.items);
    return ok;
}

static bool expand(ls_macros *macros, const ls_tokens *tokens, outlet to) {
    backlog input = {0};
    bool ok = put_back(macros, &input, tokens);
    while (ok && has_next(macros, &input)) {
        ls_token token = input.items[--input.count];
        ls_macro *macro = find(macros, token);
        bool replaced = false;
        macros->at = macros->open_count ? macros->at : token.text;
        ok = !macro || macro->is_open || replace(macros, macro, &input, &replaced);
        if (ok && !replaced)
            ok = to.tokens ? append(macros, to.tokens, token)
                           : ls_nesting_take(to.nesting, token, macros->error) &&
                                 ls_structs_take(&macros->structs, token, macros->error);
    }
    free(input.items);
    return ok;
}

bool ls_macros_rehearse(ls_macros *macros, ls_token first, const char *end, ls_nesting *nesting) {
    ls_tokens tokens = {0};
    bool ok = true;
    for (ls_token token = first; ok && token.text < end; token = ls_token_after(token)) {
        macros->at = token.text;
        ok = keep(macros, &tokens, token);
    }
    ok = ok && expand(macros, &tokens, (outlet){.nesting = nesting});
    free(tokens.items);
    return ok;
}

void ls_macros_finish(ls_macros *macros) {
    free(macros->table.items);
    free(macros->words.items);
    ls_structs_finish(&macros->structs);
    ls_arena_finish(&macros->pasted);
}
