// What may follow each command and each option, in the words of three shells.
#include "describe.h"

#include "base/text.h"
#include "results/stages.h"

#include <ctype.h>
#include <string.h>

// The alternatives that begin with a word to type as it stands: `sim` of `N|TEXT|sim`.
static const char *literal_words(describer *state, const char *usage, const char *separator) {
    const char *words = "";
    for (const char *at = usage; at;) {
        if (islower((unsigned char)*at))
            words = describe_join(state, words,
                                  ls_xasprintf(&state->arena, "%.*s", (int)strcspn(at, " |"), at));
        at = strstr(at, separator);
        at = at ? at + strlen(separator) : NULL;
    }
    return words;
}

static const char *choices_of(describer *state, cli_option option) {
    if (option != CLI_STAGE)
        return literal_words(state, cli_options[option].value, "|");
    const char *stages = "all";
    for (size_t stage = 0; stage <= RESULTS_STAGE_MERGE; stage++)
        stages = describe_join(state, stages, results_stage_names[stage]);
    return stages;
}

static bool takes_file(cli_option option) {
    const char *value = cli_options[option].value;
    return value && strstr(value, "FILE");
}

static const char *verbs_of(describer *state, const cli_command *command) {
    return literal_words(state, command->usage, " | ");
}

// The built-in names that can be its arguments.
static const char *names_of(describer *state, const cli_command *command) {
    return command == &cli_new                    ? describe_join(state, state->labs, state->course)
           : command == &cli_bench                ? state->benchmarks
           : strstr(command->usage, "ASSIGNMENT") ? state->assignments
           : strstr(command->usage, "LAB")        ? state->labs
                                                  : "";
}

static bool takes_files(const cli_command *command) {
    return command->most_arguments && command != &cli_bench;
}

// To go between single quotes, and with a backslash before each of `special`.
static const char *escaped(describer *state, const char *text, const char *special) {
    char inside[512] = "";
    for (; *text; text++)
        ls_text_append(inside, sizeof inside, "%s%c",
                       *text == '\''            ? "'\\'"
                       : strchr(special, *text) ? "\\"
                                                : "",
                       *text);
    return ls_xstrdup(&state->arena, inside);
}

void describe_bash(describer *state) {
    const char *commands = "";
    for (size_t i = 0; cli_commands[i]; i++) {
        const cli_command *command = cli_commands[i];
        const char *options = "--help";
        for (cli_option option = 0; option < CLI_OPTION_COUNT; option++)
            if (cli_takes(command, option))
                options = describe_join(state, options, describe_spelling(state, option));
        fprintf(state->to, "    %s) options='%s' verbs='%s' words='%s' files=%s ;;\n",
                command->name, options, verbs_of(state, command), names_of(state, command),
                takes_files(command) ? "yes" : "");
        commands = describe_join(state, commands, command->name);
    }
    fprintf(state->to, "    '') options='--help --version' words='%s' ;;\n", commands);
    for (cli_option option = 0; option < CLI_OPTION_COUNT; option++)
        if (cli_options[option].value)
            fprintf(state->to, "    %s) words='%s' files=%s ;;\n", describe_spelling(state, option),
                    choices_of(state, option), takes_file(option) ? "yes" : "");
}

static void write_zsh_option(describer *state, cli_option option) {
    const cli_option_row *row = &cli_options[option];
    fprintf(state->to, " \\\n        '*%s%s[%s]", describe_spelling(state, option),
            row->value && !row->letter ? "=" : "", escaped(state, row->help, "[]:"));
    if (takes_file(option))
        fprintf(state->to, ":%s:{compset -P \"*=\"; _files}", row->value);
    else if (row->value)
        fprintf(state->to, ":%s:(%s)", row->value, choices_of(state, option));
    fputc('\'', state->to);
}

void describe_zsh(describer *state) {
    for (size_t i = 0; cli_commands[i]; i++) {
        const cli_command *command = cli_commands[i];
        fprintf(state->to, "    %s) _arguments '--help[list the options]'", command->name);
        for (cli_option option = 0; option < CLI_OPTION_COUNT; option++)
            if (cli_takes(command, option))
                write_zsh_option(state, option);
        if (verbs_of(state, command)[0])
            fprintf(state->to, " \\\n        '1:action:(%s)'", verbs_of(state, command));
        fprintf(state->to, " \\\n        '*:argument:{compadd -- %s%s}' ;;\n",
                names_of(state, command), takes_files(command) ? " && found=0; _files" : "");
    }
    fputs("    '') commands=(\n", state->to);
    for (size_t i = 0; cli_commands[i]; i++)
        fprintf(state->to, "        %s:'%s'\n", cli_commands[i]->name,
                escaped(state, cli_commands[i]->summary, ""));
    fputs("        ) && _describe command commands ;;\n", state->to);
}

static void write_fish_option(describer *state, const char *start, cli_option option) {
    const cli_option_row *row = &cli_options[option];
    if (row->letter)
        fprintf(state->to, "%s -s %c", start, row->letter);
    else
        fprintf(state->to, "%s -l %s", start, row->name);
    if (row->value)
        fprintf(state->to, " %s -a '%s'", takes_file(option) ? "-r -F" : "-x",
                choices_of(state, option));
    fprintf(state->to, " -d '%s'\n", escaped(state, row->help, ""));
}

void describe_fish(describer *state) {
    for (size_t i = 0; cli_commands[i]; i++) {
        const cli_command *command = cli_commands[i];
        const char *start = ls_xasprintf(
            &state->arena, "complete -c lockstep -n '__lockstep_is %s'", command->name);
        fprintf(state->to, "complete -c lockstep -n __fish_use_subcommand -f -a %s -d '%s'\n",
                command->name, escaped(state, command->summary, ""));
        fprintf(state->to, "%s%s -a '%s'\n", start, takes_files(command) ? "" : " -f",
                describe_join(state, verbs_of(state, command), names_of(state, command)));
        for (cli_option option = 0; option < CLI_OPTION_COUNT; option++)
            if (cli_takes(command, option))
                write_fish_option(state, start, option);
    }
}
