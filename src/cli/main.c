// The program: finds the command, parses its options, runs it.
#include "base/guard.h"
#include "base/temporaries.h"
#include "base/text.h"
#include "cli/simulation.h"
#include "cli/watchdog.h"

#include <errno.h>
#include <string.h>

static void print_overview(FILE *to) {
    fputs("usage: lockstep COMMAND [ARGUMENTS]\n\n", to);
    for (size_t i = 0; cli_commands[i]; i++)
        fprintf(to, "  %-10s %s\n", cli_commands[i]->name, cli_commands[i]->summary);
    fputs("\n`lockstep COMMAND --help` gives a command's options.\n"
          "Try: lockstep run pipeline -o pipeline.png\n",
          to);
}

static int run_command(const cli_command *command, int argc, char **argv, cli_call *call) {
    ls_error error;
    bool wants_help = false;
    if (!cli_parse(command, argc, argv, call, &wants_help, &error) ||
        !cli_read_simulation(call, &error) || !cli_start_watchdog(call, &error))
        return cli_fail(call, &error);
    if (wants_help) {
        cli_print_help(command);
        return CLI_OK;
    }
    ls_remove_temporaries_on_signals();
    ls_guard_start();
    int status = command->run(call);
    cli_clear_progress(call);
    return status == CLI_OK && call->validation_messages ? CLI_FAILED : status;
}

static int dispatch(int argc, char **argv, cli_call *call) {
    if (argc < 2) {
        print_overview(stderr);
        return CLI_BAD_INPUT;
    }
    const char *name = argv[1];
    if (!strcmp(name, "--help") || !strcmp(name, "-h") || !strcmp(name, "help")) {
        print_overview(stdout);
        return CLI_OK;
    }
    if (!strcmp(name, "--version")) {
        puts("lockstep " LOCKSTEP_VERSION);
        return CLI_OK;
    }
    ls_suggestion suggestion = {.wanted = name};
    for (size_t i = 0; cli_commands[i]; i++) {
        if (!strcmp(name, cli_commands[i]->name))
            return run_command(cli_commands[i], argc - 1, argv + 1, call);
        ls_suggestion_offer(&suggestion, cli_commands[i]->name);
    }
    for (int i = 1; i < argc; i++)
        if (!strcmp(argv[i], "--json"))
            call->options[CLI_JSON] = "";
    ls_error error;
    (void)LS_FAIL_SUGGESTING(&suggestion, &error, (ls_place){0}, "there is no command '%s'", name);
    return cli_fail(call, &error);
}

int main(int argc, char **argv) {
    cli_call call = {0};
    int status = dispatch(argc, argv, &call);
    ls_arena_finish(&call.arena);
    if ((fflush(stdout) != 0 || ferror(stdout)) && status != CLI_BAD_INPUT) {
        fprintf(stderr, "lockstep: error: cannot write to standard output: %s\n", strerror(errno));
        status = CLI_BAD_INPUT;
    }
    cli_stop_watchdog();
    return status;
}
