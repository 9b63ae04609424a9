// Every command, in the order of the help, the man page and the shells' completion.
#include "cli/cli.h"

const cli_command *const cli_commands[] = {
    &cli_run,       &cli_view,  &cli_test,    &cli_check,  &cli_explain,
    &cli_list,      &cli_new,   &cli_devices, &cli_daxpy,  &cli_reduce,
    &cli_transpose, &cli_bench, &cli_grade,   &cli_course, NULL,
};
