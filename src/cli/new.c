// lockstep new
#include "cli/cli.h"
#include "lab/copy.h"
#include "report/json.h"

static int run(cli_call *call) {
    const char *folder = call->arguments[1];
    lab_paths names = {0};
    ls_error error;
    const char *path = lab_find_built_in(&call->arena, call->arguments[0], &error);
    if (!path || !lab_copy(&call->arena, path, folder, &names, &error))
        return cli_fail(call, &error);
    if (call->options[CLI_JSON]) {
        json_t *document = report_json_document(), *files = json_array();
        for (size_t i = 0; i < names.count; i++)
            json_array_append_new(files, report_json_text(names.items[i]));
        json_object_set_new(document, "files", files);
        report_json_print(document, stdout);
        return CLI_OK;
    }
    printf("Copied to %s:\n", folder);
    for (size_t i = 0; i < names.count; i++)
        printf("  %s\n", names.items[i]);
    puts("Start with lab.yaml. `lockstep run` and `lockstep test` take the folder.");
    return CLI_OK;
}

const cli_command cli_new = {
    .name = "new",
    .usage = "NAME FOLDER",
    .summary = "Copy a built-in lab into a folder, to work on",
    .fewest_arguments = 2,
    .most_arguments = 2,
    .run = run,
};
