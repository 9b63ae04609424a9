// What the commands share: their options, their exit statuses, and how they report.
#pragma once

#include "backend/probe.h"
#include "base/files.h"
#include "base/xalloc.h"
#include "lab/expression/expression.h"
#include "shader/compile/compile.h"

#include <lockstep/device.h>

enum {
    CLI_OK = 0,
    CLI_FAILED = 1,      // an expectation failed, a hazard is an error, or validation spoke
    CLI_BAD_INPUT = 2,   // or bad usage
    CLI_UNSUPPORTED = 3, // the device cannot do it
};

typedef enum cli_option {
    CLI_OUTPUT,
    CLI_A,
    CLI_OP,
    CLI_SET,
    CLI_DEFINE,
    CLI_INCLUDE,
    CLI_ENTRY,
    CLI_LOAD,
    CLI_SAVE,
    CLI_SIZE,
    CLI_TIME,
    CLI_FRAMES,
    CLI_SEED,
    CLI_THREADS,
    CLI_STAGE,
    CLI_PASS,
    CLI_PAUSED,
    CLI_NO_PANELS,
    CLI_NO_VSYNC,
    CLI_JUNIT,
    CLI_CSV,
    CLI_GRADESCOPE,
    CLI_JOBS,
    CLI_SHOW_HIDDEN,
    CLI_QUICK,
    CLI_TRACE,
    CLI_WHO,
    CLI_PIXEL,
    CLI_DEVICE,
    CLI_WARP_SIZE,
    CLI_SCHEDULE,
    CLI_SCHEDULES,
    CLI_MODEL,
    CLI_TIMEOUT,
    CLI_VALIDATE,
    CLI_JSON,
    CLI_OPTION_COUNT,
} cli_option;

#define CLI_TAKES(option) ((uint64_t)1 << (option))
#define CLI_DEVICE_OPTIONS                                                                         \
    (CLI_TAKES(CLI_DEVICE) | CLI_TAKES(CLI_TIMEOUT) | CLI_TAKES(CLI_VALIDATE))
#define CLI_SIMULATOR_OPTIONS (CLI_TAKES(CLI_WARP_SIZE) | CLI_TAKES(CLI_SCHEDULE))

// One NAME=VALUE of --set, --load or --save. An option of `is_repeated` gives only the value.
typedef struct cli_pair {
    const char *name, *value;
} cli_pair;

typedef LS_VECTOR(cli_pair) cli_pairs;

// One run of one command.
typedef struct cli_call {
    ls_arena arena;
    const char *options[CLI_OPTION_COUNT]; // the last value given; "" for a flag; NULL if absent
    cli_pairs pairs[CLI_OPTION_COUNT];     // every value, for the options that take several
    char **arguments;
    size_t argument_count;
    _Atomic size_t validation_messages;

    uint32_t warp_size; // these are for the simulator
    ls_probe probe;
    double next_progress; // seconds
    bool shows_progress;
    bool wants_all_queues; // set by a command, before it opens its device
} cli_call;

typedef struct cli_command {
    const char *name, *usage, *summary;
    uint64_t options; // CLI_TAKES bits; every command takes --json
    size_t fewest_arguments, most_arguments;
    int (*run)(cli_call *call); // returns the exit status
} cli_command;

extern const cli_command cli_devices, cli_list, cli_run, cli_check, cli_explain, cli_view, cli_test,
    cli_new, cli_daxpy, cli_reduce, cli_transpose, cli_bench, cli_grade, cli_course;

extern const cli_command *const cli_commands[]; // ends in NULL

typedef struct cli_option_row {
    const char *name;
    char letter;
    const char *value; // NULL for a flag
    const char *help;
    bool is_repeated; // each value counts, and is kept whole
} cli_option_row;

extern const cli_option_row cli_options[CLI_OPTION_COUNT];

// options.c. Sets `*wants_help` for -h and --help.
bool cli_parse(const cli_command *command, int argc, char **argv, cli_call *call, bool *wants_help,
               ls_error *error);
void cli_print_help(const cli_command *command);
void cli_spell_option(cli_option option, char *text, size_t size); // as -o, or as --size
bool cli_takes(const cli_command *command, cli_option option);

// The call's arguments and those of its `options` that were given, as words for another call.
typedef LS_VECTOR(const char *) cli_words;
cli_words cli_spell_call(cli_call *call, uint64_t options);

// Numbers on the command line are expressions too, so `--frames 1e4` and `--time pi/2` work.
// Without a text, both leave the result as it is.
bool cli_parse_value(cli_call *call, const char *name, const char *text, lab_value *value,
                     ls_error *error);
bool cli_read_integers(cli_call *call, const char *text, lab_expected expected, int64_t *integers,
                       ls_error *error);

// -D and -I, as a compiler takes them.
bool cli_read_compiler_options(cli_call *call, ls_compiler_options *options, ls_error *error);

bool cli_read_jobs(cli_call *call, size_t *jobs, ls_error *error); // 0 without --jobs

// Prints the error, as JSON too under --json, and returns its exit status.
int cli_fail(const cli_call *call, const ls_error *error);
int cli_status_of(const ls_error *error);

// progress.c. `user` is the call.
void cli_show_progress(const char *label, double done, void *user);
void cli_clear_progress(cli_call *call);

// Puts the number in place of a run of two or more # in the file's name; false if there is none.
bool cli_number_path(const char *pattern, int64_t number, char path[LS_PATH_MAX]);

// Prints warnings to standard error.
extern const ls_warnings cli_warnings;

// Honours --device and --validate. Once a command has returned CLI_OK, and so has closed its
// device, any message from validation turns that into CLI_FAILED.
ls_device_desc cli_device_desc(cli_call *call, uint32_t needs);
bool cli_names_a_device(cli_call *call); // by --device or LOCKSTEP_DEVICE
ls_device *cli_open_device(cli_call *call, uint32_t needs, ls_error *error);

// The Vulkan device at that place in the list, for work that an earlier one refused; else NULL.
ls_device *cli_open_other(size_t index, void *call);

// `asker` is what wants it, for the error if --device names another.
ls_device *cli_open_simulator(cli_call *call, const char *asker, ls_error *error);
ls_device *cli_open_described(cli_call *call, const ls_device_desc *desc, bool ends_only,
                              ls_error *error);
