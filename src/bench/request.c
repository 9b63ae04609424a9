// From the user's words to a bench_request.
#include "base/number.h"
#include "base/text.h"
#include "bench/catalogue.h"

#include <stdlib.h>
#include <string.h>

bool bench_request_name(bench_request *request, const char *name, ls_error *error) {
    ls_suggestion suggestion = {.wanted = name};
    for (size_t i = 0; bench_at(i); i++) {
        if (!strcmp(name, bench_at(i)->name)) {
            request->named |= 1U << i;
            return true;
        }
        ls_suggestion_offer(&suggestion, bench_at(i)->name);
    }
    (void)LS_FAIL(error, LS_ERROR_INPUT, "there is no benchmark '%s'", name);
    ls_suggestion_hint(&suggestion, error);
    return false;
}

static bool is_taken(const bench_request *request, const char *name) {
    for (size_t i = 0; bench_entry_at(i); i++)
        for (const char *const *known = bench_entry_at(i)->parameters; *known; known++)
            if (bench_is_wanted(request, i) && !strcmp(name, *known))
                return true;
    return false;
}

static bool fail_parameter(const bench_request *request, const char *name, ls_error *error) {
    const char *all[] = {"n", "rows", "columns", "type"};
    ls_suggestion suggestion = {.wanted = name};
    for (size_t i = 0; i < LS_COUNT(all); i++)
        if (is_taken(request, all[i]))
            ls_suggestion_offer(&suggestion, all[i]);
    (void)LS_FAIL(error, LS_ERROR_INPUT, "--set: no benchmark of this run has a parameter '%s'",
                  name);
    ls_suggestion_hint(&suggestion, error);
    return false;
}

static bool set_type(bench_request *request, const char *value, ls_error *error) {
    ls_suggestion suggestion = {.wanted = value};
    for (ls_type type = LS_F32; type <= LS_I64; type++) {
        if (!strcmp(value, ls_types[type].name)) {
            request->has_type = true;
            request->type = type;
            return true;
        }
        ls_suggestion_offer(&suggestion, ls_types[type].name);
    }
    (void)LS_FAIL(error, LS_ERROR_INPUT, "--set type: there is no type '%s'", value);
    ls_suggestion_hint(&suggestion, error);
    return false;
}

static bool set_size(size_t *size, const char *name, const char *value, ls_error *error) {
    char *end;
    int64_t whole;
    if (!ls_number_whole(ls_real(strtod(value, &end)), &whole) || *end || whole < 1)
        return LS_FAIL(error, LS_ERROR_INPUT, "--set %s: '%s' is not a whole number from 1 up",
                       name, value);
    *size = (size_t)whole;
    return true;
}

bool bench_request_set(bench_request *request, const char *name, const char *value,
                       ls_error *error) {
    if (!is_taken(request, name))
        return fail_parameter(request, name, error);
    if (!strcmp(name, "type"))
        return set_type(request, value, error);
    size_t *size = !strcmp(name, "n")      ? &request->n
                   : !strcmp(name, "rows") ? &request->rows
                                           : &request->columns;
    return set_size(size, name, value, error);
}
