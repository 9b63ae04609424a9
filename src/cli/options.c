// The options of all commands, in one table that serves parsing, help and tools/describe.
#include "base/text.h"
#include "cli/cli.h"

#include <ctype.h>
#include <getopt.h>
#include <string.h>
#include <sys/stat.h>

const cli_option_row cli_options[CLI_OPTION_COUNT] = {
    [CLI_OUTPUT] = {"output", 'o', "FILE", "where the result goes; the extension picks the format"},
    [CLI_A] = {"a", 'a', "NUMBER", "the factor of x"},
    [CLI_OP] = {"op", 0, "sum|min|max", "how to combine the elements; default sum"},
    [CLI_SET] = {"set", 0, "NAME=VALUE", "override a parameter; a vector is 1,0,0"},
    [CLI_DEFINE] = {"define", 'D', "NAME[=VALUE]", "define a macro in the shaders; by default as 1",
                    true},
    [CLI_INCLUDE] = {"include", 'I', "FOLDER", "look for #include files there too", true},
    [CLI_ENTRY] = {"entry", 0, "NAME", "the entry point, of several in a loose .hlsl or .spv file",
                   true},
    [CLI_LOAD] = {"load", 0, "NAME=FILE", "fill a buffer or an image from a file"},
    [CLI_SAVE] = {"save", 0, "NAME=FILE", "save a buffer or an image; - prints a buffer"},
    [CLI_SIZE] = {"size", 0, "WxH", "the size of the image `screen`"},
    [CLI_TIME] = {"time", 0, "SECONDS", "the time of the first frame; each adds 1/60"},
    [CLI_FRAMES] = {"frames", 0, "N", "how many frames to run"},
    [CLI_SEED] = {"seed", 0, "N", "the seed of random buffers; default 0"},
    [CLI_THREADS] = {"threads", 0, "N|WxH", "how many invocations a loose .comp file runs"},
    [CLI_STAGE] = {"stage", 0, "STAGE",
                   "-o saves input, vertex, geometry, raster, fragment, merge or all"},
    [CLI_PASS] = {"pass", 0, "NAME", "the pass whose stages or trace are shown"},
    [CLI_PAUSED] = {"paused", 0, NULL, "start with time standing still"},
    [CLI_NO_PANELS] = {"no-panels", 0, NULL, "start with the panels hidden; Tab shows them"},
    [CLI_NO_VSYNC] = {"no-vsync", 0, NULL, "show frames as fast as they come"},
    [CLI_JUNIT] = {"junit", 0, "FILE", "also write the results as JUnit XML"},
    [CLI_CSV] = {"csv", 0, "FILE", "also write a gradebook"},
    [CLI_GRADESCOPE] = {"gradescope", 0, "FILE", "also write Gradescope's results.json"},
    [CLI_JOBS] = {"jobs", 0, "N", "how many to grade at once; default one for each core"},
    [CLI_SHOW_HIDDEN] = {"show-hidden", 0, NULL, "name the hidden tests, and say why they fail"},
    [CLI_QUICK] = {"quick", 0, NULL, "run on Vulkan, and examine the first and last workgroups"},
    [CLI_TRACE] = {"trace", 0, "X[,Y[,Z]]",
                   "list the lines and values of this invocation, or vertex"},
    [CLI_WHO] = {"who", 0, "NAME[INDEX]", "name the invocations and lines that wrote an element"},
    [CLI_PIXEL] = {"pixel", 0, "X,Y", "tell this pixel's history; 0,0 is the top left"},
    [CLI_DEVICE] = {"device", 0, "N|TEXT|sim",
                    "by index or part of the name; also LOCKSTEP_DEVICE"},
    [CLI_WARP_SIZE] = {"warp-size", 0, "N", "of the simulator: 1, 2, 4 ... 64; default 32"},
    [CLI_SCHEDULE] = {"schedule", 0, "K",
                      "of the simulator: run this order alone; 0 is the plain one"},
    [CLI_SCHEDULES] = {"schedules", 0, "N",
                       "try up to N orders, however long that takes; default 16"},
    [CLI_MODEL] = {"model", 0, "KEY=VALUE", "change the simulator's timing model, as in warps=1"},
    [CLI_TIMEOUT] = {"timeout", 0, "SECONDS", "how long to wait for a Vulkan driver; default 60"},
    [CLI_VALIDATE] = {"validate", 0, NULL, "run the Khronos validation layer; any message fails"},
    [CLI_JSON] = {"json", 0, NULL, "print one JSON object and nothing else"},
};

enum { FIRST_LONG_CODE = 256 };

bool cli_takes(const cli_command *command, cli_option option) {
    return option == CLI_JSON || command->options & CLI_TAKES(option);
}

static int code_of(cli_option option) {
    return cli_options[option].letter ? cli_options[option].letter : FIRST_LONG_CODE + (int)option;
}

void cli_spell_option(cli_option option, char *text, size_t size) {
    if (cli_options[option].letter)
        snprintf(text, size, "-%c", cli_options[option].letter);
    else
        snprintf(text, size, "--%s", cli_options[option].name);
}

cli_words cli_spell_call(cli_call *call, uint64_t options) {
    ls_arena *arena = &call->arena;
    cli_words words = {0};
    for (size_t i = 0; i < call->argument_count; i++)
        *LS_XAPPEND(arena, &words) = ls_xasprintf(
            arena, "%s%s", call->arguments[i][0] == '-' ? "./" : "", call->arguments[i]);
    for (cli_option option = 0; option < CLI_OPTION_COUNT; option++) {
        const cli_pairs *pairs = &call->pairs[option];
        bool is_wanted = call->options[option] && options & CLI_TAKES(option);
        for (size_t i = 0; is_wanted && i < LS_MAX(pairs->count, 1); i++) {
            *LS_XAPPEND(arena, &words) = ls_xasprintf(arena, "--%s", cli_options[option].name);
            if (cli_options[option].value)
                *LS_XAPPEND(arena, &words) =
                    cli_options[option].is_repeated ? pairs->items[i].value
                    : pairs->count
                        ? ls_xasprintf(arena, "%s=%s", pairs->items[i].name, pairs->items[i].value)
                        : call->options[option];
        }
    }
    return words;
}

void cli_print_help(const cli_command *command) {
    printf("usage: lockstep %s %s\n\n%s.\n\n", command->name, command->usage, command->summary);
    for (cli_option option = 0; option < CLI_OPTION_COUNT; option++) {
        char left[64];
        cli_spell_option(option, left, sizeof left);
        ls_text_append(left, sizeof left, " %s",
                       cli_options[option].value ? cli_options[option].value : "");
        if (cli_takes(command, option))
            printf("  %-20s %s\n", left, cli_options[option].help);
    }
}

static bool fail_unknown(const cli_command *command, const char *word, ls_error *error) {
    ls_suggestion suggestion = {.wanted = word};
    for (cli_option option = 0; option < CLI_OPTION_COUNT; option++) {
        char spelling[32];
        cli_spell_option(option, spelling, sizeof spelling);
        if (cli_takes(command, option))
            ls_suggestion_offer(&suggestion, spelling);
    }
    if (cli_takes(command, CLI_OUTPUT))
        ls_suggestion_offer(&suggestion, "--output");
    return LS_FAIL_SUGGESTING(&suggestion, error, (ls_place){0}, "'%s' has no option '%s'",
                              command->name, word);
}

static bool store(cli_call *call, cli_option option, const char *value, ls_error *error) {
    call->options[option] = value ? value : "";
    if (cli_options[option].is_repeated)
        *LS_XAPPEND(&call->arena, &call->pairs[option]) = (cli_pair){.value = value};
    if (!value || cli_options[option].is_repeated || !strchr(cli_options[option].value, '='))
        return true;
    const char *equals = strchr(value, '=');
    if (!equals || equals == value || !equals[1])
        return LS_FAIL(error, LS_ERROR_INPUT, "--%s takes %s, not '%s'", cli_options[option].name,
                       cli_options[option].value, value);
    const char *name = ls_xasprintf(&call->arena, "%.*s", (int)(equals - value), value);
    *LS_XAPPEND(&call->arena, &call->pairs[option]) = (cli_pair){name, equals + 1};
    return true;
}

// getopt_long takes any abbreviation, which a later option with the same beginning would break.
// Gives the word that it has just read, if that is one.
static const char *abbreviation(char **argv, const struct option *found) {
    const char *word = argv[optind - (found->has_arg && optarg == argv[optind - 1] ? 2 : 1)];
    return strcspn(word + 2, "=") < strlen(found->name) ? word : NULL;
}

static bool read_options(const cli_command *command, int argc, char **argv, cli_call *call,
                         bool *wants_help, ls_error *error) {
    struct option long_options[CLI_OPTION_COUNT + 2] = {{"help", no_argument, NULL, 'h'}};
    char letters[2 * CLI_OPTION_COUNT + 3] = ":h";
    size_t count = 1;
    for (cli_option option = 0; option < CLI_OPTION_COUNT; option++) {
        if (!cli_takes(command, option))
            continue;
        long_options[count++] = (struct option){
            cli_options[option].name, cli_options[option].value ? required_argument : no_argument,
            NULL, code_of(option)};
        if (cli_options[option].letter)
            ls_text_append(letters, sizeof letters, "%c:", cli_options[option].letter);
    }
    // Carries on after an error, so that a later --json still shapes how it is reported.
    bool ok = true;
    for (int code, index = -1;
         (code = getopt_long(argc, argv, letters, long_options, &index)) != -1; index = -1) {
        ls_error *first_error = ok ? error : NULL;
        char letter[] = {'-', (char)optopt, '\0'};
        const char *cut_short = index < 0 ? NULL : abbreviation(argv, &long_options[index]);
        if (cut_short) {
            ok = fail_unknown(command, cut_short, first_error);
            continue;
        }
        *wants_help |= code == 'h';
        if (code == '?')
            ok = fail_unknown(command,
                              optopt && optopt < FIRST_LONG_CODE ? letter : argv[optind - 1],
                              first_error);
        if (code == ':')
            ok = LS_FAIL(first_error, LS_ERROR_INPUT, "%s needs a value", argv[optind - 1]);
        for (cli_option option = 0; option < CLI_OPTION_COUNT; option++)
            if (code == code_of(option))
                ok &= store(call, option, cli_options[option].value ? optarg : NULL, first_error);
    }
    return ok;
}

bool cli_parse(const cli_command *command, int argc, char **argv, cli_call *call, bool *wants_help,
               ls_error *error) {
    if (!read_options(command, argc, argv, call, wants_help, error))
        return false;
    call->arguments = argv + optind;
    call->argument_count = (size_t)(argc - optind);
    if (*wants_help || (call->argument_count >= command->fewest_arguments &&
                        call->argument_count <= command->most_arguments))
        return true;
    (void)LS_FAIL(error, LS_ERROR_INPUT, "too %s arguments for '%s'",
                  call->argument_count < command->fewest_arguments ? "few" : "many", command->name);
    return LS_HINT(error, "usage: lockstep %s %s", command->name, command->usage);
}

bool cli_parse_value(cli_call *call, const char *name, const char *text, lab_value *value,
                     ls_error *error) {
    return !text || lab_value_parse(&call->arena, text, (ls_place){0}, value, error) ||
           LS_FAIL(error, LS_ERROR_INPUT, "%s: %s", name, error->message);
}

bool cli_read_integers(cli_call *call, const char *text, lab_expected expected, int64_t *integers,
                       ls_error *error) {
    lab_value value = {0};
    return cli_parse_value(call, expected.key, text, &value, error) &&
           lab_evaluate_integers(&value, &(lab_scope){.error = error}, expected, integers);
}

bool cli_read_jobs(cli_call *call, size_t *jobs, ls_error *error) {
    int64_t given = 0;
    bool ok = cli_read_integers(call, call->options[CLI_JOBS],
                                (lab_expected){"--jobs", 1, 1, 1, 1024}, &given, error);
    *jobs = (size_t)given;
    return ok;
}

#define WORD "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_"

// A name, and perhaps parameters in parentheses. 0 if there is none.
static size_t head_length(const char *text) {
    size_t name = isdigit((unsigned char)text[0]) ? 0 : strspn(text, WORD);
    if (!name || text[name] != '(')
        return name;
    size_t end = name + 1 + strspn(text + name + 1, WORD ", ");
    return text[end] == ')' ? end + 1 : 0;
}

// The last of a name counts.
static bool read_define(cli_call *call, const char *text, ls_defines *defines, ls_error *error) {
    size_t length = head_length(text);
    if (!length || (text[length] && text[length] != '='))
        return LS_FAIL(error, LS_ERROR_INPUT, "-D takes NAME or NAME=VALUE, not '%s'", text);
    if (strpbrk(text, "\r\n") || text[strlen(text) - 1] == '\\')
        return LS_FAIL(error, LS_ERROR_INPUT, "-D %.*s: a macro's value must be one line",
                       (int)length, text);
    ls_define *earlier = ls_find_define(defines, text);
    *(earlier ? earlier : LS_XAPPEND(&call->arena, defines)) =
        (ls_define){ls_xasprintf(&call->arena, "%.*s", (int)length, text),
                    text[length] ? text + length + 1 : "1"};
    return true;
}

bool cli_read_compiler_options(cli_call *call, ls_compiler_options *options, ls_error *error) {
    const cli_pairs *defines = &call->pairs[CLI_DEFINE], *folders = &call->pairs[CLI_INCLUDE];
    for (size_t i = 0; i < defines->count; i++)
        if (!read_define(call, defines->items[i].value, &options->defines, error))
            return false;
    for (size_t i = 0; i < folders->count; i++) {
        const char *folder = folders->items[i].value;
        struct stat status;
        if (stat(folder, &status) != 0 || !S_ISDIR(status.st_mode))
            ls_warn(cli_warnings, (ls_place){0}, "-I: there is no folder '%s'", folder);
        *LS_XAPPEND(&call->arena, &options->folders) = folder;
    }
    return true;
}
