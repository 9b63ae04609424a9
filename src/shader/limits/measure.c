// Forty macros that each use the last twice would take all the memory there is, and glslang's
// preprocessor cannot be stopped. So the macros are first expanded here, against a budget. No #if
// is judged: a macro stands for all of its definitions together.
#include "shader/limits/measure.h"

#include "shader/limits/nesting.h"

#include <stdlib.h>

typedef struct macro {
    ls_token name;
    size_t first, body, end; // among `words`: its parameters, then its body
    bool takes_arguments;
} macro;

// A macro that is being expanded, or NULL for arguments. Its tokens lie above `base` in the input.
typedef struct expansion {
    const macro *macro;
    size_t base;
} expansion;

typedef struct expander {
    ls_error *error;
    bool failed;             // after which nothing more is done, so that few calls need checking
    const char *at;          // the place in the text that was last reached
    size_t spent;            // against LS_TOKEN_LIMIT
    LS_VECTOR(macro) macros; // sorted by name
    ls_tokens words;
    ls_tokens input;              // a stack: the next token is its last
    ls_tokens output;             // at whose end arguments and bodies are put together
    LS_VECTOR(size_t) separators; // in the output, around the arguments of the latest call
    expansion open[LS_NESTING_LIMIT];
    size_t depth;
    ls_arena arena;
} expander;

#define PUSH(x, vector, ...)                                                                       \
    ((x)->failed = (x)->failed || !(LS_PUSH(vector, __VA_ARGS__) || LS_FAIL_MEMORY((x)->error)))

bool ls_fail_token_limit(ls_error *error) {
    (void)LS_FAIL(error, LS_ERROR_INPUT,
                  "with its macros and includes written out, the shader is past the limit of %d "
                  "tokens",
                  LS_TOKEN_LIMIT);
    return LS_HINT(error, "use functions for macros that repeat each other, and a buffer for data");
}

static void spend(expander *x, size_t count) {
    x->spent += count;
    x->failed = x->failed || (x->spent > LS_TOKEN_LIMIT && !ls_fail_token_limit(x->error));
}

// A long name counts as several.
static void keep(expander *x, ls_tokens *tokens, ls_token token) {
    spend(x, 1 + token.length / 32);
    PUSH(x, tokens, token);
}

static char *allocate(expander *x, size_t size) {
    char *text = x->failed ? NULL : ls_arena_try_alloc(&x->arena, size, 1);
    x->failed = x->failed || (!text && !LS_FAIL_MEMORY(x->error));
    return text;
}

// `name` is the token after `#define`.
static void define(expander *x, ls_token name) {
    ls_token token = ls_token_after(name);
    macro defined = {name, x->words.count,
                     .takes_arguments = !token.is_spaced && ls_token_is(token, "(")};
    x->at = x->failed ? x->at : name.text;
    for (bool more = defined.takes_arguments; more && !token.starts_line;
         token = ls_token_after(token)) {
        more = !ls_token_is(token, ")");
        if (token.kind == LS_TOKEN_WORD)
            keep(x, &x->words, token);
    }
    defined.body = x->words.count;
    for (; !token.starts_line; token = ls_token_after(token))
        keep(x, &x->words, token);
    defined.end = x->words.count;
    spend(x, 1);
    PUSH(x, &x->macros, defined);
}

static int compare_names(const void *left, const void *right) {
    ls_token a = ((const macro *)left)->name, b = ((const macro *)right)->name;
    return a.length != b.length ? (a.length < b.length ? -1 : 1) : memcmp(a.text, b.text, a.length);
}

static void begin(expander *x, const macro *opened, size_t base) {
    if (x->depth < LS_NESTING_LIMIT)
        x->open[x->depth++] = (expansion){opened, base};
    else if (!x->failed)
        x->failed = !LS_FAIL(x->error, LS_ERROR_INPUT, "macros nest deeper than the limit of %d",
                             LS_NESTING_LIMIT);
}

static void end_above(expander *x, size_t index) {
    while (x->depth && x->open[x->depth - 1].base > index)
        x->depth--;
}

static void expand(expander *x, size_t floor);

// Moves the end of the output to the input.
static void read_again(expander *x, size_t start) {
    while (x->output.count > start) {
        ls_token token = x->output.items[--x->output.count];
        PUSH(x, &x->input, token);
    }
}

// The call's own parentheses and commas become separators: tokens of the kind LS_TOKEN_END.
static void expand_arguments(expander *x, size_t floor) {
    size_t last = x->input.count, brackets = 0, start = x->output.count;
    do {
        ls_token *token = &x->input.items[--last];
        brackets += ls_token_is(*token, "(");
        bool separates = brackets == 1 && ls_token_among(*token, "( , )");
        brackets -= ls_token_is(*token, ")");
        token->kind = separates ? LS_TOKEN_END : token->kind;
    } while (brackets && last > floor && x->input.items[last - 1].kind);
    spend(x, x->input.count - last);
    end_above(x, last);
    size_t depth = x->depth;
    begin(x, NULL, last);
    expand(x, last);
    x->depth = depth;
    x->separators.count = 0;
    for (size_t i = start; i < x->output.count; i++)
        if (!x->output.items[i].kind)
            PUSH(x, &x->separators, i);
}

// Adds a token to the body that begins at `start`, where `##` joins it to the one before.
static void add_or_paste(expander *x, size_t start, ls_token token) {
    ls_token *left = x->output.count >= start + 3 ? &x->output.items[x->output.count - 3] : NULL;
    if (left && ls_token_is(left[1], "#") && ls_token_is(left[2], "#")) {
        spend(x, left->length + token.length);
        char *joined = allocate(x, left->length + token.length);
        if (!joined)
            return;
        memcpy(joined, left->text, left->length);
        memcpy(joined + left->length, token.text, token.length);
        token = (ls_token){joined, left->length + token.length, left->kind};
        x->output.count -= 3;
    }
    keep(x, &x->output, token);
}

static void substitute(expander *x, const macro *used, size_t start) {
    size_t count = LS_MIN(used->body - used->first, LS_MAX(x->separators.count, 1) - 1);
    for (size_t at = used->body; at < used->end && !x->failed; at++) {
        size_t k = 0;
        while (k < count && !ls_tokens_equal(x->words.items[used->first + k], x->words.items[at]))
            k++;
        spend(x, k / 64 + (k < count)); // a long search is work too, and so is an empty argument
        if (k == count)
            add_or_paste(x, start, x->words.items[at]);
        else
            for (size_t i = x->separators.items[k] + 1;
                 i < x->separators.items[k + 1] && !x->failed; i++)
                add_or_paste(x, start, x->output.items[i]);
    }
}

// If the word is a macro, puts what it stands for back on the input. It is none inside its own
// expansion, nor without the parentheses that it needs.
static bool replace(expander *x, ls_token word, size_t floor) {
    const macro *all = x->macros.items, *first = all ? bsearch(&(macro){word}, all, x->macros.count,
                                                               sizeof *all, compare_names)
                                                     : NULL;
    if (!first)
        return false;
    while (first > all && ls_tokens_equal(first[-1].name, word))
        first--;
    const macro *end = first;
    bool may_be_called = false, must_be_called = true;
    for (; end < all + x->macros.count && ls_tokens_equal(end->name, word); end++) {
        may_be_called |= end->takes_arguments;
        must_be_called &= end->takes_arguments;
    }
    spend(x, (size_t)(end - first));
    for (size_t i = 0; i < x->depth; i++)
        if (x->open[i].macro == first)
            return false;
    bool is_called = may_be_called && x->input.count > floor &&
                     ls_token_is(x->input.items[x->input.count - 1], "(");
    if (must_be_called && !is_called)
        return false;
    size_t arguments = x->output.count;
    if (is_called)
        expand_arguments(x, floor);
    size_t body = x->output.count;
    for (const macro *each = first; each < end; each++)
        if (is_called || !each->takes_arguments)
            substitute(x, each, body);
    begin(x, first, x->input.count);
    read_again(x, body);
    x->output.count = arguments;
    return true;
}

// Moves what lies above `floor` in the input to the output, with its macros expanded.
static void expand(expander *x, size_t floor) {
    while (x->input.count > floor && !x->failed) {
        ls_token token = x->input.items[--x->input.count];
        end_above(x, x->input.count);
        x->at = x->depth ? x->at : token.text;
        if (token.kind != LS_TOKEN_WORD || !replace(x, token, floor))
            PUSH(x, &x->output, token);
    }
}

// Expands the end of the output in its place, and checks how deep it then nests.
static void check_from(expander *x, size_t start) {
    read_again(x, start);
    x->depth = 0;
    expand(x, 0);
    x->failed = x->failed || !ls_check_nesting(&x->output, start, &x->at, x->error);
}

// The code between directives is one stream of tokens. A condition is an expression of its own.
static void measure(expander *x, ls_source *source) {
    size_t spent_before = x->spent, code = x->output.count;
    for (ls_token token = ls_first_token(source->text); token.kind && !x->failed;) {
        size_t line = x->output.count;
        bool is_condition = ls_token_opens(token, "if elif line"),
             is_code = !ls_token_opens_directive(token);
        x->at = token.text;
        do {
            if (is_code || is_condition)
                keep(x, &x->output, token);
            token = ls_token_after(token);
        } while (!token.starts_line);
        if (is_condition) {
            check_from(x, line);
            x->output.count = line;
        }
    }
    check_from(x, code);
    // A file that is included again is read again, comments and all.
    source->token_count = LS_MAX(x->spent - spent_before, strlen(source->text) / 16);
}

bool ls_measure_sources(ls_sources *sources, const ls_shader_desc *desc, ls_error *error) {
    expander x = {error};
    for (size_t i = 0; i < desc->define_count; i++) {
        const char *name = desc->defines[i].name,
                   *value = desc->defines[i].value ? desc->defines[i].value : "";
        size_t size = strlen(name) + strlen(value) + 2;
        char *line = allocate(&x, size);
        if (line && snprintf(line, size, "%s %s", name, value))
            define(&x, ls_first_token(line));
    }
    for (size_t i = 0; i < sources->count; i++)
        for (ls_token token = ls_first_token(sources->items[i].text); token.kind;
             token = ls_token_below(token))
            if (ls_token_opens(token, "define"))
                define(&x, ls_token_after(ls_token_after(token)));
    if (x.macros.count)
        qsort(x.macros.items, x.macros.count, sizeof(macro), compare_names);
    for (size_t i = 0; i < sources->count; i++)
        measure(&x, &sources->items[i]);
    bool ok = !x.failed && ls_check_structs(&x.output, &x.at, error);
    if (!ok)
        ls_error_locate(error, ls_sources_place(sources, x.at));
    free(x.macros.items);
    free(x.words.items);
    free(x.input.items);
    free(x.output.items);
    free(x.separators.items);
    ls_arena_finish(&x.arena);
    return ok;
}
