// What `daxpy`, `reduce` and `transpose` share. Each passes its files through the device one slab
// at a time, so that neither the device's memory nor its largest buffer limits their size.
#pragma once

#include "cli/cli.h"
#include "media/array/file.h"

#include <jansson.h>

enum { CLI_SLAB_BYTES = 32 << 20 };

typedef struct cli_job {
    cli_call *call;
    ls_error *error;
    ls_arena memory;
    media_reader inputs[2]; // one for each argument
    media_writer output;
    ls_device *device;
    ls_stream *stream;
    json_t *document; // printed under --json
} cli_job;

// Opens the inputs and calls `work`; if that succeeds, commits the output and reports. Frees
// everything that the job holds, and returns the exit status.
int cli_job_run(cli_call *call, bool (*work)(cli_job *job));

// Opens what -o names. This comes before the device, so that a mistake in it costs no wait.
bool cli_job_open_output(cli_job *job, const media_layout *layout);

bool cli_job_open_device(cli_job *job, uint32_t needs);

// Host memory and device memory that last as long as the job.
bool cli_job_allocate(cli_job *job, size_t size, char **memory);
bool cli_job_create_buffer(cli_job *job, const char *label, size_t size, ls_buffer **buffer);
