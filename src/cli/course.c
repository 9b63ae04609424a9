// lockstep course verify, and lockstep course export
#include "base/folders.h"
#include "cli/cli.h"
#include "course/grader.h"
#include "report/json.h"

#include <string.h>

static bool print_findings(const cli_call *call, const char *name, double points,
                           json_t *findings) {
    bool has_passed = true, prints = !call->options[CLI_JSON];
    size_t i = 0;
    json_t *finding = NULL;
    if (prints)
        printf("%s\n", name);
    json_array_foreach (findings, i, finding) {
        const char *fault = json_string_value(json_object_get(finding, "message"));
        const char *kind = json_string_value(json_object_get(finding, "kind"));
        const char *own = json_string_value(json_object_get(finding, "name"));
        has_passed &= !fault[0];
        if (prints)
            printf("  %-7s %6g / %-4g %s%s%s\n%s%s", fault[0] ? "FAILED" : "ok",
                   json_real_value(json_object_get(finding, "score")), points, kind,
                   strcmp(kind, own) ? ": " : "", strcmp(kind, own) ? own : "",
                   fault[0] ? "          " : "", fault);
    }
    return has_passed;
}

// Returns the exit status.
static int verify_one(cli_call *call, const char *name, json_t *list, ls_error *error) {
    course_assignment assignment;
    course_grader grader = {&assignment, .progress = cli_show_progress, .user = call};
    json_t *findings =
        course_read(name, &assignment, error) && cli_read_jobs(call, &grader.jobs, error)
            ? course_verify(&grader, error)
            : NULL;
    cli_clear_progress(call);
    int status = !findings                                                 ? cli_status_of(error)
                 : print_findings(call, name, assignment.points, findings) ? CLI_OK
                                                                           : CLI_FAILED;
    if (findings)
        json_array_append_new(list, json_pack("{s:o, s:b, s:o}", "name", report_json_text(name),
                                              "passed", status == CLI_OK, "attempts", findings));
    course_grader_finish(&grader, true);
    course_finish(&assignment);
    return status;
}

static int verify(cli_call *call) {
    ls_error error;
    course_entries entries = {0};
    for (size_t i = 1; i < call->argument_count; i++)
        LS_XAPPEND(&call->arena, &entries)->name = call->arguments[i];
    if (!entries.count && !course_list(&call->arena, &entries, &error))
        return cli_fail(call, &error);
    json_t *document = report_json_document(), *list = json_array();
    json_object_set_new(document, "assignments", list);
    int status = CLI_OK;
    for (size_t i = 0; status <= CLI_FAILED && i < entries.count; i++) {
        int own = entries.items[i].kind == COURSE_ASSIGNMENT
                      ? verify_one(call, entries.items[i].name, list, &error)
                      : CLI_OK;
        status = LS_MAX(status, own);
    }
    if (call->options[CLI_JSON] && status <= CLI_FAILED)
        report_json_print(document, stdout);
    else
        json_decref(document);
    return status <= CLI_FAILED ? status : cli_fail(call, &error);
}

static int export(cli_call *call) {
    const char *folder = call->options[CLI_OUTPUT];
    ls_error error;
    if (call->argument_count != 2 || !folder) {
        (void)LS_FAIL(&error, LS_ERROR_INPUT, "usage: lockstep course export ASSIGNMENT -o FOLDER");
        return cli_fail(call, &error);
    }
    course_assignment assignment;
    const char *paths[2] = {0};
    bool ok =
        course_read(call->arguments[1], &assignment, &error) && ls_make_folder(folder, &error);
    for (size_t i = 0; ok && i < LS_COUNT(paths); i++) {
        paths[i] = ls_xasprintf(&call->arena, "%s/%s-%s.zip", folder, assignment.name,
                                i ? "gradescope" : "starter");
        ok = course_export(&assignment, paths[i], i == 0, &error);
    }
    course_finish(&assignment);
    if (!ok)
        return cli_fail(call, &error);
    if (!call->options[CLI_JSON]) {
        printf("saved %s, for students\nsaved %s, with the hidden tests\n", paths[0], paths[1]);
        return CLI_OK;
    }
    json_t *document = report_json_document();
    json_object_set_new(document, "files",
                        json_pack("[oo]", report_json_text(paths[0]), report_json_text(paths[1])));
    report_json_print(document, stdout);
    return CLI_OK;
}

static int run(cli_call *call) {
    if (strcmp(call->arguments[0], "verify") == 0)
        return verify(call);
    if (strcmp(call->arguments[0], "export") == 0)
        return export(call);
    ls_error error;
    (void)LS_FAIL(&error, LS_ERROR_INPUT, "`course` takes verify or export, not '%s'",
                  call->arguments[0]);
    return cli_fail(call, &error);
}

const cli_command cli_course = {
    .name = "course",
    .usage = "verify [ASSIGNMENT...] | export ASSIGNMENT -o FOLDER",
    .summary = "For instructors: prove an assignment, or pack it for students and for Gradescope",
    .options = CLI_TAKES(CLI_OUTPUT) | CLI_TAKES(CLI_JOBS),
    .fewest_arguments = 1,
    .most_arguments = SIZE_MAX,
    .run = run,
};
