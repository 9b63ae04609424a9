#include "cli/simulation.h"

#include "backend/formats.h"

#include <string.h>

static bool read_model(cli_call *call, const cli_pair *pair, ls_error *error) {
    const ls_model_row *row = ls_find_model_row(pair->name, error);
    return row &&
           cli_read_integers(call, pair->value,
                             (lab_expected){ls_xasprintf(&call->arena, "--model %s", row->name), 1,
                                            1, (int64_t)row->least, (int64_t)row->greatest},
                             (int64_t *)&call->probe.model[row - ls_model_rows], error);
}

bool cli_read_simulation(cli_call *call, ls_error *error) {
    int64_t warp_size = LS_USUAL_WARP_SIZE, schedule = 0;
    call->probe = ls_plain_probe();
    if (!cli_read_integers(call, call->options[CLI_WARP_SIZE],
                           (lab_expected){"--warp-size", 1, 1, 1, LS_MAX_WARP_SIZE}, &warp_size,
                           error) ||
        !cli_read_integers(call, call->options[CLI_SCHEDULE],
                           (lab_expected){"--schedule", 1, 1, -INT64_MAX, INT64_MAX}, &schedule,
                           error))
        return false;
    if (warp_size & (warp_size - 1))
        return LS_FAIL(error, LS_ERROR_INPUT,
                       "--warp-size must be a power of two from 1 to %d, not %s", LS_MAX_WARP_SIZE,
                       call->options[CLI_WARP_SIZE]);
    call->warp_size = (uint32_t)warp_size;
    call->probe.schedule = (uint64_t)schedule;
    for (size_t i = 0; i < call->pairs[CLI_MODEL].count; i++)
        if (!read_model(call, &call->pairs[CLI_MODEL].items[i], error))
            return false;
    return true;
}

bool cli_read_budget(cli_call *call, runner_budget *budget, ls_error *error) {
    const char *given = call->options[CLI_SCHEDULES];
    int64_t schedules = call->options[CLI_SCHEDULE] ? 1 : RUNNER_USUAL_SCHEDULES;
    if (given && call->options[CLI_SCHEDULE])
        return LS_FAIL(error, LS_ERROR_INPUT,
                       "--schedule runs one order alone, so it does not go with --schedules");
    if (!cli_read_integers(call, given,
                           (lab_expected){"--schedules", 1, 1, 1, RUNNER_MOST_SCHEDULES},
                           &schedules, error))
        return false;
    *budget = (runner_budget){(size_t)schedules, given ? UINT64_MAX : RUNNER_USUAL_WORK,
                              !call->options[CLI_WARP_SIZE]};
    return true;
}

bool cli_read_trace(cli_call *call, runner_questions *questions, ls_error *error) {
    int64_t id[3] = {0};
    questions->traces = call->options[CLI_TRACE];
    if (!cli_read_integers(call, call->options[CLI_TRACE],
                           (lab_expected){"--trace", 1, 3, 0, UINT32_MAX}, id, error))
        return LS_HINT(error,
                       "it is a gl_GlobalInvocationID, such as 5 or 3,2; in a draw, a vertex");
    for (size_t axis = 0; axis < 3; axis++)
        questions->traced[axis] = (uint32_t)id[axis];
    return true;
}

static bool watch_texel(cli_call *call, const wired_lab *wired, const char *indices,
                        runner_questions *questions) {
    const ls_image_desc *desc = wired_image_desc(wired, questions->watched);
    int64_t at[2] = {0};
    if (!cli_read_integers(call, indices, (lab_expected){"--who's x and y", 2, 2, 0, UINT32_MAX},
                           at, wired->error))
        return false;
    if (at[0] >= desc->width || at[1] >= (int64_t)desc->height * ls_image_layers(desc))
        return LS_FAIL(wired->error, LS_ERROR_INPUT, "--who: %s is outside the image's %ux%u",
                       call->options[CLI_WHO], desc->width, desc->height);
    questions->watched_size = ls_formats[desc->format].size;
    questions->watched_offset = (size_t)(at[1] * desc->width + at[0]) * questions->watched_size;
    return true;
}

// One index counts elements from the start; several follow the buffer's shape.
static bool watch_element(cli_call *call, const runner_accessor *accessor, const char *indices,
                          runner_questions *questions, ls_error *error) {
    int64_t at[LS_COUNT(accessor->shape)] = {0};
    size_t given = strchr(indices, ',') ? LS_MAX(accessor->rank, 1) : 1, element = 0;
    // A block's own member has one axis, and all its numbers are components of the one struct.
    size_t components = accessor->rank > 1 ? LS_MAX(accessor->components, 1) : 1,
           count = accessor->count / components;
    if (!cli_read_integers(call, indices,
                           (lab_expected){"--who's index", given, given, 0, INT64_MAX}, at, error))
        return false;
    for (size_t axis = 0; axis < given; axis++) {
        size_t length = given > 1 ? accessor->shape[axis] : count;
        if ((size_t)at[axis] >= length)
            return LS_FAIL(error, LS_ERROR_INPUT,
                           "--who: in %s, %lld is past the %zu element(s) there",
                           call->options[CLI_WHO], (long long)at[axis], length);
        element = element * length + (size_t)at[axis];
    }
    size_t first = given > 1 ? element : element * components,
           last = given > 1 ? first : first + components - 1;
    questions->watched_offset = runner_offset_of(accessor, first);
    questions->watched_size = runner_offset_of(accessor, last) + ls_types[accessor->type].size -
                              questions->watched_offset;
    return true;
}

// NAME[I], NAME[I][J] or NAME[I, J]; a field may come before the index or after it.
static bool read_who(cli_call *call, const wired_lab *wired, runner_questions *questions) {
    const char *given = call->options[CLI_WHO];
    if (!given)
        return true;
    const char *open = strchr(given, '['), *close = strrchr(given, ']');
    if (!open || open == given || close < open + 2 || (close[1] && close[1] != '.'))
        return LS_FAIL(wired->error, LS_ERROR_INPUT, "--who takes NAME[INDEX], not '%s'", given);
    const char *name = ls_xasprintf(&call->arena, "%.*s%s", (int)(open - given), given, close + 1);
    char *indices = ls_xasprintf(&call->arena, "%.*s", (int)(close - open - 1), open + 1);
    for (char *between; (between = strstr(indices, "]["));)
        between[0] = ',', between[1] = ' ';
    wired_resource found = wired_find_resource(wired, name);
    questions->watched = found.id;
    questions->watches_image = !found.accessor;
    return found.id &&
           (found.accessor ? watch_element(call, found.accessor, indices, questions, wired->error)
                           : watch_texel(call, wired, indices, questions));
}

bool cli_read_questions(cli_call *call, const wired_lab *wired, runner_questions *questions) {
    *questions = (runner_questions){.traced_pass = wired->chosen ? wired->chosen->result : 0};
    return cli_read_trace(call, questions, wired->error) && read_who(call, wired, questions);
}
