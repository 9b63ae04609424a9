// Parameters: each takes its default, or its case's value, or --set's, and keeps the default's
// type.
#include "lab/wire/internal.h"

#include <string.h>

enum { LONGEST_VECTOR = 4096 };

// NULL on an error.
static ls_number *evaluate(wired_lab *wired, const lab_value *value, size_t *length) {
    *length = lab_value_length(value, &wired->params);
    if (*length > LONGEST_VECTOR) {
        (void)LS_FAIL_AT(wired->error, value->place,
                         "a parameter has more numbers than the limit of %d", LONGEST_VECTOR);
        return NULL;
    }
    ls_number *numbers = ls_xalloc(&wired->arena, *length, sizeof *numbers);
    return lab_evaluate(value, &wired->params, numbers) ? numbers : NULL;
}

static bool has_real(wired_lab *wired, const lab_value *value, bool *real) {
    size_t length = 0;
    const ls_number *numbers = evaluate(wired, value, &length);
    if (!numbers)
        return false;
    for (size_t i = 0; i < length; i++)
        *real |= !numbers[i].is_integer && !numbers[i].is_huge;
    return true;
}

// Leaves `value` alone if nothing overrides the parameter.
static bool find_override(wired_lab *wired, const char *name, lab_value *value,
                          const char **typed) {
    const lab_request *request = wired->request;
    for (size_t i = 0; request->chosen_case && i < request->chosen_case->count; i++)
        if (strcmp(request->chosen_case->items[i].name.text, name) == 0)
            *value = request->chosen_case->items[i].value;
    for (size_t i = 0; i < request->sets.count; i++)
        if (strcmp(request->sets.items[i].name, name) == 0)
            *typed = request->sets.items[i].value;
    if (!*typed)
        return true;
    *value = (lab_value){0};
    return lab_value_parse(&wired->arena, *typed, (ls_place){0}, value, wired->error);
}

static bool settle(wired_lab *wired, const lab_param *param, const lab_value *value, bool real,
                   lab_variable *variable) {
    const char *name = param->name.text;
    size_t length = 0;
    ls_number *numbers = evaluate(wired, value, &length);
    if (!numbers)
        return false;
    *variable = (lab_variable){name, numbers, length, wired->params.innermost,
                               .was_read = LS_XNEW(&wired->arena, bool)};
    size_t wanted = lab_value_length(&param->value, &wired->params);
    if (length != wanted)
        return LS_FAIL_AT(wired->error, value->place, "'%s' has %zu number(s), not %zu", name,
                          wanted, length);
    // A vector such as [1, 0, 0] is rarely meant as integers, and takes part in no arithmetic.
    for (size_t i = 0; i < length; i++) {
        int64_t whole = 0;
        if (real && !ls_number_is_double(numbers[i]))
            return LS_FAIL_AT(wired->error, value->place, "'%s' is real, which would round %s",
                              name, ls_number_format(LS_I64, numbers[i]).text);
        if (real)
            numbers[i] = ls_real(ls_number_real(numbers[i]));
        else if (ls_number_whole(numbers[i], &whole))
            numbers[i] = ls_integer(whole);
        else if (length == 1 && !numbers[i].is_huge) {
            (void)LS_FAIL_AT(wired->error, value->place, "'%s' is an integer, and %s is not", name,
                             ls_number_format(LS_F64, numbers[i]).text);
            return LS_HINT(wired->error,
                           "to allow fractions, write its default with a point, as in 2.0");
        }
    }
    return true;
}

static bool wire_param(wired_lab *wired, const lab_param *param) {
    lab_variable *variable = LS_XNEW(&wired->arena, lab_variable);
    lab_value value = param->value;
    const char *typed = NULL;
    bool real = false;
    if (!has_real(wired, &param->value, &real) || !has_real(wired, &param->least, &real) ||
        !has_real(wired, &param->greatest, &real))
        return false;
    if (find_override(wired, param->name.text, &value, &typed) &&
        settle(wired, param, &value, real, variable)) {
        wired->params.innermost = variable;
        return true;
    }
    if (typed) {
        ls_error cause = *wired->error;
        (void)LS_FAIL(wired->error, LS_ERROR_INPUT, "--set %s=%s: %s", param->name.text, typed,
                      cause.message);
        ls_error_hint(wired->error, "%s", cause.hint);
    }
    return false;
}

static bool check_known(wired_lab *wired, lab_name name, const char *source) {
    for (size_t i = 0; i < wired->lab->params.count; i++)
        if (strcmp(wired->lab->params.items[i].name.text, name.text) == 0)
            return true;
    ls_suggestion suggestion = {.wanted = name.text};
    for (size_t i = 0; i < wired->lab->params.count; i++)
        ls_suggestion_offer(&suggestion, wired->lab->params.items[i].name.text);
    return LS_FAIL_SUGGESTING(&suggestion, wired->error, name.place,
                              "%s names '%s', which is not a parameter of the lab", source,
                              name.text);
}

// A lab is wired anew for each of its cases, and each then answers for itself alone.
static bool check_cases(wired_lab *wired) {
    const lab_settings *cases = wired->lab->cases.items;
    size_t first = 0, end = wired->lab->cases.count;
    for (size_t i = 0; i < end; i++)
        if (&cases[i] == wired->request->chosen_case) {
            first = i;
            end = i + 1;
        }
    for (size_t i = first; i < end; i++)
        for (size_t k = 0; k < cases[i].count; k++)
            if (!check_known(wired, cases[i].items[k].name, "this case"))
                return false;
    return true;
}

bool wire_params(wired_lab *wired) {
    const lab_description *lab = wired->lab;
    for (size_t i = 0; i < wired->request->sets.count; i++)
        if (!check_known(wired, (lab_name){wired->request->sets.items[i].name, {lab->path}},
                         "--set"))
            return false;
    if (!check_cases(wired))
        return false;
    for (size_t i = 0; i < lab->params.count; i++)
        if (!wire_param(wired, &lab->params.items[i]))
            return false;
    return true;
}
