// Which benchmarks there are, and which of them the user's words ask for.
#include "base/system.h"
#include "base/text.h"
#include "bench/host_kit.h"
#include "lab/catalog.h"
#include "lab/search.h"

#include <stdlib.h>
#include <string.h>

static int compare_benchmarks(const void *left, const void *right) {
    const bench_description *a = left, *b = right;
    return a->group != b->group ? (int)a->group - (int)b->group : strcmp(a->name, b->name);
}

bool bench_list(ls_arena *arena, bench_catalogue *catalogue, ls_error *error) {
    static const bench_host_experiment *const hosts[] = {
        &bench_transfers, &bench_submit, &bench_streams, &bench_ring, &bench_cpu_vs_gpu, NULL};
    char folder[LS_PATH_MAX];
    lab_paths paths = {0};
    bool ok = ls_find_data_folder(folder, error) &&
              lab_search(arena, ls_xasprintf(arena, "%s/assets/benchmarks", folder), &paths, error);
    for (size_t i = 0; ok && i < paths.count; i++)
        ok = bench_read(arena, paths.items[i], LS_XAPPEND(arena, catalogue), error);
    if (ok && catalogue->count)
        qsort(catalogue->items, catalogue->count, sizeof *catalogue->items, compare_benchmarks);
    for (const bench_host_experiment *const *host = hosts; *host; host++)
        *LS_XAPPEND(arena, catalogue) = (bench_description){
            (*host)->name, (*host)->title, (*host)->about, .group = BENCH_HOST, .host = *host};
    return ok;
}

bool bench_is_chosen(bench_choice choice, const bench_row *row) {
    return !choice.row || strcmp(choice.row, row->name.text) == 0;
}

static bool has_row(bench_choice choice, ls_error *error) {
    ls_suggestion suggestion = {.wanted = choice.row};
    for (size_t f = 0; f < choice.benchmark->figures.count; f++) {
        const bench_figure *figure = &choice.benchmark->figures.items[f];
        for (size_t r = 0; r < figure->rows.count; r++) {
            if (bench_is_chosen(choice, &figure->rows.items[r]))
                return true;
            ls_suggestion_offer(&suggestion, figure->rows.items[r].name.text);
        }
    }
    return LS_FAIL_SUGGESTING(&suggestion, error, (ls_place){0},
                              "the benchmark '%s' has no row '%s' that can run alone",
                              choice.benchmark->name, choice.row);
}

static bool choose(ls_arena *arena, const bench_catalogue *catalogue, const char *given,
                   bench_choice *choice, ls_error *error) {
    const char *slash = strchr(given, '/');
    ls_suggestion suggestion = {.wanted =
                                    ls_xasprintf(arena, "%.*s", (int)strcspn(given, "/"), given)};
    for (size_t i = 0; i < catalogue->count; i++) {
        *choice = (bench_choice){&catalogue->items[i], slash ? slash + 1 : NULL};
        if (strcmp(choice->benchmark->name, suggestion.wanted) == 0)
            return !slash || has_row(*choice, error);
        ls_suggestion_offer(&suggestion, choice->benchmark->name);
    }
    return LS_FAIL_SUGGESTING(&suggestion, error, (ls_place){0}, "there is no benchmark '%s'",
                              suggestion.wanted);
}

bool bench_request_names(ls_arena *arena, bench_request *request, char *const *names, size_t count,
                         ls_error *error) {
    bench_catalogue catalogue = {0};
    bool ok = bench_list(arena, &catalogue, error);
    request->is_everything = !count;
    for (size_t i = 0; ok && i < (count ? count : catalogue.count); i++)
        ok = choose(arena, &catalogue, count ? names[i] : catalogue.items[i].name,
                    LS_XAPPEND(arena, &request->choices), error);
    return ok;
}

static bool offer(ls_suggestion *suggestion, const char *name) {
    if (!strstr(suggestion->offered, name))
        ls_suggestion_offer(suggestion, name);
    return strcmp(name, suggestion->wanted) == 0;
}

static bool row_has(ls_arena *arena, const bench_row *row, ls_suggestion *suggestion) {
    bool is_found = false;
    for (size_t i = 0; row->library && row->library->parameters[i]; i++)
        is_found |= offer(suggestion, row->library->parameters[i]);
    const char *path = row->library ? NULL : lab_find_built_in(arena, row->lab.text, NULL);
    lab_description lab = {0};
    for (size_t i = 0, is_read = path && lab_read(NULL, path, &lab, NULL);
         is_read && i < lab.params.count; i++)
        is_found |= offer(suggestion, lab.params.items[i].name.text);
    lab_finish(&lab);
    return is_found;
}

static bool is_taken(ls_arena *arena, const bench_request *request, const char *name,
                     ls_error *error) {
    ls_suggestion suggestion = {.wanted = name};
    for (size_t c = 0; c < request->choices.count; c++) {
        bench_choice choice = request->choices.items[c];
        if (choice.benchmark->host && offer(&suggestion, "n"))
            return true;
        for (size_t f = 0; f < choice.benchmark->figures.count; f++) {
            const bench_figure *figure = &choice.benchmark->figures.items[f];
            for (size_t r = 0; r < figure->rows.count; r++)
                if (bench_is_chosen(choice, &figure->rows.items[r]) &&
                    row_has(arena, &figure->rows.items[r], &suggestion))
                    return true;
        }
    }
    return LS_FAIL_SUGGESTING(&suggestion, error, (ls_place){0},
                              "--set: no benchmark of this run has a parameter '%s'", name);
}

static bool read_type(results_param *setting, const char *value, ls_error *error) {
    ls_suggestion suggestion = {.wanted = value};
    for (ls_type type = LS_F32; type <= LS_I64; type++) {
        *setting = (results_param){"type", ls_types[type].name, ls_integer(type)};
        if (offer(&suggestion, setting->word))
            return true;
    }
    return LS_FAIL_SUGGESTING(&suggestion, error, (ls_place){0},
                              "--set type: there is no type '%s'", value);
}

bool bench_request_set(ls_arena *arena, bench_request *request, const char *name, const char *value,
                       ls_error *error) {
    if (!is_taken(arena, request, name, error))
        return false;
    results_param *setting = LS_XAPPEND(arena, &request->settings);
    setting->name = name;
    if (strcmp(name, "type") == 0)
        return read_type(setting, value, error);
    lab_value parsed = {0};
    int64_t whole = 0;
    if (!lab_value_parse(arena, value, (ls_place){0}, &parsed, NULL) || parsed.items.count != 1 ||
        !lab_evaluate(&parsed, &(lab_scope){0}, &setting->number))
        return LS_FAIL(error, LS_ERROR_INPUT, "--set %s: '%s' is not a number", name, value);
    if (ls_number_whole(setting->number, &whole))
        setting->number = ls_integer(whole);
    bool is_size = !strcmp(name, "n") || !strcmp(name, "rows") || !strcmp(name, "columns");
    return !is_size || (setting->number.is_integer && whole >= 1) ||
           LS_FAIL(error, LS_ERROR_INPUT, "--set %s: '%s' is not a whole number from 1 up", name,
                   value);
}
