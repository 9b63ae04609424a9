// Evaluating expressions. Integers stay exact 64-bit integers until they meet a real.
#include "lab/expression/expression.h"

#include "base/text.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

const lab_variable *lab_find_variable(const lab_scope *scope, const char *name) {
    const lab_variable *variable = scope->innermost;
    while (variable && strcmp(variable->name, name) != 0)
        variable = variable->outer;
    return variable;
}

static void note_read(const lab_variable *variable) {
    if (variable && variable->was_read)
        *variable->was_read = true;
}

static bool look_up(const lab_expression *node, const lab_scope *scope, ls_number *result) {
    const lab_variable *variable = lab_find_variable(scope, node->name);
    if (variable) {
        note_read(variable);
        *result = variable->numbers[0];
        return variable->count == 1 ||
               LS_FAIL_AT(scope->error, node->place,
                          "'%s' is a vector, and arithmetic takes single numbers", node->name);
    }
    bool is_time = strcmp(node->name, "time") == 0;
    if (is_time || strcmp(node->name, "frame") == 0) {
        *result = is_time ? ls_real(scope->time) : ls_integer(scope->frame);
        return scope->has_clock ||
               LS_FAIL_AT(scope->error, node->place,
                          "this is worked out only once, so it cannot use '%s'", node->name);
    }
    ls_suggestion suggestion = {.wanted = node->name};
    for (variable = scope->innermost; variable; variable = variable->outer)
        ls_suggestion_offer(&suggestion, variable->name);
    if (scope->has_clock) {
        ls_suggestion_offer(&suggestion, "time");
        ls_suggestion_offer(&suggestion, "frame");
    }
    return LS_FAIL_SUGGESTING(&suggestion, scope->error, node->place,
                              "there is no parameter '%s' here", node->name);
}

static bool power_overflows(int64_t base, int64_t exponent, int64_t *result) {
    for (*result = 1; exponent > 0; exponent /= 2)
        if ((exponent % 2 && __builtin_mul_overflow(*result, base, result)) ||
            (exponent > 1 && __builtin_mul_overflow(base, base, &base)))
            return true;
    return false;
}

// Returns what went wrong, or NULL.
static const char *apply_to_integers(lab_operation operation, int64_t a, int64_t b,
                                     int64_t *result) {
    static const char overflow[] = "this overflows a 64-bit integer";
    bool divides =
        operation == LAB_DIVIDE || operation == LAB_REMAINDER || operation == LAB_CEIL_DIV;
    if (divides && (b == 0 || (a == INT64_MIN && b == -1)))
        return b == 0 ? "this divides by zero" : overflow;
    switch (operation) {
    case LAB_NEGATE: return __builtin_sub_overflow((int64_t)0, a, result) ? overflow : NULL;
    case LAB_ADD: return __builtin_add_overflow(a, b, result) ? overflow : NULL;
    case LAB_SUBTRACT: return __builtin_sub_overflow(a, b, result) ? overflow : NULL;
    case LAB_MULTIPLY: return __builtin_mul_overflow(a, b, result) ? overflow : NULL;
    case LAB_POW:
        if (b < 0)
            return "a negative power of an integer is a fraction; write the base as a real, as in "
                   "2.0";
        return power_overflows(a, b, result) ? overflow : NULL;
    case LAB_DIVIDE: *result = a / b; break;
    case LAB_REMAINDER: *result = a % b; break;
    case LAB_CEIL_DIV: *result = a / b + (a % b != 0 && (a < 0) == (b < 0)); break;
    case LAB_MIN: *result = LS_MIN(a, b); break;
    case LAB_MAX: *result = LS_MAX(a, b); break;
    default: *result = a; break; // ceil and floor
    }
    return NULL;
}

static double apply_to_reals(lab_operation operation, double a, double b) {
    switch (operation) {
    case LAB_NEGATE: return -a;
    case LAB_ADD: return a + b;
    case LAB_SUBTRACT: return a - b;
    case LAB_MULTIPLY: return a * b;
    case LAB_DIVIDE: return a / b;
    case LAB_REMAINDER: return fmod(a, b);
    case LAB_MIN: return fmin(a, b);
    case LAB_MAX: return fmax(a, b);
    case LAB_POW: return pow(a, b);
    case LAB_CEIL_DIV: return ceil(a / b);
    case LAB_LOG2: return log2(a);
    case LAB_CEIL: return ceil(a);
    case LAB_FLOOR: return floor(a);
    case LAB_SIN: return sin(a);
    default: return cos(a);
    }
}

bool lab_evaluate_expression(const lab_expression *node, const lab_scope *scope,
                             ls_number *result) {
    lab_operation operation = node->operation;
    *result = node->number;
    if (operation == LAB_LITERAL)
        return true;
    if (operation == LAB_VARIABLE)
        return look_up(node, scope, result);
    ls_number a, b = ls_integer(0);
    if (!lab_evaluate_expression(node->left, scope, &a) ||
        (node->right && !lab_evaluate_expression(node->right, scope, &b)))
        return false;

    int64_t integer = 0;
    const char *problem = NULL;
    bool always_real = operation == LAB_LOG2 || operation == LAB_SIN || operation == LAB_COS;
    if ((a.is_huge || b.is_huge) && (a.is_huge || a.is_integer) && (b.is_huge || b.is_integer)) {
        problem = "arithmetic on integers ends at 2^63 - 1";
    } else if (a.is_integer && b.is_integer && !always_real) {
        problem = apply_to_integers(operation, a.integer, b.integer, &integer);
    } else {
        double x = ls_number_real(a), y = ls_number_real(b);
        *result = ls_real(apply_to_reals(operation, x, y));
        // An infinity that comes of another, or of a zero as in 1.0 / 0, is exact.
        if (isinf(result->real) && isfinite(x) && isfinite(y) && x != 0 && y != 0)
            return LS_FAIL_AT(scope->error, node->place, "this overflows a 64-bit float");
        if (operation != LAB_CEIL && operation != LAB_FLOOR && operation != LAB_CEIL_DIV)
            return true;
        problem =
            ls_number_whole(*result, &integer) ? NULL : "this does not round to a 64-bit integer";
    }
    *result = ls_integer(integer);
    return !problem || LS_FAIL_AT(scope->error, node->place, "%s", problem);
}

static bool is_fixed(const lab_expression *node, const lab_scope *scope) {
    if (!node)
        return true;
    if (node->operation != LAB_VARIABLE)
        return is_fixed(node->left, scope) && is_fixed(node->right, scope);
    const lab_variable *variable = lab_find_variable(scope, node->name);
    return variable && !variable->is_index;
}

bool lab_value_is_fixed(const lab_value *value, const lab_scope *scope) {
    for (size_t i = 0; i < value->items.count; i++)
        if (!is_fixed(value->items.items[i], scope))
            return false;
    return true;
}

const lab_expression *lab_simplify(ls_arena *arena, const lab_expression *node,
                                   const lab_scope *scope) {
    lab_expression *copy = LS_XNEW(arena, lab_expression);
    *copy = (lab_expression){LAB_LITERAL, node->place};
    if (is_fixed(node, scope))
        return lab_evaluate_expression(node, scope, &copy->number) ? copy : NULL;
    copy->operation = node->operation;
    copy->name = node->name ? ls_xstrdup(arena, node->name) : NULL;
    copy->left = node->left ? lab_simplify(arena, node->left, scope) : NULL;
    copy->right = node->right && copy->left ? lab_simplify(arena, node->right, scope) : NULL;
    return !node->left == !copy->left && !node->right == !copy->right ? copy : NULL;
}

static const lab_variable *whole_variable(const lab_expression *node, const lab_scope *scope) {
    return node->operation == LAB_VARIABLE ? lab_find_variable(scope, node->name) : NULL;
}

size_t lab_value_length(const lab_value *value, const lab_scope *scope) {
    size_t length = 0;
    for (size_t i = 0; i < value->items.count; i++) {
        const lab_variable *variable = whole_variable(value->items.items[i], scope);
        length += variable ? variable->count : 1;
    }
    return length;
}

bool lab_evaluate(const lab_value *value, const lab_scope *scope, ls_number *numbers) {
    for (size_t i = 0; i < value->items.count; i++) {
        const lab_variable *variable = whole_variable(value->items.items[i], scope);
        note_read(variable);
        for (size_t k = 0; variable && k < variable->count; k++)
            *numbers++ = variable->numbers[k];
        if (!variable && !lab_evaluate_expression(value->items.items[i], scope, numbers++))
            return false;
    }
    return true;
}

enum { MOST_EXPECTED = 16 };

static bool evaluate_few(const lab_value *value, const lab_scope *scope, lab_expected expected,
                         ls_number numbers[MOST_EXPECTED], size_t *length) {
    *length = lab_value_length(value, scope);
    // Evaluated first where it fits, since a misspelt vector is the likelier cause of a bad length.
    if (*length <= MOST_EXPECTED && !lab_evaluate(value, scope, numbers))
        return false;
    if (!value->given ||
        (*length >= expected.fewest && *length <= LS_MIN(expected.most, MOST_EXPECTED)))
        return true;
    if (expected.fewest == expected.most)
        return LS_FAIL_AT(scope->error, value->place, "'%s' takes %zu number%s, not %zu",
                          expected.key, expected.most, expected.most == 1 ? "" : "s", *length);
    return LS_FAIL_AT(scope->error, value->place, "'%s' takes %zu to %zu numbers, not %zu",
                      expected.key, expected.fewest, expected.most, *length);
}

bool lab_evaluate_reals(const lab_value *value, const lab_scope *scope, lab_expected expected,
                        double *reals) {
    ls_number numbers[MOST_EXPECTED] = {0};
    size_t length = 0;
    if (!evaluate_few(value, scope, expected, numbers, &length))
        return false;
    for (size_t i = 0; i < length; i++) {
        reals[i] = ls_number_real(numbers[i]);
        if (!isfinite(reals[i]))
            return LS_FAIL_AT(scope->error, value->place, "'%s' takes finite numbers, not %s",
                              expected.key, ls_number_format(LS_F64, numbers[i]).text);
    }
    return true;
}

bool lab_evaluate_floats(const lab_value *value, const lab_scope *scope, lab_expected expected,
                         double *reals) {
    if (!lab_evaluate_reals(value, scope, expected, reals))
        return false;
    for (size_t i = 0, length = lab_value_length(value, scope); i < length; i++)
        if (!ls_number_fits(LS_F32, ls_real(reals[i])))
            return LS_FAIL_AT(scope->error, value->place, "'%s' is f32, which cannot hold %s",
                              expected.key, ls_number_format(LS_F64, ls_real(reals[i])).text);
    return true;
}

bool lab_evaluate_integers(const lab_value *value, const lab_scope *scope, lab_expected expected,
                           int64_t *integers) {
    ls_number numbers[MOST_EXPECTED] = {0};
    size_t length = 0;
    if (!evaluate_few(value, scope, expected, numbers, &length))
        return false;
    for (size_t i = 0; i < length; i++)
        if (!ls_number_whole(numbers[i], &integers[i]) || integers[i] < expected.least ||
            integers[i] > expected.greatest)
            return LS_FAIL_AT(scope->error, value->place,
                              "'%s' takes an integer from %" PRId64 " to %" PRId64 ", not %s",
                              expected.key, expected.least, expected.greatest,
                              ls_number_format(LS_F64, numbers[i]).text);
    return true;
}
