#include "shader/limits/nesting.h"

// What lies between one pair of brackets.
typedef struct level {
    uint32_t outer;     // the operators that are open around it
    uint32_t operators; // so far, in the statement or argument that is being read
    uint32_t elses;     // so far, in a chain of `else if`
    bool is_list;       // its commas part arguments or initialisers, and are not operators
} level;

typedef struct struct_list {
    const ls_token *names[LS_STRUCT_LIMIT], *end;
    size_t count, sizes[LS_STRUCT_LIMIT]; // a size is 0 until it is asked
} struct_list;

static bool opens_list(const level *around, ls_token previous, ls_token bracket) {
    if (ls_token_is(bracket, "{"))
        return ls_token_is(previous, "=") || around->is_list;
    return ls_token_is(bracket, "(") &&
           (ls_token_is(previous, "]") ||
            (previous.kind == LS_TOKEN_WORD &&
             !ls_token_among(previous, "if else for while do switch return")));
}

bool ls_check_nesting(const ls_tokens *tokens, size_t first, const char **at, ls_error *error) {
    level levels[LS_NESTING_LIMIT + 1] = {{0}}, *current = levels;
    size_t declarations = 0; // at the outermost level, whose square is the compiler's time
    for (size_t i = first; i < tokens->count; i++) {
        ls_token token = tokens->items[i],
                 previous = i > first ? tokens->items[i - 1] : ls_first_token("");
        *at = token.text;
        if (ls_token_among(previous, "; }"))
            current->operators = current->elses =
                ls_token_is(token, "else") ? current->elses + 1 : 0;
        if (ls_token_among(token, "( [ {")) {
            if (current == levels + LS_NESTING_LIMIT)
                return LS_FAIL(error, LS_ERROR_INPUT, "brackets nest deeper than the limit of %d",
                               LS_NESTING_LIMIT);
            current[1] = (level){current->outer + ++current->operators,
                                 .is_list = opens_list(current, previous, token)};
            current++;
        } else if (ls_token_among(token, ") ] }")) {
            current->operators = 0;
            current -= current > levels;
        } else if (token.kind == LS_TOKEN_MARK || ls_token_is(token, "do")) {
            current->operators =
                current->is_list && ls_token_is(token, ",") ? 0 : current->operators + 1;
        }
        declarations += current == levels && ls_token_among(token, ", ; }");
        if (declarations > LS_DECLARATION_LIMIT)
            return LS_FAIL(error, LS_ERROR_INPUT,
                           "more functions and global names than the limit of %d",
                           LS_DECLARATION_LIMIT);
        if (current->outer + current->operators > LS_OPERATOR_LIMIT)
            return LS_FAIL(error, LS_ERROR_INPUT,
                           "this statement chains more operators or branches than the limit of %d",
                           LS_OPERATOR_LIMIT) ||
                   LS_HINT(error, "cut it into several statements");
    }
    return true;
}

// With the members of its members.
static size_t count_members(struct_list *structs, size_t index) {
    if (structs->sizes[index])
        return structs->sizes[index];
    size_t size = structs->sizes[index] =
        1;           // for one that holds itself, which the compiler refuses
    size_t each = 1; // the size of the type that was last named
    for (const ls_token *token = structs->names[index] + 2;
         token < structs->end && !ls_token_among(*token, "{ }") && size <= LS_MEMBER_LIMIT;
         token++) {
        bool is_type = ls_token_among(token[-1], "{ ; lowp mediump highp");
        each = is_type ? 1 : each;
        for (size_t k = 0; is_type && k < structs->count; k++)
            if (ls_tokens_equal(*structs->names[k], *token))
                each = LS_MAX(each, count_members(structs, k));
        size += ls_token_among(*token, ", ;") ? each : 0;
    }
    return structs->sizes[index] = size;
}

bool ls_check_structs(const ls_tokens *tokens, const char **at, ls_error *error) {
    struct_list structs = {0};
    for (size_t i = 2; i < tokens->count; i++) {
        if (!ls_token_is(tokens->items[i - 2], "struct") || !ls_token_is(tokens->items[i], "{"))
            continue;
        *at = tokens->items[i].text;
        if (structs.count == LS_STRUCT_LIMIT)
            return LS_FAIL(error, LS_ERROR_INPUT, "more structs than the limit of %d",
                           LS_STRUCT_LIMIT);
        structs.names[structs.count++] = &tokens->items[i - 1];
        structs.end = tokens->items + tokens->count;
    }
    for (size_t i = 0; i < structs.count; i++) {
        *at = structs.names[i]->text;
        if (count_members(&structs, i) > LS_MEMBER_LIMIT)
            return LS_FAIL(
                error, LS_ERROR_INPUT,
                "with the structs inside it, '%.*s' has more members than the limit of %d",
                (int)structs.names[i]->length, *at, LS_MEMBER_LIMIT);
    }
    return true;
}
