// lockstep view
#include "base/text.h"
#include "cli/lab_job.h"
#include "cli/watchdog.h"
#include "lab/catalog.h"
#include "viewer/viewer.h"

#include <string.h>

// In quotes where a shell would otherwise take it apart.
static void append_word(char *command, size_t size, const char *word) {
    bool plain =
        word[0] &&
        !word[strspn(word,
                     "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=,./")];
    ls_text_append(command, size, " %s", plain ? "" : "'");
    for (; *word; word++)
        ls_text_append(command, size, *word == '\'' ? "'\\'%c" : "%c", *word);
    ls_text_append(command, size, "%s", plain ? "" : "'");
}

static int fail_offering_run(cli_call *call, ls_error *error) {
    char command[768] = "lockstep run";
    cli_words words = cli_spell_call(call, cli_run.options);
    if (!call->argument_count)
        append_word(command, sizeof command, LAB_FIRST_BUILT_IN);
    for (size_t i = 0; i < words.count; i++)
        append_word(command, sizeof command, words.items[i]);
    (void)LS_FAIL(error, LS_ERROR_UNSUPPORTED,
                  "%s; this saves the picture instead: %s -o picture.png", error->message, command);
    return cli_fail(call, error);
}

static int run(cli_call *call) {
    cli_lab_job job;
    ls_error error;
    if (!cli_lab_job_init(&job, call, CLI_RUNS, &error))
        return cli_fail(call, &error);
#ifdef LOCKSTEP_WINDOW
    char *first_lab = ls_xstrdup(&call->arena, LAB_FIRST_BUILT_IN);
    viewer_options options = {
        .source = {call->argument_count ? call->arguments : &first_lab,
                   LS_MAX(call->argument_count, 1), job.threads},
        .request = job.request,
        .device = cli_device_desc(call, 0),
        .on_busy = cli_watchdog_on_busy,
        .hides_panels = call->options[CLI_NO_PANELS],
        .starts_paused = call->options[CLI_PAUSED],
        .skips_vsync = call->options[CLI_NO_VSYNC],
    };
    cli_watchdog_on_busy(false); // GLFW loads drivers before we do, and may start threads
    if (viewer_has_display(&error))
        return viewer_run(&options, &error) ? CLI_OK : cli_fail(call, &error);
#else
    (void)LS_FAIL(&error, LS_ERROR_UNSUPPORTED, "this Lockstep was built %s",
                  LOCKSTEP_VULKAN ? "without the window"
                                  : "with only the simulator, and so without the window");
#endif
    return fail_offering_run(call, &error);
}

const cli_command cli_view = {
    .name = "view",
    .usage = "[LAB|FILE...] [OPTIONS]",
    .summary = "Show a lab in a window, and reload it whenever one of its files is saved",
    .options =
        (CLI_LAB_OPTIONS & ~(CLI_TAKES(CLI_OUTPUT) | CLI_TAKES(CLI_SAVE) | CLI_TAKES(CLI_STAGE))) |
        CLI_TAKES(CLI_THREADS) | CLI_TAKES(CLI_PAUSED) | CLI_TAKES(CLI_NO_PANELS) |
        CLI_TAKES(CLI_NO_VSYNC),
    .most_arguments = SIZE_MAX,
    .run = run,
};
