// lockstep_describe TEMPLATE OUTPUT: copies the template, and fills in each of its @MARKERS@.
#include "describe.h"

#include "base/output.h"
#include "bench/bench.h"
#include "course/assignment.h"
#include "lab/catalog.h"

#include <stdlib.h>
#include <string.h>

const char *describe_join(describer *state, const char *words, const char *more) {
    return ls_xasprintf(&state->arena, "%s%s%s", words, words[0] && more[0] ? " " : "", more);
}

const char *describe_spelling(describer *state, cli_option option) {
    char text[64];
    cli_spell_option(option, text, sizeof text);
    return ls_xstrdup(&state->arena, text);
}

static bool list_built_in(describer *state, ls_error *error) {
    lab_paths labs = {0};
    bench_catalogue benchmarks = {0};
    course_entries course = {0};
    if (!lab_list_built_in(&state->arena, &labs, error) ||
        !bench_list(&state->arena, &benchmarks, error) ||
        !course_list(&state->arena, &course, error))
        return false;
    for (size_t i = 0; i < labs.count; i++)
        state->labs =
            describe_join(state, state->labs, lab_built_in_name(&state->arena, labs.items[i]));
    for (size_t i = 0; i < benchmarks.count; i++)
        state->benchmarks = describe_join(state, state->benchmarks, benchmarks.items[i].name);
    for (size_t i = 0; i < course.count; i++) {
        state->course = describe_join(state, state->course, course.items[i].name);
        if (course.items[i].kind == COURSE_ASSIGNMENT)
            state->assignments = describe_join(state, state->assignments, course.items[i].name);
    }
    return true;
}

static void describe_version(describer *state) {
    fputs(LOCKSTEP_VERSION, state->to);
}

// Returns how much of the text it has dealt with.
static size_t write_next(describer *state, const char *text) {
    static const struct {
        const char *marker;
        void (*write)(describer *state);
    } parts[] = {
        {"@VERSION@", describe_version},
        {"@COMMANDS@\n", describe_man_commands},
        {"@OPTIONS@\n", describe_man_options},
        {"@BASH@\n", describe_bash},
        {"@ZSH@\n", describe_zsh},
        {"@FISH@\n", describe_fish},
    };
    for (size_t i = 0; i < LS_COUNT(parts); i++)
        if (strncmp(text, parts[i].marker, strlen(parts[i].marker)) == 0) {
            parts[i].write(state);
            return strlen(parts[i].marker);
        }
    fputc(*text, state->to);
    return 1;
}

static bool fill_in(describer *state, const char *template, const char *path, ls_error *error) {
    ls_output output;
    if (!ls_output_open(&output, path, error))
        return false;
    state->to = output.file;
    while (*template)
        template += write_next(state, template);
    return ls_output_commit(&output, error);
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fputs("usage: lockstep_describe TEMPLATE OUTPUT\n", stderr);
        return EXIT_FAILURE;
    }
    describer state = {.labs = "", .benchmarks = "", .assignments = "", .course = ""};
    ls_error error;
    char *template = ls_files_read_text(NULL, argv[1], LS_MIB, &error);
    bool ok =
        template && list_built_in(&state, &error) && fill_in(&state, template, argv[2], &error);
    if (!ok)
        ls_error_print(&error, stderr);
    free(template);
    ls_arena_finish(&state.arena);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
