// Turns each expectation into checks that say where both sides' numbers are.
#include "backend/formats.h"
#include "backend/probe.h"
#include "lab/plan/internal.h"
#include "runner/judge.h"

#include <math.h>

static runner_data data_of(runner_data_kind kind, runner_id resource, const void *bytes,
                           runner_accessor accessor) {
    return (runner_data){kind, NULL, bytes, resource, accessor, .count = accessor.count};
}

static runner_data data_of_image(const lab_planner *planner, lab_name name) {
    runner_id id = planner->image_now[wired_image_named(planner->wired, name.text)->id];
    const ls_image_desc *desc = wired_image_desc(planner->wired, id);
    const ls_format_info *format = &ls_formats[desc->format];
    size_t rows = (size_t)desc->height * ls_image_layers(desc);
    media_array array = {.rank = 3,
                         .shape = {rows, desc->width, format->channels},
                         .count = rows * desc->width * format->channels};
    wire_type_of_scalar(format->scalar, &array.type);
    return data_of(RUNNER_DATA_IMAGE, id, NULL, runner_array_accessor(&array));
}

// A picture is read as the image that it is compared with would hold it.
static bool load_expected(lab_planner *planner, lab_name path, const runner_data *got,
                          runner_data *data) {
    const wired_lab *wired = planner->wired;
    media_array *array = LS_XAPPEND(&planner->kept, &planner->expected);
    media_image image = {0};
    bool ok =
        got->kind != RUNNER_DATA_IMAGE
            ? wire_load_numbers(wired, path, got->accessor.type, array)
            : wire_found(wired, path,
                         media_image_load_as(wired->request->files, path.text,
                                             wired_image_desc(wired, got->resource)->format, &image,
                                             wired->request->warnings, wired->error) &&
                             media_image_to_array(&image, array, wired->error));
    media_image_finish(&image);
    *data = data_of(RUNNER_DATA_BYTES, 0, array->data, runner_array_accessor(array));
    return ok;
}

// Reals by Neumaier's compensated sum, so that the reference is better than what it judges.
// So too are integers whose sum passes 64 bits.
static ls_number sum_of(const runner_accessor *accessor, const void *bytes) {
    uint64_t low = 0;
    int64_t high = 0;
    double sum = 0, lost = 0;
    for (size_t i = 0; i < accessor->count; i++) {
        ls_number number = runner_load(accessor, bytes, i);
        double term = ls_number_real(number), next = sum + term;
        uint64_t bits = 0;
        if (ls_types[accessor->type].is_integer) {
            high -= !ls_number_unsigned(number, &bits);
            high += __builtin_add_overflow(low, bits, &low);
        }
        lost += fabs(sum) >= fabs(term) ? (sum - next) + term : (term - next) + sum;
        sum = next;
    }
    if (ls_types[accessor->type].is_integer && high == 0)
        return ls_unsigned(low);
    return high == -1 && low > INT64_MAX ? ls_integer((int64_t)low)
                                         : ls_real(isfinite(sum) ? sum + lost : sum);
}

static void data_of_buffer(lab_planner *planner, const lab_quantity *quantity,
                           const lab_quantity *subject, runner_data *data) {
    wired_resource buffer = wired_find_buffer(planner->wired, quantity->name,
                                              lab_field_of(quantity, subject, planner->wired));
    *data = data_of(quantity->kind == LAB_IN_BUFFER ? RUNNER_DATA_BUFFER : RUNNER_DATA_BYTES,
                    planner->buffer_now[buffer.id],
                    wired_buffer_desc(planner->wired, buffer.id)->data, *buffer.accessor);
    if (quantity->kind == LAB_SUM) {
        ls_number *sum = LS_XNEW(&planner->arena, ls_number);
        *sum = sum_of(buffer.accessor, data->bytes);
        *data = (runner_data){RUNNER_DATA_NUMBERS, sum, .count = 1};
    }
}

// Wiring has checked the names.
static bool find_data(lab_planner *planner, const lab_quantity *quantity,
                      const lab_quantity *subject, const runner_data *got, runner_data *data) {
    switch (quantity->kind) {
    case LAB_NUMBERS: {
        size_t count = lab_value_length(&quantity->numbers, &planner->scope);
        ls_number *numbers = ls_arena_try_alloc(&planner->kept, count, sizeof *numbers);
        *data = (runner_data){RUNNER_DATA_NUMBERS, numbers, .count = count};
        return numbers ? lab_evaluate(&quantity->numbers, &planner->scope, numbers)
                       : LS_FAIL_MEMORY(planner->error);
    }
    case LAB_COUNTER:
        *data = (runner_data){RUNNER_DATA_COUNTER, .count = 1, .counter = quantity->counter,
                              .times = 1};
        return wired_find_measured(planner->wired,
                                   quantity->name.text ? quantity->name : subject->name,
                                   &data->pass) &&
               lab_evaluate_reals(&quantity->times, &planner->scope, (lab_expected){"times", 1, 1},
                                  &data->times);
    case LAB_IN_FILE: return load_expected(planner, quantity->name, got, data);
    case LAB_IN_IMAGE: *data = data_of_image(planner, quantity->name); return true;
    default: data_of_buffer(planner, quantity, subject, data); return true;
    }
}

// Narrows the subject to the pixel or element of `at`, and says which that is.
static bool narrow(lab_planner *planner, const lab_value *at, runner_check *check) {
    runner_data *got = &check->got;
    bool is_image = got->kind == RUNNER_DATA_IMAGE;
    size_t count = is_image ? 2 : 1, elements = got->count / check->period;
    size_t width = is_image ? got->accessor.shape[1] : elements;
    int64_t place[2] = {0};
    if (!lab_evaluate_integers(at, &planner->scope,
                               (lab_expected){"at", count, count, 0, UINT32_MAX}, place))
        return false;
    size_t x = (size_t)place[0], y = (size_t)place[1];
    check->subject = is_image
                         ? ls_xasprintf(&planner->arena, "%s at (%zu, %zu)", check->subject, x, y)
                         : ls_xasprintf(&planner->arena, "%s[%zu]", check->subject, x);
    if (x >= width || y * width + x >= elements)
        return is_image ? LS_FAIL_AT(planner->error, at->place, "%s is outside its %zux%zu pixels",
                                     check->subject, width, elements / width)
                        : LS_FAIL_AT(planner->error, at->place, "%s is past its %zu element(s)",
                                     check->subject, elements);
    got->first = (y * width + x) * check->period;
    got->count = check->period;
    return true;
}

static const char *name_subject(lab_planner *planner, const lab_quantity *subject) {
    if (subject->kind == LAB_COUNTER)
        return ls_xasprintf(&planner->arena, "%s of %s", results_counter_names[subject->counter],
                            subject->name.text);
    return subject->field.text
               ? ls_xasprintf(&planner->arena, "%s.%s", subject->name.text, subject->field.text)
               : subject->name.text;
}

// A number that the subject's type cannot hold would fail whatever the shaders did.
static bool check_can_equal(const runner_check *check, const lab_quantity *bound, ls_place place,
                            ls_error *error) {
    const runner_data *want = &check->want;
    ls_type type = check->got.accessor.type;
    if (check->relation != RUNNER_EQUALS || check->absolute > 0 || check->relative > 0 ||
        check->got.kind == RUNNER_DATA_COUNTER ||
        (bound->kind != LAB_NUMBERS && bound->kind != LAB_IN_FILE))
        return true;
    for (size_t i = 0; i < want->count; i++) {
        ls_number number = bound->kind == LAB_NUMBERS
                               ? want->numbers[i]
                               : runner_load(&want->accessor, want->bytes, want->first + i);
        if (!ls_number_fits(type, runner_round_to_type(type, number)))
            return LS_FAIL_AT(error, place,
                              "%s is %s, which cannot hold the expected %s (element %zu)",
                              check->subject, ls_types[type].name,
                              ls_number_format(LS_F64, number).text, want->first + i);
    }
    return true;
}

static bool depends_on_size(const wired_lab *wired, const lab_expectation *expectation,
                            runner_relation relation) {
    const lab_quantity *subject = &expectation->subject;
    size_t pass = 0;
    if (subject->kind == LAB_COUNTER)
        return wired_find_measured(wired, subject->name, &pass) &&
               wired->measured.items[pass].is_draw;
    return subject->kind == LAB_IN_IMAGE &&
           (expectation->at.given || expectation->bounds[relation].kind == LAB_IN_FILE);
}

static bool plan_check(lab_planner *planner, const lab_expectation *expectation,
                       runner_check *check) {
    const lab_quantity *subject = &expectation->subject;
    check->subject = name_subject(planner, subject);
    if (planner->wired->is_resized && planner->wired->request->skips_resized_checks &&
        depends_on_size(planner->wired, expectation, check->relation)) {
        check->why_skipped = "it is written for the lab's own size";
        return true;
    }
    if (!find_data(planner, subject, subject, &check->got, &check->got) ||
        !find_data(planner, &expectation->bounds[check->relation], subject, &check->got,
                   &check->want) ||
        !lab_evaluate_reals(&expectation->absolute, &planner->scope,
                            (lab_expected){"absolute", 1, 1}, &check->absolute) ||
        !lab_evaluate_reals(&expectation->relative, &planner->scope,
                            (lab_expected){"relative", 1, 1}, &check->relative))
        return false;
    if (check->absolute < 0 || check->relative < 0)
        return LS_FAIL_AT(planner->error, expectation->place, "a tolerance cannot be negative");
    runner_data *got = &check->got, *want = &check->want;
    check->period = got->kind == RUNNER_DATA_IMAGE ? got->accessor.shape[2]
                                                   : LS_MAX(got->accessor.components, 1);
    bool alike = want->count == got->count && want->kind != RUNNER_DATA_NUMBERS;
    if (expectation->at.given && !narrow(planner, &expectation->at, check))
        return false;
    if (alike) {
        want->first = got->first;
        want->count = got->count;
    }
    return check_can_equal(check, &expectation->bounds[check->relation], expectation->place,
                           planner->error);
}

static bool plan_hazard(lab_planner *planner, const lab_expectation *expectation) {
    int64_t line = 0;
    if (!lab_evaluate_integers(&expectation->at, &planner->scope,
                               (lab_expected){"line", 1, 1, 1, INT32_MAX}, &line))
        return false;
    const char *name = results_hazard_names[expectation->hazard];
    runner_check *check = LS_XNEW(&planner->arena, runner_check);
    *check = (runner_check){
        line ? ls_xasprintf(&planner->arena, "the hazard '%s' on line %d", name, (int)line)
             : ls_xasprintf(&planner->arena, "the hazard '%s'", name),
        true, expectation->hazard, (int)line, planner->skips_checks};
    plan_add_step(planner, RUNNER_STEP_EXPECT, expectation->place)->check = check;
    return true;
}

// Counters depend on the width of a warp, so an expectation may use it like a parameter.
static void offer_warp_size(lab_planner *planner) {
    const ls_device_info *device = planner->wired->request->device;
    ls_number *size = LS_XNEW(&planner->arena, ls_number);
    lab_variable *variable = LS_XNEW(&planner->arena, lab_variable);
    *size = ls_integer(device ? device->subgroup_size : LS_USUAL_WARP_SIZE);
    *variable = (lab_variable){"warp_size", size, 1, planner->scope.innermost};
    if (!lab_find_variable(&planner->scope, variable->name))
        planner->scope.innermost = variable;
}

bool lab_plan_expectations(lab_planner *planner) {
    const lab_description *lab = planner->wired->lab;
    offer_warp_size(planner);
    for (size_t i = 0; i < lab->expectations.count; i++) {
        const lab_expectation *expectation = &lab->expectations.items[i];
        if (expectation->is_hazard && !plan_hazard(planner, expectation))
            return false;
        for (runner_relation relation = 0; relation < RUNNER_RELATION_COUNT; relation++) {
            if (planner->skips_checks || !expectation->bounds[relation].kind)
                continue;
            runner_check *check = LS_XNEW(&planner->arena, runner_check);
            check->relation = relation;
            if (!plan_check(planner, expectation, check))
                return false;
            if (!planner->skips_counter_checks || check->got.kind != RUNNER_DATA_COUNTER)
                plan_add_step(planner, RUNNER_STEP_EXPECT, expectation->place)->check = check;
        }
    }
    return true;
}
