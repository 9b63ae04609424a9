// The verdict on an EXPECT.
#include "amber/plan/plan.h"
#include "backend/formats.h"
#include "backend/texels.h"
#include "base/srgb.h"
#include "base/text.h"

#include <math.h>

// Amber's own, without which its scripts would get other verdicts.
static const amber_tolerance for_floats = {1e-6, true}, for_pixels = {0.002, false};

// One serves every component.
static amber_tolerance tolerance_of(const amber_expectation *rule, size_t component,
                                    amber_tolerance usual) {
    component = rule->tolerance_count == 1 ? 0 : component;
    return component < rule->tolerance_count ? rule->tolerances[component] : usual;
}

static bool is_near(double value, double reference, amber_tolerance tolerance) {
    if (!isfinite(value) || !isfinite(reference))
        return value == reference || (isnan(value) && isnan(reference));
    return fabs(value - reference) <=
           tolerance.amount * (tolerance.is_percent ? fabs(reference) / 100 : 1);
}

static bool holds(const amber_expectation *rule, size_t component, amber_scalar scalar,
                  const void *got, const void *want) {
    double a = amber_load_real(scalar, got), b = amber_load_real(scalar, want);
    bool is_less = a<b, is_greater = a> b;
    bool is_equal = is_near(a, b, tolerance_of(rule, component, for_floats));
    if (scalar.kind != AMBER_FLOAT) { // doubles cannot tell large neighbours apart
        uint64_t flip = scalar.kind == AMBER_SIGNED ? UINT64_C(1) << 63 : 0;
        uint64_t x = (uint64_t)amber_load(scalar, got).integer ^ flip,
                 y = (uint64_t)amber_load(scalar, want).integer ^ flip;
        is_less = x < y;
        is_greater = x > y;
        amber_tolerance tolerance = tolerance_of(rule, component, (amber_tolerance){0});
        is_equal = (double)(is_less ? y - x : x - y) <=
                   tolerance.amount * (tolerance.is_percent ? fabs(b) / 100 : 1);
    }
    switch (rule->comparison) {
    case AMBER_EQ: return is_equal;
    case AMBER_NE: return !is_equal;
    case AMBER_LT: return is_less;
    case AMBER_GT: return is_greater;
    case AMBER_LE: return !is_greater && !isunordered(a, b);
    default: return !is_less && !isunordered(a, b);
    }
}

static results_expectation verdict(bool passed, const char *message) {
    return (results_expectation){passed ? RESULTS_PASSED : RESULTS_FAILED, message};
}

static results_expectation judge_values(const runner_check *check, ls_arena *arena) {
    static const char *const words[] = {"",         "other than ", "less than ",
                                        "at most ", "more than ",  "at least "};
    const amber_expectation *rule = check->rule;
    const amber_type *type = &rule->buffer->type;
    size_t wrong = 0, count = rule->values.count;
    char told[512] = "";
    for (size_t i = 0; i < count; i++) {
        amber_scalar scalar = amber_scalar_at(type, rule->first_scalar + i);
        size_t byte = rule->offset + scalar.offset;
        const char *got = (const char *)check->got.bytes + scalar.offset;
        scalar.offset = 0;
        bool is_right = holds(rule, (rule->first_scalar + i) % type->scalars.count, scalar, got,
                              &rule->values.items[i]);
        if (is_right ? count == 1 : ++wrong <= 4)
            ls_text_append(told, sizeof told, "%sbyte %zu has %s, expected %s%s",
                           told[0] ? "; " : "", byte, amber_digits(scalar, got).text,
                           words[rule->comparison],
                           amber_digits(scalar, &rule->values.items[i]).text);
    }
    return verdict(!wrong, count == 1 ? ls_xasprintf(arena, "%s: %s", check->subject, told)
                           : wrong    ? ls_xasprintf(arena, "%s: %zu of %zu values differ: %s",
                                                     check->subject, wrong, count, told)
                                      : ls_xasprintf(arena, "%s: all %zu values are as expected",
                                                     check->subject, count));
}

// From 0 to 255, in linear light.
static void load_color(const amber_type *type, const void *texel, double color[4]) {
    ls_texel_load(type->format, texel, color);
    for (size_t c = 0; ls_formats[type->format].scalar == LS_SCALAR_F32 && c < 4; c++) {
        if (ls_formats[type->format].is_srgb && c < 3)
            color[c] = ls_srgb_decode(color[c]);
        color[c] *= 255;
    }
}

static results_expectation judge_pixels(const runner_check *check, ls_arena *arena) {
    const amber_expectation *rule = check->rule;
    const amber_buffer *buffer = rule->buffer;
    size_t channels = LS_MIN(rule->comparison == AMBER_EQ_RGBA ? 4U : 3U,
                             ls_formats[buffer->type.format].channels);
    size_t wrong = 0, count = (size_t)rule->area.width * rule->area.height;
    char got[160] = "", want[40] = "";
    for (size_t i = 0; i < count; i++) {
        size_t x = (size_t)rule->area.x + i % rule->area.width, row = i / rule->area.width;
        double color[4];
        load_color(&buffer->type,
                   (const char *)check->got.bytes +
                       (row * buffer->width + x) * amber_stride(&buffer->type),
                   color);
        bool is_right = true;
        for (size_t c = 0; c < channels; c++)
            is_right &=
                is_near(rule->color[c] / 255.0, color[c] / 255, tolerance_of(rule, c, for_pixels));
        if (is_right || wrong++)
            continue;
        ls_text_append(got, sizeof got, "(%zu, %zu) is", x, (size_t)rule->area.y + row);
        for (size_t c = 0; c < channels; c++)
            ls_text_append(got, sizeof got, " %.4g", color[c]);
    }
    for (size_t c = 0; c < channels; c++)
        ls_text_append(want, sizeof want, " %u", rule->color[c]);
    return verdict(
        !wrong, wrong
                    ? ls_xasprintf(arena, "%s: %zu of %zu pixels differ: %s, expected%s",
                                   check->subject, wrong, count, got, want)
                    : ls_xasprintf(arena, "%s: all %zu pixels are%s", check->subject, count, want));
}

static results_expectation judge_bytes(const runner_check *check, ls_arena *arena) {
    const uint8_t *a = check->got.bytes, *b = check->want.bytes;
    const char *other = ((const amber_expectation *)check->rule)->other->named.name;
    size_t wrong = 0, first = 0;
    for (size_t i = 0; i < check->got.count; i++)
        if (a[i] != b[i] && !wrong++)
            first = i;
    return verdict(!wrong, wrong ? ls_xasprintf(arena,
                                                "%s and %s differ in %zu of %zu bytes: byte "
                                                "%zu is %d and %d",
                                                check->subject, other, wrong, check->got.count,
                                                first, a[first], b[first])
                                 : ls_xasprintf(arena, "%s equals %s", check->subject, other));
}

// What follows the elements is a stencil, a byte for each.
static double root_mean_square(const amber_buffer *buffer, const void *a, const void *b,
                               size_t size) {
    size_t values = buffer->count * buffer->type.scalars.count;
    size_t count =
        values + (size > buffer->count * amber_stride(&buffer->type) ? buffer->count : 0);
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        amber_scalar scalar = i < values
                                  ? amber_scalar_at(&buffer->type, i)
                                  : (amber_scalar){AMBER_UNSIGNED, 1, (uint32_t)(size - count + i)};
        double x = amber_load_real(scalar, a), y = amber_load_real(scalar, b);
        sum += is_near(x, y, (amber_tolerance){0}) ? 0 : (x - y) * (x - y);
    }
    return sqrt(sum / (double)count);
}

// How far one histogram must be shifted to become the other, in the worst channel: 0 to 1.
static double earth_movers_distance(size_t count, const uint8_t *a, const uint8_t *b) {
    double worst = 0;
    for (size_t c = 0; c < 4; c++) {
        double surplus[256] = {0}, carried = 0, work = 0;
        for (size_t i = 0; i < count; i++) {
            surplus[a[4 * i + c]]++;
            surplus[b[4 * i + c]]--;
        }
        for (size_t bin = 0; bin < 256; bin++)
            work += fabs(carried += surplus[bin]);
        worst = fmax(worst, work / 256 / (double)LS_MAX(count, 1));
    }
    return worst;
}

static results_expectation judge_distance(const runner_check *check, ls_arena *arena) {
    const amber_expectation *rule = check->rule;
    bool is_rmse = rule->comparison == AMBER_RMSE_BUFFER;
    double allowed = rule->tolerances->amount,
           distance = is_rmse ? root_mean_square(rule->buffer, check->got.bytes, check->want.bytes,
                                                 check->got.count)
                              : earth_movers_distance(rule->buffer->count, check->got.bytes,
                                                      check->want.bytes);
    return verdict(distance <= allowed,
                   ls_xasprintf(arena, "%s and %s: the %s is %g, expected at most %g",
                                check->subject, rule->other->named.name,
                                is_rmse ? "root mean square error" : "earth mover's distance",
                                distance, allowed));
}

static const char *aim_at_pair(const amber_expectation *rule, runner_check *check) {
    const amber_buffer *buffer = rule->buffer;
    check->judge = rule->comparison == AMBER_EQ_BUFFER ? judge_bytes : judge_distance;
    check->got.count = amber_first_level_bytes(buffer);
    check->want = check->got;
    if (!buffer->count)
        return "is empty";
    if (!amber_same_type(&buffer->type, &rule->other->type) ||
        buffer->count != rule->other->count ||
        (buffer->width && rule->other->width &&
         (buffer->width != rule->other->width || buffer->height != rule->other->height)))
        return "differs from the other buffer in its type or its size";
    return rule->comparison == AMBER_EMD_BUFFER &&
                   (buffer->type.scalars.count != 4 || amber_stride(&buffer->type) != 4)
               ? "has no histogram, which takes four 8-bit channels"
               : NULL;
}

static const char *aim(const amber_expectation *rule, runner_check *check) {
    const amber_buffer *buffer = rule->buffer;
    size_t stride = amber_stride(&buffer->type);
    ls_rect area = rule->area;
    if (buffer->samples > 1 || (rule->other && rule->other->samples > 1))
        return "or what it is compared with is multisampled, and must be resolved first";
    if (rule->other)
        return aim_at_pair(rule, check);
    if (rule->values.count) {
        check->judge = judge_values;
        check->got.first = rule->offset;
        check->got.count =
            ls_ceil_div(rule->first_scalar + rule->values.count, buffer->type.scalars.count) *
            stride;
        return check->got.first + check->got.count > buffer->count * stride
                   ? "ends before these values do"
                   : NULL;
    }
    check->judge = judge_pixels;
    check->got.first = (size_t)area.y * buffer->width * stride;
    check->got.count = (size_t)area.height * buffer->width * stride;
    return (uint32_t)area.x + area.width > buffer->width ||
                   (uint32_t)area.y + area.height > buffer->height
               ? "is no image, or too small a one for these pixels"
               : NULL;
}

bool amber_make_check(const amber_expectation *expectation, ls_place place, runner_check *check,
                      ls_error *error) {
    *check = (runner_check){expectation->buffer->named.name, .got = {RUNNER_DATA_RANGE},
                            .rule = expectation};
    const char *problem = aim(expectation, check);
    return !problem || LS_FAIL_AT(error, place, "'%s' %s", check->subject, problem);
}
