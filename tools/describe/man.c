// The man page's lists of commands and options, in roff.
#include "describe.h"

#include <ctype.h>

// Words between backquotes become bold.
static void write_text(FILE *to, const char *text) {
    for (bool is_bold = false; *text; text++) {
        if (*text == '`') {
            is_bold = !is_bold;
            fputs(is_bold ? "\\fB" : "\\fR", to);
        } else if (*text == '-' || *text == '\\') {
            fputs(*text == '-' ? "\\-" : "\\e", to);
        } else {
            fputc(*text, to);
        }
    }
}

static void write_entry(describer *state, const char *name, const char *rest, const char *help) {
    write_text(state->to, ls_xasprintf(&state->arena, ".TP\n%s\n%c%s.\n",
                                       describe_join(state, name, rest ? rest : ""),
                                       toupper((unsigned char)help[0]), help + 1));
}

static const char *bold(describer *state, const char *text) {
    return ls_xasprintf(&state->arena, "`%s`", text);
}

void describe_man_commands(describer *state) {
    for (size_t i = 0; cli_commands[i]; i++) {
        const cli_command *command = cli_commands[i];
        write_entry(state, bold(state, command->name), command->usage, command->summary);
        const char *options = ".br\nOptions:";
        for (cli_option option = 0; option < CLI_OPTION_COUNT; option++)
            if (cli_takes(command, option))
                options = describe_join(state, options, describe_spelling(state, option));
        write_text(state->to, options);
        fputc('\n', state->to);
    }
}

void describe_man_options(describer *state) {
    for (cli_option option = 0; option < CLI_OPTION_COUNT; option++) {
        const cli_option_row *row = &cli_options[option];
        write_entry(state, bold(state, describe_spelling(state, option)), row->value, row->help);
    }
}
