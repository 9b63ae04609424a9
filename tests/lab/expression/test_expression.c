#include "base/random.h"
#include "lab/expression/expression.h"
#include "support/support.h"

#include <math.h>
#include <string.h>

static bool evaluate(const char *text, ls_number *result) {
    const lab_variable n = {"n", &(ls_number){true, .integer = 1000}, 1};
    ls_arena arena = {0};
    lab_value value = {0};
    bool ok = lab_value_parse(&arena, text, (ls_place){"lab.yaml", 3, 10}, &value, &error) &&
              value.items.count == 1 && lab_evaluate(&value, &(lab_scope){&n, &error}, result);
    ls_arena_finish(&arena);
    return ok;
}

TEST(integers_are_exact_and_divide_as_in_c) {
    const struct {
        const char *text;
        int64_t value;
    } cases[] = {
        {"1 + 2 * 3", 7},
        {"(n + 255) / 256", 4},
        {"-7 / 2", -3},
        {"-7 % 3", -1},
        {"2 - -3", 5},
        {"8 - 2 - 1", 5},
        {"n-1", 999},
        {"ceil_div(n, 32)", 32},
        {"ceil_div(-7, 2)", -3},
        {"ceil_div(64, 32)", 2},
        {"ceil(log2(n))", 10},
        {"floor(-0.5)", -1},
        {"pow(3, 39)", 4052555153018976267},
        {"pow(-2, 63)", INT64_MIN},
        {"min(5, n, 3)", 3},
        {"9007199254740993", 9007199254740993},
        {"-9223372036854775808", INT64_MIN},
        {"0xFF", 255},
        {"010", 10},
        {"true", 1},
    };
    for (size_t i = 0; i < LS_COUNT(cases); i++) {
        ls_number got = {0};
        MUST(evaluate(cases[i].text, &got));
        assert_true(got.is_integer);
        assert_int_equal(got.integer, cases[i].value);
    }
}

TEST(anything_with_a_real_in_it_is_real) {
    const struct {
        const char *text;
        double value;
    } cases[] = {{"7 / 2.0", 3.5},   {"1e3", 1000},         {".5", 0.5},
                 {"cos(pi)", -1},    {"pow(2.0, -1)", 0.5}, {"log2(8)", 3},
                 {"max(1, 0.5)", 1}, {"5.5 % 2", 1.5},      {"-.inf", -HUGE_VAL}};
    for (size_t i = 0; i < LS_COUNT(cases); i++) {
        ls_number got = {0};
        MUST(evaluate(cases[i].text, &got));
        assert_true(!got.is_integer && got.real == cases[i].value);
    }
}

TEST(mistakes_are_named_at_their_column) {
    const struct {
        const char *text, *words;
        int offset;
    } cases[] = {
        {"n / (n - 1000)", "divides by zero", 2},
        {"pow(2, 63)", "overflows", 0},
        {"1 + m", "no parameter 'm'", 4},
        {"2 ^ 8", "expected an operator", 2},
        {"(1 + 2", "expected ')'", 6},
        {"sqr(2)", "no function 'sqr'", 0},
        {"min(1)", "second argument", 5},
        {"time", "only once", 0},
        {"pow(2, -1)", "fraction", 0},
        {"99999999999999999999", "64 bits", 0},
        {"ceil(1e30)", "64-bit", 0},
        {"3 *", "expected a number", 3},
    };
    for (size_t i = 0; i < LS_COUNT(cases); i++) {
        ls_number got;
        MUST_FAIL(evaluate(cases[i].text, &got), LS_ERROR_INPUT, cases[i].words);
        assert_int_equal(error.column, 10 + cases[i].offset);
    }
}

TEST(deep_or_long_text_is_refused) {
    char text[5000] = "";
    ls_number got;
    memset(text, '(', 1000);
    MUST_FAIL(evaluate(text, &got), LS_ERROR_INPUT, "limit of 64 levels");
    memset(text, '1', sizeof text - 1);
    MUST_FAIL(evaluate(text, &got), LS_ERROR_INPUT, "limit");
}

// Writes a random expression, and works out its value with C's own operators.
static int64_t invent(char *text, size_t size, uint64_t seed, int depth) {
    uint64_t bits = ls_random_bits(seed, 0);
    size_t used = strlen(text);
    if (depth == 0) {
        snprintf(text + used, size - used, "%d", (int)(bits % 41) - 20);
        return (int64_t)(bits % 41) - 20;
    }
    snprintf(text + used, size - used, "(");
    int64_t left = invent(text, size, bits + 1, depth - 1);
    char *sign = text + strlen(text);
    snprintf(sign, size - strlen(text), "?");
    int64_t right = invent(text, size, bits + 2, depth - 1);
    snprintf(text + strlen(text), size - strlen(text), ")");
    *sign = "+-*/%"[bits % (right ? 5 : 3)];
    return *sign == '+'   ? left + right
           : *sign == '-' ? left - right
           : *sign == '*' ? left * right
           : !right       ? 0
           : *sign == '/' ? left / right
                          : left % right;
}

TEST(random_expressions_agree_with_c) {
    for (uint64_t seed = 0; seed < 2000; seed++) {
        char text[256] = "";
        int64_t want = invent(text, sizeof text, seed, 3);
        ls_number got = {0};
        MUST(evaluate(text, &got));
        assert_int_equal(got.integer, want);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(integers_are_exact_and_divide_as_in_c),
        cmocka_unit_test(anything_with_a_real_in_it_is_real),
        cmocka_unit_test(mistakes_are_named_at_their_column),
        cmocka_unit_test(deep_or_long_text_is_refused),
        cmocka_unit_test(random_expressions_agree_with_c),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
