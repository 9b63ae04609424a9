#include "cli/cli.h"

#include "report/json.h"

int cli_status_of(const ls_error *error) {
    return error->status == LS_ERROR_INPUT ? CLI_BAD_INPUT : CLI_UNSUPPORTED;
}

int cli_fail(const cli_call *call, const ls_error *error) {
    ls_error_print(error, stderr);
    if (call->options[CLI_JSON]) {
        json_t *document = report_json_document();
        json_object_set_new(document, "error", report_json_error(error));
        report_json_print(document, stdout);
    }
    return cli_status_of(error);
}

static void print_warning(const ls_error *warning, void *user) {
    (void)user;
    ls_error_print_as(warning, "warning", stderr);
}

const ls_warnings cli_warnings = {.report = print_warning};

static void print_validation(const char *message, void *user) {
    cli_call *call = user;
    call->validation_messages++;
    fprintf(stderr, "lockstep: %s\n", message);
}

ls_device *cli_open_device(cli_call *call, uint32_t needs, ls_error *error) {
    ls_device_desc desc = {.select = call->options[CLI_DEVICE],
                           .needs = needs,
                           .on_validation = call->options[CLI_VALIDATE] ? print_validation : NULL,
                           .user = call};
    return ls_device_open(&desc, error);
}
