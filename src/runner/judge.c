#include "runner/judge.h"

#include "base/text.h"
#include "media/image/image.h"

#include <float.h>
#include <math.h>

enum { SHOWN_DIFFERENCES = 4, SHOWN_VALUES = 4 };

static const char *const relation_words[RUNNER_RELATION_COUNT] = {"", "at least ", "at most "};

static ls_number number_at(const runner_data *data, size_t index) {
    return data->kind == RUNNER_DATA_NUMBERS
               ? data->numbers[index]
               : runner_load(&data->accessor, data->bytes, data->first + index);
}

ls_number runner_round_to_type(ls_type type, ls_number number) {
    double real = ls_number_real(number), nearest = round(real);
    int64_t whole = 0;
    if (!ls_types[type].is_integer)
        return ls_real(ls_number_fits(type, number) ? ls_round_real(type, real) : real);
    bool is_nearly_whole = fabs(real - nearest) <= 4 * DBL_EPSILON * fabs(real); // as 0.1 * 30 is
    return !number.is_integer && is_nearly_whole && ls_number_whole(ls_real(nearest), &whole)
               ? ls_integer(whole)
               : number;
}

static ls_number expected_at(const runner_check *check, ls_format format, size_t index) {
    ls_number want = number_at(&check->want, index % check->want.count);
    double real = ls_number_real(want);
    if (check->got.kind == RUNNER_DATA_NUMBERS) // a counter has no type
        return want;
    if (format && media_format_holds(format, real)) // clamping would hide a mistake
        want = ls_real(media_round_to_format(format, real));
    return runner_round_to_type(check->got.accessor.type, want);
}

static bool holds(const runner_check *check, ls_number got, ls_number want) {
    double a = ls_number_real(got), b = ls_number_real(want);
    double excess = isinf(a) && a == b ? 0 : ls_number_difference(got, want);
    if (isnan(a) || isnan(b))
        return check->relation == RUNNER_EQUALS && isnan(a) && isnan(b);
    double allowed = isinf(b) ? 0 : check->absolute + check->relative * fabs(b);
    return (check->relation == RUNNER_AT_LEAST || excess <= allowed) &&
           (check->relation == RUNNER_AT_MOST || -excess <= allowed);
}

static ls_digits digits_of(const runner_check *check, ls_format format, ls_number number) {
    bool has_type =
        check->got.kind != RUNNER_DATA_NUMBERS && ls_number_fits(check->got.accessor.type, number);
    ls_digits digits = ls_number_format(has_type ? check->got.accessor.type : LS_F64, number);
    if (format && !number.is_integer && format <= LS_FORMAT_RGBA8_SRGB) // enough for 8 bits
        snprintf(digits.text, sizeof digits.text, "%.3f", number.real);
    return digits;
}

static void append_position(char *text, size_t size, const runner_check *check, ls_format format,
                            size_t index) {
    static const char *const channels[] = {"red", "green", "blue", "alpha"};
    const runner_accessor *accessor = &check->got.accessor;
    size_t scalar = check->got.first + index;
    if (format) {
        size_t pixel = scalar / accessor->shape[2];
        ls_text_append(text, size, "(%zu, %zu) %s", pixel % accessor->shape[1],
                       pixel / accessor->shape[1], channels[scalar % accessor->shape[2]]);
        return;
    }
    size_t block = accessor->count;
    for (size_t axis = 0; axis < accessor->rank; axis++) {
        block /= accessor->shape[axis];
        ls_text_append(text, size, "[%zu]", scalar / block % accessor->shape[axis]);
    }
}

static void append_values(char *text, size_t size, const runner_check *check, ls_format format,
                          bool expected) {
    size_t count = check->got.count;
    ls_text_append(text, size, "%s", count > 1 ? "[" : "");
    for (size_t i = 0; i < count; i++)
        ls_text_append(
            text, size, "%s%s", i ? ", " : "",
            digits_of(check, format,
                      expected ? expected_at(check, format, i) : number_at(&check->got, i))
                .text);
    ls_text_append(text, size, "%s", count > 1 ? "]" : "");
}

static bool have_same_shape(const runner_check *check, ls_format format) {
    const runner_accessor *got = &check->got.accessor, *want = &check->want.accessor;
    bool both_pictures =
        check->want.kind != RUNNER_DATA_NUMBERS && got->rank > 1 && want->rank > 1 && format;
    if (both_pictures)
        return got->shape[0] == want->shape[0] && got->count == want->count;
    return check->want.count == check->got.count ||
           (check->want.kind == RUNNER_DATA_NUMBERS &&
            (check->want.count == 1 || check->want.count == check->period));
}

results_expectation runner_judge(const runner_check *check, ls_format format, ls_arena *arena) {
    size_t count = check->got.count, wrong = 0;
    if (!have_same_shape(check, format))
        return (results_expectation){
            RESULTS_FAILED,
            ls_xasprintf(
                arena, "%s has %zu value(s), and the %zu expected are of another length or shape%s",
                check->subject, count, check->want.count,
                check->want.count == 3 && check->period == 4 && format ? "; a pixel has alpha too"
                                                                       : "")};
    char examples[768] = "", text[1024] = "";
    bool met_nan = false;
    for (size_t i = 0; i < count; i++) {
        ls_number got = number_at(&check->got, i), want = expected_at(check, format, i);
        met_nan |= isnan(ls_number_real(got)) && !isnan(ls_number_real(want));
        if (holds(check, got, want) || ++wrong > SHOWN_DIFFERENCES)
            continue;
        ls_text_append(examples, sizeof examples, "%s", wrong > 1 ? "; " : "");
        append_position(examples, sizeof examples, check, format, i);
        ls_text_append(examples, sizeof examples, " is %s, expected %s%s",
                       digits_of(check, format, got).text, relation_words[check->relation],
                       digits_of(check, format, want).text);
    }
    if (count && count <= SHOWN_VALUES && (!wrong || count == 1 || format)) {
        ls_text_append(text, sizeof text, " is ");
        append_values(text, sizeof text, check, format, false);
        ls_text_append(text, sizeof text, ", expected %s", relation_words[check->relation]);
        append_values(text, sizeof text, check, format, true);
    } else if (wrong) {
        ls_text_append(text, sizeof text, ": %zu of %zu values differ: %s%s", wrong, count,
                       examples, wrong > SHOWN_DIFFERENCES ? "; ..." : "");
    } else {
        ls_text_append(text, sizeof text, ": all %zu values are as expected", count);
    }
    if (check->absolute > 0)
        ls_text_append(text, sizeof text, " (within %g)", check->absolute);
    if (check->relative > 0)
        ls_text_append(text, sizeof text, " (within %g, relative)", check->relative);
    return (results_expectation){wrong ? RESULTS_FAILED : RESULTS_PASSED,
                                 ls_xasprintf(arena, "%s%s", check->subject, text),
                                 .met_nan = met_nan};
}
