#include "cli/kernel_job.h"

#include "report/json.h"

#include <string.h>

static bool check_output_option(const cli_call *call, ls_error *error) {
    const char *path = call->options[CLI_OUTPUT];
    if (!path)
        return true;
    if (!path[0])
        return LS_FAIL(error, LS_ERROR_INPUT, "-o needs the name of a file");
    if (strcmp(path, "-") == 0 && call->options[CLI_JSON])
        return LS_FAIL(error, LS_ERROR_INPUT, "-o - and --json both need standard output");
    return media_array_check_path(path, error) &&
           ls_guard_reserve(path, "-o", media_text_kind(path), error);
}

int cli_job_run(cli_call *call, bool (*work)(cli_job *job)) {
    ls_error error;
    cli_job job = {.call = call, .error = &error, .document = report_json_document()};
    bool ok = check_output_option(call, &error);
    for (size_t i = 0; ok && i < call->argument_count; i++)
        ok = media_reader_open(&job.inputs[i], NULL, call->arguments[i], cli_warnings, &error);
    for (size_t i = 0; i < call->argument_count; i++)
        ls_guard_release(call->arguments[i]); // the result is an array too, and may replace them
    ls_output *output = &job.output.output;
    ok = ok && work(&job) && (!output->file || ls_output_commit(output, &error));
    ls_device_close(job.device); // first, since a crash there has JSON of its own
    if (ok && call->options[CLI_JSON])
        report_json_print(json_incref(job.document), stdout);

    json_decref(job.document);
    ls_output_discard(output);
    for (size_t i = 0; i < LS_COUNT(job.inputs); i++)
        media_reader_close(&job.inputs[i]);
    ls_arena_finish(&job.memory);
    return ok ? CLI_OK : cli_fail(call, &error);
}

bool cli_job_open_output(cli_job *job, const media_layout *layout) {
    const char *path = job->call->options[CLI_OUTPUT];
    if (!path) {
        (void)LS_FAIL(job->error, LS_ERROR_INPUT, "the result needs a place: give -o FILE");
        return LS_HINT(job->error, "-o - prints it");
    }
    json_t *shape = json_array();
    for (size_t axis = 0; axis < layout->rank; axis++)
        json_array_append_new(shape, json_integer((json_int_t)layout->shape[axis]));
    json_object_set_new(job->document, "output",
                        json_pack("{so ss so}", "file", report_json_text(path), "type",
                                  media_element_name(layout->element).text, "shape", shape));
    return media_writer_open(&job->output, path, layout, job->error);
}

bool cli_job_open_device(cli_job *job, uint32_t needs) {
    job->device = cli_open_device(job->call, needs, job->error);
    if (!job->device)
        return false;
    json_object_set_new(job->document, "device",
                        report_json_device(ls_device_get_info(job->device)));
    job->stream = ls_stream_create(job->device, job->error);
    return job->stream != NULL;
}

bool cli_job_allocate(cli_job *job, size_t size, char **memory) {
    *memory = ls_arena_try_alloc(&job->memory, LS_MAX(size, 1), 1);
    return *memory || LS_FAIL_MEMORY(job->error);
}

bool cli_job_create_buffer(cli_job *job, const char *label, size_t size, ls_buffer **buffer) {
    *buffer =
        ls_buffer_create(job->device, &(ls_buffer_desc){.label = label, .size = size}, job->error);
    return *buffer != NULL;
}
