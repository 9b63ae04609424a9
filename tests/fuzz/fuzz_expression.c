// Parses and evaluates expressions. Simplifying one must not change its value.
#include "fuzz/fuzz.h"
#include "lab/expression/expression.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool are_the_same(ls_number one, ls_number other) {
    return one.is_integer == other.is_integer &&
           (one.is_integer ? one.integer == other.integer
                           : one.real == other.real || (isnan(one.real) && isnan(other.real)));
}

static void evaluate(ls_arena *arena, const lab_expression *node, const lab_scope *scope) {
    *scope->error = (ls_error){0};
    ls_number plain, simplified;
    bool has_value = lab_evaluate_expression(node, scope, &plain);
    fuzz_check(has_value, scope->error);
    const lab_expression *simple = lab_simplify(arena, node, scope);
    if (has_value && (!simple || !lab_evaluate_expression(simple, scope, &simplified) ||
                      !are_the_same(plain, simplified)))
        abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    const ls_number numbers[] = {ls_integer(INT64_MIN), ls_real(0.5), ls_integer(-1)};
    const lab_variable vector = {"v", numbers, 3}, least = {"n", numbers, 1, &vector},
                       index = {"i", numbers + 2, 1, &least, true};
    ls_error error = {0};
    const lab_scope scope = {&index, &error, true, 1.5, 90};
    ls_arena arena = {0};
    lab_value value = {0};
    const char *text = memcpy(ls_xalloc(&arena, size + 1, 1), bytes, size);
    bool parsed = lab_value_parse(&arena, text, (ls_place){"lab.yaml", 1, 1, text}, &value, &error);
    fuzz_check(parsed, &error);
    for (size_t i = 0; parsed && i < value.items.count; i++)
        evaluate(&arena, value.items.items[i], &scope);
    if (parsed)
        fuzz_check(lab_evaluate_integers(&value, &scope, (lab_expected){"size", 1, 16, -9, 9},
                                         (int64_t[16]){0}),
                   &error);
    ls_arena_finish(&arena);
    return 0;
}
