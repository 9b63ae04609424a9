// A recursive-descent parser, one function for each line of the grammar:
//
//     sum     = product (("+" | "-") product)*
//     product = factor (("*" | "/" | "%") factor)*
//     factor  = number | ("+" | "-") factor | "(" sum ")" | name | name "(" sum ("," sum)* ")"
#include "base/text.h"
#include "lab/expression/expression.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct parser {
    ls_arena *arena;
    const char *text, *at;
    ls_place start;
    size_t depth, terms;
    ls_error *error;
} parser;

static const struct {
    const char *name;
    lab_operation operation;
    size_t arguments; // min and max take more too
} functions[] = {
    {"min", LAB_MIN, 2},           {"max", LAB_MAX, 2},   {"pow", LAB_POW, 2},
    {"ceil_div", LAB_CEIL_DIV, 2}, {"log2", LAB_LOG2, 1}, {"ceil", LAB_CEIL, 1},
    {"floor", LAB_FLOOR, 1},       {"sin", LAB_SIN, 1},   {"cos", LAB_COS, 1},
};

static const struct {
    const char *name;
    ls_number number;
} constants[] = {
    {"pi", {.real = M_PI}},          {"true", {true, .integer = 1}},
    {"false", {true, .integer = 0}}, {"inf", {.real = HUGE_VAL}},
    {".inf", {.real = HUGE_VAL}},    {"nan", {.real = (double)NAN}},
    {".nan", {.real = (double)NAN}},
};

static ls_place here(const parser *state) {
    ls_place place = state->start;
    place.column += place.column ? (int)(state->at - state->text) : 0;
    return place;
}

static char peek(parser *state) {
    while (isspace((unsigned char)*state->at))
        state->at++;
    return *state->at;
}

static bool accept(parser *state, char wanted) {
    bool found = peek(state) == wanted;
    state->at += found;
    return found;
}

static const lab_expression *fail(parser *state, const char *expected) {
    unsigned char found = (unsigned char)peek(state);
    if (found)
        (void)LS_FAIL_AT(state->error, here(state), "expected %s at '%s' in '%s'", expected,
                         state->at, state->text);
    else
        (void)LS_FAIL_AT(state->error, here(state), "expected %s after '%s'", expected,
                         state->text);
    if (found >= 0x80)
        ls_error_hint(state->error, "this character is not ASCII; type it again");
    else if (found == '^' || found == '*' || found == '<')
        ls_error_hint(state->error, "a power is written pow(2, 10)");
    return NULL;
}

static const lab_expression *make(parser *state, lab_expression node) {
    lab_expression *made = LS_XNEW(state->arena, lab_expression);
    *made = node;
    state->terms++;
    return made;
}

static const lab_expression *combine(parser *state, lab_operation operation, ls_place place,
                                     const lab_expression *left, const lab_expression *right) {
    return right ? make(state, (lab_expression){operation, place, .left = left, .right = right})
                 : NULL;
}

static const lab_expression *parse_sum(parser *state);

// What stands in brackets, or after a sign.
static const lab_expression *parse_nested(parser *state,
                                          const lab_expression *(*parse)(parser *state)) {
    if (state->depth == LAB_EXPRESSION_DEPTH_LIMIT) {
        (void)LS_FAIL_AT(state->error, here(state),
                         "this expression is nested deeper than the limit of %d levels",
                         LAB_EXPRESSION_DEPTH_LIMIT);
        return NULL;
    }
    state->depth++;
    const lab_expression *inner = parse(state);
    state->depth--;
    return inner;
}

static const lab_expression *parse_number(parser *state) {
    const char *start = state->at;
    char *integer_end = NULL, *real_end = NULL;
    ls_place place = here(state);
    errno = 0;
    double real = strtod(start, &real_end);
    if (isinf(real) && errno == ERANGE)
        return fail(state, "a number up to about 1.8e308");
    bool hexadecimal = strncasecmp(start + (*start == '-'), "0x", 2) == 0;
    errno = 0;
    int64_t integer = strtoll(start, &integer_end, hexadecimal ? 16 : 10);
    bool is_integer = integer_end == real_end;
    ls_number number = is_integer ? ls_integer(integer) : ls_real(real);
    if (is_integer && errno == ERANGE) {
        errno = 0;
        number = ls_unsigned(strtoull(start, NULL, hexadecimal ? 16 : 10));
        if (errno == ERANGE || *start == '-')
            return fail(state, "an integer that fits in 64 bits");
    }
    state->at = real_end;
    return make(state, (lab_expression){LAB_LITERAL, place, number});
}

static const lab_expression *parse_call(parser *state, const char *name, ls_place place) {
    ls_suggestion suggestion = {.wanted = name};
    size_t f = 0;
    for (; f < LS_COUNT(functions) && strcmp(functions[f].name, name) != 0; f++)
        ls_suggestion_offer(&suggestion, functions[f].name);
    if (f == LS_COUNT(functions)) {
        (void)LS_FAIL_SUGGESTING(&suggestion, state->error, place, "there is no function '%s'",
                                 name);
        return NULL;
    }
    lab_operation operation = functions[f].operation;
    const lab_expression *result = parse_nested(state, parse_sum);
    if (result && functions[f].arguments == 1)
        result = make(state, (lab_expression){operation, place, .left = result});
    else if (result && peek(state) != ',')
        return fail(state, "a second argument");
    bool takes_more = functions[f].arguments == 2;
    for (; result && takes_more && accept(state, ',');
         takes_more = operation == LAB_MIN || operation == LAB_MAX)
        result = combine(state, operation, place, result, parse_nested(state, parse_sum));
    return !result || accept(state, ')') ? result : fail(state, "')'");
}

static const lab_expression *parse_name(parser *state) {
    ls_place place = here(state);
    const char *start = state->at++;
    while (isalnum((unsigned char)*state->at) || *state->at == '_')
        state->at++;
    const char *name = ls_xasprintf(state->arena, "%.*s", (int)(state->at - start), start);
    if (accept(state, '('))
        return parse_call(state, name, place);
    for (size_t i = 0; i < LS_COUNT(constants); i++)
        if (strcasecmp(constants[i].name, name) == 0)
            return make(state, (lab_expression){LAB_LITERAL, place, constants[i].number});
    return make(state, (lab_expression){LAB_VARIABLE, place, .name = name});
}

static const lab_expression *parse_factor(parser *state) {
    char first = peek(state);
    const char *digits = state->at + (first == '-'); // so that the least integer can be written
    ls_place place = here(state);
    if (isdigit((unsigned char)digits[*digits == '.']))
        return parse_number(state);
    if (isalpha((unsigned char)first) || first == '_' || first == '.')
        return parse_name(state);
    if (first != '(' && first != '-' && first != '+')
        return fail(state, "a number");
    state->at++;
    const lab_expression *inner = parse_nested(state, first == '(' ? parse_sum : parse_factor);
    if (inner && first == '(' && !accept(state, ')'))
        return fail(state, "')'");
    return inner && first == '-' ? make(state, (lab_expression){LAB_NEGATE, place, .left = inner})
                                 : inner;
}

static const lab_expression *parse_product(parser *state) {
    const lab_expression *left = parse_factor(state);
    while (left && peek(state) && strchr("*/%", *state->at)) {
        ls_place place = here(state);
        char sign = *state->at++;
        lab_operation operation = sign == '*'   ? LAB_MULTIPLY
                                  : sign == '/' ? LAB_DIVIDE
                                                : LAB_REMAINDER;
        left = combine(state, operation, place, left, parse_factor(state));
    }
    return left;
}

static const lab_expression *parse_sum(parser *state) {
    const lab_expression *left = parse_product(state);
    while (left && peek(state) && strchr("+-", *state->at)) {
        ls_place place = here(state);
        lab_operation operation = *state->at++ == '+' ? LAB_ADD : LAB_SUBTRACT;
        left = combine(state, operation, place, left, parse_product(state));
    }
    return left;
}

bool lab_value_parse(ls_arena *arena, const char *text, ls_place place, lab_value *value,
                     ls_error *error) {
    if (strnlen(text, LAB_EXPRESSION_LENGTH_LIMIT + 1) > LAB_EXPRESSION_LENGTH_LIMIT)
        return LS_FAIL_AT(error, place, "an expression is longer than the limit of %d characters",
                          LAB_EXPRESSION_LENGTH_LIMIT);
    parser state = {arena, text, text, place, .error = error};
    value->given = true;
    do {
        const lab_expression *item = parse_sum(&state);
        if (!item)
            return false;
        *LS_XAPPEND(arena, &value->items) = item;
    } while (accept(&state, ','));
    value->terms += state.terms;
    return !peek(&state) || fail(&state, "an operator");
}

lab_value lab_value_of(ls_arena *arena, ls_number number) {
    lab_value value = {.given = true};
    *LS_XAPPEND(arena, &value.items) =
        make(&(parser){.arena = arena}, (lab_expression){LAB_LITERAL, .number = number});
    return value;
}
