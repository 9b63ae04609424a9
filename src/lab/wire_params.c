// Parameters: each takes its default, or its case's value, or --set's, and keeps the default's
// type.
#include "lab/wiring.h"

#include <string.h>

static bool has_real(const lab_value *value, const lab_scope *scope, wired_lab *wired, bool *real) {
    size_t length = lab_value_length(value, scope);
    ls_number *numbers = ls_note_alloc(&wired->arena, length, sizeof *numbers);
    if (!lab_evaluate(value, scope, numbers, wired->error))
        return false;
    for (size_t i = 0; i < length; i++)
        *real |= !numbers[i].is_integer;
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
    size_t length = lab_value_length(value, &wired->params);
    ls_number *numbers = ls_note_alloc(&wired->arena, length, sizeof *numbers);
    *variable = (lab_variable){name, numbers, length, wired->params.innermost,
                               .live = LS_NOTE_NEW(&wired->arena, lab_live)};
    variable->live->numbers = numbers;
    if (!lab_evaluate(value, &wired->params, numbers, wired->error))
        return false;
    size_t wanted = lab_value_length(&param->value, &wired->params);
    if (length != wanted)
        return LS_FAIL_AT(wired->error, value->place, "'%s' has %zu number(s), not %zu", name,
                          wanted, length);
    // A vector such as [1, 0, 0] is rarely meant as integers, and takes part in no arithmetic.
    for (size_t i = 0; i < length; i++) {
        int64_t whole = 0;
        if (real)
            numbers[i] = ls_real(ls_number_real(numbers[i]));
        else if (ls_number_whole(numbers[i], &whole))
            numbers[i] = ls_integer(whole);
        else if (length == 1) {
            (void)LS_FAIL_AT(wired->error, value->place, "'%s' is an integer, and %s is not", name,
                             ls_number_format(LS_F64, numbers[i]).text);
            return LS_HINT(wired->error,
                           "to allow fractions, write its default with a point, as in 2.0");
        }
    }
    return true;
}

static bool wire_param(wired_lab *wired, const lab_param *param) {
    enum { LONGEST_VECTOR = 4096 };
    lab_variable *variable = LS_NOTE_NEW(&wired->arena, lab_variable);
    lab_value value = param->value;
    const char *typed = NULL;
    bool real = false;
    if (lab_value_length(&value, &wired->params) > LONGEST_VECTOR)
        return LS_FAIL_AT(wired->error, value.place, "a parameter holds at most %d numbers",
                          LONGEST_VECTOR);
    if (!has_real(&param->value, &wired->params, wired, &real) ||
        !has_real(&param->least, &wired->params, wired, &real) ||
        !has_real(&param->greatest, &wired->params, wired, &real))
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
    ls_suggestion suggestion = {.wanted = name.text};
    for (size_t i = 0; i < wired->lab->params.count; i++) {
        if (strcmp(wired->lab->params.items[i].name.text, name.text) == 0)
            return true;
        ls_suggestion_offer(&suggestion, wired->lab->params.items[i].name.text);
    }
    (void)LS_FAIL_AT(wired->error, name.place, "%s names '%s', which is not a parameter of the lab",
                     source, name.text);
    ls_suggestion_hint(&suggestion, wired->error);
    return false;
}

bool wire_params(wired_lab *wired) {
    const lab_description *lab = wired->lab;
    for (size_t i = 0; i < wired->request->sets.count; i++)
        if (!check_known(wired, (lab_name){wired->request->sets.items[i].name, {lab->path}},
                         "--set"))
            return false;
    for (size_t i = 0; i < lab->cases.count; i++)
        for (size_t k = 0; k < lab->cases.items[i].count; k++)
            if (!check_known(wired, lab->cases.items[i].items[k].name, "this case"))
                return false;
    for (size_t i = 0; i < lab->params.count; i++)
        if (!wire_param(wired, &lab->params.items[i]))
            return false;
    return true;
}
