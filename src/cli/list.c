// lockstep list
#include "bench/bench.h"
#include "cli/cli.h"
#include "course/assignment.h"
#include "lab/catalog.h"
#include "lab/read/description.h"
#include "report/json.h"

// `list` is NULL for text.
static void add_entry(json_t *list, const char *name, const char *title) {
    if (list)
        json_array_append_new(list, json_pack("{s:o, s:o}", "name", report_json_text(name), "title",
                                              report_json_text(title)));
    else
        printf("  %-28s %s\n", name, title);
}

static json_t *add_section(json_t *document, const char *key, const char *heading) {
    if (!document) {
        puts(heading);
        return NULL;
    }
    json_object_set_new(document, key, json_array());
    return json_object_get(document, key);
}

static int run(cli_call *call) {
    lab_paths paths = {0};
    ls_error error;
    bench_catalogue catalogue = {0};
    course_entries course = {0};
    if (!lab_list_built_in(&call->arena, &paths, &error) ||
        !bench_list(&call->arena, &catalogue, &error) ||
        !course_list(&call->arena, &course, &error))
        return cli_fail(call, &error);
    json_t *document = call->options[CLI_JSON] ? report_json_document() : NULL;
    json_t *labs = add_section(document, "labs", "Labs, for `run`, `test` and `new`:");
    for (size_t i = 0; i < paths.count; i++) {
        lab_description lab;
        bool readable = lab_read(NULL, paths.items[i], &lab, &error);
        add_entry(labs, lab_built_in_name(&call->arena, paths.items[i]),
                  readable ? lab.title : error.message);
        lab_finish(&lab);
    }
    json_t *benchmarks = add_section(document, "benchmarks", "\nBenchmarks, for `bench`:");
    for (size_t i = 0; i < catalogue.count; i++)
        add_entry(benchmarks, catalogue.items[i].name, catalogue.items[i].title);
    static const char *const sections[][2] = {
        [COURSE_ASSIGNMENT] = {"assignments", "\nAssignments, for `new` and `grade`:"},
        [COURSE_EXERCISE] = {"exercises", "\nExercises in C, for `new`:"},
        [COURSE_TEMPLATE] = {"templates", "\nTo write an assignment of your own, for `new`:"}};
    for (course_kind kind = 0; kind < LS_COUNT(sections); kind++) {
        json_t *list = add_section(document, sections[kind][0], sections[kind][1]);
        for (size_t i = 0; i < course.count; i++)
            if (course.items[i].kind == kind)
                add_entry(list, course.items[i].name, course.items[i].title);
    }
    if (document)
        report_json_print(document, stdout);
    return CLI_OK;
}

const cli_command cli_list = {
    .name = "list",
    .usage = "",
    .summary = "List the built-in labs, benchmarks and assignments",
    .run = run,
};
