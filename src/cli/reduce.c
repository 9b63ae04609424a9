// lockstep reduce [--op sum|min|max] X
#include "base/text.h"
#include "cli/kernel_job.h"
#include "report/json.h"

#include <string.h>

static const char *const op_names[] = {
    [LS_REDUCE_SUM] = "sum", [LS_REDUCE_MIN] = "min", [LS_REDUCE_MAX] = "max"};

static bool parse_op(const char *text, ls_reduce_op *op, ls_error *error) {
    ls_suggestion suggestion = {.wanted = text ? text : "sum"};
    for (*op = 0; *op < LS_COUNT(op_names); ++*op) {
        if (strcmp(suggestion.wanted, op_names[*op]) == 0)
            return true;
        ls_suggestion_offer(&suggestion, op_names[*op]);
    }
    return LS_FAIL_SUGGESTING(&suggestion, error, (ls_place){0}, "there is no --op '%s'", text);
}

static bool is_u64(media_element element) {
    return media_element_is(element, MEDIA_UNSIGNED, 8);
}

static ls_type kernel_type(media_element element) {
    return media_plain_type(media_element_type(element));
}

// Floats keep their buffer type, and integers give 64 bits.
static media_element result_element(media_element element) {
    ls_type type = kernel_type(element);
    return is_u64(element) ? element : media_element_of(ls_types[type].is_integer ? LS_I64 : type);
}

// The kernel has no u64, but a sum has the same bits as i64's, and flipping the top bit maps the
// order of u64 onto that of i64, and back.
static void flip_for_order(ls_reduce_op op, void *values, size_t count) {
    for (size_t i = 0; op != LS_REDUCE_SUM && i < count; i++)
        ((uint64_t *)values)[i] ^= (uint64_t)1 << 63;
}

static bool read_slab(cli_job *job, ls_reduce_op op, size_t first, size_t count, void *to) {
    media_reader *input = &job->inputs[0];
    media_element element = input->layout.element;
    if (!is_u64(element))
        return media_reader_read_as(input, first, count, kernel_type(element), to, job->error);
    if (!media_reader_read(input, first, count, to, job->error))
        return false;
    flip_for_order(op, to, count);
    return true;
}

// The kernel's sum wraps at 64 bits, so the host follows it to count how often, and which way.
typedef struct wrapped_sum {
    uint64_t low;
    int64_t high;
} wrapped_sum;

static void add_slab(wrapped_sum *sum, media_element element, const char *values, size_t count) {
    ls_type type = kernel_type(element);
    for (size_t i = 0; i < count; i++) {
        int64_t value = ls_number_load(type, values + i * ls_types[type].size).integer;
        sum->high += __builtin_add_overflow(sum->low, (uint64_t)value, &sum->low);
        sum->high -= value < 0 && !is_u64(element);
    }
}

// Each slab leaves one partial result, and the kernel then reduces those: a running total would
// have an error that grows with the number of slabs, not with its logarithm.
static bool compute(cli_job *job, ls_reduce_op op, uint64_t *bits) {
    const media_layout *layout = &job->inputs[0].layout;
    ls_type type = kernel_type(layout->element);
    media_element partial = result_element(layout->element);
    size_t size = ls_types[type].size, slab = CLI_SLAB_BYTES / size;
    size_t slab_count = ls_ceil_div(layout->count, slab);
    size_t slab_bytes = LS_MIN(slab, layout->count) * size;
    bool may_wrap = op == LS_REDUCE_SUM && ls_types[type].is_integer &&
                    (size == 8 || layout->count > INT32_MAX);
    wrapped_sum sum = {0};
    char *host;
    ls_buffer *x, *partials, *result;
    if (!cli_job_allocate(job, slab_bytes, &host) ||
        !cli_job_create_buffer(job, "x", slab_bytes, &x) ||
        !cli_job_create_buffer(job, "partial results", slab_count * partial.size, &partials) ||
        !cli_job_create_buffer(job, "result", partial.size, &result))
        return false;
    for (size_t i = 0; i < slab_count; i++) {
        size_t n = LS_MIN(slab, layout->count - i * slab);
        if (!read_slab(job, op, i * slab, n, host) ||
            !ls_buffer_write(x, 0, n * size, host, job->error))
            return false;
        add_slab(&sum, layout->element, host, may_wrap ? n : 0);
        ls_reduce(job->stream, op, type, n, x, result);
        ls_copy(job->stream, (ls_buffer_at){result}, (ls_buffer_at){partials, i * partial.size},
                partial.size);
        if (!ls_submit(job->stream, job->error))
            return false;
    }
    if (sum.high != -(!is_u64(partial) && sum.low > INT64_MAX))
        return LS_FAIL_IN(
                   job->error, job->inputs[0].path, "the sum is about %.6g, which %s cannot hold",
                   (double)sum.high * 0x1p64 + (double)sum.low, media_element_name(partial).text) ||
               LS_HINT(job->error, "save the array as floats to have a rounded sum");
    ls_reduce(job->stream, op, kernel_type(partial), slab_count, partials, result);
    return ls_submit(job->stream, job->error) &&
           ls_buffer_read(result, 0, partial.size, bits, job->error);
}

static void report(cli_job *job, ls_reduce_op op, media_element element, const void *value) {
    ls_digits digits = media_element_format(element, value);
    ls_number number = media_element_load(element, value);
    if (!job->call->options[CLI_JSON])
        puts(digits.text);
    json_object_set_new(job->document, "op", json_string(op_names[op]));
    json_object_set_new(job->document, "count",
                        json_integer((json_int_t)job->inputs[0].layout.count));
    json_object_set_new(job->document, "type", json_string(media_element_name(element).text));
    json_object_set_new(job->document, "result", report_json_number(number));
}

static bool work(cli_job *job) {
    const media_reader *input = &job->inputs[0];
    media_element element = input->layout.element;
    ls_reduce_op op;
    if (!parse_op(job->call->options[CLI_OP], &op, job->error))
        return false;
    if (!input->layout.count && op != LS_REDUCE_SUM)
        return LS_FAIL_IN(job->error, input->path, "this array is empty, so it has no %s",
                          op_names[op]);
    uint32_t needs =
        LS_FEATURE_SUBGROUP_OPERATIONS | (kernel_type(element) == LS_F64 ? LS_FEATURE_FLOAT64 : 0);
    uint64_t bits = 0;
    if (!cli_job_open_device(job, needs) || !compute(job, op, &bits))
        return false;
    if (is_u64(element))
        flip_for_order(op, &bits, 1);
    report(job, op, result_element(element), &bits);
    return true;
}

static int run(cli_call *call) {
    return cli_job_run(call, work);
}

const cli_command cli_reduce = {
    .name = "reduce",
    .usage = "[--op sum|min|max] X",
    .summary = "Print the sum, the minimum or the maximum of an array file",
    .options = CLI_TAKES(CLI_OP) | CLI_DEVICE_OPTIONS | CLI_SIMULATOR_OPTIONS,
    .fewest_arguments = 1,
    .most_arguments = 1,
    .run = run,
};
