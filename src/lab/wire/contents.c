// What buffers hold at the start: values, fills, series, seeded random numbers and files.
#include "base/half.h"
#include "base/random.h"
#include "lab/wire/internal.h"

#include <inttypes.h>
#include <math.h>

static size_t span_length(wire_span span) {
    return span.accessor->count / span.step;
}

static bool store(wired_lab *wired, wire_span span, size_t index, ls_number number,
                  ls_place place) {
    const runner_accessor *accessor = span.accessor;
    return ls_number_store(accessor->type, number,
                           span.bytes +
                               runner_offset_of(accessor, span.first + index * span.step)) ||
           LS_FAIL_AT(wired->error, place, "'%s' is %s, which cannot hold %s (element %zu)",
                      span.name, ls_types[accessor->type].name,
                      ls_number_format(LS_F64, number).text, index);
}

static bool fail_length(wired_lab *wired, wire_span span, ls_place place, size_t given) {
    return LS_FAIL_AT(wired->error, place, "'%s' holds %zu number(s), and %zu are given here",
                      span.name, span_length(span), given);
}

bool wire_fill_from_array(wired_lab *wired, const media_array *array, const char *path,
                          wire_span span) {
    runner_accessor from = runner_array_accessor(array);
    if (array->count != span_length(span))
        return fail_length(wired, span, (ls_place){.file = path}, array->count);
    for (size_t i = 0; i < array->count; i++)
        if (!store(wired, span, i, runner_load(&from, array->data, i), (ls_place){.file = path}))
            return false;
    return true;
}

// Fails past 64 bits.
static bool add_exactly(ls_number start, int64_t distance, ls_number *sum) {
    int64_t small = 0;
    uint64_t large = 0;
    if (ls_number_whole(start, &small) && !__builtin_add_overflow(small, distance, &small)) {
        *sum = ls_integer(small);
        return true;
    }
    bool fits =
        ls_number_unsigned(start, &large) && !__builtin_add_overflow(large, distance, &large);
    *sum = ls_unsigned(large);
    return fits;
}

static bool fill_series(wired_lab *wired, const ls_number pair[2], wire_span span, ls_place place) {
    int64_t stride = 0;
    bool exact =
        (ls_types[span.accessor->type].is_integer || (pair[0].is_integer && pair[1].is_integer)) &&
        (ls_number_fits(LS_I64, pair[0]) || ls_number_fits(LS_U64, pair[0])) &&
        ls_number_whole(pair[1], &stride);
    double first = ls_number_real(pair[0]), step = ls_number_real(pair[1]);
    for (size_t i = 0, length = span_length(span); i < length; i++) {
        int64_t distance = 0;
        ls_number number = i ? ls_real(first + (double)i * step) : pair[0];
        if (exact ? __builtin_mul_overflow((int64_t)i, stride, &distance) ||
                        !add_exactly(pair[0], distance, &number)
                  : isinf(ls_number_real(number)) && isfinite(first) && isfinite(step))
            return LS_FAIL_AT(wired->error, place, "this series overflows 64 bits at element %zu",
                              i);
        if (!store(wired, span, i, number, place))
            return false;
    }
    return true;
}

// The value of a float type that comes just below `value`, which is one.
static double real_below(ls_type type, double value) {
    if (type != LS_F16)
        return type == LS_F64 ? nextafter(value, -HUGE_VAL)
                              : (double)nextafterf((float)value, -HUGE_VALF);
    return value > 0 ? ls_half_value((uint16_t)(ls_half_bits(value) - 1))
                     : -ls_half_value((uint16_t)(ls_half_bits(fabs(value)) + 1));
}

// From `low` up to but not including `high`, even after rounding to the type.
static ls_number random_real(ls_type type, double low, double high, double unit) {
    double value = ls_round_real(type, low + (high - low) * unit), end = ls_round_real(type, high);
    return ls_real(value < end ? value : fmax(real_below(type, end), ls_round_real(type, low)));
}

static bool fill_random(wired_lab *wired, const ls_number pair[2], wire_span span, ls_place place) {
    const ls_type_info *type = &ls_types[span.accessor->type];
    double low = ls_number_real(pair[0]), high = ls_number_real(pair[1]);
    bool fits = ls_number_fits(span.accessor->type, pair[0]) &&
                ls_number_fits(span.accessor->type, pair[1]);
    if (!fits && type->is_integer)
        return LS_FAIL_AT(wired->error, place,
                          "'%s' is %s, so its range needs integers from %" PRId64 " to %" PRIu64,
                          span.name, type->name, type->least, type->greatest);
    if (!fits)
        return LS_FAIL_AT(wired->error, place, "'%s' is %s, which cannot hold all of this range",
                          span.name, type->name);
    if (ls_number_difference(pair[0], pair[1]) > 0 || !isfinite(high - low))
        return LS_FAIL_AT(wired->error, place, "'random' is [low, high], finite and in that order");

    uint64_t stream = ls_random_stream(wired->request->seed, span.name);
    uint64_t least = 0, greatest = 0; // in two's complement
    ls_number_unsigned(pair[0], &least);
    ls_number_unsigned(pair[1], &greatest);
    uint64_t choices = greatest - least + 1; // 0 for all 2^64
    for (size_t i = 0, length = span_length(span); i < length; i++) {
        size_t scalar = span.first + i * span.step;
        uint64_t bits = ls_random_bits(stream, scalar);
        bits = least + (choices ? bits % choices : bits);
        ls_number number =
            type->is_integer
                ? (type->least < 0 ? ls_integer((int64_t)bits) : ls_unsigned(bits))
                : random_real(span.accessor->type, low, high, ls_random_unit(stream, scalar));
        if (!store(wired, span, i, number, place))
            return false;
    }
    return true;
}

bool wire_load_numbers(const wired_lab *wired, lab_name path, ls_type type, media_array *array) {
    const lab_request *request = wired->request;
    return wire_found(wired, path,
                      media_numbers_load(request->files, path.text, type, array, request->warnings,
                                         wired->error));
}

static bool fill_from_file(wired_lab *wired, lab_name path, wire_span span) {
    media_array array = {0};
    bool ok = wire_load_numbers(wired, path, span.accessor->type, &array) &&
              wire_fill_from_array(wired, &array, path.text, span);
    media_array_finish(&array);
    return ok;
}

bool wire_fill(wired_lab *wired, const lab_contents *contents, wire_span span) {
    if (contents->kind == LAB_ZEROS)
        return true;
    if (contents->kind == LAB_FILE)
        return fill_from_file(wired, contents->path, span);
    const lab_value *value = &contents->value;
    size_t count = lab_value_length(value, &wired->params), length = span_length(span);
    if (contents->kind == LAB_VALUES && count != length)
        return fail_length(wired, span, value->place, count);
    if (contents->kind == LAB_FILL && count != 1 && count != span.accessor->components / span.step)
        return LS_FAIL_AT(wired->error, value->place,
                          "'fill' takes one number, or one for each component of a field");
    if (contents->kind == LAB_SERIES && count != 2)
        return LS_FAIL_AT(wired->error, value->place, "'series' is [first, step]");
    if (contents->kind == LAB_RANDOM && count != 2)
        return LS_FAIL_AT(wired->error, value->place, "'random' is [low, high]");

    ls_number *numbers = wire_alloc(wired, count * sizeof *numbers);
    if (!numbers || !lab_evaluate(value, &wired->params, numbers))
        return false;
    if (contents->kind == LAB_SERIES || contents->kind == LAB_RANDOM)
        return (contents->kind == LAB_SERIES ? fill_series : fill_random)(wired, numbers, span,
                                                                          value->place);
    for (size_t i = 0, k = 0; i < length; i++, k = k + 1 < count ? k + 1 : 0)
        if (!store(wired, span, i, numbers[k], value->place))
            return false;
    return true;
}
