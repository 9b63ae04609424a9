// lockstep daxpy -a A X Y -o Z
#include "cli/kernel_job.h"
#include "media/array/cell.h"

#include <string.h>

static bool parse_factor(const char *text, double *a, ls_error *error) {
    if (!text)
        return LS_FAIL(error, LS_ERROR_INPUT, "daxpy needs the factor of x: give -a NUMBER");
    media_cell cell;
    if (media_cell_parse(text, &cell) || cell.mark == ',')
        return LS_FAIL(error, LS_ERROR_INPUT, "-a takes a number such as -1.5e3, not '%s'", text);
    *a = ls_number_real(cell.number);
    return true;
}

// A vector goes with any array of its length, but two matrices must agree.
static bool check_shapes(const media_reader *x, const media_reader *y, ls_error *error) {
    if (x->layout.count != y->layout.count)
        return LS_FAIL_IN(error, y->path, "the lengths differ: %s has %zu elements and %s has %zu",
                          x->path, x->layout.count, y->path, y->layout.count);
    media_layout x_axes = media_layout_squeeze(&x->layout);
    media_layout y_axes = media_layout_squeeze(&y->layout);
    if (x_axes.rank < 2 || y_axes.rank < 2 ||
        (x_axes.rank == y_axes.rank &&
         memcmp(x_axes.shape, y_axes.shape, sizeof x_axes.shape) == 0))
        return true;
    return LS_FAIL_IN(error, y->path, "the shapes differ: %s is %s and %s is %s", x->path,
                      media_layout_shape(&x->layout).text, y->path,
                      media_layout_shape(&y->layout).text);
}

static bool compute(cli_job *job, double a) {
    ls_error *error = job->error;
    size_t count = job->inputs[0].layout.count;
    size_t slab = LS_MIN(count, CLI_SLAB_BYTES / sizeof(double));
    char *host;
    ls_buffer *x, *y;
    if (!cli_job_allocate(job, slab * sizeof(double), &host) ||
        !cli_job_create_buffer(job, "x", slab * sizeof(double), &x) ||
        !cli_job_create_buffer(job, "y", slab * sizeof(double), &y))
        return false;
    for (size_t first = 0; first < count; first += slab) {
        size_t n = LS_MIN(slab, count - first), bytes = n * sizeof(double);
        if (!media_reader_read_as(&job->inputs[0], first, n, LS_F64, host, error) ||
            !ls_buffer_write(x, 0, bytes, host, error) ||
            !media_reader_read_as(&job->inputs[1], first, n, LS_F64, host, error) ||
            !ls_buffer_write(y, 0, bytes, host, error))
            return false;
        ls_daxpy(job->stream, n, a, x, y, y);
        if (!ls_submit(job->stream, error) || !ls_buffer_read(y, 0, bytes, host, error) ||
            !media_writer_write(&job->output, n, host, error))
            return false;
    }
    return true;
}

static bool work(cli_job *job) {
    media_layout z = media_reader_natural_layout(&job->inputs[0]);
    z.element = media_element_of(LS_F64);
    double a = 0;
    return parse_factor(job->call->options[CLI_A], &a, job->error) &&
           check_shapes(&job->inputs[0], &job->inputs[1], job->error) &&
           cli_job_open_output(job, &z) && cli_job_open_device(job, LS_FEATURE_FLOAT64) &&
           compute(job, a);
}

static int run(cli_call *call) {
    return cli_job_run(call, work);
}

const cli_command cli_daxpy = {
    .name = "daxpy",
    .usage = "-a A X Y -o Z",
    .summary = "Compute z = a*x + y over array files, in double precision",
    .options =
        CLI_TAKES(CLI_A) | CLI_TAKES(CLI_OUTPUT) | CLI_DEVICE_OPTIONS | CLI_SIMULATOR_OPTIONS,
    .fewest_arguments = 2,
    .most_arguments = 2,
    .run = run,
};
