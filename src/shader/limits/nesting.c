#include "shader/limits/nesting.h"

typedef struct ls_nesting_level level;

static void set_operators(ls_nesting *nesting, uint32_t count) {
    level *current = &nesting->levels[nesting->depth];
    nesting->operators = nesting->operators - current->operators + count;
    current->operators = count;
}

static bool opens_list(const ls_nesting *nesting, ls_token bracket) {
    ls_token previous = nesting->previous;
    if (ls_token_is(bracket, "{"))
        return ls_token_is(previous, "=") || nesting->levels[nesting->depth].is_list;
    return ls_token_is(bracket, "(") &&
           (ls_token_is(previous, "]") ||
            (previous.kind == LS_TOKEN_WORD &&
             !ls_token_among(previous, "if else for while do switch return")));
}

bool ls_nesting_take(ls_nesting *nesting, ls_token token, ls_error *error) {
    level *current = &nesting->levels[nesting->depth];
    if (ls_token_among(nesting->previous, "; }")) {
        current->elses = ls_token_is(token, "else") ? current->elses + 1 : 0;
        set_operators(nesting, current->elses);
    }
    if (ls_token_among(token, "( [ {")) {
        if (nesting->depth == LS_NESTING_LIMIT)
            return LS_FAIL(error, LS_ERROR_INPUT, "brackets nest deeper than the limit of %d",
                           LS_NESTING_LIMIT);
        set_operators(nesting, current->operators + 1);
        current[1] = (level){.is_list = opens_list(nesting, token)};
        nesting->depth++;
    } else if (ls_token_among(token, ") ] }")) {
        set_operators(nesting, 0);
        nesting->depth -= nesting->depth > 0;
    } else if (token.kind == LS_TOKEN_MARK || ls_token_is(token, "do")) {
        set_operators(nesting,
                      current->is_list && ls_token_is(token, ",") ? 0 : current->operators + 1);
    }
    nesting->previous = token;
    nesting->declarations += !nesting->depth && ls_token_among(token, ", ; }");
    if (nesting->declarations > LS_DECLARATION_LIMIT)
        return LS_FAIL(error, LS_ERROR_INPUT,
                       "more functions and global names than the limit of %d",
                       LS_DECLARATION_LIMIT);
    if (nesting->operators <= LS_OPERATOR_LIMIT)
        return true;
    (void)LS_FAIL(error, LS_ERROR_INPUT,
                  "this statement chains more operators or branches than the limit of %d",
                  LS_OPERATOR_LIMIT);
    return LS_HINT(error, "cut it into several statements");
}
